#include "collision/query/ray-cast.h"
#include "collision/query/tree-query.h"
#include "collision/shapes/shape.h"
#include "tests/support.h"

static void
assert_hit (CsPrimitive primitive, CsRay ray, float distance, CsVec3 normal)
{
  CsHit hit;

  g_assert_true (cs_primitive_cast_ray (&primitive, ray, INFINITY, &hit));
  g_assert_cmpfloat_with_epsilon (hit.distance, distance, 1e-4);
  assert_vec3 (hit.normal, normal.x, normal.y, normal.z, 1e-4);
  if (distance > 0)
    g_assert_false (cs_primitive_cast_ray (&primitive, ray, 0.99f * distance, &hit));
}

static void
test_rays (void)
{
  const CsRay down = { { 0, 10, 0 }, { 0, -1, 0 } };
  const CsPlane roof[] = { { { 0.6f, 0.8f, 0 }, -4 } };
  CsShape box = cs_shape_box (cs_vec3 (0, 1, 0), cs_vec3 (1, 2, 3));
  CsShape convex = cs_shape_convex (roof, 1, cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (8)));
  g_autoptr (CsHull) hull = cs_hull_new (&convex.convex);

  assert_hit (cs_primitive_box (&box.box), down, 7, cs_vec3 (0, 1, 0));
  assert_hit (cs_primitive_box (&box.box), (CsRay){ { 0, 0, 0 }, { 1, 0, 0 } }, 0, cs_vec3_splat (0));
  assert_hit (cs_primitive_sphere (cs_vec3 (3, 0, 0), 5), down, 6, cs_vec3 (-0.6f, 0.8f, 0));
  assert_hit (cs_primitive_capsule (cs_vec3 (-5, 0, 0), cs_vec3 (5, 0, 0), 2), down, 8, cs_vec3 (0, 1, 0));
  assert_hit (cs_primitive_capsule (cs_vec3 (0, 0, 0), cs_vec3 (0, 4, 0), 2), down, 4, cs_vec3 (0, 1, 0));
  assert_hit (cs_primitive_triangle (cs_vec3 (-1, 2, -1), cs_vec3 (3, 2, -1), cs_vec3 (-1, 2, 3)), down, 8,
              cs_vec3 (0, 1, 0));
  assert_hit (cs_primitive_hull (hull), down, 5, roof[0].normal);
  cs_shape_clear (&convex);
}

static float
count_visit (guint item, float max_distance, gpointer user_data)
{
  ((guint *) user_data)[item]++;
  return max_distance;
}

/* Among the items are twins, an empty one, and one so far off that the others share a cell. */
static void
test_tree_cast (void)
{
  enum {
    N = 700
  };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_auto (CsTree) tree = { 0 };
  CsAabb bounds[N];

  for (guint i = 0; i < N; i++)
    bounds[i] = i < 40 ? cs_aabb_around (cs_vec3_splat (1), cs_vec3_splat (2))
                       : cs_aabb_around (random_point (rand, 50), cs_vec3_splat (random_float (rand, 0, 5)));
  bounds[50] = CS_AABB_EMPTY;
  bounds[51] = cs_aabb_around (cs_vec3_splat (1e12f), cs_vec3_splat (1));
  tree = cs_tree_build (bounds, N);

  for (int round = 0; round < 200; round++) {
    CsVec3 origin = random_point (rand, 50);
    CsAabb swept = { origin, cs_vec3_add (origin, cs_vec3 (40, 0, 0)) };
    guint visits[N] = { 0 };

    cs_tree_cast (&tree, (CsRay){ origin, { 1, 0, 0 } }, cs_vec3_splat (3), 40, count_visit, visits);
    for (guint i = 0; i < N; i++)
      g_assert_cmpuint (visits[i], ==, cs_aabb_overlaps (cs_aabb_grow (swept, 3), bounds[i]));
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/ray/hits-every-kind-of-primitive", test_rays);
  test_add ("/tree/cast-visits-what-brute-force-finds", test_tree_cast);
  return g_test_run ();
}
