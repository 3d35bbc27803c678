/* This file is compiled twice, like surface/search.c: plainly, and with CS_LANES_AVX2. Both give the same
 * bits.
 */
#include "collision/plastic/crossing.h"

#include "collision/surface/lanes.h"
#include "collision/surface/search.h"

/* Triangles are cut this far behind each other's planes, so that an edge that lies in a plane is no special
 * case. */
#define CUT_DEPTH 0.02f

typedef struct Walk Walk;

/* A walk through the pairs of triangles that come near each other. */
struct Walk {
  const CsPlasticPair *pair;
  float margin;

  /* A fixed triangle counts if it has a corner below @below and one above @above, from the moving one's
   * plane. */
  float below;
  float above;

  gboolean (*visit) (const Walk *walk, const CsTriangle *fixed,
                     const CsTriangle *moving); /* FALSE stops it */
  CsCrossingFunc func;
  CsNearFunc near_func;
  gpointer user_data;
};

static CsTriangle
get_triangle (const CsShellLeaves *leaves, guint lane, const CsTransform *placement)
{
  CsTriangle triangle;
  const CsVec3 *p = triangle.points;

  for (int i = 0; i < 3; i++) {
    CsVec3 point = { leaves->corners[i][0][lane], leaves->corners[i][1][lane], leaves->corners[i][2][lane] };

    triangle.points[i] = placement != NULL ? cs_transform_point (placement, point) : point;
  }
  triangle.normal = cs_vec3_normalize (cs_vec3_cross (cs_vec3_sub (p[1], p[0]), cs_vec3_sub (p[2], p[0])));
  if (placement != NULL && cs_transform_determinant (placement) < 0)
    triangle.normal = cs_vec3_neg (triangle.normal);
  return triangle;
}

static inline guint
lanes_overlapping (const CsTreeNode *node, CsAabb bounds)
{
  CsLanes3 below = cs_lanes3_sub (cs_lanes3_load (node->min), cs_lanes3_splat (bounds.max));
  CsLanes3 above = cs_lanes3_sub (cs_lanes3_splat (bounds.min), cs_lanes3_load (node->max));
  CsLanes gap = cs_lanes_max (cs_lanes_max (cs_lanes_max (below.x, below.y), below.z),
                              cs_lanes_max (cs_lanes_max (above.x, above.y), above.z));

  return cs_lanes_less (gap, cs_lanes_splat (0));
}

static inline guint
lanes_across_plane (const Walk *walk, const CsShellLeaves *leaves, const CsTriangle *moving)
{
  float level = cs_vec3_dot (moving->normal, moving->points[0]);
  CsLanes a = cs_lanes3_along (cs_lanes3_load (leaves->corners[0]), moving->normal);
  CsLanes b = cs_lanes3_along (cs_lanes3_load (leaves->corners[1]), moving->normal);
  CsLanes c = cs_lanes3_along (cs_lanes3_load (leaves->corners[2]), moving->normal);

  return cs_lanes_less (cs_lanes_min (cs_lanes_min (a, b), c), cs_lanes_splat (level + walk->below)) &
         cs_lanes_less (cs_lanes_splat (level + walk->above), cs_lanes_max (cs_lanes_max (a, b), c));
}

/* The nodes of the fixed part's tree that are still of interest. */
typedef struct {
  gint32 nodes[CS_TREE_STACK];
  guint len;
} Stack;

static inline void
push_children (Stack *stack, const CsTreeNode *node, guint lanes)
{
  while (lanes != 0)
    stack->nodes[stack->len++] = node->children[cs_take_lane (&lanes)];
}

static gboolean
walk_triangle (const Walk *walk, const CsTriangle *moving, gint32 root)
{
  const CsShell *shell = &walk->pair->fixed->shell;
  const CsVec3 *p = moving->points;
  CsAabb bounds =
    cs_aabb_grow (cs_aabb_add_point (cs_aabb_add_point ((CsAabb){ p[0], p[0] }, p[1]), p[2]), walk->margin);
  Stack stack;

  for (stack.nodes[0] = root, stack.len = 1; stack.len > 0;) {
    gint32 index = stack.nodes[--stack.len];
    const CsShellLeaves *leaves = &shell->leaves[index];
    guint lanes = lanes_overlapping (&shell->tree.nodes[index], bounds), met = lanes & leaves->lanes;

    push_children (&stack, &shell->tree.nodes[index], lanes & ~met);
    if (met != 0)
      met &= lanes_across_plane (walk, leaves, moving);
    while (met != 0) {
      CsTriangle fixed = get_triangle (leaves, cs_take_lane (&met), NULL);

      if (!walk->visit (walk, &fixed, moving))
        return FALSE;
    }
  }
  return TRUE;
}

