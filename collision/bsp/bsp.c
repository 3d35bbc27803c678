#include "collision/bsp/bsp.h"

#include "collision/base/grow.h"
#include "collision/bsp/bsp-choice.h"

/* How near a plane a corner counts as lying in it, as a share of the object's size. An .ase has only four
 * decimals. */
#define TOLERANCE 4e-5f

/* Values for CsSplitter.caution. None suits every shape, so a tree is built with several and the best is
 * kept. */
static const float cautions[] = { 1.5f, 0.6f, 3, 1, 0.3f, 2 };
#define SMALL_SOUP 1000
#define LARGE_SOUP 10000

typedef struct {
  CsSplitter splitter;
  CsBsp *bsp;
  int goal; /* The depth to stay within */
  CsProgress *progress;
  gboolean failed;
} Builder;

/* The input of one subtree: its pieces, and the clippers that reach into its space. */
typedef struct {
  GArray *pieces;
  GArray *clippers;
} Heap;

static Heap
heap_new (void)
{
  return (Heap){ g_array_new (FALSE, FALSE, sizeof (CsPiece)), g_array_new (FALSE, FALSE, sizeof (CsPiece)) };
}

static void
heap_clear (const Heap *heap)
{
  g_array_unref (heap->pieces);
  g_array_unref (heap->clippers);
}

/* The part of @piece in front of @plane, or behind it if @sign is -1. Both parts get the same bits for a new
 * corner, so no crack opens. */
static CsPiece
clip (const CsSplitter *splitter, CsPiece piece, CsPlane plane, float sign)
{
  GArray *corners = splitter->corners;
  guint first = corners->len;

  for (guint i = 0; i < piece.count; i++) {
    CsCorner a = g_array_index (corners, CsCorner, piece.first + i);
    CsCorner b = g_array_index (corners, CsCorner, piece.first + (i + 1) % piece.count);
    float from = cs_plane_distance (plane, a.position), to = cs_plane_distance (plane, b.position);

    if (sign * from >= -splitter->tolerance)
      g_array_append_val (corners, a);
    if (fminf (from, to) < -splitter->tolerance && fmaxf (from, to) > splitter->tolerance) {
      CsCorner low = from < to ? a : b, high = from < to ? b : a;
      float t = fminf (from, to) / -fabsf (from - to);
      CsCorner cut = { cs_vec3_mul_add (low.position, cs_vec3_sub (high.position, low.position), t),
                       low.u + (high.u - low.u) * t, low.v + (high.v - low.v) * t };

      g_array_append_val (corners, cut);
    }
  }
  return (CsPiece){ first, corners->len - first, piece.material, piece.plane };
}

/* Returns the side of @piece, and adds it to @front, to @back, or in parts to both. */
static CsSide
deal (const CsSplitter *splitter, CsPiece piece, CsPlane plane, GArray *front, GArray *back)
{
  CsSide side = cs_splitter_classify (splitter, &piece, plane);

  if (side & CS_SIDE_FRONT)
    g_array_append_vals (front,
                         (CsPiece[]){ side == CS_SIDE_BOTH ? clip (splitter, piece, plane, 1) : piece }, 1);
  if (side & CS_SIDE_BACK)
    g_array_append_vals (back,
                         (CsPiece[]){ side == CS_SIDE_BOTH ? clip (splitter, piece, plane, -1) : piece }, 1);
  return side;
}

static guint
add_coplanar (const Builder *builder, const GArray *lying, CsPlane plane, gboolean facing, guint depth)
{
  CsSoup *soup = &builder->bsp->soup;
  guint before = soup->n_polygons;

  for (guint i = 0; i < lying->len; i++) {
    const CsPiece *piece = &g_array_index (lying, CsPiece, i);

    if ((cs_vec3_dot (piece->plane.normal, plane.normal) > 0) != facing)
      continue;
    cs_soup_add_polygon (soup, &g_array_index (builder->splitter.corners, CsCorner, piece->first),
                         piece->count, piece->material);
    soup->polygons[soup->n_polygons - 1].depth = depth;
  }
  return soup->n_polygons - before;
}

