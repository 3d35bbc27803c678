#include "importers/io/limits.h"
#include "tests/importers/support.h"

#define CERTIFIED "0 BFC CERTIFY CCW\n"

/* The mesh of a part with this text, in the library "lib". */
static CsMesh *
mesh_of (const char *text)
{
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsScene) scene = NULL;

  put_file ("lib/parts/a.dat", text);
  index = open_index ("lib", NULL);
  scene = load (index, "a");
  return cs_mesh_ref (cs_scene_get_actor (scene, 0)->mesh);
}

static float
facing (const CsFace *face)
{
  return cs_vec3_cross (cs_vec3_sub (face->points[1], face->points[0]),
                        cs_vec3_sub (face->points[2], face->points[0]))
    .z;
}

static void
test_subfiles (void)
{
  g_autoptr (CsMesh) mesh = NULL;

  put_file ("lib/Parts/S/Ünï #1 x.DAT",
            "4 16 0 0 0 1 0 0 1 1 0 0 1 0\n2 24 0 0 0 99 0 0\n5 24 0 0 0 1 0 0 0 1 0 0 0 1");
  mesh = mesh_of ("\xef\xbb\xbf"
                  "0 FILE a.dat\r\n0 Caf\xe9\r\n1\t16 10 20 30 0 -2 0 3 0 0 0 0 1  s\\ÜNÏ #1 X.dat \r\n");
  g_assert_cmpstr (summarize (&mesh->source->base.problems), ==, "");
  g_assert_cmpstr (mesh->source->description, ==, "Café");
  g_assert_cmpuint (mesh->n_triangles, ==, 2);
  g_assert_cmpuint (mesh->n_edges, ==, 1);
  g_assert_cmpuint (mesh->n_contours, ==, 1);
  assert_vec3 (mesh->bounds.min, 8, 20, 30, 1e-6);
  assert_vec3 (mesh->bounds.max, 10, 23, 30, 1e-6);
}

/* The turned bounds of the triangle would reach to 1.4. */
static void
test_rotated_bounds (void)
{
  g_autoptr (CsMesh) mesh = NULL;

  put_file ("lib/p/t.dat", TRIANGLE);
  mesh = mesh_of ("1 16 0 0 0 0.8 -0.6 0 0.6 0.8 0 0 0 1 t.dat");
  assert_vec3 (mesh->bounds.max, 0.8, 0.8, 0, 1e-6);
}

static void
test_bfc (void)
{
  g_autoptr (CsMesh) mesh = NULL;

  put_file ("lib/p/t.dat", CERTIFIED TRIANGLE);
  put_file ("lib/p/cw.dat", "0 BFC CERTIFY CW\n" TRIANGLE);
  put_file ("lib/p/unsure.dat", "1 16" IN_PLACE "t.dat");
  mesh = mesh_of (CERTIFIED "0 BFC INVERTNEXT\n1 16" IN_PLACE "t.dat\n1 16" IN_PLACE "t.dat\n"
                            "1 16 0 0 0 -1 0 0 0 1 0 0 0 1 t.dat\n1 16" IN_PLACE "cw.dat\n1 16" IN_PLACE
                            "unsure.dat\n"
                            "0 BFC NOCLIP\n1 16" IN_PLACE "t.dat");
  for (guint i = 0; i < 6; i++) {
    g_assert_cmpfloat (facing (&mesh->faces[i]), ==, i == 0 || i == 3 ? -1 : 1);
    g_assert_cmpint (mesh->faces[i].two_sided, ==, i >= 4);
  }
}

static void
test_colors (void)
{
  static const CsColor want[] = {
    CS_COLOR_INHERIT_FILL, 0x123456ff, 0xabcdef40, 0xb4bac2ff, CS_COLOR_INHERIT_FILL, 0x112233ff,
  };
  g_autoptr (CsMesh) mesh = NULL;

  put_file ("lib/LDConfig.ldr", "0 !COLOUR Red CODE 4 VALUE #112233 EDGE #445566 MATERIAL NEW VALUE #FFFFFF");
  put_file ("lib/p/t.dat", TRIANGLE "2 24 0 0 0 1 0 0");
  mesh = mesh_of (
    "0 !COLOUR Own CODE 900 VALUE #ABCDEF EDGE 0 ALPHA 64\n" TRIANGLE "3 0x2123456 0 0 0 1 0 0 0 1 0\n"
    "3 900 0 0 0 1 0 0 0 1 0\n3 98765 0 0 0 1 0 0 0 1 0\n3 -1 0 0 0 1 0 0 0 1 0\n1 4" IN_PLACE "t.dat");
  for (guint i = 0; i < G_N_ELEMENTS (want); i++)
    g_assert_cmphex (mesh->faces[i].color, ==, want[i]);
  g_assert_cmphex (mesh->edges[0].color, ==, 0x445566ff);
}

static void
test_textures (void)
{
  g_autofree char *blob = g_strnfill (2 << 20, 'A');
  g_autofree char *text =
    g_strconcat ("0 PE_TEX_INFO ", blob,
                 "\n3 16 0 0 0 1 0 0 0 1 0 0 0 1 0 0 1\n"
                 "0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png\n0 !: " TRIANGLE
                 "0 !TEXMAP FALLBACK\n" TRIANGLE "0 !TEXMAP END\n0 !DATA a.png\n0 !: AAAA\n",
                 NULL);
  g_autoptr (CsMesh) mesh = mesh_of (text);

  g_assert_cmpstr (summarize (&mesh->source->base.problems), ==, "");
  g_assert_cmpuint (mesh->n_triangles, ==, 2);
}

