#include "importers/formats.h"

#include "importers/bevy/bevy.h"
#include "importers/format/convert.h"
#include "importers/format/mesh-loader.h"
#include "importers/gpl/3do.h"
#include "importers/gpl/ase.h"
#include "importers/io/limits.h"
#include "importers/ldraw/col-export.h"
#include "importers/ldraw/model.h"
#include "importers/ldraw/part.h"
#include "importers/nutshell/ntsn.h"
#include "importers/studio/studio.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
  const char *suffix;
  CsScene *(*read) (CsImport import, const char *path, GError **error);
  GBytes *(*write) (const CsScene *scene, CsOutput *output, GError **error);
} Format;

static CsScene *
load_part (CsImport import, const char *name, const CsAsset *geometry, const CsAsset *collider,
           GError **error)
{
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (import.index, import.detail, import.work.progress);
  g_autofree char *valid = cs_text_to_utf8 (cs_text_from_string (name));

  return cs_ldraw_part_load (loader, &(CsPart){ valid, NULL, geometry, collider }, error);
}

static CsScene *
read_dat (CsImport import, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *key = cs_text_fold_name (cs_text_from_string (name));
  const CsAsset *known = cs_library_index_find (import.index, key);
  const CsAsset alone = { .path = path, .name = name, .key = key, .role = CS_ROLE_PART };

  return load_part (import, name, known != NULL && strcmp (known->path, path) == 0 ? known : &alone,
                    cs_library_index_find_partner (import.index, name, ".col"), error);
}

static CsScene *
read_col (CsImport import, const char *path, GError **error)
{
  g_autofree char *name = cs_name_with_suffix (path, ".dat");
  const CsAsset *geometry = cs_library_index_find_partner (import.index, name, ".dat");
  const CsAsset alone = { .path = path, .role = CS_ROLE_COLLIDER };

  return load_part (import, geometry != NULL ? geometry->name : name, geometry, &alone, error);
}

static CsScene *
read_model (CsImport import, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  const CsAsset alone = { .path = path, .name = name, .key = name, .role = CS_ROLE_MODEL };
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (import.index, import.detail, import.work.progress);
  g_autoptr (CsLdrawNode) root = cs_ldraw_loader_link (loader, &alone, error);

  return root != NULL ? cs_ldraw_model_new (loader, root, path, import.fill, import.work, error) : NULL;
}

static const Format formats[] = {
  { ".col", read_col, cs_col_export },
  { ".dat", read_dat, NULL },
  { ".part", read_dat, NULL },
  { ".ldr", read_model, cs_ldraw_preview_write },
  { ".mpd", read_model, NULL },
  { ".io", cs_studio_read, NULL },
  { ".ntsn", cs_ntsn_read, cs_ntsn_write },
  { ".scn.ron", cs_bevy_read, cs_bevy_write },
  { ".ase", cs_ase_read, cs_ase_write },
  { ".3do", cs_3do_read, cs_3do_write },
  { ".ntmd", cs_mesh_file_read, NULL },
  { ".ntmh", cs_mesh_file_read, NULL },
  { ".gltf", cs_mesh_file_read, NULL },
  { ".glb", cs_mesh_file_read, NULL },
  { ".obj", cs_mesh_file_read, NULL },
};

static const Format *
find_format (const char *path)
{
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (cs_name_has_suffix (path, formats[i].suffix))
      return &formats[i];
  }
  return NULL;
}

static GStrv
list_suffixes (gboolean writable)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (!writable || formats[i].write != NULL)
      g_strv_builder_add (builder, formats[i].suffix);
  }
  return g_strv_builder_end (builder);
}

static void
refuse_format (const char *path, gboolean writing, GError **error)
{
  g_auto (GStrv) suffixes = list_suffixes (writing);
  g_autofree char *list = g_strjoinv (", ", suffixes);
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               writing ? _ ("Cannot export to “%s”: the name must end in %s")
                       : _ ("Cannot open “%s”: the kinds of file that can be read are %s"),
               name, list);
}

GStrv
cs_format_list_readable (void)
{
  return list_suffixes (FALSE);
}

gboolean
cs_format_is_model (const char *path)
{
  const Format *format = find_format (path);

  return format != NULL && format->read != read_col && format->read != read_dat &&
         format->read != cs_mesh_file_read;
}

gboolean
cs_format_is_level (const char *path)
{
  const Format *format = find_format (path);

  return format != NULL && (format->read == cs_ntsn_read || format->read == cs_bevy_read ||
                            format->read == cs_ase_read || format->read == cs_3do_read);
}

gboolean
cs_format_is_mesh (const char *path)
{
  const Format *format = find_format (path);

  return format != NULL && format->read == cs_mesh_file_read;
}

