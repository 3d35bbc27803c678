#include "collision/bsp/bsp.h"
#include "tests/support.h"

static CsVec3
on_sphere (int ring, int step)
{
  float latitude = (float) G_PI * (float) ring / 6, longitude = (float) G_PI * (float) step / 6;

  return cs_vec3 (sinf (latitude) * cosf (longitude), sinf (latitude) * sinf (longitude), cosf (latitude));
}

static void
add_triangle (CsSoup *soup, CsVec3 a, CsVec3 b, CsVec3 c, guint material)
{
  cs_soup_add_polygon (soup, (CsCorner[]){ { .position = a }, { .position = b }, { .position = c } }, 3,
                       material);
}

/* A half, then two quarters, then four eighths. */
static void
add_clippers (CsSoup *soup)
{
  guint clipper = cs_soup_add_material (soup, "clipper", 0);

  add_triangle (soup, cs_vec3 (-2, -2, 0), cs_vec3 (2, -2, 0), cs_vec3 (0, 2, 0), clipper);
  for (int i = 0; i < 4; i++) {
    float y = i & 1 ? 2 : -2, z = i & 2 ? 2 : -2;

    if (i & 1)
      add_triangle (soup, cs_vec3 (-2, 0, 0), cs_vec3 (2, 0, 0), cs_vec3 (0, 0, z), clipper);
    add_triangle (soup, cs_vec3 (0, 0, 0), cs_vec3 (0, y, 0), cs_vec3 (0, 0, z), clipper);
  }
}

static void
test_sphere (void)
{
  g_auto (CsSoup) soup = { 0 };
  g_autoptr (CsBsp) chain = NULL;
  g_autoptr (CsBsp) automatic = NULL;
  g_autoptr (CsBsp) clipped = NULL;

  cs_soup_add_material (&soup, NULL, 0);
  for (int i = 0; i < 72; i++) {
    int ring = i / 12, step = i % 12;

    if (ring < 5)
      add_triangle (&soup, on_sphere (ring, step), on_sphere (ring + 1, step), on_sphere (ring + 1, step + 1),
                    0);
    if (ring > 0)
      add_triangle (&soup, on_sphere (ring, step), on_sphere (ring + 1, step + 1), on_sphere (ring, step + 1),
                    0);
  }
  chain = cs_bsp_new (&soup, CS_BSP_MANUAL, (CsWork){ 0 });
  automatic = cs_bsp_new (&soup, CS_BSP_AUTOMATIC, (CsWork){ 0 });
  add_clippers (&soup);
  clipped = cs_bsp_new (&soup, CS_BSP_MANUAL, (CsWork){ 0 });

  /* The two triangles of a quadrilateral share a node. */
  g_assert_cmpuint (chain->depth, ==, 72);
  g_assert_cmpuint (chain->n_nodes, ==, 72);
  g_assert_cmpuint (clipped->depth, ==, 3 + 72 / 8);
  g_assert_cmpuint (clipped->soup.n_polygons, ==, 120);
  g_assert_cmpuint (automatic->depth, <=, 15);
  g_assert_cmpfloat (cs_bsp_split_share (automatic), <=, 0.25f);
}

/* Triangles that pass through each other. Each corner's u and v are its x and y. */
static CsSoup
random_soup (guint count)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  CsSoup soup = { 0 };

  for (guint i = 0; i < count; i++) {
    CsVec3 center = random_point (rand, 4);
    CsCorner corners[3];

    for (int k = 0; k < 3; k++) {
      CsVec3 position = cs_vec3_add (center, random_point (rand, 2));

      corners[k] = (CsCorner){ position, position.x, position.y };
    }
    cs_soup_add_polygon (&soup, corners, 3, cs_soup_add_material (&soup, NULL, i));
  }
  return soup;
}

/* The normal, as long as twice the area. */
static CsVec3
measure_polygon (const CsSoup *soup, guint index)
{
  const CsCorner *corners = soup->corners + soup->polygons[index].first;
  CsVec3 sum = cs_vec3_splat (0);

  for (guint i = 2; i < soup->polygons[index].count; i++)
    sum = cs_vec3_add (sum, cs_vec3_cross (cs_vec3_sub (corners[i - 1].position, corners[0].position),
                                           cs_vec3_sub (corners[i].position, corners[0].position)));
  return sum;
}

/* Asserts that all that is at or below @index lies from @low to @high in front of @plane. */
static void
assert_between (const CsBsp *bsp, guint index, CsPlane plane, float low, float high)
{
  const CsBspNode *node;

  if (index == CS_NO_INDEX)
    return;
  node = &bsp->nodes[index];
  for (guint i = node->first; i < node->first + node->n_facing + node->n_averted; i++) {
    for (guint k = 0; k < bsp->soup.polygons[i].count; k++) {
      float distance = cs_plane_distance (plane, bsp->soup.corners[bsp->soup.polygons[i].first + k].position);

      g_assert_cmpfloat (distance, >=, low);
      g_assert_cmpfloat (distance, <=, high);
    }
  }
  assert_between (bsp, node->front, plane, low, high);
  assert_between (bsp, node->back, plane, low, high);
}

static guint
measure_depth (const CsBsp *bsp, guint index)
{
  guint front, back;

  if (index == CS_NO_INDEX)
    return 0;
  front = measure_depth (bsp, bsp->nodes[index].front);
  back = measure_depth (bsp, bsp->nodes[index].back);
  return 1 + MAX (front, back);
}

