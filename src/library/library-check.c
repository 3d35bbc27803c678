#include "src/library/library-check.h"

#include "importers/io/text.h"
#include "importers/library/layout.h"
#include "importers/parts/attachments.h"

#include <glib/gi18n-lib.h>

#define DELIVERY_INTERVAL_MS 200

typedef struct {
  CsPartReport report;
  gboolean known;
  gboolean due;       /* It is to be checked */
  gboolean fit_due;   /* It is to be checked once more, and scored */
  gboolean is_urgent; /* The present run has been told to take it first */
} Entry;

typedef struct {
  guint part;
  CsCheckDepth depth;
  CsPartReport report;
} Arrival;

typedef struct {
  CsCatalog *catalog;
  GArray *parts;
  CsCheckDepth depth;
  GAsyncQueue *arrivals;
  GAsyncQueue *urgent; /* Parts that are to be scored before the others, each plus one */
} Run;

struct _CsLibraryCheck {
  GObject parent_instance;

  GListStore *jobs;
  CsCatalog *catalog;
  Entry *entries;
  guint n_entries;
  guint n_due;

  CsJob *job; /* The job, the run and the source are set only while it checks */
  Run *run;
  guint delivery_source;
};

G_DEFINE_FINAL_TYPE (CsLibraryCheck, cs_library_check, G_TYPE_OBJECT)

typedef enum {
  PROP_RUNNING = 1,
  PROP_N_PARTS,
  PROP_N_DUE,
} Property;

static GParamSpec *properties[PROP_N_DUE + 1];
static guint changed_signal;

static void start (CsLibraryCheck *self);

static void
clear_entries (CsLibraryCheck *self)
{
  for (guint i = 0; i < self->n_entries; i++)
    cs_diagnostics_clear (&self->entries[i].report.diagnostics);
  g_clear_pointer (&self->entries, g_free);
  g_clear_pointer (&self->catalog, cs_catalog_unref);
}

static void
notify_all (CsLibraryCheck *self)
{
  for (guint i = 1; i < G_N_ELEMENTS (properties); i++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[i]);
}

