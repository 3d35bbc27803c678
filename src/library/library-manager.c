#include "src/library/library-manager.h"

#include "importers/library/library-list.h"
#include "src/jobs/folder-monitor.h"
#include "src/library/boxed-types.h"

#include <glib/gi18n-lib.h>

/* Editors write a file in several steps, and unpacking writes thousands. */
#define SETTLE_MS 300

/* Enough to fill the list. The others follow: on a cold disk, they take many seconds. */
#define FIRST_DESCRIPTIONS 500

typedef struct {
  CsLibraryListLoad list_load;
  gboolean may_add_sample;     /* Add the sample also beside libraries that have no parts */
  CsSearchableCatalog *before; /* NULL for the first load */

  CsSearchableCatalog *searchable;
  gboolean has_same_list; /* Of libraries as @before */
  guint *previous;
  CsFolderMonitor *monitor;
  GPtrArray *tasks; /* The GTask of each request that it answers */
} Load;

typedef struct {
  CsSearchableCatalog *partial;
  CsSearchableCatalog *whole;
} Describing;

/* A queued change to the list. It names its library by path, since positions may change while it waits. */
typedef struct {
  char *path;
  gboolean removes;
  int places; /* How far to move it down the list, unless it is removed */
} EntryEdit;

struct _CsLibraryManager {
  GObject parent_instance;

  GListStore *jobs;
  gboolean remembered;
  GArray *entries;
  CsSearchableCatalog *searchable;
  CsLibraryCheck *check;
  CsFolderMonitor *monitor;
  CsJob *describing;

  /* Loads run one at a time. Edits, tasks and changed paths wait for the next one. */
  CsJob *job;
  GArray *edits;       /* EntryEdit */
  GPtrArray *tasks;    /* GTask. One that adds a library has its path as its data */
  GHashTable *changed; /* Paths that have changed on disk */
  GHashTable *refreshing;
  guint settle_source;
};

G_DEFINE_FINAL_TYPE (CsLibraryManager, cs_library_manager, G_TYPE_OBJECT)

typedef enum {
  PROP_CATALOG = 1,
  PROP_ENTRIES,
  PROP_LOADING,
  PROP_IS_SAMPLE,
} Property;

static GParamSpec *properties[PROP_IS_SAMPLE + 1];
static guint reloaded_signal;
static guint described_signal;
static guint failed_signal;

static void load_next (CsLibraryManager *self);

static void
notify (CsLibraryManager *self, Property property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void
run_load (gpointer data, CsWork work)
{
  Load *load = data;
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsCatalog) catalog = NULL;

  cs_library_list_load_run (&load->list_load);
  for (guint i = 0; i < load->list_load.entries->len; i++) {
    const CsLibraryEntry *entry = &g_array_index (load->list_load.entries, CsLibraryEntry, i);
    CsLibrary *library = entry->library;

    /* A library that is missing is watched for, in case it comes back. */
    if (library == NULL) {
      cs_folder_monitor_add (load->monitor, entry->path);
      continue;
    }
    cs_library_index_add (index, library);
    for (guint k = 0; k < library->folders->len; k++)
      cs_folder_monitor_add (load->monitor, g_ptr_array_index (library->folders, k));
  }
  if (index->n_libraries == 0 || load->may_add_sample)
    cs_library_index_fall_back_on_sample (index);

  catalog = cs_catalog_new (index);
  load->searchable =
    cs_searchable_catalog_new (catalog, load->has_same_list ? catalog->n_parts : FIRST_DESCRIPTIONS, work);
  if (load->searchable != NULL && load->before != NULL) {
    load->previous = g_new (guint, catalog->n_parts + 1);
    for (guint i = 0; i < catalog->n_parts; i++)
      load->previous[i] = cs_catalog_find (load->before->catalog, catalog->parts[i].name);
  }
}

static void
free_load (gpointer data)
{
  Load *load = data;

  cs_library_list_load_clear (&load->list_load);
  g_clear_pointer (&load->before, cs_searchable_catalog_unref);
  g_clear_pointer (&load->searchable, cs_searchable_catalog_unref);
  g_free (load->previous);
  g_object_unref (load->monitor);
  g_ptr_array_unref (load->tasks);
  g_free (load);
}

static void
run_describing (gpointer data, CsWork work)
{
  Describing *describing = data;
  g_autoptr (CsCatalog) catalog = cs_catalog_copy (describing->partial->catalog);

  describing->whole = cs_searchable_catalog_new (catalog, catalog->n_parts, work);
}

