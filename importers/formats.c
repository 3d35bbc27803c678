#include "importers/formats.h"

#include "collision/scene/model-compare.h"
#include "importers/bevy/bevy.h"
#include "importers/format/mesh-loader.h"
#include "importers/gpl/3do.h"
#include "importers/gpl/ase.h"
#include "importers/io/file.h"
#include "importers/io/limits.h"
#include "importers/library/custom-parts.h"
#include "importers/library/layout.h"
#include "importers/library/library-list.h"
#include "importers/mesh/assimp.h"
#include "importers/models/format.h"
#include "importers/nutshell/format.h"
#include "importers/parts/part.h"
#include "importers/studio/studio.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const CsFormat *const formats[] = {
  &cs_col_format,        &cs_conn_format,
  &cs_ldraw_part_format, &cs_ldraw_model_format,
  &cs_studio_format,
#ifdef CS_HAVE_NUTSHELL
  &cs_ntsn_format,
#endif
  &cs_bevy_format,       &cs_ase_format,
  &cs_3do_format,
#ifdef CS_HAVE_NUTSHELL
  &cs_ntmd_format,       &cs_ntmh_format,
#endif
  &cs_assimp_format,     NULL,
};

static GStrv
list_suffixes (gboolean writable)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (const CsFormat *const *format = formats; *format != NULL; format++) {
    if (!writable)
      g_strv_builder_addv (builder, (const char **) (*format)->suffixes);
    else if ((*format)->write != NULL)
      g_strv_builder_add (builder, (*format)->suffixes[0]);
  }
  return g_strv_builder_end (builder);
}

/* For a @path that no format has taken: whether one would have, if it had been built. */
static gboolean
is_left_out (const char *path)
{
  return cs_name_has_suffix (path, ".ntsn") || cs_name_has_suffix (path, ".ntmd") ||
         cs_name_has_suffix (path, ".ntmh");
}

static void
refuse_format (const char *path, gboolean writing, GError **error)
{
  g_auto (GStrv) suffixes = list_suffixes (writing);
  g_autofree char *list = g_strjoinv (", ", suffixes);
  g_autofree char *name = g_filename_display_name (path);

  if (is_left_out (path))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 writing ? _ ("Cannot export to “%s”: this copy of Colliderscope was built without "
                              "json-glib, which NutshellEngine's files need")
                         : _ ("Cannot open “%s”: this copy of Colliderscope was built without json-glib, "
                              "which NutshellEngine's files need"),
                 name);
  else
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
cs_path_has_format (const char *path, CsFormatFlags flags)
{
  const CsFormat *format = cs_format_find (formats, path);

  return format != NULL && (format->flags & flags) != 0;
}

gboolean
cs_path_is_game_file (const char *path)
{
  return cs_path_has_format (path, CS_FORMAT_LEVEL | CS_FORMAT_MESH);
}

CsLibrary *
cs_import_library (const char *path, GError **error)
{
  return cs_library_open (path, cs_path_is_game_file, error);
}

static gboolean
add_library (CsLibraryIndex *index, const char *path, GPtrArray *warnings, GError **error)
{
  g_autoptr (CsLibrary) library = cs_import_library (path, error);

  if (library == NULL)
    return FALSE;
  for (guint i = 0; i < library->warnings->len; i++)
    g_ptr_array_add (warnings, g_strdup (g_ptr_array_index (library->warnings, i)));
  cs_library_index_add (index, library);
  return TRUE;
}

/* One that has gone, perhaps on a drive that is unplugged, must not stop the others. */
static void
add_remembered (CsLibraryIndex *index, GPtrArray *warnings)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) paths = cs_library_list_load (&error);

  if (error != NULL)
    g_ptr_array_add (warnings, g_strdup (error->message));
  for (guint i = 0; i < paths->len; i++) {
    g_clear_error (&error);
    if (!add_library (index, g_ptr_array_index (paths, i), warnings, &error) &&
        !cs_custom_parts_is_unused (g_ptr_array_index (paths, i), error))
      g_ptr_array_add (warnings, g_strdup (error->message));
  }
}

CsLibraryIndex *
cs_import_libraries (const char *const *paths, GPtrArray *warnings, GError **error)
{
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();

  if (paths == NULL || *paths == NULL) {
    add_remembered (index, warnings);
    cs_library_index_fall_back_on_sample (index);
  }
  for (; paths != NULL && *paths != NULL; paths++) {
    if (!add_library (index, *paths, warnings, error))
      return NULL;
  }
  return g_steal_pointer (&index);
}

CsScene *
cs_import_file (CsImport import, const char *path, GError **error)
{
  const CsFormat *format = cs_format_find (formats, path);
  g_autofree char *name = NULL;
  g_autoptr (GBytes) first_byte = NULL;

  import.formats = formats;
  if (format != NULL)
    return cs_format_read (format, import, path, error);

  /* A missing file is the more useful error, so that is checked before the unknown suffix. */
  name = g_filename_display_name (path);
  first_byte = cs_file_read (path, 1, error);
  if (first_byte != NULL && (cs_name_has_suffix (path, ".lxf") || cs_name_has_suffix (path, ".lxfml")))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("Cannot open “%s”: it is a model of LEGO Digital Designer. Export it from there, or from "
                    "Studio, as an LDraw .ldr file"),
                 name);
  else if (first_byte != NULL)
    refuse_format (path, FALSE, error);
  else
    g_prefix_error (error, _ ("Cannot open “%s”: "), name);
  return NULL;
}

