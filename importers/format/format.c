#include "importers/format/format.h"

#include "importers/io/text.h"

#include <glib/gi18n-lib.h>

const CsFormat *
cs_format_find (const CsFormat *const *formats, const char *path)
{
  for (; *formats != NULL; formats++) {
    for (const char *const *suffix = (*formats)->suffixes; *suffix != NULL; suffix++) {
      if (cs_name_has_suffix (path, *suffix))
        return *formats;
    }
  }
  return NULL;
}

CsScene *
cs_format_read (const CsFormat *format, CsImport import, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  gboolean is_unnamed = import.contents != NULL && cs_path_is_unnamed (path);
  g_autofree char *resolved = is_unnamed ? g_strdup (path) : cs_file_resolve_folder_of (path);
  g_autofree char *folder = g_path_get_dirname (resolved);

  /* A scene with unsaved edits comes whole in import.contents, and its file may be gone. */
  g_autoptr (GBytes) first_byte =
    import.contents != NULL && (format->flags & CS_FORMAT_LEVEL || format->rewrite != NULL)
      ? g_bytes_ref (import.contents)
      : cs_file_read (resolved, 1, error);
  g_autoptr (CsLibraryIndex) index = NULL;
  CsScene *scene = NULL;

  if (first_byte != NULL && !is_unnamed && format->flags & CS_FORMAT_USES_LIBRARIES)
    import.index = index = cs_library_index_new_for_folder (import.index, folder);
  if (first_byte != NULL)
    scene = format->read (import, resolved, error);
  if (scene == NULL)
    g_prefix_error (error, _ ("Cannot open “%s”: "), name);
  return scene;
}
