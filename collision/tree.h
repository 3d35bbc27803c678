/* A bounding volume tree with eight children to a node, laid out so that one vector instruction tests them
 * all. Items are known by their position in the array that the tree was built from. */
#pragma once

#include "collision/aabb.h"

#define CS_TREE_WIDTH 8

/* A search never has more nodes waiting than this. */
#define CS_TREE_STACK 1024

typedef struct {
  float min[3][CS_TREE_WIDTH]; /* Lanes that are not in use have empty bounds */
  float max[3][CS_TREE_WIDTH];
  gint32 children[CS_TREE_WIDTH]; /* A node's index, or the complement of an item's */
} CsTreeNode;

typedef struct {
  CsTreeNode *nodes; /* The root comes first, and a parent before its children */
  guint n_nodes;
} CsTree;

/* Items whose bounds are empty are left out. The others must be finite. */
CsTree cs_tree_build (const CsAabb *bounds, guint n_items);
void cs_tree_clear (CsTree *tree);

static inline CsAabb
cs_tree_node_lane (const CsTreeNode *node, guint lane)
{
  return (CsAabb){ { node->min[0][lane], node->min[1][lane], node->min[2][lane] },
                   { node->max[0][lane], node->max[1][lane], node->max[2][lane] } };
}

CsAabb cs_tree_bounds (const CsTree *tree);

/* Tests an item, and returns the distance within which the search goes on. */
typedef float (*CsTreeCastFunc) (guint item, float max_distance, gpointer user_data);

/* Visits the items that a box of half size @extent meets while its centre runs along @ray. */
void cs_tree_cast (const CsTree *tree, CsRay ray, CsVec3 extent, float max_distance, CsTreeCastFunc func,
                   gpointer user_data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsTree, cs_tree_clear)
