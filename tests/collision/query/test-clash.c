#include "collision/query/clash.h"
#include "tests/collision/query/shapes.h"

static const CsUnits metres = { { 0, 1, 0 }, 1, 1, "m" };

static CsScene *
random_scene (GRand *rand, guint n_actors, float reach)
{
  CsScene *scene = cs_scene_new (CS_SCENE_MODEL, metres, "scene", NULL);
  CsCollider *kinds[N_SHAPE_TYPES];

  for (CsShapeType type = 0; type < N_SHAPE_TYPES; type++)
    kinds[type] = random_collider (rand, type, 3, 2, TRUE);
  for (guint i = 0; i < n_actors; i++) {
    CsActor actor = { .name = "a", .transform = random_placement (rand, reach, i % 2), .is_part = TRUE };

    actor.collider = i % 10 > 0 ? kinds[i % 10 < N_SHAPE_TYPES ? i % 10 : CS_SHAPE_BOX]->desc : NULL;
    cs_scene_add_actor (scene, &actor);
  }
  for (CsShapeType type = 0; type < N_SHAPE_TYPES; type++)
    cs_collider_unref (kinds[type]);
  return scene;
}

static CsWorld *
hydrated (const CsScene *scene)
{
  CsWorld *world = cs_world_new (scene);

  cs_world_hydrate (world, (CsWork){ 0 });
  return world;
}

static void
assert_same (const CsClashes *a, const CsClashes *b)
{
  g_assert_cmpmem (a->pairs->data, a->pairs->len * sizeof (CsClash), b->pairs->data,
                   b->pairs->len * sizeof (CsClash));
}

static void
test_brute_force (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (CsScene) scene = random_scene (rand, 400, 25);
  g_autoptr (CsWorld) world = hydrated (scene);
  g_autoptr (CsClashes) found = cs_clashes_find (world, 0.25f, (CsWork){ 0 });
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (CsClash));

  for (guint a = 0; a < scene->n_actors; a++) {
    for (guint b = a + 1; b < scene->n_actors; b++) {
      CsPlacedCollider first = cs_world_get_placed (world, a), second = cs_world_get_placed (world, b);
      CsClash clash = { .actors = { a, b } };

      if (first.collider != NULL && second.collider != NULL &&
          cs_pair_overlap (&first, &second, &clash.deepest) && clash.deepest.depth >= 0.25f)
        g_array_append_val (expected, clash);
    }
  }
  g_assert_cmpuint (expected->len, >, 50);
  assert_same (found, &(CsClashes){ .pairs = expected });
  g_assert_cmpuint (cs_count_unchecked (scene, world), ==, 40);
}

static void
test_threads (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (CsScene) scene = random_scene (rand, 30000, 160);
  g_autoptr (CsWorld) world = hydrated (scene);
  g_autoptr (CsClashes) one = cs_clashes_find (world, 0, (CsWork){ .n_threads = 1 });
  g_autoptr (CsClashes) many = cs_clashes_find (world, 0, (CsWork){ .n_threads = 5 });
  CsProgress cancelled = { .cancelled = TRUE };

  g_assert_cmpuint (one->pairs->len, >, 1000);
  assert_same (one, many);
  g_assert_null (cs_clashes_find (world, 0, (CsWork){ .progress = &cancelled }));
}

static void
test_move (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (CsScene) scene = random_scene (rand, 500, 30);
  g_autoptr (CsWorld) world = hydrated (scene);
  g_autoptr (CsClashes) clashes = cs_clashes_find (world, 0, (CsWork){ 0 });

  for (int round = 0; round < 60; round++) {
    guint actor = (guint) g_rand_int_range (rand, 0, 500), n_neighbours = 0;
    g_autoptr (CsWorld) rebuilt = NULL;
    g_autoptr (CsClashes) fresh = NULL;

    scene->actors[actor].transform = random_placement (rand, 35, FALSE);
    cs_world_move (world, actor, &scene->actors[actor].transform);
    cs_clashes_update (clashes, world, actor);
    rebuilt = hydrated (scene);
    fresh = cs_clashes_find (rebuilt, 0, (CsWork){ 0 });
    assert_same (clashes, fresh);

    for (guint i = 0; i < scene->n_actors; i++)
      n_neighbours += i != actor && cs_aabb_overlaps (rebuilt->bounds[i], rebuilt->bounds[actor]);
    g_assert_cmpuint (clashes->n_tested, ==, n_neighbours);
  }
}

/* Cubes of side 2, at these heights. */
static CsScene *
tower (const float *heights, guint n, guint repeats)
{
  CsScene *scene = cs_scene_new (CS_SCENE_MODEL, metres, "tower", NULL);

  for (guint i = 0; i < n; i++) {
    g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (NULL);

    cs_collider_desc_add (desc, cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (1)));
    for (guint k = 0; k < repeats; k++)
      cs_scene_add_actor (scene,
                          &(CsActor){ .name = "cube",
                                      .transform = cs_transform_translation (cs_vec3 (0, heights[i], 0)),
                                      .collider = desc });
  }
  return scene;
}

static void
test_triggers_and_casts (void)
{
  g_autoptr (CsScene) scene = tower ((float[]){ 0, 2, 3, 10 }, 4, 1);
  g_autoptr (CsWorld) world = hydrated (scene);
  g_autoptr (CsClashes) clashes = NULL;
  CsWorldHit hit;

  scene->actors[2].collider->trigger = TRUE;
  clashes = cs_clashes_find (world, 0, (CsWork){ 0 });
  g_assert_cmpuint (clashes->pairs->len, ==, 1);
  g_assert_cmpfloat (g_array_index (clashes->pairs, CsClash, 0).deepest.depth, ==, 0);

  g_assert_true (cs_world_cast_ray (world, (CsRay){ { 0, 20, 0 }, { 0, -1, 0 } }, INFINITY, &hit));
  g_assert_cmpuint (hit.actor, ==, 3);
  g_assert_cmpfloat_with_epsilon (hit.hit.distance, 9, 1e-5);
}

static void
test_overflow (void)
{
  g_autoptr (CsScene) scene = tower ((float[]){ 0 }, 1, 50000);
  g_autoptr (CsWorld) world = hydrated (scene);
  g_autoptr (CsClashes) clashes = cs_clashes_find (world, 0, (CsWork){ 0 });

  g_assert_true (clashes->overflowed);
  g_assert_cmpuint (clashes->n_tested, <, 2 * CS_MAX_CLASHES);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/clash/the-tree-agrees-with-brute-force", test_brute_force);
  g_test_add_func ("/clash/threads-do-not-change-the-result", test_threads);
  g_test_add_func ("/clash/a-move-tests-only-its-neighbours", test_move);
  g_test_add_func ("/clash/triggers-neither-clash-nor-stop-a-cast", test_triggers_and_casts);
  g_test_add_func ("/clash/a-heap-stops-at-the-limit", test_overflow);
  return g_test_run ();
}
