#include "collision/verify/verdict.h"

#include "collision/scene/parts.h"
#include "collision/scene/range.h"
#include "collision/verify/airborne.h"
#include "collision/verify/blame.h"
#include "collision/verify/conflicts.h"
#include "collision/verify/duplicates.h"
#include "collision/verify/judge.h"
#include "collision/verify/loose.h"
#include "collision/verify/real-parts.h"
#include "collision/verify/stress.h"

static CsPartition
join_by_connectors (const CsModelBuild *build)
{
  const CsScene *scene = build->scene;
  CsPartition joined = cs_partition_new (scene->actors.len);

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsGroup *flexible = cs_scene_get_flexible (scene, cs_scene_get_actor (scene, i));

    if (flexible != NULL)
      cs_partition_merge (&joined, flexible->first_actor, i);
  }
  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);

    if (pair->contact->n_joints > 0)
      cs_partition_merge (&joined, pair->actors[0], pair->actors[1]);
  }
  return joined;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return cs_compare_indices (&(*(GArray *const *) b)->len, &(*(GArray *const *) a)->len);
}

static gboolean
is_interlock (const CsModelBuild *build, const CsActorPair *pair)
{
  CsPairCase facts;

  if (pair->touch == CS_TOUCH_NONE)
    return FALSE;
  facts = cs_model_build_get_case (build, pair->actors);
  return cs_judge_interlock (&facts, pair->touch);
}

/* Lists the joints and the assemblies. Returns the sets of actors that hold each other in any way. Two that
 * are in conflict do, so that one mistake gets one finding. */
static CsPartition
add_joints (CsVerdict *verdict, CsPartition *joined)
{
  const CsModelBuild *build = verdict->build;
  g_auto (CsPartition) assemblies = cs_partition_copy (joined);
  CsPartition held = cs_partition_copy (joined);

  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);
    const CsPartContact *contact = pair->contact;
    CsJoint joint = { { pair->actors[0], pair->actors[1] },
                      contact->joint,
                      contact->n_joints == 0 && is_interlock (build, pair) };

    if (contact->n_joints > 0 || joint.is_interlock) {
      g_array_append_val (verdict->joints, joint);
      cs_partition_merge (&assemblies, pair->actors[0], pair->actors[1]);
    }
    if (joint.is_interlock || pair->judged.conflict != CS_CONFLICT_NONE || contact->is_duplicate)
      cs_partition_merge (&held, pair->actors[0], pair->actors[1]);
  }
  verdict->assemblies = cs_partition_list_sets (&assemblies);
  g_ptr_array_sort (verdict->assemblies, compare_sizes);
  for (guint i = 0; i < verdict->assemblies->len; i++) {
    const GArray *assembly = g_ptr_array_index (verdict->assemblies, i);

    for (guint k = 0; k < assembly->len; k++)
      verdict->assembly_indices[g_array_index (assembly, guint, k)] = i;
  }
  return held;
}

/* A part that is flattened or out of range has its triangles, but they cannot be placed. */
static gboolean
is_unchecked (const CsModelBuild *build, guint index)
{
  const CsActor *actor = cs_scene_get_actor (build->scene, index);

  return cs_actor_is_unknown (actor) || (actor->is_part && actor->material != CS_MATERIAL_STICKER &&
                                         !cs_model_build_has_shape (build, index));
}

static void
count_parts (CsVerdict *verdict)
{
  const CsScene *scene = verdict->build->scene;

  for (guint i = 0, end; i < scene->actors.len; i = end) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    const CsGroup *flexible = cs_scene_get_flexible (scene, actor);
    const GArray *assembly = g_ptr_array_index (verdict->assemblies, verdict->assembly_indices[i]);
    gboolean is_unknown = FALSE;

    end = i + (flexible != NULL ? flexible->n_actors : 1);
    for (guint k = i; k < end; k++)
      is_unknown |= is_unchecked (verdict->build, k);
    if (flexible == NULL && !actor->is_part && !is_unknown)
      continue;
    verdict->n_parts++;
    if (is_unknown || cs_build_is_pile (verdict->build->parts))
      verdict->n_unchecked++;
    else if (assembly->len == 1 && !cs_material_is_soft (actor->material) &&
             cs_connector_set_get_all (actor->connectors).len == 0)
      verdict->n_without_connectors++;
  }
  for (guint i = 0; i < scene->n_groups; i++) {
    const CsGroup *group = &scene->groups[i];

    /* One that has an actor has been counted by that. */
    if (group->is_flexible && cs_scene_report_shapeless (scene, group, &verdict->problems) &&
        group->n_actors == 0) {
      verdict->n_parts++;
      verdict->n_unchecked++;
    }
  }
}

