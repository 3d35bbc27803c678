#include "tests/cli/support.h"

#define WEDGE "v 0 0 0\nv 4 0 0\nv 0 8 0\nv 0 0 12\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

static void
test_to_studio_and_back (void)
{
  g_autoptr (Run) import = run_cli ("import", put_file ("step.obj", WEDGE), "-o", scratch ("step.dat"),
                                    "--unit", "cm", "--up", "z", "--json");
  g_autoptr (Run) info = run_cli ("info", scratch ("step.dat"), "--json");
  g_autoptr (Run) install =
    run_cli ("install", scratch ("step.dat"), "--to", scratch ("CustomParts"), "--json");
  g_autoptr (Run) uninstall = run_cli ("uninstall", "step", "--to", scratch ("CustomParts"), "--json");

  g_assert_cmpstr (query (import, "$.triangles"), ==, "[4]");
  g_assert_cmpstr (query (info, "$.actors[0].bounds.max"), ==, "[[50,300,100]]");
  g_assert_cmpstr (query (install, "$.installed"), ==, "[1]");
  g_assert_cmpstr (query (uninstall, "$.files[*].result"), ==, "['removed','removed','removed']");
}

static void
test_refusals (void)
{
  g_autoptr (Run) unit =
    run_cli ("import", put_file ("a.obj", WEDGE), "-o", scratch ("a.dat"), "--unit", "yard");
  g_autoptr (Run) huge = run_cli ("import", scratch ("a.obj"), "-o", scratch ("a.dat"), "--unit", "m");
  g_autoptr (Run) own = run_cli ("import", scratch ("a.obj"), "-o", scratch ("a.obj"));
  g_autoptr (Run) zip = run_cli ("import", put_file ("a.3mf", WEDGE), "-o", scratch ("a.dat"));

  assert_contains (unit->err, "--unit must be");
  assert_contains (huge->err, "a.obj: In this unit it would be 12000 mm long");
  assert_contains (own->err, "ends in .dat");
  g_assert_cmpint (zip->status, ==, 2);
  g_assert_false (g_file_test (scratch ("a.dat"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/cli/a-mesh-is-imported-installed-and-taken-back", test_to_studio_and_back);
  test_add ("/cli/import-refuses-what-is-no-part", test_refusals);
  return g_test_run ();
}
