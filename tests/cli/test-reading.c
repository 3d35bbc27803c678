/* Ordinary files that are easy to misread, and models that cannot be judged. */
#include "tests/cli/support.h"
#include "tests/importers/support.h"

#include <glib/gstdio.h>
#include <string.h>

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name
#define LINE(place, name) AT (place, name) "\n"

/* A closed box from (-10, 0, -10) to (10, 24, 10), with no stud. */
#define BLOCK "1 16 0 12 0 10 0 0 0 12 0 0 0 10 box.dat\n"

/* @codes are those of the findings, and then those of the diagnostics. */
static void
assert_verdict (const char *path, int status, const char *codes)
{
  g_autoptr (Run) run = run_cli ("verify", path, "--json");
  g_autofree char *both =
    g_strconcat (query (run, "$.findings[*].code"), query (run, "$.diagnostics[*].code"), NULL);

  g_assert_cmpstr (both, ==, codes);
  g_assert_cmpint (run->status, ==, status);
}

static void
test_line_ends (void)
{
  g_autoptr (Run) run = run_cli (
    "verify", "--json",
    put_file ("a.ldr", "0 Title\r" AT ("0 0 0", "3867.dat") "\r" AT (
                         "10 -24 0", "3001.dat") "\r\r\n0 // A remark\r\n" LINE ("0 -24 100", "3001.dat")));

  g_assert_cmpstr (query (run, "$.findings[*].code"), ==, "['parts-intersect']");
  g_assert_cmpstr (query (run, "$.findings[*].line"), ==, "[3]");
}

static void
test_bow_ties (void)
{
  static const char *const corners[6][4] = {
    { "-20 0 -20", "20 0 -20", "20 0 20", "-20 0 20" },
    { "-20 24 -20", "20 24 -20", "20 24 20", "-20 24 20" },
    { "-20 0 -20", "20 0 -20", "20 24 -20", "-20 24 -20" },
    { "-20 0 20", "20 0 20", "20 24 20", "-20 24 20" },
    { "-20 0 -20", "-20 0 20", "-20 24 20", "-20 24 -20" },
    { "20 0 -20", "20 0 20", "20 24 20", "20 24 -20" },
  };
  static const int orders[][4] = { { 0, 1, 3, 2 }, { 0, 2, 1, 3 }, { 1, 0, 2, 3 } };

  for (guint i = 0; i < G_N_ELEMENTS (orders); i++) {
    g_autoptr (GString) text = g_string_new ("0 Block\n0 BFC CERTIFY CCW\n");
    g_autoptr (Run) run = NULL;

    for (int side = 0; side < 6; side++)
      g_string_append_printf (text, "4 16 %s %s %s %s\n", corners[side][orders[i][0]],
                              corners[side][orders[i][1]], corners[side][orders[i][2]],
                              corners[side][orders[i][3]]);
    g_remove (scratch ("out/tie.col"));
    run = run_cli ("generate", put_file ("tie.dat", text->str), "-o", scratch ("out"), "--json");
    g_assert_cmpstr (query (run, "$.parts[*].boxes"), ==, "[1]");
  }
}

/* A dart with its dent at the second corner. Cut along the other diagonal, it would fill the dent. */
static void
test_dented_quad (void)
{
  g_autoptr (CsLibraryIndex) index = open_sample ();
  g_autoptr (CsScene) part =
    load (index, put_file ("dart.dat", "0 Dart\n4 16 -10 0 0 0 0 5 10 0 0 0 0 20\n"));
  const CsMesh *mesh = cs_scene_get_actor (part, 0)->mesh;
  float area = 0;

  for (guint i = 0; i < mesh->n_faces; i++) {
    const CsVec3 *p = mesh->faces[i].points;

    area += cs_vec3_length (cs_vec3_cross (cs_vec3_sub (p[1], p[0]), cs_vec3_sub (p[2], p[0]))) / 2;
  }
  g_assert_cmpfloat_with_epsilon (area, 150, 1e-3);
}

static void
test_leocad (void)
{
  const char *model =
    put_file ("a.ldr", "0 !LEOCAD SYNTH BEGIN\n"
                       "0 !LEOCAD SYNTH CONTROL_POINT -190 0 0 1 0 0 0 1 0 0 0 1 100\n"
                       "0 !LEOCAD SYNTH CONTROL_POINT 190 0 0 1 0 0 0 1 0 0 0 1 100\n" LINE (
                         "0 0 0", "3001.dat") "0 !LEOCAD SYNTH END\n" LINE ("5 0 0", "3001.dat"));
  g_autoptr (Run) verified = run_cli ("verify", model);
  g_autoptr (Run) collided = run_cli ("collide", model);

  assert_verdict (model, 0, "[]['flexible-unchecked']");
  assert_contains (verified->out, "Could not be fully checked. Errors: 0. Warnings: 0. Parts: 2.");
  assert_contains (collided->out, "Clashes: 0. Parts checked: 1. Unchecked, for want of a collider: 1.");
}

