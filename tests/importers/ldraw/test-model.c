#include "tests/importers/support.h"

#include "collision/scene/parts.h"
#include "collision/scene/scene-world.h"
#include <unistd.h>

#define AT(place) " " place " 1 0 0 0 1 0 0 0 1 "
#define CUBE UPRIGHT "0 0 0 5 5 5\n"

static CsLibraryIndex *
small_library (void)
{
  put_file ("lib/parts/Cube.dat", "3 16 -9 -9 -9 9 9 9 9 -9 9\n");
  put_file ("lib/collider/cube.col", CUBE);
  put_file ("lib/parts/bare.dat", TRIANGLE);
  put_file ("lib/p/ring.dat", TRIANGLE);
  return open_index ("lib", NULL);
}

/* "name:line:x" for each actor. */
static const char *
list_actors (const CsScene *scene)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < scene->actors.len; i++)
    g_string_append_printf (text, "%s%s:%u:%.0f", i > 0 ? " " : "", cs_scene_get_actor (scene, i)->name,
                            cs_scene_get_actor (scene, i)->line,
                            cs_scene_get_actor (scene, i)->transform.origin.x);
  return g_intern_string (text->str);
}

static void
test_submodels (void)
{
  g_autoptr (CsLibraryIndex) index = small_library ();
  g_autoptr (CsScene) scene = NULL;
  g_autoptr (CsSceneWorld) runtime = NULL;

  put_file ("models/beside.ldr", "1 16" AT ("1 0 0") "bare.dat");
  scene = load (
    index,
    put_file (
      "models/a.mpd",
      "0 FILE main.ldr\n"
      "1 4 100 0 0 -2 0 0 0 1 0 0 0 1 left WING\n"
      "1 1" AT ("7 0 0") "own.dat\n"
                         "1 1" AT (
                           "20 0 0") "beside.ldr\n"
                                     "1 1" AT (
                                       "8 0 0") "typed\n"
                                                "0 FILE Left Wing\n"
                                                "1 16" AT (
                                                  "10 0 0") "CUBE.DAT\n"
                                                            "1 16" IN_PLACE "ring.dat\n" TRIANGLE
                                                            "0 FILE left wing\n1 16" IN_PLACE "bare.dat\n"
                                                            "0 FILE own.dat\n0 Unofficial Part\n1 16" IN_PLACE
                                                            "cube.dat\n1 16" IN_PLACE "cube.dat\n"
                                                            "0 FILE typed\n0 !LDRAW_ORG Unofficial_Part\n1 "
                                                            "16" IN_PLACE "ring.dat\n"));
  runtime = cs_scene_world_new (scene, (CsWork){ 0 });

  g_assert_cmpstr (list_actors (scene), ==,
                   "Cube.dat:7:80 ring.dat:8:100 own.dat:3:7 bare.dat:1:21 typed:5:8");
  g_assert_cmphex (cs_scene_get_actor (scene, 0)->paint.fill, ==, 0xb40000ff);
  g_assert_cmpuint (cs_scene_get_actor (scene, 2)->mesh->n_triangles, ==, 2);
  g_assert_cmpuint (scene->n_groups, ==, 2);
  g_assert_cmpstr (scene->groups[0].name, ==, "Left Wing");
  g_assert_cmpuint (scene->groups[0].n_actors, ==, 2);
  g_assert_cmpuint (scene->n_scenery, ==, 1);
  g_assert_cmpuint (cs_count_parts (scene, runtime, NULL).unchecked, ==, 3);
  assert_vec3 (cs_world_get_item (runtime->world, 0)->bounds.min, 70, -5, -5, 1e-3);
}

static void
test_carried (void)
{
  g_autoptr (CsLibraryIndex) index = small_library ();
  g_autoptr (CsScene) scene = NULL;

  put_file ("set/Subs/a.ldr", "1 16" IN_PLACE "b.ldr");
  put_file ("set/Subs/b.ldr", "1 16" AT ("3 0 0") "cube.dat");
  scene =
    load (index, put_file ("set/top.mpd", "0 FILE top\n1 16" IN_PLACE "Subs\\a.ldr\n1 16" IN_PLACE "own.dat\n"
                                          "0 FILE own.dat\n1 16" IN_PLACE
                                          "cube.dat\n0 FILE Own.col\n0 A comment\n" CUBE "\noops\n"));
  g_assert_cmpstr (list_actors (scene), ==, "Cube.dat:1:3 own.dat:3:0");
  g_assert_cmpuint (cs_scene_get_actor (scene, 1)->collider->shapes[0].line, ==, 8);
  g_assert_cmpstr (diagnose (scene), ==, "parse-error:10");
  g_assert_false (cs_export_file (
    scene, &(CsOutput){ .path = scratch ("set/Subs/b.ldr"), .flags = CS_EXPORT_PLAIN }, NULL));
}

static void
test_faults (void)
{
  g_autoptr (CsLibraryIndex) index = small_library ();
  g_autoptr (CsScene) scene =
    load (index, put_file ("a.ldr", "1 16" IN_PLACE "gone.dat\n1 16 oops\n1 16" IN_PLACE
                                    "gone.dat\n1 16" IN_PLACE "cube.dat"));

  g_assert_cmpuint (scene->actors.len, ==, 3);
  g_assert_cmpstr (diagnose (scene), ==, "parse-error:2 collider-missing:1 unresolved-reference:1");
}

