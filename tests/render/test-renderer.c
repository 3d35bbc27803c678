/* Every test runs on OpenGL and on OpenGL ES. */

#include "src/paint/pick.h"
#include "src/platform/offscreen.h"
#include "src/render/renderer.h"
#include "src/render/runs.h"
#include "tests/importers/support.h"
#include "tests/render/support.h"

#include <epoxy/gl.h>

#define SIDE 200

/* An orthographic view from the front, of 50 LDU around the middle of a brick: 4 pixels to a unit. */
typedef struct {
  CsOffscreen *offscreen;
  CsRenderer *renderer;
  CsDrawable drawable;
  CsFrame frame;
  CsImage *image;
} Fixture;

static void
set_up (Fixture *f, gconstpointer api)
{
  g_autoptr (GError) error = NULL;

  f->offscreen = cs_offscreen_new (GPOINTER_TO_UINT (api), &error);
  g_assert_no_error (error);
  g_assert_cmpint (epoxy_is_desktop_gl (), ==, GPOINTER_TO_UINT (api) == CS_GL_DESKTOP);
  f->renderer = cs_renderer_new (&error);
  g_assert_no_error (error);

  f->frame = (CsFrame){
    .width = SIDE, .height = SIDE, .scale = 1, .theme = cs_theme (FALSE), .opacity = CS_DEFAULT_OPACITY
  };
  f->frame.camera =
    (CsCamera){ .up = { 0, -1, 0 }, .target = { 0, 12, 0 }, .distance = 1, .orthographic = TRUE };
  f->frame.camera.distance = 25 / cs_camera_half_height (&f->frame.camera);
}

static void
tear_down (Fixture *f, gconstpointer api)
{
  cs_image_free (f->image);
  cs_drawable_clear (&f->drawable);
  cs_renderer_free (f->renderer);
  cs_offscreen_free (f->offscreen);
}

static void
draw (Fixture *f, const char *target, CsViewMode mode)
{
  g_autoptr (CsLibraryIndex) index = open_sample ();
  g_autoptr (CsScene) scene = load (index, target);
  g_autoptr (CsPicture) picture = NULL;

  cs_drawable_clear (&f->drawable);
  g_clear_pointer (&f->image, cs_image_free);
  cs_drawable_init (&f->drawable, scene, (CsWork){ 0 });
  picture = cs_paint_scene (&f->drawable, (CsViewOptions){ .mode = mode, .theme = f->frame.theme });
  cs_renderer_set_picture (f->renderer, picture);
  g_assert_true (cs_renderer_draw (f->renderer, &f->frame, NULL));
  f->image = cs_renderer_read (f->renderer);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
}

static guint32
pixel_at (const Fixture *f, float x, float y)
{
  return cs_image_get_pixel (f->image, (int) (SIDE / 2.0f + 4 * x), (int) (SIDE / 2.0f + 4 * (y - 12)));
}

static void
test_views (Fixture *f, gconstpointer api)
{
  guint32 background = f->frame.theme.background, bare;

  draw (f, "3005", CS_VIEW_PART);
  g_assert_cmphex (pixel_at (f, 0, 12), !=, background);
  g_assert_cmpfloat (share_of (f->image, HUE_GREEN), ==, 0);
  g_assert_cmphex (pixel_at (f, 0, -3), !=, background);
  g_assert_cmphex (pixel_at (f, 0, 27), ==, background);

  draw (f, "3005", CS_VIEW_COLLIDER);
  bare = pixel_at (f, 0, 12);
  g_assert_cmpint (hue_of (bare), ==, HUE_GREEN);
  g_assert_cmphex (pixel_at (f, 9.25f, 12), ==, background);

  draw (f, "3005", CS_VIEW_OVERLAY);
  g_assert_cmpint (hue_of (pixel_at (f, 0, 12)), ==, HUE_GREEN);
  g_assert_cmphex (pixel_at (f, 0, 12), !=, bare);
  g_assert_cmphex (pixel_at (f, 9.25f, 12), !=, background);

  f->frame.opacity = 1;
  draw (f, "3005", CS_VIEW_OVERLAY);
  g_assert_cmpint (hue_of (pixel_at (f, 0, 12)), ==, HUE_GREY);
}

