/* How a model's files and blocks are found, what counts as a part, and how parts are named. The library is
 * the sample, whose 3005 collides with another that is less than 17 away. */
#include "tests/cli/support.h"

#include <string.h>

#define AT(x, name) "1 4 " #x " 0 0 1 0 0 0 1 0 0 0 1 " name "\n"
#define CLASHING AT (0, "3005.dat") AT (10, "3005.dat")
#define CUBE "1 16 0 0 0 6 0 0 0 6 0 0 0 6 box.dat\n"
#define SEGMENTS AT (0, "link.dat") AT (4, "link.dat") AT (8, "link.dat")
#define LINK "0 FILE link.dat\n0 Tower\n0 !LDRAW_ORG Unofficial_Part\n" CUBE

static void
assert_counts (const char *path, guint n_checked, guint n_pairs)
{
  g_autoptr (Run) run = run_cli ("collide", path, "--json");

  g_assert_cmpint (json_object_get_int_member (run->json, "checked"), ==, n_checked);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (run->json, "pairs")), ==, n_pairs);
}

static const char *
ask (const char *path, const char *question)
{
  g_autoptr (Run) run = run_cli ("info", path, "--json");

  return query (run, question);
}

#define assert_names(path, names) g_assert_cmpstr (ask (path, "$.actors[*].name"), ==, names)

static void
assert_one_flexible (const char *text)
{
  const char *path = put_file ("hose.mpd", text);
  g_autoptr (Run) bare = run_cli ("info", path, "--json");
  g_autoptr (Run) filled = run_cli ("collide", path, "--generate", "--json");

  g_assert_cmpint (bare->status, ==, 0);
  g_assert_cmpstr (query (bare, "$.parts"), ==, "[1]");
  g_assert_cmpstr (query (bare, "$.actors[*].flexible.id"), ==, "[0,0,0]");
  g_assert_cmpstr (query (bare, "$.diagnostics[*].code"), ==, "['flexible-unchecked']");
  g_assert_cmpstr (query (filled, "$.checked"), ==, "[1]");
  g_assert_cmpstr (query (filled, "$.pairs[*]"), ==, "[]");
}

static void
test_dat (void)
{
  assert_counts (put_file ("a.mpd", "0 FILE a.dat\n" AT (0, "tail.dat") "0 FILE tail.dat\n" CLASHING), 2, 1);
  assert_counts (put_file ("set/fin.dat", "0 Fin\n" CLASHING), 2, 1);
  assert_counts (put_file ("set/b.ldr", AT (0, "FIN.DAT")), 2, 1);
  put_file ("set/nested.dat", AT (0, "fin.dat"));
  assert_counts (put_file ("set/c.ldr", AT (0, "nested.dat")), 2, 1);
}

static void
test_dat_part (void)
{
  put_file ("own.dat", CLASHING);
  put_file ("own.col", UPRIGHT "0 0 0 1 1 1\n");
  assert_names (put_file ("a.mpd",
                          "0 FILE a\n" AT (0, "typed.dat") AT (0, "faced.dat") AT (0, "built.dat")
                            AT (0, "own.dat") "0 FILE typed.dat\n0 !LDRAW_ORG Unofficial_Shortcut\n" CLASHING
                                              "0 FILE faced.dat\n3 16 0 0 0 1 0 0 0 1 0\n" CLASHING
                                              "0 FILE built.dat\n" CUBE),
                "['typed.dat','faced.dat','built.dat','own.dat']");
}

static void
test_packed (void)
{
  assert_counts (
    put_file ("a.mpd",
              AT (0, "parts/3005.dat") AT (10, "3005.dat")
                AT (90, "parts\\3001.dat") "0 FILE parts/3005.dat\n1 16 0 10 0 10 0 0 0 14 0 0 0 10 "
                                           "p/box.dat\n0 FILE p/box.dat\n4 16 1 1 1 1 1 -1 -1 1 -1 -1 1 1\n"),
    3, 1);
  g_assert_cmpstr (ask ("a.mpd", "$.actors[1].triangles"), ==, "[2]");
}

