/* The load on the studs. Parts that anything else joins are one rigid body, and so are two that are in
 * conflict or that rest loose on each other. All that is then connected is one structure. */
#include "collision/statics/cholesky.h"
#include "collision/statics/study.h"

/* A structure is solved again for each weak place, with the last one made strong. */
#define MAX_SOLVES 8
#define STRONG 300.0f

/* It stops before that once it has had this many products of blocks in its factorings, counting each seam as
 * some. */
#define MAX_WORK 250000u
#define SEAM_WORK 20

/* A seam is part of the weakest place if it has this share of the greatest share. */
#define SHARE 0.02f

/* A structure lifts off the floor if its feet have this share, unless hardly anything is asked of it. */
#define LIFTING 0.02f
#define NEGLIGIBLE 0.05f

typedef struct {
  GArray *actors;
  guint *bodies; /* For each of those; CS_NO_INDEX for one that is fixed */
  CsStructure structure;
} Group;

static gboolean
has_only_studs (const CsModelBuild *build, const CsActorPair *pair)
{
  CsPlacedPair parts = cs_model_build_pair_up (build, pair->actors[0], pair->actors[1]);

  for (guint i = 0; i < pair->contact->n_joints; i++) {
    if (cs_placed_pair_get_joint (&parts, pair->contact, i).kind > CS_CONNECTOR_POST)
      return FALSE;
  }
  return TRUE;
}

/* Lists the seams between parts, and merges the sets of @rigid and @connected. */
static GArray *
list_seams (const CsStudy *study, CsPartition *rigid, CsPartition *connected)
{
  const CsModelBuild *build = study->build;
  GArray *seams = g_array_new (FALSE, FALSE, sizeof (CsSeam));

  for (guint i = 0; i < build->scene->actors.len; i++) {
    const CsGroup *flexible = cs_scene_get_flexible (build->scene, cs_scene_get_actor (build->scene, i));

    cs_partition_merge (rigid, i, flexible != NULL ? flexible->first_actor : i);
    cs_partition_merge (connected, i,
                        g_array_index (cs_ground_get_island (&study->verdict->ground, i)->actors, guint, 0));
  }
  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);
    gboolean is_rigid = pair->touch != CS_TOUCH_NONE || pair->contact->is_duplicate ||
                        pair->judged.conflict != CS_CONFLICT_NONE || !has_only_studs (build, pair) ||
                        (pair->contact->n_joints == 0 && pair->contact->flex.thickness > 0);

    if (is_rigid) {
      cs_partition_merge (rigid, pair->actors[0], pair->actors[1]);
      cs_partition_merge (connected, pair->actors[0], pair->actors[1]);
    } else if (!cs_ground_get_island (&study->verdict->ground, pair->actors[0])->is_uncertain) {
      (pair->contact->n_joints > 0 ? cs_add_stud_seams : cs_add_bearing_seam) (study, pair, seams);
    }
  }
  return seams;
}

/* A baseplate is thinner than a plate, and has studs and no sockets. */
static gboolean
is_baseplate (const CsPartType *type)
{
  return type != NULL && 2 * cs_aabb_half (type->bounds).y < 2 * CS_STUD_HEIGHT + 1 &&
         cs_connectors_have (type->connectors, CS_CONNECTOR_STUD) &&
         !cs_connectors_have (type->connectors, CS_CONNECTOR_SOCKET);
}

/* Puts the feet of @actors among @seams. What stands on a baseplate is fixed instead, whichever way is down.
 * Returns FALSE if nothing carries them. */
static gboolean
stand (const CsStudy *study, const GArray *actors, GArray *seams, CsPartition *rigid)
{
  const CsGround *ground = &study->verdict->ground;
  g_autoptr (GArray) feet = cs_list_feet (study, actors);
  gboolean is_supported = FALSE, is_fixed = FALSE;

  for (guint i = 0; i < actors->len; i++) {
    guint actor = g_array_index (actors, guint, i);

    is_supported |= cs_ground_get_island (ground, actor)->support != CS_SUPPORT_AIR;
    if (is_baseplate (cs_model_build_get_part (study->build, actor)->type) &&
        cs_model_build_get_bounds (study->build, actor).max.y >
          ground->floor - study->build->rules->contact_gap) {
      cs_partition_merge (rigid, actor, rigid->len - 1);
      is_fixed = TRUE;
    }
  }
  for (guint i = 0; i < feet->len && (!is_fixed || study->down.y > 0); i++)
    cs_add_floor_seam (study, &g_array_index (feet, CsFoot, i), seams);
  return is_supported && feet->len > 0;
}

static CsVec3
get_middle (const CsSeam *seam)
{
  return cs_vec3_scale (cs_vec3_add (seam->corners[0], seam->corners[2]), 0.5f);
}

/* Whether most of what would come away has no finding yet. A jib that is too long strains each joint of its
 * mast, and is one mistake. */
static gboolean
is_news (const GArray *bodies, const gboolean *moves, gboolean *is_told)
{
  float balance = 0;

  for (guint i = 0; i < bodies->len; i++) {
    balance += moves[i] ? (is_told[i] ? -1.0f : 1.0f) * g_array_index (bodies, CsMass, i).grams : 0;
    is_told[i] |= moves[i];
  }
  return balance > 0;
}