/* Adds a node with the pieces that lie in its plane, and distributes the others to @sides. */
static guint
add_node (Builder *builder, const Heap *heap, CsChoice choice, guint depth, const Heap sides[2])
{
  CsBsp *bsp = builder->bsp;
  g_autoptr (GArray) lying = g_array_new (FALSE, FALSE, sizeof (CsPiece));
  CsBspNode node = { .plane = choice.plane, .first = bsp->soup.n_polygons };

  for (guint i = 0; i < heap->pieces->len; i++) {
    CsPiece piece = g_array_index (heap->pieces, CsPiece, i);
    CsSide side = i == choice.piece
                    ? CS_SIDE_ON
                    : deal (&builder->splitter, piece, choice.plane, sides[0].pieces, sides[1].pieces);

    if (side == CS_SIDE_ON)
      g_array_append_val (lying, piece);
    bsp->n_splits += side == CS_SIDE_BOTH;
  }
  for (guint i = 0; i < heap->clippers->len; i++)
    deal (&builder->splitter, g_array_index (heap->clippers, CsPiece, i), choice.plane, sides[0].clippers,
          sides[1].clippers);
  node.n_facing = add_coplanar (builder, lying, choice.plane, TRUE, depth);
  node.n_averted = add_coplanar (builder, lying, choice.plane, FALSE, depth);
  cs_progress_advance (builder->progress, lying->len);
  bsp->depth = MAX (bsp->depth, depth);
  bsp->nodes = CS_GROW (bsp->nodes, bsp->n_nodes);
  bsp->nodes[bsp->n_nodes] = node;
  return bsp->n_nodes++;
}

/* An extra plane must leave fewer pieces on each side, or the tree might never end. */
static CsChoice
choose (const Builder *builder, const Heap *heap, guint depth)
{
  CsChoice choice = { .piece = CS_NO_INDEX };
  gboolean clears_front = FALSE, clears_back = FALSE;

  if (cs_splitter_choose_clipper (&builder->splitter, heap->pieces, heap->clippers, &choice.plane))
    return choice;
  choice = cs_splitter_choose (&builder->splitter, heap->pieces, builder->goal + 1 - (int) depth);
  for (guint i = 0; choice.piece == CS_NO_INDEX && i < heap->pieces->len; i++) {
    CsSide side =
      cs_splitter_classify (&builder->splitter, &g_array_index (heap->pieces, CsPiece, i), choice.plane);

    clears_front |= !(side & CS_SIDE_FRONT);
    clears_back |= !(side & CS_SIDE_BACK);
  }
  return choice.piece != CS_NO_INDEX || (clears_front && clears_back)
           ? choice
           : (CsChoice){ g_array_index (heap->pieces, CsPiece, 0).plane, 0 };
}

/* Builds the subtree for @heap, which it frees. Returns its root node, or CS_NO_INDEX. */
static guint
build (Builder *builder, Heap heap, guint depth)
{
  Heap sides[2];
  guint node, front, back;

  builder->failed |= cs_progress_is_cancelled (builder->progress) ||
                     builder->bsp->n_splits > CS_BSP_MAX_SPLITS ||
                     builder->splitter.corners->len > 16 * CS_BSP_MAX_SPLITS ||
                     (depth > CS_BSP_MAX_DEPTH && heap.pieces->len > 0);
  if (builder->failed || heap.pieces->len == 0) {
    heap_clear (&heap);
    return CS_NO_INDEX;
  }
  sides[0] = heap_new ();
  sides[1] = heap_new ();
  node = add_node (builder, &heap, choose (builder, &heap, depth), depth, sides);
  heap_clear (&heap);
  front = build (builder, sides[0], depth + 1);
  back = build (builder, sides[1], depth + 1);
  builder->bsp->nodes[node].front = front;
  builder->bsp->nodes[node].back = back;
  return node;
}

/* Turns @soup into pieces and clippers. A polygon with no area is left out: it has no plane, and draws
 * nothing. */
