#include "src/document/journal.h"

#include "importers/io/file.h"
#include "importers/io/system.h"
#include "src/document/journal-format.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define SUFFIX ".edits"

static char *
folder_path (void)
{
  return cs_path_build (g_get_user_state_dir (), "colliderscope", "recovery", NULL);
}

/* The lock is a file of its own, since the journal's is replaced at each write. */
static int
take_lock (const char *journal)
{
  g_autofree char *path = g_strconcat (journal, ".lock", NULL);

  return cs_system_lock (path);
}

static void
drop_lock (int *lock)
{
  if (*lock != CS_NO_LOCK)
    g_close (*lock, NULL);
  *lock = CS_NO_LOCK;
}

static void
remove_journal (const char *journal, int *lock)
{
  g_autofree char *path = g_strconcat (journal, ".lock", NULL);

  g_remove (journal);
  g_remove (path);
  drop_lock (lock);
}

/* Keeps a damaged file under another name, so that it is reported once and what it still holds is not lost.
 */
static gboolean
set_aside (CsRecovery *recovery)
{
  g_autofree char *path = g_steal_pointer (&recovery->path);

  recovery->is_damaged = TRUE;
  recovery->path = g_strconcat (path, ".damaged", NULL);
  if (g_rename (path, recovery->path) != 0)
    return FALSE;
  remove_journal (path, &recovery->lock);
  return TRUE;
}

static CsRecovery *
read_journal (const char *path)
{
  g_autoptr (CsRecovery) recovery = g_new (CsRecovery, 1);
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  CsJournalState state;

  *recovery = (CsRecovery){ .save = cs_save_new (NULL), .path = g_strdup (path), .lock = take_lock (path) };
  contents = recovery->lock != CS_NO_LOCK ? g_file_load_bytes (file, NULL, NULL, NULL) : NULL;
  if (contents == NULL)
    return NULL;
  state = cs_journal_parse (contents, recovery);
  if (state == CS_JOURNAL_WHOLE || (state == CS_JOURNAL_DAMAGED && set_aside (recovery)))
    return g_steal_pointer (&recovery);
  return NULL;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_strcmp0 (*(char *const *) b, *(char *const *) a);
}

CsRecovery *
cs_recovery_find (void)
{
  g_autofree char *folder = folder_path ();
  g_autoptr (GPtrArray) names = cs_file_list_folder (folder);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  CsRecovery *recovery = NULL;

  for (guint i = 0; i < names->len; i++) {
    const char *name = g_ptr_array_index (names, i);

    if (g_str_has_suffix (name, SUFFIX))
      g_ptr_array_add (paths, cs_path_build (folder, name, NULL));
  }
  g_ptr_array_sort (paths, compare_newest_first);
  for (guint i = 0; i < paths->len && recovery == NULL; i++)
    recovery = read_journal (g_ptr_array_index (paths, i));
  return recovery;
}

static void
run_search (gpointer slot, CsWork work)
{
  *(CsRecovery **) slot = cs_recovery_find ();
}

static void
finish_search (gpointer task, CsJob *job, gpointer slot)
{
  CsRecovery *recovery = *(CsRecovery **) slot;

  g_task_return_pointer (task, recovery, recovery != NULL ? (GDestroyNotify) cs_recovery_free : NULL);
}

void
cs_recovery_find_async (GListStore *jobs, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer user_data)
{
  static const CsJobFuncs funcs = { run_search, finish_search, g_free };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  cs_job_start_task (jobs, _ ("Looking for unsaved edits"), &funcs, task, g_new0 (CsRecovery *, 1));
}

CsRecovery *
cs_recovery_find_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
cs_recovery_free (CsRecovery *recovery)
{
  drop_lock (&recovery->lock);
  cs_save_unref (recovery->save);
  g_free (recovery->target);
  g_free (recovery->path);
  g_free (recovery);
}

typedef struct {
  CsJournal *journal;
  char *target;
  gboolean is_file;
  CsFormatOptions options;
  CsSave *save;
  GSList *retired;
  GError *error;
} Entry;

struct _CsJournal {
  GObject parent_instance;

  GListStore *jobs;
  char *path;
  int lock; /* Only the one running job uses it */
  gboolean busy;
  gboolean has_copy;
  gboolean has_failed;
  Entry *waiting;
  GSList *retired; /* CsRecovery */
};