static void
announce (CsLibraryCheck *self)
{
  notify_all (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
cs_library_check_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsLibraryCheck *self = CS_LIBRARY_CHECK (object);

  switch ((Property) id) {
  case PROP_RUNNING:
    g_value_set_boolean (value, cs_library_check_is_running (self));
    break;
  case PROP_N_PARTS:
    g_value_set_uint (value, self->n_entries);
    break;
  case PROP_N_DUE:
    g_value_set_uint (value, self->n_due);
    break;
  }
}

static void
cs_library_check_finalize (GObject *object)
{
  CsLibraryCheck *self = CS_LIBRARY_CHECK (object);

  clear_entries (self);
  g_object_unref (self->jobs);
  G_OBJECT_CLASS (cs_library_check_parent_class)->finalize (object);
}

static void
cs_library_check_class_init (CsLibraryCheckClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = cs_library_check_finalize;
  object_class->get_property = cs_library_check_get_property;

  properties[PROP_RUNNING] = g_param_spec_boolean ("running", NULL, NULL, FALSE, CS_PARAM_READ_ONLY);
  properties[PROP_N_PARTS] = g_param_spec_uint ("n-parts", NULL, NULL, 0, G_MAXUINT, 0, CS_PARAM_READ_ONLY);
  properties[PROP_N_DUE] = g_param_spec_uint ("n-due", NULL, NULL, 0, G_MAXUINT, 0, CS_PARAM_READ_ONLY);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  changed_signal =
    g_signal_new ("changed", CS_TYPE_LIBRARY_CHECK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_library_check_init (CsLibraryCheck *self)
{
}

CsLibraryCheck *
cs_library_check_new (GListStore *jobs)
{
  CsLibraryCheck *self = g_object_new (CS_TYPE_LIBRARY_CHECK, NULL);

  self->jobs = g_object_ref (jobs);
  return self;
}

static void
free_arrival (gpointer data)
{
  Arrival *arrival = data;

  cs_diagnostics_clear (&arrival->report.diagnostics);
  g_free (arrival);
}

static void
queue_report (guint part, CsCheckDepth depth, CsPartReport report, gpointer user_data)
{
  const Run *run = user_data;
  Arrival arrival = { part, depth, report };

  g_async_queue_push (run->arrivals, g_memdup2 (&arrival, sizeof arrival));
}

static guint
take_urgent (gpointer user_data)
{
  return GPOINTER_TO_UINT (g_async_queue_try_pop (((const Run *) user_data)->urgent)) - 1;
}

/* One core is left to the window, which on a machine with no graphics card also has to draw. */
static void
run_check (gpointer data, CsWork work)
{
  Run *run = data;

  work.n_threads = MAX (g_get_num_processors (), 2) - 1;
  cs_check_parts (run->catalog, run->parts, run->depth, work, &(CsCheckFuncs){ queue_report, take_urgent },
                  run);
}

static void
free_run (gpointer data)
{
  Run *run = data;

  cs_catalog_unref (run->catalog);
  g_array_unref (run->parts);
  g_async_queue_unref (run->arrivals);
  g_async_queue_unref (run->urgent);
  g_free (run);
}

static void
take_arrivals (CsLibraryCheck *self)
{
  for (Arrival *arrival; (arrival = g_async_queue_try_pop (self->run->arrivals)) != NULL; g_free (arrival)) {
    Entry *entry = &self->entries[arrival->part];
    gboolean was_due = entry->due || entry->fit_due;
    gboolean fit_due = arrival->depth == CS_CHECK_HEALTH && arrival->report.n_boxes > 0 &&
                       !cs_part_is_game_file (&self->catalog->parts[arrival->part]);

    /* A part's last score and its diagnostics stay until there are new ones. */
    if (!was_due || (fit_due && cs_part_report_is_scored (&entry->report))) {
      cs_diagnostics_clear (&arrival->report.diagnostics);
    } else {
      cs_diagnostics_clear (&entry->report.diagnostics);
      entry->report = arrival->report;
    }
    *entry = (Entry){ entry->report, TRUE, FALSE, was_due && fit_due, entry->is_urgent };
    self->n_due -= was_due && !fit_due;
  }
}

static gboolean
on_delivery_due (gpointer user_data)
{
  take_arrivals (user_data);
  announce (user_data);
  return G_SOURCE_CONTINUE;
}

static void
stop (CsLibraryCheck *self)
{
  if (self->job == NULL)
    return;
  cs_job_cancel (g_steal_pointer (&self->job));
  take_arrivals (self);
  self->run = NULL;
  g_clear_handle_id (&self->delivery_source, g_source_remove);
}

static void
finish_check (gpointer owner, CsJob *job, gpointer data)
{
  CsLibraryCheck *self = owner;
  gboolean goes_on = !cs_job_is_cancelled (job) && ((const Run *) data)->depth == CS_CHECK_HEALTH;

  if (job != self->job)
    return;
  stop (self);
  if (goes_on)
    start (self);
  announce (self);
}

static void
start (CsLibraryCheck *self)
{
  static const CsJobFuncs funcs = { run_check, finish_check, free_run };

  if (self->job != NULL || self->n_due == 0)
    return;
  self->run = g_new (Run, 1);
  *self->run = (Run){ cs_catalog_ref (self->catalog), g_array_new (FALSE, FALSE, sizeof (guint)),
                      CS_CHECK_FIT, g_async_queue_new_full (free_arrival), g_async_queue_new () };

  /* Scoring is slow, so it waits until the health of every part is known. */
  for (guint i = 0; i < self->n_entries; i++) {
    self->entries[i].is_urgent = FALSE;
    if (self->entries[i].due)
      self->run->depth = CS_CHECK_HEALTH;
  }
  for (guint i = 0; i < self->n_entries; i++) {
    if (self->run->depth == CS_CHECK_HEALTH ? self->entries[i].due : self->entries[i].fit_due)
      g_array_append_val (self->run->parts, i);
  }
  self->job = cs_job_start (self->jobs,
                            self->run->depth == CS_CHECK_HEALTH ? _ ("Checking the library")
                                                                : _ ("Scoring the colliders"),
                            &funcs, self, self->run);
  self->delivery_source = g_timeout_add (DELIVERY_INTERVAL_MS, on_delivery_due, self);
}

void
cs_library_check_resume (CsLibraryCheck *self)
{
  start (self);
  announce (self);
}

static gboolean
is_geometry (const CsAsset *asset)
{
  return cs_role_get_kind (asset->role) == CS_ATTACHMENT_GEOMETRY;
}

/* The roots of the libraries that have any geometry, by priority. */
static char *
list_geometry_roots (const CsLibraryIndex *index)
{
  GString *roots = g_string_new (NULL);

  for (guint i = 0; i < index->n_libraries; i++) {
    guint k = 0;

    while (k < index->libraries[i]->n_assets && !is_geometry (&index->libraries[i]->assets[k]))
      k++;
    if (k < index->libraries[i]->n_assets)
      g_string_append_printf (roots, "%s\n", index->libraries[i]->root);
  }
  return g_string_free (roots, FALSE);
}

/* Whether @path is a geometry file of @index, or has one in it. A game's file may name any other. */
static gboolean
has_geometry (const CsLibraryIndex *index, const char *path)
{
  for (guint i = 0; i < index->n_libraries; i++) {
    for (const CsAsset *asset = index->libraries[i]->assets;
         asset < index->libraries[i]->assets + index->libraries[i]->n_assets; asset++) {
      if (asset->role == CS_ROLE_GAME || (is_geometry (asset) && g_str_has_prefix (asset->path, path)))
        return TRUE;
    }
  }
  return FALSE;
}

/* A collider's file belongs to one part, but a geometry file may be a subfile of any. */
static gboolean
geometry_changed (const CsLibraryIndex *before, const CsLibraryIndex *after, GHashTable *changed)
{
  g_autofree char *old_roots = list_geometry_roots (before), *roots = list_geometry_roots (after);
  GHashTableIter iter;
  gpointer path;

  for (g_hash_table_iter_init (&iter, changed); g_hash_table_iter_next (&iter, &path, NULL);) {
    if (g_str_equal (path, "/") || cs_name_has_suffix (path, cs_attachment_suffix (CS_ATTACHMENT_GEOMETRY)) ||
        (!cs_name_is_attachment (path) && (has_geometry (before, path) || has_geometry (after, path))))
      return TRUE;
  }
  return !g_str_equal (old_roots, roots);
}

static gboolean
side_file_changed (const CsPart *before, const CsPart *after, GHashTable *changed)
{
  for (CsAttachmentKind kind = CS_FIRST_SIDE_FILE; kind < CS_N_ATTACHMENT_KINDS; kind++) {
    const char *old = before->files[kind] != NULL ? before->files[kind]->path : NULL;
    const char *now = after->files[kind] != NULL ? after->files[kind]->path : NULL;

    if (g_strcmp0 (old, now) != 0 || (now != NULL && g_hash_table_contains (changed, now)))
      return TRUE;
  }
  return FALSE;
}

void
cs_library_check_set_catalog (CsLibraryCheck *self, CsCatalog *catalog, const guint *previous,
                              GHashTable *changed)
{
  Entry *entries = g_new0 (Entry, catalog->n_parts);
  gboolean all_due = previous == NULL || geometry_changed (self->catalog->index, catalog->index, changed);

  stop (self);
  self->n_due = 0;
  for (guint i = 0; i < catalog->n_parts; i++) {
    guint before = previous != NULL ? previous[i] : G_MAXUINT;

    if (before != G_MAXUINT) {
      entries[i] = self->entries[before];
      self->entries[before] = (Entry){ 0 };
    }
    entries[i].due |= all_due || !entries[i].known ||
                      side_file_changed (&self->catalog->parts[before], &catalog->parts[i], changed);
    self->n_due += entries[i].due || entries[i].fit_due;
  }

  clear_entries (self);
  self->catalog = cs_catalog_ref (catalog);
  self->entries = entries;
  self->n_entries = catalog->n_parts;
  start (self);
  notify_all (self);
}

const CsPartReport *
cs_library_check_get_report (CsLibraryCheck *self, guint part)
{
  return self->entries[part].known ? &self->entries[part].report : NULL;
}

gboolean
cs_library_check_is_due (CsLibraryCheck *self, guint part)
{
  return self->entries[part].due || self->entries[part].fit_due;
}

void
cs_library_check_hurry (CsLibraryCheck *self, guint part)
{
  if (self->run == NULL || !cs_library_check_is_due (self, part) || self->entries[part].is_urgent)
    return;
  self->entries[part].is_urgent = TRUE;
  g_async_queue_push_front (self->run->urgent, GUINT_TO_POINTER (part + 1));
}

guint
cs_library_check_count_parts (CsLibraryCheck *self)
{
  return self->n_entries;
}

guint
cs_library_check_count_due (CsLibraryCheck *self)
{
  return self->n_due;
}

gboolean
cs_library_check_is_running (CsLibraryCheck *self)
{
  return self->job != NULL;
}
