#include "tests/cli/support.h"
#include "tests/importers/support.h"
#include "tests/render/support.h"

#include <string.h>

static void
test_list (void)
{
  g_autoptr (Run) json = run_cli ("list", "--json", "PLATE", "1x");
  g_autoptr (Run) text = run_cli ("list", "flaw", "no");

  g_assert_cmpint (json->status, ==, 0);
  g_assert_cmpstr (query (json, "$.parts[*].name"), ==, "['3023.dat','3024.dat']");
  g_assert_cmpstr (query (json, "$.parts[0]"), ==,
                   "[{'name':'3023.dat','description':'Plate 1 x 2','collider':true,'connectors':true}]");
  assert_contains (text->out, "flaw-bare.dat");
}

static void
test_info (void)
{
  g_autoptr (Run) run = run_cli ("info", "3005", "--json");
  g_autoptr (Run) orphan = run_cli ("info", "--json", "flaw-alone.dat");
  g_autoptr (Run) text = run_cli ("info", "flaw-typo");

  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpstr (query (run, "$.actors[*].name"), ==, "['3005.dat']");
  g_assert_cmpstr (query (run, "$.actors[0].health"), ==, "['solid']");
  g_assert_cmpstr (query (run, "$.actors[0].triangles"), ==, "[76]");
  g_assert_cmpstr (query (run, "$.actors[0].bounds"), ==, "[{'min':[-10,-4,-10],'max':[10,24,10]}]");
  g_assert_cmpstr (query (run, "$.actors[0].shapes[0]"), ==,
                   "[{'type':'box','center':[8,12,0],'axes':[[1,0,0],[0,1,0],[0,0,1]],'half_extents':[0.5,10."
                   "5,8.5],'line':1}]");
  g_assert_cmpstr (query (orphan, "$.actors[0].bounds"), ==, "[null]");
  g_assert_cmpint (text->status, ==, 1);
  assert_contains (text->out, "flaw-typo.col:4: error: Expected a number");
}

/* It also shows that only the sample's flawed parts are flawed. */
static void
test_check (void)
{
  g_autoptr (Run) one = run_cli ("check", "--json", "--threads", "1");
  g_autoptr (Run) many = run_cli ("check", "--json", "--threads", "7");
  g_autoptr (Run) warned = run_cli ("check", "3001", "flaw-out");

  g_assert_cmpint (one->status, ==, 1);
  g_assert_cmpstr (query (one, "$.checked"), ==, "[22]");
  g_assert_cmpstr (
    query (one, "$.diagnostics[*].code"), ==,
    "['part-missing','collider-missing','collider-empty','unresolved-reference','negative-size',"
    "'protrudes','invalid-size','invalid-axes','duplicate-box','parse-error']");
  g_assert_cmpstr (query (one, "$.diagnostics[5].actor"), ==, "['flaw-out.dat']");
  g_assert_cmpstr (query (one, "$.diagnostics[5].line"), ==, "[13]");
  g_assert_cmpstr (one->out, ==, many->out);
  g_assert_cmpint (warned->status, ==, 0);
}

static void
test_check_folder (void)
{
  g_autoptr (Run) colliders = NULL;
  g_autoptr (Run) all = NULL;

  put_file ("mine/parts/1.dat", TRIANGLE);
  put_file ("mine/parts/2.dat", TRIANGLE);
  put_file ("mine/collider/1.col", UPRIGHT "0 0 0 5 5 5");
  colliders = run_cli ("check", "mine/collider", "--json");
  all = run_cli ("check", "mine", "--json");
  g_assert_cmpstr (query (colliders, "$.checked"), ==, "[1]");
  g_assert_cmpstr (query (colliders, "$.diagnostics[*].code"), ==, "['protrudes']");
  g_assert_cmpstr (query (all, "$.diagnostics[*].code"), ==, "['protrudes','collider-missing']");
}

static void
test_libraries (void)
{
  g_autoptr (Run) found = NULL;
  g_autoptr (Run) given = NULL;

  put_file ("ldraw/parts/1.dat", "0 \033[31mRed \"\\\xff");
  put_file ("mine/2.dat", "0 Two");
  found = run_cli ("list");
  given = run_cli ("list", "--library", "mine", "--json");
  assert_contains (found->out, "?[31mRed \"\\ÿ");
  g_assert_cmpstr (query (given, "$.parts[*].name"), ==, "['2.dat']");
}