static void
test_bad_lines (void)
{
  g_autoptr (CsMesh) mesh =
    mesh_of (TRIANGLE "3 16 0 0 0 1 0 0 0 1\n1 16" IN_PLACE "\nhello\n3 red 0 0 0 1 0 0 0 1 0\n"
                      "3 16 0 0 nan 1 0 0 0 1 0\n1 16" IN_PLACE "gone.dat\n" TRIANGLE);

  g_assert_cmpstr (
    summarize (&mesh->source->base.problems), ==,
    "parse-error:2 parse-error:3 parse-error:4 parse-error:5 parse-error:6 unresolved-reference:7");
  assert_contains (mesh->source->base.problems.items[1]->message, "file name");
  assert_contains (mesh->source->base.problems.items[5]->message, scratch ("lib"));
  g_assert_cmpuint (mesh->n_triangles, ==, 2);
  g_assert_false (mesh->source->whole);
}

static void
test_empty (void)
{
  g_autoptr (CsMesh) blank = mesh_of ("\r\n");
  g_autoptr (CsMesh) header = mesh_of ("0 ~Obsolete");

  g_assert_cmpstr (summarize (&blank->source->base.problems), ==, "parse-error:0");
  g_assert_cmpstr (summarize (&header->source->base.problems), ==, "");
}

static void
test_own_name (void)
{
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsScene) direct = NULL;
  g_autoptr (CsScene) nested = NULL;

  put_file ("custom/parts/a.dat", "0 FILE a.dat\n" TRIANGLE "1 16" IN_PLACE "a.dat");
  put_file ("custom/parts/b.dat", "1 16" IN_PLACE "a.dat\n1 16" IN_PLACE "c.dat");
  put_file ("ldraw/parts/a.dat", TRIANGLE TRIANGLE);
  put_file ("ldraw/parts/b.dat", TRIANGLE);
  put_file ("ldraw/parts/c.dat", "1 16" IN_PLACE "b.dat");
  index = open_index ("custom", "ldraw", NULL);
  direct = load (index, "A.DAT");
  nested = load (index, "b");
  g_assert_cmpuint (cs_scene_get_actor (direct, 0)->mesh->n_triangles, ==, 3);
  g_assert_cmpuint (cs_scene_get_actor (nested, 0)->mesh->n_triangles, ==, 4);
  g_assert_true (cs_scene_get_actor (nested, 0)->mesh->source->whole);
}

static void
test_loop (void)
{
  g_autoptr (CsMesh) mesh = NULL;

  put_file ("lib/parts/b.dat", TRIANGLE "1 16" IN_PLACE "a.dat");
  mesh = mesh_of ("1 16" IN_PLACE "b.dat");
  g_assert_cmpstr (summarize (&mesh->source->base.problems), ==, "reference-loop:2");
  g_assert_cmpstr (mesh->source->base.problems.items[0]->file, ==, scratch ("lib/parts/b.dat"));
  g_assert_cmpuint (mesh->n_triangles, ==, 1);
}

static void
test_resolutions (void)
{
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsScene) scene = NULL;

  put_file ("one/parts/a.dat",
            "1 16" IN_PLACE "fine.dat\n1 16" IN_PLACE "48\\plain.dat\n1 16" IN_PLACE "both.dat");
  put_file ("one/p/48/fine.dat", TRIANGLE);
  put_file ("one/p/plain.dat", TRIANGLE);
  put_file ("one/p/48/both.dat", TRIANGLE TRIANGLE TRIANGLE);
  put_file ("two/p/both.dat", TRIANGLE);
  index = open_index ("one", "two", NULL);
  scene = load (index, "a");
  g_assert_cmpuint (cs_scene_get_actor (scene, 0)->mesh->n_triangles, ==, 3);
}

/* Blocks b0 to b@depth, each of which places @fan of the next, or with @tangle every block once. */
static CsMesh *
mesh_of_blocks (guint depth, guint fan, gboolean tangle)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i <= depth; i++) {
    g_string_append_printf (text, "0 FILE b%u.dat\n" TRIANGLE, i);
    for (guint k = 0; k < fan && i < depth; k++)
      g_string_append_printf (text, "1 16" IN_PLACE "b%u.dat\n", tangle ? k : i + 1);
  }
  return mesh_of (text->str);
}

static void
test_limits (void)
{
  g_autoptr (CsMesh) deepest = mesh_of_blocks (CS_MAX_NESTING, 1, FALSE);
  g_autoptr (CsMesh) bomb = mesh_of_blocks (40, 10, FALSE);
  g_autoptr (CsMesh) tangle = mesh_of_blocks (30, 30, TRUE);

  g_assert_cmpuint (deepest->n_triangles, ==, CS_MAX_NESTING + 1);
  g_assert_cmpstr (summarize (&bomb->source->base.problems), ==, "limit-exceeded:0");
  g_assert_cmpstr (summarize (&tangle->source->base.problems), ==, "limit-exceeded:0");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/ldraw/subfiles-are-found-however-they-are-spelled", test_subfiles);
  test_add ("/ldraw/bounds-of-rotated-subfiles-are-exact", test_rotated_bounds);
  test_add ("/ldraw/bfc-decides-winding-and-culling", test_bfc);
  test_add ("/ldraw/colours-are-inherited-defined-or-direct", test_colors);
  test_add ("/ldraw/textures-leave-their-fallback", test_textures);
  test_add ("/ldraw/a-bad-line-costs-only-itself", test_bad_lines);
  test_add ("/ldraw/a-blank-file-is-an-error", test_empty);
  test_add ("/ldraw/an-open-name-means-a-later-library", test_own_name);
  test_add ("/ldraw/a-loop-with-no-way-out-is-an-error", test_loop);
  test_add ("/ldraw/other-resolutions-are-the-last-resort", test_resolutions);
  test_add ("/ldraw/limits-refuse-without-expanding", test_limits);
  return g_test_run ();
}
