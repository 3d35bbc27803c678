#include "collision/shapes/mesh.h"

#include "collision/base/grow.h"

CsMesh *
cs_mesh_new (const char *file)
{
  CsMesh *mesh = g_atomic_rc_box_new0 (CsMesh);

  mesh->file = g_strdup (file);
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

  g_free (mesh->file);
  g_free (mesh->description);
  cs_diagnostics_clear (&mesh->problems);
  g_free (mesh->link.path);
  g_clear_pointer (&mesh->inputs, g_ptr_array_unref);
  for (guint i = 0; i < mesh->n_pieces; i++)
    cs_mesh_unref (mesh->pieces[i]);
  g_free (mesh->pieces);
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

static void
add_face (CsMesh *mesh, const CsFace *face)
{
  mesh->faces = CS_GROW (mesh->faces, mesh->n_faces);
  mesh->faces[mesh->n_faces++] = *face;
  mesh->n_triangles = mesh->n_faces;
  mesh->bounds = cs_aabb_union (mesh->bounds, cs_faces_bounds (face, 1, &CS_TRANSFORM_IDENTITY));
}

void
cs_mesh_add_triangle (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c)
{
  add_face (mesh, &(CsFace){ { a, b, c }, CS_COLOR_INHERIT_FILL, TRUE });
}

void
cs_mesh_add_edge (CsMesh *mesh, CsVec3 a, CsVec3 b, CsColor color)
{
  mesh->edges = CS_GROW (mesh->edges, mesh->n_edges);
  mesh->edges[mesh->n_edges++] = (CsEdge){ { a, b }, color };
}

CsMesh *
cs_mesh_join (CsMesh *const *pieces, guint n_pieces)
{
  CsMesh *mesh;

  if (n_pieces < 2)
    return n_pieces > 0 ? cs_mesh_ref (pieces[0]) : NULL;
  mesh = cs_mesh_new (pieces[0]->file);
  mesh->whole = TRUE;
  mesh->pieces = g_new (CsMesh *, n_pieces);
  for (guint i = 0; i < n_pieces; i++) {
    mesh->pieces[mesh->n_pieces++] = cs_mesh_ref (pieces[i]);
    mesh->whole &= pieces[i]->whole;
    cs_diagnostics_extend (&mesh->problems, &pieces[i]->problems);
    for (guint k = 0; k < pieces[i]->n_faces; k++)
      add_face (mesh, &pieces[i]->faces[k]);
  }
  return mesh;
}
