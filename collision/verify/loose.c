#include "collision/verify/loose.h"

typedef struct {
  CsReseater *reseater;
  GPtrArray *findings;
} Search;

/* Whether @upper has sockets, and its bottom is on top of a stud of @lower. */
static gboolean
lies_on_studs (const CsModelBuild *build, guint upper, guint lower)
{
  const CsPlacedPart *base = cs_model_build_get_part (build, lower);
  CsAabb underside = cs_aabb_grow (cs_model_build_get_bounds (build, upper), build->rules->contact_gap);

  underside.min.y = underside.max.y - 2 * build->rules->contact_gap;
  if (cs_model_build_is_posed (build, upper) ||
      !cs_connectors_have (cs_model_build_get_part (build, upper)->type->connectors, CS_CONNECTOR_SOCKET))
    return FALSE;
  for (guint i = 0; i < base->type->connectors.len; i++) {
    CsConnector stud = cs_connector_placed (base->type->connectors.items[i], &base->transform);

    if (stud.kind == CS_CONNECTOR_STUD &&
        -cs_connector_direction (&stud).y > build->rules->seat.min_alignment &&
        cs_aabb_overlaps (underside, cs_aabb_around (cs_connector_point (&stud, stud.length),
                                                     cs_vec3 (stud.radius, 0, stud.radius))))
      return TRUE;
  }
  return FALSE;
}

/* A finding that is still to be confirmed, or NULL. Of two islands whose connectors nearly meet, the one that
 * rests on the other is to blame, or else the smaller. */
static CsFinding *
suspect_island (const CsModelBuild *build, const CsGround *ground, const CsIsland *island)
{
  CsFinding *finding = NULL;

  for (guint i = 0; island->touches != NULL && i < island->touches->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, g_array_index (island->touches, guint, i));
    int side = cs_ground_get_island (ground, pair->actors[1]) == island;
    const CsIsland *other = cs_ground_get_island (ground, pair->actors[1 - side]);
    gboolean is_on_studs = island->support == CS_SUPPORT_RESTS &&
                           lies_on_studs (build, pair->actors[side], pair->actors[1 - side]);
    gboolean is_lesser = island->support != other->support ? island->support < other->support
                         : island->size != other->size     ? island->size < other->size
                                                           : side == 1;

    if (other->support == CS_SUPPORT_AIR ||
        !(is_on_studs || (finding == NULL && pair->contact->nearly_joins && is_lesser)))
      continue;
    cs_finding_free (finding);
    finding = cs_finding_new (CS_CODE_NOT_ATTACHED, pair->actors[side], pair->actors[1 - side]);
    cs_finding_blame_piece (finding, build->scene, island->actors);
    if (is_on_studs) {
      finding->cause = CS_CAUSE_ON_STUDS;
      break;
    }
  }
  return finding;
}

static void
press_home_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Search *search = user_data;
  const CsRules *rules = search->reseater->build->rules;

  for (guint i = begin; i < end; i++) {
    CsFinding *finding = g_ptr_array_index (search->findings, i);

    if (cs_reseat (search->reseater, finding, (CsReach){ .radius = rules->nearly }, NULL))
      finding->code = CS_CODE_MISALIGNED;
    else if (finding->cause == CS_CAUSE_ON_STUDS)
      cs_reseat (search->reseater, finding, (CsReach){ .radius = rules->far_reach }, NULL);
  }
}

/* Whether @island stands on the floor, and is bricks whose joints are all known. */
static gboolean
is_plain (const CsModelBuild *build, const CsIsland *island)
{
  if (island->support != CS_SUPPORT_FLOOR || island->is_uncertain || island->touches == NULL)
    return FALSE;
  for (guint i = 0; i < island->actors->len && island->actors->len <= build->rules->few; i++) {
    guint actor = g_array_index (island->actors, guint, i);
    const CsPartType *type = cs_model_build_get_part (build, actor)->type;

    if (type == NULL || type->connectors.len == 0 || cs_model_build_is_posed (build, actor))
      return FALSE;
  }
  return TRUE;
}

/* @row has the indices of islands that stand against each other. Two houses may, but a few bricks beside one
 * have lost their place, and so have many pieces of any size. The largest stays out unless it is small too.
 */
