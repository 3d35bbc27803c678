#include "collision/query/tree-query.h"

#include "collision/query/kernels.h"

gboolean
cs_tree_query (const CsTree *tree, CsAabb bounds, CsTreeItemFunc func, gpointer user_data)
{
  const CsKernels *kernels = cs_kernels ();
  gint32 stack[CS_TREE_STACK];
  guint n_waiting = tree->n_nodes > 0;

  stack[0] = 0;
  while (n_waiting > 0) {
    const CsTreeNode *node = &tree->nodes[stack[--n_waiting]];

    for (guint lanes = kernels->overlapping_lanes (node, &bounds); lanes != 0;) {
      gint32 child = node->children[cs_take_lane (&lanes)];

      if (child >= 0)
        stack[n_waiting++] = child;
      else if (!func ((guint) ~child, user_data))
        return FALSE;
    }
  }
  return TRUE;
}

typedef struct {
  const CsTreeNode *nodes;
  const CsKernels *kernels;
  CsTreePairFunc func;
  gpointer user_data;
} PairSearch;

static gboolean visit_lanes (const PairSearch *search, const CsTreeNode *a, guint lane, const CsTreeNode *b,
                             guint wanted);

/* The pairs with one item below each of two lanes that overlap. Nodes are opened on the two sides in turn. */
static gboolean
visit_pair (const PairSearch *search, const CsTreeNode *a, guint lane_a, const CsTreeNode *b, guint lane_b)
{
  gint32 child_a = a->children[lane_a], child_b = b->children[lane_b];

  if (child_a >= 0)
    return visit_lanes (search, b, lane_b, &search->nodes[child_a], G_MAXUINT);
  if (child_b >= 0)
    return visit_lanes (search, a, lane_a, &search->nodes[child_b], G_MAXUINT);
  return search->func ((guint) ~child_a, (guint) ~child_b, search->user_data);
}

/* One lane of @a against the @wanted lanes of @b. */
static gboolean
visit_lanes (const PairSearch *search, const CsTreeNode *a, guint lane, const CsTreeNode *b, guint wanted)
{
  CsAabb bounds = cs_tree_node_lane (a, lane);

  for (guint lanes = search->kernels->overlapping_lanes (b, &bounds) & wanted; lanes != 0;) {
    if (!visit_pair (search, a, lane, b, cs_take_lane (&lanes)))
      return FALSE;
  }
  return TRUE;
}

gboolean
cs_tree_query_pairs (const CsTree *tree, guint node, CsTreePairFunc func, gpointer user_data)
{
  const PairSearch search = { tree->nodes, cs_kernels (), func, user_data };

  for (guint lane = 1; lane < CS_TREE_WIDTH; lane++) {
    if (!visit_lanes (&search, &tree->nodes[node], lane, &tree->nodes[node], (1u << lane) - 1))
      return FALSE;
  }
  return TRUE;
}

/* A search by distance: along a ray if it has one, else from bounds. */
typedef struct {
  const CsTreeNode *nodes;
  const CsRay *ray;
  CsAabb bounds; /* With a ray, the moving box at the ray's origin */
  CsTreeCastFunc func;
  gpointer user_data;
} Approach;

/* Infinite if the moving bounds never meet @target. */
static float
distance_along (CsAabb bounds, CsVec3 direction, CsAabb target)
{
  float enter = 0, leave = INFINITY;

  for (int axis = 0; axis < 3; axis++) {
    float speed = cs_vec3_get (direction, axis);
    float low = cs_vec3_get (target.min, axis) - cs_vec3_get (bounds.max, axis);
    float high = cs_vec3_get (target.max, axis) - cs_vec3_get (bounds.min, axis);

    if (speed != 0) {
      float from = (speed > 0 ? low : high) / speed, to = (speed > 0 ? high : low) / speed;

      enter = MAX (enter, from);
      leave = MIN (leave, to);
    } else if (low > 0 || high < 0) {
      return INFINITY;
    }
  }

  /* The factor covers the rounding above, so that flat bounds are not missed. */
  enter *= 0.99999f;
  return enter <= leave ? enter : INFINITY;
}

static float
distance_to (const Approach *approach, CsAabb target)
{
  const CsAabb bounds = approach->bounds;

  if (cs_aabb_is_empty (target))
    return INFINITY;
  if (approach->ray != NULL)
    return distance_along (bounds, approach->ray->direction, target);
  return cs_vec3_length (
    cs_vec3_max (cs_vec3_max (cs_vec3_sub (target.min, bounds.max), cs_vec3_sub (bounds.min, target.max)),
                 cs_vec3_splat (0)));
}

static float
approach_node (const Approach *approach, const CsTreeNode *node, float max_distance)
{
  float distances[CS_TREE_WIDTH];

  for (guint lane = 0; lane < CS_TREE_WIDTH; lane++)
    distances[lane] = distance_to (approach, cs_tree_node_lane (node, lane));

  for (;;) {
    guint nearest = 0;
    gint32 child;

    for (guint lane = 1; lane < CS_TREE_WIDTH; lane++)
      nearest = distances[lane] < distances[nearest] ? lane : nearest;
    if (!(distances[nearest] <= max_distance && distances[nearest] < INFINITY))
      return max_distance;
    distances[nearest] = INFINITY;
    child = node->children[nearest];
    max_distance = child < 0 ? approach->func ((guint) ~child, max_distance, approach->user_data)
                             : approach_node (approach, &approach->nodes[child], max_distance);
  }
}

void
cs_tree_cast (const CsTree *tree, CsRay ray, CsVec3 extent, float max_distance, CsTreeCastFunc func,
              gpointer user_data)
{
  if (tree->n_nodes > 0)
    approach_node (&(Approach){ tree->nodes, &ray, cs_aabb_around (ray.origin, extent), func, user_data },
                   tree->nodes, max_distance);
}

void
cs_tree_query_near (const CsTree *tree, CsAabb bounds, float max_distance, CsTreeCastFunc func,
                    gpointer user_data)
{
  if (tree->n_nodes > 0)
    approach_node (&(Approach){ tree->nodes, NULL, bounds, func, user_data }, tree->nodes, max_distance);
}
