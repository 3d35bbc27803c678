#include "collision/scene/mesh-source.h"

static void
free_source (gpointer data)
{
  CsMeshSource *source = data;

  cs_attachment_clear_base (&source->base);
  g_free (source->description);
  g_free (source->title);
  g_free (source->link.path);
  g_clear_pointer (&source->studs, g_array_unref);
  g_clear_pointer (&source->inputs, g_ptr_array_unref);
  for (guint i = 0; i < source->n_pieces; i++)
    cs_mesh_unref (source->pieces[i]);
  g_free (source->pieces);
  g_free (source);
}

CsMeshSource *
cs_mesh_add_source (CsMesh *mesh, const char *file)
{
  mesh->source = g_new (CsMeshSource, 1);
  *mesh->source =
    (CsMeshSource){ .base = { .kind = CS_ATTACHMENT_GEOMETRY, .file = g_strdup (file) }, .mesh = mesh };
  mesh->free_source = free_source;
  return mesh->source;
}

CsMesh *
cs_mesh_new_for_file (const char *file)
{
  return cs_mesh_add_source (cs_mesh_new (), file)->mesh;
}

CsMesh *
cs_mesh_join (CsMesh *const *pieces, guint n_pieces)
{
  CsMeshSource *joined;

  if (n_pieces < 2)
    return n_pieces > 0 ? cs_mesh_ref (pieces[0]) : NULL;

  joined = cs_mesh_add_source (cs_mesh_new (), pieces[0]->source->base.file);
  joined->whole = TRUE;
  joined->pieces = g_new (CsMesh *, n_pieces);
  for (guint i = 0; i < n_pieces; i++) {
    joined->pieces[joined->n_pieces++] = cs_mesh_ref (pieces[i]);
    joined->whole &= pieces[i]->source->whole;
    cs_diagnostics_extend (&joined->base.problems, &pieces[i]->source->base.problems);
    for (guint k = 0; k < pieces[i]->n_faces; k++)
      cs_mesh_add_face (joined->mesh, &pieces[i]->faces[k]);
  }
  return joined->mesh;
}

gboolean
cs_mesh_uses_file (const CsMesh *mesh, const char *path)
{
  const CsMeshSource *source = mesh->source;
  gboolean uses = g_strcmp0 (source->base.file, path) == 0 || g_strcmp0 (source->link.path, path) == 0;

  for (guint i = 0; i < source->n_pieces; i++)
    uses |= cs_mesh_uses_file (source->pieces[i], path);
  return uses || (source->inputs != NULL &&
                  g_ptr_array_find_with_equal_func (source->inputs, path, g_str_equal, NULL));
}

CsShape
cs_shape_rendered (CsMesh *mesh)
{
  return mesh != NULL && mesh->source->n_pieces > 0
           ? cs_shape_mesh (mesh->source->pieces, mesh->source->n_pieces)
           : cs_shape_mesh (&mesh, mesh != NULL);
}
