/* Seeded property tests for every pair of shapes, and a few cases worked out by hand. */
#include "collision/query/kernels.h"
#include "tests/collision/query/shapes.h"

#define N_ROUNDS 1500
#define TOLERANCE 2e-4

/* EPA can only close in on an ellipsoid's surface. */
#define CURVED_TOLERANCE 2e-2

typedef struct {
  CsShapeType types[2];
} Types;

static double
tolerance_for (const CsPrimitive *a, const CsPrimitive *b)
{
  for (const CsPrimitive *p = a; p != NULL; p = p == a ? b : NULL) {
    CsVec3 extent = cs_ellipsoid_extent (&p->frame);

    if (p->type == CS_PRIMITIVE_ROUND && cs_vec3_smallest (extent) < 0.999f * cs_vec3_largest (extent))
      return CURVED_TOLERANCE;
  }
  return TOLERANCE;
}

static double
overlap_along (const CsPrimitive *a, const CsPrimitive *b, CsVec3 direction)
{
  return reach_along (a, direction) + reach_along (b, cs_vec3_neg (direction));
}

static float
gap_to_point (const CsPrimitive *primitive, CsVec3 point)
{
  CsPrimitive dot = cs_primitive_sphere (point, 0);

  return -cs_primitive_contact (primitive, &dot).depth;
}

/* By definition, the depth is the least overlap of the two shapes' shadows on any line. */
static void
assert_definition (GRand *rand, const CsPrimitive *a, const CsPrimitive *b, CsContact contact)
{
  double tolerance = tolerance_for (a, b);

  g_assert_cmpfloat_with_epsilon (cs_vec3_length (contact.normal), 1, 1e-5);
  g_assert_cmpfloat_with_epsilon (overlap_along (a, b, contact.normal), contact.depth, tolerance);
  for (int i = 0; i < 40; i++) {
    CsVec3 other = cs_vec3_normalize (cs_vec3_add (contact.normal, random_point (rand, i % 2 ? 5 : 0.05f)));

    g_assert_cmpfloat (overlap_along (a, b, other), >=, contact.depth - tolerance);
  }
  g_assert_cmpfloat (gap_to_point (a, contact.point), <=, fabsf (contact.depth) / 2 + 10 * tolerance);
  g_assert_cmpfloat (gap_to_point (b, contact.point), <=, fabsf (contact.depth) / 2 + 10 * tolerance);
}

static void
assert_invariance (GRand *rand, const CsPrimitive *a, const CsPrimitive *b, float depth)
{
  CsTransform motion = random_motion (rand, 20);
  CsPrimitive moved[] = { cs_primitive_place (a, &motion), cs_primitive_place (b, &motion) };
  float quick = cs_primitive_depth (a, b);

  g_assert_cmpfloat_with_epsilon (cs_primitive_contact (b, a).depth, depth, tolerance_for (a, b));
  g_assert_cmpfloat_with_epsilon (cs_primitive_contact (&moved[0], &moved[1]).depth, depth,
                                  tolerance_for (a, b));
  g_assert_cmpfloat_with_epsilon (fmaxf (quick, 0), fmaxf (depth, 0), TOLERANCE);
  if (depth < -TOLERANCE)
    g_assert_cmpfloat (quick, <, 0);
}

static float
depth_after (const CsPrimitive *target, const CsPrimitive *moving, CsVec3 direction, float distance)
{
  CsTransform shift = cs_transform_translation (cs_vec3_scale (direction, distance));
  CsPrimitive moved = cs_primitive_place (moving, &shift);

  return cs_primitive_contact (target, &moved).depth;
}

/* A cast stops where the two first touch, and misses only if they never do. */
static void
assert_cast (GRand *rand, const CsPrimitive *a, const CsPrimitive *b, CsContact contact)
{
  CsVec3 direction = cs_vec3_normalize (cs_vec3_sub (random_point (rand, 0.7f), contact.normal));
  CsHit hit = { .distance = 12 };

  if (cs_primitive_cast (b, direction, 12, a, &hit) && contact.depth < 0)
    g_assert_cmpfloat_with_epsilon (depth_after (a, b, direction, hit.distance), 0, TOLERANCE);
  if (contact.depth >= 0)
    g_assert_cmpfloat (hit.distance, ==, 0);
  for (int i = 0; i < 6 && hit.distance > 0; i++)
    g_assert_cmpfloat (depth_after (a, b, direction, hit.distance * (float) i / 6), <, TOLERANCE);
}

