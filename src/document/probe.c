#include "src/document/probe.h"
#include "collision/shapes/shape-edit.h"

#include <glib/gi18n-lib.h>

#define NO_READING ((CsProbeReading){ .collider_gap = NAN, .part_gap = NAN })

/* What a worker measures, while the actors go on moving. */
typedef struct {
  CsAnalysis *analysis;
  CsPlacedCollider colliders[2];
  CsBuildCache *cache;
  CsProbeBody bodies[2];
  guint mover;
  guint serial;
  CsProbeReading reading; /* A slide is asked for by its direction */
} Measurement;

struct _CsProbe {
  GObject parent_instance;

  GListStore *jobs;
  CsDocument *document;
  guint mover;
  CsProbeStep step;
  gboolean snaps;
  CsProbeReading reading;

  /* Of the current analysis, once a measurement has made them, and the cache that their types are from. */
  CsProbeBody bodies[2];
  CsBuildCache *cache;

  CsJob *job;
  guint serial; /* Counts the changes, to tell whether a measurement is out of date */
  gboolean slide_wanted;
};

G_DEFINE_FINAL_TYPE (CsProbe, cs_probe, G_TYPE_OBJECT)

typedef enum {
  PROP_MOVER = 1,
  PROP_STEP,
  PROP_READING,
} Property;

static GParamSpec *properties[PROP_READING + 1];
static guint changed_signal;

static void
notify (CsProbe *self, Property property)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[property]);
}

static void measure (CsProbe *self);

static void
copy_bodies (CsProbeBody to[2], const CsProbeBody from[2])
{
  for (int i = 0; i < 2; i++) {
    cs_probe_body_clear (&to[i]);
    to[i] = from != NULL ? cs_probe_body_copy (&from[i]) : (CsProbeBody){ 0 };
  }
}

static void
forget_bodies (CsProbe *self)
{
  copy_bodies (self->bodies, NULL);
  g_clear_pointer (&self->cache, cs_build_cache_unref);
}

static float
slide_distance (const CsPlacedCollider pair[2], guint mover, CsVec3 direction)
{
  CsHit hit;

  if (pair[0].collider == NULL || pair[1].collider == NULL)
    return NAN;
  return cs_pair_cast (&pair[mover], direction, INFINITY, &pair[1 - mover], &hit) ? hit.distance : INFINITY;
}

static void
run_measurement (gpointer data, CsWork work)
{
  Measurement *m = data;
  CsProbeReading *reading = &m->reading;
  CsPlacedCollider skins[2];

  for (int i = 0; i < 2; i++) {
    const CsActor *actor = cs_analysis_get_actor (m->analysis, i);

    /* Only building parts have plastic. */
    if (m->bodies[i].skin == NULL && cs_analysis_get_actor (m->analysis, 0)->is_part)
      m->bodies[i] =
        actor->mesh != NULL
          ? cs_probe_body_new_part (m->cache, actor->mesh, cs_connector_set_get_all (actor->connectors))
          : cs_probe_body_new_ball (actor->collider->shapes[0].sphere.radius);
    skins[i] = (CsPlacedCollider){ m->bodies[i].skin, m->colliders[i].transform };
  }

  if (reading->slid) {
    reading->slide_to_parts = slide_distance (skins, m->mover, reading->slide_direction);
    reading->slide_to_colliders = slide_distance (m->colliders, m->mover, reading->slide_direction);
  }
  if (m->colliders[0].collider != NULL && m->colliders[1].collider != NULL)
    reading->collider_gap = cs_pair_gap (&m->colliders[0], &m->colliders[1], INFINITY);
  if (skins[0].collider != NULL && skins[1].collider != NULL && m->bodies[0].type != NULL) {
    CsProximity found =
      cs_measure_proximity (m->cache, m->bodies, (CsTransform[]){ skins[0].transform, skins[1].transform });

    reading->parts = found.kind;
    reading->part_gap = found.gap;
  }
}

static void
free_measurement (gpointer data)
{
  Measurement *m = data;

  copy_bodies (m->bodies, NULL);
  cs_build_cache_unref (m->cache);
  cs_analysis_unref (m->analysis);
  g_free (m);
}

/* Rounding to the thousandths that are shown must not leave the two a hair apart. */
static void
finish_slide (CsProbe *self, CsProbeReading reading)
{
  float distance =
    isfinite (reading.slide_to_colliders) ? reading.slide_to_colliders : reading.slide_to_parts;

  if (isfinite (distance))
    cs_probe_set_position (self, cs_vec3_mul_add (cs_probe_get_place (self).origin, reading.slide_direction,
                                                  ceilf (1000 * distance - 0.02f) / 1000));
  self->reading.slid = TRUE;
  self->reading.slide_direction = reading.slide_direction;
  self->reading.slide_to_parts = reading.slide_to_parts;
  self->reading.slide_to_colliders = reading.slide_to_colliders;
}