static void
test_spelling (void)
{
  assert_names (put_file ("a.mpd", "0 FILE m\n" AT (0, "leg") AT (0, "Leg") AT (0, "LEG") "0 FILE Leg\n" AT (
                                     0, "3001.dat") "0 FILE leg\n" AT (0, "3005.dat")),
                "['3005.dat','3001.dat','3001.dat']");
  put_file ("set/Leg.ldr", AT (0, "3001.dat"));
  put_file ("set/leg.ldr", AT (0, "3005.dat"));
  assert_names (put_file ("set/b.ldr", AT (0, "leg.ldr") AT (0, "Leg.ldr")), "['3005.dat','3001.dat']");

  /* Two katakana in Shift-JIS, whose second bytes are "A" and "a". */
  assert_names (put_file ("c.mpd", "0 FILE m\n" AT (0, "\x83\x41") AT (0, "\x83\x61") "0 FILE \x83\x41\n" AT (
                                     0, "3001.dat") "0 FILE \x83\x61\n" AT (0, "3005.dat")),
                "['3001.dat','3005.dat']");
}

static void
test_folders (void)
{
  put_file ("set/Town/Shops/till.ldr", AT (0, "3005.dat") AT (0, "town/BENCH.ldr"));
  put_file ("set/Town/bench.ldr", AT (0, "3001.dat"));
  assert_names (put_file ("set/a.ldr", AT (0, "town\\SHOPS\\Till.ldr")), "['3005.dat','3001.dat']");
}

static void
test_not_found (void)
{
  const char *path = put_file ("a.ldr", AT (0, "flaw-bare.dat") AT (0, "lost.ldr"));
  g_autoptr (Run) run = run_cli ("check", path);

  g_assert_cmpstr (ask (path, "$.diagnostics[*].code"), ==,
                   "['unresolved-reference','collider-missing','collider-missing']");
  g_assert_true (strstr (run->out, "“lost.ldr” was not found") < strchr (run->out, '\n'));
  assert_contains (run->out, "lost.ldr was not found, so it has no collider");
}

static void
test_unplaced (void)
{
  const char *path =
    put_file ("a.mpd", "0 FILE gate\n" AT (0, "3001.dat") "0 FILE Old Fort\n" AT (200, "gate")
                         AT (0, "keep") "0 GHOST " AT (400, "3005.dat") "0 FILE keep\n" CLASHING
                                                                        "0 FILE spare.dat\n" CUBE
                                                                        "0 FILE s/unused.dat\n" CUBE);
  g_autoptr (Run) first = run_cli ("collide", path);
  g_autoptr (Run) other = run_cli ("collide", path, "--submodel", "old fort", "--json");
  g_autoptr (Run) part = run_cli ("info", path, "--submodel", "spare.dat", "--json");
  g_autoptr (Run) none = run_cli ("collide", path, "--submodel", "moat");

  g_assert_cmpstr (ask (path, "$.diagnostics[*].line"), ==, "[3,10]");
  g_assert_cmpint (first->status, ==, 0);
  assert_contains (first->err, "“Old Fort” is never placed");
  g_assert_cmpstr (query (other, "$.checked"), ==, "[4]");
  g_assert_cmpint (other->status, ==, 1);
  g_assert_cmpstr (query (part, "$.actors[*].triangles"), ==, "[12]");
  g_assert_cmpint (none->status, ==, 2);
  assert_contains (none->err, "no submodel “moat”");
}

static void
test_places (void)
{
  const char *path =
    put_file ("a.mpd", "0 FILE m\n0 !COLOUR Sea_Green CODE 600 VALUE #00AA88 EDGE 0\n" AT (
                         0, "floor") "0 STEP\n1 600 10 0 0 1 0 0 0 1 0 0 0 1 floor\n"
                                     "0 FILE floor\n1 16" IN_PLACE
                                     "desk\n0 FILE desk\n0 STEP\n0 ROTSTEP END\n1 16" IN_PLACE "3005.dat\n");
  g_autoptr (Run) run = run_cli ("collide", path);

  g_assert_cmpstr (ask (path, "$.actors[*].color"), ==, "['Red','Sea Green']");
  g_assert_cmpstr (ask (path, "$.actors[*].step"), ==, "[3,3]");
  g_assert_cmpstr (ask (path, "$.actors[1].submodels[*].name"), ==, "['floor','desk']");
  g_assert_cmpstr (ask (path, "$.actors[1].submodels[*].step"), ==, "[2,1]");
  assert_contains (run->out, "3005.dat (Red, line 11, step 3, in floor of line 3 › desk) and 3005.dat (Sea "
                             "Green, line 11, step 3, in floor of line 5 › desk)");
}

