/* Items are sorted along a Morton curve and split where their codes first differ (Lauterbach et al., "Fast
 * BVH Construction on GPUs", 2009), which takes linear time. */
#include "collision/query/tree.h"

/* Beyond this depth, ranges are halved whatever their codes, which bounds the depth for CS_TREE_STACK. */
#define MAX_SPATIAL_DEPTH 64

typedef struct {
  guint32 code;
  guint32 item;
} Key;

typedef struct {
  guint begin;
  guint end;
} Range;

typedef struct {
  CsTree tree;
  const CsAabb *bounds;
  Key *keys;
  Key *scratch;
} Builder;

/* Puts two zero bits after each of ten bits. */
static guint32
spread_bits (float cell)
{
  guint32 v = cell > 0 ? (guint32) MIN (cell, 1023.0f) : 0;

  v = (v | v << 16) & 0x030000ffu;
  v = (v | v << 8) & 0x0300f00fu;
  v = (v | v << 4) & 0x030c30c3u;
  return (v | v << 2) & 0x09249249u;
}

static void
insertion_sort (Key *keys, guint n)
{
  for (guint i = 1; i < n; i++) {
    Key key = keys[i];
    guint j = i;

    for (; j > 0 && keys[j - 1].code > key.code; j--)
      keys[j] = keys[j - 1];
    keys[j] = key;
  }
}

static void
radix_pass (const Key *from, Key *to, guint n, guint shift)
{
  guint starts[256] = { 0 };
  guint total = 0;

  for (guint i = 0; i < n; i++)
    starts[from[i].code >> shift & 255]++;
  for (guint digit = 0; digit < 256; digit++) {
    guint count = starts[digit];

    starts[digit] = total;
    total += count;
  }
  for (guint i = 0; i < n; i++)
    to[starts[from[i].code >> shift & 255]++] = from[i];
}

/* Gives a range codes on a grid that just spans it, and sorts it by them. */
static void
sort_range (Builder *builder, Range range)
{
  Key *keys = builder->keys + range.begin;
  guint n = range.end - range.begin;
  CsAabb centers = CS_AABB_EMPTY;
  float size, scale;

  for (guint i = 0; i < n; i++)
    centers = cs_aabb_add_point (centers, cs_aabb_center (builder->bounds[keys[i].item]));
  size = cs_vec3_largest (cs_aabb_half (centers));
  scale = size > 0 ? 511.5f / size : 0;

  for (guint i = 0; i < n; i++) {
    CsVec3 cell =
      cs_vec3_scale (cs_vec3_sub (cs_aabb_center (builder->bounds[keys[i].item]), centers.min), scale);

    keys[i].code = spread_bits (cell.x) << 2 | spread_bits (cell.y) << 1 | spread_bits (cell.z);
  }

  if (n <= 64) {
    insertion_sort (keys, n);
    return;
  }
  for (guint shift = 0; shift < 32; shift += 16) {
    radix_pass (keys, builder->scratch, n, shift);
    radix_pass (builder->scratch, keys, n, shift + 8);
  }
}

static guint
find_split (Builder *builder, Range range, guint depth)
{
  const Key *keys = builder->keys;
  guint low = range.begin, high = range.end - 1;
  guint32 bit;

  /* One far-away item squeezes all the others into a single cell. They get a grid of their own. */
  if (depth < MAX_SPATIAL_DEPTH && keys[low].code == keys[high].code)
    sort_range (builder, range);
  if (depth >= MAX_SPATIAL_DEPTH || keys[low].code == keys[high].code)
    return range.begin + (range.end - range.begin) / 2;

  bit = 1u << (g_bit_storage (keys[low].code ^ keys[high].code) - 1);
  while (high - low > 1) {
    guint middle = low + (high - low) / 2;

    if (keys[middle].code & bit)
      high = middle;
    else
      low = middle;
  }
  return high;
}

static guint
range_length (Range range)
{
  return range.end - range.begin;
}

