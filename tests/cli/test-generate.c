#include "tests/cli/support.h"
#include "tests/render/support.h"

#include <glib/gstdio.h>
#include <string.h>

#define AT(x, name) "1 1 " x " 1 0 0 0 1 0 0 0 1 " name "\n"

/* A block of 20 x 8 x 40 whose origin is off its middle. */
#define BLOCK "1 16 0 4 5 10 0 0 0 4 0 0 0 20 box.dat\n"
#define ITS_BOX UPRIGHT "0 4 5 8.5 2.5 18.5\n"

static void
put_library (void)
{
  put_file ("lib/p/box.dat", "4 16 1 1 1 1 1 -1 -1 1 -1 -1 1 1\n4 16 1 -1 1 1 -1 -1 -1 -1 -1 -1 -1 1\n"
                             "4 16 1 1 1 1 1 -1 1 -1 -1 1 -1 1\n4 16 -1 1 1 -1 1 -1 -1 -1 -1 -1 -1 1\n"
                             "4 16 1 1 1 1 -1 1 -1 -1 1 -1 1 1\n4 16 1 1 -1 1 -1 -1 -1 -1 -1 -1 1 -1\n");
  put_file ("lib/parts/1.dat", "0 Block\n" BLOCK);
  put_file ("lib/collider/1.col", UPRIGHT "0 4 5 1 2 3\n");
  put_file ("lib/parts/2.dat", "0 Bare Block\n" BLOCK);
}

static void
assert_file (const char *name, const char *expected)
{
  g_autofree char *text = get_file (scratch (name));

  g_assert_cmpstr (text, ==, expected);
}

static void
test_named (void)
{
  g_autoptr (Run) first = NULL, again = NULL, other = NULL, forced = NULL;

  put_library ();
  first = run_cli ("generate", "-l", "lib", "1", "lib/parts/2.dat", "nonesuch", "-o", "out/new", "--json");
  g_assert_cmpint (first->status, ==, 1);
  g_assert_cmpstr (query (first, "$.parts[*].result"), ==, "['written','written','failed']");
  assert_file ("out/new/1.col", ITS_BOX);
  assert_file ("out/new/2.col", ITS_BOX);

  again = run_cli ("generate", "-l", "lib", "1", "-o", "out/new");
  g_assert_cmpint (again->status, ==, 0);
  other = run_cli ("generate", "-l", "lib", "1", "-o", "out/new", "--inset", "1");
  g_assert_cmpint (other->status, ==, 1);
  assert_contains (other->err, "--replace");
  assert_file ("out/new/1.col", ITS_BOX);
  forced = run_cli ("generate", "-l", "lib", "1", "-o", "out/new", "--inset", "1", "--replace");
  g_assert_cmpint (forced->status, ==, 0);
  assert_file ("out/new/1.col", UPRIGHT "0 4 5 9 3 19\n");
}

static void
test_refusals (void)
{
  const char *const wrong[][2] = { { "nonesuch", "--json" },     { "3005", "--missing" },
                                   { "3005", "--inset=-1" },     { "3005", "--detail=extreme" },
                                   { "3005", "--max-boxes=-1" }, { "--json", "--json" } };

  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++) {
    g_autoptr (Run) run = run_cli ("generate", wrong[i][0], wrong[i][1], "-o", "out");

    g_assert_cmpint (run->status, ==, 2);
    g_assert_cmpstr (run->err, !=, "");
  }
}