CsScene *
cs_import_file (CsImport import, const char *path, GError **error)
{
  const Format *format = find_format (path);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *resolved = cs_file_resolve_folder_of (path);
  g_autofree char *folder = g_path_get_dirname (resolved);

  /* A level's recovered edits are the whole file, which may be gone. */
  g_autoptr (GBytes) first_byte = import.contents != NULL && cs_format_is_level (path)
                                    ? g_bytes_ref (import.contents)
                                    : cs_file_read (resolved, 1, error);
  g_autoptr (CsLibraryIndex) index = NULL;
  CsScene *scene = NULL;

  if (first_byte != NULL && format == NULL) {
    refuse_format (path, FALSE, error);
    return NULL;
  }
  if (first_byte != NULL) {
    if (!cs_format_is_level (path) && !cs_format_is_mesh (path))
      import.index = index = cs_library_index_new_for_folder (import.index, folder);
    scene = format->read (import, resolved, error);
  }
  if (scene == NULL)
    g_prefix_error (error, _ ("Cannot open “%s”: "), name);
  return scene;
}

CsScene *
cs_import_part (CsImport import, const char *name, GError **error)
{
  gboolean has_suffix = cs_name_has_suffix (name, ".dat") || cs_name_has_suffix (name, ".col");
  g_autofree char *full = g_strconcat (name, has_suffix ? "" : ".dat", NULL);
  const CsAsset *geometry = cs_library_index_find_partner (import.index, full, ".dat");
  const CsAsset *collider = cs_library_index_find_partner (import.index, full, ".col");
  g_autofree char *key = cs_text_fold_name (cs_text_from_string (name));
  const CsAsset *asset = cs_library_index_find (import.index, key);
  g_autofree char *other = NULL;

  if (asset != NULL && asset->role == CS_ROLE_GAME)
    return cs_import_file (import, asset->path, error);
  if (geometry != NULL)
    return load_part (import, geometry->name, geometry, collider, error);
  if (collider != NULL) {
    other = cs_name_with_suffix (collider->name, ".dat");
    return load_part (import, other, NULL, collider, error);
  }
  other = cs_library_index_describe (import.index);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” is neither a file nor a part in %s"), name,
               other);
  return NULL;
}

gboolean
cs_target_is_file (const char *target)
{
  if (g_file_test (target, G_FILE_TEST_IS_DIR))
    return FALSE;
  return g_path_is_absolute (target) || g_str_has_prefix (target, CS_RESOURCE_SCHEME) ||
         g_str_has_prefix (target, ".") ||
         (strchr (target, '.') != NULL && g_file_test (target, G_FILE_TEST_EXISTS));
}

CsScene *
cs_import_target (CsImport import, const char *target, GError **error)
{
  return cs_target_is_file (target) ? cs_import_file (import, target, error)
                                    : cs_import_part (import, target, error);
}

static gboolean
is_source (const CsScene *scene, const char *path)
{
  g_autofree char *as_named = cs_file_resolve_folder_of (path);
  g_autofree char *target = cs_file_resolve (path);
  g_autofree char *own = cs_file_resolve (scene->file);

  return g_hash_table_contains (scene->sources, as_named) || g_hash_table_contains (scene->sources, target) ||
         g_str_equal (own, target);
}

/* A model places one part many times, and a level spells out each. */
static gboolean
check_expansion (const CsScene *scene, const Format *format, GError **error)
{
  if (scene->kind != CS_SCENE_MODEL || !cs_format_is_level (format->suffix))
    return TRUE;
  if (cs_scene_count_shapes (scene) > CS_MAX_PLACED_BOXES) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("“%s” has more than %u boxes, which is the limit for an export"), scene->name,
                 CS_MAX_PLACED_BOXES);
    return FALSE;
  }
  return format->write != cs_bevy_write ||
         cs_mesh_check_triangles (cs_scene_count_carried_triangles (scene), error);
}

GBytes *
cs_export_bytes (const CsScene *scene, CsOutput *output, GError **error)
{
  const Format *format = find_format (output->path);
  g_autoptr (GBytes) contents = NULL;

  if (format == NULL || format->write == NULL)
    refuse_format (output->path, TRUE, error);
  else if (scene->unreadable)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Cannot export “%s”. %s"), scene->name,
                 scene->problems.items[0]->message);
  else if (check_expansion (scene, format, error))
    contents = format->write (scene, output, error);
  return contents != NULL && cs_file_check_size (g_bytes_get_size (contents), error)
           ? g_steal_pointer (&contents)
           : NULL;
}

gboolean
cs_export_file (const CsScene *scene, CsOutput *output, GError **error)
{
  g_autoptr (GBytes) contents = NULL;

  if (is_source (scene, output->path)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("Cannot export to “%s”: that would replace what is being exported"), output->path);
    return FALSE;
  }
  contents = cs_export_bytes (scene, output, error);
  return contents != NULL && cs_file_write (output->path, contents, error);
}
