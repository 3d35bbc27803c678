#include "collision/health/health.h"
#include "tests/collision/scene/support.h"

static const CsFormatCaps in_metres = { .units = { { 0, 1, 0 }, 1, 1, 0.5f, "m" } };

/* A part that spans -10 to 10, with a collider that has no shapes yet. */
typedef struct {
  CsScene *scene;
  CsActor *actor;
  CsColliderDesc *desc;
  CsSceneWorld *runtime;
  CsHealthReport *report;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new_for_file ("a.dat");

  mesh->source->whole = TRUE;
  mesh->n_triangles = 12;
  mesh->bounds = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (10));
  f->desc = cs_collider_desc_new ("a.col");
  f->scene = cs_scene_new (&in_metres, "a", NULL);
  cs_scene_add_actor (
    f->scene,
    &(CsActor){
      .name = "a", .transform = CS_TRANSFORM_IDENTITY, .mesh = mesh, .is_part = TRUE, .collider = f->desc });
  f->actor = cs_scene_edit_actor (f->scene, 0);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  cs_health_report_free (f->report);
  cs_scene_world_free (f->runtime);
  cs_scene_unref (f->scene);
  cs_collider_desc_unref (f->desc);
}

static CsShape *
add (Fixture *f, CsShape shape)
{
  shape.line = f->desc->n_shapes + 1;
  cs_collider_desc_add (f->desc, shape);
  return &f->desc->shapes[f->desc->n_shapes - 1];
}

static CsShape *
add_box (Fixture *f, float x, CsVec3 half)
{
  return add (f, cs_shape_box (cs_vec3 (x, 0, 0), half));
}

static void
assert_report (Fixture *f, CsHealth health, const char *diagnostics)
{
  g_clear_pointer (&f->report, cs_health_report_free);
  f->report = cs_health_check (f->scene, f->runtime);
  g_assert_cmpstr (summarize (f->report->diagnostics), ==, diagnostics);
  g_assert_cmpstr (cs_health_name (cs_health_report_get (f->report, 0)->health), ==, cs_health_name (health));
}

static void
assert_hydrated (Fixture *f, CsHealth health, const char *diagnostics)
{
  g_clear_pointer (&f->runtime, cs_scene_world_free);
  f->runtime = cs_scene_world_new (f->scene, (CsWork){ 0 });
  assert_report (f, health, diagnostics);
}

static void
test_ready_only_when_hydrated (Fixture *f, gconstpointer data)
{
  g_autoptr (CsSceneWorld) fresh = NULL;

  add_box (f, 0, cs_vec3_splat (1));
  f->actor->transform.origin.x = INFINITY;
  assert_hydrated (f, CS_HEALTH_WARNING, "not-hydrated:0");
  f->actor->transform.origin.x = 0;
  assert_hydrated (f, CS_HEALTH_SOLID, "");
  fresh = f->runtime;
  f->runtime = cs_scene_world_new_stale (fresh, f->scene, "a.col");
  assert_report (f, CS_HEALTH_WARNING, "stale:0");
  g_assert_cmpint (cs_health_report_get (f->report, 0)->shapes[0], ==, CS_HEALTH_WARNING);
}

static void
test_states (Fixture *f, gconstpointer data)
{
  assert_hydrated (f, CS_HEALTH_INACTIVE, "collider-empty:0");
  add_box (f, 0, cs_vec3_splat (1));
  f->desc->trigger = TRUE;
  assert_hydrated (f, CS_HEALTH_TRIGGER, "");
  f->desc->enabled = FALSE;
  assert_hydrated (f, CS_HEALTH_INACTIVE, "collider-disabled:0");
}

static void
test_missing (Fixture *f, gconstpointer data)
{
  g_clear_pointer (&f->actor->collider, cs_collider_desc_unref);
  assert_hydrated (f, CS_HEALTH_ERROR, "collider-missing:0");
  f->actor->is_part = FALSE;
  assert_hydrated (f, CS_HEALTH_NONE, "");
  f->actor->body.type = CS_BODY_DYNAMIC;
  assert_hydrated (f, CS_HEALTH_ERROR, "collider-missing:0");
}

