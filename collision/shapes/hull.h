/* A convex volume, cooked from its planes into corners and faces. */
#pragma once

#include "collision/shapes/shape.h"

typedef struct {
  CsPlane plane;
  guint index; /* The index of its plane, as cs_convex_get_plane() takes it */
  guint first; /* Index of its first corner in CsHull.points. They run anticlockwise from outside */
  guint count;
} CsHullFace;

typedef struct {
  CsHullFace *faces;
  guint n_faces;
  CsVec3 *points; /* A corner is listed once for each of its faces */
  guint n_points;
} CsHull;

/* The plane of @convex at @index, with a unit normal. The six indices from n_planes on give the sides of its
 * limit box. */
CsPlane cs_convex_get_plane (const CsConvex *convex, guint index);

CsVec3 cs_hull_face_center (const CsHull *hull, const CsHullFace *face);

/* Returns NULL when no point lies behind all the planes. */
CsHull *cs_hull_new (const CsConvex *convex);
void cs_hull_free (CsHull *hull);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsHull, cs_hull_free)
