#include "collision/analysis/analysis.h"
#include "collision/scene/level.h"
#include "tests/collision/analysis/edits.h"
#include "tests/support.h"

#include <stdio.h>

#define N_ACTORS 240
#define N_ROUNDS 3
#define N_EDITS 60

/* Unlike g_string_append_printf(), this allocates nothing, which saves minutes under the sanitizers. */
G_GNUC_PRINTF (2, 3)
static void
append (GString *text, const char *format, ...)
{
  char line[512];
  va_list args;

  va_start (args, format);
  vsnprintf (line, sizeof line, format, args);
  va_end (args);
  g_string_append (text, line);
}

static void
describe_bounds (GString *text, CsAabb b)
{
  append (text, " %a %a %a to %a %a %a\n", b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z);
}

static void
describe_actor (GString *text, const CsAnalysis *analysis, guint index)
{
  const CsActorHealth *health = cs_health_report_get (analysis->health, index);
  const CsActor *actor = cs_analysis_get_actor (analysis, index);

  append (text, "%u %s: %s, %s, listed %d, follows %d, leads %u, depth %a,", index, actor->name,
          cs_health_name (health->health),
          cs_hydration_label (cs_scene_world_get_hydration (analysis->runtime, index)), health->is_listed,
          (int) health->leader, health->n_followers,
          cs_clash_report_get_actor_depth (analysis->clashes, index));
  for (guint i = 0; i < cs_actor_count_elements (actor, CS_ATTACHMENT_COLLIDER); i++)
    append (text, " %s %a,", cs_health_name (health->shapes[i]),
            cs_clash_report_get_depth (analysis->clashes, index, i));
  describe_bounds (text, cs_world_get_item (analysis->runtime->world, index)->bounds);
}

/* All that can be read from @analysis, as lines with exact numbers. */
static char *
describe (const CsAnalysis *analysis)
{
  g_autoptr (GString) text = g_string_new ("Bounds");
  g_auto (CsDiagnostics) diagnostics = { 0 };

  describe_bounds (text, analysis->bounds);
  for (CsHealth health = 0; health < CS_N_HEALTHS; health++)
    append (text, "%u are %s\n", analysis->health->counts[health], cs_health_name (health));
  for (guint i = 0; i < analysis->scene->actors.len; i++)
    describe_actor (text, analysis, i);
  for (guint i = 0; i < analysis->clashes->clashes->len; i++) {
    const CsClash *clash = &g_array_index (analysis->clashes->clashes, CsClash, i);

    append (text, "%u.%u and %u.%u by %a\n", clash->items[0], clash->deepest.primitives[0], clash->items[1],
            clash->deepest.primitives[1], clash->deepest.depth);
  }
  cs_analysis_list_diagnostics (analysis, 0, &diagnostics);
  for (guint i = 0; i < diagnostics.len; i++) {
    const CsDiagnostic *d = diagnostics.items[i];

    append (text, "%s:%u: %s [%s %d] of %s, %d.%d.%d and %d, repair %d\n", d->file, d->line, d->message,
            cs_code_name (d->code), d->severity, d->actor_name != NULL ? d->actor_name : "none",
            (int) d->element.actor, d->element.kind, (int) d->element.index, (int) d->other_actor, d->repair);
  }
  return g_strdup (text->str);
}

/* A failure shows only the first line that differs. */
static void
assert_description (const CsAnalysis *analysis, const char *expected)
{
  g_autofree char *text = describe (analysis);
  g_auto (GStrv) lines = NULL;
  g_auto (GStrv) expected_lines = NULL;

  if (g_str_equal (text, expected))
    return;
  lines = g_strsplit (text, "\n", -1);
  expected_lines = g_strsplit (expected, "\n", -1);
  for (guint i = 0; lines[i] != NULL || expected_lines[i] != NULL; i++)
    g_assert_cmpstr (lines[i], ==, expected_lines[i]);
}

