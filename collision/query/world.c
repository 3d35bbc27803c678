#include "collision/query/world.h"

/* The small tree is built anew at each update, so it may hold only this many items besides those of the
 * update itself. Beyond that, the main tree is built again. */
#define MAX_IDLE_MOVED 64

static void
retain_item (gpointer data)
{
  const CsWorldItem *item = data;

  if (item->placement.collider != NULL)
    cs_collider_ref (item->placement.collider);
}

static void
release_item (gpointer data)
{
  g_clear_pointer (&((CsWorldItem *) data)->placement.collider, cs_collider_unref);
}

static const CsItemType item_type = { sizeof (CsWorldItem), retain_item, release_item };

/* The bounds are a little wider than exact, so that rounding does not hide two colliders that touch. */
static CsWorldItem
item_of (const CsPlacement *placement, gboolean moved)
{
  CsWorldItem item = { *placement, CS_AABB_EMPTY, moved };
  CsAabb bounds;

  if (placement->collider == NULL)
    return item;
  bounds = cs_aabb_transform (placement->collider->bounds, &placement->transform);
  bounds = cs_aabb_grow (
    bounds, 1e-6f * cs_vec3_largest (cs_vec3_max (cs_vec3_abs (bounds.min), cs_vec3_abs (bounds.max))));
  if (cs_aabb_is_finite (bounds))
    item.bounds = bounds;
  else
    item.placement.collider = NULL;
  return item;
}

static void
build_main_tree (CsWorld *world)
{
  g_autofree CsAabb *bounds = g_new (CsAabb, world->items.len);

  for (guint i = 0; i < world->moved->len; i++)
    ((CsWorldItem *) cs_paged_array_edit (&world->items, g_array_index (world->moved, guint, i)))->moved =
      FALSE;
  g_array_set_size (world->moved, 0);

  for (guint i = 0; i < world->items.len; i++)
    bounds[i] = cs_world_get_item (world, i)->bounds;
  world->main_tree = g_atomic_rc_box_new (CsTree);
  *world->main_tree = cs_tree_build (bounds, world->items.len);
}

static void
build_moved_tree (CsWorld *world)
{
  g_autofree CsAabb *bounds = g_new (CsAabb, world->moved->len);

  for (guint i = 0; i < world->moved->len; i++)
    bounds[i] = cs_world_get_item (world, g_array_index (world->moved, guint, i))->bounds;
  world->moved_tree = cs_tree_build (bounds, world->moved->len);
}

CsWorld *
cs_world_new (const CsPlacement *placements, guint count)
{
  CsWorld *world = g_atomic_rc_box_new0 (CsWorld);

  world->items.type = &item_type;
  world->moved = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < count; i++) {
    CsWorldItem item = item_of (&placements[i], FALSE);

    cs_paged_array_append (&world->items, &item);
  }
  build_main_tree (world);
  return world;
}

CsWorld *
cs_world_update (const CsWorld *world, const guint *indices, const CsPlacement *placements, guint count)
{
  CsWorld *next = g_atomic_rc_box_new0 (CsWorld);

  next->items = cs_paged_array_copy (&world->items);
  next->moved =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint)), world->moved->data, world->moved->len);
  for (guint i = 0; i < count; i++) {
    CsWorldItem item = item_of (&placements[i], TRUE);

    if (!cs_world_get_item (next, indices[i])->moved)
      g_array_append_val (next->moved, indices[i]);
    cs_paged_array_set (&next->items, indices[i], &item);
  }

  if (next->moved->len > count + MAX_IDLE_MOVED) {
    build_main_tree (next);
  } else {
    next->main_tree = g_atomic_rc_box_acquire (world->main_tree);
    build_moved_tree (next);
  }
  return next;
}

CsWorld *
cs_world_ref (CsWorld *world)
{
  return g_atomic_rc_box_acquire (world);
}