/* The lowest node from @root down that has all triangles near @bounds below it, or -1 if there are none. */
static gint32
narrow_down (const CsShell *shell, gint32 root, CsAabb bounds)
{
  guint lanes = lanes_overlapping (&shell->tree.nodes[root], bounds);
  gint32 found = -1;

  if (lanes & shell->leaves[root].lanes)
    return root;
  while (lanes != 0) {
    gint32 below = narrow_down (shell, shell->tree.nodes[root].children[cs_take_lane (&lanes)], bounds);

    if (below >= 0 && found >= 0)
      return root;
    found = MAX (found, below);
  }
  return found;
}

/* Walks the moving triangles below @index against the fixed ones below @root, within @region. */
static gboolean
walk_node (const Walk *walk, gint32 index, gint32 root, CsAabb region)
{
  const CsPlasticPair *pair = walk->pair;
  const CsTreeNode *node = &pair->moving->shell.tree.nodes[index];

  for (guint lanes = lanes_overlapping (node, region); lanes != 0;) {
    guint lane = cs_take_lane (&lanes);

    if (node->children[lane] < 0) {
      CsTriangle moving = get_triangle (&pair->moving->shell.leaves[index], lane, &pair->placement);

      if (!walk_triangle (walk, &moving, root))
        return FALSE;
    } else {
      CsAabb bounds = cs_aabb_transform (cs_tree_node_lane (node, lane), &pair->placement);
      gint32 nearer = narrow_down (&pair->fixed->shell, root, cs_aabb_grow (bounds, walk->margin));

      if (nearer >= 0 && !walk_node (walk, node->children[lane], nearer, region))
        return FALSE;
    }
  }
  return TRUE;
}

/* Returns FALSE if the walk was stopped. It is left out if the parts' bounds are more than @gap apart. */
static gboolean
walk_pair (const Walk *walk, float gap)
{
  const CsPlasticPair *pair = walk->pair;
  CsAabb fixed = pair->fixed->shell.bounds, moving = pair->moving->shell.bounds;

  if (cs_plastic_is_empty (pair->fixed) || cs_plastic_is_empty (pair->moving) ||
      !cs_aabb_overlaps (cs_aabb_grow (fixed, gap), cs_aabb_transform (moving, &pair->placement)) ||
      !cs_aabb_overlaps (cs_aabb_transform (cs_aabb_grow (fixed, gap), &pair->inverse), moving))
    return TRUE;
  return walk_node (walk, 0, 0, cs_aabb_transform (cs_aabb_grow (fixed, walk->margin), &pair->inverse));
}

/* Sets @ends to where @triangle passes through the plane of @other, if it does and reaches behind it. */
static gboolean
cut (const CsTriangle *triangle, const CsTriangle *other, CsVec3 ends[2])
{
  const CsVec3 *p = triangle->points;
  float heights[3];
  int n_ends = 0;

  for (int i = 0; i < 3; i++)
    heights[i] = cs_vec3_dot (other->normal, cs_vec3_sub (p[i], other->points[0])) + CUT_DEPTH;
  if (!(cs_vec3_smallest (cs_vec3 (heights[0], heights[1], heights[2])) < CUT_DEPTH - CS_TOUCH_DEPTH))
    return FALSE;
  for (int i = 0, last = 2; i < 3 && n_ends < 2; last = i++) {
    if ((heights[i] < 0) != (heights[last] < 0))
      ends[n_ends++] =
        cs_vec3_mul_add (p[last], cs_vec3_sub (p[i], p[last]), heights[last] / (heights[last] - heights[i]));
  }
  return n_ends == 2;
}

