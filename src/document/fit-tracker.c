#include "src/document/fit-tracker.h"

#include "src/library/boxed-types.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsScene *part;
  CsFitMap *map;
} Measurement;

struct _CsFitTracker {
  GObject parent_instance;

  CsDocument *document;
  gboolean wanted;
  CsScene *mapped; /* The part as it was when the map was made */
  CsFitMap *map;
  CsJob *job;
  const CsScene *measuring; /* The scene that @job is measuring */
};

G_DEFINE_FINAL_TYPE (CsFitTracker, cs_fit_tracker, G_TYPE_OBJECT)

typedef enum {
  PROP_WANTED = 1,
  PROP_FIT_MAP,
} Property;

static GParamSpec *properties[PROP_FIT_MAP + 1];

static void
run_measurement (gpointer data, CsWork work)
{
  Measurement *measurement = data;
  const CsActor *part = cs_scene_get_actor (measurement->part, 0);

  measurement->map = cs_fit_map_new (part->mesh, part->collider, work.progress);
}

static void
finish_measurement (gpointer owner, CsJob *job, gpointer data)
{
  CsFitTracker *self = owner;
  Measurement *measurement = data;

  if (job != self->job)
    return;
  self->job = NULL;
  self->measuring = NULL;
  if (measurement->map == NULL)
    return;

  g_clear_pointer (&self->map, cs_fit_map_unref);
  g_clear_pointer (&self->mapped, cs_scene_unref);
  self->map = g_steal_pointer (&measurement->map);
  self->mapped = cs_scene_ref (measurement->part);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FIT_MAP]);
}

static void
free_measurement (gpointer data)
{
  Measurement *measurement = data;

  cs_scene_unref (measurement->part);
  g_clear_pointer (&measurement->map, cs_fit_map_unref);
  g_free (measurement);
}

static void
update (CsFitTracker *self)
{
  static const CsJobFuncs funcs = { run_measurement, finish_measurement, free_measurement };
  const CsAnalysis *analysis = self->wanted ? cs_document_get_analysis (self->document) : NULL;
  CsScene *scene = analysis != NULL ? analysis->scene : NULL;
  const CsFitMap *map = cs_fit_tracker_get_fit_map (self);

  if (scene == self->measuring)
    return;
  cs_job_cancel (g_steal_pointer (&self->job));
  self->measuring = NULL;
  if (scene == NULL || !cs_scene_can_show_fit (scene) ||
      (map != NULL && map->desc == cs_scene_get_actor (scene, 0)->collider))
    return;

  self->measuring = scene;
  self->job = cs_job_start (cs_document_get_jobs (self->document), _ ("Measuring the fit"), &funcs, self,
                            g_memdup2 (&(Measurement){ cs_scene_ref (scene), NULL }, sizeof (Measurement)));
}

static void
cs_fit_tracker_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsFitTracker *self = CS_FIT_TRACKER (object);

  switch ((Property) id) {
  case PROP_WANTED:
    g_value_set_boolean (value, self->wanted);
    break;
  case PROP_FIT_MAP:
    g_value_set_boxed (value, cs_fit_tracker_get_fit_map (self));
    break;
  }
}

static void
cs_fit_tracker_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_assert (id == PROP_WANTED);
  cs_fit_tracker_set_wanted (CS_FIT_TRACKER (object), g_value_get_boolean (value));
}

static void
cs_fit_tracker_finalize (GObject *object)
{
  CsFitTracker *self = CS_FIT_TRACKER (object);

  g_clear_pointer (&self->map, cs_fit_map_unref);
  g_clear_pointer (&self->mapped, cs_scene_unref);
  g_object_unref (self->document);
  G_OBJECT_CLASS (cs_fit_tracker_parent_class)->finalize (object);
}

static void
cs_fit_tracker_class_init (CsFitTrackerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = cs_fit_tracker_get_property;
  object_class->set_property = cs_fit_tracker_set_property;
  object_class->finalize = cs_fit_tracker_finalize;

  properties[PROP_WANTED] = g_param_spec_boolean ("wanted", NULL, NULL, FALSE, CS_PARAM_WRITABLE);
  properties[PROP_FIT_MAP] = g_param_spec_boxed ("fit-map", NULL, NULL, CS_TYPE_FIT_MAP, CS_PARAM_READ_ONLY);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);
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
  g_signal_connect_object (document, "notify::analysis", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return self;
}

void
cs_fit_tracker_set_wanted (CsFitTracker *self, gboolean wanted)
{
  gboolean changed = !wanted != !self->wanted;

  self->wanted = wanted;
  update (self);
  if (changed)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_WANTED]);
}

CsFitMap *
cs_fit_tracker_get_fit_map (CsFitTracker *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);

  return self->map != NULL && cs_scene_get_original (self->mapped) == cs_scene_get_original (analysis->scene)
           ? self->map
           : NULL;
}
