/* A part as its collider is scored against it: its triangles, the points of them that can be seen from
 * outside, and the walls behind those. Lengths are in LDU. */
#pragma once

#include "collision/fit/surface-samples.h"
#include "collision/shapes/shape.h"

/* A point is in open air if at least this many of the CS_SKY_RAYS rays from it miss the part. */
#define CS_OPEN_AIR_RAYS 4

/* Counted by reference, and never changed. */
typedef struct {
  CsShell shell;
  CsAabb bounds;
  CsSurfaceSamples exposed; /* They have no thickness */

  /* Some of those, which are so far from any edge that a collider should have a box straight behind them. */
  CsSurfaceSamples walls;
  guint *wall_indices; /* For each of those, the first that lies in the same plane */
} CsPartSurface;

CsPartSurface *cs_part_surface_new (const CsMesh *mesh);
CsPartSurface *cs_part_surface_ref (CsPartSurface *surface);
void cs_part_surface_unref (CsPartSurface *surface);

/* Whether no triangle is in @box, nor within @margin of it. */
gboolean cs_part_surface_is_clear (const CsPartSurface *surface, CsBox box, float margin);
