#include "tests/cli/support.h"

#include <math.h>
#include <string.h>

#define PLACE "\"transform\": {\"position\": [10, 0, 0], \"rotation\": [0, 90, 0], \"scale\": [-2, 3, 4]}"
#define BODY "\"rigidbody\": {\"isStatic\": true}"
#define TRANSFORM(x, y, z, scale)                                     \
  "\"bevy_transform::Transform\": (translation: (" #x ", " #y ", " #z \
  "), rotation: (0, 0, 0, 1), scale: " scale ")"
#define STATIC_BALL "\"avian3d::RigidBody\": Static, \"avian3d::ColliderConstructor\": Sphere(radius: 1.0)"

static const char *
put_ntsn (const char *name, const char *entities)
{
  g_autofree char *text = g_strdup_printf ("{\"entities\": [%s]}", entities);

  return put_file (name, text);
}

/* Each argument is the components of an entity, whose ids count from 1. */
#define put_ron(name, ...) put_entities (name, (const char *[]){ __VA_ARGS__, NULL })

static const char *
put_entities (const char *name, const char *const *entities)
{
  g_autoptr (GString) text = g_string_new ("(resources: {}, entities: {\n");

  for (guint i = 0; entities[i] != NULL; i++)
    g_string_append_printf (text, "%u: (components: {%s}),\n", i + 1, entities[i]);
  g_string_append (text, "})\n");
  return put_file (name, text->str);
}

static void
assert_numbers (const Run *run, const char *path, const char *expected)
{
  g_auto (GStrv) got = g_strsplit_set (query (run, path), "[],", -1);
  g_auto (GStrv) wanted = g_strsplit (expected, " ", -1);
  guint count = 0;

  for (char **word = got; *word != NULL; word++) {
    if (**word == '\0')
      continue;
    g_assert_nonnull (wanted[count]);
    g_assert_cmpfloat_with_epsilon (g_ascii_strtod (*word, NULL), g_ascii_strtod (wanted[count], NULL), 2e-4);
    count++;
  }
  g_assert_null (wanted[count]);
}

static const char *
put_worked_example (void)
{
  return put_ntsn ("example.ntsn",
                   "{" PLACE ", " BODY ", \"collidable\": {\"type\": \"Box\", \"center\": [1, 1, 1], "
                   "\"halfExtent\": [0.5, 1, 1.5], \"rotation\": [0, 0, 90]}},"
                   "{" PLACE ", " BODY ", \"collidable\": [{\"type\": \"Sphere\", \"center\": [1, 1, 1], "
                   "\"radius\": 0.5}]},"
                   "{" PLACE ", \"collidable\": {\"type\": \"Capsule\", \"base\": [1, 0, 0], "
                   "\"tip\": [1, 1, 0], \"radius\": 0.25}}");
}

static void
assert_worked_example (const char *path)
{
  g_autoptr (Run) run = run_cli ("info", "--json", path);

  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpstr (query (run, "$.actors[*].health"), ==, "['solid','solid','trigger']");
  assert_numbers (run, "$.actors[0].shapes[0].center", "14 3 -2");
  assert_numbers (run, "$.actors[0].shapes[0].half_extents", "1 3 6");
  assert_numbers (run, "$.actors[0].shapes[0].axes", "0 1 0 0 0 1 1 0 0");
  assert_numbers (run, "$.actors[1].shapes[0].center", "14 3 -2");
  assert_numbers (run, "$.actors[1].shapes[0].radius", "2");
  assert_numbers (run, "$.actors[2].shapes[0].base", "10 0 -2");
  assert_numbers (run, "$.actors[2].shapes[0].tip", "10 3 -2");
  assert_numbers (run, "$.actors[2].shapes[0].radius", "1");
}

static void
test_ntsn_scaling (void)
{
  assert_worked_example (put_worked_example ());
}