static void
gather_problems (const CsScene *scene, CsDiagnostics *problems)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  cs_diagnostics_extend (problems, &scene->problems);
  for (guint i = 0; i < scene->actors.len * CS_N_ATTACHMENT_KINDS; i++) {
    CsAttachment *attachment = cs_actor_get_attachment (cs_scene_get_actor (scene, i / CS_N_ATTACHMENT_KINDS),
                                                        i % CS_N_ATTACHMENT_KINDS);

    if (attachment == NULL || attachment->kind == CS_ATTACHMENT_COLLIDER ||
        !g_hash_table_add (seen, attachment))
      continue;
    for (guint k = 0; k < attachment->problems.len; k++) {
      if (g_hash_table_add (seen, attachment->problems.items[k]))
        cs_diagnostics_append (problems, attachment->problems.items[k]);
    }
  }
}

static void
complete_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const CsVerdict *verdict = user_data;

  for (guint i = begin; i < end; i++) {
    CsFinding *finding = g_ptr_array_index (verdict->findings, i);

    if (finding->thickness > 0 && !cs_finding_has_parting (finding))
      cs_finding_find_parting (finding, verdict->build, cs_vec3_splat (0));
    cs_finding_order_actors (finding);
  }
}

static int
compare_findings (gconstpointer a, gconstpointer b)
{
  const CsFinding *first = *(CsFinding *const *) a, *second = *(CsFinding *const *) b;
  float ours = cs_vec3_length (first->parting), theirs = cs_vec3_length (second->parting);

  if (first->code != second->code)
    return (int) first->code - (int) second->code;
  if (first->utilisation != second->utilisation)
    return first->utilisation < second->utilisation ? 1 : -1;
  if (lrintf (first->thickness) != lrintf (second->thickness))
    return first->thickness < second->thickness ? 1 : -1;
  return ours != theirs ? (ours < theirs ? 1 : -1) : cs_compare_indices (&first->part, &second->part);
}

/* An actor that has the most others around its middle, or so many that it must be in the pile. */
static guint
find_piled_actor (const CsModelBuild *build)
{
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (guint));
  guint best = 0, most = 0;

  for (guint i = 0; i < build->scene->actors.len && most <= build->rules->pairs_of_part; i++) {
    CsVec3 middle = cs_aabb_center (cs_model_build_get_bounds (build, i));

    if (!cs_model_build_has_shape (build, i))
      continue;
    cs_model_build_query (build, (CsAabb){ middle, middle }, found);
    best = found->len > most ? i : best;
    most = MAX (most, found->len);
  }
  return best;
}

static void
add_supports (CsVerdict *verdict, const CsGround *ground)
{
  verdict->supports = g_new (CsSupport, verdict->assemblies->len);
  for (guint i = 0; i < verdict->assemblies->len; i++) {
    const GArray *assembly = g_ptr_array_index (verdict->assemblies, i);
    guint first = g_array_index (assembly, guint, 0);

    verdict->supports[i] = cs_ground_get_support (ground, verdict->build, assembly);
    verdict->n_pieces += assembly->len > 1 || (cs_model_build_has_shape (verdict->build, first) &&
                                               cs_scene_get_actor (verdict->build->scene, first)->is_part);
  }
}

/* Copies and distorted parts are mistakes by themselves, and what they run into is no further one. */
static void
find_mistakes (CsVerdict *verdict, CsPartition *held, const CsVerdict *earlier, CsWork work)
{
  const CsModelBuild *build = verdict->build;
  GPtrArray *findings = verdict->findings;
  g_autofree gboolean *is_left_out = cs_find_duplicates (build, findings);
  g_autofree gboolean *is_distorted = cs_find_distorted (build, findings);
  const CsGround *ground = &verdict->ground;
  CsReseater reseater;

  for (guint i = 0; i < build->scene->actors.len; i++)
    is_left_out[i] |= is_distorted[i];
  cs_reseater_init (&reseater, build, is_left_out, verdict->assembly_indices,
                    earlier != NULL ? earlier->build : NULL, earlier != NULL ? earlier->seatings : NULL);
  cs_find_conflicts (&reseater, held, findings, work);
  verdict->ground = cs_ground_new (build, held, is_distorted);
  add_supports (verdict, ground);
  cs_offer_partings (&reseater, findings, ground->floor, work);
  if (cs_build_is_pile (build->parts)) {
    g_ptr_array_add (findings,
                     cs_finding_new (CS_CODE_LIMIT_EXCEEDED, find_piled_actor (build), CS_NO_INDEX));
  } else {
    cs_find_airborne (&reseater, ground, findings, work);
    cs_find_loose (&reseater, ground, findings, work);
  }
  verdict->seatings = g_hash_table_ref (reseater.results);
  cs_reseater_clear (&reseater);
  cs_find_stressed (build, is_left_out, findings);
  cs_find_mirrored (build, is_left_out, findings);
  cs_note_tight_spots (build, is_left_out, findings);
}

