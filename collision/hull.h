/* A convex volume, cooked from its planes into corners and faces. */
#pragma once

#include "collision/shape.h"

typedef struct {
  CsPlane plane;
  guint first; /* Its corners in the hull's points, anticlockwise from outside */
  guint count;
} CsHullFace;

typedef struct {
  CsHullFace *faces;
  guint n_faces;
  CsVec3 *points; /* A corner is listed once for each of its faces */
  guint n_points;
} CsHull;

/* Returns NULL when the planes leave no space. */
CsHull *cs_hull_new (const CsConvex *convex);
void cs_hull_free (CsHull *hull);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHull, cs_hull_free)