static void
clear_world (gpointer data)
{
  CsWorld *world = data;

  cs_paged_array_clear (&world->items);
  g_atomic_rc_box_release_full (world->main_tree, (GDestroyNotify) cs_tree_clear);
  g_array_unref (world->moved);
  cs_tree_clear (&world->moved_tree);
}

void
cs_world_unref (CsWorld *world)
{
  g_atomic_rc_box_release_full (world, clear_world);
}

guint
cs_world_count_colliders (const CsWorld *world)
{
  guint count = 0;

  for (guint i = 0; i < world->items.len; i++)
    count += cs_world_get_item (world, i)->placement.collider != NULL;
  return count;
}

/* A search of one of the two trees, on behalf of a caller who sees only the world. */
typedef struct {
  const CsWorld *world;
  gboolean in_moved_tree;
  CsTreeItemFunc visit;
  CsTreeCastFunc cast;
  gpointer user_data;
  float max_distance;
} Search;

/* The item that a tree's leaf stands for, or CS_NO_INDEX where the main tree is out of date. */
static guint
resolve_leaf (const Search *search, guint leaf)
{
  if (search->in_moved_tree)
    return g_array_index (search->world->moved, guint, leaf);
  return cs_world_get_item (search->world, leaf)->moved ? CS_NO_INDEX : leaf;
}

static gboolean
visit_leaf (guint leaf, gpointer user_data)
{
  const Search *search = user_data;
  guint item = resolve_leaf (search, leaf);

  return item == CS_NO_INDEX || search->visit (item, search->user_data);
}

gboolean
cs_world_query (const CsWorld *world, CsAabb bounds, CsTreeItemFunc func, gpointer user_data)
{
  Search search = { .world = world, .visit = func, .user_data = user_data };

  if (!cs_tree_query (world->main_tree, bounds, visit_leaf, &search))
    return FALSE;
  search.in_moved_tree = TRUE;
  return cs_tree_query (&world->moved_tree, bounds, visit_leaf, &search);
}

static float
cast_at_leaf (guint leaf, float max_distance, gpointer user_data)
{
  Search *search = user_data;
  guint item = resolve_leaf (search, leaf);

  search->max_distance =
    item != CS_NO_INDEX ? search->cast (item, max_distance, search->user_data) : max_distance;
  return search->max_distance;
}

void
cs_world_cast (const CsWorld *world, CsRay ray, CsVec3 extent, float max_distance, CsTreeCastFunc func,
               gpointer user_data)
{
  Search search = { .world = world, .cast = func, .user_data = user_data, .max_distance = max_distance };

  cs_tree_cast (world->main_tree, ray, extent, search.max_distance, cast_at_leaf, &search);
  search.in_moved_tree = TRUE;
  cs_tree_cast (&world->moved_tree, ray, extent, search.max_distance, cast_at_leaf, &search);
}

typedef struct {
  const CsWorld *world;
  CsRay ray;
  CsWorldHit nearest;
} RayCast;

static float
cast_ray_at_item (guint item, float max_distance, gpointer user_data)
{
  RayCast *cast = user_data;
  const CsPlacement *placement = &cs_world_get_item (cast->world, item)->placement;
  CsHit hit;
  const CsPrimitive *primitive =
    cs_collider_cast_ray (placement->collider, &placement->transform, cast->ray, max_distance, &hit);

  if (primitive == NULL)
    return max_distance;
  cast->nearest = (CsWorldHit){ hit, item, primitive->shape };
  return hit.distance;
}

gboolean
cs_world_cast_ray (const CsWorld *world, CsRay ray, float max_distance, CsWorldHit *hit)
{
  RayCast cast = { world, ray, { .item = CS_NO_INDEX } };

  cs_world_cast (world, ray, cs_vec3_splat (0), max_distance, cast_ray_at_item, &cast);
  if (cast.nearest.item == CS_NO_INDEX)
    return FALSE;
  *hit = cast.nearest;
  return TRUE;
}
