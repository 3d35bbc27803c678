/* Mass, balance and the load on studs, with the sample's parts. The answers are worked out by hand from each
 * part's mass. */
#include "tests/cli/support.h"

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name ".dat\n"
#define BASEPLATE AT ("0 0 0", "3867")

/* One stud in a 1 x 1 has four grips of 0.70 N, which act 10 LDU from the edge that it turns about. In gram
 * LDU. */
#define ONE_STUD (4 * 0.70 / 9.81e-3 * 10)

static double
number (const Run *run, const char *path)
{
  return g_ascii_strtod (query (run, path) + 1, NULL);
}

static double
weigh (const char *line)
{
  g_autoptr (Run) run = run_cli ("verify", "--json", put_file ("part.ldr", line));

  return number (run, "$.grams");
}

static void
test_mass (void)
{
  g_autoptr (Run) run = run_cli ("verify", "--json", put_file ("a.ldr", AT ("100 0 0", "3001")));

  g_assert_cmpfloat_with_epsilon (number (run, "$.pieces[0].grams"), 2.16, 0.216);
  g_assert_cmpfloat_with_epsilon (number (run, "$.pieces[0].centre[0]"), 100, 1);
  g_assert_cmpfloat_with_epsilon (weigh (AT ("0 0 0", "3005")), 0.43, 0.043);
}

/* A 1 x 2 sits on one stud, with its centre over the edge. The load is on a 1 x 1 on its free end, 10 LDU
 * beyond. */
static void
test_cantilever (void)
{
  const char *model = put_file ("a.ldr", BASEPLATE AT ("10 -24 10", "3005") AT ("10 -48 10", "3005")
                                           AT ("20 -72 10", "3004") AT ("30 -96 10", "3005"));
  g_autoptr (Run) light = run_cli ("verify", "--json", model, "--load", "4=100");
  g_autoptr (Run) weak = run_cli ("verify", "--json", model, "--load", "4=285");
  g_autoptr (Run) heavy = run_cli ("verify", "--json", model, "--load", "4=600");
  g_autoptr (Run) wrong = run_cli ("verify", model, "--load", "5=1");

  g_assert_cmpfloat_with_epsilon (number (light, "$.utilisation"), 100.4 * 10 / ONE_STUD, 0.02);
  g_assert_cmpstr (query (light, "$.verdict"), ==, "['buildable']");
  g_assert_cmpstr (query (weak, "$.findings[*].code"), ==, "['weak-joint']");
  g_assert_cmpstr (query (heavy, "$.findings[*].code"), ==, "['falls-apart']");
  g_assert_cmpfloat_with_epsilon (number (heavy, "$.findings[0].grams"), 601, 2);
  g_assert_cmpint (heavy->status, ==, 1);
  assert_contains (wrong->err, "--load must be");
}

/* Five bricks stick out from a side stud. Each has its centre about 13 LDU from its underside. */
static void
test_sideways (void)
{
  g_autoptr (GString) text = g_string_new (BASEPLATE AT ("10 -24 10", "3005") AT ("10 -48 10", "87087"));
  g_autoptr (Run) run = NULL;
  double moment = 0, grams = weigh (AT ("0 0 0", "3005"));

  for (int i = 0; i < 5; i++) {
    g_string_append_printf (text, "1 4 10 -38 %d 1 0 0 0 0 -1 0 1 0 3005.dat\n", -24 * (i + 1));
    moment += (grams + (i == 4 ? 10 : 0)) * (24 * i + 13.5);
  }
  run = run_cli ("verify", "--json", put_file ("a.ldr", text->str), "--load", "7=10");
  g_assert_cmpfloat_with_epsilon (number (run, "$.utilisation"), moment / ONE_STUD, 0.02);
}

/* Each 1 x 2 is a stud further on, so n of them have their centre 10 (n - 1) along, and the lowest ends
 * at 20. */
