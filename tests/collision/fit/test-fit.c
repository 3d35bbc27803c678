#include "collision/base/grow.h"
#include "collision/fit/any-size.h"
#include "collision/fit/fit.h"
#include "collision/fit/score.h"
#include "collision/fit/symmetry.h"
#include "collision/fit/twins.h"
#include "tests/support.h"

static void
add_quad (CsMesh *mesh, CsVec3 a, CsVec3 b, CsVec3 c, CsVec3 d)
{
  for (int i = 0; i < 2; i++) {
    mesh->faces = CS_GROW (mesh->faces, mesh->n_faces);
    mesh->faces[mesh->n_faces++] = (CsFace){ .points = { a, i ? c : b, i ? d : c } };
  }
}

/* The first @n_faces of a block. Half of them are wound the wrong way. */
static CsMesh *
block_new (CsVec3 half, CsTransform place, int n_faces)
{
  CsTransform frame = cs_aabb_frame (cs_aabb_around (cs_vec3_splat (0), half), &place);
  CsMesh *mesh = cs_mesh_new ();

  for (int face = 0; face < n_faces; face++) {
    CsVec3 middle = cs_vec3_mul_add (frame.origin, frame.axes[face / 2], face % 2 ? 1 : -1);
    CsVec3 u = frame.axes[(face / 2 + 1) % 3], v = frame.axes[(face / 2 + 2) % 3];
    CsVec3 sum = cs_vec3_add (u, v), difference = cs_vec3_sub (u, v);

    add_quad (mesh, cs_vec3_add (middle, sum), cs_vec3_add (middle, difference), cs_vec3_sub (middle, sum),
              cs_vec3_sub (middle, difference));
  }
  return mesh;
}

static CsVec3
on_circle (float radius, float y, float step)
{
  return cs_vec3 (radius * cosf (step * G_PI / 24), y, radius * sinf (step * G_PI / 24));
}

/* From 0 to 40 along Y. Its 48 staves do not quite meet, and a ring lies hidden in its plastic. */
static CsMesh *
leaky_tube_new (float inner, float outer)
{
  const float profile[][4] = { { inner, 0, outer, 0 },
                               { outer, 0, outer, 40 },
                               { inner, 40, outer, 40 },
                               { inner, 40, inner, 0 },
                               { inner, 20, outer, 20 } };
  CsMesh *mesh = cs_mesh_new ();

  for (int i = 0; i < 48; i++) {
    for (guint k = 0; k < G_N_ELEMENTS (profile); k++) {
      const float *p = profile[k];

      add_quad (mesh, on_circle (p[0], p[1], i), on_circle (p[2], p[3], i),
                on_circle (p[2], p[3], i + 0.998f), on_circle (p[0], p[1], i + 0.998f));
    }
  }
  return mesh;
}

static void
test_block (void)
{
  g_autoptr (CsMesh) mesh = block_new (cs_vec3 (10, 4, 20), cs_transform_translation (cs_vec3 (5, 4, 0)), 6);
  g_autoptr (CsColliderDesc) usual = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);
  g_autoptr (CsColliderDesc) deep = cs_fit_boxes (mesh, (CsFitSettings){ 3, CS_FIT_NORMAL, 0 }, NULL);

  g_assert_cmpuint (usual->n_shapes, ==, 1);
  assert_vec3 (usual->shapes[0].box.center, 5, 4, 0, 1e-6);
  assert_vec3 (usual->shapes[0].box.half_extents, 8.5, 2.5, 18.5, 1e-6);
  assert_vec3 (usual->shapes[0].box.axes[0], 1, 0, 0, 1e-9);
  g_assert_cmpuint (deep->n_shapes, ==, 1);
  assert_vec3 (deep->shapes[0].box.half_extents, 7, 1, 17, 1e-6);
}