static void
add_finding (const CsStudy *study, const Group *group, const CsSeam *first, const gboolean *moves,
             float utilisation)
{
  int side = first->bodies[1] != CS_NO_INDEX && moves[first->bodies[1]];
  CsFinding *finding =
    cs_finding_new (utilisation < CS_FAILING_UTILISATION ? CS_CODE_WEAK_JOINT : CS_CODE_FALLS_APART,
                    first->actors[side], first->actors[1 - side]);

  finding->utilisation = utilisation;
  for (guint i = 0; i < group->actors->len; i++) {
    if (group->bodies[i] != CS_NO_INDEX && moves[group->bodies[i]])
      finding->grams += study->masses[g_array_index (group->actors, guint, i)].grams;
  }
  g_ptr_array_add (study->verdict->findings, finding);
}

/* The later solves have some seams made strong, so they add only those that give way in them. */
static void
record (const CsStudy *study, const Group *group, const CsSeam *first, float utilisation, gboolean is_first)
{
  CsStatics *statics = study->statics;

  for (guint i = 0; i < group->structure.seams->len; i++) {
    const CsSeam *seam = &g_array_index (group->structure.seams, CsSeam, i);

    for (int side = 0;
         side < 2 && seam->kind == CS_SEAM_STUDS && (is_first || seam->share > SHARE * first->share);
         side++) {
      if (seam->bodies[side] != CS_NO_INDEX)
        statics->utilisations[seam->actors[side]] =
          fmaxf (statics->utilisations[seam->actors[side]], fminf (seam->utilisation, utilisation));
    }
  }
  if (utilisation > statics->utilisation) {
    statics->utilisation = utilisation;
    statics->weakest = get_middle (first);
  }
}

/* The seam of studs that has most of the weakest place; or NULL if the structure rather lifts off what it
 * stands on. */
static const CsSeam *
find_first (const GArray *seams)
{
  const CsSeam *first = NULL;
  float loose = 0;

  for (const CsSeam *seam = (const CsSeam *) seams->data; seam < (const CsSeam *) seams->data + seams->len;
       seam++) {
    if (seam->kind != CS_SEAM_STUDS)
      loose += seam->share;
    else if (first == NULL || seam->share > 1.001f * first->share)
      first = seam;
  }
  return loose < LIFTING ? first : NULL;
}

static gboolean
is_moved (const gboolean *moves, guint body)
{
  return body != CS_NO_INDEX && moves[body];
}

/* All that would come away is one weak place. */
static void
strengthen (GArray *seams, const CsSeam *first, const gboolean *moves)
{
  for (CsSeam *seam = (CsSeam *) seams->data; seam < (CsSeam *) seams->data + seams->len; seam++) {
    gboolean is_strong =
      seam == first || is_moved (moves, seam->bodies[0]) || is_moved (moves, seam->bodies[1]);

    for (int i = 0; i < 4 && seam->kind == CS_SEAM_STUDS && is_strong; i++)
      seam->holds[i] *= STRONG;
  }
}

/* Two places may be just as weak. Only what moves along with @first stays in @moves, and the other is found
 * next. */
static void
keep_one_place (const CsStructure *structure, const CsSeam *first, gboolean *moves)
{
  g_auto (CsPartition) places = cs_partition_new (structure->bodies->len);
  guint start = first->bodies[first->bodies[1] != CS_NO_INDEX && moves[first->bodies[1]]];

  for (guint i = 0; i < structure->seams->len; i++) {
    const guint *bodies = g_array_index (structure->seams, CsSeam, i).bodies;

    if (is_moved (moves, bodies[0]) && is_moved (moves, bodies[1]))
      cs_partition_merge (&places, bodies[0], bodies[1]);
  }
  for (guint i = 0; i < structure->bodies->len && start != CS_NO_INDEX; i++)
    moves[i] &= cs_partition_find (&places, i) == cs_partition_find (&places, start);
}

/* Returns FALSE if it could not be worked out, as for a structure that tips over. */
static gboolean
solve (const CsStudy *study, Group *group)
{
  const guint n_bodies = group->structure.bodies->len;
  g_autofree guint *merged = g_new0 (guint, n_bodies + 1);
  g_autofree gboolean *moves = g_new0 (gboolean, n_bodies + 1);
  g_autofree gboolean *is_told = g_new0 (gboolean, n_bodies + 1);
  g_autoptr (CsCholesky) system = cs_structure_plan (&group->structure, merged);

  study->statics->is_bound |= group->structure.bodies->len < n_bodies;
  for (guint i = 0; i < group->actors->len; i++)
    group->bodies[i] = group->bodies[i] != CS_NO_INDEX ? merged[group->bodies[i]] : CS_NO_INDEX;
  for (guint i = 0, work = 0; system != NULL && i < MAX_SOLVES && work < MAX_WORK; i++) {
    float utilisation = cs_structure_solve (&group->structure, system, moves, study->work.progress);
    const CsSeam *first = isnan (utilisation) ? NULL : find_first (group->structure.seams);

    if (first == NULL)
      return i > 0 || utilisation < NEGLIGIBLE;
    record (study, group, first, utilisation, i == 0);
    if (utilisation < CS_WEAK_UTILISATION)
      break;
    keep_one_place (&group->structure, first, moves);
    if (is_news (group->structure.bodies, moves, is_told))
      add_finding (study, group, first, moves, utilisation);
    strengthen (group->structure.seams, first, moves);
    work += cs_cholesky_get_work (system) + SEAM_WORK * group->structure.seams->len;
  }
  return system != NULL;
}

