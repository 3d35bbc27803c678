/* Scenes are read as the engines read them, and written so that the engines can load them. */
#include "tests/cli/support.h"

#include <string.h>

#define ENTITY(id, components) #id ": (components: {" components "}),\n"
#define SCENE(entities) "(resources: {}, entities: {\n" entities "})\n"
#define POSE(place, turn, scale)                                                                   \
  "\"bevy_transform::components::transform::Transform\": (translation: " place ", rotation: " turn \
  ", scale: " scale "), "
#define AT(place) POSE (place, "(0, 0, 0, 1)", "(1, 1, 1)")
#define QUARTER_TURN "(0, 0, 0.70710678, 0.70710678)"
#define BODY(kind) "\"avian3d::dynamics::rigid_body::RigidBody\": " #kind ", "
#define SHAPE(text) "\"avian3d::collision::collider::constructor::ColliderConstructor\": " text ", "
#define CUBE "Cuboid(x_length: 1, y_length: 1, z_length: 1)"
#define PROBE(id, place) ENTITY (id, AT (place) BODY (Dynamic) SHAPE ("Sphere(radius: 0.05)"))
#define LAYERS(memberships, filters)                                                        \
  "\"avian3d::collision::collider::layers::CollisionLayers\": (memberships: (" #memberships \
  "), filters: (" #filters ")), "

static const char *
ask (const char *command, const char *path, const char *question)
{
  g_autoptr (Run) run = run_cli (command, "--json", path);

  return query (run, question);
}

/* The second actor of each clash. */
#define assert_hit(entities, actors) \
  g_assert_cmpstr (ask ("collide", put_file ("a.scn.ron", SCENE (entities)), "$.pairs[*].b"), ==, actors)

static char *
export_text (const char *target, const char *name, const char *option, const char *remark)
{
  g_autoptr (Run) run = run_cli ("export", target, "-o", name, option);

  g_assert_cmpint (run->status, ==, 0);
  assert_contains (run->err, remark);
  return get_file (scratch (name));
}

static guint
count_of (const char *text, const char *word)
{
  guint count = 0;

  for (const char *p = text; (p = strstr (p, word)) != NULL; p++)
    count++;
  return count;
}

static void
test_layers (void)
{
  assert_hit (ENTITY (1, BODY (Dynamic) SHAPE (CUBE) LAYERS (2, 5)) ENTITY (2, SHAPE (CUBE) LAYERS (4, 1))
                ENTITY (3, SHAPE (CUBE) LAYERS (4, 2)) ENTITY (4, SHAPE (CUBE))
                  ENTITY (5, SHAPE (CUBE) LAYERS (8, 4294967295)),
              "[2,3]");
  assert_hit (ENTITY (1, BODY (Dynamic) SHAPE (CUBE) LAYERS (2, 4)) ENTITY (2, SHAPE (CUBE)), "[]");
}

static void
test_child_scale (void)
{
  assert_hit (ENTITY (1, POSE ("(0, 0, 0)", "(0, 0, 0, 1)", "(6, 1, 1)"))
                ENTITY (2, POSE ("(1, 0, 0)", QUARTER_TURN, "(1, 1, 1)")
                             SHAPE (CUBE) "\"bevy_ecs::hierarchy::ChildOf\": (1)") PROBE (3, "(8, 0, 0)")
                  PROBE (4, "(6, 2, 0)"),
              "[3]");
  assert_hit (ENTITY (1, POSE ("(0, 0, 0)", "(0, 0, 0, 1)", "(6, 1, 1)")
                           SHAPE ("Compound([((0, 0, 0), " QUARTER_TURN ", " CUBE
                                  "), ((0, 0, 9), (0, 0, 0, 1), Sphere(radius: 1))])")) PROBE (2, "(2, 0, 0)")
                PROBE (3, "(0, 2, 0)") PROBE (4, "(5, 0, 9)") PROBE (5, "(0, 2, 9)"),
              "[2,3]");
}

static void
test_mirror (void)
{
  assert_hit (
    ENTITY (1, POSE ("(0, 0, 0)", "(0, 0, 0, 1)", "(1, -2, 1)") SHAPE ("Cone(radius: 1, height: 1)"))
      PROBE (2, "(0.8, 0.9, 0)") PROBE (3, "(0.8, -0.9, 0)"),
    "[2]");
}

