/* Cutting plastic with a plane. */
#include "collision/plastic/cross-section.h"
#include "collision/surface/samples.h"
#include "collision/surface/skin.h"
#include "tests/collision/parts.h"
#include "tests/support.h"

static float
measure_outline (const CsMesh *cut)
{
  float length = 0;

  for (guint i = 0; i < cut->n_edges; i++)
    length += cs_vec3_distance (cut->edges[i].points[0], cut->edges[i].points[1]);
  return length;
}

/* A slab with a post on it, each a closed box, so a face of either lies inside the plastic. */
static void
test_inner_faces (void)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();
  g_auto (CsPlastic) plastic = { 0 };
  g_autoptr (GBytes) inward = NULL;
  g_autoptr (CsMesh) cut = NULL;
  g_autoptr (CsMesh) beside = NULL;

  add_box (mesh, cs_vec3 (-10, 0, -10), cs_vec3 (10, 4, 10));
  add_box (mesh, cs_vec3 (-3, -8, -3), cs_vec3 (3, 0, 3));
  add_box (mesh, cs_vec3 (20, 0, -10), cs_vec3 (30, 4, 10));
  inward = cs_mesh_find_inward_faces (mesh);
  plastic = cs_plastic_new (mesh, g_bytes_get_data (inward, NULL));
  cut = cs_plastic_cut (&plastic, (CsPlane){ { 0, 0, 1 }, -1 });
  beside = cs_plastic_cut (&plastic, (CsPlane){ { 0, 0, 1 }, -11 });
  g_assert_cmpfloat_with_epsilon (cs_mesh_area (cut), 80 + 48 + 40, 0.01);
  g_assert_cmpfloat (measure_outline (cut), >=, 48 + 16 + 28 - 0.01);
  g_assert_cmpfloat_with_epsilon (cut->faces[0].points[0].z, 1, 1e-4);
  g_assert_cmpuint (beside->n_faces, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/cross-section/it-fills-the-plastic-and-not-the-air", test_inner_faces);
  return g_test_run ();
}
