#include "collision/analysis/drop.h"

#include "collision/scene/level.h"

#include <glib/gi18n-lib.h>

/* A fall is sought from this far to each side of a wall that the actor only touches. In metres. */
#define GRAZE 1e-3f

char *
cs_drop_explain (const CsAnalysis *analysis, guint index)
{
  const CsActor *actor = cs_analysis_get_actor (analysis, index);
  const CsHealthReport *health = analysis->health;
  CsHydration hydration = cs_scene_world_get_hydration (analysis->runtime, index);
  const char *lack = NULL;

  for (guint i = 0;
       i < health->diagnostics->len && cs_health_report_get (health, index)->health == CS_HEALTH_ERROR; i++) {
    const CsDiagnostic *diagnostic = health->diagnostics->items[i];

    if (diagnostic->element.actor == index && diagnostic->severity == CS_SEVERITY_ERROR)
      return g_strdup_printf (_ ("“%s” cannot be dropped. %s."), actor->name, diagnostic->message);
  }
  if (actor->collider == NULL && actor->has_child_colliders && actor->body.type != CS_BODY_NONE &&
      !actor->body.disabled)
    return NULL;
  if (actor->collider == NULL)
    lack = _ ("It has no collider");
  else if (!actor->collider->enabled)
    lack = _ ("Its collider is switched off");
  else if (actor->body.type == CS_BODY_NONE)
    lack = _ ("It has no rigid body");
  else if (actor->collider->trigger)
    lack = _ ("Its collider is a trigger");
  else if (actor->body.disabled)
    lack = _ ("Its rigid body is switched off");
  else if (hydration == CS_HYDRATION_STALE)
    lack = _ ("A file of its has changed on disk. Save or undo your edits to read it again");
  else if (hydration != CS_HYDRATION_HYDRATED)
    lack = _ ("Its rigid body has no hydrated collider");
  return lack != NULL ? g_strdup_printf (_ ("“%s” cannot be dropped. %s."), actor->name, lack) : NULL;
}

typedef struct {
  const CsScene *level;
  CsWorld *world;    /* With the actors that have landed where they now are */
  gboolean *falling; /* For each actor. One that is falling, or still to fall, holds nothing up */
  CsPlacedCollider moving;
  CsClashFilter filter; /* That of @moving */
  CsVec3 down;
  float distance;
} Fall;

/* A wall that the actor touches is met at once, and must not hold it. The actor is tried again a little way
 * off that wall. */
static float
land_on (guint actor, float max_distance, gpointer user_data)
{
  Fall *fall = user_data;
  CsPlacedCollider target = cs_world_get_placed (fall->world, actor), moving = fall->moving;
  CsOverlap overlap;
  CsHit hit;

  if (fall->falling[actor] || cs_scene_get_actor (fall->level, actor)->collider->trigger ||
      !cs_clash_filter_layers_meet (fall->filter, cs_scene_get_actor (fall->level, actor)->filter))
    return max_distance;
  if (cs_pair_overlap (&target, &moving, &overlap) && overlap.depth < GRAZE) {
    CsVec3 away = cs_pair_describe (&target, &moving, overlap).normal;

    if (cs_vec3_dot (away, fall->down) > -0.01f)
      moving.transform.origin = cs_vec3_mul_add (moving.transform.origin, away, 2 * GRAZE);
  }
  if (cs_pair_cast (&moving, fall->down, max_distance, &target, &hit))
    fall->distance = MIN (fall->distance, hit.distance);
  return MIN (max_distance, fall->distance);
}

/* Lets the family of @head fall in the world of @fall, and returns how far it did. */
static float
drop_family (Fall *fall, guint head)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree CsPlacement *landed = NULL;
  g_autoptr (CsWorld) before = NULL;

  fall->distance = INFINITY;
  for (guint i = head; i != CS_NO_INDEX; i = cs_level_next_in_family (fall->level, head, i)) {
    CsAabb bounds = cs_world_get_item (fall->world, i)->bounds;

    g_array_append_val (members, i);
    fall->moving = cs_world_get_placed (fall->world, i);
    fall->filter = cs_scene_get_actor (fall->level, i)->filter;
    if (fall->moving.collider != NULL && !cs_scene_get_actor (fall->level, i)->collider->trigger)
      cs_world_cast (fall->world, (CsRay){ cs_aabb_center (bounds), fall->down }, cs_aabb_half (bounds),
                     fall->distance, land_on, fall);
  }

  landed = g_new (CsPlacement, members->len);
  for (guint i = 0; i < members->len; i++) {
    fall->falling[g_array_index (members, guint, i)] = FALSE;
    landed[i] = cs_world_get_item (fall->world, g_array_index (members, guint, i))->placement;
    landed[i].transform.origin = cs_vec3_mul_add (landed[i].transform.origin, fall->down, fall->distance);
  }
  if (isfinite (fall->distance)) {
    before = fall->world;
    fall->world = cs_world_update (before, (const guint *) members->data, landed, members->len);
  }
  return fall->distance;
}

typedef struct {
  guint position; /* Among the actors that are dropped */
  float bottom;   /* How high the lowest collider of its family is; infinite if there is none */
} Turn;

static int
compare_lowest_first (gconstpointer a, gconstpointer b)
{
  float first = ((const Turn *) a)->bottom, second = ((const Turn *) b)->bottom;

  return (first > second) - (first < second);
}

float *
cs_drop_measure (const CsAnalysis *analysis, const guint *actors, guint count)
{
  const CsScene *level = analysis->scene;
  g_autofree gboolean *falling = g_new0 (gboolean, level->actors.len);
  g_autoptr (GArray) turns = g_array_sized_new (FALSE, FALSE, sizeof (Turn), count);
  Fall fall = { .level = level,
                .world = cs_world_ref (analysis->runtime->world),
                .falling = falling,
                .down = cs_vec3_neg (level->caps.units.up) };
  float *distances = g_new (float, count);

  for (guint k = 0; k < count; k++) {
    Turn turn = { k, INFINITY };

    for (guint i = actors[k]; i != CS_NO_INDEX; i = cs_level_next_in_family (level, actors[k], i)) {
      CsAabb bounds = cs_world_get_item (fall.world, i)->bounds;

      falling[i] = TRUE;
      if (!cs_aabb_is_empty (bounds))
        turn.bottom = fminf (turn.bottom, fminf (cs_vec3_dot (bounds.min, level->caps.units.up),
                                                 cs_vec3_dot (bounds.max, level->caps.units.up)));
    }
    g_array_append_val (turns, turn);
  }

  g_array_sort (turns, compare_lowest_first);
  for (guint i = 0; i < count; i++) {
    guint position = g_array_index (turns, Turn, i).position;

    distances[position] = drop_family (&fall, actors[position]);
  }
  cs_world_unref (fall.world);
  return distances;
}
