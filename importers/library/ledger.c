#include "importers/io/system.h"
#include "importers/io/text.h"
#include "importers/library/custom-parts.h"
#include "importers/library/ledger-format.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#define FOLDER ".colliderscope"
#define RECORD "written.ini"

/* How long to wait for another Colliderscope to finish its writing. */
#define LOCK_SECONDS 30

struct CsLedger {
  char *root;
  int lock;
  GHashTable *entries; /* CsLedgerEntry, by its folded path */

  /* They are made in this order, with the record after @files. So whenever the program dies, each file of the
   * user's is either in its place or has its copy. */
  GArray *new_copies;
  GArray *files;
  GArray *spent_copies;
};

static void
clear_file (gpointer data)
{
  CsLedgerFile *file = data;

  g_free (file->part);
  g_free (file->path);
  g_bytes_unref (file->contents);
}

GArray *
cs_ledger_files_new (void)
{
  GArray *files = g_array_new (FALSE, FALSE, sizeof (CsLedgerFile));

  g_array_set_clear_func (files, clear_file);
  return files;
}

static char *
checksum_of (GBytes *bytes)
{
  CsText text = cs_text_from_bytes (bytes);

  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) text.data, text.len);
}

static gboolean
is_as_written (const CsLedgerEntry *entry, GBytes *present)
{
  g_autofree char *checksum = entry != NULL && present != NULL ? checksum_of (present) : NULL;

  return checksum != NULL && g_str_equal (checksum, entry->checksum);
}

gboolean
cs_ledger_entry_is_ours (const CsLedgerEntry *entry, GBytes *present)
{
  return is_as_written (entry, present) && entry->written_as != CS_WRITTEN_EDITED;
}

gboolean
cs_ledger_is_kept_in (const char *root)
{
  g_autofree char *record = cs_path_build (root, FOLDER, RECORD, NULL);

  return g_ascii_strcasecmp (cs_path_get_name (root), "CustomParts") == 0 ||
         cs_file_test (record, G_FILE_TEST_EXISTS);
}

gboolean
cs_ledger_covers (const char *root, const GPtrArray *paths)
{
  g_autofree char *record = cs_path_build (root, FOLDER, RECORD, NULL);
  g_autoptr (GBytes) text = cs_file_read (record, CS_READ_ALL, NULL);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_ledger_entry_free);
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean covers = TRUE;

  if (text != NULL)
    cs_ledger_parse (text, root, entries, NULL);
  for (guint i = 0; i < entries->len; i++)
    g_hash_table_add (written, ((const CsLedgerEntry *) g_ptr_array_index (entries, i))->path);
  for (guint i = 0; i < paths->len && covers; i++)
    covers = g_hash_table_contains (written, g_ptr_array_index (paths, i));
  return covers;
}

/* The lock is in the user's cache, so that taking it leaves nothing in CustomParts. Where there is no such
 * folder to be had, the check for changes at the commit has to do. */
static gboolean
take_lock (CsLedger *ledger, GError **error)
{
  g_autofree char *folder = cs_path_build (g_get_user_cache_dir (), "colliderscope", NULL);
  g_autofree char *path = cs_path_build (folder, ".custom-parts.lock", NULL);
  gint64 deadline = g_get_monotonic_time () + LOCK_SECONDS * G_TIME_SPAN_SECOND;

  if (!cs_file_make_folder (folder, NULL))
    return TRUE;
  while ((ledger->lock = cs_system_lock (path)) == CS_NO_LOCK) {
    if (g_get_monotonic_time () > deadline) {
      g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_BUSY,
        _ ("Another Colliderscope is writing to CustomParts. Try again when it has finished"));
      return FALSE;
    }
    g_usleep (20 * G_TIME_SPAN_MILLISECOND);
  }
  return TRUE;
}

