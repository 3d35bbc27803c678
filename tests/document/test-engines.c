/* An edit never turns a game's scene into one that the game refuses. */
#include "src/commands/actor-commands.h"
#include "tests/document/support.h"

#include <string.h>

#define ENTITY(id, components) #id ": (components: {" components "}),\n"
#define SCENE(entities) "(resources: {}, entities: {\n" entities "})\n"
#define AT(y)                                                                   \
  "\"bevy_transform::components::transform::Transform\": (translation: (0, " #y \
  ", 0), rotation: (0, 0, 0, 1), scale: (1, 1, 1)), "
#define BODY(kind) "\"avian3d::dynamics::rigid_body::RigidBody\": " #kind ", "
#define SHAPE(text) "\"avian3d::collision::collider::constructor::ColliderConstructor\": " text ", "
#define BALL SHAPE ("Sphere(radius: 0.5)")

/* Selects the first actor, and returns what saving writes after @edit. */
static char *
save_after (const char *name, const char *text, void (*edit) (CsDocument *document))
{
  CsDocument *document = open_document (put_file (name, text));

  cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (0));
  edit (document);
  cs_save_unref (save_document (document));
  close_document (document);
  return get_file (scratch (name));
}

static void
add_actor (CsDocument *document)
{
  cs_edit_add_actor (document, cs_vec3 (7, 0, 0));
}

static void
add_shape (CsDocument *document)
{
  cs_edit_add_shape (document);
}

static void
duplicate_child (CsDocument *document)
{
  cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (1));
  cs_edit_duplicate_actors (document);
}

static void
assert_lacks (const char *text, const char *word)
{
  g_assert_cmpstr (strstr (text, word), ==, NULL);
}

static void
test_new_actor (void)
{
  g_autofree char *latest =
    save_after ("a.scn.ron", SCENE (ENTITY (1, "\"bevy_ecs::name::Name\": \"A\", " BALL)), add_actor);
  g_autofree char *older =
    save_after ("b.scn.ron", SCENE (ENTITY (1, "\"bevy_core::name::Name\": \"A\", " BALL)), add_actor);
  g_autofree char *unknown = save_after ("c.scn.ron", SCENE (ENTITY (1, BALL)), add_actor);

  assert_contains (latest, "\"bevy_ecs::name::Name\": \"Actor");
  assert_contains (latest, "RigidBody\": Static");
  assert_contains (latest, "ColliderConstructor\": Cuboid(x_length: 1.0");
  assert_lacks (latest, "colliderscope");
  assert_contains (older, "\"bevy_core::name::Name\": \"Actor");
  assert_lacks (older, "bevy_ecs");
  assert_lacks (unknown, "Name");
}

static void
test_rapier (void)
{
  g_autofree char *text = save_after (
    "a.scn.ron", SCENE (ENTITY (1, "\"bevy_rapier3d::dynamics::rigid_body::RigidBody\": Fixed")), add_actor);

  assert_contains (text, "translation: (7.0, 0.0, 0.0)");
  assert_lacks (text, "avian");
  assert_lacks (text, "colliderscope");
}

static void
test_old_notation (void)
{
  static const char old[] =
    SCENE (ENTITY (4, "\"bevy_transform::components::transform::Transform\": (translation: (x: 0, y: 0, z: "
                      "0), rotation: (0, 0, 0, 1), scale: (x: 1, y: 1, z: 1)), "
                      "\"bevy_hierarchy::components::children::Children\": ([(generation: 0, index: 9)])")
             ENTITY (9, "\"bevy_hierarchy::components::parent::Parent\": ((generation: 0, index: 4))"));
  g_autofree char *added = save_after ("a.scn.ron", old, add_actor);
  g_autofree char *copied = save_after ("b.scn.ron", old, duplicate_child);

  assert_contains (added, "\n10: (");
  assert_contains (added, "translation: (x: 7.0, y: 0.0, z: 0.0), rotation: (0.0, 0.0, 0.0, 1.0)");
  assert_contains (added, "bevy_core::name::Name");
  assert_contains (copied, "[(generation: 0, index: 9), (generation: 0, index: 10)]");
}

static void
test_compound (void)
{
  g_autofree char *text = save_after (
    "a.scn.ron",
    SCENE (ENTITY (1, SHAPE ("Compound([(((0, 2, 0)), ((0, 0, 0, 1)), Cylinder(radius: 1, height: 2)), (((0, "
                             "0, 0)), ((0, 0, 0, 1)), Heightfield(heights: []))])"))),
    add_shape);
  CsDocument *again = open_document (scratch ("a.scn.ron"));

  assert_contains (text, "(((0.0, 2.0, 0.0)), ((0.0, 0.0, 0.0, 1.0)), Cylinder(radius: 1, height: 2)),");
  assert_contains (text, "Heightfield(heights: [])");
  assert_lacks (text, "colliderscope");
  g_assert_cmpuint (cs_scene_count_shapes (scene_in (again)), ==, 2);
  close_document (again);
}

static void
test_ntsn (void)
{
  g_autofree char *object = save_after ("a.ntsn",
                                        "{\"entities\": [{\"name\": \"A\", \"rigidbody\": {\"isStatic\": "
                                        "true}, \"collidable\": {\"type\": \"Box\"}}]}",
                                        add_shape);
  g_autofree char *array =
    save_after ("b.ntsn", "{\"entities\": [{\"collidable\": [{\"type\": \"Box\"}]}]}", add_shape);

  assert_contains (object, "\"collidable\": {\"type\": \"Box\"}}");
  assert_contains (object, "\"name\": \"A (shape 2)\"");
  assert_lacks (object, "\"collidable\": [");
  assert_contains (array, "[{\"type\": \"Box\"}, {\"type\": \"Box\"");
}

static void
test_drop (void)
{
  CsDocument *document = open_document (
    put_file ("a.scn.ron",
              SCENE (ENTITY (1, AT (9) BODY (Dynamic) BALL) ENTITY (
                2, AT (5) BALL
                "\"avian3d::collision::collider::layers::CollisionLayers\": (memberships: (1), filters: (2))")
                       ENTITY (3, BALL))));

  cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (0));
  g_assert_cmpuint (cs_edit_drop (document), ==, 0);
  assert_vec3 (cs_scene_get_actor (scene_in (document), 0)->transform.origin, 0, 1, 0, 0.001);
  cs_document_abandon (document);
  close_document (document);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/engines/a-new-actor-has-the-types-of-its-file", test_new_actor);
  test_add ("/engines/a-scene-for-rapier-gains-nothing-of-avians", test_rapier);
  test_add ("/engines/bevy-0.10-gets-its-own-notation", test_old_notation);
  test_add ("/engines/a-second-shape-makes-a-compound", test_compound);
  test_add ("/engines/an-ntsn-gets-an-array-only-where-it-had-one", test_ntsn);
  test_add ("/engines/drop-falls-through-other-layers", test_drop);
  return g_test_run ();
}