static void
test_ntsn_rotation_and_defaults (void)
{
  g_autoptr (Run) run = run_cli (
    "info", "--json",
    put_ntsn ("a.ntsn", "{\"transform\": {\"rotation\": [30, 45, 60]}, \"collidable\": {\"type\": \"Box\"}},"
                        "{\"collidable\": {\"type\": \"Sphere\"}}, {\"collidable\": {\"type\": \"Capsule\"}},"
                        "{\"collidable\": {\"type\": \"Box\", \"center\": [0, 1, 0]}}, {" BODY "}"));

  assert_numbers (run, "$.actors[0].shapes[0].axes",
                  "0.3536 0.9268 0.1268 -0.6124 0.1268 0.7803 0.7071 -0.3536 0.6124");
  assert_numbers (run, "$.actors[0].shapes[0].half_extents", "0.5 0.5 0.5");
  assert_numbers (run, "$.actors[1].shapes[0].radius", "0.5");
  assert_numbers (run, "$.actors[2].shapes[0].base", "0 0.25 0");
  assert_numbers (run, "$.actors[2].shapes[0].tip", "0 0.75 0");
  g_assert_cmpstr (query (run, "$.diagnostics[*].code"), ==, "['invalid-size','collider-missing']");
}

/* Every plane of a convex shape has all its other faces behind it, so its tree is a chain. */
static void
test_deep_3do (void)
{
  g_autoptr (GString) cone = g_string_new (NULL);
  g_autoptr (Run) run = NULL;

  for (int i = 0; i < 60; i++)
    g_string_append_printf (cone, "3 16 0 -100 0 %f 0 %f %f 0 %f\n", 100 * cos (i * G_PI / 30),
                            100 * sin (i * G_PI / 30), 100 * cos ((i + 1) * G_PI / 30),
                            100 * sin ((i + 1) * G_PI / 30));
  run = run_cli ("export", put_file ("cone.dat", cone->str), "--no-auto-planes", "-o", scratch ("cone.3do"));
  g_assert_cmpint (run->status, ==, 1);
  assert_contains (run->err, "is 60 deep");
}

static void
test_ntsn_older (void)
{
  const char *unsure = put_ntsn (
    "b.ntsn", "{\"transform\": {\"rotation\": [0, 1.570796, 0]}, \"collidable\": {\"type\": \"Sphere\", "
              "\"center\": [1, 0, 0], \"radius\": 1}}");
  g_autoptr (Run) modern = run_cli ("info", "--json", unsure);
  g_autoptr (Run) older = run_cli ("info", "--json", "--older", unsure);
  g_autoptr (Run) folder = run_cli ("check", "--json", "--older", scratch (""));
  g_autoptr (Run) fitted = NULL;

  g_assert_cmpstr (query (modern, "$.diagnostics[*].code"), ==, "['angles-look-like-radians']");
  g_assert_cmpstr (query (folder, "$.diagnostics[*].code"), ==, "[]");
  assert_numbers (older, "$.actors[0].shapes[0].center", "0 0 -1");

  put_file ("game/assets/m.ntmh", "{\"vertices\": [{\"position\": [0, 0, 0]}, {\"position\": [2, 0, 6]}, "
                                  "{\"position\": [0, 4, 0]}]}");
  put_file ("game/assets/m.ntmd", "{\"primitives\": [{\"meshPath\": \"assets/m.ntmh\"}]}");
  fitted =
    run_cli ("info", "--json",
             put_ntsn ("game/assets/scenes/c.ntsn", "{\"renderable\": {\"modelPath\": \"assets/m.ntmd\"}, "
                                                    "\"collidable\": {\"type\": \"AABB\"}}"));
  assert_numbers (fitted, "$.actors[0].triangles", "1");
  assert_numbers (fitted, "$.actors[0].shapes[0].half_extents", "1 2 3");
}

/* The picture in a report on the project "game", as its address. */
static char *
get_report_picture (const char *option)
{
  g_autoptr (Run) run = run_cli ("report", "--library", "game", "-o", "r.html", option);
  g_autofree char *page = get_file (scratch ("r.html"));
  const char *start = strstr (page, "data:image/png");

  g_assert_cmpint (run->status, ==, 0);
  g_assert_nonnull (start);
  return g_strndup (start, strcspn (start, "\""));
}

