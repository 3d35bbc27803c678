/* `verify`, on models of the sample's parts. */
#include "tests/cli/support.h"
#include "tests/importers/support.h"

#include <string.h>

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name "\n"
#define BASE "1 2" IN_PLACE "3867.dat\n"

/* A brick of 1 x 2 that is right on the baseplate is at (0, -24, 10). */
static const struct {
  const char *lines;
  const char *codes;
  const char *words;
  const char *seat;
} cases[] = {
  { AT ("0 -24 10", "3004.dat") AT ("20 -48 10", "3004.dat"), "[]", NULL, "[]" },
  { AT ("0 -24 10", "3004.dat") "1 1 0 -24 10 -1 0 0 0 1 0 0 0 -1 3004.dat\n", "['duplicate-part']", "twice",
    "[null]" },
  { AT ("0 -90 10", "3004.dat"), "['floating']", "Red Brick 1 x 2 is in mid-air", "[[0,66,0]]" },
  { AT ("10 -24 10", "3004.dat"), "['parts-intersect']", "half a stud off", NULL },
  { AT ("2 -24 10", "3004.dat"), "['misaligned']", "2 LDU off", "[[-2,0,0]]" },
  { AT ("2 -24 10", "3004.dat") AT ("81 -24 12", "3004.dat"), "['misaligned','misaligned']", NULL, NULL },
  { AT ("0 -22 10", "3004.dat"), "['misaligned']", "sunk by 2 LDU", "[[0,-2,0]]" },
  { AT ("0 -26 10", "3004.dat"), "['misaligned']", "not pressed home", "[[0,2,0]]" },
  { AT ("0 -24 0", "3001.dat") AT ("0 -24 0", "3020.dat"), "['parts-intersect']", "sunk by one plate",
    "[[0,-8,0]]" },
  { AT ("0 -8 0", "3068.dat") AT ("10 -32 10", "3005.dat"), "[]", NULL, "[]" },
  { AT ("0 0 10", "3004.dat"), "['parts-intersect']", "sunk by one brick", "[[0,-24,0]]" },
  { AT ("10 -28 0", "3004.dat"), "['not-attached']", "on top of the studs", NULL },
  { "1 4 0 -24 10 2 0 0 0 1 0 0 0 1 3004.dat\n", "['distorted']", "stretched to 2 times", "[null]" },
  { "1 4 0 -24 10 1 0.5 0 0 1 0 0 0 1 3004.dat\n", "['distorted']", "sheared", "[null]" },
  { "1 4 0 -24 10 -1 0 0 0 1 0 0 0 1 3004.dat\n", "[]", NULL, "[]" },
  { "1 4 0 -20 -4 1 0 0 0 0 -1 0 1 0 3068.dat\n", "[]", NULL, "[]" },
  { AT ("0 -24 10", "none.dat") AT ("0 -48 10", "3004.dat"), "['part-unknown']", "in no library", "[null]" },
  { "1 4 0.004 -24.003 10 1 0 0.001 0 1 0 -0.001 0 1 3004.dat\n", "[]", NULL, "[]" },
};

static void
test_codes (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text = g_strconcat (BASE, cases[i].lines, NULL);
    g_autoptr (Run) run = run_cli ("verify", put_file ("a.ldr", text), "--json");

    g_assert_cmpstr (query (run, "$.findings[*].code"), ==, cases[i].codes);
    g_assert_cmpint (run->status, ==, strstr (query (run, "$.findings[*].severity"), "error") != NULL);
    if (cases[i].words != NULL)
      assert_contains (query (run, "$.findings[0].message"), cases[i].words);
    if (cases[i].seat != NULL)
      g_assert_cmpstr (query (run, "$.findings[*].seat"), ==, cases[i].seat);
  }
}

static void
test_joints (void)
{
  g_autoptr (Run) run = run_cli ("verify", "--json",
                                 put_file ("a.ldr", AT ("0 0 0", "3001.dat") AT ("20 -24 0", "3003.dat")
                                                      AT ("200 0 0", "3003.dat") AT ("200 -8 0", "3068.dat")
                                                        AT ("-20 -24 0", "3003.dat")));
  g_autoptr (Run) text = run_cli ("verify", "a.ldr");

  g_assert_cmpstr (query (run, "$.joints[*].a"), ==, "[0,0,2]");
  g_assert_cmpstr (query (run, "$.joints[*].b"), ==, "[1,4,3]");
  g_assert_cmpstr (query (run, "$.joints[0].kind"), ==, "['stud']");
  g_assert_cmpstr (query (run, "$.assemblies[*]"), ==, "[[0,1,4],[2,3]]");
  assert_contains (text->out, "a.ldr: Can be built, in 2 separate pieces. Errors: 0. Warnings: 0. Parts: 5.");
  assert_contains (text->out, "Not checked: ");
  g_assert_cmpstr (query (run, "$.verdict"), ==, "['buildable']");
}

