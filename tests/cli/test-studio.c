/* The files of Studio and Part Designer. */
#include "tests/cli/support.h"
#include "tests/importers/support.h"

#include <poll.h>
#include <pty.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define BRICK "1 4" IN_PLACE "3005.dat\n"

static const char *
put_locked (void)
{
  return put_zip ("old.io", "encryption=zipcrypt", "model.ldr", BRICK "1 4" IN_PLACE "own.dat\n",
                  "CustomParts/parts/own.dat", TRIANGLE, "CustomParts/collider/own.col", "", NULL);
}

static Run *
run_with_password (const char *password, const char *path)
{
  g_autofree char *setting = g_strconcat ("COLLIDERSCOPE_PASSWORD=", password, NULL);

  return run_program (
    (const char *[]){ "env", setting, g_getenv ("COLLIDERSCOPE_CLI"), "info", "--json", path, NULL });
}

/* Reads from the terminal until @wanted has come, or the program has ended. */
static void
read_until (int terminal, GString *shown, const char *wanted)
{
  char buffer[256];
  gssize n = 1;

  while (strstr (shown->str, wanted) == NULL && n > 0 &&
         poll (&(struct pollfd){ terminal, POLLIN, 0 }, 1, 60000) > 0) {
    n = read (terminal, buffer, sizeof buffer);
    g_string_append_len (shown, buffer, MAX (n, 0));
  }
  assert_contains (shown->str, wanted);
}

static void
test_decorated (void)
{
  g_autoptr (Run) plain = run_cli ("info", "--json", "3068");
  g_autoptr (Run) part =
    run_cli ("info", "--json",
             put_file ("sign.part", "0 FILE sign.part\n0 PE_TEX_PATH 0\n0 PE_TEX_INFO AAAA\n1 16" IN_PLACE
                                    "3068tex.dat\n0 NOFILE\n"));
  g_autoptr (Run) placed = run_cli ("info", "--json", put_file ("a.ldr", "1 16" IN_PLACE "3068tex.dat\n"));

  g_assert_cmpstr (query (part, "$.actors[*].triangles"), ==, query (plain, "$.actors[*].triangles"));
  g_assert_cmpstr (query (placed, "$.actors[*].health"), ==, "['solid']");
}

static void
test_short_lines (void)
{
  g_autoptr (Run) run = run_cli (
    "check", put_zip ("a.io", "", "model.ldr", BRICK, "model2.ldr",
                      "0 FILE a\n" BRICK
                      "0 FILE 3005.dat\n4 -1 -10 -4 -10 10 -4 -10 10 24 10 -10 24 10\n5 86 0 0 0 1 0 0\n",
                      NULL));
  g_autoptr (Run) outside = run_cli ("check", put_file ("b.ldr", "5 86 0 0 0 1 0 0\n"));

  g_assert_cmpint (run->status, ==, 0);
  assert_contains (outside->out, "parse-error");
}

static void
test_colors (void)
{
  g_autoptr (CsLibraryIndex) index = open_sample ();
  g_autoptr (CsScene) scene =
    load (index,
          put_zip ("a.io", "", "model.ldr", "1 100123" IN_PLACE "x.dat\n1 4" IN_PLACE "x.dat\n", "model2.ldr",
                   "0 FILE a\n1 166" IN_PLACE "x.dat\n1 5" IN_PLACE
                   "x.dat\n0 FILE x.dat\n3 24 0 0 0 1 0 0 0 1 0\n3 -1 0 0 0 1 0 0 0 1 0\n",
                   NULL));
  const CsActor *neon = cs_scene_get_actor (scene, 0);

  g_assert_cmpstr (neon->color_name, ==, "Neon Green");
  g_assert_cmpuint (neon->paint.fill >> 16 & 0xff, >, 2 * (neon->paint.fill >> 8 & 0xff));
  g_assert_cmpstr (cs_scene_get_actor (scene, 1)->color_name, ==, "Red");

  /* BrickLink's 24 is purple, and not the colour of edges. */
  g_assert_cmphex (neon->mesh->faces[0].color, ==, 0x671f81ff);
  g_assert_cmphex (neon->mesh->faces[1].color, ==, CS_COLOR_INHERIT_FILL);
}

static void
test_subparts (void)
{
  g_autoptr (Run) run =
    run_cli ("info", "--json",
             put_zip ("a.io", "", "model.ldr", "1 4" IN_PLACE "fin.dat\n", "CustomParts/fin.dat",
                      "1 16" IN_PLACE "s\\fins01.dat\n", "CustomParts/s/s/fins01.dat", TRIANGLE, NULL));

  g_assert_cmpstr (query (run, "$.actors[*].triangles"), ==, "[1]");
}