static void
test_thin_wall (void)
{
  g_autoptr (CsMesh) mesh = block_new (cs_vec3 (30, 0.5f, 20), CS_TRANSFORM_IDENTITY, 6);
  g_autoptr (CsColliderDesc) desc = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);

  g_assert_cmpuint (desc->n_shapes, ==, 1);
  assert_vec3 (desc->shapes[0].box.half_extents, 28.5, 0.3, 18.5, 1e-6);
}

static void
test_slope (void)
{
  CsTransform turn = cs_transform_rotation (cs_vec3_normalize (cs_vec3 (1, 2, 3)), 25);
  g_autoptr (CsMesh) mesh = block_new (cs_vec3 (30, 2, 20), turn, 6);
  g_autoptr (CsColliderDesc) desc = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);

  g_assert_cmpuint (desc->n_shapes, ==, 1);
  assert_vec3 (desc->shapes[0].box.half_extents, 29, 1, 19, 0.02);
  assert_vec3 (desc->shapes[0].box.axes[1], turn.axes[1].x, turn.axes[1].y, turn.axes[1].z, 1e-4);
}

static void
assert_within_tube (const CsColliderDesc *desc, float inner, float outer, float end_inset)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 200 * desc->n_shapes; i++) {
    CsTransform frame = cs_box_frame (&desc->shapes[i / 200].box);
    CsVec3 point = cs_transform_point (
      &frame, cs_vec3_min (cs_vec3_max (random_point (rand, 2), cs_vec3_splat (-1)), cs_vec3_splat (1)));

    g_assert_cmpfloat (hypotf (point.x, point.z), >, inner);
    g_assert_cmpfloat (hypotf (point.x, point.z), <, outer);
    g_assert_cmpfloat (fabsf (point.y - 20), <, 20 - end_inset);
  }
}

static void
test_tubes (void)
{
  g_autoptr (CsMesh) thick = leaky_tube_new (6, 14);
  g_autoptr (CsMesh) thin = leaky_tube_new (6, 8);
  g_autoptr (CsColliderDesc) in_thick = cs_fit_boxes (thick, CS_FIT_DEFAULTS, NULL);
  g_autoptr (CsColliderDesc) in_thin = cs_fit_boxes (thin, CS_FIT_DEFAULTS, NULL);

  /* A turned box keeps two thirds of the inset, and closing a seam may cost a tenth of that. */
  assert_within_tube (in_thick, 6.85f, 13.15f, 0.85f);
  assert_within_tube (in_thin, 6.4f, 7.6f, 0.85f);
  g_assert_cmpfloat (cs_fit_score (thick, in_thick, NULL).reach, >, 0.95);
  g_assert_cmpfloat (cs_fit_score (thin, in_thin, NULL).reach, >, 0.95);
  g_assert_cmpuint (in_thin->n_shapes, <=, 32);
}

static void
test_detail_and_budget (void)
{
  g_autoptr (CsMesh) mesh = leaky_tube_new (20, 26);
  g_autoptr (CsColliderDesc) coarse = cs_fit_boxes (mesh, (CsFitSettings){ 1.5f, CS_FIT_COARSE, 0 }, NULL);
  g_autoptr (CsColliderDesc) fine = cs_fit_boxes (mesh, (CsFitSettings){ 1.5f, CS_FIT_FINE, 0 }, NULL);
  g_autoptr (CsColliderDesc) few = cs_fit_boxes (mesh, (CsFitSettings){ 1.5f, CS_FIT_FINE, 7 }, NULL);

  g_assert_cmpuint (coarse->n_shapes, <, fine->n_shapes);
  g_assert_cmpuint (few->n_shapes, ==, 7);
  g_assert_cmpfloat (cs_fit_score (mesh, few, NULL).reach, >, 0.35);
}

static gboolean
has_box (const CsColliderDesc *desc, CsBox box)
{
  for (guint i = 0; i < desc->n_shapes; i++) {
    if (cs_boxes_coincide (&box, &desc->shapes[i].box, 0.05f))
      return TRUE;
  }
  return FALSE;
}

