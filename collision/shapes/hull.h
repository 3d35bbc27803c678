/* A convex volume, cooked from its planes into corners and faces. */
#pragma once

#include "collision/shapes/shape.h"

typedef struct {
  CsPlane plane;
  guint index; /* As for cs_convex_get_plane() */
  guint first; /* Its corners in the hull's points, anticlockwise from outside */
  guint count;
} CsHullFace;

typedef struct {
  CsHullFace *faces;
  guint n_faces;
  CsVec3 *points; /* A corner is listed once for each of its faces */
  guint n_points;
} CsHull;

/* One of its planes, with a unit normal. After those come the six sides of its limit. */
CsPlane cs_convex_get_plane (const CsConvex *convex, guint index);

CsVec3 cs_hull_face_center (const CsHull *hull, const CsHullFace *face);

/* Returns NULL when the planes leave no space. */
CsHull *cs_hull_new (const CsConvex *convex);
void cs_hull_free (CsHull *hull);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHull, cs_hull_free)
