#include "collision/shapes/mesh.h"

#include "collision/base/hash.h"

#include "collision/base/grow.h"

CsMesh *
cs_mesh_new (void)
{
  CsMesh *mesh = g_atomic_rc_box_new0 (CsMesh);

  mesh->bounds = CS_AABB_EMPTY;
  return mesh;
}

CsMesh *
cs_mesh_ref (CsMesh *mesh)
{
  return g_atomic_rc_box_acquire (mesh);
}

static void
clear_mesh (gpointer data)
{
  CsMesh *mesh = data;

  if (mesh->source != NULL)
    mesh->free_source (mesh->source);
  g_free (mesh->faces);
  g_free (mesh->edges);
  g_free (mesh->contours);
}

void
cs_mesh_unref (CsMesh *mesh)
{
  g_atomic_rc_box_release_full (mesh, clear_mesh);
}

CsAabb
cs_faces_bounds (const CsFace *faces, guint n_faces, const CsTransform *placement)
{
  CsAabb bounds = CS_AABB_EMPTY;

  for (guint i = 0; i < n_faces; i++) {
    for (int k = 0; k < 3; k++)
      bounds = cs_aabb_add_point (bounds, cs_transform_point (placement, faces[i].points[k]));
  }
  return bounds;
}

CsAabb
cs_mesh_placed_bounds (const CsMesh *mesh, const CsTransform *placement)
{
  if (mesh->n_faces == 0 || cs_transform_is_aligned (placement))
    return cs_aabb_transform (mesh->bounds, placement);
  return cs_faces_bounds (mesh->faces, mesh->n_faces, placement);
}

void
cs_mesh_add_face (CsMesh *mesh, const CsFace *face)
{
  mesh->faces = CS_GROW (mesh->faces, mesh->n_faces);
  mesh->faces[mesh->n_faces++] = *face;
  mesh->n_triangles = mesh->n_faces;
  mesh->bounds = cs_aabb_union (mesh->bounds, cs_faces_bounds (face, 1, &CS_TRANSFORM_IDENTITY));
}

void
cs_mesh_add_triangle (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c)
{
  cs_mesh_add_face (mesh, &(CsFace){ { a, b, c }, CS_COLOR_INHERIT_FILL, TRUE });
}

void
cs_mesh_add_edge (CsMesh *mesh, CsVec3 a, CsVec3 b, CsColor color)
{
  mesh->edges = CS_GROW (mesh->edges, mesh->n_edges);
  mesh->edges[mesh->n_edges++] = (CsEdge){ { a, b }, color };
}

guint64
cs_mesh_hash_shape (const CsMesh *mesh)
{
  guint64 hash = 0;

  for (guint i = 0; i < mesh->n_faces; i++)
    hash = cs_hash_bytes (hash, (const char *) mesh->faces[i].points, sizeof mesh->faces[i].points);
  return hash;
}
