#include "importers/format/mesh-loader.h"

#include "collision/scene/level.h"
#include "importers/io/file.h"
#include "importers/io/limits.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const CsFormatCaps cs_mesh_file_caps = {
  .units = CS_LEVEL_UNITS,
  .traits = CS_LEVEL_TRAITS,
  .clash_slop = CS_LEVEL_SLOP,
  .read_only = N_ ("A mesh file holds no collider. Export it as a scene to give it one."),
};

struct CsMeshLoader {
  CsImport import;
  CsScene *level;
  GHashTable *meshes; /* CsMesh, keyed by all that its link says */
  GHashTable *files;  /* GPtrArray of a file's primitives, keyed by its path and with_nodes */
  guint64 n_read;     /* The triangles in @files */
  guint64 n_placed;   /* The triangles that were requested for @meshes */
};

char *
cs_project_root_of (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *assets = g_strrstr (g_strdelimit (lower, "\\", '/'), "/assets/");

  return assets != NULL ? g_strndup (path, MAX ((gsize) (assets - lower), 1)) : g_path_get_dirname (path);
}

CsMeshLoader *
cs_mesh_loader_new (CsImport import, CsScene *level)
{
  CsMeshLoader *loader = g_new (CsMeshLoader, 1);

  *loader =
    (CsMeshLoader){ import,
                    level,
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cs_mesh_unref),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify) g_ptr_array_unref),
                    0,
                    0 };
  return loader;
}

void
cs_mesh_loader_free (CsMeshLoader *loader)
{
  g_hash_table_unref (loader->meshes);
  g_hash_table_unref (loader->files);
  g_free (loader);
}

gboolean
cs_mesh_check_triangles (guint64 count, GError **error)
{
  if (count <= CS_MAX_LEVEL_TRIANGLES)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
               _ ("The scene's meshes have more than %u triangles, which is the limit"),
               CS_MAX_LEVEL_TRIANGLES);
  return FALSE;
}

static void
refuse_mesh (const CsFormat *const *formats, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (; *formats != NULL; formats++) {
    for (const char *const *suffix = (*formats)->suffixes; (*formats)->read_mesh != NULL && *suffix != NULL;
         suffix++)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", *suffix);
  }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _ ("Expected a mesh whose name ends in one of %s"), list->str);
}

static void
read_file (CsMeshLoader *loader, const CsMeshLink *link, GPtrArray *primitives, GError **error)
{
  const CsFormat *format = cs_format_find (loader->import.formats, link->path);

  if (format != NULL && format->read_mesh != NULL)
    format->read_mesh (loader->import, link, loader->level, primitives, error);
  else
    refuse_mesh (loader->import.formats, error);
}

/* A file that cannot be read has one primitive, which says why. */
static GPtrArray *
read_primitives (CsMeshLoader *loader, const CsMeshLink *link)
{
  GPtrArray *primitives = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mesh_unref);
  g_autoptr (GError) error = NULL;

  if (cs_mesh_check_triangles (loader->n_read, &error))
    read_file (loader, link, primitives, &error);
  for (guint i = 0; i < primitives->len; i++)
    loader->n_read += ((const CsMesh *) g_ptr_array_index (primitives, i))->n_faces;
  if (error != NULL) {
    g_ptr_array_insert (primitives, 0, cs_mesh_new_for_file (link->path));
    cs_problem_add_error (&((CsMesh *) g_ptr_array_index (primitives, 0))->source->base.problems, link->path,
                          error);
  }
  return primitives;
}

static void
add_primitive (CsMesh *mesh, const CsMesh *primitive)
{
  const CsTransform *place = &mesh->source->link.placement;

  if (mesh->source->inputs == NULL)
    mesh->source->inputs = g_ptr_array_new_with_free_func (g_free);
  if (primitive->source->base.file != NULL)
    g_ptr_array_add (mesh->source->inputs, g_strdup (primitive->source->base.file));
  cs_diagnostics_extend (&mesh->source->base.problems, &primitive->source->base.problems);
  for (guint i = 0; i < primitive->n_faces; i++) {
    const CsVec3 *p = primitive->faces[i].points;
    CsVec3 placed[] = { cs_transform_point (place, p[0]), cs_transform_point (place, p[1]),
                        cs_transform_point (place, p[2]) };

    if (cs_vec3_is_finite (cs_vec3_add (cs_vec3_add (placed[0], placed[1]), placed[2])))
      cs_mesh_add_triangle (mesh, placed[0], placed[1], placed[2]);
  }
}