static void
test_report_older (void)
{
  static const char plank[] = "{\"transform\": {\"rotation\": [0, %s, 0]}, " BODY
                              ", \"collidable\": {\"type\": \"Box\", \"halfExtent\": [4, 1, 1]}}";
  g_autofree char *in_radians = g_strdup_printf (plank, "1.5707964");
  g_autofree char *in_degrees = g_strdup_printf (plank, "90");
  g_autofree char *older = NULL, *misread = NULL, *turned = NULL;

  put_ntsn ("game/a.ntsn", in_radians);
  older = get_report_picture ("--older");
  misread = get_report_picture (NULL);
  put_ntsn ("game/a.ntsn", in_degrees);
  turned = get_report_picture (NULL);
  g_assert_false (g_str_equal (older, misread));
  g_assert_true (g_str_equal (older, turned));
}

static void
test_ron_syntax (void)
{
  g_autoptr (Run) run = run_cli (
    "info", "--json",
    put_file (
      "a.scn.ron",
      "#![enable(implicit_some)]\n/* a /* nested */ comment */ Scene(resources: {\"x::Y\": {(1, 'a'): "
      "[inf, -inf, NaN, None, Some(0b11), '\\'']}}, r#entities: { 0xFF_u64: (components: { // why\n"
      "\"bevy_ecs::Name\": r#\"say \"hi\"\"#, \"bevy_transform::Transform\": Transform(translation: (x: "
      "1_0.0f32, y: .5, "
      "z: -2e0), rotation: (0, 0, 0, 1,), scale: (1, 2, 1)), " STATIC_BALL ",},),},)"));

  g_assert_cmpstr (query (run, "$.actors[*].name"), ==, "['say \\'hi\\'']");
  g_assert_cmpstr (query (run, "$.actors[0].shapes[*].type"), ==, "['ellipsoid']");
  assert_numbers (run, "$.actors[0].shapes[0].center", "10 0.5 -2");
  assert_numbers (run, "$.actors[0].shapes[0].radii", "1 2 1");
}

static void
test_bevy_components (void)
{
  g_autoptr (Run) run = run_cli (
    "info", "--json",
    put_ron (
      "a.scn.ron",
      TRANSFORM (
        1, 0, 0,
        "(1, 1, 1)") ", \"bevy_ecs::ChildOf\": (2), \"avian3d::Sensor\": (), "
                     "\"avian3d::ColliderConstructor\": Cuboid(x_length: 1, y_length: 2, z_length: 3)",
      TRANSFORM (0, 5, 0, "(2, 2, 2)") ", \"avian3d::RigidBody\": Static",
      "\"avian3d::ColliderDisabled\": (), \"avian3d::ColliderConstructor\": Capsule(radius: 0.5, height: 2)",
      "\"avian3d::RigidBody\": Dynamic, \"a::ColliderPrefab\": FromMesh",
      "\"avian3d::ColliderConstructor\": Cylinder(radius: 1, height: 1)"));

  g_assert_cmpstr (query (run, "$.actors[*].health"), ==, "['trigger','none','inactive','warning','solid']");
  g_assert_cmpstr (query (run, "$.diagnostics[*].code"), ==, "['collider-disabled','unsupported-shape']");
  assert_numbers (run, "$.actors[0].shapes[0].center", "2 5 0");
  assert_numbers (run, "$.actors[0].shapes[0].half_extents", "1 2 3");
  assert_numbers (run, "$.actors[2].shapes[0].tip", "0 1 0");
  g_assert_cmpstr (query (run, "$.actors[4].shapes[*].type"), ==, "['convex']");
}