/* A tower with a tile on top, a brick that lies on that, and a pair of bricks beside the tower's wall. */
static void
test_support (void)
{
  g_autoptr (Run) run =
    run_cli ("verify", "--json",
             put_file ("a.ldr", AT ("0 0 0", "3003.dat") AT ("0 -24 0", "3003.dat") AT ("0 -48 0", "3003.dat")
                                  AT ("0 -56 0", "3068.dat") AT ("40 -24 0", "3003.dat")
                                    AT ("40 -48 0", "3003.dat") AT ("0 -80 0", "3003.dat")));

  g_assert_cmpstr (query (run, "$.pieces[*].support"), ==, "['floor','air','rests']");
  g_assert_cmpstr (query (run, "$.findings[*].at_fault"), ==, "[[4,5]]");
  assert_contains (query (run, "$.findings[0].message"), "It touches Red Brick 2 x 2, but nothing holds it");
}

static void
test_lifted_submodel (void)
{
  g_autoptr (Run) run = run_cli (
    "verify", "--json",
    put_file ("a.mpd", "0 FILE a\n" BASE AT ("0 -3000 0", "Wall") "0 FILE Wall\n" AT ("0 -24 0", "3001.dat")
                         AT ("80 -24 0", "3001.dat") AT ("40 -48 0", "3001.dat")));

  g_assert_cmpstr (query (run, "$.findings[*].message"), ==, "['The submodel “Wall” is in mid-air.']");
  g_assert_cmpstr (query (run, "$.findings[*].seat"), ==, "[[0,3000,0]]");
  g_assert_cmpstr (query (run, "$.verdict"), ==, "['impossible']");
}

static void
test_one_cause (void)
{
  g_autoptr (GString) mosaic = g_string_new (NULL);
  g_autoptr (Run) bare = NULL;
  g_autoptr (Run) on_unknown = NULL;

  for (int i = 0; i < 30; i++)
    g_string_append_printf (mosaic, AT ("%d -24 %d", "3003.dat"), i % 6 * 40, i / 6 * 40);
  bare = run_cli ("verify", "--json", put_file ("a.ldr", mosaic->str));
  on_unknown = run_cli ("verify", "--json",
                        put_file ("b.ldr", g_string_append (mosaic, AT ("100 0 80", "none.dat"))->str));
  g_assert_cmpstr (query (bare, "$.findings[*].message"), ==,
                   "['Nothing holds these 30 parts together. They only stand side by side.']");
  g_assert_cmpstr (query (on_unknown, "$.findings[*].code"), ==, "['part-unknown']");
}

#define BOX(place, size) "1 16 " place " " size " box.dat\n"
#define PART(description) "0 " description "\n0 !LDRAW_ORG Part\n"

/* A peg that is 2 LDU too deep in a block is a mistake, until a shortcut of the library shows it so. */
static void
test_designed_fit (void)
{
  const char *library = put_audit_library ("lib");
  g_autoptr (Run) before = NULL;
  g_autoptr (Run) after = NULL;
  g_autoptr (Run) deeper = NULL;

  put_file ("lib/parts/70.dat", PART ("Block") AUDIT_CUBE);
  put_file ("lib/parts/71.dat", PART ("Peg") BOX ("0 0 0", "5 0 0 0 5 0 0 0 5"));
  before = run_cli ("verify", "-l", library, "--json",
                    put_file ("a.ldr", AT ("0 0 0", "70.dat") AT ("22 0 0", "71.dat")));
  put_file ("lib/parts/70c01.dat",
            "0 Block with Peg\n0 !LDRAW_ORG Shortcut\n" AT ("0 0 0", "70.dat") AT ("22 0 0", "71.dat"));
  after = run_cli ("verify", "-l", library, "--json", "a.ldr");
  deeper = run_cli ("verify", "-l", library, "--json",
                    put_file ("b.ldr", AT ("0 0 0", "70.dat") AT ("18 0 0", "71.dat")));
  g_assert_cmpstr (query (before, "$.verdict"), ==, "['impossible']");
  g_assert_cmpstr (query (after, "$.verdict"), ==, "['buildable']");
  g_assert_cmpstr (query (deeper, "$.verdict"), ==, "['impossible']");
}