static void
fill (CsMeshLoader *loader, CsMesh *mesh, guint line)
{
  const CsMeshLink *link = &mesh->source->link;
  g_autofree char *key = g_strdup_printf ("%d %s", link->with_nodes, link->path);
  GPtrArray *primitives = g_hash_table_lookup (loader->files, key);
  g_autoptr (GPtrArray) wanted = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;

  if (primitives == NULL) {
    primitives = read_primitives (loader, link);
    g_hash_table_insert (loader->files, g_steal_pointer (&key), primitives);
  }
  for (guint i = 0; i < primitives->len; i++) {
    CsMesh *primitive = g_ptr_array_index (primitives, i);

    if (link->primitive < 0 || i == (guint) link->primitive ||
        (i == 0 && primitives->len == 1 && primitive->source->base.problems.len > 0)) {
      g_ptr_array_add (wanted, primitive);
      loader->n_placed += primitive->n_faces;
    }
  }
  if (!cs_mesh_check_triangles (loader->n_placed, &error))
    cs_problem_add_error (&mesh->source->base.problems, link->path, error);
  for (guint i = 0; error == NULL && i < wanted->len; i++)
    add_primitive (mesh, g_ptr_array_index (wanted, i));
  if (link->primitive >= (int) primitives->len && mesh->source->base.problems.len == 0)
    cs_diagnostics_add (&mesh->source->base.problems, CS_CODE_UNRESOLVED_REFERENCE, loader->level->file, line,
                        _ ("“%s” has no primitive %d. It has %u, counted from 0"), link->path,
                        link->primitive, primitives->len);
}

CsMesh *
cs_mesh_loader_get (CsMeshLoader *loader, CsMeshLink link, guint line)
{
  g_autofree char *place = g_base64_encode ((const guchar *) &link.placement, sizeof link.placement);
  g_autofree char *key = g_strdup_printf ("%d %d %s %s", link.primitive, link.with_nodes, place, link.path);
  CsMesh *mesh = g_hash_table_lookup (loader->meshes, key);
  g_autofree char *name = NULL;
  const CsFormat *format;

  if (mesh != NULL)
    return mesh;
  mesh = cs_mesh_new_for_file (cs_file_test (link.path, G_FILE_TEST_EXISTS) ? link.path : NULL);
  format = cs_format_find (loader->import.formats, link.path);
  mesh->source->link = link;
  mesh->source->link.is_game_mesh = format != NULL && format->flags & CS_FORMAT_MESH;
  mesh->source->link.path = g_strdup (link.path);
  mesh->source->description = g_filename_display_basename (link.path);
  cs_scene_add_source (loader->level, link.path);
  name = g_filename_display_name (link.path);
  if (mesh->source->base.file == NULL)
    cs_diagnostics_add (&mesh->source->base.problems, CS_CODE_UNRESOLVED_REFERENCE, loader->level->file, line,
                        _ ("The mesh “%s” was not found. Looked for %s"), mesh->source->description, name);
  else if (!cs_progress_is_cancelled (loader->import.work.progress))
    fill (loader, mesh, line);
  for (guint i = 0; i < mesh->source->base.problems.len; i++) {
    if (g_strcmp0 (mesh->source->base.problems.items[i]->file, loader->level->file) == 0 &&
        mesh->source->base.problems.items[i]->asset == NULL)
      mesh->source->base.problems.items[i]->asset = g_strdup (link.path);
  }
  mesh->source->whole = mesh->source->base.problems.len == 0;
  g_hash_table_insert (loader->meshes, g_steal_pointer (&key), mesh);
  return mesh;
}

CsScene *
cs_mesh_file_read (CsImport import, const char *path, GError **error)
{
  CsScene *level = cs_level_new (path, &cs_mesh_file_caps);
  g_autoptr (CsMeshLoader) loader = cs_mesh_loader_new (import, level);
  g_autofree char *copy = g_strdup (path);

  level->caps.suffix = g_intern_string (strrchr (path, '.'));
  cs_level_add (level, &(CsActor){ .name = level->name,
                                   .mesh = cs_mesh_loader_get (loader, cs_mesh_link (copy), 0),
                                   .paint = CS_PAINT_DEFAULT,
                                   .file = path,
                                   .pose = CS_POSE_IDENTITY });
  cs_level_update (level);
  return level;
}
