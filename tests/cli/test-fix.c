/* `fix`, on models of the sample's parts. */
#include "tests/cli/support.h"
#include "tests/importers/io/support.h"

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name "\r\n"
#define BASE "0 // Kept   as it is\r\n1 2" IN_PLACE "3867.dat\r\n"

typedef struct {
  const char *before;
  const char *after;
  const char *repairs;
  int status;
} Case;

static const Case cases[] = {
  { BASE AT ("2 -24 10", "3004.dat") AT ("80 -24 10", "3004.dat") AT ("80 -24 10", "3004.dat"),
    BASE AT ("0 -24 10", "3004.dat") AT ("80 -24 10", "3004.dat"), "['duplicate-part','misaligned']", 0 },

  /* Each layer is sunk into the one below. */
  { BASE AT ("0 -20 0", "3003.dat") AT ("0 -40 0", "3003.dat") AT ("0 -60 0", "3003.dat"),
    BASE AT ("0 -24 0", "3003.dat") AT ("0 -48 0", "3003.dat") AT ("0 -72 0", "3003.dat"), NULL, 0 },

  /* Two that are sunk into a third have one seat, and neither is a copy of the other. */
  { BASE AT ("0 -8 0", "3001.dat") AT ("0 -16 0", "3001.dat") AT ("0 -24 0", "3001.dat"),
    BASE AT ("0 -48 0", "3001.dat") AT ("0 -16 0", "3001.dat") AT ("0 -24 0", "3001.dat"), NULL, 1 },

  /* The unknown part may reach up to the brick. */
  { BASE AT ("0 0 0", "none.dat") AT ("0 -120 0", "3003.dat"), NULL, "[]", 1 },

  /* The nearest seat is under the base, which would then tip over. */
  { AT ("0 0 0", "3001.dat") AT ("0 -24 0", "3001.dat") AT ("30 16 10", "3024.dat"), NULL, "[]", 1 },

  /* No move mends a matrix, or a part that is in no library. */
  { BASE "1 4 0 -24 10 2 0 0 0 1 0 0 0 1 3004.dat\r\n" AT ("80 -22 10", "none.dat"), NULL, "[]", 1 },

  /* Only one placement of the submodel is wrong, so its line must stay. */
  { "0 FILE a\r\n" BASE AT ("0 0 0", "post") AT ("80 0 0", "post")
      AT ("80 -24 0", "3001.dat") "0 FILE post\r\n" AT ("0 -24 0", "3003.dat"),
    "0 FILE a\r\n" BASE AT ("0 0 0", "post") AT ("80 -24 0", "post")
      AT ("80 -24 0", "3001.dat") "0 FILE post\r\n" AT ("0 -24 0", "3003.dat"),
    NULL, 0 },
};

static void
test_cases (void)
{
  for (const Case *c = cases; c < cases + G_N_ELEMENTS (cases); c++) {
    g_autoptr (Run) run = run_cli ("fix", put_file ("a.mpd", c->before), "-o", "b.mpd", "--json");
    g_autoptr (Run) again = run_cli ("verify", "b.mpd", "--json");
    g_autofree char *text = get_file (scratch ("b.mpd"));

    g_assert_cmpstr (text, ==, c->after != NULL ? c->after : c->before);
    if (c->repairs != NULL)
      g_assert_cmpstr (query (run, "$.repairs[*].code"), ==, c->repairs);
    g_assert_cmpstr (query (run, "$.findings"), ==, query (again, "$.findings"));
    g_assert_cmpint (run->status, ==, c->status);
  }
}

static void
test_words (void)
{
  g_autoptr (Run) run = run_cli ("fix", put_file ("a.ldr", BASE AT ("0 -16 10", "3004.dat")), "-o", "b.ldr");

  assert_contains (run->out, "a.ldr, line 3: Red Brick 1 x 2 goes one plate up, into its place.");
  assert_contains (run->out, "b.ldr: Can be built");
}

static void
test_outputs (void)
{
  const char *lines = BASE AT ("2 -24 10", "3004.dat");
  g_autoptr (Run) itself = run_cli ("fix", put_file ("a.ldr", lines), "-o", "a.ldr");
  g_autoptr (Run) picture = run_cli ("fix", "a.ldr", "-o", "a.png");
  g_autoptr (Run) studio = run_cli ("fix", put_zip ("a.io", NULL, "model.ldr", lines, NULL), "-o", "b.ldr");
  g_autofree char *text = get_file (scratch ("a.ldr"));

  g_assert_cmpint (itself->status, ==, 0);
  g_assert_cmpstr (text, ==, BASE AT ("0 -24 10", "3004.dat"));
  assert_contains (picture->err, ".ldr or .mpd");
  assert_contains (studio->err, "cannot be repaired here");
  g_assert_false (g_file_test (scratch ("b.ldr"), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/fix/only-the-repaired-lines-differ", test_cases);
  test_add ("/fix/it-says-what-it-did", test_words);
  test_add ("/fix/it-writes-only-ldraw-text", test_outputs);
  return g_test_run ();
}
