#include "tests/cli/support.h"
#include "tests/importers/support.h"

static double
reach_of (const Run *run, guint position)
{
  return json_object_get_double_member (
    json_array_get_object_element (json_object_get_array_member (run->json, "fits"), position), "reach");
}

static void
test_scores (void)
{
  const char *library = put_audit_library ("lib");
  g_autoptr (Run) plain = run_cli ("check", "lib/collider", "--json");
  g_autoptr (Run) scored = run_cli ("check", "--fit", "lib/collider", "--json");
  g_autoptr (Run) one = run_cli ("check", "--fit", "-l", library, "4", "--json");

  g_assert_false (json_object_has_member (plain->json, "fits"));
  g_assert_cmpstr (query (plain, "$.diagnostics[*].code"), ==, "[]");
  g_assert_cmpint (scored->status, ==, 0);
  g_assert_cmpstr (query (scored, "$.fits[*].name"), ==, "['1.dat','2.dat','3.dat','4.dat']");
  g_assert_cmpfloat (reach_of (scored, 0), ==, 1);
  g_assert_cmpfloat (reach_of (scored, 1), ==, 0);

  /* One face, and 12.6 LDU of the 40 of four more. */
  g_assert_cmpfloat_with_epsilon (reach_of (scored, 2), (1 + 4 * 12.6 / 40) / 6, 0.02);
  g_assert_cmpstr (query (scored, "$.diagnostics[*].code"), ==, "['loose-fit','loose-fit','box-in-air']");
  g_assert_cmpstr (query (one, "$.diagnostics[*].line"), ==, "[3]");
}

static void
test_cache (void)
{
  g_autoptr (Run) first = NULL, again = NULL, other_box = NULL, other_primitive = NULL;

  put_audit_library ("lib");
  first = run_cli ("check", "--fit", "lib/collider", "--json");
  again = run_cli ("check", "--fit", "lib/collider", "--json");
  g_assert_cmpstr (again->out, ==, first->out);

  put_file ("lib/collider/2.col", UPRIGHT "0 0 0 19 19 19\n");
  other_box = run_cli ("check", "--fit", "lib/collider", "--json");
  g_assert_cmpfloat (reach_of (other_box, 1), ==, 1);

  put_file ("lib/p/box.dat", "4 16 9 9 9 9 9 -9 -9 9 -9 -9 9 9\n");
  other_primitive = run_cli ("check", "--fit", "lib/collider", "--json");
  g_assert_cmpfloat (reach_of (other_primitive, 1), ==, 0);
}

static void
test_incomplete (void)
{
  g_autoptr (Run) run = NULL;

  put_audit_library ("lib");
  put_file ("lib/parts/1.dat", AUDIT_CUBE "1 16" IN_PLACE "nonesuch.dat\n");
  run = run_cli ("check", "--fit", "lib/collider");
  assert_contains (run->out, "Colliders scored: 3.");
  assert_contains (run->out, "or of the whole part: 1.");
}

static void
test_reports (void)
{
  const char *library = put_audit_library ("lib");
  g_autoptr (Run) table = run_cli ("report", "-l", library, "-o", "out.csv");
  g_autoptr (Run) page = run_cli ("report", "-l", library, "-o", "out.html");
  g_autofree char *csv = get_file (scratch ("out.csv"));
  g_autofree char *html = get_file (scratch ("out.html"));

  g_assert_cmpint (table->status, ==, page->status);
  assert_contains (csv, "reach,breach");
  assert_contains (csv, "loose-fit");
  assert_contains (html, "100%");
  assert_contains (html, "open air");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/fit/check-scores-only-when-asked", test_scores);
  test_add ("/fit/cached-scores-follow-the-contents-of-every-file", test_cache);
  test_add ("/fit/an-incomplete-part-is-counted-and-not-scored", test_incomplete);
  test_add ("/fit/reports-have-the-scores", test_reports);
  return g_test_run ();
}
