/* Sorts the instances of a picture into the draw calls of one frame: what is in sight, how finely, and what
 * fades. It needs no OpenGL. */
#pragma once

#include "src/render/camera.h"
#include "src/render/picture.h"

/* A box takes about as long to draw as this many triangles. */
#define CS_BOX_COST 10u

/* Consecutive instances of one surface. */
typedef struct {
  CsSurface *surface;
  CsFinish finish;
  gboolean mirrored;
  guint first;
  guint count;
} CsRun;

typedef struct {
  CsTransform pose;
  float half_height; /* Half the view's height at the eye */
  float spread;      /* How much half the view's height grows with each unit of depth */
  float aspect;
  float tolerance;
  CsAabb focus;
} CsSight;

/* The arguments are those of cs_buffers_choose(). */
CsSight cs_sight_new (const CsCamera *camera, float aspect, float tolerance, CsAabb focus);

/* Appends the instances of @batch that are in sight to @instances, and their runs to @runs. A run of several
 * has at most @max_triangles. */
void cs_runs_add_batch (GArray *runs, GArray *instances, const CsBatch *batch, const CsSight *sight,
                        guint max_triangles);