/* Version 1 of our own components, as users have them stored. */
static void
test_own_format_and_health (void)
{
#define OWN(shapes) "\"colliderscope::ColliderDesc\": (shapes: [" shapes "], enabled: true, trigger: false)"
  const char *path =
    put_ron ("own/a.scn.ron",
             OWN ("Box(center: (0, 0, 0), rotation: (0, 0, 0, 1), half_extents: (1, 2, 3)), "
                  "Capsule(base: (0, 0, 0), tip: (0, 1, 0), radius: 1), Mesh(sources: [File(path: "
                  "\"m.ntmh\")])") ", "
                                   "\"colliderscope::RigidBodyDesc\": (kind: Kinematic, enabled: true), "
                                   "\"colliderscope::RenderedMeshes\": ([File(path: \"m.ntmh\")])",
             OWN ("Sphere(center: (0, 0, 0), radius: -1)"), OWN ("Sphere(center: (0, 0, 0), radius: NaN)"),
             OWN ("Sphere(center: (0, 0, 0), radius: 501)"), OWN ("Mesh(sources: [])"),
             OWN ("Mesh(sources: [File(path: \"gone.obj\")])"),
             TRANSFORM (0, 0, 0, "(0, 0, 0)") ", " OWN ("Sphere(center: (0, 0, 0), radius: 1)"));
  g_autoptr (Run) run = NULL;

  put_file ("own/m.ntmh", "{\"vertices\": [{\"position\": [0, 0, 0]}, {\"position\": [2, 0, 0]}, "
                          "{\"position\": [0, 4, 0]}], \"indices\": [0, 1, 2]}");
  run = run_cli ("info", "--json", path);
  g_assert_cmpstr (query (run, "$.actors[0].shapes[*].type"), ==, "['box','capsule','mesh']");
  assert_numbers (run, "$.actors[0].triangles", "1");
  g_assert_cmpstr (query (run, "$.actors[*].health"), ==,
                   "['solid','error','error','warning','error','error','warning']");
  g_assert_cmpstr (query (run, "$.diagnostics[*].code"), ==,
                   "['unresolved-reference','invalid-size','invalid-size','oversized','mesh-empty',"
                   "'not-hydrated']");
}

static void
test_only_dynamic_bodies_clash (void)
{
  g_autoptr (Run) run = run_cli (
    "collide", "--json",
    put_ron ("a.scn.ron", STATIC_BALL, STATIC_BALL,
             TRANSFORM (0, 1.5, 0, "(1, 1, 1)") ", \"avian3d::RigidBody\": Dynamic, "
                                                "\"avian3d::ColliderConstructor\": Sphere(radius: 1)",
             "\"avian3d::RigidBody\": Dynamic, \"avian3d::Sensor\": (), \"avian3d::ColliderConstructor\": "
             "Sphere(radius: 1)"));

  assert_numbers (run, "$.pairs[*].a", "0 1");
  assert_numbers (run, "$.pairs[*].b", "2 2");
  assert_numbers (run, "$.pairs[*].depth", "0.5 0.5");
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (Run) checked = run_cli ("check", path);
  g_autoptr (Run) exported = run_cli ("export", path, "-o", scratch ("refused.scn.ron"));

  g_assert_cmpint (checked->status, ==, 1);
  assert_contains (checked->out, cause);
  g_assert_cmpint (exported->status, ==, 2);
  g_assert_false (g_file_test (scratch ("refused.scn.ron"), G_FILE_TEST_EXISTS));
}

static void
test_bad_scenes (void)
{
  g_autoptr (Run) typed =
    run_cli ("check", put_ntsn ("t.ntsn", "{},\n{\"transform\": {\"position\": \"up\"}}"));

  assert_refused (put_ron ("c.scn.ron", "\"bevy_hierarchy::Parent\": (2)", "\"bevy_hierarchy::Parent\": (1)"),
                  "reference-loop");
  assert_refused (put_file ("old.scn.ron", "[(entity: 0, components: [])]"), "Bevy 0.8");
  assert_refused (put_file ("cut.ntsn", "{\"entities\": [\n{\"name\": }]}"), "cut.ntsn:2");
  assert_refused (put_file ("type.ntsn", "{\"entities\": 3}"), "entities");
  assert_refused (
    put_file ("new.scn.ron", "(resources: {\"colliderscope::SceneFormat\": (version: 99)}, entities: {})"),
    "later release");
  g_assert_cmpint (typed->status, ==, 1);
  assert_contains (typed->out, "t.ntsn:2");
  assert_contains (typed->out, "position");
}

