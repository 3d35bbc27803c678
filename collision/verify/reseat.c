#include "collision/verify/reseat.h"

#include "collision/base/hash.h"
#include "collision/query/tree-query.h"
#include "collision/verify/support.h"
#include "collision/verify/trial.h"

/* Only this many moves are tried, the shortest first. They are chosen from at most MAX_CANDIDATES, which the
 * first MAX_SEEKERS movers that find any put forward. */
#define MAX_MOVES 12
#define MAX_CANDIDATES 500
#define MAX_SEEKERS 64

typedef struct {
  CsVec3 move;
  guint n_votes;
} Candidate;

typedef struct {
  guint64 key;
  CsVec3 seating;
  GArray *holders; /* The ids of the parts that it joins the movers to. It is empty if there is no seating */
} Result;

static void
vote (GArray *candidates, CsVec3 move, const CsRules *rules)
{
  for (guint i = 0; i < candidates->len; i++) {
    Candidate *candidate = &g_array_index (candidates, Candidate, i);

    if (cs_vec3_distance (candidate->move, move) < CS_SAME_MOVE) {
      candidate->n_votes++;
      return;
    }
  }
  if (cs_vec3_length (move) > rules->tight && candidates->len < MAX_CANDIDATES)
    g_array_append_vals (candidates, &(Candidate){ cs_vec3_round (move, 1000), 1 }, 1);
}

static long
measure_in_halves (const Candidate *candidate)
{
  return lrintf (2 * cs_vec3_length (candidate->move));
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a, *second = b;
  long order = measure_in_halves (first) - measure_in_halves (second);

  return order != 0 ? (int) order : (int) second->n_votes - (int) first->n_votes;
}

/* Appends to @moves those that seat a connector of @mover. */
static void
list_moves_of (const CsReseater *reseater, const CsFinding *finding, guint mover, CsReach reach,
               GArray *moves)
{
  const CsModelBuild *build = reseater->build;
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!cs_model_build_has_shape (build, mover) || reseater->is_left_out[mover])
    return;
  cs_model_build_query (build, cs_reach_sweep (reach, cs_model_build_get_bounds (build, mover)), near);
  for (guint i = 0; i < near->len; i++) {
    guint other = g_array_index (near, guint, i);

    if (!reseater->is_left_out[other] && !cs_finding_moves (finding, other))
      cs_list_seating_moves (cs_model_build_get_part (build, other), cs_model_build_get_part (build, mover),
                             reach, build->rules, moves);
  }
}

/* In a tilted model, connectors miss each other by the file's rounding. Seen from the part itself, a move
 * that is nearly in half LDU is just that. */
static CsVec3
tidy (CsVec3 move, const CsTransform *part, const CsRules *rules)
{
  CsVec3 round = cs_transform_vector (part, cs_vec3_round (cs_transform_transposed (part, move), 2));

  return cs_vec3_distance (round, move) < rules->rounding / 2 ? round : move;
}

static GArray *
list_candidates (const CsReseater *reseater, const CsFinding *finding, CsReach reach)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GArray) moves = g_array_new (FALSE, FALSE, sizeof (CsVec3));
  const CsTransform *own = &cs_model_build_get_part (reseater->build, finding->part)->transform;

  for (guint i = 0, n_seekers = 0; i < finding->movers->len && n_seekers < MAX_SEEKERS; i++) {
    list_moves_of (reseater, finding, g_array_index (finding->movers, guint, i), reach,
                   g_array_set_size (moves, 0));
    n_seekers += moves->len > 0;
    for (guint k = 0; k < moves->len; k++)
      vote (candidates, tidy (g_array_index (moves, CsVec3, k), own, reseater->build->rules),
            reseater->build->rules);
  }

  /* A pin that is pushed in too far is on the axis of its hole already, and only has to come out again. */
  if (cs_reach_has (reach, finding->parting))
    vote (candidates, finding->parting, reseater->build->rules);
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

/* Whether @move takes what is up on the model to below all of it. That would be a seat under its base, on
 * which the model would then have to stand. */
static gboolean
goes_through_floor (const CsReseater *reseater, const CsFinding *finding, CsVec3 move)
{
  float play = reseater->build->rules->seat.play;
  float height =
    move.y > 2 * play ? reseater->floor - cs_measure_bottom (reseater->build, finding->movers) : 0;

  return height > play && move.y > height + play;
}

/* Of moves that are as long, the one that makes the most joints wins, and then the one with the most
 * neighbours: a brick is likelier to belong in a row than to stick out of it. */
