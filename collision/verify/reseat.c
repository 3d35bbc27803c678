#include "collision/verify/reseat.h"

#include "collision/base/hash.h"
#include "collision/query/tree-query.h"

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

typedef struct {
  guint64 key;
  CsVec3 seating;
  GArray *holders; /* The ids of the parts that it joins the movers to. It is empty if there is no seating */
} Result;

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
    cs_model_build_query (build, cs_aabb_grow (cs_model_build_get_bounds (build, mover), reach), near);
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
vote (GArray *candidates, CsVec3 move, const CsRules *rules)
{
  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index (candidates, Candidate, i);

    if (cs_vec3_distance (candidate->move, move) < SAME_MOVE) {
      candidate->n_votes++;
      return;
    }
  }
  if (cs_vec3_length (move) > rules->seat.play && candidates->len < 50 * MAX_MOVES)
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

  for (guint i = 0; i < pairs->len; i++)
    cs_list_seating_moves (cs_model_build_get_part (build, g_array_index (pairs, Pair, i).other),
                           cs_model_build_get_part (build, g_array_index (pairs, Pair, i).mover), reach,
                           build->rules, moves);
  for (guint i = 0; i < moves->len; i++)
    vote (candidates, g_array_index (moves, CsVec3, i), build->rules);

  /* A pin that is pushed in too far is on the axis of its hole already, and only has to come out again. */
  if (cs_vec3_length (parting) <= reach)
    vote (candidates, parting, build->rules);
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

static gboolean
try_move (const CsModelBuild *build, const GArray *pairs, CsVec3 move, GArray *holders)
{
  for (guint i = 0; i < pairs->len; i++) {
    Pair pair = g_array_index (pairs, Pair, i);
    CsPlacedPair parts = cs_model_build_pair_up (build, pair.other, pair.mover);
    CsAabb bounds = cs_model_build_get_bounds (build, pair.mover);
    const CsPartContact *contact;

    if (!cs_aabb_overlaps ((CsAabb){ cs_vec3_add (bounds.min, move), cs_vec3_add (bounds.max, move) },
                           cs_model_build_get_bounds (build, pair.other)))
      continue;
    parts.b.transform.origin = cs_vec3_add (parts.b.transform.origin, move);
    contact = cs_placed_pair_get_contact (&parts);
    if (cs_model_build_is_conflict (build, pair.other, pair.mover, contact))
      return FALSE;
    if (contact->n_joints > 0)
      g_array_append_val (holders, build->ids[pair.other]);
  }
  return holders->len > 0;
}

static void
search (const CsReseater *reseater, const CsFinding *finding, float reach, Result *result)
{
  g_autoptr (GArray) pairs = list_pairs (reseater->build, reseater->is_copy, finding, reach);
  g_autoptr (GArray) candidates = list_candidates (reseater->build, pairs, finding->parting, reach);

  result->holders = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < MIN (candidates->len, MAX_MOVES); i++) {
    result->seating = g_array_index (candidates, Candidate, i).move;
    if (try_move (reseater->build, pairs, result->seating, result->holders))
      return;
    g_array_set_size (result->holders, 0);
  }
}

/* A hash of all that a search depends on, but for where the parts are. */
static guint64
make_key (const CsReseater *reseater, const CsFinding *finding, float reach)
{
  const guint *ids = reseater->build->ids;
  const float lengths[] = { reach, finding->parting.x, finding->parting.y, finding->parting.z };
  guint64 key = cs_hash_bytes (reseater->left_out_hash, (const char *) lengths, sizeof lengths);

  for (guint i = 0; i < finding->movers->len; i++)
    key = cs_hash_mix (key, ids[g_array_index (finding->movers, guint, i)]);
  return cs_hash_mix (cs_hash_mix (key, ids[finding->part]), ids[finding->other]);
}

static gboolean
stop (guint item, gpointer user_data)
{
  return FALSE;
}

static gboolean
is_undisturbed (const CsReseater *reseater, const CsFinding *finding, float reach)
{
  for (guint i = 0; i < finding->movers->len; i++) {
    guint mover = g_array_index (finding->movers, guint, i);

    if (cs_model_build_has_shape (reseater->build, mover) &&
        !cs_tree_query (&reseater->changes,
                        cs_aabb_grow (cs_model_build_get_bounds (reseater->build, mover), reach), stop, NULL))
      return FALSE;
  }
  return TRUE;
}

gboolean
cs_reseat (CsReseater *reseater, CsFinding *finding, float reach, GArray *joined)
{
  Result result = { .key = make_key (reseater, finding, reach) };
  const Result *known = reseater->earlier != NULL ? g_hash_table_lookup (reseater->earlier, &result) : NULL;
  gboolean is_found;

  if (known != NULL && is_undisturbed (reseater, finding, reach))
    result = (Result){ known->key, known->seating, g_array_ref (known->holders) };
  else
    search (reseater, finding, reach, &result);
  is_found = result.holders->len > 0;
  if (is_found)
    finding->seating = result.seating;
  for (guint i = 0; i < result.holders->len; i++)
    g_array_append_val (joined, reseater->build->actors[g_array_index (result.holders, guint, i)]);
  g_mutex_lock (&reseater->lock);
  g_hash_table_add (reseater->results, g_memdup2 (&result, sizeof result));
  g_mutex_unlock (&reseater->lock);
  return is_found;
}

static void
free_result (gpointer result)
{
  g_array_unref (((Result *) result)->holders);
  g_free (result);
}

/* A mover that has lost its shape has no bounds to find the change by, so such parts are in the hash too. */
void
cs_reseater_init (CsReseater *reseater, const CsModelBuild *build, const gboolean *is_copy,
                  const CsModelBuild *earlier, GHashTable *results)
{
  *reseater =
    (CsReseater){ build, is_copy, .earlier = results,
                  .results = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, free_result, NULL) };
  g_mutex_init (&reseater->lock);
  if (earlier != NULL)
    reseater->changes = cs_model_build_find_changes (build, earlier);
  for (guint i = 0; i < build->scene->actors.len; i++) {
    if (is_copy[i] || !cs_model_build_has_shape (build, i))
      reseater->left_out_hash = cs_hash_mix (reseater->left_out_hash, build->ids[i]);
  }
}

void
cs_reseater_clear (CsReseater *reseater)
{
  g_hash_table_unref (reseater->results);
  g_mutex_clear (&reseater->lock);
  cs_tree_clear (&reseater->changes);
}
