#include "src/library/library-manager.h"

#include "importers/io/text.h"
#include "importers/library/project.h"
#include "src/jobs/folder-monitor.h"
#include "src/library/library-list.h"

#include <glib/gi18n-lib.h>

/* Editors write a file in several steps, and unpacking writes thousands. */
#define SETTLE_MS 300

/* Enough to fill the list. The others follow: on a cold disk, they take many seconds. */
#define FIRST_DESCRIPTIONS 500

typedef struct {
  CsShelving shelving;
  gboolean may_add_sample; /* Beside libraries that have no parts */
  CsListing *before;       /* Set if the libraries are the same as in this */

  CsListing *listing;
  guint *previous;
  CsWatch *watch;
} Load;

typedef struct {
  CsListing *partial;
  CsListing *whole;
} Describing;

/* The list may have changed by the time that its turn comes, so it goes by the path. */
typedef struct {
  char *path;
  gboolean removes;
  int places; /* Otherwise, to move it down by */
} ShelfEdit;

struct _CsCollection {
  GObject parent_instance;

  GListStore *jobs;
  gboolean remembered;
  GArray *shelves;
  CsListing *listing;
  CsSurvey *survey;
  CsWatch *watch;
  CsJob *describing;

  /* Loads run one at a time, and these wait for their turn. */
  CsJob *job;
  GArray *edits; /* ShelfEdit */
  GPtrArray *added;
  GHashTable *changed; /* Paths that have changed on disk */
  GHashTable *refreshing;
  guint settle_source;
};

G_DEFINE_FINAL_TYPE (CsCollection, cs_collection, G_TYPE_OBJECT)

static guint reloaded_signal;
static guint described_signal;
static guint failed_signal;

static void load_next (CsCollection *self);

static void
run_load (gpointer data, CsWork work)
{
  Load *load = data;
  g_autoptr (CsIndex) index = cs_index_new ();
  g_autoptr (CsCatalog) catalog = NULL;

  cs_shelving_run (&load->shelving);
  for (guint i = 0; i < load->shelving.shelves->len; i++) {
    const CsShelf *shelf = &g_array_index (load->shelving.shelves, CsShelf, i);
    CsLibrary *library = shelf->library;

    /* It may be on its way back. */
    if (library == NULL) {
      cs_watch_add (load->watch, shelf->path);
      continue;
    }
    cs_index_add (index, library);
    for (guint k = 0; k < library->folders->len; k++)
      cs_watch_add (load->watch, g_ptr_array_index (library->folders, k));
  }
  if (index->n_libraries == 0 || load->may_add_sample)
    cs_index_fall_back_on_sample (index);

  catalog = cs_catalog_new (index);
  load->listing =
    cs_listing_new (catalog, load->before != NULL ? catalog->n_parts : FIRST_DESCRIPTIONS, work);
  if (load->listing != NULL && load->before != NULL) {
    load->previous = g_new (guint, catalog->n_parts + 1);
    for (guint i = 0; i < catalog->n_parts; i++)
      load->previous[i] = cs_catalog_find (load->before->catalog, catalog->parts[i].name);
  }
}

static void
free_load (gpointer data)
{
  Load *load = data;

  cs_shelving_clear (&load->shelving);
  g_clear_pointer (&load->before, cs_listing_unref);
  g_clear_pointer (&load->listing, cs_listing_unref);
  g_free (load->previous);
  g_object_unref (load->watch);
  g_free (load);
}

static void
run_describing (gpointer data, CsWork work)
{
  Describing *describing = data;
  g_autoptr (CsCatalog) catalog = cs_catalog_copy (describing->partial->catalog);

  describing->whole = cs_listing_new (catalog, catalog->n_parts, work);
}

static void
finish_describing (gpointer owner, CsJob *job, gpointer data)
{
  CsCollection *self = owner;
  Describing *describing = data;

  if (job != self->describing)
    return;
  self->describing = NULL;
  if (describing->whole != NULL) {
    cs_listing_unref (self->listing);
    self->listing = g_steal_pointer (&describing->whole);
  }
  g_signal_emit (self, described_signal, 0);
}

static void
free_describing (gpointer data)
{
  Describing *describing = data;

  cs_listing_unref (describing->partial);
  g_clear_pointer (&describing->whole, cs_listing_unref);
  g_free (describing);
}

static void
describe_the_rest (CsCollection *self)
{
  static const CsJobFuncs funcs = { run_describing, finish_describing, free_describing };

  cs_job_cancel (g_steal_pointer (&self->describing));
  if (self->listing->is_partial)
    self->describing =
      cs_job_start (self->jobs, _ ("Reading descriptions"), &funcs, self,
                    g_memdup2 (&(Describing){ cs_listing_ref (self->listing), NULL }, sizeof (Describing)));
}

