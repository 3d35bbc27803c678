#include "importers/library/library-list.h"

#include "importers/io/file.h"
#include "importers/library/discover.h"
#include "importers/library/ledger.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define GROUP "Libraries"
#define FORMAT_VERSION 1

static char *
settings_path (void)
{
  return cs_path_build (g_get_user_config_dir (), "colliderscope", "libraries.ini", NULL);
}

/* A file that is not there yet is an empty one. */
static gboolean
read_settings (GKeyFile *settings, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *name = g_filename_display_name (path);

  if (g_key_file_load_from_file (settings, path, G_KEY_FILE_KEEP_COMMENTS, &cause) ||
      g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("Cannot read the list of libraries in “%s”: %s"), name, cause->message);
  return FALSE;
}

/* A key file holds UTF-8 and a path need not be, so such a path is kept as a URI. */
static GPtrArray *
get_paths (GKeyFile *settings, const char *key)
{
  g_auto (GStrv) values = g_key_file_get_string_list (settings, GROUP, key, NULL, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; values != NULL && values[i] != NULL; i++) {
    char *path = g_str_has_prefix (values[i], "file:") ? g_filename_from_uri (values[i], NULL, NULL)
                                                       : g_strdup (values[i]);

    if (path != NULL)
      g_ptr_array_add (paths, path);
  }
  return paths;
}

static void
set_paths (GKeyFile *settings, const char *key, const GPtrArray *paths)
{
  g_auto (GStrv) values = g_new0 (char *, paths->len + 1);

  for (guint i = 0; i < paths->len; i++) {
    const char *path = g_ptr_array_index (paths, i);

    values[i] = g_utf8_validate (path, -1, NULL) ? g_strdup (path) : g_filename_to_uri (path, NULL, NULL);
  }
  g_key_file_set_string_list (settings, GROUP, key, (const char *const *) values, paths->len);
}

static gboolean
has_path (const GPtrArray *paths, const char *path)
{
  return g_ptr_array_find_with_equal_func ((GPtrArray *) paths, path, g_str_equal, NULL);
}

GPtrArray *
cs_library_list_load (GError **error)
{
  g_autoptr (GKeyFile) settings = g_key_file_new ();
  g_autoptr (GPtrArray) discovered = cs_discover_libraries ();
  g_autoptr (GPtrArray) removed = NULL;
  g_autofree char *custom_parts = cs_discover_custom_parts ();
  g_autofree char *path = settings_path ();
  GPtrArray *paths;

  read_settings (settings, path, error);
  paths = get_paths (settings, "paths");
  removed = get_paths (settings, "removed");
  for (guint i = 0; i < discovered->len; i++) {
    const char *found = g_ptr_array_index (discovered, i);

    if (!has_path (paths, found) && !has_path (removed, found))
      g_ptr_array_insert (paths, g_strcmp0 (found, custom_parts) == 0 ? 0 : -1, g_strdup (found));
  }
  return paths;
}

gboolean
cs_library_list_save (const GPtrArray *paths, const GPtrArray *dropped, GError **error)
{
  g_autoptr (GKeyFile) settings = g_key_file_new ();
  g_autoptr (GPtrArray) removed = NULL;
  g_autofree char *path = settings_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) contents = NULL;
  char *text;
  gsize len;

  /* A file that cannot be read is set aside, not overwritten, since the user may want to repair it. */
  if (!read_settings (settings, path, NULL)) {
    g_autofree char *aside = g_strconcat (path, ".unreadable", NULL);

    g_rename (path, aside);
  }
  removed = get_paths (settings, "removed");
  for (guint i = 0; dropped != NULL && i < dropped->len; i++) {
    if (!has_path (removed, g_ptr_array_index (dropped, i)))
      g_ptr_array_add (removed, g_strdup (g_ptr_array_index (dropped, i)));
  }
  for (guint i = removed->len; i-- > 0;) {
    if (has_path (paths, g_ptr_array_index (removed, i)))
      g_ptr_array_remove_index (removed, i);
  }
  g_key_file_set_integer (settings, GROUP, "version", FORMAT_VERSION);
  set_paths (settings, "paths", paths);
  set_paths (settings, "removed", removed);

  text = g_key_file_to_data (settings, &len, NULL);
  contents = g_bytes_new_take (text, len);
  g_mkdir_with_parents (folder, 0700);
  return cs_file_write (path, contents, error);
}

gboolean
cs_library_list_add_first (const char *path, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GPtrArray) paths = cs_library_list_load (&failure);

  if (failure != NULL) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return FALSE;
  }
  if (has_path (paths, path))
    return TRUE;
  g_ptr_array_insert (paths, 0, g_strdup (path));
  return cs_library_list_save (paths, NULL, error);
}

static gboolean
has_parts_of_its_own (const CsLibrary *library)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();

  for (const CsAsset *asset = library->assets; asset < library->assets + library->n_assets; asset++) {
    if (asset->role == CS_ROLE_PART || asset->role == CS_ROLE_GAME)
      g_ptr_array_add (paths, (gpointer) asset->path);
  }
  return paths->len > 0 && !cs_ledger_covers (library->root, paths);
}

void
cs_library_index_fall_back_on_sample (CsLibraryIndex *index)
{
  g_autoptr (CsLibrary) sample = NULL;

  for (guint i = 0; i < index->n_libraries; i++) {
    if (has_parts_of_its_own (index->libraries[i]))
      return;
  }
  sample = cs_library_open_root (CS_SAMPLE_PATH, NULL);
  cs_library_index_add (index, sample);
}
