#include "collision/query/solid.h"
#include "tests/support.h"

typedef enum {
  WINDING_OUTWARD,
  WINDING_INWARD,  /* The wall of a cavity */
  WINDING_UNKNOWN, /* Two-sided faces, of which every second is the wrong way round */
} Winding;

static void
add_cube (CsMesh *mesh, float half, Winding winding)
{
  for (int i = 0; i < 12; i++) {
    int axis = i / 4;
    float side = i & 2 ? half : -half, turn = i & 1 ? 1 : -1;
    CsVec3 center = cs_vec3_scale (cs_vec3_unit (axis), side);
    CsVec3 u = cs_vec3_scale (cs_vec3_unit ((axis + 1) % 3), turn * side);
    CsVec3 v = cs_vec3_scale (cs_vec3_unit ((axis + 2) % 3), turn * half);
    CsVec3 corner = cs_vec3_sub (center, cs_vec3_add (u, v));
    CsVec3 ends[] = { cs_vec3_mul_add (corner, u, 2), cs_vec3_mul_add (corner, v, 2) };
    int flip = winding == WINDING_INWARD || (winding == WINDING_UNKNOWN && i & 1);

    cs_mesh_add_face (mesh, &(CsFace){ { corner, ends[flip], ends[!flip] }, 0, winding == WINDING_UNKNOWN });
  }
}

static CsSolid *
cube_new (float half, Winding winding)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  add_cube (mesh, half, winding);
  return cs_solid_new (mesh);
}

/* With @b at @offset from @a, in either order, and wherever the two are taken together. */
static void
assert_relation (const CsSolid *a, const CsSolid *b, CsVec3 offset, CsSolidRelation relation, float gap)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  CsTransform shift = cs_transform_translation (offset);

  for (int round = 0; round < 8; round++) {
    CsTransform place_a = round == 0 ? CS_TRANSFORM_IDENTITY : random_motion (rand, 100);
    CsTransform place_b = cs_transform_compose (&place_a, &shift);
    float found = -1;

    g_assert_cmpint (cs_solids_relate (a, &place_a, b, &place_b, &found), ==, relation);
    g_assert_cmpfloat_with_epsilon (found, gap, 1e-3);
    g_assert_cmpint (cs_solids_relate (b, &place_b, a, &place_a, &found), ==, relation);
  }
}

static void
assert_cubes_relate (Winding winding)
{
  g_autoptr (CsSolid) cube = cube_new (10, winding);

  assert_relation (cube, cube, cs_vec3 (23, 24, 0), CS_SOLIDS_APART, 5);
  assert_relation (cube, cube, cs_vec3 (20.1f, 0, 0), CS_SOLIDS_APART, 0.1f);
  assert_relation (cube, cube, cs_vec3 (20, 0, 0), CS_SOLIDS_TOUCH, 0);
  assert_relation (cube, cube, cs_vec3 (7, -20, 3), CS_SOLIDS_TOUCH, 0);
  assert_relation (cube, cube, cs_vec3 (20, 20, 0), CS_SOLIDS_TOUCH, 0);
  assert_relation (cube, cube, cs_vec3 (15, 5, 5), CS_SOLIDS_INTERSECT, 0);

  /* In these two no triangle crosses another. */
  assert_relation (cube, cube, cs_vec3 (19.8f, 0, 0), CS_SOLIDS_INTERSECT, 0);
  assert_relation (cube, cube, cs_vec3 (0, 0, 0), CS_SOLIDS_INTERSECT, 0);
}

static void
test_cubes (void)
{
  assert_cubes_relate (WINDING_OUTWARD);
}

static void
test_unknown_winding (void)
{
  assert_cubes_relate (WINDING_UNKNOWN);
}

static void
test_cavity (void)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();
  g_autoptr (CsSolid) small = cube_new (1, WINDING_OUTWARD);
  g_autoptr (CsSolid) full = cube_new (10, WINDING_OUTWARD);
  g_autoptr (CsSolid) hollow = NULL;

  add_cube (mesh, 10, WINDING_OUTWARD);
  add_cube (mesh, 6, WINDING_INWARD);
  hollow = cs_solid_new (mesh);
  assert_relation (full, small, cs_vec3 (2, 0, 0), CS_SOLIDS_INTERSECT, 0);
  assert_relation (hollow, small, cs_vec3 (2, 0, 0), CS_SOLIDS_APART, 3);
  assert_relation (hollow, small, cs_vec3 (5, 0, 0), CS_SOLIDS_TOUCH, 0);
  assert_relation (hollow, small, cs_vec3 (8, 0, 0), CS_SOLIDS_INTERSECT, 0);
}

static void
test_spheres (void)
{
  g_autoptr (CsSolid) cube = cube_new (10, WINDING_OUTWARD);
  g_autoptr (CsSolid) ball = cs_solid_new_sphere (2);
  g_autoptr (CsSolid) point = cs_solid_new_sphere (0);

  assert_relation (cube, ball, cs_vec3 (13, 14, 0), CS_SOLIDS_APART, 3);
  assert_relation (cube, ball, cs_vec3 (12, 3, 1), CS_SOLIDS_TOUCH, 0);
  assert_relation (cube, ball, cs_vec3 (11, 3, 1), CS_SOLIDS_INTERSECT, 0);
  assert_relation (cube, point, cs_vec3 (11, 3, 1), CS_SOLIDS_APART, 1);
  assert_relation (cube, point, cs_vec3 (10, 3, 1), CS_SOLIDS_TOUCH, 0);
  assert_relation (cube, point, cs_vec3 (9, 3, 1), CS_SOLIDS_INTERSECT, 0);
}

static void
test_mirror (void)
{
  g_autoptr (CsSolid) cube = cube_new (10, WINDING_OUTWARD);
  g_autoptr (CsSolid) point = cs_solid_new_sphere (0);
  CsTransform mirror = cs_transform_scaling (cs_vec3 (-1, 1, 1));
  float gap;

  g_assert_cmpint (cs_solids_relate (cube, &mirror, point, &CS_TRANSFORM_IDENTITY, &gap), ==,
                   CS_SOLIDS_INTERSECT);
}

static void
test_empty (void)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  g_assert_null (cs_solid_new (mesh));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/solid/cubes-are-apart-touch-or-intersect", test_cubes);
  test_add ("/solid/two-sided-faces-are-turned-outwards", test_unknown_winding);
  test_add ("/solid/plastic-is-inside-and-a-cavity-is-not", test_cavity);
  test_add ("/solid/spheres-and-points-meet-a-cube", test_spheres);
  test_add ("/solid/a-mirrored-part-keeps-its-inside", test_mirror);
  test_add ("/solid/no-triangles-give-none", test_empty);
  return g_test_run ();
}
