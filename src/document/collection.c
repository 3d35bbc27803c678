#include "src/document/collection.h"

#include "importers/project.h"
#include "importers/text.h"
#include "src/document/library-list.h"
#include "src/document/watch.h"

#include <glib/gi18n-lib.h>

/* Editors write a file in several steps, and unpacking writes thousands. */
#define SETTLE_MS 300

typedef struct {
  GPtrArray *paths; /* NULL for the remembered ones */
  GPtrArray *added; /* Paths that are yet to prove to be libraries */
  gboolean save;
  gboolean may_add_sample; /* Beside libraries that have no parts */
  CsListing *before;       /* Set if the libraries are the same as in this */

  GArray *shelves;
  CsListing *listing;
  guint *previous;
  CsWatch *watch;
  GPtrArray *messages;
} Load;

struct _CsCollection {
  GObject parent_instance;

  GListStore *jobs;
  gboolean remembered;
  GArray *shelves;
  CsListing *listing;
  CsSurvey *survey;
  CsWatch *watch;

  /* Loads run one at a time, and these wait for their turn. */
  CsJob *job;
  GPtrArray *wanted; /* The next list of paths, if the user has changed it */
  GPtrArray *added;
  GHashTable *changed; /* Paths that have changed on disk */
  GHashTable *refreshing;
  guint settle_source;
};

G_DEFINE_FINAL_TYPE (CsCollection, cs_collection, G_TYPE_OBJECT)

static guint reloaded_signal;
static guint failed_signal;

static void load_next (CsCollection *self);

static void
clear_shelf (gpointer data)
{
  CsShelf *shelf = data;

  g_free (shelf->path);
  g_free (shelf->problem);
  g_clear_pointer (&shelf->library, cs_library_unref);
}

static GArray *
shelves_new (void)
{
  GArray *shelves = g_array_new (FALSE, FALSE, sizeof (CsShelf));

  g_array_set_clear_func (shelves, clear_shelf);
  return shelves;
}

