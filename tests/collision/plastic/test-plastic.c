#include "collision/plastic/bearing.h"
#include "collision/plastic/clearance.h"
#include "collision/surface/skin.h"
#include "tests/collision/parts.h"
#include "tests/support.h"

/* Takes over @mesh. */
static CsPlastic
plastic_of (CsMesh *mesh)
{
  g_autoptr (GBytes) inward = cs_mesh_find_inward_faces (mesh);
  CsPlastic plastic = cs_plastic_new (mesh, g_bytes_get_data (inward, NULL));

  cs_mesh_unref (mesh);
  return plastic;
}

static CsPlasticPair
pair_at (const CsPlastic *fixed, const CsPlastic *moving, float x, float y, float z)
{
  CsTransform place = cs_transform_translation (cs_vec3 (x, y, z));
  CsPlasticPair pair;

  g_assert_true (cs_plastic_pair_init (&pair, fixed, &CS_TRANSFORM_IDENTITY, moving, &place));
  return pair;
}

static float
thickness_of (CsPlasticPair pair, float least)
{
  CsPenetration found;

  return cs_find_penetration (&pair, least, &found) ? found.thickness : 0;
}

static void
test_thickness (void)
{
  g_auto (CsPlastic) cube = plastic_of (block_new (cs_vec3_splat (10)));
  g_auto (CsPlastic) speck = plastic_of (block_new (cs_vec3_splat (1)));
  g_auto (CsPlastic) brick = plastic_of (brick_new (2, 2));

  g_assert_cmpfloat (thickness_of (pair_at (&cube, &cube, 20, 3, 4), 0.3f), ==, 0);
  g_assert_cmpfloat_with_epsilon (thickness_of (pair_at (&cube, &cube, 18, 3, 4), 1.5f), 2, 0.05);
  g_assert_cmpfloat_with_epsilon (thickness_of (pair_at (&cube, &cube, 18, 0, 0), 1.5f), 2, 0.05);
  g_assert_cmpfloat (thickness_of (pair_at (&cube, &cube, 18, 3, 4), 2.1f), ==, 0);
  g_assert_cmpfloat_with_epsilon (thickness_of (pair_at (&cube, &speck, 2, 3, 4), 0.3f), 2, 0.05);
  g_assert_cmpfloat (thickness_of (pair_at (&brick, &speck, 11, 15, 11), 0.3f), ==, 0);
  g_assert_cmpfloat (thickness_of (pair_at (&brick, &brick, 20, -24, 0), 0.3f), ==, 0);
  g_assert_true (cs_plastic_contains (&brick, cs_vec3 (18, 15, 3)));
  g_assert_false (cs_plastic_contains (&brick, cs_vec3 (11, 15, 11)));
}

static void
test_parting (void)
{
  g_auto (CsPlastic) cube = plastic_of (block_new (cs_vec3_splat (10)));
  CsPlasticPair pair = pair_at (&cube, &cube, 12, 3, -15), even = pair_at (&cube, &cube, 15, 0, 15);

  assert_vec3 (cs_find_parting_move (&pair, 0.3f, cs_vec3_splat (0), INFINITY), 0, 0, -5, 0.3);
  assert_vec3 (cs_find_parting_move (&even, 0.3f, cs_vec3_unit (0), INFINITY), 5, 0, 0, 0.3);
  assert_vec3 (cs_find_parting_move (&even, 0.3f, cs_vec3_unit (2), INFINITY), 0, 0, 5, 0.3);
}

static void
test_bearings (void)
{
  g_auto (CsPlastic) cube = plastic_of (block_new (cs_vec3_splat (10)));
  CsPlasticPair on_top = pair_at (&cube, &cube, 5, -20.5f, -8), at_edge = pair_at (&cube, &cube, 20, -20, 0),
                apart = pair_at (&cube, &cube, 0, -21.5f, 0);
  g_autoptr (GArray) bearings = cs_find_bearings (&on_top, 1);
  g_autoptr (GArray) edge = cs_find_bearings (&at_edge, 1);
  g_autoptr (GArray) none = cs_find_bearings (&apart, 1);
  const CsBearing *top = &g_array_index (bearings, CsBearing, 0);
  CsAabb bounds = CS_AABB_EMPTY;

  g_assert_cmpuint (bearings->len, ==, 1);
  g_assert_cmpuint (edge->len + none->len, ==, 0);
  assert_vec3 (top->normal, 0, -1, 0, 1e-5);
  g_assert_cmpfloat_with_epsilon (top->area, 15 * 12, 0.01);
  for (int i = 0; i < CS_BEARING_CORNERS; i++)
    bounds = cs_aabb_add_point (bounds, top->corners[i]);
  assert_vec3 (bounds.min, -5, -10, -10, 1e-3);
  assert_vec3 (bounds.max, 10, -10, 2, 1e-3);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/plastic/an-overlap-is-as-thick-as-its-thinnest-way", test_thickness);
  test_add ("/plastic/the-shortest-move-parts-two-and-a-hint-wins-a-tie", test_parting);
  test_add ("/plastic/faces-bear-where-they-lie-on-each-other", test_bearings);
  return g_test_run ();
}