static void
finish_measurement (gpointer owner, CsJob *job, gpointer data)
{
  CsProbe *self = owner;
  const Measurement *m = data;

  self->job = NULL;
  if (cs_job_is_cancelled (job))
    return;
  if (cs_probe_get_analysis (self) != NULL && cs_scene_get_original (m->analysis->scene) ==
                                                cs_scene_get_original (cs_probe_get_analysis (self)->scene)) {
    forget_bodies (self);
    copy_bodies (self->bodies, m->bodies);
    self->cache = cs_build_cache_ref (m->cache);
    self->reading.current = m->serial == self->serial;
    self->reading.collider_gap = m->reading.collider_gap;
    self->reading.part_gap = m->reading.part_gap;
    self->reading.parts = m->reading.parts;
    if (m->reading.slid && self->reading.current)
      finish_slide (self, m->reading);
  }
  if (!self->reading.current || self->slide_wanted)
    measure (self);
  notify (self, PROP_READING);
}

static CsVec3
towards_other (const CsAnalysis *analysis, guint mover)
{
  CsVec3 offset = cs_vec3_sub (cs_aabb_center (cs_actor_bounds (cs_analysis_get_actor (analysis, 1 - mover))),
                               cs_aabb_center (cs_actor_bounds (cs_analysis_get_actor (analysis, mover))));

  return cs_vec3_nearest_axis (offset);
}

static void
measure (CsProbe *self)
{
  static const CsJobFuncs funcs = { run_measurement, finish_measurement, free_measurement };
  const CsAnalysis *analysis = cs_probe_get_analysis (self);
  Measurement *m;

  if (self->job != NULL || analysis == NULL)
    return;
  m = g_new (Measurement, 1);
  *m = (Measurement){
    .analysis = cs_analysis_ref (cs_document_get_analysis (self->document)),
    .colliders = { cs_world_get_placed (analysis->runtime->world, 0),
                   cs_world_get_placed (analysis->runtime->world, 1) },
    .cache = self->cache != NULL ? cs_build_cache_ref (self->cache) : cs_check_ref_cache (),
    .mover = self->mover,
    .serial = self->serial,
    .reading = NO_READING,
  };
  copy_bodies (m->bodies, self->bodies);
  m->reading.slid = self->slide_wanted;
  m->reading.slide_direction = self->slide_wanted ? towards_other (analysis, self->mover) : cs_vec3_splat (0);
  self->slide_wanted = FALSE;
  self->job = cs_job_start (self->jobs, _ ("Measuring"), &funcs, self, m);
}

static void
on_document_loaded (CsProbe *self, gboolean fresh)
{
  forget_bodies (self);
  self->reading = NO_READING;
  self->slide_wanted = FALSE;
  if (fresh)
    cs_probe_set_mover (self, 1);
}

static void
on_document_changed (CsProbe *self)
{
  self->serial++;
  self->reading.current = self->reading.slid = self->reading.cannot_join = FALSE;
  self->reading.join = (CsProbeJoin){ 0 };
  measure (self);
  notify (self, PROP_READING);
}

static void
cs_probe_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  CsProbe *self = CS_PROBE (object);

  switch ((Property) id) {
  case PROP_MOVER:
    g_value_set_uint (value, self->mover);
    break;
  case PROP_STEP:
    g_value_set_uint (value, self->step);
    break;
  case PROP_READING:
    g_value_set_pointer (value, &self->reading);
    break;
  }
}

static void
cs_probe_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsProbe *self = CS_PROBE (object);

  switch (id) {
  case PROP_MOVER:
    cs_probe_set_mover (self, g_value_get_uint (value));
    break;
  case PROP_STEP:
    cs_probe_set_step (self, g_value_get_uint (value));
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
  }
}

static void
cs_probe_dispatch_properties_changed (GObject *object, guint n_pspecs, GParamSpec **pspecs)
{
  G_OBJECT_CLASS (cs_probe_parent_class)->dispatch_properties_changed (object, n_pspecs, pspecs);
  g_signal_emit (object, changed_signal, 0);
}

static void
cs_probe_finalize (GObject *object)
{
  CsProbe *self = CS_PROBE (object);

  forget_bodies (self);
  g_object_unref (self->document);
  g_object_unref (self->jobs);
  G_OBJECT_CLASS (cs_probe_parent_class)->finalize (object);
}

static void
cs_probe_class_init (CsProbeClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispatch_properties_changed = cs_probe_dispatch_properties_changed;
  object_class->finalize = cs_probe_finalize;
  object_class->get_property = cs_probe_get_property;
  object_class->set_property = cs_probe_set_property;

  properties[PROP_MOVER] = g_param_spec_uint ("mover", NULL, NULL, 0, 1, 1, CS_PARAM_WRITABLE);
  properties[PROP_STEP] =
    g_param_spec_uint ("step", NULL, NULL, CS_STEP_FINE, CS_STEP_STUD, CS_STEP_UNIT, CS_PARAM_WRITABLE);
  properties[PROP_READING] = g_param_spec_pointer ("reading", NULL, NULL, CS_PARAM_READ_ONLY);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (properties), properties);

  changed_signal =
    g_signal_new ("changed", CS_TYPE_PROBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_probe_init (CsProbe *self)
{
  self->mover = 1;
  self->step = CS_STEP_UNIT;
  self->snaps = TRUE;
  self->reading = NO_READING;
}

CsProbe *
cs_probe_new (GListStore *jobs, CsDocument *document)
{
  CsProbe *self = g_object_new (CS_TYPE_PROBE, NULL);

  self->jobs = g_object_ref (jobs);
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_document_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::analysis", G_CALLBACK (on_document_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

const CsAnalysis *
cs_probe_get_analysis (CsProbe *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);

  return analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_PROBE) ? analysis : NULL;
}

