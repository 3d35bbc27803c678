#include "src/document/fit-tracker.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsAnalysis *analysis; /* Only its mesh and collider are read, which do not change */
  CsFitMap *map;
} Measurement;

struct _CsFitTracker {
  GObject parent_instance;

  CsDocument *document;
  gboolean wanted;
  CsJob *job;
  const CsAnalysis *measured; /* By that job */
};

G_DEFINE_FINAL_TYPE (CsFitTracker, cs_fit_tracker, G_TYPE_OBJECT)

static guint changed_signal;

static void
run_measurement (gpointer data, CsWork work)
{
  Measurement *m = data;

  m->map = cs_fit_map_new (m->analysis->scene->actors[0].mesh, m->analysis->scene->actors[0].collider,
                           work.progress);
}

static void
finish_measurement (gpointer owner, CsJob *job, gpointer data)
{
  CsFitTracker *self = owner;
  Measurement *m = data;

  if (job != self->job)
    return;
  self->job = NULL;
  self->measured = NULL;
  if (m->map == NULL)
    return;
  g_clear_pointer (&m->analysis->fit, cs_fit_map_unref);
  m->analysis->fit = cs_fit_map_ref (m->map);
  g_signal_emit (self, changed_signal, 0);
}

static void
free_measurement (gpointer data)
{
  Measurement *m = data;

  cs_analysis_unref (m->analysis);
  g_clear_pointer (&m->map, cs_fit_map_unref);
  g_free (m);
}

static void
update (CsFitTracker *self)
{
  static const CsJobFuncs funcs = { run_measurement, finish_measurement, free_measurement };
  CsAnalysis *analysis = self->wanted ? cs_document_get_analysis (self->document) : NULL;
  Measurement *m;

  if (analysis == self->measured)
    return;
  cs_job_cancel (g_steal_pointer (&self->job));
  self->measured = NULL;
  if (analysis == NULL || !cs_analysis_can_show_fit (analysis) || cs_analysis_has_current_fit (analysis))
    return;
  m = g_new0 (Measurement, 1);
  self->measured = m->analysis = cs_analysis_ref (analysis);
  self->job = cs_job_start (cs_document_get_jobs (self->document), _ ("Measuring the fit"), &funcs, self, m);
}

static void
cs_fit_tracker_finalize (GObject *object)
{
  g_object_unref (CS_FIT_TRACKER (object)->document);
  G_OBJECT_CLASS (cs_fit_tracker_parent_class)->finalize (object);
}

static void
cs_fit_tracker_class_init (CsFitTrackerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_fit_tracker_finalize;
  changed_signal =
    g_signal_new ("changed", CS_TYPE_FIT_TRACKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_fit_tracker_init (CsFitTracker *self)
{
}

CsFitTracker *
cs_fit_tracker_new (CsDocument *document)
{
  CsFitTracker *self = g_object_new (CS_TYPE_FIT_TRACKER, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return self;
}

void
cs_fit_tracker_set_wanted (CsFitTracker *self, gboolean wanted)
{
  self->wanted = wanted;
  update (self);
}