CsLedger *
cs_ledger_open (const char *root, GError **error)
{
  g_autoptr (CsLedger) ledger = g_new (CsLedger, 1);
  g_autofree char *path = cs_path_build (root, FOLDER, RECORD, NULL);
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GPtrArray) entries = g_ptr_array_new ();
  g_autoptr (GBytes) text = NULL;
  gboolean is_read;

  *ledger = (CsLedger){ g_strdup (root),
                        CS_NO_LOCK,
                        g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                               (GDestroyNotify) cs_ledger_entry_free),
                        cs_file_changes_new (),
                        cs_file_changes_new (),
                        cs_file_changes_new () };
  if (!take_lock (ledger, error) || !cs_file_read_if_present (path, &text, error))
    return NULL;
  is_read = text == NULL || cs_ledger_parse (text, root, entries, error);
  for (guint i = 0; i < entries->len; i++)
    g_hash_table_insert (ledger->entries,
                         cs_text_fold_string (((const CsLedgerEntry *) entries->pdata[i])->path),
                         entries->pdata[i]);
  if (is_read)
    return g_steal_pointer (&ledger);
  g_prefix_error (error,
                  _ ("Nothing was done, since “%s”, the record of what was written there before, cannot be "
                     "read. Mend it, or move it away to start a new one. "),
                  name);
  return NULL;
}

void
cs_ledger_unlock (CsLedger *ledger)
{
  if (ledger->lock != CS_NO_LOCK)
    g_close (ledger->lock, NULL);
  ledger->lock = CS_NO_LOCK;
}

void
cs_ledger_free (CsLedger *ledger)
{
  cs_ledger_unlock (ledger);
  g_array_unref (ledger->spent_copies);
  g_array_unref (ledger->files);
  g_array_unref (ledger->new_copies);
  g_hash_table_unref (ledger->entries);
  g_free (ledger->root);
  g_free (ledger);
}

static CsLedgerEntry *
find (const CsLedger *ledger, const char *path)
{
  g_autofree char *key = cs_text_fold_string (path);

  return g_hash_table_lookup (ledger->entries, key);
}

const CsLedgerEntry *
cs_ledger_find (const CsLedger *ledger, const char *path)
{
  return find (ledger, path);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const CsLedgerEntry *const *) a)->path, (*(const CsLedgerEntry *const *) b)->path);
}

GPtrArray *
cs_ledger_list (const CsLedger *ledger)
{
  GPtrArray *entries = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer entry;

  for (g_hash_table_iter_init (&iter, ledger->entries); g_hash_table_iter_next (&iter, NULL, &entry);)
    g_ptr_array_add (entries, entry);
  g_ptr_array_sort (entries, compare_entries);
  return entries;
}

/* It keeps the file's folder and name, so that a user can find it without us. */
static char *
locate_copy (const CsLedger *ledger, const CsLedgerEntry *entry)
{
  g_autofree char *name = g_strdup_printf ("%s.%.12s", entry->path + strlen (ledger->root), entry->replaced);

  return cs_path_build (ledger->root, FOLDER, "replaced", name, NULL);
}

static void
add_part (CsLedgerEntry *entry, const char *part)
{
  g_autofree char *key = cs_text_fold_string (part);

  if (!g_ptr_array_find_with_equal_func (entry->parts, key, g_str_equal, NULL))
    g_ptr_array_add (entry->parts, g_steal_pointer (&key));
}

/* A copy of a still earlier file of the user's stays in the folder, though the record no longer names it. */
static gboolean
keep_copy (CsLedger *ledger, CsLedgerEntry *entry, GBytes *present, GError **error)
{
  g_autofree char *copy = NULL;

  g_free (entry->replaced);
  entry->replaced = checksum_of (present);
  copy = locate_copy (ledger, entry);
  return cs_file_changes_add (ledger->new_copies, copy, present, error);
}

