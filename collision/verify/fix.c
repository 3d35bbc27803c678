/* The repairs of a round are tried together. If that fails they are halved, so a model with a thousand
 * mistakes takes a few checks and not a thousand. */
#include "collision/verify/fix.h"

#include "collision/base/hash.h"
#include "collision/verify/describe.h"
#include "collision/verify/repair.h"
#include "collision/verify/reseat.h"

typedef struct {
  GArray *lines;      /* CsLineEdit */
  CsDiagnostics note; /* Just one */
} Repair;

typedef struct {
  CsReview *review; /* Of the model as it is by now */
  CsFix *fix;
  GHashTable *failed; /* The hashes of the repairs that did not help */
  CsVerifyFunc verify;
  CsWork work;
} Fixer;

static void
clear_repair (gpointer data)
{
  Repair *repair = data;

  g_array_unref (repair->lines);
  cs_diagnostics_clear (&repair->note);
}

static gboolean
is_conflict (const CsFinding *finding)
{
  return finding->thickness + finding->offset > 0;
}

/* Such a finding is about a whole piece, whose parts change with each repair. */
static gboolean
is_of_statics (const CsFinding *finding)
{
  return finding->code == CS_CODE_TOPPLES || finding->code == CS_CODE_WEAK_JOINT ||
         finding->code == CS_CODE_FALLS_APART;
}

/* The parts of a model are known across edits by the ids of their build. */
static guint64 *
name_pair (const CsModelBuild *build, guint a, guint b)
{
  return g_memdup2 (&(guint64){ (guint64) build->ids[a] << 32 | build->ids[b] }, sizeof (guint64));
}

/* A set of what is wrong: each pair that is in conflict, and paired with itself each part that is loose or
 * stressed. Two that are doubled are the other way round, so that no move may make a copy of a part that it
 * only ran into. Findings would not do, since the blame for a pair may shift. */
static GHashTable *
list_mistakes (const CsReview *review)
{
  const CsModelBuild *build = review->verdict->build;
  GHashTable *mistakes = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, NULL);

  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);
    int is_copy = pair->contact->is_duplicate != FALSE;

    if (pair->judged.conflict != CS_CONFLICT_NONE || is_copy)
      g_hash_table_add (mistakes, name_pair (build, pair->actors[is_copy], pair->actors[1 - is_copy]));
  }
  for (guint i = 0; i < review->verdict->findings->len; i++) {
    const CsFinding *finding = cs_verdict_get_finding (review->verdict, i);

    for (guint k = 0; cs_review_is_open (review, i) && !is_conflict (finding) && !is_of_statics (finding) &&
                      k < finding->movers->len;
         k++)
      g_hash_table_add (mistakes, name_pair (build, g_array_index (finding->movers, guint, k),
                                             g_array_index (finding->movers, guint, k)));
  }
  return mistakes;
}

static guint
count_toppling (const CsReview *review)
{
  guint count = 0;

  for (guint i = 0; i < review->verdict->findings->len; i++)
    count += cs_verdict_get_finding (review->verdict, i)->code == CS_CODE_TOPPLES;
  return count;
}

static gboolean
is_better (const CsReview *after, const CsReview *before, guint n_repairs)
{
  g_autoptr (GHashTable) old = list_mistakes (before);
  g_autoptr (GHashTable) left = list_mistakes (after);
  GHashTableIter iter;
  gpointer mistake;

  for (g_hash_table_iter_init (&iter, left); g_hash_table_iter_next (&iter, &mistake, NULL);) {
    if (!g_hash_table_contains (old, mistake))
      return FALSE;
  }
  return g_hash_table_size (left) + n_repairs <= g_hash_table_size (old) &&
         after->n_accepted >= before->n_accepted && count_toppling (after) <= count_toppling (before) &&
         cs_diagnostics_count (&after->diagnostics, CS_SEVERITY_ERROR) <=
           cs_diagnostics_count (&before->diagnostics, CS_SEVERITY_ERROR);
}

static guint64
hash_repair (const Repair *repair)
{
  return cs_hash_bytes (0, repair->lines->data, repair->lines->len * sizeof (CsLineEdit));
}

