#include "collision/build/proximity.h"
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

static CsBuildCache *cache;

static CsProbeBody
body_new (CsMesh *mesh)
{
  mesh->bounds = cs_faces_bounds (mesh->faces, mesh->n_faces, &CS_TRANSFORM_IDENTITY);
  return cs_probe_body_new_part (cache, mesh, (CsConnectors){ 0 });
}

static CsProbeBody
cube_new (float half, Winding winding)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  add_cube (mesh, half, winding);
  return body_new (mesh);
}

/* With @b at @offset from @a, in either order, and wherever the two are taken together. */
static void
assert_relation (CsProbeBody a, CsProbeBody b, CsVec3 offset, CsProximityKind relation, float gap)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  CsTransform shift = cs_transform_translation (offset);

  for (int round = 0; round < 8; round++) {
    CsTransform place_a = round == 0 ? CS_TRANSFORM_IDENTITY : random_motion (rand, 100);
    CsTransform place_b = cs_transform_compose (&place_a, &shift);
    CsProximity found =
      cs_measure_proximity (cache, (CsProbeBody[]){ a, b }, (CsTransform[]){ place_a, place_b });

    g_assert_cmpint (found.kind, ==, relation);
    g_assert_cmpfloat_with_epsilon (found.gap, gap, 1e-3);
    if (b.type != NULL)
      g_assert_cmpint (
        cs_measure_proximity (cache, (CsProbeBody[]){ b, a }, (CsTransform[]){ place_b, place_a }).kind, ==,
        relation);
  }
}

static void
assert_cubes_relate (Winding winding)
{
  g_auto (CsProbeBody) cube = cube_new (10, winding);

  assert_relation (cube, cube, cs_vec3 (23, 24, 0), CS_PARTS_APART, 5);
  assert_relation (cube, cube, cs_vec3 (20.1f, 0, 0), CS_PARTS_APART, 0.1f);
  assert_relation (cube, cube, cs_vec3 (20, 0, 0), CS_PARTS_TOUCH, 0);
  assert_relation (cube, cube, cs_vec3 (7, -20, 3), CS_PARTS_TOUCH, 0);
  assert_relation (cube, cube, cs_vec3 (20, 20, 0), CS_PARTS_TOUCH, 0);
  assert_relation (cube, cube, cs_vec3 (15, 5, 5), CS_PARTS_INTERSECT, 0);

  assert_relation (cube, cube, cs_vec3 (19.8f, 0, 0), CS_PARTS_TOUCH, 0);

  /* In these two no triangle crosses another. */
  assert_relation (cube, cube, cs_vec3 (19.6f, 0, 0), CS_PARTS_INTERSECT, 0);
  assert_relation (cube, cube, cs_vec3 (0, 0, 0), CS_PARTS_INTERSECT, 0);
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
  g_auto (CsProbeBody) small = cube_new (1, WINDING_OUTWARD);
  g_auto (CsProbeBody) full = cube_new (10, WINDING_OUTWARD);
  g_auto (CsProbeBody) hollow = { 0 };

  add_cube (mesh, 10, WINDING_OUTWARD);
  add_cube (mesh, 6, WINDING_INWARD);
  hollow = body_new (mesh);
  assert_relation (full, small, cs_vec3 (2, 0, 0), CS_PARTS_INTERSECT, 0);
  assert_relation (hollow, small, cs_vec3 (2, 0, 0), CS_PARTS_APART, 3);
  assert_relation (hollow, small, cs_vec3 (5, 0, 0), CS_PARTS_TOUCH, 0);
  assert_relation (hollow, small, cs_vec3 (8, 0, 0), CS_PARTS_INTERSECT, 0);
}

static void
test_spheres (void)
{
  g_auto (CsProbeBody) cube = cube_new (10, WINDING_OUTWARD);
  g_auto (CsProbeBody) ball = cs_probe_body_new_ball (2);
  g_auto (CsProbeBody) point = cs_probe_body_new_ball (0);

  assert_relation (cube, ball, cs_vec3 (13, 14, 0), CS_PARTS_APART, 3);
  assert_relation (cube, ball, cs_vec3 (12, 3, 1), CS_PARTS_TOUCH, 0);
  assert_relation (cube, ball, cs_vec3 (11, 3, 1), CS_PARTS_INTERSECT, 0);
  assert_relation (cube, point, cs_vec3 (11, 3, 1), CS_PARTS_APART, 1);
  assert_relation (cube, point, cs_vec3 (10, 3, 1), CS_PARTS_TOUCH, 0);
  assert_relation (cube, point, cs_vec3 (9, 3, 1), CS_PARTS_INTERSECT, 0);
}

static void
test_mirror (void)
{
  g_auto (CsProbeBody) cube = cube_new (10, WINDING_OUTWARD);
  g_auto (CsProbeBody) point = cs_probe_body_new_ball (0);
  CsTransform mirror = cs_transform_scaling (cs_vec3 (-1, 1, 1));

  g_assert_cmpint (cs_measure_proximity (cache, (CsProbeBody[]){ cube, point },
                                         (CsTransform[]){ mirror, CS_TRANSFORM_IDENTITY })
                     .kind,
                   ==, CS_PARTS_INTERSECT);
}

static void
test_empty (void)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  g_assert_null (body_new (mesh).skin);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  cache = cs_build_cache_new (&cs_default_rules, NULL);
  test_add ("/proximity/cubes-are-apart-touch-or-intersect", test_cubes);
  test_add ("/proximity/two-sided-faces-are-turned-outwards", test_unknown_winding);
  test_add ("/proximity/plastic-is-inside-and-a-cavity-is-not", test_cavity);
  test_add ("/proximity/spheres-and-points-meet-a-cube", test_spheres);
  test_add ("/proximity/a-mirrored-part-keeps-its-inside", test_mirror);
  test_add ("/proximity/no-triangles-give-none", test_empty);
  return g_test_run ();
}