static void
test_missing (void)
{
  g_autoptr (Run) run = NULL;

  put_library ();
  put_file ("lib/parts/3.dat", BLOCK AT ("0 0 0", "logo.dat"));
  put_file ("lib/collider/3.col", "");
  put_file ("lib/parts/4.dat", "3 16 0 0 0 9 0 0 0 9 0\n" AT ("0 0 0", "gone.dat"));
  put_file ("lib/parts/5.dat", BLOCK);
  put_file ("out/5.col", UPRIGHT "0 0 0 1 1 1\n");
  run = run_cli ("generate", "-l", "lib", "--missing", "-o", "out", "--json");
  g_assert_cmpint (run->status, ==, 1);
  g_assert_cmpstr (query (run, "$.parts[*].name"), ==, "['2.dat','3.dat','4.dat','5.dat']");
  g_assert_cmpstr (query (run, "$.parts[*].result"), ==, "['written','written','failed','kept']");
  assert_contains (run->err, "4.dat:2: warning: “gone.dat” was not found");
  assert_file ("out/3.col", ITS_BOX);
  assert_file ("out/5.col", UPRIGHT "0 0 0 1 1 1\n");
  g_assert_false (g_file_test (scratch ("out/4.col"), G_FILE_TEST_EXISTS));
}

static void
test_same_everywhere (void)
{
  g_autoptr (Run) wide = run_cli ("generate", "4589", "3039", "3005", "-o", "a", "--threads", "2", "--json");
  g_autoptr (Run) plain = run_program (
    (const char *[]){ "env", "COLLIDERSCOPE_PORTABLE=1", g_getenv ("COLLIDERSCOPE_CLI"), "generate", "3005",
                      "3039", "4589", "-o", "a", "--threads", "1", "--json", NULL });
  g_autoptr (Run) brick = run_cli ("info", "a/3005.col", "--json");
  g_autofree char *text = get_file (scratch ("a/3005.col"));

  g_assert_cmpstr (query (wide, "$.written"), ==, "[3]");
  g_assert_cmpstr (query (plain, "$.kept"), ==, "[3]");
  g_assert_cmpstr (query (brick, "$.diagnostics[*]"), ==, "[]");
  g_assert_cmpstr (query (brick, "$.fit.breach"), ==, "[0]");
  assert_contains (text, UPRIGHT "8 12 0 0.5 10.5 8.5\n");
  g_assert_cmpuint (strlen (text), <, 14 * strlen (UPRIGHT "8 12 0 0.5 10.5 8.5\n"));
}

/* The print stands a little proud of its part, which would give a larger box. */
static void
test_print (void)
{
  g_autoptr (Run) run = NULL;

  put_library ();
  put_file ("lib/parts/1p01.dat", "0 Printed\n1 16 0 4 5 10.1 0 0 0 4 0 0 0 20 box.dat\n");
  put_file ("lib/parts/1p02.dat", "0 Another Mould\n1 16 0 4 5 12 0 0 0 4 0 0 0 20 box.dat\n");
  run = run_cli ("generate", "-l", "lib", "1p01", "1p02", "-o", "out");
  g_assert_cmpint (run->status, ==, 0);
  assert_file ("out/1p01.col", ITS_BOX);
  assert_file ("out/1p02.col", UPRIGHT "0 4 5 10.5 2.5 18.5\n");
}

static void
test_studs (void)
{
  g_autoptr (Run) run = run_cli ("generate", "3001", "-o", "out");
  g_autofree char *text = get_file (scratch ("out/3001.col"));
  g_autoptr (GString) studs = g_string_new (NULL);

  for (int i = 0; i < 8; i++)
    g_string_append_printf (studs, UPRIGHT "%d -2 %d 3 0.5 3\n", 20 * (i % 4) - 30, 20 * (i / 4) - 10);
  g_assert_cmpint (run->status, ==, 0);
  assert_contains (text, studs->str);
}