static gboolean
visit_crossing (const Walk *walk, const CsTriangle *fixed, const CsTriangle *moving)
{
  CsCrossing crossing = { .normals = { fixed->normal, moving->normal } };
  CsVec3 ours[2], theirs[2], line;
  float length, from, to, low, high;

  if (!cut (moving, fixed, theirs) || !cut (fixed, moving, ours))
    return TRUE;
  length = cs_vec3_distance (ours[0], ours[1]);
  line = cs_vec3_normalize (cs_vec3_sub (ours[1], ours[0]));
  from = cs_vec3_dot (cs_vec3_sub (theirs[0], ours[0]), line);
  to = cs_vec3_dot (cs_vec3_sub (theirs[1], ours[0]), line);
  low = fmaxf (fminf (from, to), 0);
  high = fminf (fmaxf (from, to), length);
  if (!(high - low > CS_TOUCH_DEPTH))
    return TRUE;
  crossing.ends[0] = cs_vec3_mul_add (ours[0], line, low);
  crossing.ends[1] = cs_vec3_mul_add (ours[0], line, high);
  return walk->func (&crossing, walk->user_data);
}

static void
foreach_crossing (const CsPlasticPair *pair, CsCrossingFunc func, gpointer user_data)
{
  walk_pair (&(Walk){ pair, CUT_DEPTH, -CS_TOUCH_DEPTH, -CUT_DEPTH, visit_crossing, func, NULL, user_data },
             -CS_TOUCH_DEPTH);
}

static CsVec3
project (const CsTriangle *triangle, CsVec3 axis)
{
  const CsVec3 *p = triangle->points;

  return cs_vec3 (cs_vec3_dot (p[0], axis), cs_vec3_dot (p[1], axis), cs_vec3_dot (p[2], axis));
}

static gboolean
separates (CsVec3 axis, const CsTriangle *a, const CsTriangle *b, float gap)
{
  CsVec3 ours = project (a, axis), theirs = project (b, axis);

  gap = gap * cs_vec3_length (axis) + 1e-3f;
  return cs_vec3_smallest (ours) - cs_vec3_largest (theirs) > gap ||
         cs_vec3_smallest (theirs) - cs_vec3_largest (ours) > gap;
}

/* Goes on for as long as some axis keeps the two triangles more than the margin apart. */
static gboolean
visit_until_touch (const Walk *walk, const CsTriangle *fixed, const CsTriangle *moving)
{
  if (separates (fixed->normal, fixed, moving, walk->margin))
    return TRUE;
  for (int i = 0; i < 3; i++) {
    CsVec3 ours = cs_vec3_sub (fixed->points[(i + 1) % 3], fixed->points[i]);

    if (separates (cs_vec3_cross (ours, fixed->normal), fixed, moving, walk->margin))
      return TRUE;
    for (int k = 0; k < 3; k++) {
      CsVec3 theirs = cs_vec3_sub (moving->points[(k + 1) % 3], moving->points[k]);

      if (separates (cs_vec3_cross (ours, theirs), fixed, moving, walk->margin) ||
          (i == 0 && separates (cs_vec3_cross (theirs, moving->normal), fixed, moving, walk->margin)))
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
touch (const CsPlasticPair *pair, float gap)
{
  return !walk_pair (&(Walk){ pair, gap, gap, -gap, .visit = visit_until_touch }, gap);
}

static gboolean
visit_near (const Walk *walk, const CsTriangle *fixed, const CsTriangle *moving)
{
  walk->near_func (fixed, moving, walk->user_data);
  return TRUE;
}

static void
foreach_near (const CsPlasticPair *pair, float gap, CsNearFunc func, gpointer user_data)
{
  walk_pair (&(Walk){ pair, gap, gap, -gap, visit_near, NULL, func, user_data }, gap);
}

#ifdef CS_LANES_AVX2

const CsCrossingSearch cs_crossing_search_avx2 = { foreach_crossing, touch, foreach_near };

#else

const CsCrossingSearch *
cs_crossing_search (void)
{
  static const CsCrossingSearch portable = { foreach_crossing, touch, foreach_near };

#ifdef CS_HAVE_AVX2
  if (cs_shell_search () == &cs_shell_search_avx2)
    return &cs_crossing_search_avx2;
#endif
  return &portable;
}

#endif
