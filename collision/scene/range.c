#include "collision/scene/range.h"

#include <glib/gi18n-lib.h>

static gboolean
is_far (const CsTransform *transform)
{
  CsVec3 origin = cs_vec3_abs (transform->origin);

  return !(origin.x <= CS_MAX_MODEL_REACH && origin.y <= CS_MAX_MODEL_REACH &&
           origin.z <= CS_MAX_MODEL_REACH) ||
         !cs_transform_is_finite (transform);
}

gboolean
cs_actor_is_out_of_range (const CsScene *scene, const CsActor *actor)
{
  if (!cs_scene_has (scene, CS_TRAIT_MANY_PARTS))
    return FALSE;
  for (guint i = actor->group; i > 0 && i <= scene->n_groups; i = scene->groups[i - 1].parent) {
    if (is_far (&scene->groups[i - 1].transform))
      return TRUE;
  }
  return is_far (&actor->transform);
}

void
cs_scene_report_out_of_range (const CsScene *scene, CsDiagnostics *found)
{
  guint first = CS_NO_INDEX, count = 0;
  const CsActor *actor;
  CsDiagnostic *error;

  for (guint i = 0; cs_scene_has (scene, CS_TRAIT_MANY_PARTS) && i < scene->actors.len; i++) {
    if (cs_actor_is_out_of_range (scene, cs_scene_get_actor (scene, i)) && count++ == 0)
      first = i;
  }
  if (count == 0)
    return;
  actor = cs_scene_get_actor (scene, first);
  error = cs_diagnostics_add (
    found, CS_CODE_LIMIT_EXCEEDED, actor->file, actor->line,
    _ ("%s is placed more than %u LDU from the origin, where numbers are too coarse to judge it. Parts that "
       "far out: %u"),
    actor->name, (guint) CS_MAX_MODEL_REACH, count);
  error->actor_name = g_strdup (actor->name);
  error->element.actor = first;
}
