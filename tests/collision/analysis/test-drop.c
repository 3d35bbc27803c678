#include "collision/analysis/drop.h"
#include "collision/scene/level.h"
#include "tests/support.h"

#define CUBE cs_vec3_splat (0.5f)

/* Adds a rigid body with one box, and returns its index. */
static guint
add_box (CsScene *level, CsVec3 position, CsVec3 half)
{
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (level->file);
  CsActor actor = {
    .name = "crate", .pose = CS_POSE_IDENTITY, .body.type = CS_BODY_DYNAMIC, .collider = desc
  };

  cs_collider_desc_add (desc, cs_shape_box (cs_vec3_splat (0), half));
  actor.pose.motion.origin = position;
  return cs_level_add (level, &actor);
}

/* Its floor reaches 10 m each way, and has its top at a height of 0. */
static CsScene *
level_new (void)
{
  CsScene *level = cs_level_new (
    "a.level",
    &(CsFormatCaps){ .units = CS_LEVEL_UNITS, .traits = CS_LEVEL_TRAITS, .clash_slop = CS_LEVEL_SLOP });

  add_box (level, cs_vec3 (0, -1, 0), cs_vec3 (10, 1, 10));
  return level;
}

/* Adds a cube that belongs to the rigid body of @parent. */
static guint
add_child (CsScene *level, guint parent, CsVec3 offset)
{
  guint index = add_box (level, offset, CUBE);

  cs_scene_edit_actor (level, index)->parent = cs_scene_get_actor (level, parent)->id;
  cs_scene_edit_actor (level, index)->body.type = CS_BODY_NONE;
  return index;
}

static CsAnalysis *
analyse (CsScene *level)
{
  cs_level_update (level);
  return cs_analysis_new (level, (CsWork){ 0 });
}

static void
assert_falls (CsScene *level, guint count, const guint *actors, const float *expected)
{
  g_autoptr (CsAnalysis) analysis = analyse (level);
  g_autofree float *distances = cs_drop_measure (analysis, actors, count);

  for (guint i = 0; i < count; i++) {
    if (isinf (expected[i]))
      g_assert_cmpfloat (distances[i], ==, INFINITY);
    else
      g_assert_cmpfloat_with_epsilon (distances[i], expected[i], 1e-3);
  }
}

static void
test_nearest (void)
{
  g_autoptr (CsScene) level = level_new ();
  guint over_floor = add_box (level, cs_vec3 (0, 5, 0), CUBE);
  guint over_table = add_box (level, cs_vec3 (3.2f, 5, 0), CUBE);
  guint resting = add_box (level, cs_vec3 (-3, 0.5f, 0), CUBE);

  add_box (level, cs_vec3 (4, 1.5f, 0), CUBE);
  add_box (level, cs_vec3 (0, 8, 0), CUBE);
  assert_falls (level, 3, (guint[]){ over_floor, over_table, resting }, (float[]){ 4.5f, 2.5f, 0 });
}

/* There are enough of them for the world to build its tree again on the way. */
static void
test_stack (void)
{
  g_autoptr (CsScene) level = level_new ();
  guint actors[100];
  float expected[G_N_ELEMENTS (actors)];

  for (guint i = 0; i < G_N_ELEMENTS (actors); i++) {
    float storey = (float) (i * 37 % G_N_ELEMENTS (actors));

    actors[i] = add_box (level, cs_vec3 (0, 2.5f + 2 * storey, 0), CUBE);
    expected[i] = 2 + storey;
  }
  assert_falls (level, G_N_ELEMENTS (actors), actors, expected);
}

static void
test_family (void)
{
  g_autoptr (CsScene) level = level_new ();
  guint head = add_box (level, cs_vec3 (0, 10, 0), CUBE);
  guint arm = add_child (level, head, cs_vec3 (3, -1, 0));
  guint rider = add_box (level, cs_vec3 (3, 20, 0), CUBE);

  /* The grandchild is the lowest, at a height of 6. The rider lands on the arm, which ends at 3.5. */
  add_child (level, arm, cs_vec3 (-3, -3, 0));
  add_child (level, head, cs_vec3 (-3, 0, 0));
  assert_falls (level, 2, (guint[]){ rider, head }, (float[]){ 15.5f, 5.5f });
}