static void
test_borrowing (void)
{
  g_autoptr (Run) run = NULL;

  put_library ();
  put_file ("lib/parts/old.dat", "0 ~Moved to 1\n1 16 100 0 0 0 0 1 0 1 0 -1 0 0 1.dat\n");
  put_file ("lib/parts/1pb07.dat", "0 Printed\n" BLOCK);
  put_file ("lib/parts/1p02.dat", "0 Printed, and Turned Round\n1 16 0 4 -5 10 0 0 0 4 0 0 0 20 box.dat\n");
  put_file ("a.ldr", AT ("0 0 0", "1.dat") AT ("0 0 0", "old.dat") AT ("0 50 0", "1pb07.dat")
                       AT ("0 100 0", "1p02.dat"));
  run = run_cli ("info", "-l", "lib", "a.ldr", "--generate", "--json");
  g_assert_cmpstr (query (run, "$.actors[*].origin"), ==, "['authored','borrowed','borrowed','generated']");
  g_assert_cmpstr (query (run, "$.actors[*].shapes[*].center"), ==,
                   "[[0,4,5],[105,4,0],[0,54,5],[0,104,-5]]");
  g_assert_cmpstr (query (run, "$.actors[1].shapes[0].axes[0]"), ==, "[[0,0,-1]]");
}

static char *
find_only_cached_file (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "colliderscope", "colliders", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  char *path = g_build_filename (folder, g_dir_read_name (dir), NULL);

  g_assert_null (g_dir_read_name (dir));
  return path;
}

static void
test_cache (void)
{
  g_autoptr (Run) first = NULL, cached = NULL;
  g_autofree char *path = NULL, *whole = NULL;
  GStatBuf before, after;

  put_library ();
  put_file ("lib/parts/twin.dat", BLOCK);
  put_file ("a.ldr", AT ("0 0 0", "2.dat") AT ("16 0 0", "twin.dat"));
  first = run_cli ("collide", "-l", "lib", "a.ldr", "--generate");
  assert_contains (first->out, "2.dat (Blue, line 1, generated collider) and twin.dat (Blue, line 2, "
                               "generated collider) overlap by 1 LDU");

  path = find_only_cached_file ();
  g_assert_true (g_file_get_contents (path, &whole, NULL, NULL));
  g_assert_no_errno (g_stat (path, &before));
  cached = run_cli ("collide", "-l", "lib", "a.ldr", "--generate");
  g_assert_no_errno (g_stat (path, &after));
  g_assert_cmpstr (cached->out, ==, first->out);
  g_assert_cmpuint (after.st_ino, ==, before.st_ino);

  /* Cut within a line, between two lines, and within the seal; and with other boxes. */
  for (int damage = 0; damage < 4; damage++) {
    const gssize lengths[] = { 5, strchr (whole, '\n') + 1 - whole, before.st_size - 1, -1 };
    g_autoptr (Run) again = NULL;
    g_autofree char *mended = NULL;

    g_assert_true (
      g_file_set_contents (path, damage < 3 ? whole : UPRIGHT "0 0 0 1 1 1\n", lengths[damage], NULL));
    again = run_cli ("collide", "-l", "lib", "a.ldr", "--generate");
    mended = get_file (path);
    g_assert_cmpstr (again->out, ==, first->out);
    g_assert_cmpstr (mended, ==, whole);
  }
}

static void
test_exemptions (void)
{
  g_autoptr (Run) run = NULL;

  put_library ();
  put_file ("lib/parts/seg.dat", "0 !LDRAW_ORG Part Flexible_Section\n" BLOCK);
  put_file ("lib/parts/decal.dat", "0 Sticker 1 x 1\n1 16 0 0 0 9 0 0 0 0.125 0 0 0 9 box.dat\n");
  put_file ("a.mpd", "0 FILE a\n" AT ("0 0 0", "2.dat") AT ("0 3 0", "decal.dat") AT ("0 100 0", "hose") AT (
                       "0 100 60", "hose") "0 FILE hose\n" AT ("0 0 0", "seg.dat") AT ("0 0 30", "seg.dat"));
  run = run_cli ("collide", "-l", "lib", "a.mpd", "--generate", "--json");
  g_assert_cmpstr (query (run, "$.generated"), ==, "[4]");
  g_assert_cmpstr (query (run, "$.pairs[*].a"), ==, "[3]");
  g_assert_cmpstr (query (run, "$.pairs[*].b"), ==, "[4]");
}

