/* install and uninstall, and that no command replaces what it reads. */
#include "tests/cli/support.h"
#include "tests/importers/support.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define USES(name) "1 16" IN_PLACE name "\n"
#define BOX(half) "1 16 0 0 0 " #half " 0 0 0 " #half " 0 0 0 " #half " box.dat\n"
#define DRIVE ".wine/drive_c/"
#define STUDIO DRIVE "Program Files/Studio 2.0/ldraw/"
#define USER_FILES DRIVE "users/someone/AppData/Local/Stud.io/"

#define install(...) run_cli ("install", "--to", "CustomParts", "--json", __VA_ARGS__)
#define uninstall(...) run_cli ("uninstall", "--to", "CustomParts", "--json", __VA_ARGS__)

/* Takes over @run. */
static void
assert_results (Run *run, int status, const char *results)
{
  g_test_message ("%s", run->err);
  g_assert_cmpstr (query (run, "$.files[*].result"), ==, results);
  g_assert_cmpint (run->status, ==, status);
  run_free (run);
}

/* Takes over @run. */
static void
assert_fails (Run *run, int status, const char *cause)
{
  assert_contains (run->err, cause);
  g_assert_cmpint (run->status, ==, status);
  run_free (run);
}

static void
assert_file (const char *name, const char *text)
{
  g_autofree char *found =
    g_file_test (scratch (name), G_FILE_TEST_EXISTS) ? get_file (scratch (name)) : NULL;

  g_assert_cmpstr (found, ==, text);
}

static void
assert_empty (const char *folder)
{
  g_autoptr (GPtrArray) names = cs_file_list_folder (scratch (folder));

  g_assert_cmpstr (names->len > 0 ? g_ptr_array_index (names, 0) : NULL, ==, NULL);
}

static const char *
ask_installed (const char *part, const char *question)
{
  g_autoptr (Run) run =
    run_cli ("info", part, "--connectors", "--json", "-l", "CustomParts", "-l", (CS_SAMPLE_PATH));

  return query (run, question);
}

static void
put_ldraw (const char *root)
{
  g_autofree char *stud = g_strconcat (root, "p/stud.dat", NULL),
                  *box = g_strconcat (root, "p/box.dat", NULL),
                  *part = g_strconcat (root, "parts/1.dat", NULL);

  put_file (stud, TRIANGLE);
  put_file (box,
            "0 Box\n1 16 0 0 0 0.1538 0 0 0 0.1538 0 0 0 0.1538 solid.dat\n0 FILE solid.dat\n" SMALL_SOLID);
  put_file (part, "0 Cube\n" BOX (10));
}

static void
test_round_trip (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("s\\mines01.dat"));
  g_autoptr (Run) checked = NULL;

  put_file ("work/s/mines01.dat", USES ("3005.dat"));
  assert_fails (run_cli ("install", part), 2, "--to");
  assert_results (install (part), 0, "['copied','copied','generated','generated']");
  checked = run_cli ("check", "CustomParts", "--json");
  g_assert_cmpstr (query (checked, "$.diagnostics[*].code"), ==, "[]");

  put_file ("work/s/mines01.dat", USES ("3005.dat") "0 // Changed\n");
  assert_fails (install (part), 1, "--replace");
  assert_file ("CustomParts/parts/s/mines01.dat", USES ("3005.dat"));
  assert_results (install (part, "--replace"), 0, "['kept','copied','kept','kept']");
  assert_results (uninstall ("MINE"), 0, "['removed','removed','removed','removed']");
  assert_empty ("CustomParts");
  assert_fails (uninstall ("mine"), 1, "no record");
}

static void
assert_new_studio (const char *sign)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" BOX (10));
  g_autoptr (Run) installed = NULL;
  g_autoptr (Run) listed = NULL;

  put_ldraw (STUDIO);
  g_mkdir_with_parents (scratch (sign), 0700);
  installed = run_cli ("install", part);
  listed = run_cli ("list", "mine", "--json");
  g_assert_cmpint (installed->status, ==, 0);
  assert_file (USER_FILES "CustomParts/parts/mine.dat", "0 Mine\n" BOX (10));
  g_assert_cmpstr (query (listed, "$.parts[*].name"), ==, "['mine.dat']");
}

static void
test_new_studio (void)
{
  assert_new_studio (USER_FILES);
}

static void
test_studio_never_started (void)
{
  assert_new_studio (DRIVE "users/someone");
}

