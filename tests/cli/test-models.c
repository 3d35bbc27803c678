#include "importers/library/library.h"
#include "tests/cli/support.h"
#include "tests/render/support.h"

#define BRICK_AT(x) "1 1 " x " 0 0 1 0 0 0 1 0 0 0 1 3005.dat\n"

/* The second touches the first, and the fourth is 0.5 into the third. */
#define ROW      \
  BRICK_AT ("0") \
  BRICK_AT ("17") BRICK_AT ("60") BRICK_AT ("76.5") "1 1 120 0 0 1 0 0 0 1 0 0 0 1 flaw-bare.dat\n"

static void
test_collide (void)
{
  g_autoptr (Run) all = run_cli ("collide", put_file ("a.ldr", ROW), "--json");
  g_autoptr (Run) deep = run_cli ("collide", "a.ldr", "--tolerance", "0.25");
  g_autoptr (Run) none = run_cli ("collide", "a.ldr", "--tolerance=1", "--json");
  g_autoptr (Run) bad = run_cli ("collide", "a.ldr", "--tolerance", "-1");

  g_assert_cmpint (all->status, ==, 1);
  g_assert_cmpstr (query (all, "$.actors"), ==, "[5]");
  g_assert_cmpstr (query (all, "$.unchecked"), ==, "[1]");
  g_assert_cmpstr (query (all, "$.pairs[*].a"), ==, "[0,2]");
  g_assert_cmpstr (query (all, "$.pairs[*].b"), ==, "[1,3]");
  g_assert_cmpstr (query (all, "$.pairs[*].depth"), ==, "[0,0.5]");
  g_assert_cmpstr (query (all, "$.pairs[*].clearance"), ==, "[0,0.5]");
  g_assert_cmpstr (query (all, "$.pairs[1].normal"), ==, "[[1,0,0]]");
  g_assert_true (json_object_has_member (all->json, "seconds"));
  assert_contains (deep->out, "a.ldr:3: error: 3005.dat (Blue, line 3) and 3005.dat (Blue, line 4) overlap "
                              "by 0.5 LDU [clash]\n\nClashes: 1.");
  g_assert_cmpint (none->status, ==, 0);
  g_assert_cmpstr (query (none, "$.pairs[*]"), ==, "[]");
  g_assert_cmpint (bad->status, ==, 2);
}

static void
test_info_and_check (void)
{
  g_autoptr (Run) info =
    run_cli ("info", put_file ("sets/a.ldr", "1 1 5 0 0 0 0 -2 0 1 0 1 0 0 3005.dat"), "--json");
  g_autoptr (Run) check = NULL;

  put_file ("sets/b.ldr", BRICK_AT ("0") BRICK_AT ("1"));
  put_file ("sets/c.io", "");
  put_file ("sets/3005.col", UPRIGHT "8 12 0 0.5 10.5 8.5");
  check = run_cli ("check", "sets", "--json");
  g_assert_cmpstr (query (info, "$.actors[0].bounds"), ==, "[{'min':[-15,-4,-10],'max':[25,24,10]}]");
  g_assert_cmpstr (query (info, "$.actors[0].shapes[0].center"), ==, "[[5,12,8]]");
  g_assert_cmpstr (query (info, "$.actors[0].shapes[0].half_extents"), ==, "[[0.5,10.5,17]]");
  g_assert_cmpstr (query (check, "$.checked"), ==, "[4]");
  g_assert_cmpstr (query (check, "$.diagnostics[*].code"), ==, "['parse-error']");
}

static void
test_render (void)
{
  g_autoptr (Run) shown = run_cli ("render", put_file ("a.ldr", ROW), "-o", "a.png", "--size", "400x250");
  g_autoptr (Run) passed =
    run_cli ("render", "a.ldr", "-o", "b.png", "--size", "400x250", "--tolerance", "1");
  g_autoptr (CsImage) a = load_png (scratch ("a.png"));
  g_autoptr (CsImage) b = load_png (scratch ("b.png"));

  g_assert_cmpint (shown->status + passed->status, ==, 0);
  g_assert_cmpfloat (share_of (a, HUE_RED), >, 0.01);
  g_assert_cmpfloat (share_of (b, HUE_RED), <, 0.002);
  g_assert_cmpfloat (share_of (b, HUE_BLUE), >, 1.5 * share_of (a, HUE_BLUE));
}

static void
test_render_stress (void)
{
  g_autoptr (Run) weak =
    run_cli ("render", (CS_SAMPLE_PATH "/crane.ldr"), "--view", "stress", "-o", "a.png", "--size", "400x250");
  g_autoptr (Run) sound = run_cli ("render", put_file ("a.ldr", BRICK_AT ("0")), "--view", "stress", "-o",
                                   "b.png", "--size", "400x250");
  g_autoptr (Run) part = run_cli ("render", "3001", "--view", "stress", "-o", "c.png");
  g_autoptr (CsImage) a = load_png (scratch ("a.png"));
  g_autoptr (CsImage) b = load_png (scratch ("b.png"));

  g_assert_cmpint (weak->status + sound->status, ==, 0);
  g_assert_cmpfloat (share_of (a, HUE_RED) + share_of (a, HUE_AMBER), >, 0.003);
  g_assert_cmpfloat (share_of (b, HUE_RED) + share_of (b, HUE_AMBER), <, 0.001);
  g_assert_cmpint (part->status, ==, 2);
  assert_contains (part->err, "--view stress needs a model");
}