static void
test_flexible (void)
{
  assert_one_flexible ("0 FILE m\n0 SYNTH BEGIN HOSE 4\n0 SYNTH SYNTHESIZED BEGIN\n" SEGMENTS
                       "0 SYNTH SYNTHESIZED END\n0 SYNTH END\n" LINK);
  assert_one_flexible ("0 FILE m\n0 SYNTH SYNTHESIZED BEGIN\n" SEGMENTS LINK);
  assert_one_flexible ("0 FILE m\n0 MLCAD FLEXHOSE 4\n0 MLCAD SKIP_BEGIN\n" SEGMENTS
                       "0 MLCAD SKIP_END\n" LINK);
  assert_one_flexible (
    "0 FILE m\n" AT (0, "coil") "0 FILE coil\n0 !LDCAD CONTENT [type=spring]\n" SEGMENTS LINK);
  assert_one_flexible ("0 FILE m\n0 !LDCAD CONTENT [type=path] [looped=false]\n" SEGMENTS LINK);
  assert_one_flexible (
    "0 FILE m\n" AT (0, "78.dat Copy") "0 FILE 78.dat Copy\n0 FlexibleBrick:  78.dat\n" SEGMENTS LINK);
  assert_one_flexible ("0 FILE m\n" SEGMENTS "0 FILE link.dat\n0 !LDRAW_ORG Part Flexible_Section\n" CUBE);
}

static void
test_description (void)
{
  g_autoptr (Run) run = run_cli (
    "collide", "--generate", "--json",
    put_file ("a.mpd", "0 FILE m\n" SEGMENTS "0 FILE link.dat\n0 Hose End Piece\n0 !LDRAW_ORG Part\n" CUBE));

  g_assert_cmpstr (query (run, "$.pairs[*].a"), ==, "[0,0,1]");
}

static void
test_flexible_clash (void)
{
  const char *path =
    put_file ("a.mpd", "0 FILE m\n" AT (0, "cable")
                         AT (4, "link.dat") "0 FILE cable\n0 !LDCAD CONTENT [type=path]\n" SEGMENTS LINK);
  g_autoptr (Run) text = run_cli ("collide", path, "--generate");
  g_autoptr (Run) json = run_cli ("collide", path, "--generate", "--json");

  assert_contains (text->out, "cable (Red, line 2, generated collider) and link.dat (Red, line 3,");
  assert_contains (text->out, "Clashes: 1. Parts checked: 2.");
  g_assert_cmpstr (query (json, "$.pairs[*].a"), ==, "[0,1,2]");
  g_assert_cmpstr (ask (path, "$.diagnostics[*].code"), ==, "['flexible-unchecked','collider-missing']");
}

static void
test_nothing_checked (void)
{
  const char *path = put_file ("a.ldr", AT (0, "flaw-bare.dat") AT (0, "flaw-bare.dat"));
  g_autoptr (Run) text = run_cli ("collide", path);
  g_autoptr (Run) json = run_cli ("collide", path, "--json");

  g_assert_null (strstr (text->out, "Clashes"));
  assert_contains (text->out, "Nothing was checked");
  assert_contains (text->out, "--generate");
  assert_contains (json->err, "--generate");
  g_assert_cmpstr (query (json, "$.unchecked"), ==, "[2]");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/submodels/a-dat-that-places-parts-is-a-submodel", test_dat);
  test_add ("/submodels/a-dat-that-is-a-part-stays-one", test_dat_part);
  test_add ("/submodels/packed-parts-find-their-colliders", test_packed);
  test_add ("/submodels/the-exact-spelling-wins", test_spelling);
  test_add ("/submodels/folders-match-in-any-case", test_folders);
  test_add ("/submodels/what-is-not-found-is-said-first", test_not_found);
  test_add ("/submodels/a-block-that-is-never-placed-is-noted-and-opens", test_unplaced);
  test_add ("/submodels/a-part-has-a-colour-a-step-and-a-path", test_places);
  test_add ("/flexible/each-programs-markup-makes-one-part", test_flexible);
  test_add ("/flexible/a-description-is-no-markup", test_description);
  test_add ("/flexible/it-clashes-once-with-each-other-part", test_flexible_clash);
  test_add ("/collide/with-no-collider-it-says-so", test_nothing_checked);
  return g_test_run ();
}
