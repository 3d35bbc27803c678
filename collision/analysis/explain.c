#include "collision/analysis/explain.h"

#include "collision/analysis/clash-report.h"
#include "collision/base/hash.h"
#include "collision/fit/score.h"
#include "collision/plastic/penetration.h"
#include "collision/query/pair.h"
#include "collision/scene/parts.h"
#include "collision/verify/describe.h"

#include <glib/gi18n-lib.h>

CsClashTruth
cs_clash_get_truth (const CsClash *clash, const CsVerdict *verdict)
{
  const CsModelBuild *build = verdict->build;
  CsPlacedPair pair;

  for (int side = 0; side < 2; side++) {
    if (!cs_model_build_has_shape (build, clash->items[side]) ||
        cs_actor_is_unknown (cs_scene_get_actor (build->scene, clash->items[side])))
      return CS_CLASH_UNKNOWN;
  }
  pair = cs_model_build_pair_up (build, clash->items[0], clash->items[1]);
  return cs_contact_intersects (cs_placed_pair_get_contact (&pair), build->rules) ? CS_CLASH_REAL
                                                                                  : CS_CLASH_FALSE;
}

static gboolean
holds (const CsPlacedPart *part, CsVec3 point)
{
  CsTransform inverse;

  return cs_transform_invert (&part->transform, &inverse) &&
         cs_plastic_contains (&part->type->plastic, cs_transform_point (&inverse, point));
}

/* The point where the two boxes meet says most. If that is in neither part, their corners decide. */
CsElement
cs_clash_blame_box (const CsClash *clash, const CsVerdict *verdict, const CsWorld *world)
{
  CsVec3 point = cs_clash_contact (clash, world).point;
  guint shapes[2], n_outside[2];
  int side;

  for (side = 0; side < 2; side++) {
    const CsPlacedPart *part = cs_model_build_get_part (verdict->build, clash->items[side]);
    const CsPrimitive *primitive =
      &cs_world_get_placed (world, clash->items[side]).collider->primitives[clash->deepest.primitives[side]];
    CsBox box = cs_box_from_frame (&primitive->frame);

    shapes[side] = primitive->shape;
    n_outside[side] = holds (part, point) ? 0 : CS_N_PROBES + 1;
    for (guint i = 0; i < CS_N_PROBES; i++)
      n_outside[side] += !cs_plastic_contains (&part->type->plastic, cs_box_probe (&box, i));
  }
  side = n_outside[1] > n_outside[0];
  return cs_element_for_shape (clash->items[side], shapes[side]);
}

GArray *
cs_list_missed_overlaps (const CsVerdict *verdict, const CsWorld *world)
{
  GArray *missed = g_array_new (FALSE, FALSE, sizeof (CsActorPair));

  for (guint i = 0; i < verdict->build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (verdict->build, i);
    CsPlacedCollider a = cs_world_get_placed (world, pair->actors[0]),
                     b = cs_world_get_placed (world, pair->actors[1]);

    if ((pair->judged.conflict == CS_CONFLICT_OVERLAP || pair->contact->is_duplicate) &&
        (a.collider == NULL || b.collider == NULL || !cs_pair_overlap (&a, &b, &(CsOverlap){ 0 })))
      g_array_append_val (missed, *pair);
  }
  return missed;
}

/* It is about @culprit and the other of @actors. */
static void
complete (CsDiagnostic *diagnostic, const CsScene *scene, const guint actors[2], CsElement culprit)
{
  diagnostic->actor_name = g_strdup (cs_scene_get_actor (scene, culprit.actor)->name);
  diagnostic->element = culprit;
  diagnostic->other_actor = actors[culprit.actor == actors[0]];
}

static void
add_false_alarm (const CsClash *clash, const CsVerdict *verdict, const CsScene *scene, const CsWorld *world,
                 CsDiagnostics *diagnostics)
{
  CsElement box = cs_clash_blame_box (clash, verdict, world);
  const CsColliderDesc *desc = cs_scene_get_actor (scene, box.actor)->collider;
  g_autofree char *part = cs_scene_name_part (scene, box.actor);
  g_autofree char *other = cs_scene_name_part (scene, clash->items[box.actor == clash->items[0]]);
  CsDiagnostic *diagnostic =
    cs_diagnostics_add (diagnostics, CS_CODE_FALSE_ALARM, desc->base.file, desc->shapes[box.index].line,
                        _ ("Box %u of %s runs into the collider of %s, though the parts do not overlap."),
                        box.index + 1, part, other);

  complete (diagnostic, scene, clash->items, box);
  diagnostic->magnitude = clash->deepest.depth;
  diagnostic->repair = CS_REPAIR_TRIM;
}

/* From @point to the nearest box of @actor; infinite if it has none. */
static float
measure_gap (const CsActor *actor, CsVec3 point)
{
  float gap = INFINITY;
  CsTransform inverse;

  if (actor->collider == NULL || !cs_transform_invert (&actor->transform, &inverse))
    return gap;
  for (guint i = 0; i < actor->collider->n_shapes; i++) {
    if (actor->collider->shapes[i].type == CS_SHAPE_BOX)
      gap =
        fminf (gap, cs_box_distance (&actor->collider->shapes[i].box, cs_transform_point (&inverse, point)));
  }
  return gap;
}

/* The part whose boxes stay further from the overlap is to blame. */
static void
add_missed (const CsActorPair *pair, const CsVerdict *verdict, const CsScene *scene,
            CsDiagnostics *diagnostics)
{
  const guint *actors = pair->actors;
  CsVec3 point =
    cs_aabb_center (cs_aabb_intersection (cs_model_build_get_bounds (verdict->build, actors[0]),
                                          cs_model_build_get_bounds (verdict->build, actors[1])));
  int side = measure_gap (cs_scene_get_actor (scene, actors[1]), point) >
             measure_gap (cs_scene_get_actor (scene, actors[0]), point);
  const CsActor *actor = cs_scene_get_actor (scene, actors[side]);
  g_autofree char *part = cs_scene_name_part (scene, actors[side]);
  g_autofree char *other = cs_scene_name_part (scene, actors[1 - side]);
  CsDiagnostic *diagnostic =
    cs_diagnostics_add (diagnostics, CS_CODE_OVERLAP_MISSED, actor->file, actor->line,
                        _ ("%s runs into %s, but their colliders do not meet."), part, other);

  complete (diagnostic, scene, actors, cs_element_for_actor (actors[side]));
  diagnostic->magnitude = pair->contact->overlap.thickness;
}

void
cs_explain_clashes (const GArray *clashes, const CsVerdict *verdict, const CsScene *scene,
                    const CsWorld *world, CsDiagnostics *diagnostics)
{
  g_autofree gboolean *is_repeated = cs_scene_find_repeated_clashes (scene, clashes);
  g_autoptr (GArray) missed = cs_list_missed_overlaps (verdict, world);

  for (guint i = 0; i < clashes->len; i++) {
    const CsClash *clash = &g_array_index (clashes, CsClash, i);

    if (!is_repeated[i] && cs_clash_get_truth (clash, verdict) == CS_CLASH_FALSE)
      add_false_alarm (clash, verdict, scene, world, diagnostics);
    else if (!is_repeated[i])
      cs_clash_describe (clash, scene, world, diagnostics);
  }
  for (guint i = 0; i < missed->len; i++)
    add_missed (&g_array_index (missed, CsActorPair, i), verdict, scene, diagnostics);
}
