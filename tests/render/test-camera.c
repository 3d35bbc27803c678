#include "src/render/camera.h"
#include "tests/support.h"

static const CsAabb bounds = { { -40, -4, -20 }, { 40, 24, 20 } };

static CsVec3
project (const CsCamera *camera, CsVec3 p)
{
  float m[16], clip[4];

  cs_camera_matrix (camera, 1.5f, bounds, m);
  for (int row = 0; row < 4; row++)
    clip[row] = m[row] * p.x + m[4 + row] * p.y + m[8 + row] * p.z + m[12 + row];
  return cs_vec3_scale (cs_vec3 (clip[0], clip[1], clip[2]), 1 / clip[3]);
}

static CsCamera
framed (gconstpointer orthographic)
{
  CsCamera camera = cs_camera_new (cs_vec3 (0, -1, 0));

  camera.orthographic = orthographic != NULL;
  cs_camera_frame (&camera, 1.5f, bounds);
  return camera;
}

static void
test_frame (gconstpointer orthographic)
{
  CsCamera camera = framed (orthographic);
  float widest = 0;

  for (int i = 0; i < 8; i++) {
    CsVec3 seen =
      cs_vec3_abs (project (&camera, cs_vec3 (i & 1 ? 40 : -40, i & 2 ? 24 : -4, i & 4 ? 20 : -20)));

    g_assert_cmpfloat (cs_vec3_largest (seen), <, 1);
    widest = fmaxf (widest, fmaxf (seen.x, seen.y));
  }
  g_assert_cmpfloat (widest, >, 0.75);
}

static void
test_zoom (gconstpointer orthographic)
{
  CsCamera camera = framed (orthographic);
  CsVec3 back = cs_camera_pose (&camera).axes[2];
  CsRay ray = cs_camera_ray (&camera, 1.5f, bounds, 0.5f, -0.25f);
  CsVec3 under = cs_ray_at (ray, cs_vec3_dot (cs_vec3_sub (camera.target, ray.origin), back) /
                                   cs_vec3_dot (ray.direction, back));

  cs_camera_zoom (&camera, 1.5f, 0.5f, -0.25f, 0.5f);
  g_assert_cmpfloat_with_epsilon (project (&camera, under).x, 0.5, 1e-4);
  g_assert_cmpfloat_with_epsilon (project (&camera, under).y, -0.25, 1e-4);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_data ("/camera/perspective/framing-fills-the-view", NULL, test_frame);
  test_add_data ("/camera/orthographic/framing-fills-the-view", "", test_frame);
  test_add_data ("/camera/perspective/zoom-keeps-the-pointer", NULL, test_zoom);
  test_add_data ("/camera/orthographic/zoom-keeps-the-pointer", "", test_zoom);
  return g_test_run ();
}