static void
test_export (void)
{
  g_autoptr (Run) whole = run_cli ("export", "3005", "-o", "a.ldr", "--overlay");
  g_autoptr (Run) lossy = run_cli ("export", "flaw-typo", "-o", "b.LDR");
  g_autofree char *text = get_file (scratch ("a.ldr"));

  g_assert_cmpint (whole->status, ==, 0);
  g_assert_cmpstr (whole->out, ==, "");
  assert_contains (text, "1 4 8 12 0 0.5 0 0 0 10.5 0 0 0 8.5 box.dat\n");
  assert_contains (text, "1 47" IN_PLACE "3005.dat\n");
  g_assert_cmpint (lossy->status, ==, 1);
  assert_contains (lossy->err, "flaw-typo.col:4");
}

static void
test_render (void)
{
  g_autoptr (Run) overlay = run_cli ("render", "3001", "-o", "a.png", "--size", "320x200");
  g_autoptr (Run) part = run_cli ("render", "3001", "-o", "b.png", "--size", "64x64", "--view", "part");
  g_autoptr (CsImage) a = load_png (scratch ("a.png"));
  g_autoptr (CsImage) b = load_png (scratch ("b.png"));

  g_assert_cmpint (overlay->status + part->status, ==, 0);
  g_assert_cmpint (a->width, ==, 320);
  g_assert_cmpint (a->height, ==, 200);
  g_assert_cmpfloat (share_of (a, HUE_GREEN), >, 0.1);
  g_assert_cmpfloat (share_of (b, HUE_GREEN), <, 0.01);
}

static void
assert_failure (Run *run, const char *reason)
{
  g_assert_cmpint (run->status, ==, 2);
  g_assert_cmpstr (run->out, ==, "");
  assert_contains (run->err, reason);
  run_free (run);
}

static void
test_failures (void)
{
  put_file ("notes/a.txt", "");
  assert_failure (run_cli ("frobnicate"), "not a command");
  assert_failure (run_cli ("info"), "TARGET");
  assert_failure (run_cli ("info", "99999"), "99999");
  assert_failure (run_cli ("info", "notes/a.txt"), ".col");
  assert_failure (run_cli ("info", "./gone.col"), "gone.col");
  assert_failure (run_cli ("list", "--library", "notes"), "Looked for");
  assert_failure (run_cli ("list", "--threads", "many"), "many");
  assert_failure (run_cli ("check", "notes"), "Looked for");
  assert_failure (run_cli ("export", "3001"), "-o");
  assert_failure (run_cli ("export", "3001", "-o", "a.obj"), ".ldr");
  assert_failure (run_cli ("export", "3001", "-o", "gone/a.ldr"), "gone/a.ldr");
  assert_failure (run_cli ("export", "flaw-bare", "-o", "a.ldr"), "no collider");
  assert_failure (run_cli ("render", "3001", "-o", "a.png", "--size", "0x5"), "--size");
  assert_failure (run_cli ("render", "3001", "-o", "a.png", "--view", "inside"), "--view");
  assert_failure (run_cli ("render", "99999", "-o", "a.png"), "99999");
}

static void
test_leocad (void)
{
  g_autofree char *leocad = g_find_program_in_path ("leocad");
  g_autoptr (Run) exported = NULL;
  g_autoptr (Run) drawn = NULL;
  g_autoptr (CsImage) image = NULL;

  if (real_data ("") == NULL)
    return;
  if (leocad == NULL) {
    g_test_skip ("LeoCAD is not installed");
    return;
  }
  exported = run_cli ("export", real_data ("custom-parts/collider/42938.col"), "-o", "a.ldr");
  drawn = run_program (
    (const char *[]){ "xvfb-run", "-a", leocad, "-l", real_data ("ldraw"), "-i", "a.png", "a.ldr", NULL });
  image = load_png (scratch ("a.png"));
  g_assert_cmpint (exported->status + drawn->status, ==, 0);
  g_assert_cmpfloat (share_of (image, HUE_RED), >, 0.02);
}