static void
test_listed_as_removed (void)
{
  g_autofree char *list =
    g_strdup_printf ("[Libraries]\nversion=1\npaths=\nremoved=%s;\n", scratch (USER_FILES "CustomParts"));

  put_file (".config/colliderscope/libraries.ini", list);
  assert_new_studio (USER_FILES);
}

static void
test_changed_part (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("3005.dat"));
  g_autoptr (Run) kept = NULL;

  assert_results (install (part), 0, "['copied','generated','generated']");
  put_file ("work/mine.dat", "0 Mine\n" USES ("3001.dat"));
  assert_results (install (part, "--replace", "-l", "CustomParts", "-l", (CS_SAMPLE_PATH)), 0,
                  "['copied','generated','generated']");
  g_assert_cmpstr (ask_installed ("mine", "$.actors[0].connectors[18].kind"), ==, "['socket']");

  put_file ("CustomParts/collider/mine.col", UPRIGHT "0 9 0 5 5 5\n");
  put_file ("work/mine.dat", "0 Mine\n" USES ("3003.dat"));
  kept = install (part, "--replace");
  g_assert_cmpstr (query (kept, "$.files[*].result"), ==, "['copied','kept','generated']");
  assert_contains (kept->err, "mine.col” was not generated here, so it is kept");

  assert_results (uninstall (part), 1, "['edited','removed','removed']");
  assert_file ("CustomParts/collider/mine.col", UPRIGHT "0 9 0 5 5 5\n");
  assert_results (uninstall (part, "--edited"), 0, "['removed']");
  assert_empty ("CustomParts");
}

static void
test_restores (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("3005.dat"));

  put_file ("CustomParts/Parts/Mine.dat", "0 Older\n" TRIANGLE);
  put_file ("work/mine.col", UPRIGHT "0 9 0 5 5 5\n");
  put_file ("CustomParts/collider/mine.col", UPRIGHT "0 9 0 5 5 5\n");
  assert_results (install (part, "--replace"), 0, "['copied','kept','generated']");
  put_file ("work/mine.dat", "0 Newer\n" USES ("3005.dat"));
  assert_results (install (part, "--replace"), 0, "['copied','kept','kept']");
  assert_results (uninstall ("mine.dat"), 0, "['restored','removed']");
  assert_file ("CustomParts/Parts/Mine.dat", "0 Older\n" TRIANGLE);
  assert_file ("CustomParts/collider/mine.col", UPRIGHT "0 9 0 5 5 5\n");
  g_assert_false (g_file_test (scratch ("CustomParts/.colliderscope"), G_FILE_TEST_EXISTS));
}

static void
test_generated_batch (void)
{
  g_autoptr (Run) run = NULL;

  put_file ("CustomParts/collider/3003.col", UPRIGHT "0 9 0 5 5 5\n");
  run = run_cli ("generate", "3001", "3003", "-o", "CustomParts/collider", "--replace");
  assert_contains (run->out, "Nobody has confirmed");
  assert_results (uninstall ("3001", "3003"), 0, "['removed','restored']");
  assert_file ("CustomParts/collider/3003.col", UPRIGHT "0 9 0 5 5 5\n");
}

static void
test_newer_primitive (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("1.dat") USES ("new.dat"));

  put_ldraw ("Studio 2.0/ldraw/");
  put_ldraw ("ldraw/");
  put_file ("ldraw/p/new.dat", BOX (3) USES ("48\\fine.dat"));
  put_file ("ldraw/p/48/fine.dat", TRIANGLE);
  assert_results (install (part, "-l", "ldraw", "-l", "Studio 2.0"), 0,
                  "['copied','copied','copied','generated','generated']");
  assert_file ("CustomParts/p/48/fine.dat", TRIANGLE);
  assert_file ("CustomParts/p/box.dat", NULL);
}

static void
test_name_of_studios (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("1.dat"));

  put_ldraw ("Studio 2.0/ldraw/");
  put_file ("work/1.dat", BOX (30));
  assert_fails (install (part, "-l", "Studio 2.0"), 1, "“1.dat” has another shape");
  put_file ("work/1.dat", BOX (10) "3 16 -9 0 -9 9 0 -9 0 0 9\n");
  assert_fails (install (part, "-l", "Studio 2.0"), 1, "“1.dat” has another shape");
  assert_fails (install (put_file ("other/Stud.dat", "0 Stud\n" BOX (10)), "-l", "Studio 2.0"), 1,
                "name of a primitive");
  put_file ("work/1.dat", "0 A copy\n" BOX (10));
  assert_results (install (part, "-l", "Studio 2.0"), 0, "['copied','generated','generated']");
}

