#include "collision/scene/level.h"
#include "src/commands/actor-commands.h"
#include "src/commands/mesh-commands.h"
#include "tests/document/support.h"

#include <glib/gstdio.h>
#include <string.h>

#define AT(y)                                              \
  "\"bevy_transform::Transform\": (translation: (0.0, " #y \
  ", 0.0), rotation: (0, 0, 0, 1), scale: (1, 1, 1)), "
#define SLAB "\"avian3d::ColliderConstructor\": Cuboid(x_length: 8, y_length: 1, z_length: 8), "
#define BALL "\"avian3d::RigidBody\": Dynamic, \"avian3d::ColliderConstructor\": Sphere(radius: 0.5), "

#define TOWER                                                                                        \
  "// The tower.\n(resources: {\"game::Score\": (best: 1_000)}, entities: {\n"                       \
  "  10: (components: {" AT (0.0) SLAB "\"avian3d::RigidBody\": Static}), // Floor\n"                \
                                       "  11: (components: {" AT (3.0) SLAB                          \
    "\"avian3d::Sensor\": (), \"avian3d::RigidBody\": Static}),\n"                                   \
    "  12: (components: {" AT (5.0) SLAB "\"avian3d::ColliderDisabled\": ()}),\n"                    \
                                         "  13: (components: {" AT (8.0) BALL                        \
    "\"game::Health\": (0x10) /* full */}),\n"                                                       \
    "  14: (components: {" AT (12.0) BALL                                                            \
    "}),\n"                                                                                          \
    "  15: (components: {" AT (1.0) "\"bevy_ecs::ChildOf\": (14), \"bevy_ecs::Name\": \"Lamp\"}),\n" \
                                    "  16: (components: {" AT (20.0) SLAB "}),\n})\n"

#define YARD                                                                                         \
  "{\r\n\t\"author\": \"\\u00e9\",\r\n\t\"entities\": [\r\n"                                         \
  "\t\t{ \"name\": \"Crate\", \"light\": { \"power\": 1.50 }, \"rigidbody\": { \"mass\": 2e0 },\r\n" \
  "\t\t  \"collidable\": { \"type\": \"Box\", \"tag\": null } },\r\n"                                \
  "\t\t{ \"name\": \"Zone\", \"transform\": { \"scale\": [2, -1, 3] }, \"collidable\": { \"type\": " \
  "\"Sphere\" } },\r\n"                                                                              \
  "\t\t{ }\r\n\t]\r\n}\r\n"

#define TRIANGLE_MESH \
  "{\"vertices\": [{\"position\": [0, 0, 0]}, {\"position\": [2, 0, 0]}, {\"position\": [0, 4, 1]}]}"

static void
select_actor (CsDocument *document, guint actor)
{
  cs_selection_set (cs_document_get_selection (document), cs_element_for_actor (actor));
}

static void
assert_cannot_drop (CsDocument *document, guint actor, const char *reason)
{
  g_autofree char *explanation = NULL;

  select_actor (document, actor);
  explanation = cs_edit_explain_drop (document);
  assert_contains (explanation, reason);
}

static void
test_drop (void)
{
  CsDocument *document = open_document (put_file ("a.scn.ron", TOWER));

  assert_cannot_drop (document, 1, "trigger");
  assert_cannot_drop (document, 5, "no collider");
  assert_cannot_drop (document, 6, "rigid body");

  cs_selection_set_many (cs_document_get_selection (document),
                         (CsElement[]){ cs_element_for_actor (4), cs_element_for_actor (3) }, 2);
  g_assert_null (cs_edit_explain_drop (document));
  g_assert_cmpuint (cs_edit_drop (document), ==, 0);
  assert_vec3 (cs_scene_get_actor (scene_in (document), 3)->transform.origin, 0, 1, 0, 0.001);
  assert_vec3 (cs_scene_get_actor (scene_in (document), 4)->transform.origin, 0, 2, 0, 0.001);
  assert_vec3 (cs_scene_get_actor (scene_in (document), 5)->transform.origin, 0, 3, 0, 0.001);
  g_assert_cmpuint (cs_document_get_analysis (document)->clashes->diagnostics.len, ==, 0);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_false (cs_document_is_modified (document));

  select_actor (document, 0);
  g_assert_cmpuint (cs_edit_drop (document), ==, 1);
  close_document (document);
}