static void
try_repairs (Fixer *fixer, const Repair *repairs, guint count)
{
  const CsVerdict *before = fixer->review->verdict;
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (CsLineEdit));
  g_autoptr (CsScene) model = NULL;
  g_autoptr (CsVerdict) verdict = NULL;
  g_autoptr (CsReview) review = NULL;

  for (guint i = 0; i < count; i++)
    g_array_append_vals (lines, repairs[i].lines->data, repairs[i].lines->len);
  model = cs_model_edit (before->build->scene, lines);
  verdict = fixer->verify (model, before->build->cache, before, fixer->work);
  if (verdict == NULL)
    return;
  review = cs_review_new (verdict, fixer->review->acceptances, NULL);
  if (is_better (review, fixer->review, count)) {
    cs_review_unref (fixer->review);
    fixer->review = g_steal_pointer (&review);
    g_ptr_array_add (fixer->fix->steps, g_steal_pointer (&lines));
    for (guint i = 0; i < count; i++)
      cs_diagnostics_extend (&fixer->fix->done, &repairs[i].note);
  } else if (count > 1) {
    try_repairs (fixer, repairs, count / 2);
    try_repairs (fixer, repairs + count / 2, count - count / 2);
  } else {
    g_hash_table_add (fixer->failed, g_memdup2 (&(guint64){ hash_repair (repairs) }, sizeof (guint64)));
  }
}

/* Adds the repair of @finding to @repairs, unless it edits one of the lines that are @taken by others. */
static void
add_repair (const Fixer *fixer, const CsFinding *finding, GHashTable *taken, GArray *repairs)
{
  const CsScene *scene = fixer->review->scene;
  g_auto (CsRepairPlan) plan = cs_repair_plan_new (fixer->review->verdict, finding);
  Repair repair = { .lines = plan.lines };
  CsFindingPlace place = cs_finding_get_place (finding, scene);
  g_autofree char *text = NULL;

  if (plan.lines == NULL || plan.removes_single_parts ||
      g_hash_table_contains (fixer->failed, &(guint64){ hash_repair (&repair) }))
    return;
  for (guint i = 0; i < plan.lines->len; i++) {
    if (g_hash_table_contains (taken, GUINT_TO_POINTER (g_array_index (plan.lines, CsLineEdit, i).line)))
      return;
  }
  for (guint i = 0; i < plan.lines->len; i++)
    g_hash_table_add (taken, GUINT_TO_POINTER (g_array_index (plan.lines, CsLineEdit, i).line));
  text = cs_finding_describe_done (finding, scene);
  cs_diagnostics_add (&repair.note, finding->code, place.file, g_array_index (plan.lines, CsLineEdit, 0).line,
                      "%s", text)
    ->severity = CS_SEVERITY_INFO;
  repair.lines = g_steal_pointer (&plan.lines);
  g_array_append_val (repairs, repair);
}

static void
add_offered (const Fixer *fixer, GHashTable *taken, GArray *repairs)
{
  for (guint i = 0; i < fixer->review->verdict->findings->len; i++) {
    const CsFinding *finding = cs_verdict_get_finding (fixer->review->verdict, i);

    if (cs_review_is_open (fixer->review, i) && finding->repair != CS_REPAIR_NONE)
      add_repair (fixer, finding, taken, repairs);
  }
}

/* For each actor, the ascending array of those that sound joints hold together with it. The result borrows
 * them from @sets. */
static GArray **
list_sound_assemblies (const CsModelBuild *build, GPtrArray **sets)
{
  g_auto (CsPartition) sound = cs_partition_new (build->scene->actors.len);
  GArray **by_actor = g_new (GArray *, build->scene->actors.len);

  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);

    if (cs_actor_pair_is_sound_joint (pair))
      cs_partition_merge (&sound, pair->actors[0], pair->actors[1]);
  }
  *sets = cs_partition_list_sets (&sound);
  for (guint i = 0; i < (*sets)->len; i++) {
    GArray *set = g_ptr_array_index (*sets, i);

    for (guint k = 0; k < set->len; k++)
      by_actor[g_array_index (set, guint, k)] = set;
  }
  return by_actor;
}

/* Where every layer of a model is sunk into the one below, no single move removes a finding. So the topmost
 * layer is lifted onto the next, and then those two, and so on. */