/* The description of an analysis made from nothing, after which @stale_files have changed. */
static char *
describe_afresh (CsScene *scene, const GPtrArray *stale_files)
{
  g_autoptr (CsAnalysis) analysis = cs_analysis_new (scene, (CsWork){ .n_threads = 1 });

  for (guint i = 0; i < stale_files->len; i++) {
    g_autoptr (CsAnalysis) before = analysis;

    analysis = cs_analysis_new_stale (before, g_ptr_array_index (stale_files, i));
  }
  return describe (analysis);
}

/* An edit, a return to an earlier scene, or late in the history a change of a file. */
static CsAnalysis *
take_step (GRand *rand, const GPtrArray *history, GPtrArray *stale_files)
{
  const CsAnalysis *latest = g_ptr_array_index (history, history->len - 1);
  const CsAnalysis *earlier = g_ptr_array_index (history, g_rand_int (rand) % history->len);
  const CsMesh *mesh = cs_analysis_get_actor (latest, g_rand_int (rand) % latest->scene->actors.len)->mesh;
  guint choice = g_rand_int (rand) % 8;
  g_autoptr (CsScene) scene = NULL;

  if (choice < 2 && history->len > N_EDITS * 3 / 4 && mesh != NULL) {
    g_ptr_array_add (stale_files, mesh->source->base.file);
    return cs_analysis_new_stale (latest, mesh->source->base.file);
  }
  scene = choice == 2 ? cs_scene_ref (earlier->scene) : random_edit (rand, latest->scene);
  return cs_analysis_update (latest, scene);
}

/* Returns how many of the updates did not start afresh. */
static guint
check_history (GRand *rand, SceneKind kind)
{
  g_autoptr (CsScene) scene = random_scene (rand, kind, N_ACTORS);
  g_autoptr (GPtrArray) history = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_analysis_unref);
  g_autoptr (GPtrArray) expected = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) stale_files = g_ptr_array_new ();
  guint n_incremental = 0;

  for (guint step = 0; step <= N_EDITS; step++) {
    CsAnalysis *analysis =
      step == 0 ? cs_analysis_new (scene, (CsWork){ 0 }) : take_step (rand, history, stale_files);

    g_ptr_array_add (history, analysis);
    g_ptr_array_add (expected, describe_afresh (analysis->scene, stale_files));
    assert_description (analysis, g_ptr_array_index (expected, step));
    n_incremental += analysis->health->is_incremental && analysis->clashes->clashes->len > 0;
  }
  for (guint step = 0; step <= N_EDITS; step++)
    assert_description (g_ptr_array_index (history, step), g_ptr_array_index (expected, step));
  return n_incremental;
}

static void
test_random_edits (gconstpointer kind)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1 + GPOINTER_TO_UINT (kind));
  guint n_rounds = g_test_thorough () ? 30 * N_ROUNDS : N_ROUNDS, n_incremental = 0;

  for (guint round = 0; round < n_rounds; round++)
    n_incremental += check_history (rand, GPOINTER_TO_UINT (kind));
  g_assert_cmpuint (n_incremental, >, n_rounds * N_EDITS / 4);
}

/* cs_level_set_pose() takes a short cut, which both analyses above would follow alike. */
static void
test_poses_stay_updated (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (CsScene) level = random_scene (rand, SCENE_LEVEL, N_ACTORS);

  for (guint i = 0; i < N_ACTORS; i++) {
    g_autoptr (CsScene) updated = NULL;
    g_auto (CsSceneDiff) diff = { 0 };

    cs_level_set_pose (level, i, &(CsPose){ random_motion (rand, 5), { 1, 2, 1 } });
    updated = cs_scene_copy (level);
    cs_level_update (updated);
    diff = cs_scene_diff (level, updated);
    g_assert_cmpuint (diff.actors->len, ==, 0);
  }
}

/* Dynamic unit cubes, each with a mesh file of its own, 3 m apart along X. The second is 0.25 m into the
 * first, and the third has no collider. */