static gboolean
on_settled (gpointer user_data)
{
  CsCollection *self = user_data;

  self->settle_source = 0;
  load_next (self);
  return G_SOURCE_REMOVE;
}

static gboolean
concerns_shelf (const CsShelf *shelf, const char *path)
{
  const CsLibrary *library = shelf->library;
  g_autofree char *name = g_path_get_basename (path);

  if (library == NULL)
    return cs_file_is_within (path, shelf->path) || cs_file_is_within (shelf->path, path);

  if (cs_store_get_kind (library->store) != CS_STORE_FOLDER)
    return g_str_equal (path, cs_store_get_path (library->store));

  /* A name with no dot may be a folder that has come or gone. Previews exported here change nothing. */
  return cs_file_is_within (path, library->root) &&
         (strchr (name, '.') == NULL || cs_name_has_suffix (name, ".dat") ||
          cs_name_has_suffix (name, ".col") ||
          (library->assets[0].role == CS_ROLE_GAME && cs_project_wants_file (name)));
}

static void
on_file_changed (CsCollection *self, const char *path)
{
  for (guint i = 0; i < self->shelves->len; i++) {
    if (!concerns_shelf (&g_array_index (self->shelves, CsShelf, i), path))
      continue;
    g_hash_table_add (self->changed, g_strdup (path));
    g_clear_handle_id (&self->settle_source, g_source_remove);
    self->settle_source = g_timeout_add (SETTLE_MS, on_settled, self);
  }
}

static gboolean
has_same_roots (const CsIndex *a, const CsIndex *b)
{
  for (guint i = 0; i < a->n_libraries; i++) {
    if (cs_index_get_library (b, a->libraries[i]->root) == NULL)
      return FALSE;
  }
  return a->n_libraries == b->n_libraries;
}

static void
adopt (CsCollection *self, Load *load)
{
  gboolean switched =
    load->before == NULL || !has_same_roots (load->before->catalog->index, load->listing->catalog->index);

  g_array_unref (self->shelves);
  self->shelves = g_array_ref (load->shelving.shelves);
  g_clear_pointer (&self->listing, cs_listing_unref);
  self->listing = cs_listing_ref (load->listing);
  g_set_object (&self->watch, load->watch);
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);

  describe_the_rest (self);
  cs_survey_set_catalog (self->survey, self->listing->catalog, load->previous, self->refreshing);
  g_hash_table_remove_all (self->refreshing);
  g_signal_emit (self, reloaded_signal, 0, switched);
}

static void
finish_load (gpointer owner, CsJob *job, gpointer data)
{
  CsCollection *self = owner;
  Load *load = data;
  gboolean added_nothing = self->listing != NULL && load->shelving.added->len > 0 &&
                           load->shelving.shelves->len == self->shelves->len;

  self->job = NULL;
  if (cs_job_is_cancelled (job)) {
    if (self->listing == NULL)
      g_signal_emit (self, failed_signal, 0,
                     _ ("Reading the libraries was cancelled. Choose Reload to try again."));
    return;
  }
  if (!added_nothing)
    adopt (self, load);
  if (load->shelving.messages->len > 0)
    g_signal_emit (self, failed_signal, 0,
                   g_ptr_array_index (load->shelving.messages, load->shelving.messages->len - 1));
  load_next (self);
}

/* Takes over @paths and @added, which may both be NULL. */
static void
start_load (CsCollection *self, GPtrArray *paths, GPtrArray *added, gboolean same_libraries)
{
  static const CsJobFuncs funcs = { run_load, finish_load, free_load };
  Load *load = g_new (Load, 1);
  GHashTableIter iter;
  gpointer path;

  *load = (Load){
    .shelving = { paths, added != NULL ? added : g_ptr_array_new (), self->remembered, same_libraries,
                  cs_shelves_new (), g_ptr_array_new_with_free_func (g_free) },
    .may_add_sample = self->remembered || cs_collection_is_sample (self),
    .before = same_libraries ? cs_listing_ref (self->listing) : NULL,
    .watch = cs_watch_new (),
  };
  for (g_hash_table_iter_init (&iter, self->changed); g_hash_table_iter_next (&iter, &path, NULL);) {
    g_hash_table_add (self->refreshing, path);
    g_hash_table_iter_steal (&iter);
  }
  self->job = cs_job_start (self->jobs, _ ("Reading the libraries"), &funcs, self, load);
}