static void
test_own_folders (void)
{
  put_file ("work/sub/body.dat", USES ("inner.dat"));
  put_file ("work/sub/inner.dat", USES ("3001.dat"));
  assert_results (install (put_file ("work/mine.dat", "0 Mine\n" USES ("sub\\Body.dat"))), 0,
                  "['copied','copied','copied','generated','generated']");
  g_assert_cmpstr (ask_installed ("mine", "$.actors[0].triangles"), ==,
                   ask_installed ("3001", "$.actors[0].triangles"));
}

static void
test_not_whole (void)
{
  static const char *const parts[][2] = {
    { USES ("3001.dat") USES ("logo.dat"), "mine.dat, line 3: “logo.dat” was not found" },
    { USES ("3001.dat") USES ("../outside.dat"), "was not found" },
    { USES ("3001.dat") USES ("v1.2/body.dat"), "Studio would not find" },
    { USES ("3001.dat") "3 16 0 0\n", "mine.dat, line 3: Expected" },
    { USES ("3001.dat") "0 PE_CONN 0 13 1\n", "mine.dat, line 3: Expected a connector" },
    { "", "no faces" },
  };

  put_file ("outside.dat", TRIANGLE);
  put_file ("work/v1.2/body.dat", TRIANGLE);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autofree char *text = g_strconcat ("0 Mine\n", parts[i][0], NULL);

    assert_fails (install (put_file ("work/mine.dat", text)), 1, parts[i][1]);
    g_assert_false (g_file_test (scratch ("CustomParts"), G_FILE_TEST_EXISTS));
  }
}

static void
test_failed_write (void)
{
  put_file ("CustomParts/parts", "in the way");
  assert_fails (install (put_file ("work/mine.dat", "0 Mine\n" USES ("3005.dat"))), 1, "parts");
  g_assert_no_errno (g_remove (scratch ("CustomParts/parts")));
  assert_empty ("CustomParts");
}

static void
test_same_subfile_name (void)
{
  const char *a = put_file ("A/a.dat", "0 A\n" USES ("s/body.dat")),
             *b = put_file ("B/b.dat", "0 B\n" USES ("s/body.dat"));

  put_file ("A/s/body.dat", USES ("3005.dat"));
  put_file ("B/s/body.dat", USES ("3001.dat"));
  assert_fails (install (a, b, "--replace"), 1, "would change its shape");
  assert_file ("CustomParts/parts/s/body.dat", USES ("3005.dat"));
  assert_file ("CustomParts/parts/b.dat", NULL);
  assert_fails (install (a, put_file ("C/a.dat", "0 C\n" USES ("3003.dat")), "--replace"), 1,
                "A second “a.dat”");
}

static void
test_part_and_subfile (void)
{
  const char *car = put_file ("A/car.dat", "0 Car\n" USES ("wheel.dat")),
             *wheel = put_file ("B/wheel.dat", "0 Wheel\n" USES ("3001.dat"));

  put_file ("A/wheel.dat", USES ("3005.dat"));
  run_free (install (wheel));
  assert_fails (install (car, "--replace"), 1, "would change its shape");
  assert_results (uninstall ("wheel"), 0, "['removed','removed','removed']");
  run_free (install (car));
  assert_fails (install (wheel, "--replace"), 1, "would change its shape");
  run_free (uninstall ("car"));
  put_file ("CustomParts/parts/wheel.dat", "0 By hand\n" USES ("3003.dat"));
  assert_fails (install (car, "--replace"), 1, "would change its shape");
}

static void
test_subfile_restored (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("s/body.dat"));

  put_file ("CustomParts/parts/mine.dat", "0 Mine\n" USES ("s/body.dat"));
  put_file ("CustomParts/parts/s/body.dat", USES ("3005.dat"));
  put_file ("work/s/body.dat", USES ("3001.dat"));
  assert_results (install (part, "--replace"), 0, "['kept','copied','generated','generated']");
  assert_results (uninstall ("mine"), 0, "['removed','removed','restored']");
  assert_file ("CustomParts/parts/s/body.dat", USES ("3005.dat"));
}

static void
test_second_folder (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("3005.dat"));

  run_free (run_cli ("install", part, "--to", "First"));
  put_file ("work/mine.dat", "0 Mine\n" USES ("3001.dat"));
  assert_results (install (part, "-l", "First", "-l", (CS_SAMPLE_PATH)), 0,
                  "['copied','generated','generated']");
}

