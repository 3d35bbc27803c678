#include "collision/query/clash.h"
#include "tests/collision/query/shapes.h"

static CsWorld *
world_new (const CsPlacement *placements, guint count)
{
  g_auto (CsWorldBuilder) builder = cs_world_builder_new (count);
  g_autofree CsCollider **colliders = g_new (CsCollider *, count);

  for (guint i = 0; i < count; i++) {
    *cs_world_builder_get_placement (&builder, i) = placements[i];
    builder.collider_indices[i] = i;
    colliders[i] = placements[i].collider;
  }
  return cs_world_builder_end (&builder, colliders, count, 0);
}

/* Every tenth item has no collider. */
static CsWorld *
random_world (GRand *rand, guint count, float reach)
{
  g_autofree CsPlacement *placements = g_new0 (CsPlacement, count);
  CsCollider *kinds[N_SHAPE_TYPES];
  CsWorld *world;

  for (CsShapeType type = 0; type < N_SHAPE_TYPES; type++)
    kinds[type] = random_collider (rand, type, 3, 2, TRUE);
  for (guint i = 0; i < count; i++) {
    placements[i].transform = random_placement (rand, reach, i % 2);
    placements[i].collider = i % 10 > 0 ? kinds[i % 10 < N_SHAPE_TYPES ? i % 10 : CS_SHAPE_BOX] : NULL;
  }
  world = world_new (placements, count);
  for (CsShapeType type = 0; type < N_SHAPE_TYPES; type++)
    cs_collider_unref (kinds[type]);
  return world;
}

static void
assert_same (const GArray *a, const GArray *b)
{
  g_assert_cmpmem (a->data, a->len * sizeof (CsClash), b->data, b->len * sizeof (CsClash));
}

/* Tests every pair, or only those that have @item in them unless that is CS_NO_INDEX. */
static GArray *
brute_force (const CsWorld *world, float tolerance, guint item)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (CsClash));

  for (guint a = 0; a < world->items.len; a++) {
    for (guint b = a + 1; b < world->items.len; b++) {
      CsPlacedCollider first = cs_world_get_placed (world, a), second = cs_world_get_placed (world, b);
      CsClash clash = { .items = { a, b } };

      if ((item == CS_NO_INDEX || item == a || item == b) && first.collider != NULL &&
          second.collider != NULL && cs_pair_overlap (&first, &second, &clash.deepest) &&
          clash.deepest.depth >= tolerance)
        g_array_append_val (pairs, clash);
    }
  }
  return pairs;
}

static void
test_brute_force (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (CsWorld) world = random_world (rand, 400, 25);
  g_autoptr (CsClashes) found = cs_clashes_find (world, 0.25f, (CsWork){ 0 });
  g_autoptr (GArray) expected = brute_force (world, 0.25f, CS_NO_INDEX);

  g_assert_cmpuint (expected->len, >, 50);
  assert_same (found->pairs, expected);
  g_assert_cmpuint (cs_world_count_colliders (world), ==, 360);
}

static void
test_threads (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_autoptr (CsWorld) world = random_world (rand, 30000, 160);
  g_autoptr (CsClashes) one = cs_clashes_find (world, 0, (CsWork){ .n_threads = 1 });
  g_autoptr (CsClashes) many = cs_clashes_find (world, 0, (CsWork){ .n_threads = 5 });
  CsProgress cancelled = { .cancelled = TRUE };

  g_assert_cmpuint (one->pairs->len, >, 1000);
  assert_same (one->pairs, many->pairs);
  g_assert_null (cs_clashes_find (world, 0, (CsWork){ .progress = &cancelled }));
}

static void
assert_tests_only_neighbours (const CsWorld *world, guint item)
{
  g_autoptr (GArray) items = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (guint)), item);
  g_autoptr (CsClashes) around = cs_clashes_find_around (world, items, 0);
  g_autoptr (GArray) expected = brute_force (world, 0, item);
  guint n_neighbours = 0;

  for (guint i = 0; i < world->items.len; i++)
    n_neighbours += i != item && cs_aabb_overlaps (cs_world_get_item (world, i)->bounds,
                                                   cs_world_get_item (world, item)->bounds);
  assert_same (around->pairs, expected);
  g_assert_cmpuint (around->n_tested, ==, n_neighbours);
}

/* There are enough moves for the main tree to be built again on the way. */
static void
test_move (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_autoptr (CsWorld) first = random_world (rand, 300, 25);
  g_autoptr (CsWorld) world = cs_world_ref (first);
  g_autoptr (CsClashes) at_first = cs_clashes_find (first, 0, (CsWork){ 0 });
  g_autoptr (CsClashes) at_last = NULL;

  for (int round = 0; round < 120; round++) {
    guint item = (guint) g_rand_int_range (rand, 0, 300);
    CsPlacement placement = cs_world_get_item (world, item)->placement;
    g_autoptr (CsWorld) before = world;

    placement.transform = random_placement (rand, 30, FALSE);
    world = cs_world_update (before, &item, &placement, 1);
    assert_tests_only_neighbours (world, item);
    if (round % 40 == 39) {
      g_autoptr (CsClashes) found = cs_clashes_find (world, 0, (CsWork){ 0 });
      g_autoptr (GArray) expected = brute_force (world, 0, CS_NO_INDEX);

      assert_same (found->pairs, expected);
    }
  }
  g_assert_true (world->main_tree != first->main_tree);

  at_last = cs_clashes_find (first, 0, (CsWork){ 0 });
  assert_same (at_last->pairs, at_first->pairs);
}

