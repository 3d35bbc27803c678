#include "collision/workbench/placements.h"

#include "collision/base/hash.h"
#include "collision/build/symmetry.h"
#include "collision/joints/join.h"

/* Two placements are one if they agree to one in this many LDU, and in this many of a matrix's unit. Both are
 * odd, so that the round numbers of a model do not lie on the edge between two steps. */
#define PLACE_STEPS 3.713f
#define TURN_STEPS 37.13f

typedef struct {
  CsWorkbench *bench;
  CsBuildCache *cache;
  CsBenchPart part;
  const CsTurns *turns;
  const CsProgress *progress;
  GHashTable *seen; /* The keys of the placements so far */
  GArray *found;
} Search;

/* Of the placements that look like @placement, the one that is most nearly upright, and then turned least.
 * The small weights only decide between equals. */
static CsTransform
choose_turn (const Search *search, const CsTransform *placement)
{
  static const CsVec3 weights[] = { { 1, 0.0113f, -0.1031f },
                                    { 0.0317f, 3, 0.0071f },
                                    { 0.0197f, 0.0523f, 1 } };
  CsVec3 centre = cs_aabb_center (search->part.placed.type->bounds);
  CsTransform best = *placement;
  float best_score = -INFINITY;

  for (guint i = 0; i < search->turns->len; i++) {
    CsTransform turned = cs_transform_compose (placement, &search->turns->items[i]);
    float score = 0;

    for (int axis = 0; axis < 3; axis++)
      score += cs_vec3_dot (turned.axes[axis], weights[axis]);
    if (score > best_score) {
      best = turned;
      best_score = score;
    }
  }
  best.origin = cs_vec3_sub (cs_transform_point (placement, centre), cs_transform_vector (&best, centre));
  return best;
}

static CsTransform
round_placement (CsTransform placement, float place_steps, float turn_steps)
{
  placement.origin = cs_vec3_round (placement.origin, place_steps);
  for (int axis = 0; axis < 3; axis++)
    placement.axes[axis] = cs_vec3_round (placement.axes[axis], turn_steps);
  return placement;
}

static gboolean
try_join (const CsJoin *join, gpointer user_data)
{
  Search *search = user_data;
  CsTransform placement = choose_turn (search, &join->placement);
  CsTransform coarse = round_placement (placement, PLACE_STEPS, TURN_STEPS);
  guint64 key = cs_hash_bytes (0, (const char *) &coarse, sizeof coarse);
  CsFit fit;

  if (!cs_transform_is_finite (&coarse) || g_hash_table_contains (search->seen, &key))
    return TRUE;
  g_hash_table_add (search->seen, g_memdup2 (&key, sizeof key));

  /* A power of two keeps whole numbers exact, however large they are. */
  search->part.placed.transform = round_placement (placement, 1024, 1e6f);
  fit = cs_workbench_try (search->bench, search->cache, &search->part);
  if (fit.collides->len == 0 && fit.joins->len > 0)
    g_array_append_val (search->found, search->part.placed.transform);
  return !cs_progress_is_cancelled (search->progress);
}

/* Its connectors are taken into the world first, so that a base that is mirrored or a little stretched does
 * not hand that on. */
static gboolean
try_base (Search *search, const CsPlacedPart *base)
{
  for (guint i = 0; base->type != NULL && i < base->type->connectors.len; i++) {
    CsConnector placed = cs_connector_placed (base->type->connectors.items[i], &base->transform);

    if (!cs_foreach_join ((CsConnectors){ &placed, 1 }, search->part.placed.type->connectors,
                          CS_JOIN_IN_STEPS, try_join, search))
      return FALSE;
  }
  return TRUE;
}

GArray *
cs_workbench_list_placements (CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *part,
                              const GPtrArray *bases, CsProgress *progress)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, NULL);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (CsTransform));
  Search search = { bench, cache, *part, NULL, progress, seen, found };

  if (part->placed.type == NULL)
    return g_steal_pointer (&found);
  search.turns = cs_part_type_get_turns (cache, part->placed.type, part->actor->mesh);
  cs_progress_start (progress, bases->len);
  for (guint i = 0; i < bases->len; i++) {
    if (!try_base (&search, &((const CsBenchPart *) g_ptr_array_index (bases, i))->placed))
      return NULL;
    cs_progress_advance (progress, 1);
  }
  return g_steal_pointer (&found);
}
