#include "src/library/library-entries.h"

#include "src/library/library-list.h"

static void
clear_shelf (gpointer data)
{
  CsShelf *shelf = data;

  g_free (shelf->path);
  g_free (shelf->problem);
  g_clear_pointer (&shelf->library, cs_library_unref);
}

GArray *
cs_shelves_new (void)
{
  GArray *shelves = g_array_new (FALSE, FALSE, sizeof (CsShelf));

  g_array_set_clear_func (shelves, clear_shelf);
  return shelves;
}

GPtrArray *
cs_shelves_dup_paths (const GArray *shelves)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < shelves->len; i++)
    g_ptr_array_add (paths, g_strdup (g_array_index (shelves, CsShelf, i).path));
  return paths;
}

static void
note_error (CsShelving *shelving, GError **error)
{
  if (*error != NULL)
    g_ptr_array_add (shelving->messages, g_strdup ((*error)->message));
  g_clear_error (error);
}

static CsShelf
open_shelf (CsShelving *shelving, const char *path)
{
  g_autoptr (GError) error = NULL;
  CsShelf shelf = { cs_file_resolve (path), cs_library_open (path, &error), NULL };

  shelf.problem = error != NULL ? g_strdup (error->message) : NULL;
  note_error (shelving, &error);
  for (guint i = 0; !shelving->is_refresh && shelf.library != NULL && i < shelf.library->warnings->len; i++)
    g_ptr_array_add (shelving->messages, g_strdup (g_ptr_array_index (shelf.library->warnings, i)));
  return shelf;
}

static gboolean
is_shelved (const GArray *shelves, const CsLibrary *library)
{
  for (guint i = 0; i < shelves->len; i++) {
    const CsLibrary *other = g_array_index (shelves, CsShelf, i).library;

    if (other != NULL && g_str_equal (other->root, library->root))
      return TRUE;
  }
  return FALSE;
}

/* A library without LDraw's primitives builds on the others, as CustomParts does, so it goes before them. */
static gboolean
add_shelf (CsShelving *shelving, const char *path)
{
  CsShelf shelf = open_shelf (shelving, path);

  if (shelf.library == NULL || is_shelved (shelving->shelves, shelf.library)) {
    clear_shelf (&shelf);
    return FALSE;
  }
  if (g_hash_table_contains (shelf.library->by_key, "stud.dat"))
    g_array_append_val (shelving->shelves, shelf);
  else
    g_array_prepend_val (shelving->shelves, shelf);
  return TRUE;
}

void
cs_shelving_run (CsShelving *shelving)
{
  g_autoptr (GError) error = NULL;
  gboolean edited = !shelving->is_refresh && shelving->paths != NULL && shelving->added->len == 0;

  if (shelving->paths == NULL)
    shelving->paths = cs_library_list_load (&error);
  note_error (shelving, &error);
  for (guint i = 0; i < shelving->paths->len; i++) {
    CsShelf shelf = open_shelf (shelving, g_ptr_array_index (shelving->paths, i));

    g_array_append_val (shelving->shelves, shelf);
  }
  for (guint i = 0; i < shelving->added->len; i++)
    edited |= add_shelf (shelving, g_ptr_array_index (shelving->added, i));

  if (edited && shelving->save) {
    g_autoptr (GPtrArray) paths = cs_shelves_dup_paths (shelving->shelves);

    cs_library_list_save (paths, &error);
    note_error (shelving, &error);
  }
}

void
cs_shelving_clear (CsShelving *shelving)
{
  g_clear_pointer (&shelving->paths, g_ptr_array_unref);
  g_ptr_array_unref (shelving->added);
  g_array_unref (shelving->shelves);
  g_ptr_array_unref (shelving->messages);
}