static void
test_health_colors (Fixture *f, gconstpointer api)
{
  draw (f, "flaw-out", CS_VIEW_COLLIDER);
  g_assert_cmpint (hue_of (pixel_at (f, 23, 12)), ==, HUE_AMBER);
  g_assert_cmpint (hue_of (pixel_at (f, 0, 12)), ==, HUE_GREEN);
  draw (f, "flaw-skew", CS_VIEW_COLLIDER);
  g_assert_cmpint (hue_of (pixel_at (f, 0, 12)), ==, HUE_RED);
}

/* The cut takes away the front wall and runs through the other box, whose sides are all edge on. */
static void
test_section (Fixture *f, gconstpointer api)
{
  const char *path = put_file ("section/a.col", UPRIGHT "-10 12 -8 5 5 1\n" UPRIGHT "10 12 0 5 5 5\n");
  const CsRay ray = { { -10, 12, -50 }, { 0, 0, 1 } };

  f->frame.has_section = TRUE;
  f->frame.section = (CsPlane){ { 0, 0, -1 }, 0 };
  draw (f, path, CS_VIEW_COLLIDER);
  g_assert_cmphex (pixel_at (f, -10, 12), ==, f->frame.theme.background);
  g_assert_cmpint (hue_of (pixel_at (f, 10, 12)), ==, HUE_GREEN);
  g_assert_cmpuint (
    cs_pick_shape (f->drawable.analysis, &(CsViewOptions){ .mode = CS_VIEW_COLLIDER }, ray).index, ==, 0);
  g_assert_cmpuint (
    cs_pick_shape (
      f->drawable.analysis,
      &(CsViewOptions){ .mode = CS_VIEW_COLLIDER, .has_section = TRUE, .section = f->frame.section }, ray)
      .index,
    ==, CS_NO_INDEX);
}

static void
test_culling (Fixture *f, gconstpointer api)
{
  draw (f, put_file ("a.dat", "0 BFC CERTIFY CCW\n3 4 -20 0 0 -20 20 0 -5 20 0\n3 4 5 0 0 20 20 0 5 20 0\n"),
        CS_VIEW_PART);
  g_assert_cmpint (hue_of (pixel_at (f, -17, 17)), ==, HUE_RED);
  g_assert_cmphex (pixel_at (f, 8, 17), ==, f->frame.theme.background);
}

static void
test_contours (Fixture *f, gconstpointer api)
{
  draw (f,
        put_file ("a.dat",
                  "5 4 -10.125 0 0 -10.125 20 0 -9 0 5 -9 0 -5\n5 1 10.125 0 0 10.125 20 0 9 0 5 11 0 5\n"),
        CS_VIEW_PART);
  g_assert_cmpfloat (share_of (f->image, HUE_RED), >, 0);
  g_assert_cmpfloat (share_of (f->image, HUE_BLUE), ==, 0);
}

static guint
count_shades (const Fixture *f, float y)
{
  guint changes = 0;

  for (int i = -36; i < 36; i++)
    changes += pixel_at (f, (float) i / 4, y) != pixel_at (f, (float) (i + 1) / 4, y);
  return changes + 1;
}

/* Flat shading would give the round brick 6 shades across. */
static void
test_smooth (Fixture *f, gconstpointer api)
{
  draw (f, "3062", CS_VIEW_PART);
  g_assert_cmpuint (count_shades (f, 10), >, 25);
  draw (f, "3005", CS_VIEW_PART);
  g_assert_cmpuint (count_shades (f, 10), ==, 1);
}

/* A flat triangle on a flat background has more than two colours only along its edge. */
static void
test_antialiasing (Fixture *f, gconstpointer api)
{
  draw (f, put_file ("a.dat", "3 4 -30 10 0 30 11 0 0 60 0\n"), CS_VIEW_PART);
  g_assert_cmpuint (count_shades (f, 10.4f), >, 2);
}