static void
test_primitives (gconstpointer data)
{
  const Types *types = data;
  g_autoptr (GRand) rand = g_rand_new_with_seed (100 * types->types[0] + types->types[1]);
  guint n_meeting = 0;

  for (int round = 0; round < N_ROUNDS; round++) {
    gboolean on_grid = round % 3 == 0;
    g_autoptr (CsCollider) first = random_collider (rand, types->types[0], 1, 1, on_grid);
    g_autoptr (CsCollider) second = random_collider (rand, types->types[1], 1, 1, on_grid);
    CsTransform place_a = random_placement (rand, 1, on_grid), place_b = random_placement (rand, 1, on_grid);
    CsPrimitive a = cs_primitive_place (first->primitives, &place_a),
                b = cs_primitive_place (second->primitives, &place_b);
    CsContact contact = cs_primitive_contact (&a, &b);

    assert_definition (rand, &a, &b, contact);
    assert_invariance (rand, &a, &b, contact.depth);
    assert_cast (rand, &a, &b, contact);
    n_meeting += contact.depth >= 0;
  }
  g_assert_cmpuint (n_meeting, >, N_ROUNDS / 20);
  g_assert_cmpuint (n_meeting, <, N_ROUNDS - N_ROUNDS / 20);
}

static void
assert_like_brute_force (const CsPlacedCollider *a, const CsPlacedCollider *b, CsVec3 direction)
{
  float depth = -INFINITY, distance = INFINITY;
  double tolerance = TOLERANCE;
  CsOverlap deepest = { .depth = -1 };
  CsHit hit;

  for (guint i = 0; i < a->collider->n_primitives * b->collider->n_primitives; i++) {
    CsPrimitive p =
      cs_primitive_place (&a->collider->primitives[i / b->collider->n_primitives], &a->transform);
    CsPrimitive q =
      cs_primitive_place (&b->collider->primitives[i % b->collider->n_primitives], &b->transform);

    depth = fmaxf (depth, cs_primitive_contact (&p, &q).depth);
    tolerance = fmax (tolerance, tolerance_for (&p, &q));
    if (cs_primitive_cast (&p, direction, distance, &q, &hit))
      distance = hit.distance;
  }

  if (fabsf (depth) > TOLERANCE || depth == 0)
    g_assert_cmpint (cs_pair_overlap (a, b, &deepest), ==, depth >= 0);
  if (depth > TOLERANCE) {
    g_assert_cmpfloat_with_epsilon (deepest.depth, depth, tolerance);
    g_assert_cmpfloat_with_epsilon (cs_pair_describe (a, b, deepest).depth, depth, tolerance);
  }
  g_assert_cmpfloat_with_epsilon (cs_pair_gap (a, b, INFINITY), fmaxf (-depth, 0), TOLERANCE);
  g_assert_cmpint (cs_pair_cast (a, direction, INFINITY, b, &hit), ==, isfinite (distance) != 0);
  if (isfinite (distance))
    g_assert_cmpfloat_with_epsilon (hit.distance, distance, 10 * TOLERANCE);
}

static void
test_trees (gconstpointer data)
{
  const Types *types = data;
  g_autoptr (GRand) rand = g_rand_new_with_seed (1000 + 100 * types->types[0] + types->types[1]);

  for (int round = 0; round < 40; round++) {
    gboolean on_grid = round % 3 == 0;
    g_autoptr (CsCollider) first = random_collider (rand, types->types[0], 20, 12, on_grid);
    g_autoptr (CsCollider) second = random_collider (rand, types->types[1], 12, 12, on_grid);
    CsPlacedCollider a = { first, random_placement (rand, 14, on_grid) },
                     b = { second, random_placement (rand, 14, on_grid) };

    assert_like_brute_force (&a, &b, cs_vec3_normalize (random_point (rand, 1)));
  }
}

static void
test_kernels (void)
{
  const CsKernels *vector = cs_kernels_avx2 (), *portable = cs_kernels_portable ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (7);

  if (vector == NULL) {
    g_test_skip ("This processor has no AVX2");
    return;
  }
  for (int round = 0; round < 20000; round++) {
    gboolean on_grid = round % 3 == 0;
    g_autoptr (CsCollider) boxes = random_collider (rand, CS_SHAPE_BOX, 2 + round % 7, 3, on_grid);
    CsTransform placement = random_placement (rand, 2, on_grid);
    CsPrimitive other = cs_primitive_place (&boxes->primitives[1], &placement);
    CsAabb bounds = cs_primitive_bounds (&other);

    g_assert_cmpfloat (vector->box_depth (&boxes->primitives[0].frame, &other.frame), ==,
                       portable->box_depth (&boxes->primitives[0].frame, &other.frame));
    g_assert_cmphex (vector->overlapping_lanes (boxes->tree.nodes, &bounds), ==,
                     portable->overlapping_lanes (boxes->tree.nodes, &bounds));
  }
}

