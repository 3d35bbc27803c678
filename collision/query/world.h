/* Placed colliders under a tree, for finding those that meet each other, a box or a ray. */
#pragma once

#include "collision/base/paged-array.h"
#include "collision/base/parallel.h"
#include "collision/query/pair.h"

/* Marks the overlaps that are intended, and so are not clashes. All zeros exempts nothing. */
typedef struct {
  guint group;     /* Items with the same group, other than 0, do not clash: the segments of a hose */
  gboolean exempt; /* It clashes with nothing: a sticker, or a trigger */

  /* Collision layers, as the bits that differ from the usual: a member of layer 0 alone, which meets all. */
  guint32 memberships;
  guint32 filters;
} CsClashFilter;

static inline void
cs_clash_filter_set_layers (CsClashFilter *filter, guint32 memberships, guint32 filters)
{
  filter->memberships = memberships ^ 1u;
  filter->filters = ~filters;
}

/* Whether each is a member of a layer that the other's filters let through. */
static inline gboolean
cs_clash_filter_layers_meet (CsClashFilter a, CsClashFilter b)
{
  return ((a.memberships ^ 1u) & ~b.filters) != 0 && ((b.memberships ^ 1u) & ~a.filters) != 0;
}

/* One item of a world. Items are known by their index. */
typedef struct {
  CsCollider *collider; /* NULL for an item that only keeps its index taken */
  CsTransform transform;
  CsClashFilter filter;
} CsPlacement;

typedef struct {
  CsPlacement placement;
  CsAabb bounds;  /* In the world; empty if it has no collider */
  gboolean moved; /* It has been replaced since the main tree was built */
} CsWorldItem;

/* The tree over the items that have not moved. Counted by reference. */
typedef struct {
  CsTree tree;
  GPtrArray *colliders; /* References to theirs */
} CsMainTree;

/* Counted by reference and never changed, so any thread may query it. An updated world shares the main tree
 * with the one before, and has a small tree of its own for the items that have moved. */
typedef struct {
  CsPagedArray items; /* CsWorldItem */
  CsMainTree *main_tree;
  GArray *moved;              /* The indices of the moved items, as guint */
  CsTree moved_tree;          /* Over positions in @moved */
  GPtrArray *moved_colliders; /* References to theirs; NULL if none has moved */
} CsWorld;

/* Makes a world whose colliders may yet have to be cooked, without having it in memory twice. A placement
 * whose bounds are not finite loses its collider. */
typedef struct {
  CsPagedArray items;
  guint
    *collider_indices; /* For each item, to be set by the caller: its collider's, or CS_NO_INDEX for none */
} CsWorldBuilder;

CsWorldBuilder cs_world_builder_new (guint count);
void cs_world_builder_clear (CsWorldBuilder *builder);

/* For the caller to set the transform and the filter of. */
static inline CsPlacement *
cs_world_builder_get_placement (CsWorldBuilder *builder, guint index)
{
  return &((CsWorldItem *) cs_paged_array_fill (&builder->items, index))->placement;
}

/* Takes over the items, and adds references to the @n_colliders that they name by index. One may be NULL. */
CsWorld *cs_world_builder_end (CsWorldBuilder *builder, CsCollider *const *colliders, guint n_colliders,
                               guint n_threads);

/* A world like @world, but with @placements at these @indices. The cost does not grow with the size of the
 * world, except that the main tree is rebuilt once many items have moved. */
CsWorld *cs_world_update (const CsWorld *world, const guint *indices, const CsPlacement *placements,
                          guint count);

CsWorld *cs_world_ref (CsWorld *world);
void cs_world_unref (CsWorld *world);

static inline const CsWorldItem *
cs_world_get_item (const CsWorld *world, guint index)
{
  return cs_paged_array_get (&world->items, index);
}

/* The collider and the transform of the item at @index. The collider may be NULL. */
static inline CsPlacedCollider
cs_world_get_placed (const CsWorld *world, guint index)
{
  const CsPlacement *placement = &cs_world_get_item (world, index)->placement;

  return (CsPlacedCollider){ placement->collider, placement->transform };
}

/* How many items have a collider. */
guint cs_world_count_colliders (const CsWorld *world);

/* Visits the items whose bounds overlap @bounds. Returns FALSE if @func stopped it. */
gboolean cs_world_query (const CsWorld *world, CsAabb bounds, CsTreeItemFunc func, gpointer user_data);

/* Visits the items whose bounds a box of half size @extent meets while its centre runs along @ray. */
void cs_world_cast (const CsWorld *world, CsRay ray, CsVec3 extent, float max_distance, CsTreeCastFunc func,
                    gpointer user_data);

typedef struct {
  CsHit hit;
  guint item;
  guint shape;
} CsWorldHit;

/* Returns whether @ray meets a collider within @max_distance, and only then sets @hit to the nearest. Filters
 * are about clashes, and play no part here. */
gboolean cs_world_cast_ray (const CsWorld *world, CsRay ray, float max_distance, CsWorldHit *hit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsWorldBuilder, cs_world_builder_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsWorld, cs_world_unref)