static Heap
gather (Builder *builder, const CsSoup *soup)
{
  Heap heap = heap_new ();
  CsAabb bounds = CS_AABB_EMPTY;

  g_array_append_vals (builder->splitter.corners, soup->corners, soup->n_corners);
  for (guint n = 0; n < soup->n_polygons; n++) {
    const CsPolygon *polygon = &soup->polygons[n];
    const CsCorner *corners = soup->corners + polygon->first;
    CsVec3 area = cs_corners_area (corners, polygon->count), normal = cs_vec3_normalize (area);
    gboolean clips = cs_material_is_clipper (&soup->materials[polygon->material]);
    CsPiece piece = { polygon->first,
                      polygon->count,
                      polygon->material,
                      { normal, -cs_vec3_dot (normal, corners[0].position) } };

    builder->bsp->n_polygons += !clips;
    if (!(cs_vec3_length (normal) > 0.5f && isfinite (piece.plane.d)))
      continue;
    g_array_append_val (clips ? heap.clippers : heap.pieces, piece);
    for (guint i = 0; i < polygon->count && !clips; i++)
      bounds = cs_aabb_add_point (bounds, corners[i].position);
  }

  /* Far from the origin, the rounding of floats exceeds TOLERANCE. */
  builder->splitter.tolerance =
    fmaxf (2 * TOLERANCE * cs_vec3_largest (cs_aabb_half (bounds)),
           5e-7f * cs_vec3_largest (cs_vec3_max (cs_vec3_abs (bounds.min), cs_vec3_abs (bounds.max))));
  return heap;
}

/* The depth to aim for: 15 levels for about a hundred polygons, and near the safe limit for thousands. */
static int
goal_for (guint n_polygons)
{
  return (int) fminf (15 + 8 * log2f (fmaxf ((float) n_polygons / 160, 1)), CS_BSP_SAFE_DEPTH - 2);
}

static CsBsp *
build_tree (const CsSoup *soup, float split_cost, CsProgress *progress)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (CsCorner));
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (CsBsp) bsp = g_new0 (CsBsp, 1);
  Builder builder = { .splitter = { corners, 0, split_cost, rand }, .bsp = bsp, .progress = progress };
  Heap heap = gather (&builder, soup);

  for (guint i = 0; i < soup->n_materials; i++)
    cs_soup_add_material (&bsp->soup, soup->materials[i].texture, soup->materials[i].color);
  builder.goal = goal_for (bsp->n_polygons);
  build (&builder, heap, 1);
  return builder.failed ? NULL : g_steal_pointer (&bsp);
}

static gboolean
is_better (const CsBsp *a, const CsBsp *b)
{
  guint goal = (guint) goal_for (a->n_polygons);

  if (MAX (a->depth, goal) != MAX (b->depth, goal))
    return a->depth < b->depth;
  return a->n_splits != b->n_splits ? a->n_splits < b->n_splits : a->depth < b->depth;
}

CsBsp *
cs_bsp_new (const CsSoup *soup, CsBspPlanes planes, CsWork work)
{
  guint n_tries = planes == CS_BSP_MANUAL || soup->n_polygons > LARGE_SOUP ? 1
                  : soup->n_polygons > SMALL_SOUP                          ? 2
                                                                           : G_N_ELEMENTS (cautions);
  g_autoptr (CsBsp) best = NULL;

  if (soup->n_polygons > CS_BSP_MAX_POLYGONS)
    return NULL;
  cs_progress_start (work.progress, 2 * n_tries * soup->n_polygons);
  for (guint i = 0; i < n_tries; i++) {
    g_autoptr (CsBsp) bsp = build_tree (soup, planes == CS_BSP_MANUAL ? 0 : cautions[i], work.progress);

    if (bsp == NULL)
      return NULL;
    if (best == NULL || is_better (bsp, best)) {
      g_clear_pointer (&best, cs_bsp_free);
      best = g_steal_pointer (&bsp);
    }
  }
  return g_steal_pointer (&best);
}

void
cs_bsp_free (CsBsp *bsp)
{
  cs_soup_clear (&bsp->soup);
  g_free (bsp->nodes);
  g_free (bsp);
}