static void
assert_refused (const char *path, const char *reason)
{
  g_autoptr (CsLibraryIndex) index = small_library ();
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_import_file ((CsImport){ .index = index, .detail = CS_DETAIL_FULL }, path, &error));
  assert_contains (error->message, path);
  assert_contains (error->message, reason);
}

static void
test_refusals (void)
{
  assert_refused (put_file ("loop.mpd", "0 FILE a\n1 16" IN_PLACE "b\n0 FILE b\n1 16" IN_PLACE "a\n"),
                  "loop. On line 4");
  assert_refused (put_zip ("locked.io", "encryption=zipcrypt", "model.ldr", TRIANGLE, NULL),
                  "Give its password");
  assert_refused (put_zip ("other.io", "", "readme.txt", "", NULL), "no model.ldr");
  assert_refused (put_file ("text.io", "This is no zip file at all."), "not a zip");
  g_assert_no_errno (truncate (put_zip ("cut.io", "", "model.ldr", TRIANGLE, NULL), 70));
  assert_refused (scratch ("cut.io"), "truncated");
}

static void
test_studio (void)
{
  g_autoptr (CsLibraryIndex) index = small_library ();
  g_autoptr (CsScene) scene =
    load (index, put_zip ("a.io", "", "model.ldr",
                          "\xef\xbb\xbf"
                          "0 FILE a\r\n1 4" AT ("1 0 0") "9b.dat\r\n1 4" AT ("2 0 0") "mine.dat\r\n1 4" AT (
                            "3 0 0") "cube.dat\r\n",
                          "model2.ldr",
                          "0 FILE a\n1 5" AT ("1 0 0") "9.dat\n1 5" AT ("2 0 0") "mine.dat\n1 5" AT (
                            "3 0 0") "cube.dat\n"
                                     "0 FILE 9.dat\n1 5" IN_PLACE
                                     "48/disc.dat\n5 -2 0 0 0 1 0 0\n0 FILE disc.dat\n" TRIANGLE TRIANGLE,
                          "CustomParts/parts/mine.dat", "3 16 -9 -9 -9 9 9 9 9 -9 9\n",
                          "CustomParts/collider/mine.col", CUBE CUBE, NULL));

  g_assert_cmpstr (list_actors (scene), ==, "9b.dat:2:1 mine.dat:3:2 Cube.dat:4:3");
  g_assert_cmpuint (cs_scene_get_actor (scene, 0)->mesh->n_triangles, ==, 2);
  g_assert_cmphex (cs_scene_get_actor (scene, 0)->mesh->faces[0].color, ==, 0xb40000ff);
  g_assert_cmpuint (cs_scene_get_actor (scene, 1)->collider->n_shapes, ==, 2);
  g_assert_cmpuint (cs_scene_get_actor (scene, 2)->collider->n_shapes, ==, 1);
  g_assert_cmpstr (diagnose (scene), ==, "collider-missing:2 duplicate-box:2");
}

/* The overlay is read back, with only the library at hand. */
static void
test_export (void)
{
  g_autoptr (CsLibraryIndex) index = small_library ();
  g_autoptr (CsScene) scene =
    load (index, put_file ("a.mpd", "0 FILE a\n1 4 100 0 0 0 2 0 -1 0 0 0 0 1 cube.dat\n1 4" IN_PLACE
                                    "own.dat\n0 FILE own.dat\n" TRIANGLE));
  g_autoptr (CsScene) again = NULL;
  g_autofree char *text = NULL;

  g_assert_true (
    cs_export_file (scene, &(CsOutput){ .path = scratch ("out.ldr"), .flags = CS_EXPORT_OVERLAY }, NULL));
  text = get_file (scratch ("out.ldr"));
  again = load (index, scratch ("out.ldr"));
  assert_contains (text, "1 4 100 0 0 0 10 0 -5 0 0 0 0 5 box.dat\n");
  g_assert_cmpuint (again->actors.len, ==, 3);
  g_assert_cmpuint (cs_scene_get_actor (again, 2)->mesh->n_triangles, ==, 1);
}

static void
test_real_studio (void)
{
  static const char *const names[] = { "classic-pieces", "lego-media-intro", "mining-craft", "sand-tarakava",
                                       "the-magic-of-play" };
  g_autoptr (CsLibraryIndex) nothing = cs_library_index_new ();

  for (guint i = 0; real_data ("") != NULL && i < G_N_ELEMENTS (names); i++) {
    g_autofree char *name = g_strdup_printf ("scenes/studio/%s.io", names[i]);
    g_autoptr (CsScene) scene = load (nothing, real_data (name));

    g_assert_cmpuint (scene->actors.len, >=, 20);
    g_assert_cmpuint (scene->problems.len, ==, 0);
    for (guint k = 0; k < scene->actors.len; k++) {
      g_assert_cmpuint (cs_scene_get_actor (scene, k)->mesh->n_triangles, >, 0);
      g_assert_cmpuint (
        cs_diagnostics_count (&cs_scene_get_actor (scene, k)->mesh->source->base.problems, CS_SEVERITY_ERROR),
        ==, 0);
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/model/submodels-open-depth-first-and-parts-do-not", test_submodels);
  test_add ("/model/it-may-carry-colliders-and-have-folders", test_carried);
  test_add ("/model/a-missing-part-is-still-an-actor", test_faults);
  test_add ("/model/loops-and-bad-zips-are-refused", test_refusals);
  test_add ("/model/studio-files-bring-parts-and-colliders", test_studio);
  test_add ("/model/the-overlay-carries-embedded-parts", test_export);
  test_add ("/real/studio-files-open-with-no-library", test_real_studio);
  return g_test_run ();
}