static void
add_block (CsMesh *mesh, CsVec3 centre, CsVec3 half)
{
  g_autoptr (CsMesh) block = block_new (half, cs_transform_translation (centre), 6);

  for (guint i = 0; i < block->n_faces; i++) {
    mesh->faces = CS_GROW (mesh->faces, mesh->n_faces);
    mesh->faces[mesh->n_faces++] = block->faces[i];
  }
}

/* A ring on a block that sticks out in Z, so that X has the only mirror. */
static void
test_symmetry (void)
{
  g_autoptr (CsMesh) mesh = leaky_tube_new (16, 22);
  const CsSymmetry mirror = { .maps = { cs_transform_scaling (cs_vec3 (-1, 1, 1)) }, .len = 1 };
  g_autoptr (CsColliderDesc) desc = NULL;

  add_block (mesh, cs_vec3 (0, 45, 12), cs_vec3 (25, 5, 37));
  desc = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);
  g_assert_cmpuint (desc->n_shapes, >, 8);
  assert_vec3 (desc->shapes[0].box.half_extents, 23.5, 3.5, 35.5, 1e-6);
  for (guint i = 0; i < desc->n_shapes; i++)
    g_assert_true (has_box (desc, cs_symmetry_map_box (&mirror, 0, &desc->shapes[i].box)));
}

static void
test_wall_is_closed (void)
{
  g_autoptr (CsMesh) mesh = leaky_tube_new (20, 24);
  g_autoptr (CsColliderDesc) desc = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);

  /* A bar of 1 LDU is pushed through at each degree. */
  for (int degrees = 0; degrees < 360; degrees++) {

    float nearest = INFINITY;

    for (guint i = 0; i < 20 * desc->n_shapes; i++)
      nearest =
        fminf (nearest, cs_box_distance (&desc->shapes[i / 20].box,
                                         on_circle (20 + 0.2f * (i % 20), 10, degrees * 24 / 180.0f)));
    g_assert_cmpfloat (nearest, <, 0.5);
  }
}

/* A shed with no floor, in metres and in thousandths of them. */
static void
test_any_size (void)
{
  for (int power = 0; power < 2; power++) {
    float unit = power ? 1000 : 1;
    g_autoptr (CsMesh) shed = block_new (cs_vec3_scale (cs_vec3 (2, 1, 2), unit),
                                         cs_transform_translation (cs_vec3 (7 * unit, 0, 0)), 5);
    g_autoptr (CsColliderDesc) desc = NULL;

    shed->bounds = cs_aabb_around (cs_vec3 (7 * unit, 0, 0), cs_vec3_scale (cs_vec3 (2, 1, 2), unit));
    desc = cs_fit_any_size ((const CsMesh *[]){ shed }, 1, cs_vec3 (0, 0, -1), NULL);
    g_assert_cmpuint (desc->n_shapes, ==, 1);
    assert_vec3 (cs_vec3_scale (desc->shapes[0].box.center, 1 / unit), 7, 0, 0, 1e-3);
    assert_vec3 (cs_vec3_scale (desc->shapes[0].box.half_extents, 1 / unit), 1.97, 0.97, 1.97, 0.01);
  }
}

static void
test_ring_of_twins (void)
{
  g_autoptr (CsColliderDesc) before = cs_collider_desc_new (NULL), after = NULL;

  for (int i = 0; i < 12; i++) {
    CsTransform turn = cs_transform_rotation (cs_vec3 (0, 1, 0), 30.0f * i);

    turn.origin = cs_vec3_scale (turn.axes[0], 20);
    cs_collider_desc_add (
      before, (CsShape){ .type = CS_SHAPE_BOX, .box = cs_box_from_motion (&turn, cs_vec3 (1, 8, 4)) });
  }
  after = cs_collider_desc_copy (before, TRUE);
  after->shapes[0].box.center.x = 25;
  cs_twins_follow (before, after, 0);
  for (guint i = 0; i < after->n_shapes; i++)
    g_assert_cmpfloat_with_epsilon (cs_vec3_dot (after->shapes[i].box.center, after->shapes[i].box.axes[0]),
                                    25, 1e-3);
}