static void
test_wall (void)
{
  g_autoptr (CsScene) level = level_new ();
  guint crate = add_box (level, cs_vec3 (0, 5, 0), CUBE);

  add_box (level, cs_vec3 (1.5f, 5, 0), cs_vec3 (1, 5, 5));
  assert_falls (level, 1, &crate, (float[]){ 4.5f });
}

static void
test_nothing_below (void)
{
  g_autoptr (CsScene) level = level_new ();
  guint beyond = add_box (level, cs_vec3 (20, 5, 0), CUBE);
  guint above_that = add_box (level, cs_vec3 (20, 8, 0), CUBE);
  guint under_floor = add_box (level, cs_vec3 (0, -5, 0), CUBE);

  assert_falls (level, 3, (guint[]){ beyond, above_that, under_floor }, (float[]){ INFINITY, 2, INFINITY });
}

static void
test_triggers (void)
{
  g_autoptr (CsScene) level = level_new ();
  guint crate = add_box (level, cs_vec3 (0, 10, 0), CUBE);

  cs_scene_edit_actor (level, add_box (level, cs_vec3 (0, 6, 0), CUBE))->collider->trigger = TRUE;
  cs_scene_edit_actor (level, add_box (level, cs_vec3 (0, 4, 0), CUBE))->collider->enabled = FALSE;
  cs_scene_edit_actor (level, add_box (level, cs_vec3 (0, 2, 0), CUBE))->body.disabled = TRUE;
  cs_scene_edit_actor (level, add_child (level, crate, cs_vec3 (0, -2, 0)))->collider->trigger = TRUE;
  assert_falls (level, 1, &crate, (float[]){ 9.5f });
}

static void
test_refusals (void)
{
  static const char *const reasons[] = { NULL,
                                         "is a trigger",
                                         "collider is switched off",
                                         "no rigid body",
                                         "body is switched off",
                                         "no collider",
                                         "half extents",
                                         NULL };
  g_autoptr (CsScene) level = level_new ();
  g_autoptr (CsAnalysis) analysis = NULL;

  for (guint i = 1; i < G_N_ELEMENTS (reasons); i++)
    add_box (level, cs_vec3 (0, 2 * (float) i, 0), i == 6 ? cs_vec3 (1, 0, 1) : CUBE);
  cs_scene_edit_actor (level, 1)->collider->trigger = TRUE;
  cs_scene_edit_actor (level, 2)->collider->enabled = FALSE;
  cs_scene_edit_actor (level, 3)->body.type = CS_BODY_NONE;
  cs_scene_edit_actor (level, 4)->body.disabled = TRUE;
  cs_collider_desc_set (&cs_scene_edit_actor (level, 5)->collider, NULL);
  cs_collider_desc_set (&cs_scene_edit_actor (level, 7)->collider, NULL);
  add_child (level, 7, cs_vec3 (1, 0, 0));
  analysis = analyse (level);

  for (guint i = 0; i < G_N_ELEMENTS (reasons); i++) {
    g_autofree char *reason = cs_drop_explain (analysis, i);

    if (reasons[i] == NULL)
      g_assert_cmpstr (reason, ==, NULL);
    else
      assert_contains (reason, reasons[i]);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/drop/an-actor-lands-on-the-nearest-below", test_nearest);
  test_add ("/drop/the-lowest-falls-first-so-they-stack", test_stack);
  test_add ("/drop/a-family-falls-as-one", test_family);
  test_add ("/drop/a-wall-that-it-touches-does-not-hold-it", test_wall);
  test_add ("/drop/with-nothing-below-it-stays-and-holds-others", test_nothing_below);
  test_add ("/drop/triggers-and-disabled-colliders-stop-no-fall", test_triggers);
  test_add ("/drop/a-refusal-says-what-the-actor-lacks", test_refusals);
  return g_test_run ();
}
