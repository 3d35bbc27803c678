#include "collision/verify/airborne.h"

typedef struct {
  CsReseater *reseater;
  const CsGround *ground;
  GPtrArray *findings;
} Search;

/* How the movers of a finding lie to what is supported, by the parts' bounds. */
typedef struct {
  gboolean is_over; /* Or in it, or right under it */
  float gap;        /* To the nearest part that is wholly under one of them, or else to the floor */
} Outlook;

static gboolean
is_in_air (const CsGround *ground, guint actor)
{
  return cs_ground_get_island (ground, actor)->support == CS_SUPPORT_AIR;
}

/* Whether all of @group that has a shape is in the air, and something is. */
static gboolean
is_group_in_air (const CsModelBuild *build, const CsGround *ground, const CsGroup *group)
{
  gboolean has_shape = FALSE;

  for (guint i = group->first_actor; i < group->first_actor + group->n_actors; i++) {
    if (cs_model_build_has_shape (build, i) && !is_in_air (ground, i))
      return FALSE;
    has_shape |= cs_model_build_has_shape (build, i);
  }
  return has_shape;
}

static CsPartition
gather_clusters (const CsModelBuild *build, const CsGround *ground)
{
  CsPartition clusters = cs_partition_new (build->scene->actors.len);

  for (const CsIsland *island = ground->islands; island < ground->islands + ground->n_islands; island++) {
    for (guint i = 1; island->support == CS_SUPPORT_AIR && i < island->actors->len; i++)
      cs_partition_merge (&clusters, g_array_index (island->actors, guint, 0),
                          g_array_index (island->actors, guint, i));
    for (guint i = 0;
         island->support == CS_SUPPORT_AIR && island->touches != NULL && i < island->touches->len; i++) {
      const guint *actors =
        cs_model_build_get_pair (build, g_array_index (island->touches, guint, i))->actors;

      if (is_in_air (ground, actors[0]) && is_in_air (ground, actors[1]))
        cs_partition_merge (&clusters, actors[0], actors[1]);
    }
  }
  for (const CsGroup *group = build->scene->groups; group < build->scene->groups + build->scene->n_groups;
       group++) {
    for (guint i = is_group_in_air (build, ground, group) ? group->n_actors : 0; i-- > 1;)
      cs_partition_merge (&clusters, group->first_actor, group->first_actor + i);
  }
  return clusters;
}

/* Tells @finding by a pair in which its movers touch something else, if there is one. */
static void
find_touched (const CsModelBuild *build, const CsGround *ground, CsFinding *finding)
{
  const CsIsland *last = NULL;

  for (guint i = 0; i < finding->movers->len; i++) {
    const CsIsland *island = cs_ground_get_island (ground, g_array_index (finding->movers, guint, i));

    for (guint k = 0; island != last && island->touches != NULL && k < island->touches->len; k++) {
      const guint *actors =
        cs_model_build_get_pair (build, g_array_index (island->touches, guint, k))->actors;
      int side = is_in_air (ground, actors[1]);

      if (!is_in_air (ground, actors[1 - side])) {
        cs_finding_set_pair (finding, actors[side], actors[1 - side]);
        return;
      }
    }
    last = island;
  }
}

/* NULL if none of @actors is a part in the air. A primitive by itself is only a drawing. */
static CsFinding *
finding_for (const CsModelBuild *build, const CsGround *ground, GArray *actors)
{
  for (guint i = 0; i < actors->len; i++) {
    guint index = g_array_index (actors, guint, i);
    const CsActor *actor = cs_scene_get_actor (build->scene, index);
    CsFinding *finding;

    if (!is_in_air (ground, index) || !cs_model_build_has_shape (build, index) ||
        (!actor->is_part && cs_scene_get_flexible (build->scene, actor) == NULL))
      continue;
    finding = cs_finding_new (CS_CODE_NOT_ATTACHED, index, CS_NO_INDEX);
    cs_finding_blame_piece (finding, build->scene, actors);
    find_touched (build, ground, finding);
    return finding;
  }
  return NULL;
}

static Outlook
look_around (const Search *search, const CsFinding *finding, float height)
{
  const CsModelBuild *build = search->reseater->build;
  g_autoptr (GArray) column = g_array_new (FALSE, FALSE, sizeof (guint));
  Outlook outlook = { FALSE, fabsf (height) };

  for (guint i = 0; i < finding->movers->len; i++) {
    guint mover = g_array_index (finding->movers, guint, i);
    CsAabb own = cs_model_build_get_bounds (build, mover);

    if (outlook.is_over && outlook.gap <= 0)
      break;
    cs_list_column (build, mover, column);
    for (guint k = 0; k < column->len; k++) {
      guint other = g_array_index (column, guint, k);
      float gap = cs_model_build_get_bounds (build, other).min.y - own.max.y;

      if (cs_finding_moves (finding, other))
        continue;
      outlook.is_over |=
        !is_in_air (search->ground, other) && (height < 0 || cs_model_build_get_bounds (build, other).max.y >=
                                                               own.min.y - build->rules->contact_gap);
      if (gap >= -build->rules->nearly)
        outlook.gap = fminf (outlook.gap, gap);
    }
  }
  return outlook;
}