static void
test_nothing_enclosed (void)
{
  for (int n_faces = 0; n_faces < 3; n_faces++) {
    g_autoptr (CsMesh) mesh = block_new (cs_vec3 (20, 10, 10), CS_TRANSFORM_IDENTITY, n_faces);
    g_autoptr (CsColliderDesc) desc = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);

    g_assert_cmpuint (desc->n_shapes, ==, 0);
  }
}

static void
test_extreme_sizes (void)
{
  const float sizes[] = { 0, 1e-20f, 1e-3f, 1e7f, 1e18f, 1e30f };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    g_autoptr (CsMesh) mesh = block_new (cs_vec3_splat (sizes[i]), CS_TRANSFORM_IDENTITY, 6);
    g_autoptr (CsColliderDesc) desc = cs_fit_boxes (mesh, CS_FIT_DEFAULTS, NULL);

    for (guint k = 0; k < desc->n_shapes; k++)
      g_assert_cmpint (cs_shape_faults (&desc->shapes[k]), ==, CS_FAULT_NONE);
  }
}

static void
test_cancel (void)
{
  g_autoptr (CsMesh) mesh = leaky_tube_new (6, 8);
  CsProgress progress = { 0 };

  cs_progress_cancel (&progress);
  g_assert_null (cs_fit_boxes (mesh, CS_FIT_DEFAULTS, &progress));
}

/* The first box reaches one face, and 12 of the 20 LDU of the four beside it. The second is wholly outside.
 */
static void
test_score (void)
{
  g_autoptr (CsMesh) mesh = block_new (cs_vec3_splat (10), CS_TRANSFORM_IDENTITY, 6);
  g_autoptr (CsColliderDesc) desc = cs_collider_desc_new (NULL);

  CsFitScore score;

  cs_collider_desc_add (desc, cs_shape_box (cs_vec3 (5, 0, 0), cs_vec3 (4, 9.9f, 9.9f)));
  cs_collider_desc_add (desc, cs_shape_box (cs_vec3 (50, 0, 0), cs_vec3_splat (1)));
  score = cs_fit_score (mesh, desc, NULL);
  g_assert_cmpfloat_with_epsilon (score.reach, (1 + 4 * 12 / 20.0) / 6, 0.01);
  g_assert_cmpfloat (score.breach, ==, 0.5);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/fit/a-block-gets-one-box-at-the-inset", test_block);
  test_add ("/fit/a-thin-wall-gives-up-the-inset-only-across-itself", test_thin_wall);
  test_add ("/fit/a-slope-gets-a-rotated-box", test_slope);
  test_add ("/fit/a-leaky-tube-stays-open", test_tubes);
  test_add ("/fit/detail-and-budget-set-the-count", test_detail_and_budget);
  test_add ("/fit/a-mirrored-part-gets-a-mirrored-collider", test_symmetry);
  test_add ("/fit/no-bar-passes-through-a-round-wall", test_wall_is_closed);
  test_add ("/fit/a-game-mesh-is-fitted-at-its-own-size", test_any_size);
  test_add ("/fit/the-staves-of-a-ring-follow-an-edit", test_ring_of_twins);
  test_add ("/fit/sheets-get-no-box", test_nothing_enclosed);
  test_add ("/fit/extreme-sizes-give-no-invalid-box", test_extreme_sizes);
  test_add ("/fit/can-be-cancelled", test_cancel);
  test_add ("/fit/scores-measure-reach-and-breach", test_score);
  return g_test_run ();
}