static CsAnalysis *
analyse_row (void)
{
  g_autoptr (CsScene) level =
    cs_level_new ("a.level", &(CsFormatCaps){ .units = CS_LEVEL_UNITS, .traits = CS_LEVEL_TRAITS });
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (level->file);

  cs_collider_desc_add (desc, cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (0.5f)));
  for (guint i = 0; i < N_ACTORS; i++) {
    g_autofree char *file = g_strdup_printf ("%u.mesh", i);
    g_autoptr (CsMesh) mesh = cs_mesh_new_for_file (file);
    CsActor actor = { .name = "cube",
                      .pose = CS_POSE_IDENTITY,
                      .body.type = CS_BODY_DYNAMIC,
                      .mesh = mesh,
                      .collider = i != 2 ? desc : NULL };

    actor.pose.motion.origin.x = i == 1 ? 0.75f : 3 * (float) i;
    cs_level_add (level, &actor);
  }
  cs_level_update (level);
  return cs_analysis_new (level, (CsWork){ 0 });
}

static CsAnalysis *
move_to (const CsAnalysis *before, guint index, CsVec3 position)
{
  g_autoptr (CsScene) level = cs_scene_copy (before->scene);

  cs_level_set_pose (level, index, &(CsPose){ cs_transform_translation (position), { 1, 1, 1 } });
  return cs_analysis_update (before, level);
}

static void
test_quiet_move (void)
{
  g_autoptr (CsAnalysis) before = analyse_row ();
  g_autoptr (CsAnalysis) after = move_to (before, 100, cs_vec3 (0, 50, 0));
  const CsWorld *old = before->runtime->world, *world = after->runtime->world;

  g_assert_cmpfloat (after->bounds.max.y, ==, 50.5f);
  g_assert_true (after->clashes == before->clashes);
  g_assert_true (after->health->diagnostics == before->health->diagnostics);
  g_assert_true (world->main_tree == old->main_tree);
  g_assert_true (cs_world_get_placed (world, 100).collider == cs_world_get_placed (old, 100).collider);
  for (guint i = 0; i < N_ACTORS; i++) {
    gboolean is_on_other_page = i / CS_PAGE_ITEMS != 100 / CS_PAGE_ITEMS;

    g_assert_cmpint (cs_world_get_item (world, i) == cs_world_get_item (old, i), ==, is_on_other_page);
    g_assert_cmpint (cs_health_report_get (after->health, i) == cs_health_report_get (before->health, i), ==,
                     is_on_other_page);
  }
}

static void
test_new_clash (void)
{
  g_autoptr (CsAnalysis) before = analyse_row ();
  g_autoptr (CsAnalysis) after = move_to (before, 100, cs_vec3 (30.5f, 0, 0));

  g_assert_cmpuint (after->clashes->diagnostics.len, ==, 2);
  g_assert_cmpstr (after->clashes->diagnostics.items[0]->message, ==, "cube and cube overlap by 0.5 m");
  g_assert_true (after->clashes->diagnostics.items[1] == before->clashes->diagnostics.items[0]);
  g_assert_cmpfloat (cs_clash_report_get_actor_depth (after->clashes, 10), ==, 0.5f);
  g_assert_cmpfloat (cs_clash_report_get_actor_depth (after->clashes, 1), ==, 0.25f);
  g_assert_cmpfloat (cs_clash_report_get_actor_depth (before->clashes, 10), <, 0);
}

static void
test_two_stale_files (void)
{
  g_autoptr (CsAnalysis) fresh = analyse_row ();
  g_autoptr (CsAnalysis) one = cs_analysis_new_stale (fresh, "5.mesh");
  g_autoptr (CsAnalysis) two = cs_analysis_new_stale (one, "7.mesh");
  g_autoptr (CsAnalysis) edited = move_to (two, 100, cs_vec3 (0, 50, 0));

  for (guint i = 0; i < N_ACTORS; i++)
    g_assert_cmpint (cs_scene_world_get_hydration (edited->runtime, i) == CS_HYDRATION_STALE, ==,
                     i == 5 || i == 7);
}