static void
test_foreign (void)
{
  assert_hit (ENTITY (1, SHAPE (CUBE) "\"game::Sensor\": (range: 1), \"game::ColliderDisabled\": (), "
                                      "\"game::Transform\": 7, \"game::RigidBody\": Soft")
                PROBE (2, "(0, 0, 0)"),
              "[1]");
  g_assert_cmpstr (ask ("check", "a.scn.ron", "$.diagnostics[*].code"), ==, "[]");
}

static void
test_older (void)
{
  const char *path = put_file (
    "a.scn.ron",
    SCENE (
      ENTITY (4, AT ("(x: 4, y: 0, z: 0)") "\"bevy_rapier3d::dynamics::rigid_body::RigidBody\": Fixed")
        ENTITY (9, AT ("(x: 1, y: 0, z: 0)") SHAPE (
                     CUBE) "\"bevy_hierarchy::components::parent::Parent\": ((generation: 0, index: 4))")
          ENTITY (
            2, SHAPE (CUBE) "\"bevy_rapier3d::dynamics::rigid_body::RigidBody\": KinematicVelocityBased")));

  g_assert_cmpstr (ask ("info", path, "$.diagnostics[*].code"), ==, "[]");
  g_assert_cmpstr (ask ("info", path, "$.actors[1].shapes[0].center"), ==, "[[5,0,0]]");
}

static void
test_export (void)
{
  g_autofree char *plain = export_text ("3039", "plain.scn.ron", NULL, "will not load");
  g_autofree char *direct = export_text ("3039", "direct.scn.ron", "--avian", "");
  g_autofree char *stripped = export_text ("plain.scn.ron", "stripped.scn.ron", "--avian", "Rendered meshes");
  g_autoptr (Run) refused = run_cli ("export", "3039", "-o", "a.ntsn", "--avian");

  assert_contains (plain, "colliderscope::ColliderDesc");
  g_assert_null (strstr (direct, "colliderscope"));
  g_assert_null (strstr (stripped, "colliderscope"));
  assert_contains (direct, "ColliderConstructor\": Compound([");
  assert_contains (direct, "RigidBody\": Static");
  g_assert_cmpstr (ask ("info", "direct.scn.ron", "$.actors[0].shapes[*].center"), ==,
                   ask ("info", "plain.scn.ron", "$.actors[0].shapes[*].center"));
  g_assert_cmpstr (ask ("info", "stripped.scn.ron", "$.actors[0].shapes[*].half_extents"), ==,
                   ask ("info", "plain.scn.ron", "$.actors[0].shapes[*].half_extents"));
  g_assert_cmpint (refused->status, ==, 2);
}

static void
test_export_mirrored (void)
{
  const char *path = put_file (
    "own.scn.ron", SCENE (ENTITY (1, POSE ("(0, 0, 0)", "(0, 0, 0, 1)",
                                           "(-2, 1, 1)") "\"colliderscope::ColliderDesc\": (shapes: "
                                                         "[Box(center: (3, 0, 0), half_extents: (1, 1, 1))])")
                            PROBE (2, "(-7.5, 0, 0)") PROBE (3, "(7.5, 0, 0)")));

  g_free (export_text (path, "avian.scn.ron", "--avian", ""));
  g_assert_cmpstr (ask ("collide", path, "$.pairs[*].b"), ==, "[1]");
  g_assert_cmpstr (ask ("collide", "avian.scn.ron", "$.pairs[*].b"), ==, "[1]");
}

static void
test_split (void)
{
  const char *path =
    put_file ("a.scn.ron",
              SCENE (ENTITY (1, BODY (Dynamic) SHAPE ("Compound([((1, 0, 0), (0, 0, 0, 1), " CUBE
                                                      "), ((4, 0, 0), (0, 0, 0, 1), Sphere(radius: 1))])"))));
  g_autofree char *brick = export_text ("3005", "brick.ntsn", NULL, "entities of their own");
  g_autofree char *body = export_text (path, "body.ntsn", NULL, "will not move as one");

  g_assert_cmpuint (count_of (brick, "\"collidable\": {"), ==, 8);
  g_assert_cmpuint (count_of (brick, "\"collidable\""), ==, 8);
  g_assert_cmpuint (count_of (body, "\"isStatic\": false"), ==, 2);
  g_assert_cmpstr (ask ("info", "body.ntsn", "$.actors[*].shapes[*].center"), ==, "[[1,0,0],[4,0,0]]");
}

