/* The parts here are bare triangles, with no winding. */
#include "collision/detect/detect.h"
#include "collision/scene/connector-set.h"
#include "tests/collision/parts.h"
#include "tests/support.h"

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

/* A collar, a shaft, and a lip that is cut open to one side. */
static void
test_pins (void)
{
  static const float collar[][2] = { { 4, 0 }, { 8, 0 }, { 8, 2 }, { 4, 2 } };
  static const float lip[][2] = { { 4, 18 }, { 6.5f, 18 }, { 6.5f, 20 }, { 4, 20 } };
  CsMesh *pin = cs_mesh_new (), *rod = cs_mesh_new ();
  g_autoptr (CsConnectorSet) set = NULL;

  for (int i = 0; i < 2; i++) {
    add_turned (i == 0 ? pin : rod, cs_vec3_splat (0), collar, 4, 16);
    add_tube (i == 0 ? pin : rod, cs_vec3 (0, 2, 0), 4, 6, 16, 16);
  }
  add_turned (pin, cs_vec3_splat (0), lip, 4, 14);
  set = detect (pin, &CS_TRANSFORM_IDENTITY, "Stud × 1, Pin × 1, Bar hole × 1");
  assert_vec3 (set->items[1].frame.origin, 0, 0, 0, 1e-3);
  assert_vec3 (cs_connector_direction (&set->items[1]), 0, 1, 0, 1e-5);
  g_assert_cmpfloat (set->items[1].length, ==, 20);
  g_assert_cmpint (set->items[1].flags, ==, CS_CONNECTOR_START_CLOSED);
  expect (rod, "Stud × 1, Bar hole × 1, Rod × 1");
}

/* Each arm is 4 wide, and ends in two facets of a circle with a stud's radius. */
static void
add_cross (CsMesh *mesh, float length)
{
  static const float quarter[][2] = { { 5.602f, -2 }, { 6, 0 }, { 5.602f, 2 }, { 2, 2 } };
  float outline[16][2];

  for (int i = 0; i < 16; i++) {
    outline[i][0] = i < 4 ? quarter[i][0] : -outline[i - 4][1];
    outline[i][1] = i < 4 ? quarter[i][1] : outline[i - 4][0];
  }
  add_prism (mesh, (const float (*)[2]) outline, 16, 0, length);
}