static GPtrArray *
strings_new (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

static GPtrArray *
paths_of (const GArray *shelves)
{
  GPtrArray *paths = strings_new ();

  for (guint i = 0; i < shelves->len; i++)
    g_ptr_array_add (paths, g_strdup (g_array_index (shelves, CsShelf, i).path));
  return paths;
}

static void
note_error (Load *load, GError **error)
{
  if (*error != NULL)
    g_ptr_array_add (load->messages, g_strdup ((*error)->message));
  g_clear_error (error);
}

static CsShelf
open_shelf (Load *load, const char *path)
{
  g_autoptr (GError) error = NULL;
  CsShelf shelf = { cs_file_resolve (path), cs_library_open (path, &error), NULL };

  shelf.problem = error != NULL ? g_strdup (error->message) : NULL;
  note_error (load, &error);
  for (guint i = 0; load->before == NULL && shelf.library != NULL && i < shelf.library->warnings->len; i++)
    g_ptr_array_add (load->messages, g_strdup (g_ptr_array_index (shelf.library->warnings, i)));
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
add_shelf (Load *load, const char *path)
{
  CsShelf shelf = open_shelf (load, path);

  if (shelf.library == NULL || is_shelved (load->shelves, shelf.library)) {
    clear_shelf (&shelf);
    return FALSE;
  }
  if (g_hash_table_contains (shelf.library->by_key, "stud.dat"))
    g_array_append_val (load->shelves, shelf);
  else
    g_array_prepend_val (load->shelves, shelf);
  return TRUE;
}

static void
open_shelves (Load *load)
{
  g_autoptr (GError) error = NULL;
  gboolean edited = load->before == NULL && load->paths != NULL && load->added->len == 0;

  if (load->paths == NULL)
    load->paths = cs_library_list_load (&error);
  note_error (load, &error);
  for (guint i = 0; i < load->paths->len; i++) {
    CsShelf shelf = open_shelf (load, g_ptr_array_index (load->paths, i));

    g_array_append_val (load->shelves, shelf);
  }
  for (guint i = 0; i < load->added->len; i++)
    edited |= add_shelf (load, g_ptr_array_index (load->added, i));

  if (edited && load->save) {
    g_autoptr (GPtrArray) paths = paths_of (load->shelves);

    cs_library_list_save (paths, &error);
    note_error (load, &error);
  }
}

static void
run_load (gpointer data, CsWork work)
{
  Load *load = data;
  g_autoptr (CsIndex) index = cs_index_new ();

  open_shelves (load);
  for (guint i = 0; i < load->shelves->len; i++) {
    const CsShelf *shelf = &g_array_index (load->shelves, CsShelf, i);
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

  load->listing = cs_listing_new (index, work);
  if (load->listing != NULL && load->before != NULL) {
    const CsCatalog *catalog = load->listing->catalog;

    load->previous = g_new (guint, catalog->n_parts + 1);
    for (guint i = 0; i < catalog->n_parts; i++)
      load->previous[i] = cs_catalog_find (load->before->catalog, catalog->parts[i].name);
  }
}

static void
free_load (gpointer data)
{
  Load *load = data;

  g_clear_pointer (&load->paths, g_ptr_array_unref);
  g_ptr_array_unref (load->added);
  g_clear_pointer (&load->before, cs_listing_unref);
  g_array_unref (load->shelves);
  g_clear_pointer (&load->listing, cs_listing_unref);
  g_free (load->previous);
  g_object_unref (load->watch);
  g_ptr_array_unref (load->messages);
  g_free (load);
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
  self->shelves = g_array_ref (load->shelves);
  g_clear_pointer (&self->listing, cs_listing_unref);
  self->listing = cs_listing_ref (load->listing);
  g_set_object (&self->watch, load->watch);
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_file_changed), self, G_CONNECT_SWAPPED);

  cs_survey_set_catalog (self->survey, self->listing->catalog, load->previous, self->refreshing);
  g_hash_table_remove_all (self->refreshing);
  g_signal_emit (self, reloaded_signal, 0, switched);
}

static void
finish_load (gpointer owner, CsJob *job, gpointer data)
{
  CsCollection *self = owner;
  Load *load = data;
  gboolean added_nothing =
    self->listing != NULL && load->added->len > 0 && load->shelves->len == self->shelves->len;

  self->job = NULL;
  if (cs_job_is_cancelled (job)) {
    if (self->listing == NULL)
      g_signal_emit (self, failed_signal, 0,
                     _ ("Reading the libraries was cancelled. Choose Reload to try again."));
    return;
  }
  if (!added_nothing)
    adopt (self, load);
  if (load->messages->len > 0)
    g_signal_emit (self, failed_signal, 0, g_ptr_array_index (load->messages, load->messages->len - 1));
  load_next (self);
}

static void
start_load (CsCollection *self, GPtrArray *paths, gboolean same_libraries)
{
  static const CsJobFuncs funcs = { run_load, finish_load, free_load };
  Load *load = g_new (Load, 1);
  GHashTableIter iter;
  gpointer path;

  *load = (Load){
    .paths = paths,
    .added = self->added,
    .save = self->remembered,
    .may_add_sample = self->remembered || cs_collection_is_sample (self),
    .before = same_libraries ? cs_listing_ref (self->listing) : NULL,
    .shelves = shelves_new (),
    .watch = cs_watch_new (),
    .messages = strings_new (),
  };
  self->added = strings_new ();
  for (g_hash_table_iter_init (&iter, self->changed); g_hash_table_iter_next (&iter, &path, NULL);) {
    g_hash_table_add (self->refreshing, path);
    g_hash_table_iter_steal (&iter);
  }
  self->job = cs_job_start (self->jobs, _ ("Reading the libraries"), &funcs, self, load);
}

static void
load_next (CsCollection *self)
{
  if (self->job != NULL)
    return;
  if (self->wanted != NULL)
    start_load (self, g_steal_pointer (&self->wanted), FALSE);
  else if (self->listing == NULL)
    start_load (self, self->remembered ? NULL : paths_of (self->shelves), FALSE);
  else if (self->added->len > 0 || g_hash_table_size (self->changed) > 0)
    start_load (self, paths_of (self->shelves), self->added->len == 0);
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
  g_clear_pointer (&self->wanted, g_ptr_array_unref);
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
  failed_signal = g_signal_new ("failed", CS_TYPE_COLLECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_collection_init (CsCollection *self)
{
  self->shelves = shelves_new ();
  self->added = strings_new ();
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

/* Finds @shelf in the list that is to be opened next, which may have been edited already. */
static gboolean
find_wanted (CsCollection *self, guint shelf, guint *position)
{
  if (self->wanted == NULL)
    self->wanted = paths_of (self->shelves);
  return g_ptr_array_find_with_equal_func (self->wanted, g_array_index (self->shelves, CsShelf, shelf).path,
                                           g_str_equal, position);
}

void
cs_collection_remove (CsCollection *self, guint shelf)
{
  guint position;

  if (find_wanted (self, shelf, &position))
    g_ptr_array_remove_index (self->wanted, position);
  load_next (self);
}

void
cs_collection_raise (CsCollection *self, guint shelf)
{
  guint position;

  if (find_wanted (self, shelf, &position) && position > 0)
    g_ptr_array_insert (self->wanted, (int) position - 1, g_ptr_array_steal_index (self->wanted, position));
  load_next (self);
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
