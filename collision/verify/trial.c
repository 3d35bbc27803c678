#include "collision/verify/trial.h"

/* Returns whether to go on. @actors are another part and a mover, and @parts are the two after the move. */
typedef gboolean (*PairFunc) (const CsModelBuild *build, const guint actors[2], const CsPlacedPair *parts,
                              gpointer user_data);

typedef struct {
  CsVec3 move;
  CsTrial *trial;
} Attempt;

static CsPlacedPair
pair_after (const CsModelBuild *build, guint other, guint mover, CsVec3 move)
{
  CsPlacedPair parts = cs_model_build_pair_up (build, other, mover);

  parts.b.transform.origin = cs_vec3_add (parts.b.transform.origin, move);
  return parts;
}

/* The part that the finding is told by comes first, since a move that fails is likeliest to fail there. */
static gboolean
foreach_pair (const CsModelBuild *build, const gboolean *is_left_out, const CsFinding *finding, CsVec3 move,
              PairFunc func, gpointer user_data)
{
  g_autoptr (GArray) near = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i <= finding->movers->len; i++) {
    guint mover = i == 0 ? finding->part : g_array_index (finding->movers, guint, i - 1);

    if (!cs_model_build_has_shape (build, mover) || is_left_out[mover] || (i > 0 && mover == finding->part))
      continue;
    cs_model_build_query (build,
                          cs_aabb_grow (cs_aabb_moved (cs_model_build_get_bounds (build, mover), move),
                                        build->rules->contact_gap),
                          near);
    for (guint k = 0; k < near->len; k++) {
      const guint actors[] = { g_array_index (near, guint, k), mover };
      CsPlacedPair parts = pair_after (build, actors[0], mover, move);

      if (!is_left_out[actors[0]] && !cs_finding_moves (finding, actors[0]) &&
          !func (build, actors, &parts, user_data))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
try_pair (const CsModelBuild *build, const guint actors[2], const CsPlacedPair *parts, gpointer user_data)
{
  const Attempt *attempt = user_data;
  const CsPartContact *contact = cs_placed_pair_get_contact (parts);

  if (contact->is_duplicate ||
      cs_model_build_judge (build, actors, attempt->move, contact).conflict != CS_CONFLICT_NONE)
    return FALSE;
  if (contact->n_joints > 0)
    g_array_append_val (attempt->trial->holders, actors[0]);
  attempt->trial->n_joints += contact->n_joints;
  attempt->trial->n_flush++;
  return TRUE;
}

gboolean
cs_try_move (const CsModelBuild *build, const gboolean *is_left_out, const CsFinding *finding, CsVec3 move,
             CsTrial *trial)
{
  *trial = (CsTrial){ .holders = g_array_set_size (trial->holders, 0) };
  return foreach_pair (build, is_left_out, finding, move, try_pair, &(Attempt){ move, trial });
}

/* Whether the first of @parts keeps the second from falling, or with a negative @way the second the first. */
static gboolean
carries (const CsModelBuild *build, const CsPlacedPair *parts, float way)
{
  const CsPartContact *contact = cs_placed_pair_get_contact (parts);

  return cs_placed_pair_get_touch (parts, contact) != CS_TOUCH_NONE &&
         cs_placed_pair_stops (parts, contact, cs_vec3 (0, way * build->rules->wiggle, 0));
}

static gboolean
go_on_unless_carried (const CsModelBuild *build, const guint actors[2], const CsPlacedPair *parts,
                      gpointer unused)
{
  return !carries (build, parts, 1);
}

gboolean
cs_move_ends_at_rest (const CsModelBuild *build, const gboolean *is_left_out, const CsFinding *finding,
                      CsVec3 move)
{
  return !foreach_pair (build, is_left_out, finding, move, go_on_unless_carried, NULL);
}

/* Whether joints lead from @start to one of the set @held without passing a mover. If so, all that were
 * passed are added to it. */
static gboolean
is_held_otherwise (const CsModelBuild *build, const CsFinding *finding, guint start, GHashTable *held)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) queue = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (guint)), start);
  gboolean is_held = FALSE;

  for (guint i = 0; i < queue->len && !is_held && g_hash_table_size (held) > 0; i++) {
    CsNeighbours next = cs_build_get_neighbours (build->parts, build->ids[g_array_index (queue, guint, i)]);

    is_held = g_hash_table_contains (held, GUINT_TO_POINTER (g_array_index (queue, guint, i)));
    for (guint k = 0; k < next.len && !is_held; k++) {
      guint actor = build->actors[next.items[k].id];

      if (cs_model_build_joins (build, next.items[k].contact) && !cs_finding_moves (finding, actor) &&
          g_hash_table_add (seen, GUINT_TO_POINTER (actor)))
        g_array_append_val (queue, actor);
    }
  }
  for (guint i = 0; i < queue->len && is_held; i++)
    g_hash_table_add (held, GUINT_TO_POINTER (g_array_index (queue, guint, i)));
  return is_held;
}

/* Whether @mover carries @other, and after @move does not. */
static gboolean
lets_fall (const CsModelBuild *build, guint other, guint mover, CsVec3 move)
{
  CsPlacedPair before = pair_after (build, other, mover, cs_vec3_splat (0)),
               after = pair_after (build, other, mover, move);

  return cs_placed_pair_get_contact (&before)->overlap.thickness <= build->rules->forgiven &&
         carries (build, &before, -1) && !carries (build, &after, -1);
}

/* Adds the other part to the set @held if the mover would grasp it by its shape. */
static gboolean
note_interlock (const CsModelBuild *build, const guint actors[2], const CsPlacedPair *parts, gpointer held)
{
  const CsPartContact *contact = cs_placed_pair_get_contact (parts);

  if (contact->n_joints == 0 && cs_placed_pair_get_touch (parts, contact) == CS_TOUCH_INTERLOCK)
    g_hash_table_add (held, GUINT_TO_POINTER (actors[0]));
  return TRUE;
}

gboolean
cs_move_leaves_nothing_behind (const CsModelBuild *build, const gboolean *is_left_out,
                               const guint *assemblies, const CsFinding *finding, CsVec3 move,
                               const GArray *holders)
{
  g_autoptr (GHashTable) held = g_hash_table_new (NULL, NULL);
  guint theirs = holders->len > 0 ? assemblies[g_array_index (holders, guint, 0)] : CS_NO_INDEX;
  gboolean has_interlocks = FALSE;

  for (guint i = 0; i < holders->len; i++)
    g_hash_table_add (held, GUINT_TO_POINTER (g_array_index (holders, guint, i)));
  for (guint i = 0; i < finding->movers->len; i++) {
    guint mover = g_array_index (finding->movers, guint, i);
    CsNeighbours near = cs_build_get_neighbours (build->parts, build->ids[mover]);

    for (guint k = 0; k < near.len; k++) {
      guint other = build->actors[near.items[k].id];

      if (is_left_out[other] || cs_finding_moves (finding, other) ||
          g_hash_table_contains (held, GUINT_TO_POINTER (other)) ||
          !(cs_model_build_joins (build, near.items[k].contact) ||
            (assemblies[other] != theirs && lets_fall (build, other, mover, move))))
        continue;
      if (!has_interlocks)
        has_interlocks = foreach_pair (build, is_left_out, finding, move, note_interlock, held);
      if (!is_held_otherwise (build, finding, other, held))
        return FALSE;
    }
  }
  return TRUE;
}