static void
convert (const char *from, const char *to, const char *remark)
{
  g_autoptr (Run) run = run_cli ("export", from, "-o", scratch (to));

  g_assert_cmpint (run->status, <, 2);
  assert_contains (run->err, remark);
}

static void
test_conversions (void)
{
  g_autoptr (Run) in_metres = NULL;
  g_autoptr (Run) back = NULL;

  convert (put_worked_example (), "b.scn.ron", "");
  assert_worked_example (scratch ("b.scn.ron"));
  convert (scratch ("b.scn.ron"), "c.ntsn", "");
  assert_worked_example (scratch ("c.ntsn"));
  convert (scratch ("c.ntsn"), "d.col", "left out: 2");
  convert (scratch ("c.ntsn"), "d.ldr", "left out: 2");

  convert (put_file ("e.col", UPRIGHT "2500 -5000 7500 250 500 750\n"), "e.ntsn", "");
  in_metres = run_cli ("info", "--json", scratch ("e.ntsn"));
  assert_numbers (in_metres, "$.actors[0].shapes[0].center", "1 2 -3");
  assert_numbers (in_metres, "$.actors[0].shapes[0].half_extents", "0.1 0.2 0.3");
  convert (scratch ("e.ntsn"), "f.col", "");
  back = run_cli ("info", "--json", scratch ("f.col"));
  assert_numbers (back, "$.actors[0].shapes[0].center", "2500 -5000 7500");
}

static void
test_previews_and_compounds (void)
{
  g_autoptr (Run) boxes = NULL;
  g_autoptr (Run) body = NULL;

  convert (put_file ("p.ldr", "1 4 2500 0 0 250 0 0 0 500 0 0 0 750 box.dat\n"), "p.scn.ron", "");
  boxes = run_cli ("info", "--json", scratch ("p.scn.ron"));
  assert_numbers (boxes, "$.actors[0].shapes[0].center", "1 0 0");
  assert_numbers (boxes, "$.actors[0].shapes[0].half_extents", "0.1 0.2 0.3");

  convert (put_ron ("q.scn.ron", "\"avian3d::RigidBody\": Dynamic",
                    TRANSFORM (0, 1, 0, "(1, 1, 1)") ", \"bevy_ecs::ChildOf\": (1), "
                                                     "\"avian3d::ColliderConstructor\": Sphere(radius: 1)",
                    STATIC_BALL),
           "q.ntsn", "");
  body = run_cli ("collide", "--json", scratch ("q.ntsn"));
  assert_numbers (body, "$.pairs[*].a", "0");
  assert_numbers (body, "$.pairs[*].depth", "1");
}

static void
test_many_actors (void)
{
  g_autoptr (GString) text = g_string_new ("(entities: {");
  g_autoptr (Run) run = NULL;

  /* One chain of parents, each child before its parent. */
  for (guint i = 1; i <= 100000; i++)
    g_string_append_printf (
      text, "%u: (components: {" TRANSFORM (3, 0, 0, "(1, 1, 1)") ", " STATIC_BALL "%s%u%s}),\n", i,
      i < 100000 ? ", \"bevy_hierarchy::Parent\": (" : "/*", i + 1, i < 100000 ? ")" : "*/");
  g_string_append (text, "})");
  run = run_cli ("collide", "--json", put_file ("many.scn.ron", text->str));
  g_assert_cmpint (run->status, ==, 0);
  assert_numbers (run, "$.actors", "100000");
}

static void
assert_saves_back (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *original = get_file (path);
  g_autofree char *copy_name = g_strconcat ("real/copy-", name, NULL);
  g_autofree char *own_name = g_strconcat ("real/", name, NULL);
  g_autofree char *copy = NULL;

  convert (put_file (own_name, original), copy_name, "");
  copy = get_file (scratch (copy_name));
  g_assert_cmpstr (copy, ==, original);
}

