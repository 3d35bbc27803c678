#include "importers/conn/conn.h"
#include "tests/cli/support.h"
#include "tests/importers/support.h"
#include "tests/render/support.h"

#define BRICK "0 My Brick\n1 16" IN_PLACE "3005.dat\n"

/* A .conn with one connector that points up, at a place on the Y axis. */
static const char *
put_conn (const char *name, CsConnectorKind kind, float y)
{
  g_autoptr (CsConnectorSet) set = cs_connector_set_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  cs_connector_set_add (set,
                        cs_connector_new (kind, CS_SOURCE_STUDIO, cs_vec3 (0, y, 0), cs_vec3 (0, -1, 0)));
  bytes = cs_conn_write (set);
  return put_bytes (name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
test_info (void)
{
  const char *model =
    put_file ("m/model.ldr", "1 4 100 0 0 1 0 0 0 -1 0 0 0 -1 3005.dat\n1 4" IN_PLACE "mine.dat\n");
  g_autoptr (Run) plain = run_cli ("info", "3005", "--json");
  g_autoptr (Run) text = run_cli ("info", "3005", "--connectors");
  g_autoptr (Run) run = NULL;

  put_file ("m/mine.dat", BRICK "0 !LDRAW_ORG Part\n" TRIANGLE);
  run = run_cli ("info", model, "--connectors", "--json");
  g_assert_cmpstr (query (plain, "$.actors[0].connectors"), ==, "[]");
  assert_contains (text->out, "Stud × 1, Socket × 1");
  g_assert_cmpstr (query (run, "$.actors[0].connectors[1]"), ==,
                   "[{'kind':'socket','position':[100,-24,0],'direction':[0,1,0],'length':4,"
                   "'origin':'studio'}]");
  g_assert_cmpstr (query (run, "$.actors[1].connectors[*].origin"), ==, "['geometry','geometry']");
}

static void
assert_check (const char *path, int status, const char *codes)
{
  g_autoptr (Run) run = run_cli ("check", path, "--json");

  g_assert_cmpstr (query (run, "$.diagnostics[*].code"), ==, codes);
  g_assert_cmpint (run->status, ==, status);
}

static void
test_check (void)
{
  const char *part = put_file ("lib/parts/a.dat", BRICK);

  put_file ("lib/collider/a.col", UPRIGHT "0 12 0 8 8 8\n");
  assert_check (part, 0, "[]");
  put_conn ("lib/connectivity/a.conn", CS_CONNECTOR_STUD, 0);
  assert_check (part, 0, "[]");
  put_conn ("lib/connectivity/a.conn", CS_CONNECTOR_STUD, -30);
  assert_check (part, 0, "['stud-stray','stud-missing']");
  put_conn ("lib/connectivity/a.conn", CS_CONNECTOR_SOCKET, 24);
  assert_check (part, 0, "['stud-missing']");
  put_file ("lib/collider/a.col", UPRIGHT "0 12 0 8 11 8\n");
  assert_check (part, 0, "['stud-missing','socket-blocked']");
  assert_check (put_file ("lib/connectivity/a.conn", ""), 0, "['connectors-empty']");
  assert_check (put_file ("lib/connectivity/a.conn", "!!HS"), 0, "['connectors-versioned']");
  assert_check (put_file ("lib/connectivity/a.conn", "\x01"), 1, "['parse-error']");
  assert_check (put_conn ("lib/connectivity/alone.conn", CS_CONNECTOR_STUD, 0), 0, "['part-missing']");
}

static void
test_stud_of_triangles (void)
{
  const char *part = put_file ("lib/parts/a.dat", "0 Peg\n1 16 0 -4 0 6 0 0 0 4 0 0 0 6 4-4cyli.dat\n");

  put_file ("lib/collider/a.col", UPRIGHT "0 -2 0 1 1 1\n");
  put_conn ("lib/connectivity/a.conn", CS_CONNECTOR_STUD, 0);
  assert_check (part, 0, "[]");
}

static void
test_collide_is_unaffected (void)
{
  const char *model = put_file ("m/model.ldr", "1 4" IN_PLACE "3005.dat\n");
  g_autoptr (Run) run = NULL;

  put_file ("m/3005.conn", "\x01");
  run = run_cli ("collide", model);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpstr (run->err, ==, "");
}

static void
test_generate (void)
{
  g_autoptr (Run) first =
    run_cli ("generate", "--connectors", "3001", "3004", "-o", scratch ("out"), "--json");
  g_autoptr (Run) cached = run_cli ("generate", "--connectors", "3001", "-o", scratch ("out"), "--json");
  g_autoptr (Run) refused = NULL;

  g_assert_cmpstr (query (first, "$.parts[*].connectors"), ==, "[19,5]");
  g_assert_cmpstr (query (cached, "$.kept"), ==, "[1]");
  g_assert_false (g_file_test (scratch ("out/3001.col"), G_FILE_TEST_EXISTS));
  put_conn ("out/3001.conn", CS_CONNECTOR_STUD, 0);
  refused = run_cli ("generate", "--connectors", "3001", "-o", scratch ("out"));
  g_assert_cmpint (refused->status, ==, 1);
  assert_contains (refused->err, "--replace");
}

static void
test_render (void)
{
  g_autoptr (Run) run = run_cli ("render", "3001", "--connectors", "--view", "part", "-o", scratch ("a.png"));
  g_autoptr (CsImage) image = load_png (scratch ("a.png"));

  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpfloat (share_of (image, HUE_BLUE), >, 0.01);
}

static void
test_real_parts (void)
{
  static const char *const parts[][2] = {
    { "3001", "Stud × 8, Socket × 11\n" },
    { "3701", "Stud × 4, Socket × 10, Post × 3, Pin hole × 3, Bar hole × 4\n" },
    { "3673", "Pin × 2, Bar hole × 1\n" },
    { "2780", "Pin × 2, Bar hole × 1\n" },
    { "4085c", "Stud × 1, Socket × 1, Clip × 1\n" },
    { "87087", "Stud × 2, Socket × 1, Bar hole × 1\n" },
    { "3705", "Axle × 1\n" },
    { "32123a", "Axle hole × 1\n" },
    { "3820", "  Clip × 1\n" },
  };
  const char *library = real_data ("ldraw");

  for (guint i = 0; library != NULL && i < G_N_ELEMENTS (parts); i++) {
    g_autoptr (Run) run = run_cli ("info", parts[i][0], "--connectors", "--library", library);

    assert_contains (run->out, parts[i][1]);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/connectors/info-lists-them-in-the-scenes-space", test_info);
  test_add ("/connectors/check-holds-them-against-part-and-collider", test_check);
  test_add ("/connectors/a-stud-needs-no-primitive", test_stud_of_triangles);
  test_add ("/connectors/a-broken-conn-does-not-fail-collide", test_collide_is_unaffected);
  test_add ("/connectors/generate-writes-and-keeps-files", test_generate);
  test_add ("/connectors/render-draws-them", test_render);
  test_add ("/connectors/real-parts-are-marked-as-a-person-would", test_real_parts);
  return g_test_run ();
}
