#include "collision/query/world.h"

#include <glib/gi18n-lib.h>

/* In metres. Physics engines leave a resting body a few times this deep. */
#define LEVEL_SLOP 5e-4f

static guint
kind_of (CsWorld *world, GHashTable *kinds, CsColliderDesc *desc)
{
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (kinds, desc));

  if (known > 0)
    return known - 1;
  g_ptr_array_add (world->descs, cs_collider_desc_ref (desc));
  g_hash_table_insert (kinds, desc, GUINT_TO_POINTER (world->descs->len));
  return world->descs->len - 1;
}

/* Hydration applies a scale that is no affine map to the shapes themselves. */
static CsColliderDesc *
describe_in_place (const CsActor *actor, CsTransform *placement)
{
  CsColliderDesc *desc;

  if (!actor->scale_resizes_shapes || cs_vec3_equal (actor->pose.scale, cs_vec3_splat (1)))
    return cs_collider_desc_ref (actor->collider);
  desc = cs_collider_desc_copy (actor->collider, FALSE);
  for (guint i = 0; i < actor->collider->n_shapes; i++)
    cs_collider_desc_add (desc, cs_shape_copy ((CsShape[]){ cs_actor_get_shape (actor, i, placement) }));
  return desc;
}

CsWorld *
cs_world_new (const CsScene *scene)
{
  CsWorld *world = g_new0 (CsWorld, 1);
  g_autoptr (GHashTable) kinds = g_hash_table_new (NULL, NULL);

  world->n_actors = scene->n_actors;
  world->placements = g_new (CsPlacement, scene->n_actors);
  world->bounds = g_new (CsAabb, scene->n_actors);
  world->descs = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_collider_desc_unref);
  world->slop = scene->kind == CS_SCENE_LEVEL ? LEVEL_SLOP : 0;
  for (guint i = 0; i < scene->n_actors; i++) {
    const CsActor *actor = &scene->actors[i];
    CsPlacement *placement = &world->placements[i];

    *placement = (CsPlacement){ .transform = actor->transform, .exemption = actor->exemption };
    world->bounds[i] = CS_AABB_EMPTY;
    if (actor->collider == NULL || !actor->collider->enabled || actor->collider->n_shapes == 0 ||
        actor->body.disabled)
      continue;
    placement->hydration = CS_HYDRATION_PENDING;
    if (scene->kind != CS_SCENE_LEVEL) {
      placement->kind = kind_of (world, kinds, actor->collider);
    } else if (actor->scale_resizes_shapes || cs_transform_determinant (&actor->transform) != 0) {
      g_autoptr (CsColliderDesc) desc = describe_in_place (actor, &placement->transform);

      placement->kind = kind_of (world, kinds, desc);
    } else {
      placement->hydration = CS_HYDRATION_FAILED;
    }
  }
  world->colliders = g_new0 (CsCollider *, world->descs->len);
  return world;
}

void
cs_world_free (CsWorld *world)
{
  for (guint i = 0; i < world->descs->len; i++)
    g_clear_pointer (&world->colliders[i], cs_collider_unref);
  g_free (world->colliders);
  g_ptr_array_unref (world->descs);
  g_free (world->placements);
  g_free (world->bounds);
  g_free (world->changed_file);
  cs_tree_clear (&world->tree);
  g_free (world);
}

void
cs_world_reuse (CsWorld *world, const CsWorld *previous)
{
  g_autoptr (GHashTable) cooked = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < previous->descs->len; i++)
    g_hash_table_insert (cooked, g_ptr_array_index (previous->descs, i), previous->colliders[i]);
  for (guint i = 0; i < world->descs->len; i++) {
    CsCollider *collider = g_hash_table_lookup (cooked, g_ptr_array_index (world->descs, i));

    world->colliders[i] = collider != NULL ? cs_collider_ref (collider) : NULL;
  }
}

static void
cook_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const CsWorld *world = user_data;

  for (guint i = begin; i < end; i++) {
    if (world->colliders[i] == NULL)
      world->colliders[i] = cs_collider_new (g_ptr_array_index (world->descs, i));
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
place_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const CsWorld *world = user_data;

  for (guint i = begin; i < end; i++) {
    CsPlacement *placement = &world->placements[i];
    CsCollider *collider =
      placement->hydration == CS_HYDRATION_PENDING ? world->colliders[placement->kind] : NULL;
    CsAabb bounds = collider != NULL ? placed_bounds (collider, &placement->transform) : CS_AABB_EMPTY;

    /* A transform that is not finite shows in the bounds. */
    if (cs_aabb_is_finite (bounds)) {
      placement->hydration = CS_HYDRATION_HYDRATED;
      placement->collider = collider;
      world->bounds[i] = bounds;
    } else if (placement->hydration == CS_HYDRATION_PENDING) {
      placement->hydration = CS_HYDRATION_FAILED;
    }
  }
}

void
cs_world_hydrate (CsWorld *world, CsWork work)
{
  if (cs_parallel_for (work, world->descs->len, 128, cook_range, world))
    cs_parallel_for (work, world->n_actors, 16384, place_range, world);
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

const char *
cs_hydration_label (CsHydration hydration)
{
  static const char *const labels[] = {
    N_ ("nothing to hydrate"), N_ ("pending"), N_ ("hydrated"), N_ ("stale"), N_ ("failed"),
  };

  return _ (labels[hydration]);
}
