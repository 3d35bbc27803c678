/* A name in a file cannot steer the terminal, or choose where we write. */
#include "tests/cli/support.h"
#include "tests/importers/gpl/objects.h"

#include <string.h>

/* Escape, bell, backspace, and the one-character form of "escape [". A carriage return would end the line. */
#define ESCAPES "\033[2J\a\b\xc2\x9bK"
#define NAME "x" ESCAPES "y"
#define CUBE UPRIGHT "0 0 0 1 1 1\n"
#define BLOCK "1 16 0 0 0 9 0 0 0 9 0 0 0 9 box.dat\n"

static void
assert_harmless (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p)) {
    if (*p != '\n' && g_unichar_iscntrl (g_utf8_get_char (p)))
      g_error ("The character U+%04X is in: %s", g_utf8_get_char (p), g_strescape (text, NULL));
  }
}

/* Runs a command for people and for scripts. Between them they must show the name. */
static void
assert_command_is_harmless (const char *const *arguments)
{
  g_autoptr (GString) said = g_string_new (NULL);

  for (int as_json = 0; as_json < 2; as_json++) {
    g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
    g_auto (GStrv) argv = NULL;
    g_autoptr (Run) run = NULL;

    g_strv_builder_add (builder, g_getenv ("COLLIDERSCOPE_CLI"));
    g_strv_builder_addv (builder, (const char **) arguments);
    g_strv_builder_add_many (builder, "--library", "library", as_json ? "--json" : NULL, NULL);
    argv = g_strv_builder_end (builder);
    run = run_program ((const char *const *) argv);
    g_string_append (g_string_append (said, run->out), run->err);
  }
  assert_harmless (said->str);
  assert_contains (said->str, "[2J");
}

static void
test_escapes (void)
{
  static const char nowhere[] = NAME "/out.ldr";
  static const char *const commands[][7] = {
    { "list" },
    { "check" },
    { "check", "files" },
    { "info", NAME },
    { "info", "files/a.ldr" },
    { "info", "files/a.ntsn" },
    { "info", "files/a.scn.ron" },
    { "info", "files/a.ase" },
    { "info", "files/a.3do" },
    { "info", "files/" NAME ".io" },
    { "collide", "files/a.ldr" },
    { "export", "files/a.ldr", "-o", "out.ldr" },
    { "export", NAME, "-o", nowhere },
    { "render", "files/a.ldr", "-o", "out.png", "--size", "8x8" },
    { "generate", NAME, "-o", "made" },
    { "bsp", "files/" NAME ".ase" },
  };
  g_autoptr (Run) written = NULL;

  put_file ("library/parts/" NAME ".dat",
            "0 " NAME "\n" TRIANGLE "1 16" IN_PLACE "lost" NAME ".dat\n" NAME "\n");
  put_file ("library/parts/\x9b\r\xff.dat", "0 \x9b\xff\n");
  put_file ("library/collider/" NAME ".col", CUBE NAME "\n");
  put_file ("files/a.ldr", "0 " NAME "\n1 16" IN_PLACE NAME ".dat\n1 16" IN_PLACE NAME ".dat\n");
  put_file ("files/a.ntsn",
            "{\"entities\": [{\"name\": \"\\u001b[2J\\u009b\\n\", \"collidable\": {\"type\": \"\\u001b\"},"
            "\"renderable\": {\"modelPath\": \"\\u001b.ntmd\"}}]}");
  put_file ("files/a.scn.ron",
            "(entities: {1: (components: {\"Name\": \"" NAME "\", \"" NAME "Collider\": ()})})");
  put_file ("files/a.ase", ASE_PYRAMID "*GEOMOBJECT { *NODE_NAME \"" NAME "\" }\n" ASE_BALE ("-"));
  put_file ("files/" NAME ".ase", NAME);
  put_file ("files/" NAME ".io", NAME);
  written = run_cli ("export", "files/a.ase", "-o", "files/a.3do", "--handle", (NAME));
  g_assert_cmpint (written->status, ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_test_message ("Command %u", i);
    if (commands[i][1] == NULL || !is_left_out (commands[i][1]))
      assert_command_is_harmless (commands[i]);
  }
}

/* Every file in the test's folder but its inputs, by name. */
static char *
list_written (void)
{
  g_autoptr (Run) run = run_program (
    (const char *[]){ "sh", "-c", "find . -type f ! -path './in/*' ! -path './.cache/*' | sort", NULL });

  return g_steal_pointer (&run->out);
}

static void
test_zip_members (void)
{
  g_autofree char *absolute = g_strconcat (scratch ("absolute"), ".dat", NULL);
  g_autofree char *written = NULL;
  g_autoptr (Run) run = NULL;

  put_file ("in/parts/c\\..\\..\\..\\d.dat", BLOCK);
  put_zip ("in/a.zip", "", "parts/good.dat", BLOCK, "../../x.dat", BLOCK, "parts/../../y.dat", BLOCK,
           "parts\\a\\..\\..\\..\\b.dat", BLOCK, "/parts/rooted.dat", BLOCK, absolute, BLOCK, NULL);
  put_file ("in/p/box.dat", TRIANGLE);
  run = run_cli ("generate", "--missing", "--library", "in/a.zip", "--library", "in", "-o", "deep/down/out");
  written = list_written ();
  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpstr (
    written, ==,
    "./deep/down/out/c\\..\\..\\..\\d.col\n./deep/down/out/good.col\n./deep/down/out/rooted.col\n");
}

static void
test_references (void)
{
  g_autofree char *model =
    g_strdup_printf ("0 FILE ../../main.ldr\n1 4" IN_PLACE "../../x.dat\n1 4" IN_PLACE
                     "a\\..\\..\\b.dat\n1 4" IN_PLACE "%s\n1 4" IN_PLACE "3005.dat\n"
                     "0 FILE ../../x.dat\n" BLOCK "0 FILE a\\..\\..\\b.dat\n" BLOCK "0 FILE %s\n" BLOCK,
                     scratch ("z.dat"), scratch ("z.dat"));
  g_autofree char *written = NULL;
  g_autoptr (Run) generated = NULL;

  put_file ("in/a.mpd", model);
  put_file ("in/part.dat", "0 FILE ../../x.dat\n0 Name: ../../x.dat\n" BLOCK);
  generated = run_cli ("generate", "./in/../in/part.dat", "-o", "deep/down/out");
  g_assert_cmpint (generated->status, ==, 0);
  for (const char *const *suffix = (const char *[]){ "3do", "col", "ldr", "ntsn", "scn.ron", NULL };
       *suffix != NULL; suffix++) {
    g_autofree char *path = g_strconcat ("deep/down/out/a.", *suffix, NULL);
    g_autoptr (Run) run = run_cli ("export", "in/a.mpd", "--overlay", "--generate", "-o", path);

    g_assert_cmpint (run->status, ==, 0);
  }
  written = list_written ();
  g_assert_cmpstr (
    written, ==,
    "./deep/down/out/a.3do\n./deep/down/out/a.col\n./deep/down/out/a.ldr\n./deep/down/out/a.ntsn\n"
    "./deep/down/out/a.scn.ron\n./deep/down/out/part.col\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/names/never-reach-the-terminal-as-escapes", test_escapes);
  test_add ("/names/of-zip-members-do-not-lead-out-of-the-folder", test_zip_members);
  test_add ("/names/in-references-do-not-lead-out-of-the-folder", test_references);
  return g_test_run ();
}