static GPtrArray *
take_edited_paths (CsCollection *self)
{
  GPtrArray *paths = cs_shelves_dup_paths (self->shelves);

  for (guint i = 0; i < self->edits->len; i++) {
    const ShelfEdit *edit = &g_array_index (self->edits, ShelfEdit, i);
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

static GPtrArray *
take_added (CsCollection *self)
{
  GPtrArray *added = self->added;

  self->added = g_ptr_array_new_with_free_func (g_free);
  return added;
}

static void
load_next (CsCollection *self)
{
  gboolean adds = self->added->len > 0;

  if (self->job != NULL)
    return;
  if (self->edits->len > 0)
    start_load (self, take_edited_paths (self), NULL, FALSE);
  else if (self->listing == NULL)
    start_load (self, self->remembered ? NULL : cs_shelves_dup_paths (self->shelves), take_added (self),
                FALSE);
  else if (adds || g_hash_table_size (self->changed) > 0)
    start_load (self, cs_shelves_dup_paths (self->shelves), take_added (self), !adds);
}

static void
cs_collection_finalize (GObject *object)
{
  CsCollection *self = CS_COLLECTION (object);

  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_object (&self->watch);
  g_object_unref (self->survey);
  g_object_unref (self->jobs);
  g_array_unref (self->shelves);
  g_clear_pointer (&self->listing, cs_listing_unref);
  g_array_unref (self->edits);
  g_ptr_array_unref (self->added);
  g_hash_table_unref (self->changed);
  g_hash_table_unref (self->refreshing);
  G_OBJECT_CLASS (cs_collection_parent_class)->finalize (object);
}

static void
cs_collection_class_init (CsCollectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_collection_finalize;
  reloaded_signal = g_signal_new ("reloaded", CS_TYPE_COLLECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  described_signal =
    g_signal_new ("described", CS_TYPE_COLLECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", CS_TYPE_COLLECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
clear_edit (gpointer data)
{
  g_free (((ShelfEdit *) data)->path);
}

static void
cs_collection_init (CsCollection *self)
{
  self->edits = g_array_new (FALSE, FALSE, sizeof (ShelfEdit));
  g_array_set_clear_func (self->edits, clear_edit);
  self->shelves = cs_shelves_new ();
  self->added = g_ptr_array_new_with_free_func (g_free);
  self->changed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->refreshing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

CsCollection *
cs_collection_new (GListStore *jobs)
{
  CsCollection *self = g_object_new (CS_TYPE_COLLECTION, NULL);

  self->jobs = g_object_ref (jobs);
  self->survey = cs_survey_new (jobs);
  return self;
}

void
cs_collection_open (CsCollection *self, const char *const *paths)
{
  g_return_if_fail (self->listing == NULL);

  self->remembered = paths == NULL;
  for (guint i = 0; paths != NULL && paths[i] != NULL; i++) {
    CsShelf shelf = { .path = g_strdup (paths[i]) };

    g_array_append_val (self->shelves, shelf);
  }
  load_next (self);
}

void
cs_collection_add (CsCollection *self, const char *path)
{
  g_ptr_array_add (self->added, g_strdup (path));
  load_next (self);
}

static void
edit_shelf (CsCollection *self, guint shelf, ShelfEdit edit)
{
  edit.path = g_strdup (g_array_index (self->shelves, CsShelf, shelf).path);
  g_array_append_val (self->edits, edit);
  load_next (self);
}

void
cs_collection_remove (CsCollection *self, guint shelf)
{
  edit_shelf (self, shelf, (ShelfEdit){ .removes = TRUE });
}

void
cs_collection_move (CsCollection *self, guint shelf, int places)
{
  edit_shelf (self, shelf, (ShelfEdit){ .places = places });
}

void
cs_collection_refresh (CsCollection *self)
{
  g_hash_table_add (self->changed, g_strdup (G_DIR_SEPARATOR_S));
  load_next (self);
}

CsListing *
cs_collection_get_listing (CsCollection *self)
{
  return self->listing;
}

CsSurvey *
cs_collection_get_survey (CsCollection *self)
{
  return self->survey;
}

const GArray *
cs_collection_get_shelves (CsCollection *self)
{
  return self->shelves;
}

gboolean
cs_collection_is_loading (CsCollection *self)
{
  return self->job != NULL || self->describing != NULL;
}

gboolean
cs_collection_is_sample (CsCollection *self)
{
  return self->listing != NULL &&
         cs_index_get_library (self->listing->catalog->index, CS_SAMPLE_PATH) != NULL;
}

gboolean
cs_collection_is_remembered (CsCollection *self)
{
  return self->remembered;
}