static void
test_invalid (Fixture *f, gconstpointer data)
{
  add_box (f, 0, cs_vec3 (1, 0, 1));
  add_box (f, 0, cs_vec3 (1, NAN, 1));
  add_box (f, INFINITY, cs_vec3_splat (1));
  add_box (f, 0, cs_vec3_splat (2))->box.axes[1].x = 0.1f;
  add (f, cs_shape_sphere (cs_vec3_splat (0), -1));
  add (f, cs_shape_mesh (NULL, 0));
  add_box (f, 0, cs_vec3_splat (3));
  assert_hydrated (f, CS_HEALTH_ERROR,
                   "invalid-size:1 invalid-size:2 invalid-size:3 invalid-axes:4 invalid-size:5 mesh-empty:6");
  g_assert_cmpuint (cs_scene_world_get_collider (f->runtime, 0)->n_primitives, ==, 1);
  g_assert_cmpint (cs_health_report_get (f->report, 0)->shapes[3], ==, CS_HEALTH_ERROR);
  g_assert_cmpint (cs_health_report_get (f->report, 0)->shapes[6], ==, CS_HEALTH_SOLID);
}

static void
test_negative (Fixture *f, gconstpointer data)
{
  add_box (f, 0, cs_vec3 (1, -2, 3));
  assert_hydrated (f, CS_HEALTH_ERROR, "invalid-size:1");
  g_assert_cmpint (cs_scene_world_get_hydration (f->runtime, 0), ==, CS_HYDRATION_FAILED);
  f->desc->rules.signed_sizes = TRUE;
  assert_hydrated (f, CS_HEALTH_WARNING, "negative-size:1");
  assert_vec3 (cs_world_get_item (f->runtime->world, 0)->bounds.max, 1, 2, 3, 1e-3);
}

static void
test_duplicate (Fixture *f, gconstpointer data)
{
  CsShape *turned;

  add_box (f, 0, cs_vec3 (1, 2, 3));
  add_box (f, 0, cs_vec3 (2, 1, 3));
  turned = add_box (f, -0.0f, cs_vec3 (2, 1, 3));
  turned->box.axes[0] = cs_vec3 (0, 1, 0);
  turned->box.axes[1] = cs_vec3 (-1, 0, 0);
  assert_hydrated (f, CS_HEALTH_WARNING, "duplicate-box:3");
  assert_contains (f->report->diagnostics->items[0]->message, "line 1");
}

static void
test_protrudes (Fixture *f, gconstpointer data)
{
  add_box (f, 9.1f, cs_vec3_splat (1));
  assert_hydrated (f, CS_HEALTH_SOLID, "");
  add_box (f, 9.2f, cs_vec3_splat (1));
  add_box (f, -12, cs_vec3_splat (1));
  assert_hydrated (f, CS_HEALTH_WARNING, "protrudes:3");
  assert_contains (f->report->diagnostics->items[0]->message, "2 boxes reach up to 3 m");
  f->actor->mesh->source->whole = FALSE;
  assert_hydrated (f, CS_HEALTH_SOLID, "");
}

static void
test_oversized (Fixture *f, gconstpointer data)
{
  add (f, cs_shape_sphere (cs_vec3_splat (0), 6));
  f->actor->transform = cs_transform_scaling (cs_vec3 (1, 100, 1));
  assert_hydrated (f, CS_HEALTH_WARNING, "oversized:1");
}

static void
test_sharing (Fixture *f, gconstpointer data)
{
  CsActor original = *f->actor;

  add_box (f, 20, cs_vec3_splat (1));
  original.transform.origin.y = 100;
  cs_scene_add_actor (f->scene, &original);
  assert_hydrated (f, CS_HEALTH_WARNING, "protrudes:1");
  g_assert_true (cs_scene_world_get_collider (f->runtime, 0) == cs_scene_world_get_collider (f->runtime, 1));
  g_assert_cmpuint (f->report->counts[CS_HEALTH_WARNING], ==, 2);
  assert_vec3 (cs_world_get_item (f->runtime->world, 1)->bounds.min, 19, 99, -1, 1e-3);
}

int
main (int argc, char **argv)
{
  static const struct {
    const char *name;
    void (*func) (Fixture *f, gconstpointer data);
  } tests[] = {
    { "/health/ready-only-while-hydrated", test_ready_only_when_hydrated },
    { "/health/empty-trigger-and-disabled", test_states },
    { "/health/only-parts-and-bodies-need-a-collider", test_missing },
    { "/health/an-invalid-shape-leaves-the-others-usable", test_invalid },
    { "/health/negative-sizes-depend-on-the-format", test_negative },
    { "/health/a-turned-copy-is-a-duplicate", test_duplicate },
    { "/health/protrusion-needs-whole-geometry", test_protrudes },
    { "/health/oversized-counts-the-scale", test_oversized },
    { "/world/actors-share-a-collider-and-its-faults", test_sharing },
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (tests); i++)
    test_add_fixture (tests[i].name, Fixture, NULL, set_up, tests[i].func, tear_down);
  return g_test_run ();
}