static void
finish_describing (gpointer owner, CsJob *job, gpointer data)
{
  CsLibraryManager *self = owner;
  Describing *describing = data;

  if (job != self->describing)
    return;
  self->describing = NULL;
  if (describing->whole != NULL) {
    cs_searchable_catalog_unref (self->searchable);
    self->searchable = g_steal_pointer (&describing->whole);
    notify (self, PROP_CATALOG);
  }
  notify (self, PROP_LOADING);
  g_signal_emit (self, described_signal, 0);
}

static void
free_describing (gpointer data)
{
  Describing *describing = data;

  cs_searchable_catalog_unref (describing->partial);
  g_clear_pointer (&describing->whole, cs_searchable_catalog_unref);
  g_free (describing);
}

static void
describe_the_rest (CsLibraryManager *self)
{
  static const CsJobFuncs funcs = { run_describing, finish_describing, free_describing };

  cs_job_cancel (g_steal_pointer (&self->describing));
  if (self->searchable->is_partial)
    self->describing = cs_job_start (
      self->jobs, _ ("Reading descriptions"), &funcs, self,
      g_memdup2 (&(Describing){ cs_searchable_catalog_ref (self->searchable), NULL }, sizeof (Describing)));
}

static gboolean
on_settled (gpointer user_data)
{
  CsLibraryManager *self = user_data;

  self->settle_source = 0;
  load_next (self);
  return G_SOURCE_REMOVE;
}

static void
on_file_changed (CsLibraryManager *self, const char *path)
{
  for (guint i = 0; i < self->entries->len; i++) {
    if (!cs_library_entry_depends_on (&g_array_index (self->entries, CsLibraryEntry, i), path))
      continue;
    g_hash_table_add (self->changed, g_strdup (path));
    g_clear_handle_id (&self->settle_source, g_source_remove);
    self->settle_source = g_timeout_add (SETTLE_MS, on_settled, self);
  }
}

static gboolean
has_same_roots (const CsLibraryIndex *a, const CsLibraryIndex *b)
{
  for (guint i = 0; i < a->n_libraries; i++) {
    if (cs_library_index_get_library (b, a->libraries[i]->root) == NULL)
      return FALSE;
  }
  return a->n_libraries == b->n_libraries;
}

static void
adopt (CsLibraryManager *self, Load *load)
{
  gboolean switched =
    !load->has_same_list || !has_same_roots (load->before->catalog->index, load->searchable->catalog->index);

  g_array_unref (self->entries);
  self->entries = g_array_ref (load->list_load.entries);
  g_clear_pointer (&self->searchable, cs_searchable_catalog_unref);
  self->searchable = cs_searchable_catalog_ref (load->searchable);
  g_set_object (&self->monitor, load->monitor);
  g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);

  describe_the_rest (self);
  cs_library_check_set_catalog (self->check, self->searchable->catalog, load->previous, self->refreshing);
  g_hash_table_remove_all (self->refreshing);
  g_signal_emit (self, reloaded_signal, 0, switched);
  notify (self, PROP_CATALOG);
  notify (self, PROP_ENTRIES);
  notify (self, PROP_IS_SAMPLE);
}

/* Ends the requests in @tasks. @refusals is as in CsLibraryListLoad, or NULL if they were cancelled. */
static void
answer (GPtrArray *tasks, GHashTable *refusals)
{
  for (guint i = 0; i < tasks->len; i++) {
    GTask *task = g_ptr_array_index (tasks, i);
    const char *path = g_task_get_task_data (task);
    const GError *refusal = path != NULL && refusals != NULL ? g_hash_table_lookup (refusals, path) : NULL;

    if (refusals == NULL)
      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s",
                               _ ("Reading the libraries was cancelled. Choose Reload to try again."));
    else if (refusal != NULL)
      g_task_return_error (task, g_error_copy (refusal));
    else
      g_task_return_boolean (task, TRUE);
  }
}

static GPtrArray *
take_tasks (CsLibraryManager *self)
{
  GPtrArray *tasks = self->tasks;

  self->tasks = g_ptr_array_new_with_free_func (g_object_unref);
  return tasks;
}

static void
finish_load (gpointer owner, CsJob *job, gpointer data)
{
  CsLibraryManager *self = owner;
  Load *load = data;
  gboolean added_nothing = self->searchable != NULL && load->list_load.added->len > 0 &&
                           load->list_load.entries->len == self->entries->len;

  self->job = NULL;
  if (cs_job_is_cancelled (job)) {
    g_ptr_array_extend_and_steal (load->tasks, take_tasks (self));
    answer (load->tasks, NULL);
    notify (self, PROP_LOADING);
    return;
  }
  if (!added_nothing)
    adopt (self, load);
  if (load->list_load.messages->len > 0)
    g_signal_emit (self, failed_signal, 0,
                   g_ptr_array_index (load->list_load.messages, load->list_load.messages->len - 1));
  answer (load->tasks, load->list_load.refusals);
  load_next (self);
  notify (self, PROP_LOADING);
}

