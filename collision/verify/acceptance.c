#include "collision/verify/acceptance.h"

/* A part is still in its place if it has moved less than this, in LDU. Programs round when they save. */
#define SAME_PLACE 0.5f

static void
clear_acceptance (gpointer data)
{
  CsAcceptance *acceptance = data;

  g_free (acceptance->submodel);
  g_free (acceptance->part);
  g_free (acceptance->other);
  g_free (acceptance->note);
}

GArray *
cs_acceptances_new (void)
{
  GArray *acceptances = g_array_new (FALSE, TRUE, sizeof (CsAcceptance));

  g_array_set_clear_func (acceptances, clear_acceptance);
  return acceptances;
}

static const char *
name_actor (const CsScene *scene, guint actor)
{
  return actor != CS_NO_INDEX ? cs_scene_get_actor (scene, actor)->name : "";
}

static const char *
name_submodel_of (const CsScene *scene, guint actor)
{
  guint group = cs_scene_get_actor (scene, actor)->group;

  return group > 0 ? scene->groups[group - 1].name : "";
}

static CsVec3
locate_within (const CsTransform *space, CsVec3 point)
{
  CsTransform inverse;
  CsVec3 local = cs_transform_invert (space, &inverse) ? cs_transform_point (&inverse, point) : point;

  return cs_vec3_is_finite (local) ? local : cs_vec3_splat (0);
}

static CsVec3
measure_position (const CsScene *scene, guint part)
{
  const CsActor *actor = cs_scene_get_actor (scene, part);

  return locate_within (actor->group > 0 ? &scene->groups[actor->group - 1].transform
                                         : &CS_TRANSFORM_IDENTITY,
                        actor->transform.origin);
}

static CsVec3
measure_offset (const CsScene *scene, guint part, guint other)
{
  return other != CS_NO_INDEX ? locate_within (&cs_scene_get_actor (scene, part)->transform,
                                               cs_scene_get_actor (scene, other)->transform.origin)
                              : cs_vec3_splat (0);
}

/* An unknown part is unknown wherever it is. */
static gboolean
is_about (const CsAcceptance *acceptance, const CsScene *scene, guint part, guint other)
{
  if (g_ascii_strcasecmp (acceptance->part, name_actor (scene, part)) != 0 ||
      g_ascii_strcasecmp (acceptance->other, name_actor (scene, other)) != 0)
    return FALSE;
  return acceptance->code == CS_CODE_PART_UNKNOWN ||
         (g_ascii_strcasecmp (acceptance->submodel, name_submodel_of (scene, part)) == 0 &&
          cs_vec3_distance (acceptance->position, measure_position (scene, part)) < SAME_PLACE &&
          cs_vec3_distance (acceptance->offset, measure_offset (scene, part, other)) < SAME_PLACE);
}

/* An edit elsewhere may shift the blame from one of the two parts to the other. */
guint
cs_acceptances_find (const GArray *acceptances, const CsFinding *finding, const CsScene *scene)
{
  for (guint i = 0; i < acceptances->len; i++) {
    const CsAcceptance *acceptance = &g_array_index (acceptances, CsAcceptance, i);

    if (acceptance->code == finding->code && finding->n_others <= acceptance->n_others &&
        (is_about (acceptance, scene, finding->part, finding->other) ||
         (finding->other != CS_NO_INDEX && is_about (acceptance, scene, finding->other, finding->part))))
      return i;
  }
  return CS_NO_INDEX;
}

void
cs_acceptances_set (GArray *acceptances, const CsFinding *finding, const CsScene *scene, const char *note)
{
  for (guint found; (found = cs_acceptances_find (acceptances, finding, scene)) != CS_NO_INDEX;)
    g_array_remove_index (acceptances, found);
  if (note == NULL)
    return;
  g_array_append_vals (acceptances,
                       &(CsAcceptance){
                         .code = finding->code,
                         .submodel = g_strdup (name_submodel_of (scene, finding->part)),
                         .part = g_strdup (name_actor (scene, finding->part)),
                         .position = measure_position (scene, finding->part),
                         .other = g_strdup (name_actor (scene, finding->other)),
                         .offset = measure_offset (scene, finding->part, finding->other),
                         .n_others = finding->n_others,
                         .note = g_strdup (note),
                       },
                       1);
}

static gboolean
is_between (const CsFinding *finding, const CsScene *scene, guint part, guint other)
{
  return g_str_equal (name_actor (scene, finding->part), name_actor (scene, part)) &&
         g_str_equal (name_actor (scene, finding->other), name_actor (scene, other));
}

gboolean
cs_findings_are_alike (const CsFinding *a, const CsFinding *b, const CsScene *scene)
{
  return a->code == b->code &&
         (is_between (a, scene, b->part, b->other) || is_between (a, scene, b->other, b->part));
}
