/* A bounding volume tree with eight children to a node, laid out so that one vector instruction tests them
 * all. Items are known by their position in the array that the tree was built from. */
#pragma once

#include "collision/math/aabb.h"

#define CS_TREE_WIDTH 8

/* The size of a traversal stack that no search can overflow. */
#define CS_TREE_STACK 1024

typedef struct {
  float min[3][CS_TREE_WIDTH]; /* Lanes that are not in use have empty bounds */
  float max[3][CS_TREE_WIDTH];
  gint32 children[CS_TREE_WIDTH]; /* A child node's index, or for a leaf ~index of its item */
} CsTreeNode;

typedef struct {
  CsTreeNode *nodes; /* The root comes first, and a parent before its children */
  guint n_nodes;
  guint n_items;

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

/* Removes the lowest bit of @lanes, and returns its position. */
static inline guint
cs_take_lane (guint *lanes)
{
  guint lane = (guint) __builtin_ctz (*lanes);

  *lanes &= *lanes - 1;
  return lane;
}

CsAabb cs_tree_bounds (const CsTree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsTree, cs_tree_clear)
