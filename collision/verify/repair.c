#include "collision/verify/repair.h"

/* A move that was rounded in the world misses the round numbers of a tilted submodel by a little. */
static CsVec3
to_submodel (const CsScene *model, guint group, CsVec3 move)
{
  CsTransform space = cs_model_get_space (model, group), inverse;
  CsVec3 round;

  if (cs_transform_invert (&space, &inverse))
    move = cs_transform_vector (&inverse, move);
  round = cs_vec3_round (move, 2);
  return cs_vec3_distance (move, round) < 0.03f ? round : move;
}

static CsRepairPlan
plan_for (const CsScene *model, const GArray *movers, gboolean removes, CsVec3 move)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (CsLineEdit));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < movers->len;) {
    CsModelLine line = cs_model_line_of_actors (model, movers, i);
    CsLineEdit edit = { line.line, removes,
                        cs_transform_translation (to_submodel (model, line.parent, move)) };
    char *refusal = cs_model_explain_line (model, line);

    if (refusal != NULL)
      return (CsRepairPlan){ .refusal = refusal };
    if (g_hash_table_add (seen, GUINT_TO_POINTER (edit.line)))
      g_array_append_val (lines, edit);
    i += line.n_actors;
  }
  return (CsRepairPlan){ .lines = g_steal_pointer (&lines) };
}

/* If the one of @lines that removes the actor at @index is in a submodel that another model places too, that
 * submodel; else NULL. The other model has only the doubles that are within it. */
static const CsGroup *
find_shared_holder (const CsScene *model, guint index, const GArray *lines)
{
  CsModelLine line = cs_model_line_of_actor (cs_scene_get_actor (model, index));

  while (line.parent > 0) {
    const CsGroup *group = &model->groups[line.parent - 1];

    for (guint i = 0; group->is_shared && i < lines->len; i++) {
      if (g_array_index (lines, CsLineEdit, i).line == line.line)
        return group;
    }
    line = cs_model_line_of_group (group);
  }
  return NULL;
}

/* Whether @twin is there wherever the actor at @index, which @lines remove, is. */
static gboolean
stands_in (const CsScene *model, guint twin, guint index, const GArray *lines)
{
  const CsGroup *holder = find_shared_holder (model, index, lines);

  return holder == NULL || (twin >= holder->first_actor && twin < holder->first_actor + holder->n_actors);
}

/* Stickers, segments and unknown parts have no contacts to tell by, so they must be placed just alike. */
static gboolean
has_exact_twin (const CsScene *model, guint index, const GArray *candidates, const GArray *lines)
{
  const CsActor *actor = cs_scene_get_actor (model, index);

  for (guint i = 0; candidates != NULL && i < candidates->len; i++) {
    guint twin = g_array_index (candidates, guint, i);

    if (cs_transform_is_near (&cs_scene_get_actor (model, twin)->transform, &actor->transform) &&
        stands_in (model, twin, index, lines))
      return TRUE;
  }
  return FALSE;
}

/* Whether each actor that @lines remove has a double that stays. */
static gboolean
removes_only_copies (const CsModelBuild *build, const GArray *lines)
{
  const CsScene *model = build->scene;
  g_autofree gboolean *is_removed = cs_model_find_removed (model, lines);
  g_autofree gboolean *is_doubled = g_new0 (gboolean, model->actors.len);
  g_autoptr (GHashTable) kept =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);

  for (guint i = 0; i < build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (build, i);

    for (int side = 0; side < 2 && pair->contact->is_duplicate; side++)
      is_doubled[pair->actors[side]] |= !is_removed[pair->actors[1 - side]] &&
                                        stands_in (model, pair->actors[1 - side], pair->actors[side], lines);
  }
  for (guint i = 0; i < model->actors.len; i++) {
    gpointer name = (gpointer) cs_scene_get_actor (model, i)->name;

    if (!g_hash_table_contains (kept, name))
      g_hash_table_insert (kept, name, g_array_new (FALSE, FALSE, sizeof (guint)));
    if (!is_removed[i])
      g_array_append_val (g_hash_table_lookup (kept, name), i);
  }
  for (guint i = 0; i < model->actors.len; i++) {
    if (is_removed[i] && !is_doubled[i] &&
        !has_exact_twin (model, i, g_hash_table_lookup (kept, cs_scene_get_actor (model, i)->name), lines))
      return FALSE;
  }
  return TRUE;
}

static GArray *
list_range (guint first, guint count)
{
  GArray *actors = g_array_sized_new (FALSE, FALSE, sizeof (guint), count);

  for (guint i = first; i < first + count; i++)
    g_array_append_val (actors, i);
  return actors;
}

/* Removes what the copy doubles in its place: that part, or the largest submodel around it that is all
 * doubled. The result has no lines if neither can go. */
static CsRepairPlan
plan_for_original (const CsModelBuild *build, const CsFinding *finding)
{
  const CsScene *model = build->scene;
  guint first = finding->other, count = 1;
  CsRepairPlan best = { 0 };

  for (guint i = cs_scene_get_actor (model, first)->group;; i = model->groups[i - 1].parent) {
    g_autoptr (GArray) actors = list_range (first, count);
    g_auto (CsRepairPlan) plan = plan_for (model, actors, TRUE, cs_vec3_splat (0));

    if (plan.lines != NULL && removes_only_copies (build, plan.lines)) {
      cs_repair_plan_clear (&best);
      best.lines = g_steal_pointer (&plan.lines);
    }
    if (i == 0)
      return best;
    first = model->groups[i - 1].first_actor;
    count = model->groups[i - 1].n_actors;
  }
}

CsRepairPlan
cs_repair_plan_new (const CsVerdict *verdict, const CsFinding *finding)
{
  const CsModelBuild *build = verdict->build;
  gboolean removes = finding->code == CS_CODE_DUPLICATE_PART;
  CsRepairPlan plan = plan_for (build->scene, finding->movers, removes, cs_finding_get_move (finding)), other;

  if (!removes || (plan.lines != NULL && removes_only_copies (build, plan.lines)))
    return plan;
  other = plan_for_original (build, finding);
  if (other.lines == NULL) {
    plan.removes_single_parts = plan.lines != NULL;
    return plan;
  }
  cs_repair_plan_clear (&plan);
  return other;
}

void
cs_repair_plan_clear (CsRepairPlan *plan)
{
  g_clear_pointer (&plan->lines, g_array_unref);
  g_clear_pointer (&plan->refusal, g_free);
}