static void
test_mirrored (void)
{
  const char *library = put_audit_library ("lib");
  g_autoptr (Run) run = NULL;

  put_file ("lib/parts/80.dat", PART ("Fin Left") AUDIT_CUBE);
  put_file ("lib/parts/81.dat", PART ("Fin  Right") AUDIT_CUBE);
  run = run_cli (
    "verify", "-l", library, "--json",
    put_file ("a.ldr", "1 4 0 0 0 -1 0 0 0 1 0 0 0 1 80.dat\n1 4 80 0 0 -1 0 0 0 1 0 0 0 1 1.dat\n"));
  g_assert_cmpstr (query (run, "$.findings[*].code"), ==, "['mirrored']");
  assert_contains (query (run, "$.findings[0].message"), "needs its opposite, 81.dat");
}

static void
test_other_library (void)
{
  const char *library = put_audit_library ("lib");
  g_autoptr (Run) run =
    run_cli ("verify", "-l", library,
             put_file ("a.ldr", "0 Name\n0 CustomBrick\n" AT ("0 0 0", "5.dat") AT ("30 0 0", "5.dat")));

  assert_contains (run->out, "Check the .io file, or use Studio’s library.");
}

static void
test_strict (void)
{
  g_autoptr (Run) lenient = run_cli ("verify", put_file ("a.ldr", BASE AT ("2 -24 10", "3004.dat")));
  g_autoptr (Run) strict = run_cli ("verify", "--strict", "a.ldr");

  assert_contains (lenient->out, "Moving it 2 LDU to the left joins it to the model.");
  g_assert_cmpint (lenient->status, ==, 0);
  g_assert_cmpint (strict->status, ==, 1);
}

static void
test_clearance (void)
{
  g_autoptr (Run) run =
    run_cli ("verify", "--json", put_file ("a.ldr", AT ("0 0 0", "3001.dat") AT ("75 0 0", "3001.dat")));
  g_autoptr (Run) twice = run_cli ("collide", "--json", "--tolerance", "5",
                                   put_file ("b.ldr", AT ("0 0 0", "3001.dat") AT ("0 0 0", "3001.dat")));

  g_assert_cmpstr (query (run, "$.findings[*].actors"), ==, "[[0,1]]");
  g_assert_cmpstr (query (run, "$.findings[*].clearance"), ==, "[5]");
  g_assert_cmpstr (query (run, "$.findings[*].move"), ==, "[[5,0,0]]");
  g_assert_cmpint (twice->status, ==, 1);
  g_assert_cmpfloat (g_ascii_strtod (query (twice, "$.pairs[0].depth") + 1, NULL), <, 5);
  g_assert_cmpfloat (g_ascii_strtod (query (twice, "$.pairs[0].clearance") + 1, NULL), >, 20);
}

static void
test_one_finding (void)
{
  g_autoptr (GString) many = g_string_new ("0 FILE a\n" BASE);
  g_autoptr (Run) across =
    run_cli ("verify", "--json",
             put_file ("a.ldr", BASE AT ("-30 -24 10", "3005.dat") AT ("-10 -24 10", "3005.dat")
                                  AT ("10 -24 10", "3005.dat") AT ("0 -32 0", "3001.dat")));
  g_autoptr (Run) whole = run_cli (
    "verify", "--json",
    put_file ("b.mpd", "0 FILE b\n" BASE AT ("3 0 0", "Wall") "0 FILE Wall\n" AT ("0 -24 0", "3001.dat")
                         AT ("80 -24 0", "3001.dat") AT ("40 -48 0", "3001.dat")));
  g_autoptr (Run) repeated = NULL;

  g_assert_cmpstr (query (across, "$.findings[*].neighbors"), ==, "[[1,2,3]]");
  g_assert_cmpstr (query (whole, "$.findings[*].message"), ==,
                   "['The submodel “Wall” is 3 LDU off. It runs into Green Baseplate 16 x 16.']");
  for (int i = 0; i < 10; i++)
    g_string_append_printf (many, AT ("0 0 %d", "Post"), 20 * i - 90);
  g_string_append (many, "0 FILE Post\n" AT ("0 -24 0", "3004.dat") AT ("0 -46 0", "3004.dat"));
  repeated = run_cli ("verify", "--json", put_file ("c.mpd", many->str));
  g_assert_cmpstr (query (repeated, "$.findings[*].places"), ==, "[10]");
}