static void
test_pushed_bricks (void)
{
  const char *const places[][2] = {
    { "20 0 0", "16 0 0" }, { "0 0 -20", "0 0 -16" }, { "0 -24 0", "0 -20 0" }, { "20 8 10", "16 8 10" }
  };
  g_autoptr (Run) generated = run_cli ("generate", "3005", "-o", ".");

  g_assert_cmpint (generated->status, ==, 0);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (places); i++) {
    g_autofree char *model =
      g_strdup_printf (AT ("0 0 0", "3005.dat") AT ("%s", "3005.dat"), places[i / 2][i % 2]);
    g_autoptr (Run) run = run_cli ("collide", put_file ("a.ldr", model));

    g_assert_cmpint (run->status, ==, i % 2);
  }
}

static void
test_fit_view (void)
{
  g_autoptr (Run) good = run_cli ("render", "3004", "--view", "fit", "--size", "200x200", "-o", "good.png");
  g_autoptr (Run) bare =
    run_cli ("render", "flaw-bare", "--view", "fit", "--size", "200x200", "-o", "bare.png");
  g_autoptr (Run) model =
    run_cli ("render", put_file ("a.ldr", AT ("0 0 0", "3005.dat")), "--view", "fit", "-o", "a.png");
  g_autoptr (CsImage) near = load_png (scratch ("good.png"));
  g_autoptr (CsImage) far = load_png (scratch ("bare.png"));

  g_assert_cmpint (good->status, ==, 0);
  g_assert_cmpint (bare->status, ==, 0);
  g_assert_cmpfloat (share_of (near, HUE_BLUE), >, 0.15);
  g_assert_cmpfloat (share_of (near, HUE_RED), <, 0.01);
  g_assert_cmpfloat (share_of (far, HUE_RED), >, 0.15);
  g_assert_cmpint (model->status, ==, 2);
}

static void
test_other_case (void)
{
  const char *theirs = put_file ("out/3003.COL", UPRIGHT "0 0 0 1 1 1\n");
  g_autoptr (Run) kept = run_cli ("generate", "3003", "-o", "out");
  g_autofree char *before = get_file (theirs);
  g_autoptr (Run) replaced = run_cli ("generate", "3003", "-o", "out", "--replace");
  g_autofree char *after = get_file (theirs);

  assert_contains (kept->err, "3003.COL” is already there");
  g_assert_cmpstr (before, ==, UPRIGHT "0 0 0 1 1 1\n");
  g_assert_cmpint (replaced->status, ==, 0);
  g_assert_cmpstr (after, !=, before);
  g_assert_false (g_file_test (scratch ("out/3003.col"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/generate/writes-each-part-and-replaces-only-when-told", test_named);
  test_add ("/generate/refuses-bad-requests", test_refusals);
  test_add ("/generate/missing-resumes-and-passes-a-bad-part", test_missing);
  test_add ("/generate/gives-the-same-bytes-on-any-threads-and-processor", test_same_everywhere);
  test_add ("/generate/a-brick-pushed-4-ldu-in-clashes-and-a-seated-one-does-not", test_pushed_bricks);
  test_add ("/generate/a-print-takes-the-answer-of-its-plain-part", test_print);
  test_add ("/generate/all-studs-get-one-box-row-by-row", test_studs);
  test_add ("/fill/wrappers-and-prints-borrow", test_borrowing);
  test_add ("/fill/the-cache-goes-by-content", test_cache);
  test_add ("/fill/one-hose-and-a-sticker-do-not-clash", test_exemptions);
  test_add ("/render/the-fit-view-colours-by-distance", test_fit_view);
  test_add ("/generate/a-file-in-another-case-is-the-same-file", test_other_case);
  return g_test_run ();
}