/* Cubes of side 2, at these heights and with these filters. */
static CsWorld *
tower (const float *heights, const CsClashFilter *filters, guint n, guint repeats)
{
  CsShape shape = cs_shape_box (cs_vec3_splat (0), cs_vec3_splat (1));
  g_autoptr (CsCollider) cube = cs_collider_new (&shape, 1, (CsShapeRules){ 0 });
  g_autofree CsPlacement *placements = g_new (CsPlacement, n * repeats);

  for (guint i = 0; i < n * repeats; i++)
    placements[i] =
      (CsPlacement){ cube, cs_transform_translation (cs_vec3 (0, heights[i % n], 0)), filters[i % n] };
  return world_new (placements, n * repeats);
}

/* The third cube is a trigger that overlaps the second, and is the first that a ray from above meets. */
static void
test_exempt (void)
{
  g_autoptr (CsWorld) world =
    tower ((float[]){ 0, 2, 3 }, (CsClashFilter[]){ { 0 }, { 0 }, { .exempt = TRUE } }, 3, 1);
  g_autoptr (CsClashes) clashes = cs_clashes_find (world, 0, (CsWork){ 0 });
  CsWorldHit hit;

  g_assert_cmpuint (clashes->pairs->len, ==, 1);
  g_assert_cmpuint (g_array_index (clashes->pairs, CsClash, 0).items[1], ==, 1);
  g_assert_cmpfloat (g_array_index (clashes->pairs, CsClash, 0).deepest.depth, ==, 0);

  g_assert_true (cs_world_cast_ray (world, (CsRay){ { 0, 20, 0 }, { 0, -1, 0 } }, INFINITY, &hit));
  g_assert_cmpuint (hit.item, ==, 2);
  g_assert_cmpfloat_with_epsilon (hit.hit.distance, 16, 1e-5);
}

static void
test_groups (void)
{
  g_autoptr (CsWorld) world =
    tower ((float[]){ 0, 0, 0 }, (CsClashFilter[]){ { .group = 7 }, { .group = 7 }, { .group = 8 } }, 3, 1);
  g_autoptr (CsClashes) clashes = cs_clashes_find (world, 0, (CsWork){ 0 });

  g_assert_cmpuint (clashes->pairs->len, ==, 2);
  for (guint i = 0; i < 2; i++)
    g_assert_cmpuint (g_array_index (clashes->pairs, CsClash, i).items[1], ==, 2);
}

static void
test_ray_follows_move (void)
{
  g_autoptr (CsWorld) before = tower ((float[]){ 0, 10 }, (CsClashFilter[2]){ 0 }, 2, 1);
  CsPlacement lowered = { cs_world_get_item (before, 1)->placement.collider,
                          cs_transform_translation (cs_vec3 (0, -10, 0)),
                          { 0 } };
  g_autoptr (CsWorld) after = cs_world_update (before, &(guint){ 1 }, &lowered, 1);
  CsWorldHit hit;

  g_assert_true (cs_world_cast_ray (after, (CsRay){ { 0, 20, 0 }, { 0, -1, 0 } }, INFINITY, &hit));
  g_assert_cmpuint (hit.item, ==, 0);
  g_assert_true (cs_world_cast_ray (after, (CsRay){ { 0, -20, 0 }, { 0, 1, 0 } }, INFINITY, &hit));
  g_assert_cmpuint (hit.item, ==, 1);
  g_assert_cmpfloat_with_epsilon (hit.hit.distance, 9, 1e-5);
}

static void
test_overflow (void)
{
  g_autoptr (CsWorld) world = tower ((float[]){ 0 }, (CsClashFilter[1]){ 0 }, 1, 50000);
  g_autoptr (CsClashes) clashes = cs_clashes_find (world, 0, (CsWork){ 0 });

  g_assert_true (clashes->overflowed);
  g_assert_cmpuint (clashes->n_tested, <, 2 * CS_MAX_CLASHES);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/clash/the-tree-agrees-with-brute-force", test_brute_force);
  test_add ("/clash/threads-do-not-change-the-result", test_threads);
  test_add ("/clash/a-move-tests-only-its-neighbours", test_move);
  test_add ("/clash/a-trigger-does-not-clash-but-a-ray-finds-it", test_exempt);
  test_add ("/clash/members-of-a-group-do-not-clash", test_groups);
  test_add ("/clash/a-ray-finds-a-moved-item-where-it-is-now", test_ray_follows_move);
  test_add ("/clash/a-heap-stops-at-the-limit", test_overflow);
  return g_test_run ();
}