/* This is version 1 of the file. */
#define ACCEPTED                                                                       \
  "colliderscope-accepted 1\n# code submodel part position other offset others note\n" \
  "floating '' '3004.dat' '0 -90 10' '' '0 0 0' 0 'It'\\''s on a string'\n"

static void
test_accepted (void)
{
  static const struct {
    const char *model;
    const char *list;
    int status;
    const char *said;
  } runs[] = {
    { BASE AT ("0 -90 10", "3004.dat"), ACCEPTED, 0, "Accepted: 1." },
    { AT ("60 -24 0", "3003.dat") "0 STEP\n" AT ("0 -90.1 10", "3004.DAT") BASE,
      "\xef\xbb\xbf" ACCEPTED "\r\n", 0, "Can be built" },
    { BASE AT ("20 -90 10", "3004.dat"), ACCEPTED, 1, "mid-air" },

    /* The rules of a later release may make an error of what was accepted as a warning. */
    { BASE AT ("0 -90 10", "3004.dat"),
      "colliderscope-accepted 1\nnot-attached '' '3004.dat' '0 -90 10' '' '0 0 0' 0 ''\n", 0,
      "Accepted: 1." },
    { BASE AT ("0 -90 10", "3004.dat"), ACCEPTED "floating 'x\n", 1,
      "a.ldr.accepted:4: error: A quotation mark" },
    { BASE AT ("0 -90 10", "3004.dat"), "colliderscope-accepted 3\n", 1, "later version" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (runs); i++) {
    g_autoptr (Run) run = NULL;

    put_file ("a.ldr.accepted", runs[i].list);
    run = run_cli ("verify", put_file ("a.ldr", runs[i].model));
    assert_contains (run->out, runs[i].said);
    g_assert_cmpint (run->status, ==, runs[i].status);
  }
}

static void
test_no_clean_bill (void)
{
  g_autoptr (Run) bad = run_cli ("verify", put_file ("a.ldr", BASE "1 4 oops\n"));
  g_autoptr (Run) none = run_cli ("verify", put_file ("b.ldr", "0 Nothing\n"));
  g_autoptr (Run) part = run_cli ("verify", "3005");
  g_autoptr (Run) odd = NULL;

  put_file ("odd.dat", "0 Odd\n0 !LDRAW_ORG Part\n" SMALL_SOLID);
  odd = run_cli ("verify", put_file ("c.ldr", BASE AT ("0 -10.5 0", "odd.dat")));
  assert_contains (bad->out, "a.ldr:2: error");
  assert_contains (bad->out, "Could not be fully checked");
  g_assert_cmpint (bad->status, ==, 1);
  assert_contains (none->out, "Nothing was checked");
  g_assert_cmpint (part->status, ==, 2);
  assert_contains (odd->out, "It is not known how 1 part attaches");
  g_assert_cmpint (odd->status, ==, 0);
}

static void
test_reports (void)
{
  const char *model =
    put_file ("=a.mpd", "0 FILE a\n" BASE AT ("0 0 0", "<b>") "0 FILE <b>\n" AT ("10 -24 10", "3004.dat")
                          AT ("60 -24 10", "3004.dat") AT ("-60 -24 10", "3004.dat"));
  g_autoptr (Run) page = run_cli ("verify", model, "-o", "out.html");
  g_autoptr (Run) table =
    run_cli ("verify", model, "gone.ldr", put_file ("b.ldr", BASE), "-o", "out.csv", "--json");
  g_autofree char *html = get_file (scratch ("out.html"));
  g_autofree char *csv = get_file (scratch ("out.csv"));

  g_assert_cmpint (page->status, ==, 1);
  assert_contains (html, "src=\"data:image/png;base64,");
  assert_contains (html, "&lt;b&gt;, is half a stud off");
  assert_contains (html, "<td class=\"count\">3</td><td><code>3004.dat</code>");
  g_assert_null (strstr (html, "<b>"));
  g_assert_cmpint (table->status, ==, 2);
  g_assert_cmpstr (query (table, "$.models[*].actors"), ==, "[4,1]");
  assert_contains (query (table, "$.models[1].error"), "gone.ldr");
  assert_contains (csv, "\r\n\"'=a.mpd\",parts-intersect,error,");
  assert_contains (csv, "\r\n\"gone.ldr\",parse-error,error,");
}

/* The second run has a warm cache, and the third an empty one and no vector code. */
static void
test_same_result (void)
{
  const char *library = real_data ("ldraw");
  const char *model = real_data ("models/21307 - Caterham Seven 620R.mpd");
  g_autoptr (Run) first =
    library != NULL ? run_cli ("verify", "-l", library, model, "--json", "--threads", "1") : NULL;

  for (int i = 0; i < 2 && first != NULL; i++) {
    g_autoptr (Run) again = run_program ((const char *[]){
      "env", i == 0 ? "A=" : "XDG_CACHE_HOME=/dev/null", i == 0 ? "B=" : "COLLIDERSCOPE_PORTABLE=1",
      g_getenv ("COLLIDERSCOPE_CLI"), "verify", "-l", library, model, "--json", "--threads", "3", NULL });

    g_assert_cmpstr (query (again, "$.findings"), ==, query (first, "$.findings"));
    g_assert_cmpstr (query (again, "$.joints"), ==, query (first, "$.joints"));
  }
}

#define ACROSS(place, name) "1 0 " place " 0 0 1 0 1 0 -1 0 0 " name "\n"

static void
test_real_parts (void)
{
  static const char *const models[][3] = {
    { AT ("0 0 0", "3700.dat") ACROSS ("0 10 10", "2780.dat"), "[]" },
    { AT ("0 0 0", "3700.dat") ACROSS ("0 10 18", "2780.dat"), "['misaligned']", "from home" },
    { AT ("0 0 0", "3894.dat") ACROSS ("10 10 10", "2780.dat"), "['parts-intersect']" },
    { AT ("0 0 0", "32064b.dat") ACROSS ("0 10 10", "3673.dat"), "['wrong-connector']" },
    { AT ("0 0 0", "3701.dat") "1 1 10 10 -10 1 0 0 0 0 1 0 -1 0 3023.dat\n", "['stressed']", "pin holes" },
    { AT ("0 0 0", "3020.dat") "1 1 0 -10 -4 1 0 0 0 0 -1 0 1 0 3069b.dat\n", "[]" },
    { AT ("0 0 0", "3020.dat") "1 1 0 -20 -4 0 0 1 -1 0 0 0 1 0 3023.dat\n", "['stressed']", "wedged" },
    { "1 4 0 0 0 -1 0 0 0 1 0 0 0 1 41769.dat\n", "['mirrored']", "41770" },
    { "1 9876" IN_PLACE "3004.dat\n", "['unknown-color']", "9876" },
    { "0 !COLOUR Mine CODE 9876 VALUE #102030 EDGE #000000\n1 9876" IN_PLACE "3004.dat\n", "[]" },
    { AT ("0 0 0", "3937.dat") AT ("0 0 0", "3938.dat"), "[]" },
    { AT ("0 0 0", "3032.dat") AT ("0 -8 0", "3471.dat") AT ("30 -40 10", "2453.dat"), NULL },
  };
  const char *library = real_data ("ldraw");

  for (guint i = 0; i < G_N_ELEMENTS (models) && library != NULL; i++) {
    g_autoptr (Run) run = run_cli ("verify", "-l", library, put_file ("a.ldr", models[i][0]), "--json");

    if (models[i][1] == NULL)
      g_assert_cmpstr (query (run, "$.verdict"), ==, "['impossible']");
    else
      g_assert_cmpstr (query (run, "$.findings[*].code"), ==, models[i][1]);
    if (models[i][2] != NULL)
      assert_contains (query (run, "$.findings[0].message"), models[i][2]);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/verify/each-mistake-has-its-code", test_codes);
  test_add ("/verify/joints-form-assemblies", test_joints);
  test_add ("/verify/clearance-is-the-shortest-move", test_clearance);
  test_add ("/verify/one-mistake-is-one-finding", test_one_finding);
  test_add ("/verify/an-acceptance-outlasts-other-edits", test_accepted);
  test_add ("/verify/what-was-not-checked-gets-no-clean-bill", test_no_clean_bill);
  test_add ("/verify/reports-keep-text-as-text", test_reports);
  test_add ("/verify/threads-and-caches-change-nothing", test_same_result);
  test_add ("/verify/real-joints-are-judged-by-their-kind", test_real_parts);
  test_add ("/verify/each-piece-has-its-support", test_support);
  test_add ("/verify/a-lifted-submodel-is-in-the-air", test_lifted_submodel);
  test_add ("/verify/a-missing-base-is-one-finding", test_one_cause);
  test_add ("/verify/a-shortcut-shows-what-fits", test_designed_fit);
  test_add ("/verify/a-mirrored-part-is-named-with-its-opposite", test_mirrored);
  test_add ("/verify/a-studio-model-with-other-parts-says-so", test_other_library);
  test_add ("/verify/strict-fails-for-a-warning", test_strict);
  return g_test_run ();
}