/* Takes over @seams. @indices has CS_NO_INDEX for each set of @rigid that has no body yet. */
static gboolean
study_group (const CsStudy *study, GArray *actors, GArray *seams, CsPartition *rigid, guint *indices)
{
  g_autofree guint *bodies = g_new (guint, actors->len);
  g_auto (CsStructure) structure = { g_array_new (FALSE, TRUE, sizeof (CsMass)), seams, study->down };
  gboolean has_studs = FALSE;

  if (seams->len == 0)
    return TRUE;
  if (!stand (study, actors, seams, rigid))
    return FALSE;
  for (guint i = 0; i < actors->len; i++) {
    guint actor = g_array_index (actors, guint, i), set = cs_partition_find (rigid, actor);

    if (indices[set] == CS_NO_INDEX && set != cs_partition_find (rigid, rigid->len - 1))
      indices[set] = g_array_set_size (structure.bodies, structure.bodies->len + 1)->len - 1;
    bodies[i] = indices[set];
    if (bodies[i] != CS_NO_INDEX)
      g_array_index (structure.bodies, CsMass, bodies[i]) =
        cs_mass_add (g_array_index (structure.bodies, CsMass, bodies[i]), study->masses[actor]);
  }
  for (guint i = seams->len; i-- > 0;) {
    CsSeam *seam = &g_array_index (seams, CsSeam, i);

    for (int side = 0; side < 2; side++)
      seam->bodies[side] = seam->actors[side] != CS_NO_INDEX
                             ? indices[cs_partition_find (rigid, seam->actors[side])]
                             : CS_NO_INDEX;
    if (seam->bodies[0] == seam->bodies[1])
      g_array_remove_index_fast (seams, i);
    else
      has_studs |= seam->kind == CS_SEAM_STUDS;
  }
  return !has_studs || solve (study, &(Group){ actors, bodies, structure });
}

static gboolean
is_certain (const CsStudy *study, const GArray *actors)
{
  for (guint i = 0; i < actors->len; i++) {
    if (cs_ground_get_island (&study->verdict->ground, g_array_index (actors, guint, i))->is_uncertain)
      return FALSE;
  }
  return TRUE;
}

/* A figure may be posed so that it tips, and a lesser piece in the air has a finding for that. Neither says
 * anything of the rest. */
static gboolean
is_aside (const CsStudy *study, const GArray *actors)
{
  return cs_is_figure (study, actors) ||
         (2 * actors->len < study->build->scene->actors.len &&
          cs_ground_get_island (&study->verdict->ground, g_array_index (actors, guint, 0))->support ==
            CS_SUPPORT_AIR);
}

void
cs_find_weak_joints (const CsStudy *study)
{
  const guint n_actors = study->build->scene->actors.len;
  g_auto (CsPartition) rigid = cs_partition_new (n_actors + 1); /* The last is the ground */
  g_auto (CsPartition) connected = cs_partition_new (n_actors);
  g_autoptr (GArray) seams = list_seams (study, &rigid, &connected);
  g_autoptr (GPtrArray) groups = cs_partition_list_sets (&connected);
  g_autofree GArray **own_seams = g_new0 (GArray *, n_actors + 1);
  g_autofree guint *indices = g_new (guint, n_actors + 1);
  gboolean is_known = TRUE;

  for (guint i = 0; i <= n_actors; i++)
    indices[i] = CS_NO_INDEX;
  for (guint i = 0; i < groups->len; i++)
    own_seams[g_array_index ((GArray *) g_ptr_array_index (groups, i), guint, 0)] =
      g_array_new (FALSE, FALSE, sizeof (CsSeam));
  for (guint i = 0; i < seams->len; i++) {
    const CsSeam *seam = &g_array_index (seams, CsSeam, i);

    if (cs_partition_find (&connected, seam->actors[0]) == cs_partition_find (&connected, seam->actors[1]))
      g_array_append_vals (own_seams[cs_partition_find (&connected, seam->actors[0])], seam, 1);
  }
  for (guint i = 0; i < groups->len; i++) {
    GArray *actors = g_ptr_array_index (groups, i);
    g_autoptr (GArray) own = own_seams[g_array_index (actors, guint, 0)];

    if (is_certain (study, actors) && study_group (study, actors, g_array_ref (own), &rigid, indices))
      continue;
    is_known &= is_certain (study, actors) && is_aside (study, actors);
    for (guint k = 0; k < actors->len; k++)
      study->statics->utilisations[g_array_index (actors, guint, k)] = NAN;
  }
  if (!is_known)
    study->statics->utilisation = NAN;
}