/* Takes over @paths, which is NULL for the remembered ones, and @tasks. */
static void
start_load (CsLibraryManager *self, GPtrArray *paths, GPtrArray *tasks, gboolean same_libraries)
{
  static const CsJobFuncs funcs = { run_load, finish_load, free_load };
  Load *load = g_new (Load, 1);
  GHashTableIter iter;
  gpointer path;

  *load = (Load){
    .list_load = cs_library_list_load_new (paths, self->remembered, same_libraries),
    .tasks = tasks,
    .may_add_sample = self->remembered || cs_library_manager_is_sample (self),
    .before = self->searchable != NULL ? cs_searchable_catalog_ref (self->searchable) : NULL,
    .has_same_list = same_libraries,
    .monitor = cs_folder_monitor_new (),
  };
  for (g_hash_table_iter_init (&iter, self->changed); g_hash_table_iter_next (&iter, &path, NULL);) {
    g_hash_table_add (self->refreshing, path);
    g_hash_table_iter_steal (&iter);
  }
  for (guint i = 0; paths != NULL && i < self->entries->len; i++) {
    const char *listed = g_array_index (self->entries, CsLibraryEntry, i).path;

    if (!g_ptr_array_find_with_equal_func (paths, listed, g_str_equal, NULL))
      g_ptr_array_add (load->list_load.dropped, g_strdup (listed));
  }
  for (guint i = 0; i < tasks->len; i++) {
    if (g_task_get_task_data (g_ptr_array_index (tasks, i)) != NULL)
      g_ptr_array_add (load->list_load.added, g_strdup (g_task_get_task_data (g_ptr_array_index (tasks, i))));
  }

  self->job = cs_job_start (self->jobs, _ ("Reading the libraries"), &funcs, self, load);
  for (guint i = 0; i < tasks->len; i++)
    cs_job_follow (self->job, g_task_get_cancellable (g_ptr_array_index (tasks, i)));
  notify (self, PROP_LOADING);
}

static GPtrArray *
take_edited_paths (CsLibraryManager *self)
{
  GPtrArray *paths = cs_library_entries_dup_paths (self->entries);

  for (guint i = 0; i < self->edits->len; i++) {
    const EntryEdit *edit = &g_array_index (self->edits, EntryEdit, i);
    guint position;
    int target;

    if (!g_ptr_array_find_with_equal_func (paths, edit->path, g_str_equal, &position))
      continue;
    target = CLAMP ((int) position + edit->places, 0, (int) paths->len - 1);
    if (edit->removes)
      g_ptr_array_remove_index (paths, position);
    else
      g_ptr_array_insert (paths, target, g_ptr_array_steal_index (paths, position));
  }
  g_array_set_size (self->edits, 0);
  return paths;
}

static void
load_next (CsLibraryManager *self)
{
  gboolean adds = FALSE;

  if (self->job != NULL)
    return;
  for (guint i = 0; i < self->tasks->len; i++)
    adds |= g_task_get_task_data (g_ptr_array_index (self->tasks, i)) != NULL;

  if (self->edits->len > 0)
    start_load (self, take_edited_paths (self), g_ptr_array_new_with_free_func (g_object_unref), FALSE);
  else if (self->searchable == NULL)
    start_load (self, self->remembered ? NULL : cs_library_entries_dup_paths (self->entries),
                take_tasks (self), FALSE);
  else if (self->tasks->len > 0 || g_hash_table_size (self->changed) > 0)
    start_load (self, cs_library_entries_dup_paths (self->entries), take_tasks (self), !adds);
}

static void
cs_library_manager_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsLibraryManager *self = CS_LIBRARY_MANAGER (object);

  switch ((Property) id) {
  case PROP_CATALOG:
    g_value_set_boxed (value, self->searchable);
    break;
  case PROP_ENTRIES:
    g_value_set_boxed (value, self->entries);
    break;
  case PROP_LOADING:
    g_value_set_boolean (value, cs_library_manager_is_loading (self));
    break;
  case PROP_IS_SAMPLE:
    g_value_set_boolean (value, cs_library_manager_is_sample (self));
    break;
  }
}