static float
depth_of (CsPrimitive a, CsPrimitive b)
{
  return cs_primitive_depth (&a, &b);
}

static CsPrimitive
cube (CsVec3 center, float half)
{
  CsShape shape = cs_shape_box (center, cs_vec3_splat (half));

  return cs_primitive_box (&shape.box);
}

static void
test_touching (void)
{
  const CsVec3 origin = { 0 }, away = { 3, 4, 0 };
  CsPrimitive a = cs_primitive_sphere (origin, 2), b = cs_primitive_sphere (away, 4);
  CsContact contact = cs_primitive_contact (&a, &b);

  g_assert_cmpfloat (depth_of (a, cs_primitive_sphere (away, 3)), ==, 0);
  g_assert_cmpfloat (depth_of (a, cs_primitive_sphere (away, 2.999f)), <, 0);
  g_assert_cmpfloat (depth_of (cs_primitive_sphere (origin, 5), cs_primitive_sphere (away, 0)), ==, 0);
  g_assert_cmpfloat (depth_of (cs_primitive_sphere (away, 0), cs_primitive_sphere (away, 0)), ==, 0);
  g_assert_cmpfloat (depth_of (cube (origin, 3.35f), cube (cs_vec3 (4.45f, 1, 0), 1.1f)), ==, 0);
  g_assert_cmpfloat (contact.depth, ==, 1);
  assert_vec3 (contact.normal, 0.6, 0.8, 0, 1e-6);
  assert_vec3 (contact.point, 0.9, 1.2, 0, 1e-6);
}

static void
test_by_hand (void)
{
  const CsVec3 origin = { 0 };
  CsTransform about_x = cs_transform_rotation (cs_vec3_unit (0), 45),
              about_z = cs_transform_rotation (cs_vec3_unit (2), 45);
  CsPrimitive unit = cube (origin, 1),
              floor = cs_primitive_triangle (cs_vec3 (-9, 0, -9), cs_vec3 (9, 0, -9), cs_vec3 (0, 0, 9));

  /* Edge across edge, where no face of either gives the answer. */
  about_z.origin.y = 2.5f;
  g_assert_cmpfloat_with_epsilon (
    depth_of (cs_primitive_place (&unit, &about_x), cs_primitive_place (&unit, &about_z)), 2 * G_SQRT2 - 2.5,
    1e-5);

  /* One inside the other has to come all the way out. */
  g_assert_cmpfloat_with_epsilon (depth_of (cube (origin, 10), cube (cs_vec3 (2, 0, 0), 1)), 9, 1e-5);
  g_assert_cmpfloat_with_epsilon (depth_of (cube (origin, 10), cs_primitive_sphere (cs_vec3 (0, 7, 0), 1)), 4,
                                  1e-5);
  g_assert_cmpfloat_with_epsilon (depth_of (cs_primitive_sphere (origin, 3), cs_primitive_sphere (origin, 1)),
                                  4, 1e-5);

  g_assert_cmpfloat_with_epsilon (
    depth_of (cs_primitive_capsule (cs_vec3 (-5, 0, 0), cs_vec3 (5, 0, 0), 1),
              cs_primitive_capsule (cs_vec3 (0, 0, -5), cs_vec3 (0, 0, 5), 0.5f)),
    1.5, 1e-5);
  g_assert_cmpfloat_with_epsilon (depth_of (floor, cube (cs_vec3 (0, 0.75f, 0), 1)), 0.25, 1e-5);
  g_assert_cmpfloat (depth_of (floor, floor), ==, 0);
}

int
main (int argc, char **argv)
{
  static const char *const names[] = { "box", "sphere", "capsule", "convex", "mesh" };
  static Types types[N_SHAPE_TYPES][N_SHAPE_TYPES];

  test_init (&argc, &argv);
  for (CsShapeType a = 0; a < N_SHAPE_TYPES; a++) {
    for (CsShapeType b = a; b < N_SHAPE_TYPES; b++) {
      g_autofree char *laws =
        g_strdup_printf ("/contact/is-least-symmetric-and-invariant/%s-%s", names[a], names[b]);
      g_autofree char *trees =
        g_strdup_printf ("/pair/trees-agree-with-brute-force/%s-%s", names[a], names[b]);

      types[a][b] = (Types){ { a, b } };
      test_add_data (laws, &types[a][b], test_primitives);
      test_add_data (trees, &types[a][b], test_trees);
    }
  }
  test_add ("/kernels/vector-and-portable-give-the-same-bits", test_kernels);
  test_add ("/contact/touching-counts-and-points-are-spheres", test_touching);
  test_add ("/contact/depths-worked-out-by-hand", test_by_hand);
  return g_test_run ();
}