/* Divides @whole among a node's lanes, and returns how many it uses. */
static guint
divide (Builder *builder, Range whole, guint depth, Range lanes[CS_TREE_WIDTH])
{
  guint n_lanes = 1;

  lanes[0] = whole;
  while (n_lanes < CS_TREE_WIDTH) {
    guint largest = 0, split;

    for (guint i = 1; i < n_lanes; i++) {
      if (range_length (lanes[i]) > range_length (lanes[largest]))
        largest = i;
    }
    if (range_length (lanes[largest]) <= CS_TREE_WIDTH)
      break;
    split = find_split (builder, lanes[largest], depth);
    lanes[n_lanes++] = (Range){ split, lanes[largest].end };
    lanes[largest].end = split;
  }

  /* A few items that fit into the spare lanes need no node of their own. */
  for (guint i = 0; i < n_lanes; i++) {
    if (n_lanes + range_length (lanes[i]) - 1 > CS_TREE_WIDTH)
      continue;
    for (; range_length (lanes[i]) > 1; lanes[i].end--)
      lanes[n_lanes++] = (Range){ lanes[i].end - 1, lanes[i].end };
  }
  return n_lanes;
}

static void
set_lane (CsTreeNode *node, guint lane, CsAabb bounds)
{
  for (int axis = 0; axis < 3; axis++) {
    node->min[axis][lane] = cs_vec3_get (bounds.min, axis);
    node->max[axis][lane] = cs_vec3_get (bounds.max, axis);
  }
}

/* Appends the node for @range, then those below it, and returns its bounds. */
static CsAabb
build_node (Builder *builder, Range range, guint depth)
{
  CsTree *tree = &builder->tree;
  Range lanes[CS_TREE_WIDTH];
  guint n_lanes = divide (builder, range, depth, lanes);
  guint index = tree->n_nodes++;
  CsAabb total = CS_AABB_EMPTY;

  for (guint lane = 0; lane < CS_TREE_WIDTH; lane++) {
    CsAabb bounds = CS_AABB_EMPTY;
    gint32 child = 0;

    if (lane < n_lanes && range_length (lanes[lane]) == 1) {
      child = ~(gint32) builder->keys[lanes[lane].begin].item;
      bounds = builder->bounds[~child];
    } else if (lane < n_lanes) {
      child = (gint32) tree->n_nodes;
      bounds = build_node (builder, lanes[lane], depth + 1);
    }
    tree->nodes[index].children[lane] = child;
    set_lane (&tree->nodes[index], lane, bounds);
    total = cs_aabb_union (total, bounds);
  }
  return total;
}

CsTree
cs_tree_build (const CsAabb *bounds, guint n_items)
{
  g_autofree Key *keys = g_new (Key, 2 * (gsize) n_items + 1);
  Builder builder = { .tree.n_items = n_items, .bounds = bounds, .keys = keys };
  guint n = 0;

  for (guint i = 0; i < n_items; i++) {
    if (!cs_aabb_is_empty (bounds[i]))
      keys[n++] = (Key){ 0, i };
  }
  if (n == 0)
    return builder.tree;

  /* There are never more nodes than items. Memory that is not touched costs nothing, while growing would
   * copy. */
  builder.scratch = keys + n;
  builder.tree.nodes = g_new (CsTreeNode, n);
  build_node (&builder, (Range){ 0, n }, 0);
  builder.tree.nodes = g_renew (CsTreeNode, builder.tree.nodes, builder.tree.n_nodes);
  return builder.tree;
}

void
cs_tree_clear (CsTree *tree)
{
  g_free (tree->nodes);

  *tree = (CsTree){ 0 };
}

static CsAabb
node_bounds (const CsTreeNode *node)
{
  CsAabb bounds = CS_AABB_EMPTY;

  for (guint lane = 0; lane < CS_TREE_WIDTH; lane++)
    bounds = cs_aabb_union (bounds, cs_tree_node_lane (node, lane));
  return bounds;
}

CsAabb
cs_tree_bounds (const CsTree *tree)
{
  return tree->n_nodes > 0 ? node_bounds (tree->nodes) : CS_AABB_EMPTY;
}