static void
test_sides (void)
{
  g_auto (CsSoup) soup = random_soup (80);

  for (CsBspPlanes planes = CS_BSP_AUTOMATIC; planes <= CS_BSP_MANUAL; planes++) {
    g_autoptr (CsBsp) bsp = cs_bsp_new (&soup, planes, (CsWork){ 0 });
    guint n_held = 0;

    for (const CsBspNode *node = bsp->nodes; node < bsp->nodes + bsp->n_nodes; node++) {
      assert_between (bsp, node->front, node->plane, -1e-3f, INFINITY);
      assert_between (bsp, node->back, node->plane, -INFINITY, 1e-3f);
      n_held += node->n_facing + node->n_averted;
    }
    g_assert_cmpuint (n_held, ==, bsp->soup.n_polygons);
    g_assert_cmpuint (bsp->depth, ==, measure_depth (bsp, 0));
  }
}

/* Each triangle has a material of its own, by which its pieces are known. */
static void
test_pieces (void)
{
  g_auto (CsSoup) soup = random_soup (80);
  g_autoptr (CsBsp) bsp = cs_bsp_new (&soup, CS_BSP_AUTOMATIC, (CsWork){ 0 });
  CsVec3 areas[80] = { 0 };

  g_assert_cmpuint (bsp->n_polygons, ==, 80);
  g_assert_cmpuint (bsp->n_splits, >, 0);
  g_assert_cmpuint (bsp->soup.n_polygons, ==, 80 + bsp->n_splits);
  for (guint i = 0; i < bsp->soup.n_polygons; i++) {
    CsVec3 *area = &areas[bsp->soup.polygons[i].material];

    *area = cs_vec3_add (*area, measure_polygon (&bsp->soup, i));
  }
  for (guint i = 0; i < 80; i++)
    g_assert_cmpfloat (cs_vec3_distance (areas[i], measure_polygon (&soup, i)), <, 1e-3);
  for (const CsCorner *c = bsp->soup.corners; c < bsp->soup.corners + bsp->soup.n_corners; c++) {
    g_assert_cmpfloat_with_epsilon (c->u, c->position.x, 1e-4);
    g_assert_cmpfloat_with_epsilon (c->v, c->position.y, 1e-4);
  }
}

static void
test_repeatable (void)
{
  g_auto (CsSoup) soup = random_soup (40);
  g_autoptr (CsBsp) a = cs_bsp_new (&soup, CS_BSP_AUTOMATIC, (CsWork){ 0 });
  g_autoptr (CsBsp) b = cs_bsp_new (&soup, CS_BSP_AUTOMATIC, (CsWork){ 0 });

  g_assert_cmpmem (a->nodes, a->n_nodes * sizeof (CsBspNode), b->nodes, b->n_nodes * sizeof (CsBspNode));
}

static void
test_one_plane (void)
{
  g_auto (CsSoup) soup = { 0 };
  g_autoptr (CsBsp) bsp = NULL;

  cs_soup_add_material (&soup, NULL, 0);
  add_triangle (&soup, cs_vec3 (0, 0, 0), cs_vec3 (1, 0, 0), cs_vec3 (0, 1, 0), 0);
  add_triangle (&soup, cs_vec3 (0, 0, 0), cs_vec3 (0, 1, 0), cs_vec3 (1, 0, 0), 0);
  add_triangle (&soup, cs_vec3 (0, 0, 0), cs_vec3 (1, 1, 1), cs_vec3 (2, 2, 2), 0);
  bsp = cs_bsp_new (&soup, CS_BSP_MANUAL, (CsWork){ 0 });

  g_assert_cmpuint (bsp->n_nodes, ==, 1);
  g_assert_cmpuint (bsp->soup.n_polygons, ==, 2);
  g_assert_cmpuint (bsp->nodes[0].n_facing, ==, 1);
  g_assert_cmpuint (bsp->nodes[0].n_averted, ==, 1);
  g_assert_cmpfloat (cs_vec3_dot (measure_polygon (&bsp->soup, 0), bsp->nodes[0].plane.normal), >, 0);
}

static void
test_no_tree (void)
{
  g_auto (CsSoup) soup = random_soup (10);
  g_autoptr (CsBsp) empty = cs_bsp_new (&(CsSoup){ 0 }, CS_BSP_AUTOMATIC, (CsWork){ 0 });
  CsProgress progress = { 0 };

  g_assert_cmpuint (empty->n_nodes + empty->depth, ==, 0);
  cs_progress_cancel (&progress);
  g_assert_null (cs_bsp_new (&soup, CS_BSP_AUTOMATIC, (CsWork){ .progress = &progress }));
  while (soup.n_polygons <= CS_BSP_MAX_POLYGONS)
    add_triangle (&soup, cs_vec3 (0, 0, 0), cs_vec3 (1, 0, 0), cs_vec3 (0, 1, 0), 0);
  g_assert_null (cs_bsp_new (&soup, CS_BSP_MANUAL, (CsWork){ 0 }));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/bsp/a-sphere-is-a-chain-until-it-is-cut", test_sphere);
  test_add ("/bsp/each-subtree-lies-on-its-side-of-the-plane", test_sides);
  test_add ("/bsp/splitting-keeps-area-facing-and-texture", test_pieces);
  test_add ("/bsp/the-same-soup-gives-the-same-tree", test_repeatable);
  test_add ("/bsp/one-plane-is-one-node-and-slivers-are-left-out", test_one_plane);
  test_add ("/bsp/empty-cancelled-and-huge-soups-give-no-nodes", test_no_tree);
  return g_test_run ();
}
