#include "collision/world.h"

#include <glib/gi18n-lib.h>

CsWorld *
cs_world_new (const CsScene *scene)
{
  CsWorld *world = g_new0 (CsWorld, 1);

  world->n_actors = scene->n_actors;
  world->placements = g_new (CsPlacement, scene->n_actors);
  world->bounds = g_new (CsAabb, scene->n_actors);
  for (guint i = 0; i < scene->n_actors; i++) {
    const CsColliderDesc *desc = scene->actors[i].collider;
    gboolean wanted = desc != NULL && desc->enabled && desc->n_shapes > 0;

    world->placements[i] =
      (CsPlacement){ wanted ? CS_HYDRATION_PENDING : CS_HYDRATION_NONE, NULL, scene->actors[i].transform };
    world->bounds[i] = CS_AABB_EMPTY;
  }
  return world;
}

void
cs_world_free (CsWorld *world)
{
  for (guint i = 0; i < world->n_actors; i++)
    g_clear_pointer (&world->placements[i].collider, cs_collider_unref);
  g_free (world->placements);
  g_free (world->bounds);
  g_free (world->changed_file);
  cs_tree_clear (&world->tree);
  g_free (world);
}

typedef struct {
  CsWorld *world;
  const CsScene *scene;
  GArray *firsts; /* For each distinct description, the first actor that has it */
} Hydration;

static void
cook_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Hydration *hydration = user_data;

  for (guint i = begin; i < end; i++) {
    guint actor = g_array_index (hydration->firsts, guint, i);
    CsPlacement *placement = &hydration->world->placements[actor];

    placement->collider = cs_collider_new (hydration->scene->actors[actor].collider);
    placement->hydration = placement->collider != NULL ? CS_HYDRATION_HYDRATED : CS_HYDRATION_FAILED;
  }
}

/* A little wider than exact, so that rounding does not hide two actors that touch. */
static CsAabb
placed_bounds (const CsCollider *collider, const CsTransform *transform)
{
  CsAabb bounds = cs_aabb_transform (collider->bounds, transform);

  return cs_aabb_grow (
    bounds, 1e-6f * cs_vec3_largest (cs_vec3_max (cs_vec3_abs (bounds.min), cs_vec3_abs (bounds.max))));
}

static void
update_bounds (CsWorld *world, guint actor)
{
  CsPlacement *placement = &world->placements[actor];

  if (placement->collider == NULL)
    return;
  world->bounds[actor] = placed_bounds (placement->collider, &placement->transform);
  if (!cs_aabb_is_finite (world->bounds[actor]) || !cs_transform_is_finite (&placement->transform)) {
    world->bounds[actor] = CS_AABB_EMPTY;
    placement->hydration = CS_HYDRATION_FAILED;
    g_clear_pointer (&placement->collider, cs_collider_unref);
  }
}

void
cs_world_hydrate (CsWorld *world, const CsScene *scene, CsWork work)
{
  g_autoptr (GHashTable) first_by_desc = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) firsts = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree const CsPlacement **leaders = g_new0 (const CsPlacement *, world->n_actors);
  Hydration hydration = { world, scene, firsts };

  g_assert (scene->n_actors == world->n_actors);

  for (guint i = 0; i < world->n_actors; i++) {
    if (world->placements[i].hydration != CS_HYDRATION_PENDING)
      continue;
    leaders[i] = g_hash_table_lookup (first_by_desc, scene->actors[i].collider);
    if (leaders[i] == NULL) {
      g_hash_table_insert (first_by_desc, scene->actors[i].collider, &world->placements[i]);
      g_array_append_val (firsts, i);
    }
  }
  cs_parallel_for (work, firsts->len, 128, cook_range, &hydration);

  /* Backwards, so that a leader's own placement cannot fail before its followers have their share. */
  for (guint i = world->n_actors; i-- > 0;) {
    if (leaders[i] != NULL) {
      world->placements[i].hydration = leaders[i]->hydration;
      world->placements[i].collider =
        leaders[i]->collider != NULL ? cs_collider_ref (leaders[i]->collider) : NULL;
    }
    update_bounds (world, i);
  }
  cs_tree_clear (&world->tree);
  world->tree = cs_tree_build (world->bounds, world->n_actors);
}

void
cs_world_move (CsWorld *world, guint actor, const CsTransform *transform)
{
  CsPlacement *placement = &world->placements[actor];

  placement->transform = *transform;
  if (placement->collider == NULL)
    return;
  world->bounds[actor] = placed_bounds (placement->collider, transform);
  cs_tree_move (&world->tree, actor, world->bounds[actor]);
}

void
cs_world_mark_stale (CsWorld *world, guint actor, const char *file)
{
  g_free (world->changed_file);
  world->changed_file = g_strdup (file);
  world->placements[actor].hydration = CS_HYDRATION_STALE;
}

typedef struct {
  const CsWorld *world;
  CsRay ray;
  CsWorldHit nearest;
} RayCast;

static float
cast_at_actor (guint actor, float max_distance, gpointer user_data)
{
  RayCast *cast = user_data;
  const CsPlacement *placement = &cast->world->placements[actor];
  CsHit hit;
  const CsPrimitive *primitive =
    cs_collider_cast_ray (placement->collider, &placement->transform, cast->ray, max_distance, &hit);

  if (primitive == NULL)
    return max_distance;
  cast->nearest = (CsWorldHit){ hit, actor, primitive->shape };
  return hit.distance;
}

gboolean
cs_world_cast_ray (const CsWorld *world, CsRay ray, float max_distance, CsWorldHit *hit)
{
  RayCast cast = { world, ray, { .actor = CS_NO_INDEX } };

  cs_tree_cast (&world->tree, ray, cs_vec3_splat (0), max_distance, cast_at_actor, &cast);
  if (cast.nearest.actor == CS_NO_INDEX)
    return FALSE;
  *hit = cast.nearest;
  return TRUE;
}

typedef struct {
  const CsWorld *world;
  const CsPlaced *moving;
  CsVec3 direction;
  guint ignored;
  CsWorldHit nearest;
} ShapeCast;

static float
sweep_at_actor (guint actor, float max_distance, gpointer user_data)
{
  ShapeCast *cast = user_data;
  CsPlaced still = cs_world_get_placed (cast->world, actor);
  CsHit hit;

  if (actor == cast->ignored || still.collider->desc->trigger ||
      !cs_pair_cast (cast->moving, cast->direction, max_distance, &still, &hit))
    return max_distance;
  cast->nearest = (CsWorldHit){ hit, actor, CS_NO_INDEX };
  return hit.distance;
}

gboolean
cs_world_cast (const CsWorld *world, const CsPlaced *moving, CsVec3 direction, float max_distance,
               guint ignored, CsWorldHit *hit)
{
  ShapeCast cast = { world, moving, direction, ignored, { .actor = CS_NO_INDEX } };
  CsAabb bounds = placed_bounds (moving->collider, &moving->transform);

  cs_tree_cast (&world->tree, (CsRay){ cs_aabb_center (bounds), direction }, cs_aabb_half (bounds),
                max_distance, sweep_at_actor, &cast);
  if (cast.nearest.actor == CS_NO_INDEX)
    return FALSE;
  *hit = cast.nearest;
  return TRUE;
}

const char *
cs_hydration_label (CsHydration hydration)
{
  static const char *const labels[] = {
    N_("nothing to hydrate"), N_("pending"), N_("hydrated"), N_("stale"), N_("failed"),
    };

  return _(labels[hydration]);
}