#define BODY(id, y) #id ": (components: {" AT(y) "\"avian3d::RigidBody\": Dynamic}),\n"
#define LIMB(id, parent) #id ": (components: {\"bevy_ecs::ChildOf\": (" #parent "), " SLAB "}),\n"
#define COMPOUNDS \
  "(entities: {\n1: (components: {" SLAB "}),\n" BODY (2, 10.0) LIMB (3, 2) BODY (4, 5.0) LIMB (5, 4) "})"

static const CsDiagnostic *
find_diagnostic (CsDocument *document, CsCode code)
{
  return cs_diagnostics_find (cs_document_get_analysis (document)->health->diagnostics, code);
}

static void
test_drop_compounds (void)
{
  CsDocument *document = open_document (put_file ("a.scn.ron", COMPOUNDS));

  cs_selection_set_many (cs_document_get_selection (document),
                         (CsElement[]){ cs_element_for_actor (1), cs_element_for_actor (3) }, 2);
  g_assert_cmpuint (cs_edit_drop (document), ==, 0);
  assert_vec3 (cs_scene_get_actor (scene_in (document), 1)->transform.origin, 0, 2, 0, 0.001);
  assert_vec3 (cs_scene_get_actor (scene_in (document), 3)->transform.origin, 0, 1, 0, 0.001);
  close_document (document);
}

static void
test_child_is_missed (void)
{
  CsDocument *document = open_document (put_file ("a.scn.ron", COMPOUNDS));

  g_assert_null (find_diagnostic (document, CS_CODE_COLLIDER_MISSING));
  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (2, 0));
  cs_edit_delete_shapes (document);
  g_assert_nonnull (find_diagnostic (document, CS_CODE_COLLIDER_MISSING));
  cs_edit_add_shape (document);
  g_assert_null (find_diagnostic (document, CS_CODE_COLLIDER_MISSING));
  close_document (document);
}

static void
test_lines_follow_the_save (void)
{
  const char *text = "(entities: {\n1: (components: {\n" SLAB "\n}),\n" BODY (2, 1.0) "})";
  CsDocument *document = open_document (put_file ("a.scn.ron", text));
  g_autofree char *restored = NULL;

  g_assert_cmpuint (find_diagnostic (document, CS_CODE_COLLIDER_MISSING)->line, ==, 5);
  select_actor (document, 0);
  cs_edit_delete_actors (document);
  cs_save_unref (save_document (document));
  wait_until (find_diagnostic (document, CS_CODE_COLLIDER_MISSING)->line == 2);

  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_true (cs_document_is_modified (document));
  cs_editor_take_step (cs_document_get_editor (document), TRUE);
  g_assert_false (cs_document_is_modified (document));
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  cs_save_unref (save_document (document));
  restored = get_file (scratch ("a.scn.ron"));
  g_assert_cmpstr (restored, ==, text);
  close_document (document);
}

static void
test_recovery_without_the_file (void)
{
  CsDocument *document = open_document (put_file ("a.scn.ron", COMPOUNDS));

  select_actor (document, 0);
  cs_edit_delete_actors (document);
  settle_document (document);
  close_document (document);
  g_assert_no_errno (g_remove (scratch ("a.scn.ron")));

  document = open_document (NULL);
  cs_document_recover_async (document, cs_recovery_find (), NULL, NULL, NULL);
  settle_document (document);
  g_assert_true (cs_document_is_modified (document));
  g_assert_cmpuint (scene_in (document)->actors.len, ==, 4);
  close_document (document);
}