static gboolean
judge (CsVerdict *verdict, const CsVerdict *earlier, CsWork work)
{
  g_auto (CsPartition) joined = join_by_connectors (verdict->build);
  g_auto (CsPartition) held = { 0 };

  if (!cs_model_build_find_touches (verdict->build, earlier != NULL ? earlier->build : NULL, &joined, work))
    return FALSE;
  held = add_joints (verdict, &joined);
  find_mistakes (verdict, &held, earlier, work);
  cs_findings_merge_repeats (verdict->findings, verdict->build->scene);
  cs_find_unknown (verdict->build->scene, verdict->findings);
  return cs_parallel_for (work, verdict->findings->len, 1, complete_range, verdict);
}

CsVerdict *
cs_verify (CsScene *scene, CsBuildCache *cache, const CsVerdict *earlier, CsWork work)
{
  g_autoptr (CsVerdict) verdict = g_atomic_rc_box_new0 (CsVerdict);

  if (earlier != NULL && (earlier->build->cache != cache ||
                          cs_scene_get_original (earlier->build->scene) != cs_scene_get_original (scene)))
    earlier = NULL;
  verdict->joints = g_array_new (FALSE, FALSE, sizeof (CsJoint));
  verdict->assembly_indices = g_new0 (guint, scene->actors.len);
  verdict->findings = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_finding_free);
  verdict->build = cs_model_build_new (scene, cache, earlier != NULL ? earlier->build : NULL, work);
  if (verdict->build == NULL || !judge (verdict, earlier, work))
    return NULL;
  g_ptr_array_sort (verdict->findings, compare_findings);
  count_parts (verdict);
  gather_problems (scene, &verdict->problems);
  cs_scene_report_out_of_range (scene, &verdict->problems);
  if (verdict->n_parts == verdict->n_unchecked && verdict->findings->len == 0 &&
      cs_diagnostics_count (&verdict->problems, CS_SEVERITY_ERROR) == 0)
    cs_scene_report_empty (scene, &verdict->problems);
  return g_steal_pointer (&verdict);
}

void
cs_verdict_take_in_findings (CsVerdict *verdict, guint first)
{
  complete_range (first, verdict->findings->len, 0, verdict);
  g_ptr_array_sort (verdict->findings, compare_findings);
}

CsVerdict *
cs_verdict_ref (CsVerdict *verdict)
{
  return g_atomic_rc_box_acquire (verdict);
}

static void
clear_verdict (gpointer data)
{
  CsVerdict *verdict = data;

  g_clear_pointer (&verdict->assemblies, g_ptr_array_unref);
  g_clear_pointer (&verdict->seatings, g_hash_table_unref);
  g_clear_pointer (&verdict->build, cs_model_build_free);
  g_ptr_array_unref (verdict->findings);
  g_free (verdict->assembly_indices);
  g_free (verdict->supports);
  cs_ground_clear (&verdict->ground);
  if (verdict->statics != NULL)
    verdict->free_statics (verdict->statics);
  g_array_unref (verdict->joints);
  cs_diagnostics_clear (&verdict->problems);
}

void
cs_verdict_unref (CsVerdict *verdict)
{
  g_atomic_rc_box_release_full (verdict, clear_verdict);
}

const char *
cs_joint_kind_name (const CsJoint *joint)
{
  return joint->is_interlock ? "interlock" : cs_connector_kind_name (joint->kind);
}

guint
cs_verdict_count_assemblies (const CsVerdict *verdict)
{
  guint count = 0;

  while (count < verdict->assemblies->len &&
         ((const GArray *) g_ptr_array_index (verdict->assemblies, count))->len > 1)
    count++;
  return count;
}