/* Twenty-five baseplates are heavy, and from afar their studs are under a pixel. */
static void
test_coarse (Fixture *f, gconstpointer api)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const CsSurface *surface;
  double fine;

  for (int i = 0; i < 25; i++)
    g_string_append_printf (text, "1 4 %d 0 %d 1 0 0 0 1 0 0 0 1 3867.dat\n", 320 * (i % 5), 320 * (i / 5));
  f->frame.camera = cs_camera_new (f->frame.camera.up);
  cs_camera_frame (&f->frame.camera, 1, (CsAabb){ { -160, -4, -160 }, { 1440, 4, 1440 } });
  draw (f, put_file ("a.ldr", text->str), CS_VIEW_PART);
  fine = share_of (f->image, HUE_RED);
  f->frame.draft = TRUE;
  draw (f, scratch ("a.ldr"), CS_VIEW_PART);

  surface = g_hash_table_lookup (f->drawable.surfaces->by_mesh,
                                 cs_analysis_get_actor (f->drawable.analysis, 0)->mesh);
  g_assert_cmpuint (surface->coarser->coarser->n_vertices, <, surface->n_vertices / 3);
  g_assert_cmpfloat (fine, >, 0.1);
  g_assert_cmpfloat_with_epsilon (share_of (f->image, HUE_RED), fine, 0.03);
}

static guint
count_drawn (const CsPicture *picture, const CsFrame *frame)
{
  const CsSight sight = cs_sight_new (&frame->camera, 1, 0, CS_AABB_EMPTY);
  g_autoptr (CsOcclusion) occlusion = cs_occlusion_new (&sight, SIDE, SIDE);
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (CsRun)),
                     instances = g_array_new (FALSE, FALSE, sizeof (CsInstance));

  for (guint i = 0; i < picture->batches->len; i++)
    cs_occlusion_add_batch (occlusion, g_ptr_array_index (picture->batches, i));
  for (guint i = 0; i < picture->batches->len; i++)
    cs_runs_add_batch (runs, instances, g_ptr_array_index (picture->batches, i), &sight, occlusion,
                       G_MAXUINT);
  return instances->len;
}

/* A 2 x 4 brick stands in front of a plate, and a second plate peeps out beside it unless perspective makes
 * that smaller. */
static void
test_hidden (Fixture *f, gconstpointer api)
{
  static const struct {
    const char *front;
    guint n_drawn;
  } cases[] = { { "4 -25 0 0 1 0 0", 2 }, { "4 -25 0 0 -1 0 0", 2 }, { "0x30000ff -25 0 0 1 0 0", 3 } };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autofree char *text =
      g_strdup_printf ("1 %s 0 1 0 0 0 1 3001.dat\n1 2 -5 10 35 1 0 0 0 1 0 0 0 1 3024.dat\n"
                       "1 2 10 10 35 1 0 0 0 1 0 0 0 1 3024.dat\n",
                       cases[i / 2].front);
    g_autoptr (CsPicture) picture = NULL;

    f->frame.camera.orthographic = i % 2;
    draw (f, put_file ("a.ldr", text), CS_VIEW_PART);
    picture = cs_paint_scene (&f->drawable, (CsViewOptions){ .mode = CS_VIEW_PART });
    g_assert_cmpuint (count_drawn (picture, &f->frame), ==, i % 2 || i / 2 == 2 ? cases[i / 2].n_drawn : 1);
  }
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *name;
    void (*func) (Fixture *f, gconstpointer api);
  } tests[] = {
    { "each-view-shows-its-own", test_views },
    { "boxes-have-their-health-colour", test_health_colors },
    { "a-section-cuts-and-caps", test_section },
    { "back-faces-are-culled", test_culling },
    { "contours-show-on-the-outline-only", test_contours },
    { "curves-are-smooth", test_smooth },
    { "coarse-parts-keep-their-outline", test_coarse },
    { "only-what-solid-parts-hide-is-left-out", test_hidden },
    { "edges-are-antialiased", test_antialiasing },
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (tests); i++) {
    g_autofree char *name = g_strdup_printf ("/render/%s/%s", i % 2 ? "gles" : "gl", tests[i / 2].name);

    test_add_fixture (name, Fixture, GUINT_TO_POINTER (i % 2 ? CS_GL_ES : CS_GL_DESKTOP), set_up,
                      tests[i / 2].func, tear_down);
  }
  return g_test_run ();
}