static guint
count_items (const char *list, const char *item)
{
  guint count = 0;

  for (const char *at = strstr (list, item); at != NULL; at = strstr (at + 1, item))
    count++;
  return count;
}

static void
check_real_ntsn (char **row)
{
  g_autofree char *path = g_build_filename (real_data ("scenes/ntsn"), row[0], NULL);
  g_autoptr (Run) run = run_cli ("info", "--json", path);
  guint64 n_colliders = 0;

  if (*row[1] == '\0') {
    g_assert_cmpstr (query (run, "$.diagnostics[*].line"), ==, "[44]");
    assert_contains (query (run, "$.diagnostics[*].message"), "olumn 10");
    return;
  }
  for (const char *at = strchr (row[2], ':'); at != NULL; at = strchr (at + 1, ':'))
    n_colliders += g_ascii_strtoull (at + 1, NULL, 10);
  g_assert_cmpint (run->status, ==, 0);
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (run->json, "actors")), ==,
                    g_ascii_strtoull (row[1], NULL, 10));
  g_assert_cmpuint (count_items (query (run, "$.actors[*].shapes"), "'type'"), ==, n_colliders);
  if (g_str_equal (query (run, "$.diagnostics[*]"), "[]"))
    g_assert_cmpuint (count_items (query (run, "$.actors[*].health"), "trigger"), ==,
                      g_ascii_strtoull (row[5], NULL, 10));
  assert_saves_back (path);
}

static void
test_real_ntsn (void)
{
  const char *table = real_data ("expected/ntsn.tsv");
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (table == NULL)
    return;
  text = get_file (table);
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, 1 + 35);
  for (guint i = 1; lines[i] != NULL; i++) {
    g_auto (GStrv) row = g_strsplit (lines[i], "\t", -1);

    check_real_ntsn (row);
  }
}

static void
test_real_ron (void)
{
  const char *folder = real_data ("scenes/ron");
  g_autoptr (Run) found = NULL;
  g_auto (GStrv) paths = NULL;

  if (folder == NULL)
    return;
  found = run_program ((const char *[]){ "/usr/bin/find", folder, "-name", "*.scn.ron", NULL });
  paths = g_strsplit (g_strchomp (found->out), "\n", -1);
  g_assert_cmpuint (g_strv_length (paths), >, 1);
  for (char **path = paths; *path != NULL; path++) {
    g_autoptr (Run) run = run_cli ("check", *path);

    if (strstr (run->out, "Bevy 0.8") != NULL) {
      assert_contains (*path, "bevy-0.8");
    } else {
      g_assert_cmpint (run->status, ==, 0);
      assert_saves_back (*path);
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/ntsn/scales-as-the-physics-does", test_ntsn_scaling);
  test_add ("/ntsn/rotation-order-and-defaults", test_ntsn_rotation_and_defaults);
  test_add ("/3do/an-export-that-is-too-deep-says-so", test_deep_3do);
  test_add ("/ntsn/older-dialects", test_ntsn_older);
  test_add ("/ntsn/a-report-draws-the-dialect-that-it-checks", test_report_older);
  test_add ("/ntsn/real-scenes-open-and-save-back", test_real_ntsn);
  test_add ("/ron/syntax", test_ron_syntax);
  test_add ("/ron/bevy-components", test_bevy_components);
  test_add ("/ron/version-1-and-its-health", test_own_format_and_health);
  test_add ("/ron/real-scenes-open-and-save-back", test_real_ron);
  test_add ("/scene/only-dynamic-bodies-clash", test_only_dynamic_bodies_clash);
  test_add ("/scene/bad-files-name-the-cause", test_bad_scenes);
  test_add ("/scene/converts-units-and-axes", test_conversions);
  test_add ("/scene/converts-previews-and-compound-bodies", test_previews_and_compounds);
  test_add ("/scene/a-chain-of-100000-actors", test_many_actors);
  return g_test_run ();
}