static void
test_namesake (void)
{
  g_autoptr (Run) other = NULL;

  put_ldraw ("Studio 2.0/ldraw/");
  assert_results (install ("-l", "Studio 2.0/ldraw", "1"), 0, "['copied','generated','generated']");
  g_mkdir_with_parents (scratch ("Studio 2.0/ldraw/collider"), 0700);
  g_assert_no_errno (
    g_rename (scratch ("CustomParts/collider/1.col"), scratch ("Studio 2.0/ldraw/collider/1.col")));
  run_free (uninstall ("1"));

  assert_results (install ("-l", "Studio 2.0/ldraw", put_file ("work/1.dat", "0 Mended\n" BOX (10))), 0,
                  "['copied','copied','generated']");
  run_free (uninstall ("1"));
  other = install ("-l", "Studio 2.0/ldraw", put_file ("work/1.dat", "0 Mine\n" BOX (20)));
  g_assert_cmpstr (query (other, "$.files[*].result"), ==, "['copied','generated','generated']");
  assert_contains (other->err, "also the name of another shape");
}

static void
test_misfit (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("3001.dat"));
  g_autoptr (Run) fitting = NULL;
  g_autoptr (Run) stale = NULL;

  run_free (run_cli ("generate", part, "-o", "work"));
  run_free (run_cli ("generate", part, "--connectors", "-o", "work"));
  fitting = install (part);
  g_assert_cmpstr (query (fitting, "$.files[*].result"), ==, "['copied','copied','copied']");
  g_assert_null (strstr (fitting->err, "does not fit"));
  stale = install (put_file ("work/mine.dat", "0 Mine\n" USES ("3005.dat")), "--replace");
  assert_contains (stale->err, "mine.col” does not fit");
  assert_contains (stale->err, "mine.conn” does not fit");
}

static void
test_texture (void)
{
  g_autoptr (Run) run =
    install (put_file ("work/mine.dat", "0 Mine\n0 !TEXMAP START PLANAR 0 0 0 1 0 0 0 1 0 a.png\n" USES (
                                          "3005.dat") "0 !TEXMAP END\n"));

  assert_contains (run->err, "no picture");
}

static void
test_links_outwards (void)
{
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("3005.dat"));

  put_ldraw ("Studio 2.0/ldraw/");
  g_mkdir_with_parents (scratch ("CustomParts/collider"), 0700);
  g_assert_no_errno (symlink (scratch ("Studio 2.0/ldraw/parts"), scratch ("CustomParts/parts")));
  assert_fails (install (part), 1, "leads into Studio's own library");
  g_assert_no_errno (g_remove (scratch ("CustomParts/parts")));

  g_assert_no_errno (symlink (put_file ("Studio 2.0/ldraw/collider/3005.col", "0\n"),
                              scratch ("CustomParts/collider/3005.col")));
  assert_fails (run_cli ("generate", "3005", "-o", "CustomParts/collider", "--replace"), 1,
                "leads into Studio's own library");

  g_mkdir_with_parents (scratch ("CustomParts/parts"), 0700);
  g_assert_no_errno (symlink (put_file ("other/mine.dat", TRIANGLE), scratch ("CustomParts/parts/mine.dat")));
  assert_fails (install (part, "--replace"), 1, "is a link to it");
  assert_file ("other/mine.dat", TRIANGLE);
}

static void
test_twins (void)
{
  put_file ("work/s/Body.dat", USES ("3005.dat"));
  put_file ("work/s/body.dat", USES ("3001.dat"));
  assert_fails (install (put_file ("work/t.dat", "0 T\n" USES ("s/Body.dat") USES ("s/body.dat"))), 1,
                "one name to Studio");
}

static void
test_shared_subfile (void)
{
  const char *a = put_file ("work/a.dat", "0 A\n" USES ("s/body.dat")),
             *b = put_file ("work/b.dat", "0 B\n" USES ("s/body.dat"));

  put_file ("work/s/body.dat", USES ("3005.dat"));
  run_free (install (a, b));
  put_file ("work/s/body.dat", USES ("3001.dat"));
  assert_results (install (a, b, "--replace"), 0,
                  "['kept','copied','generated','generated','kept','kept','generated','generated']");
  assert_results (uninstall ("a"), 0, "['removed','removed','removed','shared']");

  put_file ("CustomParts/parts/theirs.dat", "0 Theirs\n" USES ("b.dat"));
  assert_fails (uninstall ("b"), 1, "“theirs.dat” is made of it");
  g_assert_no_errno (g_remove (scratch ("CustomParts/parts/theirs.dat")));
  assert_results (uninstall ("b"), 0, "['removed','removed','removed','removed']");
}

