#include "collision/scene/drop.h"

#include "collision/scene/level.h"

#include <glib/gi18n-lib.h>

/* A fall is sought from this far to each side of a wall that the actor only touches. In metres. */
#define GRAZE 1e-3f

char *
cs_drop_explain (const CsScene *level, const CsWorld *world, const CsHealthReport *health, guint index)
{
  const CsActor *actor = &level->actors[index];
  const char *lack = NULL;

  for (guint i = 0; i < health->diagnostics.len && health->actors[index].health == CS_HEALTH_ERROR; i++) {
    const CsDiagnostic *diagnostic = health->diagnostics.items[i];

    if (diagnostic->actor == index && diagnostic->severity == CS_SEVERITY_ERROR)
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
  else if (world->placements[index].hydration == CS_HYDRATION_STALE)
    lack = _ ("A file of its has changed on disk. Save or undo your edits to read it again");
  else if (world->placements[index].hydration != CS_HYDRATION_HYDRATED)
    lack = _ ("Its rigid body has no hydrated collider");
  return lack != NULL ? g_strdup_printf (_ ("“%s” cannot be dropped. %s."), actor->name, lack) : NULL;
}

typedef struct {
  const CsWorld *world;
  const gboolean *falling; /* With the actor, or still to fall: neither holds it up */
  CsPlacedCollider moving;
  CsVec3 down;
  float distance;
} Fall;

/* A wall that the actor touches is met at once, and must not hold it. The actor is tried again a little way
 * off that wall. */
static float
land_on (guint actor, float max_distance, gpointer user_data)
{
  Fall *fall = user_data;
  CsPlacedCollider still = cs_world_get_placed (fall->world, actor), moving = fall->moving;
  CsOverlap overlap;
  CsHit hit;

  if (fall->falling[actor] || still.collider->desc->trigger)
    return max_distance;
  if (cs_pair_overlap (&still, &moving, &overlap) && overlap.depth < GRAZE) {
    CsVec3 away = cs_pair_describe (&still, &moving, overlap).normal;

    if (cs_vec3_dot (away, fall->down) > -0.01f)
      moving.transform.origin = cs_vec3_mul_add (moving.transform.origin, away, 2 * GRAZE);
  }
  if (cs_pair_cast (&moving, fall->down, max_distance, &still, &hit))
    fall->distance = MIN (fall->distance, hit.distance);
  return MIN (max_distance, fall->distance);
}

static gboolean *
mark_family (const CsScene *level, const guint *actors, guint count)
{
  gboolean *marked = g_new0 (gboolean, level->n_actors);

  for (guint i = 0; i < count; i++)
    marked[actors[i]] = TRUE;
  cs_level_mark_descendants (level, marked);
  return marked;
}

static float
drop_one (const CsScene *level, CsWorld *world, guint actor, gboolean *falling)
{
  g_autofree gboolean *family = mark_family (level, &actor, 1);
  Fall fall = {
    .world = world, .falling = falling, .down = cs_vec3_neg (level->units.up), .distance = INFINITY
  };

  for (guint i = 0; i < level->n_actors; i++) {
    fall.moving = cs_world_get_placed (world, i);
    if (family[i] && fall.moving.collider != NULL && !fall.moving.collider->desc->trigger)
      cs_tree_cast (&world->tree, (CsRay){ cs_aabb_center (world->bounds[i]), fall.down },
                    cs_aabb_half (world->bounds[i]), fall.distance, land_on, &fall);
  }
  for (guint i = 0; i < level->n_actors; i++) {
    CsTransform place = world->placements[i].transform;

    falling[i] &= !family[i];
    place.origin = cs_vec3_mul_add (place.origin, fall.down, fall.distance);
    if (family[i] && isfinite (fall.distance))
      cs_world_move (world, i, &place);
  }
  return fall.distance;
}

/* How high the lowest collider of the actor and its descendants is; infinite if they have none. */
static float
find_bottom (const CsScene *level, const CsWorld *world, guint actor)
{
  g_autofree gboolean *family = mark_family (level, &actor, 1);
  float bottom = INFINITY;

  for (guint i = 0; i < level->n_actors; i++) {
    if (family[i] && !cs_aabb_is_empty (world->bounds[i]))
      bottom = fminf (bottom, fminf (cs_vec3_dot (world->bounds[i].min, level->units.up),
                                     cs_vec3_dot (world->bounds[i].max, level->units.up)));
  }
  return bottom;
}

float *
cs_drop_measure (const CsScene *level, const CsWorld *world, const guint *actors, guint count)
{
  g_autoptr (CsWorld) trial = cs_world_new (level);
  g_autofree gboolean *falling = mark_family (level, actors, count);
  g_autofree float *bottoms = g_new (float, count);
  float *distances = g_new (float, count);

  for (guint i = 0; i < count; i++)
    bottoms[i] = find_bottom (level, world, actors[i]);
  cs_world_reuse (trial, world);
  cs_world_hydrate (trial, (CsWork){ 0 });
  for (guint n_done = 0; n_done < count; n_done++) {
    guint lowest = CS_NO_INDEX;

    for (guint i = 0; i < count; i++) {
      if (falling[actors[i]] && (lowest == CS_NO_INDEX || bottoms[i] < bottoms[lowest]))
        lowest = i;
    }
    distances[lowest] = drop_one (level, trial, actors[lowest], falling);
  }
  return distances;
}