const CsProbeReading *
cs_probe_get_reading (CsProbe *self)
{
  return &self->reading;
}

guint
cs_probe_get_mover (CsProbe *self)
{
  return self->mover;
}

void
cs_probe_set_mover (CsProbe *self, guint mover)
{
  self->mover = mover;
  notify (self, PROP_MOVER);
}

CsProbeStep
cs_probe_get_step (CsProbe *self)
{
  return self->step;
}

void
cs_probe_set_step (CsProbe *self, CsProbeStep step)
{
  self->step = step;
  notify (self, PROP_STEP);
}

CsVec3
cs_probe_get_stride (CsProbe *self)
{
  static const CsVec3 strides[] = { { 0.1f, 0.1f, 0.1f }, { 1, 1, 1 }, { 20, 8, 20 } };

  static const float metres[] = { 0.01f, 0.1f, 1 };
  const CsAnalysis *analysis = cs_probe_get_analysis (self);

  return analysis == NULL || cs_analysis_get_actor (analysis, 0)->is_part
           ? strides[self->step]
           : cs_vec3_splat (metres[self->step]);
}

float
cs_probe_get_angle (CsProbe *self)
{
  static const float angles[] = { 1, 15, 90 };

  return angles[self->step];
}

CsTransform
cs_probe_get_place (CsProbe *self)
{
  return cs_analysis_get_actor (cs_document_get_analysis (self->document), self->mover)->transform;
}

/* Without this, ten steps of 0.1 would not come to 1, nor six turns of 15 degrees to a right angle. */
static CsVec3
tidy (CsVec3 v, float fraction, float slack)
{
  CsVec3 round = cs_vec3 (roundf (v.x * fraction) / fraction, roundf (v.y * fraction) / fraction,
                          roundf (v.z * fraction) / fraction);

  return cs_vec3_distance (v, round) <= slack ? round : v;
}

void
cs_probe_set_position (CsProbe *self, CsVec3 position)
{
  CsTransform place = cs_probe_get_place (self);

  position = tidy (position, 1000, 1);
  if (cs_vec3_equal (position, place.origin) || !(cs_vec3_length (position) < 1e6f))
    return;
  place.origin = position;
  cs_document_move_probe (self->document, self->mover, &place);
}

static void
move_and_note (CsProbe *self, CsTransform place, CsProbeJoin join)
{
  for (int i = 0; i < 3; i++)
    place.axes[i] = tidy (place.axes[i], 1, 1e-4f);
  place.origin = tidy (place.origin, 1000, 1);
  cs_document_move_probe (self->document, self->mover, &place);
  self->reading.join = join;
  notify (self, PROP_READING);
}

void
cs_probe_drag_to (CsProbe *self, CsTransform place)
{
  CsProbeJoin join = { 0 };

  if (!(cs_vec3_length (place.origin) < 1e6f))
    return;
  if (self->snaps)
    join = cs_probe_scene_snap (cs_probe_get_analysis (self)->scene, self->mover, &place);
  move_and_note (self, place, join);
}

void
cs_probe_set_snaps (CsProbe *self, gboolean snaps)
{
  self->snaps = snaps;
}

void
cs_probe_step_join (CsProbe *self, int steps)
{
  CsTransform place;
  CsProbeJoin join = cs_probe_scene_step_join (cs_probe_get_analysis (self)->scene, self->mover,
                                               self->reading.join.way, steps, &place);

  self->reading.cannot_join = !join.is_joined;
  if (join.is_joined)
    move_and_note (self, place, join);
  else
    notify (self, PROP_READING);
}

void
cs_probe_set_angles (CsProbe *self, CsVec3 angles)
{
  CsTransform place = cs_transform_from_angles (angles);

  for (int i = 0; i < 3; i++)
    place.axes[i] = tidy (place.axes[i], 1, 1e-4f);
  place.origin = cs_probe_get_place (self).origin;
  cs_document_move_probe (self->document, self->mover, &place);
}

void
cs_probe_turn (CsProbe *self, const CsTransform *start, CsVec3 axis, float degrees)
{
  CsTransform turn = cs_transform_rotation (axis, degrees);
  CsTransform place = *start;

  for (int i = 0; i < 3; i++)
    place.axes[i] = tidy (cs_vec3_normalize (cs_transform_vector (&turn, start->axes[i])), 1, 1e-4f);
  cs_document_move_probe (self->document, self->mover, &place);
}

void
cs_probe_slide (CsProbe *self)
{
  self->slide_wanted = TRUE;
  measure (self);
}