static void
cs_library_manager_finalize (GObject *object)
{
  CsLibraryManager *self = CS_LIBRARY_MANAGER (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_object (&self->monitor);
  g_object_unref (self->check);
  g_object_unref (self->jobs);
  g_array_unref (self->entries);
  g_clear_pointer (&self->searchable, cs_searchable_catalog_unref);
  g_array_unref (self->edits);
  g_ptr_array_unref (self->tasks);
  g_hash_table_unref (self->changed);
  g_hash_table_unref (self->refreshing);
  G_OBJECT_CLASS (cs_library_manager_parent_class)->finalize (object);
}

static void
cs_library_manager_class_init (CsLibraryManagerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = cs_library_manager_finalize;
  object_class->get_property = cs_library_manager_get_property;

  properties[PROP_CATALOG] =
    g_param_spec_boxed ("catalog", NULL, NULL, CS_TYPE_SEARCHABLE_CATALOG, CS_PARAM_READ_ONLY);
  properties[PROP_ENTRIES] = g_param_spec_boxed ("entries", NULL, NULL, G_TYPE_ARRAY, CS_PARAM_READ_ONLY);
  properties[PROP_LOADING] = g_param_spec_boolean ("loading", NULL, NULL, FALSE, CS_PARAM_READ_ONLY);
  properties[PROP_IS_SAMPLE] = g_param_spec_boolean ("is-sample", NULL, NULL, FALSE, CS_PARAM_READ_ONLY);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  reloaded_signal = g_signal_new ("reloaded", CS_TYPE_LIBRARY_MANAGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  described_signal = g_signal_new ("described", CS_TYPE_LIBRARY_MANAGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", CS_TYPE_LIBRARY_MANAGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
clear_edit (gpointer data)
{
  g_free (((EntryEdit *) data)->path);
}

static void
cs_library_manager_init (CsLibraryManager *self)
{
  self->edits = g_array_new (FALSE, FALSE, sizeof (EntryEdit));
  g_array_set_clear_func (self->edits, clear_edit);
  self->entries = cs_library_entries_new ();
  self->tasks = g_ptr_array_new_with_free_func (g_object_unref);
  self->changed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->refreshing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

CsLibraryManager *
cs_library_manager_new (GListStore *jobs)
{
  CsLibraryManager *self = g_object_new (CS_TYPE_LIBRARY_MANAGER, NULL);

  self->jobs = g_object_ref (jobs);
  self->check = cs_library_check_new (jobs);
  return self;
}

/* Queues a request for the next load. @added is the path of a library to add, or NULL. */
static void
request (CsLibraryManager *self, const char *added, GCancellable *cancellable, GAsyncReadyCallback callback,
         gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (added), g_free);
  g_ptr_array_add (self->tasks, task);
  load_next (self);
}

gboolean
cs_library_manager_load_finish (CsLibraryManager *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
cs_library_manager_open_async (CsLibraryManager *self, const char *const *paths, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (self->searchable == NULL);

  self->remembered = paths == NULL;
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++) {
    CsLibraryEntry entry = { .path = g_strdup (paths[i]) };

    g_array_append_val (self->entries, entry);
  }
  request (self, NULL, cancellable, callback, user_data);
}

void
cs_library_manager_add_async (CsLibraryManager *self, const char *path, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  request (self, path, cancellable, callback, user_data);
}

static void
edit_entry (CsLibraryManager *self, guint entry, EntryEdit edit)
{
  edit.path = g_strdup (g_array_index (self->entries, CsLibraryEntry, entry).path);
  g_array_append_val (self->edits, edit);
  load_next (self);
}

void
cs_library_manager_remove (CsLibraryManager *self, guint entry)
{
  edit_entry (self, entry, (EntryEdit){ .removes = TRUE });
}

void
cs_library_manager_move (CsLibraryManager *self, guint entry, int places)
{
  edit_entry (self, entry, (EntryEdit){ .places = places });
}

void
cs_library_manager_refresh_async (CsLibraryManager *self, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer user_data)
{
  g_hash_table_add (self->changed, g_strdup ("/"));
  request (self, NULL, cancellable, callback, user_data);
}

CsSearchableCatalog *
cs_library_manager_get_catalog (CsLibraryManager *self)
{
  return self->searchable;
}

CsLibraryCheck *
cs_library_manager_get_check (CsLibraryManager *self)
{
  return self->check;
}

const GArray *
cs_library_manager_get_entries (CsLibraryManager *self)
{
  return self->entries;
}

gboolean
cs_library_manager_is_loading (CsLibraryManager *self)
{
  return self->job != NULL || self->describing != NULL;
}

gboolean
cs_library_manager_is_sample (CsLibraryManager *self)
{
  return self->searchable != NULL &&
         cs_library_index_get_library (self->searchable->catalog->index, CS_SAMPLE_PATH) != NULL;
}

gboolean
cs_library_manager_is_remembered (CsLibraryManager *self)
{
  return self->remembered;
}