static void
test_axles (void)
{
  CsTransform turned = cs_transform_rotation (cs_vec3_unit (1), 22.5f);
  CsMesh *axle = cs_mesh_new (), *hole = cs_mesh_new (), *stopped = cs_mesh_new ();
  g_autoptr (CsConnectorSet) set = NULL;
  g_autoptr (CsConnectorSet) closed = NULL;

  add_cross (axle, 40);
  set = detect (axle, &turned, "Axle × 1");
  g_assert_cmpfloat (set->items[0].length, ==, 40);
  g_assert_cmpint (set->items[0].flags, ==, 0);
  g_assert_cmpfloat (
    cs_vec3_largest (cs_vec3_abs (cs_transform_transposed (&turned, set->items[0].frame.axes[0]))), >, 0.98);

  add_cross (stopped, 40);
  add_box (stopped, cs_vec3 (-9, 40, -9), cs_vec3 (9, 42, 9));
  closed = detect (stopped, &CS_TRANSFORM_IDENTITY, "Axle × 1");
  g_assert_cmpint (closed->items[0].flags, ==, CS_CONNECTOR_START_CLOSED);

  add_cross (hole, 20);
  add_turned (hole, cs_vec3_splat (0),
              (const float[][2]){ { 6, 0 }, { 9, 0 }, { 9, 20 }, { 6, 20 }, { 9, 20 }, { 9, 0 } }, 6, 16);
  expect (hole, "Axle hole × 1");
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

static void
test_sheets_and_play (void)
{
  CsMesh *sheet = cs_mesh_new (), *bar = cs_mesh_new ();
  const CsTransform aside = cs_transform_translation (cs_vec3 (3.3f, 1, 7.1f));

  add_tube (sheet, cs_vec3_splat (0), 6, 14, 3, 16);
  cs_connector_set_unref (detect (sheet, &aside, "Rod hole × 1"));
  add_tube (bar, cs_vec3_splat (0), 0, 4, 40, 16);
  add_tube (bar, cs_vec3 (0, 18, 0), 4, 6, 4, 16);
  expect (bar, "Bar × 2");
}

/* A 2 x 2 brick with walls of 1.2 mm and no ribs, and with one stud that is 2 mm high. */
static void
test_printed_brick (void)
{
  CsMesh *brick = cs_mesh_new ();
  g_autoptr (CsConnectorSet) set = NULL;

  add_box (brick, cs_vec3 (-19.75f, 0, -19.75f), cs_vec3 (19.75f, 2.5f, 19.75f));
  for (int i = 0; i < 2; i++) {
    float side = i == 0 ? -1 : 1;

    add_box (brick, cs_vec3 (side * 19.75f, 2.5f, -19.75f), cs_vec3 (side * 16.75f, 24, 19.75f));
    add_box (brick, cs_vec3 (-19.75f, 2.5f, side * 19.75f), cs_vec3 (19.75f, 24, side * 16.75f));
  }
  add_tube (brick, cs_vec3 (0, 2.5f, 0), 6, 8.14f, 21.5f, 16);
  add_tube (brick, cs_vec3 (10, -5, 10), 0, 6, 5, 16);
  set = detect (brick, &CS_TRANSFORM_IDENTITY, "Stud × 1, Socket × 5");
  assert_vec3 (set->items[0].frame.origin, 10, 0, 10, 1e-3);
}

/* One mouth is shallow, and the other has a chamfer at its foot. */
static void
test_printed_pin_hole (void)
{
  static const float outline[][2] = { { 9.25f, 0 }, { 8, 0 },  { 8, 1.25f }, { 6, 1.25f }, { 6, 17 },
                                      { 7, 18 },    { 8, 18 }, { 8, 20 },    { 9.25f, 20 } };
  CsMesh *hole = cs_mesh_new ();
  g_autoptr (CsConnectorSet) set = NULL;

  add_turned (hole, cs_vec3_splat (0), outline, G_N_ELEMENTS (outline), 16);
  set = detect (hole, &CS_TRANSFORM_IDENTITY, "Socket × 2, Pin hole × 1");
  g_assert_cmpfloat_with_epsilon (set->items[2].length, 20, 0.01);
  g_assert_cmpfloat_with_epsilon (set->items[2].frame.origin.y, 20, 0.01);
}

/* A circle of @n_sides, or with a finite @half_width the cross that is cut from it. */
static CsMesh *
fine_rod_new (float radius, int n_sides, float half_width, float length)
{
  g_autoptr (GArray) outline = g_array_new (FALSE, FALSE, sizeof (float[2]));
  CsMesh *mesh = cs_mesh_new ();

  for (int i = 0; i < n_sides; i++) {
    float angle = 2 * (float) G_PI * (float) i / (float) n_sides, x = radius * cosf (angle),
          z = radius * sinf (angle), end = sqrtf (radius * radius - half_width * half_width);

    if (fabsf (x) < half_width || fabsf (z) < half_width)
      g_array_append_vals (outline, (float[]){ x, z }, 1);
    else if (8 * i % n_sides == 0)
      g_array_append_vals (outline,
                           (float[]){ copysignf (x * z > 0 ? end : half_width, x),
                                      copysignf (x * z > 0 ? half_width : end, z), copysignf (half_width, x),
                                      copysignf (half_width, z), copysignf (x * z > 0 ? half_width : end, x),
                                      copysignf (x * z > 0 ? end : half_width, z) },
                           3);
  }
  add_prism (mesh, (const float (*)[2]) outline->data, (int) outline->len, -length, 0);
  return mesh;
}

static void
test_fine_circles (void)
{
  g_autoptr (CsConnectorSet) set =
    detect (fine_rod_new (6, 48, 2.25f, 80), &CS_TRANSFORM_IDENTITY, "Axle × 1");
  CsMesh *studs[] = { fine_rod_new (6.25f, 30, INFINITY, 4), fine_rod_new (6.375f, 30, INFINITY, 4) };

  assert_vec3 (cs_vec3_with (set->items[0].frame.origin, 1, 0), 0, 0, 0, 0.05);
  for (int i = 0; i < 2; i++) {
    add_box (studs[i], cs_vec3 (-10, 0, -10), cs_vec3 (10, 8, 10));
    add_tube (studs[i], cs_vec3 (0, -4, 0), 0, 6.2f, 0, 16);
    expect (studs[i], i == 0 ? "Stud × 1" : "No connectors");
  }
}

static void
test_swivels (void)
{
  CsMesh *ball = cs_mesh_new (), *hinge = cs_mesh_new ();
  float profile[17][2];

  for (int i = 0; i <= 16; i++) {
    profile[i][0] = 8 * sinf ((float) G_PI * (float) i / 16);
    profile[i][1] = 8 * cosf ((float) G_PI * (float) i / 16);
  }
  add_turned (ball, cs_vec3 (5, 5, 5), (const float (*)[2]) profile, 17, 16);
  expect (ball, "Ball × 1");
  for (int i = 0; i < 3; i++)
    add_tube (hinge, cs_vec3 (0, 8 * (float) i, 0), 0, 4, 4, 16);
  expect (hinge, "Hinge × 1");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/detect/bricks-have-studs-sockets-tubes-and-posts", test_bricks);
  test_add ("/detect/a-part-may-be-tilted-and-off-the-grid", test_tilted);
  test_add ("/detect/bars-clips-and-pin-holes", test_rods_and_holes);
  test_add ("/detect/a-pin-has-a-slit-lip", test_pins);
  test_add ("/detect/axles-and-their-holes-are-crosses", test_axles);
  test_add ("/detect/a-sheet-has-holes-and-a-support-splits-a-bar", test_sheets_and_play);
  test_add ("/detect/a-printed-brick-has-thin-walls-and-tall-studs", test_printed_brick);
  test_add ("/detect/a-pin-holes-mouth-is-measured", test_printed_pin_hole);
  test_add ("/detect/a-fine-circle-has-one-axis-or-none", test_fine_circles);
  test_add ("/detect/balls-and-finger-hinges", test_swivels);
  test_add ("/detect/a-plain-block-has-none", test_nothing);
  return g_test_run ();
}
