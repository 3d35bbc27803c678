/* Where parts touch the floor. */
#include "collision/statics/study.h"

/* The sines of the sixteenths of a turn, from a table since sinf() differs between systems. */
static const float sines[CS_FOOT_CORNERS] = { 0,       0.3827f,  0.7071f,  0.9239f,  1,        0.9239f,
                                              0.7071f, 0.3827f,  0,        -0.3827f, -0.7071f, -0.9239f,
                                              -1,      -0.9239f, -0.7071f, -0.3827f };

static float
measure_depth (const CsStudy *study, guint actor)
{
  const CsPlacedPart *part = cs_model_build_get_part (study->build, actor);

  return part->type != NULL
           ? cs_vec3_dot (part->transform.origin, study->down) +
               cs_shell_measure_extent (&part->type->plastic.shell,
                                        cs_transform_transposed (&part->transform, study->down))
           : -INFINITY;
}

/* No part reaches lower than its bounds. */
static float
bound_depth (const CsStudy *study, guint actor)
{
  CsAabb bounds = cs_model_build_get_bounds (study->build, actor);

  return cs_model_build_has_shape (study->build, actor)
           ? fmaxf (cs_vec3_dot (bounds.min, study->down), cs_vec3_dot (bounds.max, study->down))
           : -INFINITY;
}

/* Of the corners of its mesh that are below @level. */
static CsFoot
trace_foot (const CsStudy *study, guint actor, float level)
{
  const CsActor *part = cs_scene_get_actor (study->build->scene, actor);
  const CsVec3 *axes = part->transform.axes;
  CsVec3 across = cs_vec3_normalize (cs_vec3_cross (
    study->down,
    axes[fabsf (cs_vec3_dot (axes[0], study->down)) > fabsf (cs_vec3_dot (axes[2], study->down)) ? 2 : 0]));
  CsVec3 along = cs_vec3_cross (study->down, across);
  CsFoot foot = { .actor = actor };
  float reaches[CS_FOOT_CORNERS] = { 0 };
  gboolean is_first = TRUE;

  for (guint i = 0; i < 3 * part->mesh->n_faces; i++) {
    CsVec3 point = cs_transform_point (&part->transform, part->mesh->faces[i / 3].points[i % 3]);

    for (int k = 0; k < CS_FOOT_CORNERS && cs_vec3_dot (point, study->down) >= level; k++) {
      float reach = sines[k] * cs_vec3_dot (point, across) +
                    sines[(k + CS_FOOT_CORNERS / 4) % CS_FOOT_CORNERS] * cs_vec3_dot (point, along);

      foot.corners[k] = is_first || reach > reaches[k] ? point : foot.corners[k];
      reaches[k] = is_first ? reach : fmaxf (reach, reaches[k]);
    }
    is_first &= cs_vec3_dot (point, study->down) < level;
  }
  return foot;
}

/* Models are set down by eye, and a real one would settle, so the floor has some play. */
GArray *
cs_list_feet (const CsStudy *study, const GArray *actors)
{
  GArray *feet = g_array_new (FALSE, FALSE, sizeof (CsFoot));
  const guint *items = (const guint *) actors->data;
  float bottom = -INFINITY;

  for (guint i = 0; i < actors->len; i++) {
    if (bound_depth (study, items[i]) > bottom)
      bottom = fmaxf (bottom, measure_depth (study, items[i]));
  }
  for (guint i = 0; i < actors->len && isfinite (bottom); i++) {
    float level = bottom - study->build->rules->floor_play;

    if (bound_depth (study, items[i]) > level && measure_depth (study, items[i]) > level + 0.01f)
      g_array_append_vals (feet, (CsFoot[]){ trace_foot (study, items[i], level) }, 1);
  }
  return feet;
}
