#include "src/document/fit-tracker.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsStage *stage; /* Only its mesh and collider are read, which do not change */
  CsFitMap *map;
} Measurement;

struct _CsFitKeeper {
  GObject parent_instance;

  CsDocument *document;
  gboolean wanted;
  CsJob *job;
  const CsStage *measured; /* By that job */
};

G_DEFINE_FINAL_TYPE (CsFitKeeper, cs_fit_keeper, G_TYPE_OBJECT)

static guint changed_signal;

static void
run_measurement (gpointer data, CsWork work)
{
  Measurement *m = data;

  m->map =
    cs_fit_map_new (m->stage->scene->actors[0].mesh, m->stage->scene->actors[0].collider, work.progress);
}

static void
finish_measurement (gpointer owner, CsJob *job, gpointer data)
{
  CsFitKeeper *self = owner;
  Measurement *m = data;

  if (job != self->job)
    return;
  self->job = NULL;
  self->measured = NULL;
  if (m->map == NULL)
    return;
  g_clear_pointer (&m->stage->fit, cs_fit_map_unref);
  m->stage->fit = cs_fit_map_ref (m->map);
  g_signal_emit (self, changed_signal, 0);
}

static void
free_measurement (gpointer data)
{
  Measurement *m = data;

  cs_stage_unref (m->stage);
  g_clear_pointer (&m->map, cs_fit_map_unref);
  g_free (m);
}

static void
update (CsFitKeeper *self)
{
  static const CsJobFuncs funcs = { run_measurement, finish_measurement, free_measurement };
  CsStage *stage = self->wanted ? cs_document_get_stage (self->document) : NULL;
  Measurement *m;

  if (stage == self->measured)
    return;
  cs_job_cancel (g_steal_pointer (&self->job));
  self->measured = NULL;
  if (stage == NULL || !cs_stage_can_show_fit (stage) || cs_stage_has_current_fit (stage))
    return;
  m = g_new0 (Measurement, 1);
  self->measured = m->stage = cs_stage_ref (stage);
  self->job = cs_job_start (cs_document_get_jobs (self->document), _ ("Measuring the fit"), &funcs, self, m);
}

static void
cs_fit_keeper_finalize (GObject *object)
{
  g_object_unref (CS_FIT_KEEPER (object)->document);
  G_OBJECT_CLASS (cs_fit_keeper_parent_class)->finalize (object);
}

static void
cs_fit_keeper_class_init (CsFitKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = cs_fit_keeper_finalize;
  changed_signal =
    g_signal_new ("changed", CS_TYPE_FIT_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_fit_keeper_init (CsFitKeeper *self)
{
}

CsFitKeeper *
cs_fit_keeper_new (CsDocument *document)
{
  CsFitKeeper *self = g_object_new (CS_TYPE_FIT_KEEPER, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return self;
}

void
cs_fit_keeper_set_wanted (CsFitKeeper *self, gboolean wanted)
{
  self->wanted = wanted;
  update (self);
}