static void
test_wrong_folder (void)
{
  static const char *const folders[] = { "X/parts", "X/collider", "Stud.io", "Studio 2.0/ldraw",
                                         "Studio 2.0" };
  const char *part = put_file ("work/mine.dat", "0 Mine\n" USES ("3005.dat"));

  put_ldraw ("Studio 2.0/ldraw/");
  g_mkdir_with_parents (scratch ("X/parts"), 0700);
  g_mkdir_with_parents (scratch ("Stud.io/CustomParts"), 0700);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++)
    assert_fails (run_cli ("install", part, "--to", folders[i]), 2, "CustomParts folder");
  g_assert_no_errno (g_rmdir (scratch ("X/parts")));
  assert_empty ("X");
}

static void
test_part_designer (void)
{
  const char *part =
    put_file ("work/Handle.part",
              "0 FILE Handle.part\r\n0 Description: Block with a bar\r\n0 Name: \r\n0 Author: Me\r\n0 BFC "
              "CERTIFY CCW\r\n" USES ("3005.dat") "0 PE_CONN 0 13 1 0 0 0 1 0 0 0 1 0 -4 0 0 1 0.8 0 0\n"
                                                  "0 PE_CONN 2 22 1 0 0 0 1 0 0 0 1 -10 24 10 2 2 "
                                                  "0:1,0:2,0:1,0:2,10:4,0:2,0:1,0:2,0:1\n0 NOFILE\n");
  g_autofree char *text = NULL;

  assert_results (install (part), 0, "['copied','generated','generated']");
  text = get_file (scratch ("CustomParts/parts/Handle.dat"));
  g_assert_true (g_str_has_prefix (text, "0 Block with a bar\r\n0 Name: Handle.dat\r\n0 Author: Me\r\n0 "
                                         "!LDRAW_ORG Unofficial_Part\r\n0 BFC CERTIFY CCW\r\n1 16"));
  g_assert_null (strstr (text, "FILE"));
  g_assert_cmpstr (ask_installed ("handle", "$.actors[0].connectors[*].kind"), ==, "['bar','socket','stud']");
  g_assert_cmpstr (ask_installed ("handle", "$.actors[0].connectors[0].length"), ==, "[20]");
  g_assert_cmpstr (ask_installed ("handle", "$.actors[0].connectors[1].position"), ==, "[[0,24,0]]");
}

#define EARLIER "0 Earlier\n"
#define RECORD_1(name)                                                                     \
  "[Colliderscope]\nversion=1\n\n[" name "]\nparts=my part.dat;\norigin=copied\nbasis=7\n" \
  "checksum=8225349ae349b7be147b03bf5fee201f65382f7893085dadc72dc8c53aa56b4d\n"            \
  "replaced=5ffd085bdf4e7fc672ad33a81b5f1d3cbdf73ee00b12b7248565bfc7d8e21d77\n"

static void
test_record_version_1 (void)
{
  put_file ("CustomParts/parts/my part.dat", "0 Later\n");
  put_file ("CustomParts/.colliderscope/replaced/parts/my part.dat.5ffd085bdf4e", EARLIER);
  put_file ("CustomParts/.colliderscope/written.ini", RECORD_1 ("../my%20part.dat"));
  assert_fails (uninstall ("my part"), 2, "is damaged");
  put_file ("CustomParts/.colliderscope/written.ini", "[Colliderscope]\nversion=2\n");
  assert_fails (install ("3005"), 1, "later version");
  put_file ("CustomParts/.colliderscope/written.ini", RECORD_1 ("parts/my%20part.dat"));
  assert_results (uninstall ("my part"), 0, "['restored']");
  assert_file ("CustomParts/parts/my part.dat", EARLIER);
}

