/* A mesh whose triangles share their corners, and so know their neighbours. */
#pragma once

#include "collision/shapes/mesh.h"

typedef struct {
  CsVec3 *points;
  guint *corners; /* Three indices of points for each triangle */
  guint n_points;
  guint n_triangles;
} CsWeldedMesh;

/* Joins the corners of @mesh that are within a few thousandths of each other, once @placement has been
 * applied. They must be finite. Triangles that collapse are left out. */
CsWeldedMesh cs_welded_mesh_new (const CsMesh *mesh, const CsTransform *placement);
void cs_welded_mesh_clear (CsWeldedMesh *mesh);

/* Side 3t+k of a mesh runs from corner k of triangle t to the next. This is the side @steps further round. */
static inline guint
cs_side_next (guint side, guint steps)
{
  return side - side % 3 + (side + steps) % 3;
}

/* The point at which @side starts. */
static inline CsVec3
cs_welded_mesh_get_point (const CsWeldedMesh *mesh, guint side)
{
  return mesh->points[mesh->corners[side]];
}

/* As cs_face_cross(). */
CsVec3 cs_welded_mesh_cross (const CsWeldedMesh *mesh, guint triangle);

/* A new array that has for each side the one that lies along it; or CS_NO_INDEX, unless there is just one. */
guint *cs_welded_mesh_pair_sides (const CsWeldedMesh *mesh);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsWeldedMesh, cs_welded_mesh_clear)