static void
test_saving_keeps_the_rest (void)
{
  CsDocument *document = open_document (put_file ("a.scn.ron", TOWER));
  g_autoptr (GString) expected = g_string_new (TOWER);
  g_autoptr (GBytes) saved = NULL;
  g_autofree char *text = NULL;

  select_actor (document, 3);
  cs_edit_drop (document);
  saved = document_bytes (document);
  g_string_replace (expected, "8.0", "1.0", 0);
  assert_bytes (saved, expected->str);
  close_document (document);

  document = open_document (put_file ("a.ntsn", YARD));
  select_actor (document, 0);
  cs_edit_convert_shape (document, CS_SHAPE_CAPSULE);
  cs_save_unref (save_document (document));
  text = get_file (scratch ("a.ntsn"));
  assert_contains (text, "\"Capsule\"");
  assert_contains (text, "\"author\": \"\\u00e9\",\r\n");
  assert_contains (text, "\"light\": { \"power\": 1.50 }, \"rigidbody\": { \"mass\": 2e0 }");
  assert_contains (text, "\"tag\": null");
  close_document (document);
}

static void
edit_level (CsDocument *document, GRand *rand)
{
  const CsScene *level = scene_in (document);
  guint actor = level->actors.len > 0 ? (guint) g_rand_int_range (rand, 0, (int) level->actors.len) : 0;
  CsPose pose = { random_motion (rand, 9), cs_vec3_splat (random_float (rand, 0.5f, 2)) };
  g_autofree char *name = g_strdup_printf ("\"Ü\"\\%a", pose.scale.x);

  select_actor (document, actor);
  switch (level->actors.len > 0 ? g_rand_int_range (rand, 0, 9) : 0) {
  case 0:
    cs_edit_add_actor (document, random_point (rand, 5));
    break;
  case 1:
    cs_edit_duplicate_actors (document);
    break;
  case 2:
    cs_edit_delete_actors (document);
    break;
  case 3:
    cs_edit_set_poses (document, &actor, &pose, 1);
    break;
  case 4:
    cs_edit_set_body (document, actor,
                      (CsBodyDesc){ .type = g_rand_boolean (rand) ? CS_BODY_DYNAMIC : CS_BODY_NONE });
    break;
  case 5:
    cs_edit_rename_actor (document, name);
    break;
  case 6:
    cs_edit_add_shape (document);
    break;
  default:
    if (cs_scene_get_actor (level, actor)->collider != NULL &&
        cs_scene_get_actor (level, actor)->collider->n_shapes > 0) {
      cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (actor, 0));
      cs_edit_convert_shape (document, (CsShapeType) g_rand_int_range (rand, 0, CS_SHAPE_CAPSULE + 1));
    }
  }
}

/* The bounds and the worst health of an actor, with those of the entities that hold its further shapes. */
static CsAabb
gather_shapes (CsDocument *document, guint actor, CsHealth *health)
{
  const CsScene *level = scene_in (document);
  g_autofree char *prefix = g_strconcat (cs_scene_get_actor (level, actor)->name, " (shape ", NULL);
  CsAabb bounds = CS_AABB_EMPTY;

  *health = CS_HEALTH_NONE;
  for (guint i = 0; i < level->actors.len; i++) {
    if (i == actor || g_str_has_prefix (cs_scene_get_actor (level, i)->name, prefix)) {
      bounds = cs_aabb_union (bounds, cs_actor_bounds (cs_scene_get_actor (level, i)));
      *health = MAX (*health, cs_health_report_get (cs_document_get_analysis (document)->health, i)->health);
    }
  }
  return bounds;
}

