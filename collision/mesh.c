#include "collision/mesh.h"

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