static void
test_stair (void)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int n = 1; n <= 6; n++) {
    g_autoptr (Run) run = NULL;

    g_string_append_printf (text, AT ("%d %d 0", "3004"), 20 * (n - 1), -24 * n);
    run = run_cli ("verify", "--json", put_file ("a.ldr", text->str));
    g_assert_cmpstr (query (run, "$.findings[*].code"), ==, n > 3 ? "['topples']" : "[]");
    if (n > 3)
      g_assert_cmpfloat_with_epsilon (number (run, "$.findings[0].miss[0]"), 10 * (n - 1) - 20, 0.5);
  }
}

static void
test_resting (void)
{
  g_autoptr (Run) on =
    run_cli ("verify", "--json", put_file ("a.ldr", AT ("0 0 0", "3068") AT ("10 -24 0", "3001")));
  g_autoptr (Run) off =
    run_cli ("verify", "--json", put_file ("b.ldr", AT ("0 0 0", "3068") AT ("30 -24 0", "3001")));

  g_assert_cmpstr (query (on, "$.findings[*].code"), ==, "[]");
  assert_contains (query (off, "$.findings[*].code"), "topples");
}

/* A 2 x 4 lies on a tile by half a stud. */
#define OVERHANG BASEPLATE AT ("0 -24 0", "3003") AT ("0 -32 0", "3068") AT ("50 -56 0", "3001")
#define POST(z) AT ("10 -24 " z, "3005") AT ("10 -48 " z, "3005")

static void
test_loose_pieces (void)
{
  static const char *const cases[][2] = {
    { OVERHANG POST ("30"), "to the right" },
    { OVERHANG POST ("30") POST ("-30"), NULL },

    /* On an edge at 45 degrees, with its centre to the left of that. */
    { BASEPLATE AT ("0 -8 0",
                    "3068") "1 1 -1.3137 -53.2548 0 0.7071 -0.7071 0 0.7071 0.7071 0 0 0 1 3001.dat\n",
      "to the left" },

    /* On a slope, with no wall to stop it. */
    { BASEPLATE AT ("0 -24 10",
                    "3039") "1 1 0 -22.657 -12.657 1 0 0 0 0.7071 -0.7071 0 0.7071 0.7071 3024.dat\n",
      "slides off" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Run) run = run_cli ("verify", "--json", put_file ("a.ldr", cases[i][0]));

    g_assert_cmpstr (query (run, "$.findings[*].code"), ==, cases[i][1] != NULL ? "['topples']" : "[]");
    assert_contains (query (run, "$.findings[*].message"), cases[i][1] != NULL ? cases[i][1] : "");
  }
}

static void
test_two_places (void)
{
  const char *model = put_file ("a.ldr", BASEPLATE AT ("10 -24 10", "3005") AT ("40 -48 20", "3001")
                                           AT ("10 -24 110", "3005") AT ("40 -48 120", "3001"));
  g_autoptr (Run) run = run_cli ("verify", "--json", model, "--load", "2=400", "--load", "4=400");

  g_assert_cmpstr (query (run, "$.findings[*].code"), ==, "['falls-apart','falls-apart']");
}

static void
test_unknown (void)
{
  g_autoptr (Run) run = run_cli (
    "verify", "--json", put_file ("a.ldr", BASEPLATE AT ("10 -24 10", "3005") AT ("10 -48 10", "none")));

  g_assert_cmpstr (query (run, "$.utilisation"), ==, "[null]");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/statics/bricks-have-their-published-masses", test_mass);
  test_add ("/statics/a-cantilever-on-one-stud", test_cantilever);
  test_add ("/statics/a-sideways-cantilever", test_sideways);
  test_add ("/statics/a-stair-tips-from-its-fourth-step", test_stair);
  test_add ("/statics/a-loose-brick-tips-off-a-tile", test_resting);
  test_add ("/statics/a-loose-piece-falls-unless-it-is-wedged", test_loose_pieces);
  test_add ("/statics/two-places-that-are-as-weak-are-two-findings", test_two_places);
  test_add ("/statics/an-unknown-part-leaves-it-unknown", test_unknown);
  return g_test_run ();
}
