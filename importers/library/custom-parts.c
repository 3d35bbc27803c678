#include "importers/library/custom-parts.h"

#include "importers/io/file.h"
#include "importers/io/system.h"
#include "importers/io/text.h"
#include "importers/library/discover.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

/* Whether @path is in the ldraw folder of a Studio install, all of which an update of Studio replaces. */
static gboolean
is_in_studio (const char *path)
{
  g_autofree char *folded = cs_text_fold_string (path);
  const char *install = strstr (folded, "/studio 2");
  const char *below = install != NULL ? strchr (install + 1, '/') : NULL;

  return below != NULL && g_str_has_prefix (below, "/ldraw/");
}

/* An administrator could write there, but it is no place for a user's files. */
static gboolean
is_in_program_files (const char *path)
{
  static const char *const variables[] = { "ProgramFiles", "ProgramFiles(x86)" };

  for (guint i = 0; i < G_N_ELEMENTS (variables); i++) {
    if (g_getenv (variables[i]) != NULL && cs_file_is_within (path, g_getenv (variables[i])))
      return TRUE;
  }
  return FALSE;
}

gboolean
cs_custom_parts_is_unused (const char *path, const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED) &&
         g_ascii_strcasecmp (cs_path_get_name (path), "CustomParts") == 0;
}

gboolean
cs_path_is_protected (const char *path)
{
  g_autofree char *resolved = cs_file_resolve (path);
  g_autofree char *folder = g_path_get_dirname (resolved);

  return g_str_has_prefix (path, CS_RESOURCE_SCHEME) || is_in_studio (resolved) ||
         is_in_program_files (resolved) || !cs_file_test (folder, G_FILE_TEST_IS_DIR) ||
         !cs_system_may_write (folder, NULL) ||
         (cs_file_test (resolved, G_FILE_TEST_EXISTS) && !cs_system_may_write (resolved, NULL));
}

static gboolean
is_custom (const CsLibrary *library)
{
  g_autofree char *inside = cs_path_build (library->root, "collider", NULL);

  return !cs_library_is_whole_ldraw (library) && g_hash_table_size (library->shadows) == 0 &&
         !cs_path_is_protected (inside);
}

CsCustomParts
cs_custom_parts_find (const CsLibraryIndex *index)
{
  char *studios = cs_discover_custom_parts ();

  if (studios != NULL)
    return (CsCustomParts){ studios, TRUE };
  for (guint i = 0; index != NULL && i < index->n_libraries; i++) {
    if (is_custom (index->libraries[i]))
      return (CsCustomParts){ g_strdup (index->libraries[i]->root), FALSE };
  }
  return (CsCustomParts){ cs_path_build (g_get_user_data_dir (), "colliderscope", "CustomParts", NULL),
                          FALSE };
}

void
cs_custom_parts_clear (CsCustomParts *folder)
{
  g_clear_pointer (&folder->root, g_free);
}

gboolean
cs_custom_parts_check_root (const char *root, GError **error)
{
  g_autofree char *above = cs_library_root_of (root);
  g_autofree char *below = cs_path_build (root, "CustomParts", NULL);
  g_autofree char *studios = cs_path_build (root, "ldraw", "parts", NULL);
  g_autofree char *inside = cs_path_build (root, "parts", NULL);
  g_autofree char *name = g_filename_display_name (root);
  g_autofree char *meant = g_filename_display_name (!g_str_equal (above, root) ? above : below);

  if (!g_str_equal (above, root) || cs_file_test (below, G_FILE_TEST_IS_DIR))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("“%s” is not a CustomParts folder, which has parts, collider and connectivity directly "
                    "in it. Is “%s” meant?"),
                 name, meant);
  else if (is_in_studio (inside) || (is_in_studio (studios) && cs_file_test (studios, G_FILE_TEST_IS_DIR)))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("“%s” is Studio's own library, which is never changed. Choose a CustomParts folder"),
                 name);
  else
    return TRUE;
  return FALSE;
}

gboolean
cs_custom_parts_check_path (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *resolved = cs_file_resolve (path);
  g_autofree char *inside = g_strconcat (resolved, "/", NULL);
  g_autofree char *name = g_filename_display_name (path);

  if (!cs_file_test (path, G_FILE_TEST_EXISTS) && strlen (folder) < strlen (path))
    return cs_custom_parts_check_path (folder, error);
  if (!is_in_studio (inside))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
               _ ("“%s” leads into Studio's own library, which is never changed"), name);
  return FALSE;
}

gboolean
cs_library_is_studios (const CsLibrary *library)
{
  g_autofree char *inside = cs_path_build (library->root, "parts", NULL);

  return is_in_studio (inside);
}

const char *
cs_custom_parts_describe_doubt (void)
{
  return _ ("Nobody has confirmed that Studio prefers a file in CustomParts to its own, for one of its own "
            "parts. To find out:\n"
            "1. Make a box of brick 3005 much larger than the brick, and save that collider to CustomParts.\n"
            "2. Restart Studio, switch Collision on, and set two such bricks a stud apart.\n"
            "3. If they collide, it does. Then take the file back with Revert to Studio's.");
}

char *
cs_custom_parts_locate_file (const char *root, const CsLibrary *library, const char *place, const char *name)
{
  g_autofree char *below = g_strconcat ("/", place, NULL);
  g_autofree char *key = cs_text_fold_string (name);
  const CsAsset *existing = library != NULL ? g_hash_table_lookup (library->by_key, key) : NULL;

  if (existing != NULL)
    return g_strdup (existing->path);
  for (guint i = 0; library != NULL && i < library->folders->len; i++) {
    const char *folder = g_ptr_array_index (library->folders, i);

    if (g_ascii_strcasecmp (folder + strlen (library->root), below) == 0)
      return cs_path_build (folder, name, NULL);
  }
  return cs_path_build (root, place, name, NULL);
}

char *
cs_custom_parts_locate (const char *root, const CsLibrary *library, const char *part, CsAttachmentKind kind)
{
  g_autofree char *name = cs_name_with_suffix (part, cs_attachment_suffix (kind));

  return cs_custom_parts_locate_file (root, library, cs_attachment_folder (kind), name);
}

gboolean
cs_path_has_lost_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *native = cs_system_dup_native_path (folder);
  GStatBuf status;

  /* Below a zip, the error is that it is not a folder. */
  return g_path_is_absolute (path) && g_stat (native, &status) != 0 && errno == ENOENT;
}

char *
cs_loose_part_locate (const CsLibraryIndex *index, const char *geometry, CsAttachmentKind kind)
{
  g_autofree char *name = g_path_get_basename (geometry);
  g_autofree char *folder = g_path_get_dirname (geometry);
  g_autofree char *root = cs_library_root_of (folder);
  g_autofree char *beside = cs_name_with_suffix (name, cs_attachment_suffix (kind));
  g_autofree char *path = cs_path_build (folder, beside, NULL);
  g_autoptr (CsLibrary) library = NULL;

  if (cs_library_index_find_partner (index, name, cs_attachment_suffix (CS_ATTACHMENT_GEOMETRY)) != NULL ||
      cs_path_is_protected (path))
    return NULL;
  if (g_str_equal (root, folder))
    return g_steal_pointer (&path);
  library = cs_library_open_root (root, NULL);
  return cs_custom_parts_locate (root, library, name, kind);
}