G_DEFINE_FINAL_TYPE (CsJournal, cs_journal, G_TYPE_OBJECT)

static guint failed_signal;

static gboolean
write_entry (Entry *entry)
{
  CsJournal *self = entry->journal;
  g_autofree char *folder = folder_path ();
  g_autoptr (GBytes) contents = NULL;

  /* The edits may be to a file that others cannot read. */
  g_mkdir_with_parents (folder, 0700);
  if (!cs_save_prepare (entry->save, &entry->error) || !cs_file_make_folder (folder, &entry->error))
    return FALSE;
  if (self->lock == CS_NO_LOCK)
    self->lock = take_lock (self->path);
  contents = cs_journal_format (entry->target, entry->is_file, entry->options, entry->save);
  return cs_file_write_durably (self->path, contents, &entry->error);
}

/* It goes on when cancelled, which is how a program that is ending still writes its copy. */
static void
run_entry (gpointer data, CsWork work)
{
  Entry *entry = data;

  if (entry->save->files->len == 0)
    remove_journal (entry->journal->path, &entry->journal->lock);
  else if (!write_entry (entry))
    return;
  for (const GSList *link = entry->retired; link != NULL; link = link->next)
    remove_journal (((CsRecovery *) link->data)->path, &((CsRecovery *) link->data)->lock);
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_free (entry->target);
  cs_save_unref (entry->save);
  g_slist_free_full (entry->retired, (GDestroyNotify) cs_recovery_free);
  g_clear_error (&entry->error);
  g_free (entry);
}

static void start_waiting (CsJournal *self);

static void
finish_entry (gpointer owner, CsJob *job, gpointer data)
{
  CsJournal *self = owner;
  const Entry *entry = data;

  if (entry->error != NULL && !self->has_failed) {
    g_autofree char *message =
      g_strdup_printf (_ ("The unsaved edits would not survive a crash. %s."), entry->error->message);

    g_signal_emit (self, failed_signal, 0, message);
  }
  self->has_failed = entry->error != NULL;
  self->busy = FALSE;
  start_waiting (self);
}

static void
start_waiting (CsJournal *self)
{
  static const CsJobFuncs funcs = { run_entry, finish_entry, free_entry };

  if (self->busy || self->waiting == NULL)
    return;
  self->busy = TRUE;
  self->waiting->retired = g_steal_pointer (&self->retired);
  cs_job_start (self->jobs, _ ("Keeping a copy of the edits"), &funcs, self,
                g_steal_pointer (&self->waiting));
}

static void
cs_journal_finalize (GObject *object)
{
  CsJournal *self = CS_JOURNAL (object);

  drop_lock (&self->lock);
  g_slist_free_full (self->retired, (GDestroyNotify) cs_recovery_free);
  g_free (self->path);
  g_object_unref (self->jobs);
  G_OBJECT_CLASS (cs_journal_parent_class)->finalize (object);
}

static void
cs_journal_class_init (CsJournalClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_journal_finalize;
  failed_signal = g_signal_new ("failed", CS_TYPE_JOURNAL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_journal_init (CsJournal *self)
{
  g_autofree char *folder = folder_path ();
  g_autofree char *name =
    g_strdup_printf ("%020" G_GINT64_FORMAT "-%08x" SUFFIX, g_get_real_time (), g_random_int ());

  self->path = cs_path_build (folder, name, NULL);
  self->lock = CS_NO_LOCK;
}

CsJournal *
cs_journal_new (GListStore *jobs)
{
  CsJournal *self = g_object_new (CS_TYPE_JOURNAL, NULL);

  self->jobs = g_object_ref (jobs);
  return self;
}

void
cs_journal_keep (CsJournal *self, const char *target, gboolean is_file, CsFormatOptions options, CsSave *save)
{
  if (save->files->len == 0 && !self->has_copy && self->retired == NULL)
    return;
  self->has_copy = save->files->len > 0;
  g_clear_pointer (&self->waiting, free_entry);
  self->waiting = g_new (Entry, 1);
  *self->waiting = (Entry){ self, g_strdup (target), is_file, options, cs_save_ref (save), NULL, NULL };
  start_waiting (self);
}

void
cs_journal_retire (CsJournal *self, CsRecovery *recovery)
{
  self->retired = g_slist_prepend (self->retired, recovery);
}