static void
assert_reads_back (CsDocument *document, const char *name)
{
  g_autoptr (GBytes) bytes = document_bytes (document);
  CsDocument *again =
    open_document (put_bytes (name, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));

  g_assert_cmpuint (cs_scene_count_shapes (scene_in (again)), ==,
                    cs_scene_count_shapes (scene_in (document)));
  for (guint i = 0, k = 0; i < scene_in (document)->actors.len; i++, k++) {
    const CsActor *ours = cs_scene_get_actor (scene_in (document), i), *read;
    CsAabb bounds = cs_actor_bounds (ours), read_bounds;
    CsHealth health;

    while (strstr (cs_scene_get_actor (scene_in (again), k)->name, "(shape ") != NULL)
      k++;
    read = cs_scene_get_actor (scene_in (again), k);
    read_bounds = gather_shapes (again, k, &health);
    g_assert_cmpint (read->body.type, ==, ours->body.type);

    /* Shapes that have become entities of their own no longer repeat each other. */
    if (!g_str_has_suffix (name, ".ntsn") || cs_actor_count_elements (ours, CS_ATTACHMENT_COLLIDER) < 2)
      g_assert_cmpint (health, ==,
                       cs_health_report_get (cs_document_get_analysis (document)->health, i)->health);
    if (!cs_aabb_is_empty (bounds))
      assert_vec3 (read_bounds.max, bounds.max.x, bounds.max.y, bounds.max.z, 0.01);
  }
  close_document (again);
}

static void
test_history (void)
{
  for (guint32 seed = 0; seed < 12; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    CsDocument *document =
      open_document (seed % 2 ? put_file ("a.ntsn", YARD) : put_file ("a.scn.ron", TOWER));

    assert_history_holds (document, rand, edit_level);
    assert_reads_back (document, seed % 2 ? "b.ntsn" : "b.scn.ron");
    cs_document_abandon (document);
    close_document (document);
  }
}

static const CsStaticMesh *
floor_mesh (CsDocument *document)
{
  return &cs_scene_get_actor (scene_in (document), 0)->collider->shapes[0].mesh;
}

static void
test_mesh_sources (void)
{
  /* Only our own components can name a mesh file. */
  CsDocument *document = open_document (
    put_file ("a.scn.ron",
              "(resources: {\"colliderscope::SceneFormat\": (version: 1)}, entities: {10: (components: {" AT (
                0.0) "\"colliderscope::ColliderDesc\": (shapes: [Sphere(center: (0.0, 0.0, 0.0), radius: "
                     "1.0)]), \"avian3d::RigidBody\": Static})})\n"));
  const CsAnalysis *analysis;

  select_actor (document, 0);
  cs_edit_convert_shape (document, CS_SHAPE_MESH);
  g_assert_nonnull (
    cs_diagnostics_find (cs_document_get_analysis (document)->health->diagnostics, CS_CODE_MESH_EMPTY));
  cs_edit_add_mesh_source_async (document, put_file ("meshes/m.ntmh", TRIANGLE_MESH), NULL, NULL, NULL);
  settle_document (document);
  g_assert_cmpuint (cs_static_mesh_count_triangles (floor_mesh (document)), ==, 1);
  cs_edit_remove_mesh_source (document, 0);
  g_assert_cmpuint (floor_mesh (document)->n_sources, ==, 0);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  cs_save_unref (save_document (document));
  close_document (document);

  document = open_document (scratch ("a.scn.ron"));
  analysis = cs_document_get_analysis (document);
  g_assert_cmpint (cs_health_report_get (analysis->health, 0)->health, ==, CS_HEALTH_SOLID);
  put_file ("meshes/m.ntmh", "{\"vertices\": []}");
  wait_until (cs_diagnostics_find (cs_document_get_analysis (document)->health->diagnostics, CS_CODE_STALE) !=
              NULL);
  wait_until (cs_health_report_get (cs_document_get_analysis (document)->health, 0)->health ==
              CS_HEALTH_ERROR);
  close_document (document);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/level/drop-stacks-and-passes-what-holds-nothing", test_drop);
  test_add ("/level/drop-orders-bodies-by-their-children", test_drop_compounds);
  test_add ("/level/a-body-misses-its-childs-collider", test_child_is_missed);
  test_add ("/level/lines-follow-a-save-and-undo-goes-on", test_lines_follow_the_save);
  test_add ("/level/edits-are-recovered-without-their-file", test_recovery_without_the_file);
  test_add ("/level/saving-keeps-the-rest", test_saving_keeps_the_rest);
  test_add ("/level/edits-undo-and-read-back", test_history);
  test_add ("/level/mesh-sources-are-chosen-and-go-stale", test_mesh_sources);
  return g_test_run ();
}
