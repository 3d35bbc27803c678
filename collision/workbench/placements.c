#include "collision/workbench/placements.h"

#include "collision/base/hash.h"
#include "collision/build/symmetry.h"
#include "collision/joints/join.h"
#include "collision/scene/range.h"

/* Two placements are one if they differ by less than this many LDU, and than this in each axis. The matrices
 * of a model are rounded, so two studs of one brick do not lead to just the same numbers. */
#define SAME_PLACE 0.45f
#define SAME_AXIS 0.05f

/* The side of the cells in which those that have been tried are looked up. It is odd, so that the round
 * numbers of a model do not lie on the edge between two. */
#define CELL 7.13f

typedef struct {
  CsWorkbench *bench;
  CsBuildCache *cache;
  CsBenchPart part;
  CsVec3 centre; /* Of the part, which its turns leave in place */
  const CsTurns *turns;
  const CsProgress *progress;
  GHashTable
    *tried; /* From the hash of a cell to an array of CsTransform, each with the centre for its origin */
  GArray *found;
} Search;

static gboolean
looks_same (const Search *search, const CsTransform *a, const CsTransform *b)
{
  for (guint i = 0; i < search->turns->len && cs_vec3_distance (a->origin, b->origin) < SAME_PLACE; i++) {
    const CsVec3 *turn = search->turns->items[i].axes;

    if (cs_vec3_distance (cs_transform_vector (a, turn[0]), b->axes[0]) < SAME_AXIS &&
        cs_vec3_distance (cs_transform_vector (a, turn[1]), b->axes[1]) < SAME_AXIS)
      return TRUE;
  }
  return FALSE;
}

/* Cells that share a hash share an array, which only costs time. */
static gpointer
hash_cell (CsVec3 point)
{
  CsVec3 cell = cs_vec3_round (point, 1 / CELL);

  return GUINT_TO_POINTER ((guint) cs_hash_bytes (0, (const char *) &cell, sizeof cell));
}

/* Takes note of @placement, unless one that looks the same has been tried. */
static gboolean
is_new (const Search *search, CsTransform placement)
{
  GArray *tried;

  placement.origin = cs_transform_point (&placement, search->centre);
  tried = g_hash_table_lookup (search->tried, hash_cell (placement.origin));
  for (guint i = 0; tried != NULL && i < tried->len; i++) {
    if (looks_same (search, &placement, &g_array_index (tried, CsTransform, i)))
      return FALSE;
  }

  /* It goes into each cell that one which looks the same may be in. */
  for (int corner = 0; corner < 8; corner++) {
    CsVec3 signs = cs_vec3 (corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
    gpointer cell = hash_cell (cs_vec3_mul_add (placement.origin, signs, SAME_PLACE));

    tried = g_hash_table_lookup (search->tried, cell);
    if (tried == NULL) {
      tried = g_array_new (FALSE, FALSE, sizeof (CsTransform));
      g_hash_table_insert (search->tried, cell, tried);
    }
    if (tried->len == 0 ||
        !cs_transform_equal (&g_array_index (tried, CsTransform, tried->len - 1), &placement))
      g_array_append_val (tried, placement);
  }
  return TRUE;
}

/* Of the placements that look like @placement, the one that is most nearly upright, and then turned least.
 * The small weights only decide between equals. */
static CsTransform
choose_turn (const Search *search, const CsTransform *placement)
{
  static const CsVec3 weights[] = { { 1, 0.0113f, -0.1031f },
                                    { 0.0317f, 3, 0.0071f },
                                    { 0.0197f, 0.0523f, 1 } };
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
  best.origin =
    cs_vec3_sub (cs_transform_point (placement, search->centre), cs_transform_vector (&best, search->centre));
  return best;
}

/* It drops the noise of the arithmetic. A power of two keeps whole LDU exact, however many they are. */
static CsTransform
tidy (CsTransform placement)
{
  placement.origin = cs_vec3_round (placement.origin, 1024);
  for (int axis = 0; axis < 3; axis++)
    placement.axes[axis] = cs_vec3_round (placement.axes[axis], 1e6f);
  return placement;
}

static gboolean
try_join (const CsTransform *placement, gpointer user_data)
{
  Search *search = user_data;
  CsTransform *chosen = &search->part.placed.transform;
  CsFit fit;

  if (!cs_transform_is_finite (placement) || !is_new (search, *placement))
    return TRUE;
  *chosen = tidy (choose_turn (search, placement));
  if (cs_vec3_largest (cs_vec3_abs (chosen->origin)) > CS_MAX_MODEL_REACH)
    return TRUE;
  fit = cs_workbench_try (search->bench, search->cache, &search->part);
  if (fit.collides->len == 0 && fit.joins->len > 0)
    g_array_append_vals (search->found, chosen, 1);
  return !cs_progress_is_cancelled (search->progress);
}

/* Its connectors are taken into the world first, so that a base that is mirrored or a little stretched does
 * not hand that on. */
static gboolean
try_base (Search *search, const CsPlacedPart *base)
{
  const CsSeatRules *rules = &cs_build_cache_get_rules (search->cache)->seat;
  CsConnectors own = search->part.placed.type->connectors;

  for (guint i = 0; base->type != NULL && i < base->type->connectors.len; i++) {
    CsConnector placed = cs_connector_placed (base->type->connectors.items[i], &base->transform);

    for (guint k = 0; k < own.len; k++) {
      if (cs_connectors_hold (&placed, &own.items[k], rules) &&
          !cs_foreach_join (&placed, &own.items[k], CS_JOIN_IN_STEPS, try_join, search))
        return FALSE;
    }
  }
  return TRUE;
}

GArray *
cs_workbench_list_placements (CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *part,
                              const GPtrArray *bases, CsProgress *progress)
{
  g_autoptr (GHashTable) tried = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (CsTransform));
  Search search = { bench, cache, *part, .progress = progress, .tried = tried, .found = found };

  if (part->placed.type == NULL)
    return g_steal_pointer (&found);
  search.centre = cs_aabb_center (part->placed.type->bounds);
  search.turns = cs_part_type_get_turns (cache, part->placed.type, part->actor->mesh);
  cs_progress_start (progress, bases->len);
  for (guint i = 0; i < bases->len; i++) {
    if (!try_base (&search, &((const CsBenchPart *) g_ptr_array_index (bases, i))->placed))
      return NULL;
    cs_progress_advance (progress, 1);
  }
  return g_steal_pointer (&found);
}
