/* Sorts the instances of a picture into the draw calls of one frame: what is in sight, how finely, and what
 * fades. It needs no OpenGL. */
#pragma once

#include "src/render/occlusion.h"

/* A box takes about as long to draw as this many triangles. */
#define CS_BOX_COST 10u

/* Consecutive instances of one surface. */
typedef struct {
  CsSurface *surface;
  CsFinish finish;
  gboolean mirrored;
  guint first;
  guint count;
  guint begin; /* The indices of the one-sided triangles that are not hidden */
  guint end;
} CsRun;

/* Appends the instances of @batch that are in sight to @instances, and their runs to @runs. A run of several
 * has at most @max_triangles. @occlusion may be NULL. */
void cs_runs_add_batch (GArray *runs, GArray *instances, const CsBatch *batch, const CsSight *sight,
                        CsOcclusion *occlusion, guint max_triangles);
