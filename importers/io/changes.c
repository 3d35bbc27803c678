#include "importers/io/changes.h"

#include "importers/io/interrupt.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void
clear_change (gpointer data)
{
  CsFileChange *change = data;

  g_free (change->path);
  g_clear_pointer (&change->before, g_bytes_unref);
  g_clear_pointer (&change->after, g_bytes_unref);
}

GArray *
cs_file_changes_new (void)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (CsFileChange));

  g_array_set_clear_func (changes, clear_change);
  return changes;
}

static void
append (GArray *changes, const char *path, GBytes *before, GBytes *after)
{
  CsFileChange change = { g_strdup (path), before != NULL ? g_bytes_ref (before) : NULL,
                          after != NULL ? g_bytes_ref (after) : NULL };

  g_array_append_val (changes, change);
}

gboolean
cs_file_read_if_present (const char *path, GBytes **contents, GError **error)
{
  g_autofree char *name = NULL;

  *contents = NULL;
  if (!cs_file_test (path, G_FILE_TEST_EXISTS) ||
      (*contents = cs_file_read (path, CS_READ_ALL, error)) != NULL)
    return TRUE;
  name = g_filename_display_name (path);
  g_prefix_error (error, _ ("Cannot read “%s”: "), name);
  return FALSE;
}

gboolean
cs_file_changes_add (GArray *changes, const char *path, GBytes *after, GError **error)
{
  g_autoptr (GBytes) before = NULL;

  if (!cs_file_read_if_present (path, &before, error))
    return FALSE;
  if (cs_bytes_equal0 (before, after))
    return TRUE;
  if (after != NULL && !cs_file_check_link (path, error))
    return FALSE;
  append (changes, path, before, after);
  return TRUE;
}

gboolean
cs_file_check_unchanged (const char *path, GBytes *expected, GError **error)
{
  g_autoptr (GBytes) present = NULL;
  g_autofree char *name = g_filename_display_name (path);

  if (!cs_file_read_if_present (path, &present, error))
    return FALSE;
  if (cs_bytes_equal0 (present, expected))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("“%s” has changed meanwhile, so nothing was done"), name);
  return FALSE;
}

/* A link to a folder is the user's own doing, and stays. */
static void
remove_empty_folders (const char *path, const char *root)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (strlen (folder) > strlen (root) && cs_file_is_within (folder, root) &&
      cs_file_test (folder, G_FILE_TEST_IS_DIR) && !cs_file_test (folder, G_FILE_TEST_IS_SYMLINK) &&
      cs_file_remove (folder, NULL))
    remove_empty_folders (folder, root);
}

static gboolean
set_contents (const char *path, GBytes *contents, const char *root, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  gboolean is_done = contents != NULL
                       ? cs_file_make_folder (folder, error) && cs_file_write_durably (path, contents, error)
                       : cs_file_remove (path, error);

  if (contents == NULL || !is_done)
    remove_empty_folders (path, root);
  return is_done;
}

/* It stops at a failure, since an earlier change may be the copy of what a later one has replaced. */
static void
roll_back (const GArray *changes, guint n_done, const char *root, GError **error)
{
  g_autoptr (GError) failure = NULL;

  while (n_done-- > 0 && failure == NULL) {
    const CsFileChange *change = &g_array_index (changes, CsFileChange, n_done);

    set_contents (change->path, change->before, root, &failure);
  }
  if (failure != NULL)
    g_prefix_error (error, _ ("Not all could be put back as it was. %s. "), failure->message);
}

gboolean
cs_file_changes_apply (const GArray *changes, const char *root, CsProgress *progress, GError **error)
{
  guint n_done = 0;

  for (guint i = 0; i < changes->len; i++) {
    const CsFileChange *change = &g_array_index (changes, CsFileChange, i);

    if (!cs_file_check_unchanged (change->path, change->before, error))
      return FALSE;
  }
  cs_progress_start (progress, changes->len);
  cs_interrupt_hold ();
  for (; n_done < changes->len; n_done++) {
    const CsFileChange *change = &g_array_index (changes, CsFileChange, n_done);

    if (cs_progress_set_error_if_cancelled (progress, error) ||
        !set_contents (change->path, change->after, root, error))
      break;
    cs_progress_advance (progress, 1);
  }
  if (n_done < changes->len)
    roll_back (changes, n_done, root, error);
  cs_interrupt_release ();
  return n_done == changes->len;
}

GArray *
cs_file_changes_invert (const GArray *changes)
{
  GArray *inverse = cs_file_changes_new ();

  for (guint i = changes->len; i-- > 0;) {
    const CsFileChange *change = &g_array_index (changes, CsFileChange, i);

    append (inverse, change->path, change->after, change->before);
  }
  return inverse;
}
