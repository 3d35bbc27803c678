#include "collision/bsp/bsp-choice.h"

/* A plane is judged on at most this many pieces. */
#define SAMPLE 768

/* How many planes are tried for one node. */
#define OWN_TRIES 40u
#define LEAST_EXTRA_TRIES 64u
#define MOST_EXTRA_TRIES 2000u
#define EXTRA_EFFORT 60000u /* The budget for extra planes, as tries times pieces */

typedef struct {
  float sides[CS_SIDE_BOTH + 1];
} Tally;

CsSide
cs_splitter_classify (const CsSplitter *splitter, const CsPiece *piece, CsPlane plane)
{
  const CsCorner *corners = &g_array_index (splitter->corners, CsCorner, piece->first);
  guint side = CS_SIDE_ON;

  for (guint i = 0; i < piece->count; i++) {
    float distance = cs_plane_distance (plane, corners[i].position);

    side |= (distance > splitter->tolerance ? CS_SIDE_FRONT : CS_SIDE_ON) |
            (distance < -splitter->tolerance ? CS_SIDE_BACK : CS_SIDE_ON);
  }
  return side;
}

static Tally
count_sides (const CsSplitter *splitter, const GArray *pieces, CsPlane plane, guint sample)
{
  guint stride = (pieces->len + sample - 1) / sample, counts[CS_SIDE_BOTH + 1] = { 0 };
  Tally tally;

  for (guint i = 0; i < pieces->len; i += stride)
    counts[cs_splitter_classify (splitter, &g_array_index (pieces, CsPiece, i), plane)]++;
  for (guint side = 0; side <= CS_SIDE_BOTH; side++)
    tally.sides[side] = (float) (counts[side] * stride);
  return tally;
}

gboolean
cs_splitter_choose_clipper (const CsSplitter *splitter, const GArray *pieces, GArray *clippers,
                            CsPlane *plane)
{
  float best = -INFINITY;
  guint n_tried = 0;

  for (guint i = clippers->len; i-- > 0 && n_tried < MOST_EXTRA_TRIES;) {
    CsPlane own = g_array_index (clippers, CsPiece, i).plane;
    Tally tally = count_sides (splitter, pieces, own, pieces->len);
    float cuts = tally.sides[CS_SIDE_BOTH];
    float divided = fminf (tally.sides[CS_SIDE_FRONT], tally.sides[CS_SIDE_BACK]);

    if (divided + cuts == 0) {
      g_array_remove_index_fast (clippers, i);
      continue;
    }
    n_tried++;
    if (divided - cuts >= best) {
      best = divided - cuts;
      *plane = own;
    }
  }
  return n_tried > 0;
}

/* Estimates the splits that @count polygons need to fit into @budget levels. At worst they form a convex
 * surface, whose subtree is a chain. They must then be cut into patches whose chains fit into the levels that
 * the cutting leaves, and the splits grow with the length of the patches' borders. */
static float
expect_cuts (const CsSplitter *splitter, float count, int budget)
{
  float chain = (float) MAX (budget, 1);

  if (count <= (float) budget || splitter->split_cost == 0)
    return 0;
  for (int i = 0; i < 4; i++)
    chain = fmaxf ((float) budget - 1.3f * log2f (fmaxf (count / chain, 1)), 0.5f);
  return splitter->split_cost * (count / sqrtf (chain) - sqrtf (count)) +
         (chain < 3 ? count * count / chain : 0);
}

/* Among planes that cost the same, the one that divides the pieces more evenly wins. */
static float
cost_of (const CsSplitter *splitter, const GArray *pieces, CsPlane plane, int budget)
{
  Tally tally = count_sides (splitter, pieces, plane, SAMPLE);
  float cuts = tally.sides[CS_SIDE_BOTH];
  float front = tally.sides[CS_SIDE_FRONT] + cuts, back = tally.sides[CS_SIDE_BACK] + cuts;

  return cuts + expect_cuts (splitter, front, budget - 1) + expect_cuts (splitter, back, budget - 1) +
         fmaxf (front, back) * (splitter->split_cost == 0 ? 0.1f : 0.02f);
}

static const CsPiece *
any_piece (const CsSplitter *splitter, const GArray *pieces)
{
  return &g_array_index (pieces, CsPiece, g_rand_int (splitter->rand) % MAX (pieces->len, 1));
}

static CsVec3
corner_of (const CsSplitter *splitter, const CsPiece *piece, guint index)
{
  g_assert (piece->count > 0);
  return g_array_index (splitter->corners, CsCorner, piece->first + index % piece->count).position;
}

/* Three points that span a plane. */
typedef struct {
  CsVec3 points[3];
} Span;

/* Proposes an extra plane. A plane splits nothing along an edge and less through a corner, so each is laid
 * through corners of the pieces. Every fourth is the @best so far, with one of its points moved. */
static Span
propose (const CsSplitter *splitter, const GArray *pieces, guint attempt, const Span *best)
{
  const CsPiece *piece = any_piece (splitter, pieces);
  guint edge = g_rand_int (splitter->rand) / 2;
  CsVec3 start = corner_of (splitter, piece, edge);
  Span span = { { start, corner_of (splitter, piece, edge + 1),
                  corner_of (splitter, any_piece (splitter, pieces), attempt) } };
  float length = cs_vec3_distance (start, span.points[1]);

  if (best != NULL && attempt % 4 == 3) {
    span = *best;
    span.points[attempt % 3] = start;
  } else if (attempt % 8 < 2) {
    span.points[2] = cs_vec3_mul_add (start, cs_vec3_unit ((int) (attempt % 3)), length);
    if (attempt % 8 == 0)
      span.points[1] = cs_vec3_mul_add (start, cs_vec3_unit ((int) ((attempt + 1) % 3)), length);
  }
  return span;
}

static gboolean
plane_of (const CsSplitter *splitter, Span span, CsPlane *plane)
{
  CsVec3 along = cs_vec3_sub (span.points[1], span.points[0]);
  CsVec3 normal = cs_vec3_cross (along, cs_vec3_sub (span.points[2], span.points[0]));

  plane->normal = cs_vec3_normalize (normal);
  plane->d = -cs_vec3_dot (plane->normal, span.points[0]);
  return cs_vec3_length (normal) > splitter->tolerance * cs_vec3_length (along);
}

CsChoice
cs_splitter_choose (const CsSplitter *splitter, const GArray *pieces, int budget)
{
  guint n_own = MIN (pieces->len, OWN_TRIES);
  guint n_extra = splitter->split_cost > 0 && (int) pieces->len > MAX (budget, 2)
                    ? CLAMP (EXTRA_EFFORT / pieces->len, LEAST_EXTRA_TRIES, MOST_EXTRA_TRIES)
                    : 0;
  CsChoice best = { g_array_index (pieces, CsPiece, 0).plane, 0 };
  Span best_span = { 0 };
  float least = INFINITY;

  for (guint i = 0; i < n_own + n_extra; i++) {
    CsChoice choice = { .piece = i < n_own ? (guint) ((guint64) i * pieces->len / n_own) : CS_NO_INDEX };
    Span span =
      i < n_own ? best_span : propose (splitter, pieces, i, best.piece == CS_NO_INDEX ? &best_span : NULL);
    float cost;

    if (i < n_own)
      choice.plane = g_array_index (pieces, CsPiece, choice.piece).plane;
    else if (!plane_of (splitter, span, &choice.plane))
      continue;
    cost = cost_of (splitter, pieces, choice.plane, budget);
    if (cost < least) {
      least = cost;
      best = choice;
      best_span = span;
    }
  }
  return best;
}