static void
test_links (void)
{
  static const char *const commands[][2] = { { "export", "out.ldr" },
                                             { "export", "out.col" },
                                             { "render", "out.png" },
                                             { "verify", "out.csv" },
                                             { "verify", "out.html" } };
  const char *model = put_file ("a.ldr", USES ("linked.ldr")),
             *part = put_file ("work/mine.part", "0 Description: Mine\n" USES ("3005.dat"));

  put_file ("real/sub.ldr", USES ("3005.dat"));
  g_assert_no_errno (symlink ("real/sub.ldr", scratch ("linked.ldr")));
  assert_fails (run_cli ("export", model, "-o", "real/sub.ldr"), 2, "what is being exported");
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_assert_no_errno (symlink ("a.ldr", scratch (commands[i][1])));
    assert_fails (run_cli (commands[i][0], model, "-o", commands[i][1]), 2, commands[i][1]);
  }
  assert_file ("a.ldr", USES ("linked.ldr"));

  g_mkdir_with_parents (scratch ("CustomParts/parts"), 0700);
  g_assert_no_errno (symlink (part, scratch ("CustomParts/parts/mine.dat")));
  g_assert_no_errno (symlink (part, scratch ("real/mine.col")));
  assert_fails (install (part, "--replace"), 1, "which it is made of");
  assert_fails (run_cli ("generate", part, "-o", "real", "--replace"), 1, "another kind of file");
  assert_file ("work/mine.part", "0 Description: Mine\n" USES ("3005.dat"));
}

static void
test_sample_stays (void)
{
  g_autofree char *list = g_strdup_printf ("[Libraries]\npaths=%s\n", scratch ("CustomParts"));
  g_autoptr (Run) beside = NULL, alone = NULL;

  put_file ("mine.dat", "0 Mine\n" SMALL_SOLID);
  run_free (install ("mine.dat"));
  put_file (".config/colliderscope/libraries.ini", list);
  beside = run_cli ("list", "--json");
  assert_contains (query (beside, "$.parts[*].name"), "mine");
  assert_contains (query (beside, "$.parts[*].name"), "3005");

  put_file ("CustomParts/parts/by-hand.dat", "0 By hand\n" SMALL_SOLID);
  alone = run_cli ("list", "--json");
  g_assert_null (strstr (query (alone, "$.parts[*].name"), "3005"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/install/copies-generates-asks-and-is-taken-back", test_round_trip);
  test_add ("/install/a-new-studio-gets-its-custom-parts", test_new_studio);
  test_add ("/install/a-new-studio-need-not-have-been-started", test_studio_never_started);
  test_add ("/install/a-new-studio-has-it-listed-though-it-was-removed", test_listed_as_removed);
  test_add ("/install/the-sample-stays-beside-what-was-installed", test_sample_stays);
  test_add ("/install/a-changed-part-gets-new-files-and-keeps-hand-made-ones", test_changed_part);
  test_add ("/install/uninstalling-restores-what-was-replaced", test_restores);
  test_add ("/install/a-generated-batch-is-taken-back", test_generated_batch);
  test_add ("/install/a-primitive-that-studio-lacks-comes-along", test_newer_primitive);
  test_add ("/install/a-subfile-may-not-change-one-of-studios", test_name_of_studios);
  test_add ("/install/subfiles-may-be-in-any-folder", test_own_folders);
  test_add ("/install/a-part-that-is-not-whole-is-refused", test_not_whole);
  test_add ("/install/a-failed-write-leaves-nothing", test_failed_write);
  test_add ("/install/no-part-changes-anothers-shape", test_same_subfile_name);
  test_add ("/install/a-part-and-a-subfile-do-not-replace-each-other", test_part_and_subfile);
  test_add ("/install/a-subfile-is-restored-under-a-part-that-stays", test_subfile_restored);
  test_add ("/install/another-folders-generated-files-are-not-copied", test_second_folder);
  test_add ("/install/a-part-takes-nothing-from-a-namesake-of-another-size", test_namesake);
  test_add ("/install/a-file-for-an-earlier-shape-gets-a-note", test_misfit);
  test_add ("/install/a-texture-gets-a-note", test_texture);
  test_add ("/install/no-link-leads-a-write-out-of-the-folder", test_links_outwards);
  test_add ("/install/names-that-differ-in-case-are-refused", test_twins);
  test_add ("/install/a-shared-subfile-is-updated-and-goes-last", test_shared_subfile);
  test_add ("/install/nothing-is-written-outside-the-named-folder", test_wrong_folder);
  test_add ("/install/part-designers-header-and-connectors-are-converted", test_part_designer);
  test_add ("/install/a-record-of-version-1-opens", test_record_version_1);
  test_add ("/install/no-link-leads-an-output-to-an-input", test_links);
  return g_test_run ();
}
