/* `collide --explain` and `--used-in`, on a library of cubes that are 40 LDU wide. */
#include "tests/cli/support.h"
#include "tests/importers/support.h"

#include <string.h>

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name "\n"

static void
test_explain (void)
{
  const char *library = put_audit_library ("lib");
  const char *model =
    put_file ("a.ldr", AT ("0 0 0", "1.dat") AT ("20 0 0", "1.dat") AT ("200 0 0", "1.dat")
                         AT ("240 0 0", "9.dat") AT ("400 0 0", "2.dat") AT ("410 0 0", "1.dat")
                           AT ("600 0 0", "1.dat") AT ("640 0 0", "1.dat"));
  g_autoptr (Run) run = NULL;
  g_autoptr (Run) text = NULL;

  put_file ("lib/parts/9.dat", "0 Cube with a long box\n" AUDIT_CUBE);
  put_file ("lib/collider/9.col", UPRIGHT "0 0 0 18 18 18\n" UPRIGHT "-10 0 0 15 2 2\n");
  put_file ("lib/collider/2.col", UPRIGHT "-15 0 0 1 1 1\n");
  run = run_cli ("collide", "-l", library, "--explain", "--json", model);
  text = run_cli ("collide", "-l", library, "--explain", model);
  g_assert_cmpstr (query (run, "$.pairs[*].a"), ==, "[0,2]");
  g_assert_cmpstr (query (run, "$.pairs[*].real"), ==, "[true,false]");
  g_assert_cmpstr (query (run, "$.pairs[1].box"), ==, "[{'actor':3,'shape':1}]");
  g_assert_cmpstr (query (run, "$.missed[*]"), ==, "[{'a':4,'b':5}]");
  assert_contains (text->out, "9.col:2: warning: Box 2 of");
  assert_contains (text->out, "Real overlaps: 1. False alarms: 1. Missed overlaps: 1.");
}

static void
test_used_in (void)
{
  const char *library = put_audit_library ("lib");
  g_autoptr (Run) one = NULL;
  g_autoptr (Run) all = NULL;
  g_autoptr (Run) report = NULL;
  g_autoptr (Run) none = NULL;
  g_autofree char *table = NULL;

  put_file ("models/a.ldr",
            AT ("0 0 0", "1.dat") AT ("40 0 0", "3.DAT") AT ("80 0 0", "3.dat") AT ("0 0 80", "gone.dat"));
  put_file ("models/old/b.mpd", "0 FILE b\n" AT ("0 0 0", "s") AT ("80 0 0", "s")
                                  AT ("160 0 0", "s") "0 FILE s\n" AT ("0 0 0", "2.dat"));
  one = run_cli ("check", "-l", library, "--json", "--used-in", "models/a.ldr");
  all = run_cli ("check", "-l", library, "--json", "--fit", "--used-in", "models");
  report = run_cli ("report", "-l", library, "--used-in", "models", "-o", "r.csv");
  none = run_cli ("check", "-l", library, "--used-in", "lib/collider");
  table = get_file (scratch ("r.csv"));
  g_assert_cmpstr (query (one, "$.used[*]"), ==, "[{'name':'3.dat','uses':2},{'name':'1.dat','uses':1}]");
  assert_contains (one->err, "“gone.dat” is used, but is in no library");
  g_assert_cmpstr (query (all, "$.fits[*].name"), ==, "['2.dat','3.dat','1.dat']");
  assert_contains (report->out, "Checked: 3.");
  g_assert_true (strstr (table, "2.col") < strstr (table, "3.col") &&
                 strstr (table, "3.col") < strstr (table, "1.col"));
  g_assert_cmpint (none->status, ==, 2);
}

static void
test_minus (void)
{
  g_autoptr (Run) run = run_cli ("list", "--json", "--", "plate", "-1", "-base");

  g_assert_cmpstr (query (run, "$.parts[*].name"), ==, "['3020.dat']");
}

/* The cube is a shell of six walls, and one has only a strip along each edge. Its fit hardly shows that. */
static void
test_open_wall (void)
{
  const char *library = put_audit_library ("lib");
  g_autoptr (GString) boxes = g_string_new (NULL);
  g_autoptr (Run) run = NULL;

  g_string_append (boxes, UPRIGHT "0 18 0 18.5 0.5 18.5\n" UPRIGHT "0 -18 0 18.5 0.5 18.5\n" UPRIGHT
                                  "0 0 18 18.5 18.5 0.5\n" UPRIGHT "0 0 -18 18.5 18.5 0.5\n" UPRIGHT
                                  "-18 0 0 0.5 18.5 18.5\n");
  for (int y = -16; y <= 16; y += 4)
    g_string_append_printf (boxes, UPRIGHT "18 %d 0 0.5 0.1 18.5\n", y);
  put_file ("lib/collider/1.col", boxes->str);
  run = run_cli ("check", "-l", library, "--json", "--fit", "1");
  g_assert_cmpfloat (g_ascii_strtod (query (run, "$.fits[0].reach") + 1, NULL), >, 0.99);
  g_assert_cmpfloat (g_ascii_strtod (query (run, "$.fits[0].walls") + 1, NULL), <, 0.92);
  g_assert_cmpstr (query (run, "$.diagnostics[*].code"), ==, "['wall-open']");
  assert_contains (query (run, "$.diagnostics[0].message"), "The wall at (20, ");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/explain/clashes-are-real-false-or-missed", test_explain);
  test_add ("/used-in/the-most-used-come-first", test_used_in);
  test_add ("/list/a-minus-leaves-a-word-out", test_minus);
  test_add ("/check/an-open-wall-is-seen", test_open_wall);
  return g_test_run ();
}