static void
test_strings (void)
{
  const char *path = put_file (
    "a.scn.ron", SCENE (ENTITY (1, "\"bevy_ecs::name::Name\": \"2\\\" a\\\\b\\tc\", " SHAPE (CUBE))));
  g_autofree char *text = export_text (path, "a.ntsn", NULL, "quotes or backslashes");

  g_assert_null (strchr (text, '\\'));
  assert_contains (text, "\"2'' a/b c\"");
}

static void
test_array (void)
{
  static const char text[] =
    "{\"entities\": [{},\n{\"collidable\": [{\"type\": \"Box\"}, {\"type\": \"Sphere\"}]}]}";
  g_autofree char *copy = export_text (put_file ("a.ntsn", text), "b.ntsn", NULL, "");

  g_assert_cmpstr (copy, ==, text);
  g_assert_cmpstr (ask ("check", "a.ntsn", "$.diagnostics[*].code"), ==, "['engine-refuses']");
  g_assert_cmpstr (ask ("check", "a.ntsn", "$.diagnostics[*].line"), ==, "[2]");
}

static void
test_stray_byte (void)
{
  g_autofree char *text =
    export_text (put_file ("a.ntsn", "{\"entities\": [{\"name\": \"Tür\"}, {\"name\": \"Caf\xe9\"}]}"),
                 "a.scn.ron", NULL, "");

  assert_contains (text, "\"Tür\"");
  assert_contains (text, "\"Café\"");
}

static void
test_unique_names (void)
{
  const char *twins =
    put_file ("twins.ntsn", "{\"entities\": [\n{\"name\": \"a\"},\n{\"name\": \"a\"}, {}, {}]}");
  g_autoptr (Run) exported =
    run_cli ("export", put_file ("a.ldr", "1 4" IN_PLACE "3005.dat\n1 4 40 0 0 1 0 0 0 1 0 0 0 1 3005.dat\n"),
             "-o", "a.ntsn");
  g_autoptr (Run) run = run_cli ("info", "a.ntsn", "--json");
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  JsonArray *actors = json_object_get_array_member (run->json, "actors");

  g_assert_cmpuint (json_array_get_length (actors), >, 4);
  for (guint i = 0; i < json_array_get_length (actors); i++)
    g_assert_true (g_hash_table_add (
      names, (gpointer) json_object_get_string_member (json_array_get_object_element (actors, i), "name")));
  g_assert_cmpint (exported->status, ==, 0);
  g_assert_cmpstr (ask ("check", twins, "$.diagnostics[*].code"), ==, "['engine-refuses']");
  g_assert_cmpstr (ask ("check", twins, "$.diagnostics[*].line"), ==, "[3]");
}

static void
test_entity_limit (void)
{
  g_autoptr (GString) boxes = g_string_new (NULL);

  for (int n = 1; n <= 4097; n++) {
    g_autoptr (Run) exported = NULL;
    g_autoptr (Run) checked = NULL;

    g_string_append_printf (boxes, UPRIGHT "%d 0 0 1 1 1\n", 4 * n);
    if (n < 4096)
      continue;
    exported = run_cli ("export", put_file ("many.col", boxes->str), "-o", "a.ntsn");
    checked = run_cli ("check", "a.ntsn");
    g_assert_cmpint (strstr (exported->err, "beyond the 4,096") != NULL, ==, n > 4096);
    g_assert_cmpint (strstr (checked->out, "holds at most 4096") != NULL, ==, n > 4096);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/bevy/layers-must-meet-both-ways", test_layers);
  test_add ("/bevy/scale-follows-the-childs-own-axes", test_child_scale);
  test_add ("/bevy/a-negative-scale-does-not-mirror", test_mirror);
  test_add ("/bevy/a-games-components-are-not-avians", test_foreign);
  test_add ("/bevy/rapier-and-old-parents-are-read", test_older);
  test_add ("/bevy/an-export-for-avian-has-none-of-our-types", test_export);
  test_add ("/bevy/an-export-for-avian-keeps-what-our-scale-did", test_export_mirrored);
  test_add ("/ntsn/each-entity-gets-one-shape", test_split);
  test_add ("/ntsn/strings-have-no-escapes", test_strings);
  test_add ("/ntsn/an-array-is-kept-and-noted", test_array);
  test_add ("/ntsn/a-stray-byte-costs-one-character", test_stray_byte);
  test_add ("/engines/ntsn-names-are-unique", test_unique_names);
  test_add ("/engines/ntsn-entities-beyond-the-limit-are-told", test_entity_limit);
  return g_test_run ();
}