/* Whether the movers are mostly bricks, and no figure or what it holds. */
static gboolean
is_built (const CsModelBuild *build, const CsFinding *finding)
{
  guint n_posed = 0, n_shaped = 0;

  for (guint i = 0; i < finding->movers->len; i++) {
    guint mover = g_array_index (finding->movers, guint, i);

    n_shaped += cs_model_build_has_shape (build, mover) != FALSE;
    n_posed += cs_model_build_has_shape (build, mover) && cs_model_build_is_posed (build, mover);
  }
  return 2 * n_posed < n_shaped;
}

/* Whether @actor has only studs and what takes them. */
static gboolean
is_plain_brick (const CsModelBuild *build, guint actor)
{
  CsConnectors connectors = cs_model_build_get_part (build, actor)->type->connectors;

  for (guint i = 0; i < connectors.len; i++) {
    if (!cs_connector_is_node (&connectors.items[i]) && connectors.items[i].kind != CS_CONNECTOR_BAR_HOLE)
      return FALSE;
  }
  return connectors.len > 0;
}

/* Whether the movers touch the model where there may be a joint that is not known. Between plain bricks that
 * stand square there is none. */
static gboolean
may_be_held (const Search *search, const CsFinding *finding)
{
  const CsModelBuild *build = search->reseater->build;

  for (guint i = 0; i < finding->movers->len && finding->other != CS_NO_INDEX; i++) {
    guint mover = g_array_index (finding->movers, guint, i);
    const CsIsland *island = cs_ground_get_island (search->ground, mover);

    for (guint k = 0; g_array_index (island->actors, guint, 0) == mover && island->touches != NULL &&
                      k < island->touches->len;
         k++) {
      const CsActorPair *pair = cs_model_build_get_pair (build, g_array_index (island->touches, guint, k));

      if (is_in_air (search->ground, pair->actors[0]) != is_in_air (search->ground, pair->actors[1]) &&
          (pair->contact->is_at_angle || !is_plain_brick (build, pair->actors[0]) ||
           !is_plain_brick (build, pair->actors[1])))
        return TRUE;
    }
  }
  return FALSE;
}

static CsCode
choose_code (const Search *search, const CsFinding *finding, Outlook outlook, float height)
{
  const CsModelBuild *build = search->reseater->build;
  const CsRules *rules = build->rules;
  gboolean is_seated = cs_finding_has_seating (finding);

  if (is_seated && cs_vec3_length (finding->seating) <= rules->nearly)
    return CS_CODE_MISALIGNED;
  if (!is_built (build, finding) || (!is_seated && may_be_held (search, finding)))
    return CS_CODE_NOT_ATTACHED;
  if (is_seated)
    return CS_CODE_FLOATING;
  if (!outlook.is_over)
    return finding->movers->len <= rules->few && fabsf (height) > rules->low_flight ? CS_CODE_FLOATING
                                                                                    : CS_CODE_NOT_ATTACHED;

  /* It is drawn just above where it lies, or it is a model of its own. */
  return (outlook.gap > 0 && outlook.gap <= rules->nearly) ||
             (finding->movers->len >= rules->display_parts && outlook.gap > rules->display_gap)
           ? CS_CODE_NOT_ATTACHED
           : CS_CODE_FLOATING;
}

/* A seat is looked for close by, and then straight down as far as the first part that is in the way. */
static void
judge_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Search *search = user_data;
  const CsRules *rules = search->reseater->build->rules;

  for (guint i = begin; i < end; i++) {
    CsFinding *finding = g_ptr_array_index (search->findings, i);
    float height = search->ground->floor - cs_measure_bottom (search->reseater->build, finding->movers);
    Outlook outlook = look_around (search, finding, height);
    CsReach fall = { rules->seat.play, cs_vec3 (0, outlook.gap + CS_BRICK_HEIGHT, 0) };

    if (!cs_reseat (search->reseater, finding, (CsReach){ .radius = rules->nearly }, NULL) &&
        !cs_reseat (search->reseater, finding, fall, NULL) && is_built (search->reseater->build, finding))
      cs_reseat (search->reseater, finding, (CsReach){ .radius = rules->seating_reach }, NULL);
    finding->code = choose_code (search, finding, outlook, height);
    finding->cause = height < 0 ? CS_CAUSE_BELOW_FLOOR : CS_CAUSE_IN_AIR;
  }
}

void
cs_find_airborne (CsReseater *reseater, const CsGround *ground, GPtrArray *findings, CsWork work)
{
  g_auto (CsPartition) clusters = gather_clusters (reseater->build, ground);
  g_autoptr (GHashTable) by_cluster = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) sets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  for (guint i = 0; i < clusters.len; i++) {
    gpointer lowest = GUINT_TO_POINTER (cs_partition_find (&clusters, i));

    if (!g_hash_table_contains (by_cluster, lowest) &&
        (is_in_air (ground, i) || !cs_model_build_has_shape (reseater->build, i))) {
      g_ptr_array_add (sets, g_array_new (FALSE, FALSE, sizeof (guint)));
      g_hash_table_insert (by_cluster, lowest, g_ptr_array_index (sets, sets->len - 1));
    }
    if (g_hash_table_contains (by_cluster, lowest))
      g_array_append_val (g_hash_table_lookup (by_cluster, lowest), i);
  }
  for (guint i = 0; i < sets->len; i++) {
    CsFinding *finding = finding_for (reseater->build, ground, g_ptr_array_index (sets, i));

    if (finding != NULL)
      g_ptr_array_add (found, finding);
  }
  cs_parallel_for (work, found->len, 1, judge_range, &(Search){ reseater, ground, found });
  g_ptr_array_extend (findings, found, NULL, NULL);
}