gboolean
cs_ledger_write (CsLedger *ledger, const CsLedgerFile *file, GError **error)
{
  CsLedgerEntry *entry = find (ledger, file->path);
  g_autoptr (GBytes) present = NULL;
  gboolean is_ours;

  if (!cs_file_read_if_present (file->path, &present, error))
    return FALSE;
  is_ours = cs_ledger_entry_is_ours (entry, present);
  if (cs_bytes_equal0 (present, file->contents)) {
    if (entry != NULL)
      add_part (entry, file->part);
    if (is_ours && entry->written_as == file->written_as && file->basis != 0)
      entry->basis = file->basis;
    return TRUE;
  }
  if (!cs_custom_parts_check_path (file->path, error))
    return FALSE;
  if (entry == NULL) {
    entry = cs_ledger_entry_new (file->path);
    g_hash_table_insert (ledger->entries, cs_text_fold_string (file->path), entry);
  }
  if (present != NULL && !is_ours && !keep_copy (ledger, entry, present, error))
    return FALSE;
  add_part (entry, file->part);
  g_free (entry->checksum);
  entry->checksum = checksum_of (file->contents);
  entry->written_as = file->written_as;
  entry->basis = file->basis;
  return cs_file_changes_add (ledger->files, file->path, file->contents, error);
}

gboolean
cs_ledger_take_back (CsLedger *ledger, const CsLedgerEntry *entry, GError **error)
{
  g_autofree char *copy = entry->replaced != NULL ? locate_copy (ledger, entry) : NULL;
  g_autofree char *key = cs_text_fold_string (entry->path);
  g_autoptr (GBytes) earlier = NULL;

  if (copy != NULL && !cs_file_read_if_present (copy, &earlier, error))
    return FALSE;
  if (copy != NULL && earlier == NULL) {
    g_autofree char *name = g_filename_display_name (copy);

    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("Nothing was done, since “%s”, the copy of a file that was replaced, has gone"), name);
    return FALSE;
  }
  return cs_file_changes_add (ledger->files, entry->path, earlier, error) &&
         (copy == NULL || cs_file_changes_add (ledger->spent_copies, copy, NULL, error)) &&
         g_hash_table_remove (ledger->entries, key);
}

void
cs_ledger_release (CsLedger *ledger, const CsLedgerEntry *entry, const char *part)
{
  GPtrArray *parts = find (ledger, entry->path)->parts;
  guint position;

  if (g_ptr_array_find_with_equal_func (parts, part, g_str_equal, &position))
    g_ptr_array_remove_index (parts, position);
}

/* Leaves @more empty. */
static void
move_changes (GArray *changes, GArray *more)
{
  gsize len;
  g_autofree gpointer items = g_array_steal (more, &len);

  g_array_append_vals (changes, items, (guint) len);
}

GArray *
cs_ledger_commit (CsLedger *ledger, CsProgress *progress, GError **error)
{
  g_autoptr (GArray) changes = cs_file_changes_new ();
  g_autoptr (GPtrArray) entries = cs_ledger_list (ledger);
  g_autoptr (GBytes) text = entries->len > 0 ? cs_ledger_format (entries, ledger->root) : NULL;
  g_autofree char *path = cs_path_build (ledger->root, FOLDER, RECORD, NULL);

  move_changes (changes, ledger->new_copies);
  move_changes (changes, ledger->files);
  if (!cs_file_changes_add (changes, path, text, error))
    return NULL;
  move_changes (changes, ledger->spent_copies);
  return cs_file_changes_apply (changes, ledger->root, progress, error) ? g_steal_pointer (&changes) : NULL;
}

GArray *
cs_ledger_write_all (const char *root, const GArray *files, CsProgress *progress, GError **error)
{
  g_autoptr (CsLedger) ledger = cs_ledger_open (root, error);

  for (guint i = 0; ledger != NULL && i < files->len; i++) {
    if (!cs_ledger_write (ledger, &g_array_index (files, CsLedgerFile, i), error))
      return NULL;
  }
  return ledger != NULL ? cs_ledger_commit (ledger, progress, error) : NULL;
}
