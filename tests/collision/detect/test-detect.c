/* The parts here are bare triangles, with no winding. */
#include "collision/detect/detect.h"
#include "collision/scene/connector-set.h"
#include "tests/support.h"

static void
add_quad (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c, CsVec3 d)
{
  cs_mesh_add_triangle (mesh, a, b, c);
  cs_mesh_add_triangle (mesh, a, c, d);
}

static void
add_box (CsMesh *mesh, CsVec3 low, CsVec3 high)
{
  for (int face = 0; face < 6; face++) {
    CsVec3 near = face < 3 ? low : high, far = face < 3 ? high : low;
    int u = (face + 1) % 3, v = (face + 2) % 3;

    add_quad (mesh, near, cs_vec3_with (near, u, cs_vec3_get (far, u)),
              cs_vec3_with (far, face % 3, cs_vec3_get (near, face % 3)),
              cs_vec3_with (near, v, cs_vec3_get (far, v)));
  }
}

static CsVec3
around (CsVec3 centre, const float corner[2], int side)
{
  return cs_vec3_add (centre, cs_vec3 (corner[0] * cosf ((float) side * (float) G_PI / 8), corner[1],
                                       corner[0] * sinf ((float) side * (float) G_PI / 8)));
}

/* Turns a closed outline of radii and heights about Y, through @n_sides sixteenths. */
static void
add_turned (CsMesh *mesh, CsVec3 centre, const float (*outline)[2], int n_corners, int n_sides)
{
  for (int i = 0; i < n_corners * n_sides; i++) {
    const float *from = outline[i % n_corners], *to = outline[(i + 1) % n_corners];

    add_quad (mesh, around (centre, from, i / n_corners), around (centre, to, i / n_corners),
              around (centre, to, i / n_corners + 1), around (centre, from, i / n_corners + 1));
  }
}

static void
add_tube (CsMesh *mesh, CsVec3 top, float inner, float outer, float length, int n_sides)
{
  add_turned (mesh, top,
              (const float[][2]){ { inner, 0 }, { outer, 0 }, { outer, length }, { inner, length } }, 4,
              n_sides);
}

static CsMesh *
brick_new (int columns, int rows)
{
  CsMesh *mesh = cs_mesh_new ();
  float x = 10.0f * (float) columns, z = 10.0f * (float) rows;

  add_box (mesh, cs_vec3 (-x, 0, -z), cs_vec3 (x, 4, z));
  for (int i = 0; i < 2; i++) {
    float side = i == 0 ? -1 : 1;

    add_box (mesh, cs_vec3 (side * x, 4, -z), cs_vec3 (side * (x - 4), 24, z));
    add_box (mesh, cs_vec3 (-x, 4, side * z), cs_vec3 (x, 24, side * (z - 4)));
  }
  for (int row = 0; row < rows; row++) {
    for (int column = 0; column < columns; column++) {
      CsVec3 foot = cs_vec3 (20.0f * (float) column - x + 10, -4, 20.0f * (float) row - z + 10);

      add_tube (mesh, foot, 0, 6, 4, 16);
      if (column > 0 && row > 0)
        add_tube (mesh, cs_vec3 (foot.x - 10, 4, foot.z - 10), 6, 8, 20, 16);
      else if (column > 0 && rows == 1)
        add_tube (mesh, cs_vec3 (foot.x - 10, 4, 0), 0, 4, 20, 16);
    }
  }
  return mesh;
}

/* Takes over @mesh. */
static CsConnectorSet *
detect (CsMesh *mesh, const CsTransform *placement, const char *expected)
{
  g_autoptr (GArray) found = NULL;
  g_autofree char *summary = NULL;
  CsConnectorSet *set;

  for (guint i = 0; i < 3 * mesh->n_faces; i++)
    mesh->faces[i / 3].points[i % 3] = cs_transform_point (placement, mesh->faces[i / 3].points[i % 3]);
  found = cs_detect_connectors (mesh);
  set = cs_connector_set_new_filled (found);
  summary = cs_connector_set_summarize (set);
  g_assert_cmpstr (summary, ==, expected);
  cs_mesh_unref (mesh);
  return set;
}

static void
expect (CsMesh *mesh, const char *expected)
{
  cs_connector_set_unref (detect (mesh, &CS_TRANSFORM_IDENTITY, expected));
}

static void
test_bricks (void)
{
  g_autoptr (CsConnectorSet) set =
    detect (brick_new (2, 1), &CS_TRANSFORM_IDENTITY, "Stud × 2, Socket × 2, Post × 1");

  assert_vec3 (set->items[0].frame.origin, -10, 0, 0, 1e-3);
  assert_vec3 (set->items[3].frame.origin, 10, 24, 0, 1e-3);
  assert_vec3 (set->items[4].frame.origin, 0, 24, 0, 1e-3);
  for (guint i = 0; i < 4; i++)
    g_assert_cmpint (set->items[i].flags, ==, CS_CONNECTOR_ON_SQUARE);
  for (guint i = 0; i < set->len; i++)
    assert_vec3 (cs_connector_direction (&set->items[i]), 0, -1, 0, 1e-5);
  expect (brick_new (4, 2), "Stud × 8, Socket × 11");
}

static void
test_tilted (void)
{
  CsTransform placement = cs_transform_from_angles (cs_vec3 (20, 0, 0));
  g_autoptr (CsConnectorSet) set = NULL;

  placement.origin = cs_vec3 (3.3f, -7, 41);
  set = detect (brick_new (1, 1), &placement, "Stud × 1, Socket × 1");
  assert_vec3 (set->items[0].frame.origin, 3.3, -7, 41, 0.06);
}

static void
test_rods_and_holes (void)
{
  CsMesh *bar = cs_mesh_new (), *clip = cs_mesh_new (), *hole = cs_mesh_new (), *arc = cs_mesh_new ();

  add_tube (bar, cs_vec3_splat (0), 0, 4, 60, 16);
  expect (bar, "Bar × 1");
  add_tube (clip, cs_vec3_splat (0), 4, 7, 8, 12);
  expect (clip, "Clip × 1");
  add_turned (
    hole, cs_vec3_splat (0),
    (const float[][2]){ { 9, 0 }, { 8, 0 }, { 8, 2 }, { 6, 2 }, { 6, 18 }, { 8, 18 }, { 8, 20 }, { 9, 20 } },
    8, 16);
  expect (hole, "Socket × 2, Pin hole × 1");
  add_tube (arc, cs_vec3_splat (0), 4, 7, 8, 5);
  expect (arc, "No connectors");
}

static void
test_nothing (void)
{
  CsMesh *block = cs_mesh_new (), *vast = cs_mesh_new ();

  add_box (block, cs_vec3_splat (-20), cs_vec3_splat (20));
  expect (block, "No connectors");
  add_box (vast, cs_vec3_splat (-1e30f), cs_vec3_splat (1e30f));
  expect (vast, "No connectors");
  expect (cs_mesh_new (), "No connectors");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/detect/bricks-have-studs-sockets-tubes-and-posts", test_bricks);
  test_add ("/detect/a-part-may-be-tilted-and-off-the-grid", test_tilted);
  test_add ("/detect/bars-clips-and-pin-holes", test_rods_and_holes);
  test_add ("/detect/a-plain-block-has-none", test_nothing);
  return g_test_run ();
}