static void
test_password (void)
{
  g_autoptr (Run) without = run_cli ("info", put_locked ());
  g_autoptr (Run) wrong = run_with_password ("guess", "old.io");
  g_autoptr (Run) right = run_with_password ("secret", "old.io");

  g_assert_cmpint (without->status, ==, 2);
  assert_contains (without->err, "COLLIDERSCOPE_PASSWORD");
  g_assert_cmpint (wrong->status, ==, 2);
  assert_contains (wrong->err, "password is wrong");
  g_assert_cmpstr (query (right, "$.actors[1].triangles"), ==, "[1]");
}

static void
test_prompt (void)
{
  const char *path = put_locked (), *program = g_getenv ("COLLIDERSCOPE_CLI");
  g_autoptr (GString) shown = g_string_new (NULL);
  int terminal, status;
  pid_t child = forkpty (&terminal, NULL, NULL, NULL);

  if (child == 0) {
    execl (program, program, "info", "--library", CS_SAMPLE_PATH, path, NULL);
    _exit (3);
  }
  read_until (terminal, shown, "Password for “old.io”: ");
  g_assert_cmpint (write (terminal, "guess\n", 6), ==, 6);
  read_until (terminal, shown, "Try again: ");
  g_assert_cmpint (write (terminal, "secret\n", 7), ==, 7);
  read_until (terminal, shown, "collider-empty");
  waitpid (child, &status, 0);
  close (terminal);
  g_assert_cmpint (status, ==, 0);
  g_assert_null (strstr (shown->str, "secret"));
}

static void
test_interrupted_prompt (void)
{
  const char *path = put_locked (), *program = g_getenv ("COLLIDERSCOPE_CLI");
  g_autoptr (GString) shown = g_string_new (NULL);
  struct termios modes;
  int terminal, status;
  pid_t child = forkpty (&terminal, NULL, NULL, NULL);

  if (child == 0) {
    signal (SIGINT, SIG_DFL);
    execl (program, program, "info", "--library", CS_SAMPLE_PATH, path, NULL);
    _exit (3);
  }
  read_until (terminal, shown, "Password for “old.io”: ");
  g_assert_no_errno (tcgetattr (terminal, &modes));
  g_assert_false (modes.c_lflag & ECHO);
  g_assert_cmpint (write (terminal, "\x03", 1), ==, 1);
  waitpid (child, &status, 0);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGINT);
  g_assert_no_errno (tcgetattr (terminal, &modes));
  g_assert_true (modes.c_lflag & ECHO);
  close (terminal);
}

static void
test_lxf (void)
{
  g_autoptr (Run) run = run_cli ("info", put_zip ("a.LXF", "", "IMAGE100.LXFML", "<LXFML/>", NULL));

  g_assert_cmpint (run->status, ==, 2);
  assert_contains (run->err, "LEGO Digital Designer");
  assert_contains (run->err, ".ldr");
}

static void
test_real_counts (void)
{
  g_autoptr (GDir) dir = real_data ("") != NULL ? g_dir_open (real_data ("scenes/studio"), 0, NULL) : NULL;
  guint n_files = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *path = g_build_filename (real_data ("scenes/studio"), name, NULL);
    g_autoptr (CsFileTree) zip = g_str_has_suffix (name, ".io") ? cs_file_tree_open (path, NULL) : NULL;
    g_autoptr (GBytes) info = zip != NULL ? cs_file_tree_read (zip, ".info", CS_READ_ALL, NULL) : NULL;
    g_autofree char *text = info != NULL ? cs_text_to_utf8 (cs_text_from_bytes (info)) : NULL;
    g_autoptr (JsonNode) stated = text != NULL ? json_from_string (strchr (text, '{'), NULL) : NULL;
    g_autoptr (Run) run =
      stated != NULL ? run_cli ("collide", "--json", "--library", real_data ("ldraw"), path) : NULL;

    if (run == NULL)
      continue;
    g_assert_cmpint (json_object_get_int_member (run->json, "parts"), ==,
                     json_object_get_int_member (json_node_get_object (stated), "total_parts"));
    g_assert_null (strstr (run->err, "error"));
    n_files++;
  }
  if (dir != NULL)
    g_assert_cmpuint (n_files, ==, 5);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/studio/a-decorated-part-has-the-shape-of-the-plain-one", test_decorated);
  test_add ("/studio/short-lines-of-any-colour-are-no-error", test_short_lines);
  test_add ("/studio/colours-come-from-bricklinks-numbers", test_colors);
  test_add ("/studio/custom-subparts-may-be-one-folder-deeper", test_subparts);
  test_add ("/studio/the-password-comes-from-the-environment", test_password);
  test_add ("/studio/the-password-is-asked-for-at-a-terminal", test_prompt);
  test_add ("/studio/digital-designer-is-named", test_lxf);
  test_add ("/studio/real-files-have-the-parts-that-they-state", test_real_counts);
  test_add ("/studio/ctrl-c-at-the-prompt-restores-the-terminal", test_interrupted_prompt);
  return g_test_run ();
}
