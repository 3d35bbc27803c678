#include "src/document/journal.h"

#include "importers/ldraw/attachments.h"
#include "importers/library/layout.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#ifdef G_OS_UNIX
#include <sys/file.h>
#endif

#define FORMAT_VERSION 1
#define GROUP "Recovery"
#define SUFFIX ".edits"
#define NO_LOCK (-1)

static char *
folder_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "colliderscope", "recovery", NULL);
}

/* The system lets go of the lock however its holder ends. It is a file of its own, since the journal's is
 * replaced at each write. */
static int
take_lock (const char *journal)
{
  g_autofree char *path = g_strconcat (journal, ".lock", NULL);
  int lock = g_open (path, O_RDWR | O_CREAT, 0600);

#ifdef G_OS_UNIX
  if (lock != NO_LOCK && (fcntl (lock, F_SETFD, FD_CLOEXEC) != 0 || flock (lock, LOCK_EX | LOCK_NB) != 0)) {
    g_close (lock, NULL);
    return NO_LOCK;
  }
#endif
  return lock;
}

static void
drop_lock (int *lock)
{
  if (*lock != NO_LOCK)
    g_close (*lock, NULL);
  *lock = NO_LOCK;
}

static void
remove_journal (const char *journal, int *lock)
{
  g_autofree char *path = g_strconcat (journal, ".lock", NULL);

  g_remove (journal);
  g_remove (path);
  drop_lock (lock);
}

/* A key file holds UTF-8, and neither a path nor a file need be that. */
static void
set_data (GKeyFile *file, const char *group, const char *key, gconstpointer data, gsize len)
{
  g_autofree char *text = g_base64_encode (data, len);

  g_key_file_set_value (file, group, key, text);
}

static GBytes *
get_data (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *text = g_key_file_get_value (file, group, key, NULL);
  gsize len = 0;
  guchar *data = text != NULL ? g_base64_decode (text, &len) : NULL;

  return text != NULL ? g_bytes_new_take (data, len) : NULL;
}

static void
set_name (GKeyFile *file, const char *group, const char *key, const char *name)
{
  g_autofree char *escaped = g_uri_escape_string (name, "/", FALSE);

  g_key_file_set_value (file, group, key, escaped);
}

static char *
get_name (GKeyFile *file, const char *group, const char *key)
{
  g_autofree char *escaped = g_key_file_get_value (file, group, key, NULL);

  return escaped != NULL ? g_uri_unescape_string (escaped, NULL) : NULL;
}

/* Each of a reader's options that is on has a key of its own. */
static void
set_options (GKeyFile *file, CsFormatOptions options)
{
  g_auto (GStrv) names = cs_format_options_list (options);

  for (char *const *name = names; *name != NULL; name++)
    g_key_file_set_boolean (file, GROUP, *name, TRUE);
}

static CsFormatOptions
get_options (GKeyFile *file)
{
  static const char *const own_keys[] = { "version", "target", "is-file", NULL };
  g_auto (GStrv) keys = g_key_file_get_keys (file, GROUP, NULL, NULL);
  CsFormatOptions options = { 0 };

  for (char *const *key = keys; *key != NULL; key++) {
    if (!g_strv_contains (own_keys, *key))
      options = cs_format_options_with (options, *key, g_key_file_get_boolean (file, GROUP, *key, NULL));
  }
  return options;
}

/* A part's file is its collider unless it says otherwise. */
static CsAttachmentKind
get_kind (GKeyFile *file, const char *group)
{
  g_autofree char *suffix = g_key_file_get_value (file, group, "suffix", NULL);

  for (CsAttachmentKind kind = CS_FIRST_SIDE_FILE; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    if (g_strcmp0 (suffix, cs_attachment_suffix (kind)) == 0)
      return kind;
  }
  return CS_ATTACHMENT_COLLIDER;
}

static CsRecovery *
read_journal (const char *path)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (CsRecovery) recovery = g_new (CsRecovery, 1);
  g_auto (GStrv) groups = NULL;

  *recovery = (CsRecovery){ .save = cs_save_new (NULL), .path = g_strdup (path), .lock = take_lock (path) };
  if (recovery->lock == NO_LOCK || !g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL) ||
      g_key_file_get_integer (file, GROUP, "version", NULL) != FORMAT_VERSION)
    return NULL;
  recovery->target = get_name (file, GROUP, "target");
  recovery->is_file = g_key_file_get_boolean (file, GROUP, "is-file", NULL);
  recovery->options = get_options (file);
  groups = g_key_file_get_groups (file, NULL);
  for (char *const *group = groups; *group != NULL; group++) {
    g_autofree char *name = get_name (file, *group, "name");
    g_autofree char *place = get_name (file, *group, "path");
    g_autoptr (GBytes) contents = get_data (file, *group, "contents");
    g_autoptr (GBytes) expected = get_data (file, *group, "expected");

    if (name != NULL && contents != NULL)
      cs_save_add (recovery->save, name, get_kind (file, *group), place, contents, expected);
  }
  return recovery->target != NULL && recovery->save->files->len > 0 ? g_steal_pointer (&recovery) : NULL;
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
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  CsRecovery *recovery = NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    if (g_str_has_suffix (name, SUFFIX))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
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

static GBytes *
format_entry (const Entry *entry)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  char *text;
  gsize len;

  g_key_file_set_integer (file, GROUP, "version", FORMAT_VERSION);
  set_name (file, GROUP, "target", entry->target);
  g_key_file_set_boolean (file, GROUP, "is-file", entry->is_file);
  set_options (file, entry->options);
  for (guint i = 0; i < entry->save->files->len; i++) {
    const CsSaveFile *saved = &g_array_index (entry->save->files, CsSaveFile, i);
    g_autofree char *group = g_strdup_printf ("File %u", i + 1);

    set_name (file, group, "name", saved->name);
    if (saved->kind != CS_ATTACHMENT_COLLIDER)
      g_key_file_set_value (file, group, "suffix", cs_attachment_suffix (saved->kind));
    if (saved->path != NULL)
      set_name (file, group, "path", saved->path);
    set_data (file, group, "contents", g_bytes_get_data (saved->contents, NULL),
              g_bytes_get_size (saved->contents));
    if (saved->expected != NULL)
      set_data (file, group, "expected", g_bytes_get_data (saved->expected, NULL),
                g_bytes_get_size (saved->expected));
  }
  text = g_key_file_to_data (file, &len, NULL);
  return g_bytes_new_take (text, len);
}

static gboolean
write_entry (Entry *entry)
{
  CsJournal *self = entry->journal;
  g_autofree char *folder = folder_path ();
  g_autoptr (GBytes) contents = NULL;

  if (!cs_save_prepare (entry->save, &entry->error) || !cs_file_make_folder (folder, &entry->error))
    return FALSE;
  if (self->lock == NO_LOCK)
    self->lock = take_lock (self->path);
  contents = format_entry (entry);
  return cs_file_write (self->path, contents, &entry->error);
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

  self->path = g_build_filename (folder, name, NULL);
  self->lock = NO_LOCK;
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