static void
add_lifts (const Fixer *fixer, GHashTable *taken, GArray *repairs)
{
  const CsVerdict *verdict = fixer->review->verdict;
  const CsModelBuild *build = verdict->build;
  g_autofree gboolean *is_left_out = g_new0 (gboolean, build->scene->actors.len);
  g_autoptr (GPtrArray) sets = NULL;
  g_autofree GArray **assemblies = list_sound_assemblies (build, &sets);
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);
  const CsReach lift = { build->rules->seat.play, cs_vec3 (0, -CS_BRICK_HEIGHT, 0) };
  CsReseater reseater;

  cs_reseater_init (&reseater, build, is_left_out, verdict->assembly_indices, NULL, NULL);
  for (guint i = 0; i < build->pairs->len && !cs_progress_is_cancelled (fixer->work.progress); i++) {
    const guint *actors = cs_model_build_get_pair (build, i)->actors;
    int upper =
      cs_model_build_get_bounds (build, actors[1]).min.y < cs_model_build_get_bounds (build, actors[0]).min.y;
    g_autoptr (CsFinding) finding = NULL;

    if (cs_model_build_get_pair (build, i)->judged.conflict == CS_CONFLICT_NONE ||
        assemblies[actors[0]] == assemblies[actors[1]] || cs_model_build_is_posed (build, actors[upper]) ||
        !g_hash_table_add (tried, assemblies[actors[upper]]))
      continue;
    finding = cs_finding_new (CS_CODE_MISALIGNED, actors[upper], actors[1 - upper]);
    cs_finding_blame_piece (finding, build->scene, assemblies[actors[upper]]);
    if (cs_reseat (&reseater, finding, lift, NULL) && finding->repair != CS_REPAIR_NONE)
      add_repair (fixer, finding, taken, repairs);
  }
  cs_reseater_clear (&reseater);
}

/* Returns whether there was anything to try. */
static gboolean
run_round (Fixer *fixer)
{
  g_autoptr (GArray) repairs = g_array_new (FALSE, FALSE, sizeof (Repair));
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  g_array_set_clear_func (repairs, clear_repair);
  add_offered (fixer, taken, repairs);
  if (repairs->len == 0 && cs_review_may_be_fixed (fixer->review))
    add_lifts (fixer, taken, repairs);
  if (repairs->len > 0)
    try_repairs (fixer, (const Repair *) repairs->data, repairs->len);
  return repairs->len > 0;
}

CsFix *
cs_fix_new (CsReview *review, CsVerifyFunc verify, CsWork work)
{
  g_autoptr (CsFix) fix = g_new0 (CsFix, 1);
  g_autoptr (GHashTable) failed = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, NULL);
  Fixer fixer = { cs_review_new (review->verdict, review->acceptances, NULL), fix, failed, verify, work };

  fix->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  while (run_round (&fixer) && !cs_progress_is_cancelled (work.progress))
    ;
  cs_review_unref (fixer.review);
  return cs_progress_is_cancelled (work.progress) ? NULL : g_steal_pointer (&fix);
}

void
cs_fix_free (CsFix *fix)
{
  g_ptr_array_unref (fix->steps);
  cs_diagnostics_clear (&fix->done);
  g_free (fix);
}

CsScene *
cs_fix_apply (const CsFix *fix, CsScene *model)
{
  CsScene *fixed = cs_scene_ref (model);

  for (guint i = 0; i < fix->steps->len; i++) {
    g_autoptr (CsScene) before = fixed;

    fixed = cs_model_edit (before, g_ptr_array_index (fix->steps, i));
  }
  return fixed;
}

gboolean
cs_review_may_be_fixed (const CsReview *review)
{
  for (guint i = 0; review->scene->caps.stores & CS_STORES_PLACEMENTS && i < review->verdict->findings->len;
       i++) {
    const CsFinding *finding = cs_verdict_get_finding (review->verdict, i);

    if (cs_review_is_open (review, i) &&
        (finding->repair != CS_REPAIR_NONE || (is_conflict (finding) && finding->cause != CS_CAUSE_POSED)))
      return TRUE;
  }
  return FALSE;
}
