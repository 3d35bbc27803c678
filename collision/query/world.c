#include "collision/query/world.h"

/* The small tree is built anew at each update, so it may hold only this many items besides those of the
 * update itself. Beyond that, the main tree is built again. */
#define MAX_IDLE_MOVED 64

static const CsItemType item_type = { sizeof (CsWorldItem), NULL, NULL };

/* Sets the item's bounds, a little wider than exact so that rounding does not hide two colliders that touch.
 */
static void
measure (CsWorldItem *item)
{
  CsAabb bounds;

  item->bounds = CS_AABB_EMPTY;
  if (item->placement.collider == NULL)
    return;
  bounds = cs_aabb_transform (item->placement.collider->bounds, &item->placement.transform);
  bounds = cs_aabb_grow (
    bounds, 1e-6f * cs_vec3_largest (cs_vec3_max (cs_vec3_abs (bounds.min), cs_vec3_abs (bounds.max))));
  if (cs_aabb_is_finite (bounds))
    item->bounds = bounds;
  else
    item->placement.collider = NULL;
}

static void
keep_collider (GPtrArray *colliders, CsCollider *collider)
{
  if (collider != NULL)
    g_ptr_array_add (colliders, cs_collider_ref (collider));
}

static GPtrArray *
collider_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) cs_collider_unref);
}

/* Takes over @colliders. */
static CsMainTree *
main_tree_new (const CsAabb *bounds, guint count, GPtrArray *colliders)
{
  CsMainTree *main_tree = g_atomic_rc_box_new (CsMainTree);

  *main_tree = (CsMainTree){ cs_tree_build (bounds, count), colliders };
  return main_tree;
}

static void
clear_main_tree (gpointer data)
{
  CsMainTree *main_tree = data;

  cs_tree_clear (&main_tree->tree);
  g_ptr_array_unref (main_tree->colliders);
}

/* Takes the moved items back into a new main tree. */
static void
rebuild_main_tree (CsWorld *world)
{
  g_autofree CsAabb *bounds = g_new (CsAabb, world->items.len);
  GPtrArray *colliders = collider_array_new ();

  for (guint i = 0; i < world->moved->len; i++)
    ((CsWorldItem *) cs_paged_array_edit (&world->items, g_array_index (world->moved, guint, i)))->moved =
      FALSE;
  g_array_set_size (world->moved, 0);

  for (guint i = 0; i < world->items.len; i++) {
    bounds[i] = cs_world_get_item (world, i)->bounds;
    keep_collider (colliders, cs_world_get_item (world, i)->placement.collider);
  }
  world->main_tree = main_tree_new (bounds, world->items.len, colliders);
}

static void
build_moved_tree (CsWorld *world)
{
  g_autofree CsAabb *bounds = g_new (CsAabb, world->moved->len);

  world->moved_colliders = collider_array_new ();
  for (guint i = 0; i < world->moved->len; i++) {
    const CsWorldItem *item = cs_world_get_item (world, g_array_index (world->moved, guint, i));

    bounds[i] = item->bounds;
    keep_collider (world->moved_colliders, item->placement.collider);
  }
  world->moved_tree = cs_tree_build (bounds, world->moved->len);
}

CsWorldBuilder
cs_world_builder_new (guint count)
{
  return (CsWorldBuilder){ cs_paged_array_sized (&item_type, count), g_new (guint, count) };
}

void
cs_world_builder_clear (CsWorldBuilder *builder)
{
  cs_paged_array_clear (&builder->items);
  g_clear_pointer (&builder->collider_indices, g_free);
}

typedef struct {
  CsWorldBuilder *builder;
  CsCollider *const *colliders;
  CsAabb *bounds;
} Placing;

static void
place_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Placing *placing = user_data;

  for (guint i = begin; i < end; i++) {
    CsWorldItem *item = cs_paged_array_fill (&placing->builder->items, i);
    guint collider = placing->builder->collider_indices[i];

    item->placement.collider = collider != CS_NO_INDEX ? placing->colliders[collider] : NULL;
    item->moved = FALSE;
    measure (item);
    placing->bounds[i] = item->bounds;
  }
}

CsWorld *
cs_world_builder_end (CsWorldBuilder *builder, CsCollider *const *colliders, guint n_colliders,
                      guint n_threads)
{
  CsWorld *world = g_atomic_rc_box_new0 (CsWorld);
  g_autofree CsAabb *bounds = g_new (CsAabb, builder->items.len);
  GPtrArray *kept = collider_array_new ();

  for (guint i = 0; i < n_colliders; i++)
    keep_collider (kept, colliders[i]);
  cs_parallel_for ((CsWork){ .n_threads = n_threads }, builder->items.len, 16384, place_range,
                   &(Placing){ builder, colliders, bounds });

  world->items = builder->items;
  builder->items = (CsPagedArray){ .type = &item_type };
  world->moved = g_array_new (FALSE, FALSE, sizeof (guint));
  world->main_tree = main_tree_new (bounds, world->items.len, kept);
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
    CsWorldItem *item = cs_paged_array_edit (&next->items, indices[i]);

    if (!item->moved)
      g_array_append_val (next->moved, indices[i]);
    item->placement = placements[i];
    item->moved = TRUE;
    measure (item);
  }

  if (next->moved->len > count + MAX_IDLE_MOVED) {
    rebuild_main_tree (next);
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
  g_atomic_rc_box_release_full (world->main_tree, clear_main_tree);
  g_clear_pointer (&world->moved_colliders, g_ptr_array_unref);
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

  if (!cs_tree_query (&world->main_tree->tree, bounds, visit_leaf, &search))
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

  cs_tree_cast (&world->main_tree->tree, ray, extent, search.max_distance, cast_at_leaf, &search);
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