static void
test_export_col (void)
{
  const char *odd =
    "\xef\xbb\xbf" UPRIGHT "1.50 2 3 4 5 6 null\r\nrubbish\r\n9 0 0.6 0.8 0 -0.8 0.6 0 0 0 1 1 2 3 4 5 6";
  g_autoptr (Run) copy = run_cli ("export", put_file ("3005.col", odd), "-o", "copy.col");
  g_autoptr (Run) there = run_cli ("export", "3005.col", "-o", "boxes.ldr", "--overlay");
  g_autoptr (Run) back = run_cli ("export", "boxes.ldr", "-o", "back.col");
  g_autoptr (Run) bare = run_cli ("export", "flaw-bare", "-o", "none.col");
  g_autofree char *copied = get_file (scratch ("copy.col"));
  g_autofree char *converted = get_file (scratch ("back.col"));

  g_assert_cmpint (copy->status, <, 2);
  g_assert_cmpint (there->status, <, 2);
  g_assert_cmpint (back->status, <, 2);
  g_assert_cmpstr (copied, ==, odd);

  g_assert_cmpstr (converted, ==, UPRIGHT "1.5 2 3 4 5 6\n9 0 0.6 0.8 0 -0.8 0.6 0 0 0 1 1 2 3 4 5 6\n");
  g_assert_cmpint (bare->status, ==, 2);
}

static void
test_windows_1252 (void)
{
  g_autoptr (Run) run = NULL;

  put_file ("lib/parts/1.dat", "0 Ann\x92s \x93"
                               "Caf\xe9\x94\n3 16 0 0 0 1 0 0 0 1 0\n");
  run = run_cli ("list", "-l", "lib", "Ann’s", "café");
  assert_contains (run->out, "Ann’s “Café”");
}

static void
test_project_with_dat (void)
{
  g_autoptr (Run) run = NULL;

  put_file ("game/save.dat", "12 7 3\n");
  put_file ("game/assets/scenes/a.ntsn", "{\"entities\": [{\"rigidbody\": {}}]}");
  run = run_cli ("check", "game", "--json");
  assert_contains (query (run, "$.diagnostics[*].file"), "a.ntsn");
  g_assert_cmpstr (query (run, "$.checked"), ==, "[1]");
}

static void
test_many_files (void)
{
  g_autoptr (Run) folder = NULL, files = NULL, mixed = NULL;

  put_file ("lib/parts/1.dat", "3 16 0 0 0 9 0 0 0 9 9\n");
  put_file ("lib/collider/1.col", UPRIGHT "50 0 0 1 1 1\n");
  put_file ("lib/collider/2.col", "broken\n");
  put_file ("other/1.col", "");
  folder = run_cli ("check", "lib/collider");
  files = run_cli ("check", "lib/collider/1.col", "lib/collider/2.col");
  mixed = run_cli ("check", "--json", "lib/collider/2.col", "other/1.col", "flaw-twice", "lib/parts/1.dat");
  g_assert_cmpstr (files->out, ==, folder->out);
  g_assert_cmpstr (
    query (mixed, "$.diagnostics[*].code"), ==,
    "['parse-error','part-missing','collider-empty','part-missing','duplicate-box','protrudes']");
}

static void
test_unused_custom_parts (void)
{
  g_autoptr (Run) found = NULL;
  g_autoptr (Run) named = NULL;
  const char *folder = scratch (".local/share/Stud.io/CustomParts");

  put_file (".local/share/Stud.io/CustomParts/parts/.keep", "");
  found = run_cli ("list");
  named = run_cli ("list", "--library", folder);
  g_assert_cmpint (found->status, ==, 0);
  g_assert_cmpstr (found->err, ==, "");
  g_assert_cmpint (named->status, ==, 2);
  assert_contains (named->err, "is not a parts library");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/cli/list-matches-every-word", test_list);
  test_add ("/cli/info-describes-the-actor", test_info);
  test_add ("/cli/check-is-the-same-on-any-threads", test_check);
  test_add ("/cli/check-takes-what-a-folder-holds", test_check_folder);
  test_add ("/cli/given-libraries-replace-found-ones", test_libraries);
  test_add ("/cli/studios-empty-custom-parts-is-passed-over", test_unused_custom_parts);
  test_add ("/cli/export-says-what-it-left-out", test_export);
  test_add ("/cli/render-needs-no-display", test_render);
  test_add ("/cli/failures-exit-with-2-and-a-reason", test_failures);
  test_add ("/cli/leocad-draws-the-preview", test_leocad);
  test_add ("/cli/export-copies-a-col-and-turns-a-preview-back-into-one", test_export_col);
  test_add ("/cli/a-description-in-windows-1252-is-shown-and-found", test_windows_1252);
  test_add ("/cli/a-project-with-a-dat-file-is-still-a-project", test_project_with_dat);
  test_add ("/cli/many-files-are-checked-as-their-folder-is", test_many_files);
  return g_test_run ();
}