static CsFinding *
finding_for_row (const CsModelBuild *build, const CsGround *ground, const GArray *row)
{
  g_autoptr (GArray) actors = g_array_new (FALSE, FALSE, sizeof (guint));
  const CsIsland *largest = &ground->islands[g_array_index (row, guint, 0)], *first = NULL;
  gboolean is_many = row->len > build->rules->few;
  const CsActorPair *pair;
  CsFinding *finding;
  int side;

  for (guint i = 1; i < row->len; i++) {
    if (ground->islands[g_array_index (row, guint, i)].size > largest->size)
      largest = &ground->islands[g_array_index (row, guint, i)];
  }
  for (guint i = 0; i < row->len; i++) {
    const CsIsland *island = &ground->islands[g_array_index (row, guint, i)];
    gboolean is_small = island->actors->len <= build->rules->few;

    if (island == largest ? !(is_small && is_many) : !(is_small || is_many))
      continue;
    first = first != NULL ? first : island;
    g_array_append_vals (actors, island->actors->data, island->actors->len);
  }
  if (first == NULL)
    return NULL;
  pair = cs_model_build_get_pair (build, g_array_index (first->touches, guint, 0));
  side = cs_ground_get_island (ground, pair->actors[1]) == first;
  finding = cs_finding_new (CS_CODE_NOT_ATTACHED, pair->actors[side], pair->actors[1 - side]);
  finding->cause = actors->len > first->actors->len ? CS_CAUSE_SIDE_BY_SIDE : CS_CAUSE_AS_CODE;
  g_array_sort (actors, cs_compare_indices);
  cs_finding_blame_piece (finding, build->scene, actors);
  return finding;
}

/* The islands that @is_told have a finding already. */
static void
find_rows (const CsModelBuild *build, const CsGround *ground, const gboolean *is_told, GPtrArray *findings)
{
  g_auto (CsPartition) rows = cs_partition_new (ground->n_islands);
  g_autofree gboolean *counts = g_new (gboolean, ground->n_islands);
  g_autoptr (GPtrArray) sets = NULL;

  for (guint i = 0; i < ground->n_islands; i++)
    counts[i] = !is_told[i] && is_plain (build, &ground->islands[i]);
  for (guint i = 0; i < ground->n_islands; i++) {
    for (guint k = 0; counts[i] && k < ground->islands[i].touches->len; k++) {
      const guint *actors =
        cs_model_build_get_pair (build, g_array_index (ground->islands[i].touches, guint, k))->actors;

      if (counts[ground->island_indices[actors[0]]] && counts[ground->island_indices[actors[1]]])
        cs_partition_merge (&rows, ground->island_indices[actors[0]], ground->island_indices[actors[1]]);
    }
  }
  sets = cs_partition_list_sets (&rows);
  for (guint i = 0; i < sets->len; i++) {
    const GArray *row = g_ptr_array_index (sets, i);
    CsFinding *finding = row->len > 1 ? finding_for_row (build, ground, row) : NULL;

    if (finding != NULL)
      g_ptr_array_add (findings, finding);
  }
}

void
cs_find_loose (CsReseater *reseater, const CsGround *ground, GPtrArray *findings, CsWork work)
{
  g_autoptr (GPtrArray) suspects = g_ptr_array_new ();
  g_autofree gboolean *is_told = g_new0 (gboolean, ground->n_islands);

  for (const CsIsland *island = ground->islands; island < ground->islands + ground->n_islands; island++) {
    CsFinding *finding =
      island->support != CS_SUPPORT_AIR ? suspect_island (reseater->build, ground, island) : NULL;

    if (finding != NULL)
      g_ptr_array_add (suspects, finding);
  }
  cs_parallel_for (work, suspects->len, 1, press_home_range, &(Search){ reseater, suspects });
  for (guint i = 0; i < suspects->len; i++) {
    g_autoptr (CsFinding) finding = g_ptr_array_index (suspects, i);

    if (finding->code == CS_CODE_MISALIGNED || finding->cause == CS_CAUSE_ON_STUDS) {
      is_told[ground->island_indices[finding->part]] = TRUE;
      g_ptr_array_add (findings, g_steal_pointer (&finding));
    }
  }
  find_rows (reseater->build, ground, is_told, findings);
}