static void
test_stale_after_undo (void)
{
  g_autoptr (CsAnalysis) fresh = analyse_row ();
  g_autoptr (CsAnalysis) stale = cs_analysis_new_stale (fresh, "5.mesh");
  g_autoptr (CsScene) without = cs_scene_copy (fresh->scene);
  g_autoptr (CsAnalysis) removed = NULL;
  g_autoptr (CsAnalysis) undone = NULL;

  cs_level_remove (without, (gboolean[N_ACTORS]){ [5] = TRUE });
  cs_level_update (without);
  removed = cs_analysis_update (stale, without);
  undone = cs_analysis_update (removed, fresh->scene);
  g_assert_null (cs_diagnostics_find (removed->health->diagnostics, CS_CODE_STALE));
  g_assert_cmpint (cs_scene_world_get_hydration (undone->runtime, 5), ==, CS_HYDRATION_STALE);
}

static gboolean
is_over_the_limit (const CsAnalysis *analysis)
{
  g_auto (CsDiagnostics) diagnostics = { 0 };

  cs_analysis_list_diagnostics (analysis, 0, &diagnostics);
  return cs_diagnostics_find (&diagnostics, CS_CODE_LIMIT_EXCEEDED) != NULL;
}

static CsAnalysis *
move_first (const CsAnalysis *before, float x)
{
  g_autoptr (CsScene) scene = cs_scene_copy (before->scene);

  cs_scene_edit_actor (scene, 0)->transform.origin.x = x;
  return cs_analysis_update (before, scene);
}

/* 1,000 balls in one place are 499,500 pairs, and one more makes 500,500. */
static void
test_limit (void)
{
  g_autoptr (CsScene) scene = cs_scene_new (&(CsFormatCaps){ .units = CS_LEVEL_UNITS }, "heap", "heap");
  g_autoptr (CsColliderDesc) ball = cs_collider_desc_new (NULL);
  g_autoptr (CsAnalysis) over = NULL, under = NULL, over_again = NULL;

  cs_collider_desc_add (ball, cs_shape_sphere (cs_vec3_splat (0), 1));
  for (int i = 0; i < 1001; i++)
    cs_scene_add_actor (scene,
                        &(CsActor){ .name = "ball", .transform = CS_TRANSFORM_IDENTITY, .collider = ball });
  over = cs_analysis_new (scene, (CsWork){ 0 });
  under = move_first (over, 9);
  over_again = move_first (under, 0);
  g_assert_true (is_over_the_limit (over));
  g_assert_false (is_over_the_limit (under));
  g_assert_cmpuint (cs_clash_report_count (under->clashes, 0), ==, 499500);
  g_assert_true (is_over_the_limit (over_again));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_data ("/update/equals-a-new-analysis/model", GUINT_TO_POINTER (SCENE_MODEL), test_random_edits);
  test_add_data ("/update/equals-a-new-analysis/level", GUINT_TO_POINTER (SCENE_LEVEL), test_random_edits);
  test_add_data ("/update/equals-a-new-analysis/resizing-level", GUINT_TO_POINTER (SCENE_RESIZING_LEVEL),
                 test_random_edits);
  test_add ("/update/a-new-pose-reaches-every-descendant", test_poses_stay_updated);
  test_add ("/update/a-move-in-the-open-shares-all-else", test_quiet_move);
  test_add ("/update/a-new-clash-joins-the-old-ones-by-depth", test_new_clash);
  test_add ("/update/two-changed-files-both-stay-stale", test_two_stale_files);
  test_add ("/update/a-stale-actor-that-is-brought-back-is-still-stale", test_stale_after_undo);
  test_add ("/update/the-limit-on-clashes-follows-an-edit", test_limit);
  return g_test_run ();
}
