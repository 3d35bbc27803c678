#include "collision/verify/verdict.h"

#include "collision/scene/parts.h"
#include "collision/scene/range.h"
#include "collision/verify/blame.h"
#include "collision/verify/duplicates.h"
#include "collision/verify/loose.h"
#include "collision/verify/reseat.h"

typedef struct {
  const CsVerdict *verdict;
  const CsModelBuild *build;
  CsReseater *reseater;
  GPtrArray *findings;
  GPtrArray *holders; /* For each finding, the actors that its seating would join it to */
} Batch;

/* One finding for each name, however often it is placed. */
static void
find_unknown_parts (const CsScene *scene, GPtrArray *findings)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);
    CsFinding *finding;

    if (!cs_actor_is_unknown (actor) || cs_actor_is_bent (actor))
      continue;
    finding = g_hash_table_lookup (by_name, actor->name);
    if (finding != NULL) {
      finding->n_places++;
      cs_finding_involve (finding, i);
    } else {
      finding = cs_finding_new (CS_CODE_PART_UNKNOWN, i, CS_NO_INDEX);
      g_ptr_array_add (findings, finding);
      g_hash_table_insert (by_name, (gpointer) actor->name, finding);
    }
  }
}

static void
find_parting (const CsModelBuild *build, CsFinding *finding, CsVec3 hint)
{
  CsPlacedPair pair = cs_model_build_pair_up (build, finding->other, finding->part);

  finding->parting = cs_placed_pair_get_parting (&pair, hint);
}

static gboolean
is_attached (const CsVerdict *verdict, guint actor)
{
  return ((const GArray *) g_ptr_array_index (verdict->assemblies, verdict->assembly_indices[actor]))->len >
         1;
}

/* A shallow overlap with a part that is built in may be a mistake of 2 LDU, or only LDraw's drawing of the
 * shapes. There is no telling, so it is a warning. */
static gboolean
is_slight (const CsVerdict *verdict, const CsFinding *finding)
{
  return finding->thickness <= verdict->build->rules->shallow &&
         cs_vec3_length (finding->parting) <= verdict->build->rules->nearly &&
         (is_attached (verdict, finding->part) || is_attached (verdict, finding->other));
}

static void
reseat_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    CsFinding *finding = g_ptr_array_index (batch->findings, i);

    find_parting (batch->build, finding, cs_vec3_splat (0));
    if (finding->code != CS_CODE_PARTS_INTERSECT)
      continue;
    if (!cs_reseat (batch->reseater, finding, batch->build->rules->seating_reach,
                    g_ptr_array_index (batch->holders, i))) {
      if (is_slight (batch->verdict, finding))
        finding->code = CS_CODE_MISALIGNED;
      continue;
    }
    if (cs_vec3_length (finding->seating) <= batch->build->rules->nearly)
      finding->code = CS_CODE_MISALIGNED;
    if (cs_vec3_length (finding->seating) <= cs_vec3_length (finding->parting) + 0.05f)
      find_parting (batch->build, finding, finding->seating);
  }
}

/* What a misplaced part would hold if it were put right is not loose, so that is merged in @held. */
static void
find_conflicts (CsVerdict *verdict, CsReseater *reseater, CsPartition *held, CsWork work)
{
  const CsModelBuild *build = verdict->build;
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new ();
  g_autoptr (GPtrArray) holders = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  cs_blame_conflicts (build, reseater->is_copy, conflicts);
  for (guint i = 0; i < conflicts->len; i++)
    g_ptr_array_add (holders, g_array_new (FALSE, FALSE, sizeof (guint)));
  cs_parallel_for (work, conflicts->len, 1, reseat_range,
                   &(Batch){ verdict, build, reseater, conflicts, holders });
  for (guint i = 0; i < conflicts->len; i++) {
    CsFinding *finding = g_ptr_array_index (conflicts, i);
    const GArray *joined = g_ptr_array_index (holders, i);

    for (guint k = 0; k < joined->len; k++)
      cs_partition_merge (held, finding->part, g_array_index (joined, guint, k));
    g_ptr_array_add (verdict->findings, finding);
  }
}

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

/* Lists the joints and the assemblies. Returns the sets of actors that hold each other in any way, which an
 * overlap does too. */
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
                      contact->n_joints == 0 && pair->touch == CS_TOUCH_INTERLOCK };

    if (contact->n_joints > 0 || joint.is_interlock) {
      g_array_append_val (verdict->joints, joint);
      cs_partition_merge (&assemblies, pair->actors[0], pair->actors[1]);
    }
    if (joint.is_interlock || contact->overlap.thickness > build->rules->forgiven)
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
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++) {
    CsFinding *finding = g_ptr_array_index (batch->findings, i);

    if (finding->thickness > 0 && !cs_finding_has_parting (finding))
      find_parting (batch->build, finding, cs_vec3_splat (0));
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

static gboolean
judge (CsVerdict *verdict, const CsVerdict *earlier, CsWork work)
{
  const CsModelBuild *build = verdict->build;
  g_auto (CsPartition) joined = join_by_connectors (build);
  const CsModelBuild *before = earlier != NULL ? earlier->build : NULL;
  g_auto (CsPartition) held = { 0 };
  g_autofree gboolean *is_copy = NULL;
  CsReseater reseater;

  if (!cs_model_build_find_touches (verdict->build, before, &joined, work))
    return FALSE;
  held = add_joints (verdict, &joined);
  is_copy = cs_find_duplicates (build, verdict->findings);
  cs_reseater_init (&reseater, build, is_copy, before, earlier != NULL ? earlier->seatings : NULL);
  find_conflicts (verdict, &reseater, &held, work);
  if (cs_build_is_pile (build->parts))
    g_ptr_array_add (verdict->findings,
                     cs_finding_new (CS_CODE_LIMIT_EXCEEDED, find_piled_actor (build), CS_NO_INDEX));
  else
    cs_find_loose (&reseater, &held, verdict->findings, work);
  verdict->seatings = g_hash_table_ref (reseater.results);
  cs_reseater_clear (&reseater);
  cs_note_tight_spots (build, is_copy, verdict->findings);
  cs_findings_merge_repeats (verdict->findings, build->scene);
  find_unknown_parts (build->scene, verdict->findings);
  return cs_parallel_for (work, verdict->findings->len, 1, complete_range,
                          &(Batch){ verdict, build, .findings = verdict->findings });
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
