/* Queries on a CsTree: by overlap, along a ray and by distance. */
#pragma once

#include "collision/query/tree.h"

/* Returns whether to go on. */
typedef gboolean (*CsTreeItemFunc) (guint item, gpointer user_data);
typedef gboolean (*CsTreePairFunc) (guint a, guint b, gpointer user_data);

/* Tests an item, and returns the distance within which the search goes on. */
typedef float (*CsTreeCastFunc) (guint item, float max_distance, gpointer user_data);

/* Visits the items that overlap @bounds, which must be finite. Returns FALSE if @func stopped it. */
gboolean cs_tree_query (const CsTree *tree, CsAabb bounds, CsTreeItemFunc func, gpointer user_data);

/* Visits the overlapping pairs whose lowest common node is @node. Over all nodes that is every pair once, and
 * in linear time. Returns FALSE if @func stopped it. */
gboolean cs_tree_query_pairs (const CsTree *tree, guint node, CsTreePairFunc func, gpointer user_data);

/* Visits the items that a box of half size @extent meets while its centre runs along @ray. */
void cs_tree_cast (const CsTree *tree, CsRay ray, CsVec3 extent, float max_distance, CsTreeCastFunc func,
                   gpointer user_data);

/* Visits the items that are nearer to @bounds than @max_distance, the nearest first as far as it can tell. */
void cs_tree_query_near (const CsTree *tree, CsAabb bounds, float max_distance, CsTreeCastFunc func,
                         gpointer user_data);