static void
test_nothing_placed (void)
{
  static const char *const commands[] = { "verify", "collide", "check" };
  const char *model =
    put_file ("a.mpd", "0 FILE cover\n0 Only a title\n0 FILE body\n" LINE ("0 0 0", "3001.dat"));

  assert_verdict (model, 1, "[]['never-placed','nothing-checked']");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autoptr (Run) run = run_cli (commands[i], model);

    g_assert_cmpint (run->status, ==, 1);
  }
}

static void
test_left_out (void)
{
  g_autoptr (Run) loose = run_cli ("collide", put_file ("c.ldr", "3 16 0 0 0 1 0 0 0 0 1\n"));

  assert_verdict (
    put_file ("a.mpd", "0 FILE a\n" LINE ("0 0 0", "3001.dat") "0 NOFILE\n" LINE ("10 0 0", "3001.dat")), 0,
    "[]['never-placed']");
  assert_verdict (put_file ("b.ldr", LINE ("0 0 0", "3001.dat") "0 SYNTH BEGIN RIGID_HOSE 4\n" LINE (
                                       "-99 9 0", "LS01.dat") LINE ("99 9 0", "LS01.dat") "0 SYNTH END\n"),
                  0, "[]['flexible-unchecked']");
  g_assert_cmpint (loose->status, ==, 1);
}

static void
test_far_away (void)
{
  static const char *const models[] = {
    LINE ("1e9 0 0", "3001.dat") LINE ("1e9 -24 0", "3001.dat"),
    LINE ("0 0 0", "3001.dat") LINE ("0 0 -3e38", "3001.dat"),
    "0 FILE a\n" LINE ("1e9 0 0", "b") "0 FILE b\n" LINE ("-1e9 0 0", "3001.dat"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (models); i++) {
    g_autoptr (Run) verified = run_cli ("verify", put_file ("a.mpd", models[i]));
    g_autoptr (Run) collided = run_cli ("collide", scratch ("a.mpd"));

    assert_contains (verified->out, "more than 500000 LDU from the origin");
    g_assert_null (strstr (verified->out, "Can be built"));
    g_assert_cmpint (verified->status, ==, 1);
    g_assert_cmpint (collided->status, ==, 1);
  }
  assert_verdict (put_file ("b.ldr", LINE ("400000 0 0", "3001.dat") LINE ("400000 -24 0", "3001.dat")), 0,
                  "[][]");
}

static const char *
put_studio (const char *first, const char *first_in_model2, const char *blocks)
{
  g_autofree char *model =
    g_strconcat ("0 FILE m\n" AT ("0 0 0", ""), first, "\n" LINE ("40 0 0", "3005.dat"), NULL);
  g_autofree char *model2 =
    g_strconcat ("0 FILE m\n" AT ("0 0 0", ""), first_in_model2,
                 "\n" LINE ("40 0 0", "3005.dat") "0 FILE 3005.dat\n0 BL_Item_No 3005\n" BLOCK, blocks, NULL);

  return put_zip ("m.io", NULL, "model.ldr", model, "model2.ldr", model2, NULL);
}

static void
test_stale_model2 (void)
{
  assert_verdict (put_studio ("3001.dat", "3005.dat", ""), 1, "['parts-intersect'][]");
  assert_verdict (put_studio ("3001.dat", "77.dat", "0 FILE 77.dat\n0 BL_Item_No 77\n" BLOCK), 1,
                  "['parts-intersect'][]");
  assert_verdict (put_studio ("rare.dat", "3005.dat", ""), 1, "['part-unknown'][]");
}

/* BrickLink has another number for it, and Studio draws it 40 LDU to the left. */
static void
test_renumbered (void)
{
  assert_verdict (
    put_studio ("3001.dat", "77.dat", "0 FILE 77.dat\n0 BL_Item_No 77\n" LINE ("-40 0 0", "3001.dat")), 0,
    "[][]");
  assert_verdict (put_studio ("rare.dat", "77.dat", "0 FILE 77.dat\n0 BL_Item_No 77\n" BLOCK), 0, "[][]");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/reading/line-ends-may-be-mixed", test_line_ends);
  test_add ("/reading/a-quad-may-have-two-corners-swapped", test_bow_ties);
  test_add ("/reading/a-quad-may-be-dented", test_dented_quad);
  test_add ("/reading/a-part-that-leocad-bends-is-unchecked", test_leocad);
  test_add ("/reading/an-empty-main-model-fails", test_nothing_placed);
  test_add ("/reading/parts-far-away-get-no-clean-bill", test_far_away);
  test_add ("/reading/what-is-left-out-is-named", test_left_out);
  test_add ("/reading/a-stale-model2-lends-no-shape", test_stale_model2);
  test_add ("/reading/a-renumbered-part-keeps-studios-origin", test_renumbered);
  return g_test_run ();
}