CsScene *
cs_import_mesh (CsImport import, const char *path)
{
  import.formats = formats;
  return cs_mesh_file_read (import, path, NULL);
}

CsScene *
cs_import_part (CsImport import, const char *name, GError **error)
{
  g_autofree char *full = g_strconcat (name, cs_name_is_attachment (name) ? "" : ".dat", NULL);
  g_autofree char *key = cs_text_fold_string (name);
  const CsAsset *asset = cs_library_index_find (import.index, key);
  g_autofree char *libraries = NULL;
  CsPart part = { 0 };

  if (asset != NULL && asset->role == CS_ROLE_GAME)
    return cs_import_file (import, asset->path, error);

  cs_part_find_files (&part, import.index, full);
  if (cs_part_get_main_file (&part) != NULL)
    return cs_ldraw_part_read (import, part, error);

  libraries = cs_library_index_describe (import.index);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” is neither a file nor a part in %s"), name,
               libraries);
  return NULL;
}

gboolean
cs_target_is_file (const char *target)
{
  if (cs_file_test (target, G_FILE_TEST_IS_DIR))
    return FALSE;
  return g_path_is_absolute (target) || g_str_has_prefix (target, CS_RESOURCE_SCHEME) ||
         g_str_has_prefix (target, ".") ||
         (strchr (target, '.') != NULL && cs_file_test (target, G_FILE_TEST_EXISTS));
}

CsScene *
cs_import_target (CsImport import, const char *target, GError **error)
{
  return cs_target_is_file (target) ? cs_import_file (import, target, error)
                                    : cs_import_part (import, target, error);
}

/* Either may be reached through a link. */
static gboolean
is_source (const CsScene *scene, const char *path)
{
  g_autofree char *target = cs_file_resolve (path);
  g_autofree char *own = cs_file_resolve (scene->file);
  gboolean is_found = g_str_equal (own, target);
  GHashTableIter iter;
  gpointer source;

  if (!cs_file_test (target, G_FILE_TEST_EXISTS))
    return is_found;
  for (g_hash_table_iter_init (&iter, scene->sources);
       !is_found && g_hash_table_iter_next (&iter, &source, NULL);) {
    g_autofree char *resolved = cs_file_resolve (source);

    is_found = g_str_equal (resolved, target);
  }

  /* Every LDraw file takes its colours from a library's LDConfig.ldr. */
  return is_found || g_ascii_strcasecmp (cs_path_get_name (target), "LDConfig.ldr") == 0;
}

/* A model shares one collider among all placements of a part, but a level writes out each, so its size needs
 * a limit. */
static gboolean
check_expansion (const CsScene *scene, const CsFormat *format, GError **error)
{
  if (!cs_scene_has (scene, CS_TRAIT_MANY_PARTS) || !(format->flags & CS_FORMAT_LEVEL))
    return TRUE;
  if (cs_scene_count_shapes (scene) > CS_MAX_PLACED_BOXES) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                 _ ("“%s” has more than %u boxes, which is the limit for an export"), scene->name,
                 CS_MAX_PLACED_BOXES);
    return FALSE;
  }
  return TRUE;
}

GBytes *
cs_export_bytes (const CsScene *scene, CsOutput *output, GError **error)
{
  const CsFormat *format = cs_format_find (formats, output->path);
  g_autoptr (GBytes) contents = NULL;

  if (format == NULL || format->write == NULL || !cs_name_has_suffix (output->path, format->suffixes[0]))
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

GBytes *
cs_save_bytes (const CsScene *scene, CsOutput *output, GError **error)
{
  const CsFormat *format = cs_format_find (formats, scene->file);

  return format != NULL && format->rewrite != NULL && scene->source != NULL
           ? format->rewrite (scene)
           : cs_export_bytes (scene, output, error);
}

gboolean
cs_save_check_path (const CsScene *scene, const char *path, GError **error)
{
  g_autofree char *target = cs_file_resolve (path);
  g_autofree char *own = cs_file_resolve (scene->file);
  g_autofree char *name = g_filename_display_name (path);

  if (g_str_equal (target, own) || !is_source (scene, path))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("Cannot save to “%s”: that would replace a file that “%s” is made of"), name, scene->name);
  return FALSE;
}

gboolean
cs_save_check_bytes (const CsScene *scene, GBytes *contents, CsLibraryIndex *index, GError **error)
{
  CsImport import = {
    .index = index, .detail = CS_DETAIL_MEASURE, .contents = contents, .options = scene->options
  };
  g_autoptr (CsScene) read = NULL;
  const char *name = NULL;
  guint line = 0;

  if (!cs_scene_has (scene, CS_TRAIT_MANY_PARTS))
    return TRUE;
  read = cs_import_file (import, scene->file, error);
  if (read != NULL && cs_scene_has (read, CS_TRAIT_MANY_PARTS) &&
      cs_model_is_read_back (scene, read, &name, &line))
    return TRUE;
  if (name != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("The edits would change the meaning of other lines, starting with %s on line %u. Undo "
                    "the last ones, and make them in the program that the model is from"),
                 name, line);
  else if (read != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("It would be read as one part, and no longer as a model"));
  g_prefix_error (error, _ ("“%s” was not saved. "), scene->name);
  return FALSE;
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
