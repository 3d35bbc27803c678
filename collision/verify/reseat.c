#include "collision/verify/reseat.h"

/* Two moves that differ by less than this, in LDU, are the same. */
#define SAME_MOVE 0.3f

/* Only this many are tried, the shortest first. */
#define MAX_MOVES 10

typedef struct {
  guint mover;
  guint other;
} Pair;

typedef struct {
  CsVec3 move;
  guint n_votes;
} Candidate;

/* Each mover with each other actor that is within @reach of it. The pair that the finding is told by comes
 * first, since a move that fails is likeliest to fail there. */
static GArray *
list_pairs (const CsModelBuild *build, const gboolean *is_copy, const CsFinding *finding, float reach)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < finding->movers->len; i++) {
    guint mover = g_array_index (finding->movers, guint, i);

    if (!cs_model_build_has_shape (build, mover) || is_copy[mover])
      continue;
    cs_model_build_query (build, cs_aabb_grow (build->bounds[mover], reach), g_array_set_size (near, 0));
    for (guint k = 0; k < near->len; k++) {
      Pair pair = { mover, g_array_index (near, guint, k) };

      if (!is_copy[pair.other] && !cs_finding_moves (finding, pair.other))
        g_array_insert_val (
          pairs, pair.mover == finding->part && pair.other == finding->other ? 0 : pairs->len, pair);
    }
  }
  return pairs;
}

static void
vote (GArray *candidates, CsVec3 move)
{
  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index (candidates, Candidate, i);

    if (cs_vec3_distance (candidate->move, move) < SAME_MOVE) {
      candidate->n_votes++;
      return;
    }
  }
  if (cs_vec3_length (move) > CS_JOINT_PLAY && candidates->len < 50 * MAX_MOVES)
    g_array_append_vals (candidates, &(Candidate){ cs_vec3_round (move, 100), 1 }, 1);
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a, *second = b;
  long order = lrintf (2 * cs_vec3_length (first->move)) - lrintf (2 * cs_vec3_length (second->move));

  return order != 0 ? (int) order : (int) second->n_votes - (int) first->n_votes;
}

static GArray *
list_candidates (const CsModelBuild *build, const GArray *pairs, CsVec3 parting, float reach)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (CsVec3));

  for (guint i = 0; i < pairs->len; i++) {
    CsPlacedPart fixed = cs_model_build_get_part (build, g_array_index (pairs, Pair, i).other);
    CsPlacedPart moving = cs_model_build_get_part (build, g_array_index (pairs, Pair, i).mover);

    cs_list_seating_moves (&fixed, &moving, reach, moves);
  }
  for (guint i = 0; i < moves->len; i++)
    vote (candidates, g_array_index (moves, CsVec3, i));

  /* A pin that is pushed in too far is on the axis of its hole already, and only has to come out again. */
  if (cs_vec3_length (parting) <= reach)
    vote (candidates, parting);
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

static gboolean
try_move (const CsModelBuild *build, const GArray *pairs, CsVec3 move, GArray *joined)
{
  g_autoptr (GArray) holders = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < pairs->len; i++) {
    Pair pair = g_array_index (pairs, Pair, i);
    CsPlacedPart fixed = cs_model_build_get_part (build, pair.other),
                 moving = cs_model_build_get_part (build, pair.mover);
    CsAabb bounds = { cs_vec3_add (build->bounds[pair.mover].min, move),
                      cs_vec3_add (build->bounds[pair.mover].max, move) };
    CsPartContact contact;

    if (!cs_aabb_overlaps (bounds, build->bounds[pair.other]))
      continue;
    moving.transform.origin = cs_vec3_add (moving.transform.origin, move);
    contact = cs_relation_get_contact (build->memo, fixed, moving);
    if (cs_model_build_is_conflict (build, pair.other, pair.mover, &contact))
      return FALSE;
    if (contact.is_joined)
      g_array_append_val (holders, pair.other);
  }
  g_array_append_vals (joined, holders->data, holders->len);
  return holders->len > 0;
}

gboolean
cs_reseat (const CsModelBuild *build, const gboolean *is_copy, CsFinding *finding, float reach,
           GArray *joined)
{
  g_autoptr (GArray) pairs = list_pairs (build, is_copy, finding, reach);
  g_autoptr (GArray) candidates = list_candidates (build, pairs, finding->parting, reach);

  for (guint i = 0; i < MIN (candidates->len, MAX_MOVES); i++) {
    CsVec3 move = g_array_index (candidates, Candidate, i).move;

    if (try_move (build, pairs, move, joined)) {
      finding->seating = move;
      return TRUE;
    }
  }
  return FALSE;
}