static void
search (const CsReseater *reseater, const CsFinding *finding, CsReach reach, Result *result)
{
  g_autoptr (GArray) candidates = list_candidates (reseater, finding, reach);
  g_autoptr (GArray) holders = g_array_new (FALSE, FALSE, sizeof (guint));
  CsTrial trial = { .holders = holders }, best = { 0 };
  const Candidate *chosen = NULL;

  result->holders = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < MIN (candidates->len, MAX_MOVES); i++) {
    const Candidate *candidate = &g_array_index (candidates, Candidate, i);

    if (chosen != NULL && measure_in_halves (candidate) > measure_in_halves (chosen))
      return;
    if (goes_through_floor (reseater, finding, candidate->move) ||
        !cs_try_move (reseater->build, reseater->is_left_out, finding, candidate->move, &trial) ||
        trial.n_joints < MAX (best.n_joints, 1) ||
        (trial.n_joints == best.n_joints && trial.n_flush <= best.n_flush))
      continue;
    chosen = candidate;
    best = trial;
    result->seating = candidate->move;
    g_array_set_size (result->holders, holders->len);
    for (guint k = 0; k < holders->len; k++)
      g_array_index (result->holders, guint, k) = reseater->build->ids[g_array_index (holders, guint, k)];
  }
}

/* A hash of all that a search depends on, but for where the parts are. */
static guint64
make_key (const CsReseater *reseater, const CsFinding *finding, CsReach reach)
{
  const guint *ids = reseater->build->ids;
  const CsVec3 lengths[] = { { reach.radius, reseater->floor, 0 }, reach.along, finding->parting };
  guint64 key = cs_hash_bytes (reseater->left_out_hash, (const char *) lengths, sizeof lengths);

  for (guint i = 0; i < finding->movers->len; i++)
    key = cs_hash_mix (key, ids[g_array_index (finding->movers, guint, i)]);
  return cs_hash_mix (key, ids[finding->part]);
}

static gboolean
stop (guint item, gpointer user_data)
{
  return FALSE;
}

static gboolean
is_undisturbed (const CsReseater *reseater, const CsFinding *finding, CsReach reach)
{
  reach.radius += reseater->build->rules->contact_gap + reseater->build->rules->rounding;
  for (guint i = 0; i < finding->movers->len; i++) {
    guint mover = g_array_index (finding->movers, guint, i);

    if (cs_model_build_has_shape (reseater->build, mover) &&
        !cs_tree_query (&reseater->changes,
                        cs_reach_sweep (reach, cs_model_build_get_bounds (reseater->build, mover)), stop,
                        NULL))
      return FALSE;
  }
  return TRUE;
}

gboolean
cs_reseat (CsReseater *reseater, CsFinding *finding, CsReach reach, GArray *joined)
{
  Result result = { .key = make_key (reseater, finding, reach) };
  const Result *known = reseater->earlier != NULL ? g_hash_table_lookup (reseater->earlier, &result) : NULL;
  g_autoptr (GArray) holders = g_array_new (FALSE, FALSE, sizeof (guint));

  if (known != NULL && is_undisturbed (reseater, finding, reach))
    result = (Result){ known->key, known->seating, g_array_ref (known->holders) };
  else
    search (reseater, finding, reach, &result);
  for (guint i = 0; i < result.holders->len; i++)
    g_array_append_val (holders, reseater->build->actors[g_array_index (result.holders, guint, i)]);
  g_mutex_lock (&reseater->lock);
  g_hash_table_add (reseater->results, g_memdup2 (&result, sizeof result));
  g_mutex_unlock (&reseater->lock);
  if (holders->len == 0)
    return FALSE;

  finding->seating = result.seating;
  if (cs_move_leaves_nothing_behind (reseater->build, reseater->is_left_out, reseater->assemblies, finding,
                                     result.seating, holders))
    finding->repair = CS_REPAIR_SEAT;
  if (joined != NULL)
    g_array_append_vals (joined, holders->data, holders->len);
  return TRUE;
}

static void
free_result (gpointer result)
{
  g_array_unref (((Result *) result)->holders);
  g_free (result);
}

/* A mover that has lost its shape has no bounds to find the change by, so such parts are in the hash too. */
void
cs_reseater_init (CsReseater *reseater, const CsModelBuild *build, const gboolean *is_left_out,
                  const guint *assemblies, const CsModelBuild *earlier, GHashTable *results)
{
  g_autoptr (GArray) shaped = g_array_new (FALSE, FALSE, sizeof (guint));

  *reseater =
    (CsReseater){ build, is_left_out, assemblies, .earlier = results,
                  .results = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, free_result, NULL) };
  g_mutex_init (&reseater->lock);
  if (earlier != NULL)
    reseater->changes = cs_model_build_find_changes (build, earlier);
  for (guint i = 0; i < build->scene->actors.len; i++) {
    if (is_left_out[i] || !cs_model_build_has_shape (build, i))
      reseater->left_out_hash = cs_hash_mix (reseater->left_out_hash, build->ids[i]);
    else
      g_array_append_val (shaped, i);
  }
  reseater->floor = cs_measure_bottom (build, shaped);
}

void
cs_reseater_clear (CsReseater *reseater)
{
  g_hash_table_unref (reseater->results);
  g_mutex_clear (&reseater->lock);
  cs_tree_clear (&reseater->changes);
}