/* The depth of the same pair in @pairs, or NAN. */
static double
find_depth (JsonArray *pairs, JsonObject *pair)
{
  for (guint i = 0; i < json_array_get_length (pairs); i++) {
    JsonObject *other = json_array_get_object_element (pairs, i);

    if (json_object_get_int_member (other, "a") == json_object_get_int_member (pair, "a") &&
        json_object_get_int_member (other, "b") == json_object_get_int_member (pair, "b"))
      return json_object_get_double_member (other, "depth");
  }
  return NAN;
}

/* Returns how many of @these overlap by more than rounding could explain. */
static guint
assert_within (JsonArray *these, JsonArray *those)
{
  guint count = 0;

  for (guint i = 0; i < json_array_get_length (these); i++) {
    JsonObject *pair = json_array_get_object_element (these, i);
    double depth = json_object_get_double_member (pair, "depth");

    if (depth > 0.01) {
      g_assert_cmpfloat_with_epsilon (find_depth (those, pair), depth, 0.002);
      count++;
    }
  }
  return count;
}

static void
test_real_models (void)
{
  g_autoptr (GDir) dir = real_data ("") != NULL ? g_dir_open (real_data ("models"), 0, NULL) : NULL;
  guint n_models = 0, n_pairs = 0;

  if (dir == NULL)
    return;
  for (const char *name; (name = g_dir_read_name (dir)) != NULL; n_models++) {
    g_autofree char *model = g_build_filename (real_data ("models"), name, NULL);
    g_autofree char *path = g_strconcat (real_data ("expected/clashes/"), name, ".json", NULL);
    g_autofree char *text = get_file (path);
    g_autoptr (JsonNode) expected = json_from_string (text, NULL);
    g_autoptr (Run) run = run_cli ("collide", "--json", "--library", real_data ("ldraw-colliders"),
                                   "--library", real_data ("ldraw"), model);
    JsonArray *want = json_object_get_array_member (json_node_get_object (expected), "pairs");

    g_assert_cmpint (json_object_get_int_member (run->json, "actors"), ==,
                     json_object_get_int_member (json_node_get_object (expected), "parts"));
    assert_within (json_object_get_array_member (run->json, "pairs"), want);
    n_pairs += assert_within (want, json_object_get_array_member (run->json, "pairs"));
  }
  g_assert_cmpuint (n_models, ==, 59);
  g_assert_cmpuint (n_pairs, ==, 14);
}

static CsVec3
get_vector (JsonObject *object, const char *name)
{
  JsonArray *array = json_object_get_array_member (object, name);

  return cs_vec3 ((float) json_array_get_double_element (array, 0),
                  (float) json_array_get_double_element (array, 1),
                  (float) json_array_get_double_element (array, 2));
}

static void
assert_part_at (const char *file, guint index, const char *name, CsAabb expected)
{
  g_autoptr (Run) run = run_cli ("info", real_data (file), "--json");
  JsonObject *actor =
    json_array_get_object_element (json_object_get_array_member (run->json, "actors"), index);
  JsonObject *bounds = json_object_get_object_member (actor, "bounds");

  g_assert_cmpstr (json_object_get_string_member (actor, "name"), ==, name);
  assert_vec3 (get_vector (bounds, "min"), expected.min.x, expected.min.y, expected.min.z, 0.01);
  assert_vec3 (get_vector (bounds, "max"), expected.max.x, expected.max.y, expected.max.z, 0.01);
}

/* The bounds are worked out from the type 1 lines of each file's model.ldr. Every matrix below is the quarter
 * turn 0 0 -1 0 1 0 1 0 0, which takes (x, y, z) to (-z, y, x). */
static void
test_real_studio_positions (void)
{
  if (real_data ("") == NULL)
    return;

  /* A 2 x 2 slope, which spans (-20, -4, -30) to (20, 24, 10), is turned and put at (10, -24, 20). */
  assert_part_at ("scenes/studio/classic-pieces.io", 6, "3039.dat", (CsAabb){ { 0, -28, 0 }, { 40, 0, 40 } });

  /* A 2 x 4 plate, which spans (-40, -4, -20) to (40, 8, 20), is turned and put at (3.571, -40, -36.009). The
   * offsets of the two submodels around it cancel. The third is turned and put at (-46.009, 0, 6.429). */
  assert_part_at ("scenes/studio/mining-craft.io", 0, "3020.dat",
                  (CsAabb){ { -50, -44, -10 }, { 30, -32, 30 } });
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/cli/collide-lists-pairs-and-honours-the-tolerance", test_collide);
  test_add ("/cli/info-and-check-take-models", test_info_and_check);
  test_add ("/cli/render-shows-clashes-in-red", test_render);
  test_add ("/cli/render-shows-the-load-on-a-model", test_render_stress);
  test_add ("/real/models-clash-as-the-reference-says", test_real_models);
  test_add ("/real/studio-parts-stand-where-model-ldr-puts-them", test_real_studio_positions);
  return g_test_run ();
}
