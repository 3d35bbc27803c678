#include "src/library/library-entries.h"

#include "importers/formats.h"
#include "importers/library/custom-parts.h"
#include "importers/library/layout.h"
#include "importers/library/library-list.h"

#include <string.h>

static void
clear_entry (gpointer data)
{
  CsLibraryEntry *entry = data;

  g_free (entry->path);
  g_free (entry->problem);
  g_clear_pointer (&entry->library, cs_library_unref);
}

GArray *
cs_library_entries_new (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (CsLibraryEntry));

  g_array_set_clear_func (entries, clear_entry);
  return entries;
}

GPtrArray *
cs_library_entries_dup_paths (const GArray *entries)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < entries->len; i++)
    g_ptr_array_add (paths, g_strdup (g_array_index (entries, CsLibraryEntry, i).path));
  return paths;
}

static void
note_error (CsLibraryListLoad *list_load, GError **error)
{
  if (*error != NULL)
    g_ptr_array_add (list_load->messages, g_strdup ((*error)->message));
  g_clear_error (error);
}

static CsLibraryEntry
open_entry (CsLibraryListLoad *list_load, const char *path, GError **error)
{
  CsLibraryEntry entry = { cs_file_resolve (path), cs_import_library (path, error), NULL };

  entry.problem = *error != NULL ? g_strdup ((*error)->message) : NULL;
  for (guint i = 0; !list_load->is_refresh && entry.library != NULL && i < entry.library->warnings->len; i++)
    g_ptr_array_add (list_load->messages, g_strdup (g_ptr_array_index (entry.library->warnings, i)));
  return entry;
}

static gboolean
is_listed (const GArray *entries, const CsLibrary *library)
{
  for (guint i = 0; i < entries->len; i++) {
    const CsLibrary *other = g_array_index (entries, CsLibraryEntry, i).library;

    if (other != NULL && g_str_equal (other->root, library->root))
      return TRUE;
  }
  return FALSE;
}

/* A library without LDraw's primitives builds on the others, as CustomParts does, so it goes before them. */
static gboolean
add_entry (CsLibraryListLoad *list_load, const char *path)
{
  g_autoptr (GError) error = NULL;
  CsLibraryEntry entry = open_entry (list_load, path, &error);

  if (error != NULL)
    g_hash_table_insert (list_load->refusals, g_strdup (path), g_error_copy (error));
  note_error (list_load, &error);

  if (entry.library == NULL || is_listed (list_load->entries, entry.library)) {
    clear_entry (&entry);
    return FALSE;
  }
  if (g_hash_table_contains (entry.library->by_key, "stud.dat"))
    g_array_append_val (list_load->entries, entry);
  else
    g_array_prepend_val (list_load->entries, entry);
  return TRUE;
}

CsLibraryListLoad
cs_library_list_load_new (GPtrArray *paths, gboolean save, gboolean is_refresh)
{
  return (CsLibraryListLoad){
    .paths = paths,
    .added = g_ptr_array_new_with_free_func (g_free),
    .dropped = g_ptr_array_new_with_free_func (g_free),
    .save = save,
    .is_refresh = is_refresh,
    .entries = cs_library_entries_new (),
    .messages = g_ptr_array_new_with_free_func (g_free),
    .refusals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_error_free),
  };
}

void
cs_library_list_load_run (CsLibraryListLoad *list_load)
{
  g_autoptr (GError) error = NULL;
  gboolean edited = !list_load->is_refresh && list_load->paths != NULL && list_load->added->len == 0;

  if (list_load->paths == NULL)
    list_load->paths = cs_library_list_load (&error);
  note_error (list_load, &error);
  for (guint i = 0; i < list_load->paths->len; i++) {
    CsLibraryEntry entry = open_entry (list_load, g_ptr_array_index (list_load->paths, i), &error);

    if (cs_custom_parts_is_unused (entry.path, error))
      g_clear_error (&error);
    note_error (list_load, &error);
    g_array_append_val (list_load->entries, entry);
  }
  for (guint i = 0; i < list_load->added->len; i++)
    edited |= add_entry (list_load, g_ptr_array_index (list_load->added, i));

  if (edited && list_load->save) {
    g_autoptr (GPtrArray) paths = cs_library_entries_dup_paths (list_load->entries);

    cs_library_list_save (paths, list_load->dropped, &error);
    note_error (list_load, &error);
  }
}

void
cs_library_list_load_clear (CsLibraryListLoad *list_load)
{
  g_clear_pointer (&list_load->paths, g_ptr_array_unref);
  g_ptr_array_unref (list_load->added);
  g_ptr_array_unref (list_load->dropped);
  g_array_unref (list_load->entries);
  g_ptr_array_unref (list_load->messages);
  g_hash_table_unref (list_load->refusals);
}

gboolean
cs_library_entry_depends_on (const CsLibraryEntry *entry, const char *path)
{
  const CsLibrary *library = entry->library;
  g_autofree char *name = g_path_get_basename (path);

  if (library == NULL)
    return cs_file_is_within (path, entry->path) || cs_file_is_within (entry->path, path);

  if (cs_file_tree_get_kind (library->tree) != CS_FILE_TREE_FOLDER)
    return g_str_equal (path, cs_file_tree_get_path (library->tree));

  /* A name with no dot may be a folder that has come or gone. Previews exported here change nothing. */
  return cs_file_is_within (path, library->root) &&
         (strchr (name, '.') == NULL || cs_name_is_attachment (name) ||
          (library->assets[0].role == CS_ROLE_GAME && cs_path_is_game_file (name)));
}
