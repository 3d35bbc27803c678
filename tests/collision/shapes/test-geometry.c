#include "collision/math/decimal.h"
#include "collision/shapes/hull.h"
#include "collision/surface/likeness.h"
#include "tests/support.h"

static void
test_inverse (void)
{
  CsTransform t = { { { 2, 1, 0 }, { 0, -3, 1 }, { 1, 0, 4 } }, { 5, 6, 7 } }, inverse;
  CsTransform flat = cs_transform_scaling (cs_vec3 (1, 0, 1));

  assert_vec3 (cs_transform_point (&t, cs_vec3 (1, 2, 3)), 10, 1, 21, 1e-6);
  g_assert_true (cs_transform_invert (&t, &inverse));
  assert_vec3 (cs_transform_point (&inverse, cs_vec3 (10, 1, 21)), 1, 2, 3, 1e-5);
  g_assert_false (cs_transform_invert (&flat, &inverse));
}

static void
test_quarter_turn (void)
{
  CsTransform turn = cs_transform_rotation (cs_vec3_unit (1), 90);

  g_assert_true (cs_vec3_equal (cs_transform_vector (&turn, cs_vec3 (1, 2, 3)), cs_vec3 (3, 2, -1)));
  g_assert_true (cs_transform_is_aligned (&turn));
}

static void
test_mirrored_plane (void)
{
  CsTransform mirror = cs_transform_scaling (cs_vec3 (-2, 1, 1));
  CsPlane plane = cs_transform_plane (&mirror, (CsPlane){ { 1, 0, 0 }, -3 });

  assert_vec3 (plane.normal, -1, 0, 0, 1e-6);
  g_assert_cmpfloat (plane.d, ==, -6);
}

static void
test_decimals (void)
{
  g_assert_cmpstr (cs_decimal (10.5f, 6).text, ==, "10.5");
  g_assert_cmpstr (cs_decimal (3.35f, 9).text, ==, "3.35");
  g_assert_cmpstr (cs_decimal (-0.004f, 6).text, ==, "-0.004");
  g_assert_cmpstr (cs_decimal (-1.192093e-7f, 6).text, ==, "0");
  g_assert_cmpstr (cs_decimal (0.99999f, 3).text, ==, "1");
  g_assert_cmpstr (cs_decimal (1200, 3).text, ==, "1200");
  g_assert_cmpstr (cs_decimal (4e9f, 3).text, ==, "4000000000");
}

static void
test_empty_hull (void)
{
  CsPlane apart[] = { { { 1, 0, 0 }, 1 }, { { -1, 0, 0 }, 1 } };
  CsConvex convex = { .planes = apart,
                      .n_planes = 2,
                      .limit = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (8)) };

  g_assert_null (cs_hull_new (&convex));
}

static void
test_likeness (void)
{
  const CsVec3 a = { 0, 0, 0 }, b = { 10, 0, 0 }, c = { 10, 10, 0 }, d = { 0, 10, 0 };
  g_autoptr (CsMesh) square = cs_mesh_new ();
  g_autoptr (CsMesh) other = cs_mesh_new ();

  cs_mesh_add_triangle (square, a, b, c);
  cs_mesh_add_triangle (square, a, c, d);
  cs_mesh_add_triangle (other, a, c, b);
  g_assert_cmpfloat (cs_mesh_measure_likeness (square, other, 2), ==, 0.5);
  g_assert_cmpfloat (cs_mesh_measure_likeness (other, square, 2), ==, 0.5);
  g_assert_cmpfloat (cs_mesh_measure_likeness (square, other, 3), ==, 1);
  cs_mesh_add_triangle (other, a, b, d);
  cs_mesh_add_triangle (other, b, c, d);
  g_assert_cmpfloat (cs_mesh_measure_likeness (square, other, 0.01f), ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/transform/inverse-undoes-shear-and-scale", test_inverse);
  test_add ("/transform/quarter-turns-are-exact", test_quarter_turn);
  test_add ("/transform/mirrored-planes-keep-their-inside", test_mirrored_plane);
  test_add ("/decimal/is-short-and-has-no-exponent", test_decimals);
  test_add ("/hull/planes-that-leave-no-space-give-none", test_empty_hull);
  test_add ("/likeness/is-of-surfaces-and-not-of-their-triangles", test_likeness);
  return g_test_run ();
}
