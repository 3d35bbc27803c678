/* Each rule for a pair of parts, on both sides of its threshold. */
#include "tests/collision/verify/models.h"
#include "tests/support.h"

#define UP cs_vec3 (0, -1, 0)
#define RIGHT cs_vec3 (1, 0, 0)
#define AT(x, y, z) cs_transform_translation (cs_vec3 (x, y, z))

/* Three cubes of 20 LDU, which a set-up may change before it places them. */
typedef struct {
  CsScene *model;
  CsActor parts[3];
} Table;

static void
set_shape (Table *t, guint part, CsMesh *mesh)
{
  cs_actor_clear (&t->parts[part]);
  t->parts[part] = part_new ("other", mesh);
}

static void
place_two (Table *t, CsTransform second)
{
  place (t->model, &t->parts[0], CS_TRANSFORM_IDENTITY);
  place (t->model, &t->parts[1], second);
}

static void
overlap (Table *t, float depth)
{
  place_two (t, AT (20 - depth, 0, 0));
}

static void
overlap_gears (Table *t, float depth)
{
  t->parts[0].material = t->parts[1].material = CS_MATERIAL_GEAR;
  overlap (t, depth);
}

static void
overlap_one_gear (Table *t, float depth)
{
  t->parts[0].material = CS_MATERIAL_GEAR;
  overlap (t, depth);
}

static void
overlap_material (Table *t, CsPartMaterial material, float depth)
{
  t->parts[1].material = material;
  overlap (t, depth);
}

static void
overlap_cord (Table *t, float depth)
{
  overlap_material (t, CS_MATERIAL_CORD, depth);
}

static void
overlap_leaf (Table *t, float depth)
{
  overlap_material (t, CS_MATERIAL_SPRINGY, depth);
}

static void
overlap_cloth (Table *t, float depth)
{
  overlap_material (t, CS_MATERIAL_CLOTH, depth);
}

static void
overlap_rubber (Table *t, float depth)
{
  overlap_material (t, CS_MATERIAL_RUBBER, depth);
}

static void
cut_rubber (Table *t, float depth)
{
  set_shape (t, 0, block_new (cs_vec3 (10, 10, 1)));
  overlap_rubber (t, depth);
}

static void
stretch (Table *t, float scale)
{
  CsTransform second = AT (100, 0, 0);

  second.axes[0].x = scale;
  place_two (t, second);
}

static void
shear (Table *t, float lean)
{
  CsTransform second = AT (100, 0, 0);

  second.axes[2].x = lean;
  place_two (t, second);
}

static void
overlap_sticker (Table *t, float depth)
{
  overlap_material (t, CS_MATERIAL_STICKER, depth);
}

static void
add_stud_and_socket (Table *t, guint upper)
{
  add_connector (&t->parts[0], CS_CONNECTOR_STUD, cs_vec3 (0, -10, 0), UP);
  add_connector (&t->parts[upper], CS_CONNECTOR_SOCKET, cs_vec3 (0, 10, 0), UP);
}

static void
overlap_built_in (Table *t, float depth)
{
  add_stud_and_socket (t, 2);
  overlap (t, depth);
  place (t->model, &t->parts[2], AT (0, -20, 0));
}

static void
hover (Table *t, float gap)
{
  place_two (t, AT (0, -20 - gap, 0));
}

static void
stand_beside (Table *t, float height)
{
  place_two (t, AT (100, -height, 0));
}

/* The second cube is against the side of a tall one, or @inset further in, above its top. */
static void
lean_on_wall (Table *t, float inset)
{
  set_shape (t, 0, block_new (cs_vec3 (10, 60, 10)));
  place_two (t, inset > 0 ? AT (20 - inset, -70, 0) : AT (20, -30, 0));
}

/* A row of @count cubes that touch each other, high above the first. */
static void
float_above (Table *t, float count)
{
  set_shape (t, 0, block_new (cs_vec3 (400, 10, 400)));
  place (t->model, &t->parts[0], CS_TRANSFORM_IDENTITY);
  for (int i = 0; i < (int) count; i++)
    place (t->model, &t->parts[1], AT (20 * (float) i, -100, 0));
}

static void
float_in_role (Table *t, float role)
{
  t->parts[1].role = (CsPartRole) role;
  place_two (t, AT (0, -100, 0));
}

static void
shift_on_stud (Table *t, float offset)
{
  add_stud_and_socket (t, 1);
  place_two (t, AT (offset, -20, 0));
}

static void
sink_on_stud (Table *t, float depth)
{
  add_stud_and_socket (t, 1);
  place_two (t, AT (0, depth - 20, 0));
}

static void
tilt_stud (Table *t, float degrees)
{
  CsTransform turn = cs_transform_rotation (RIGHT, degrees);

  add_connector (&t->parts[0], CS_CONNECTOR_STUD, cs_vec3 (0, -10, 0), cs_transform_vector (&turn, UP));
  add_connector (&t->parts[1], CS_CONNECTOR_SOCKET, cs_vec3 (0, 10, 0), UP);
  place_two (t, AT (0, -20, 0));
}

/* The rod reaches @length into the hole, through the faces that the cubes turn to each other. */
static void
add_rod_and_hole (Table *t, CsConnectorKind rod, CsConnectorKind hole, float length)
{
  add_connector (&t->parts[0], rod, cs_vec3_splat (0), RIGHT)->length = 10 + length;
  add_connector (&t->parts[1], hole, cs_vec3 (-10, 0, 0), RIGHT)->length = 20;
}

static void
insert_pin (Table *t, float length)
{
  add_rod_and_hole (t, CS_CONNECTOR_PIN, CS_CONNECTOR_PIN_HOLE, length);
  overlap (t, 0);
}

static void
insert_pin_in_axle_hole (Table *t, float depth)
{
  add_rod_and_hole (t, CS_CONNECTOR_PIN, CS_CONNECTOR_AXLE_HOLE, 10);
  overlap (t, depth);
}

static void
squeeze_at_pin (Table *t, float depth)
{
  set_shape (t, 0, block_new (cs_vec3 (10, 4, 4)));
  add_rod_and_hole (t, CS_CONNECTOR_PIN, CS_CONNECTOR_PIN_HOLE, 10);
  overlap (t, depth);
}

/* A nose of the first cube overlaps the second, @distance from the pin's axis. */
static void
squeeze_beside_pin (Table *t, float distance)
{
  set_shape (t, 0, block_new (cs_vec3 (10, 1, 1)));
  for (guint i = 0; i < 3 * t->parts[0].mesh->n_faces; i++)
    t->parts[0].mesh->faces[i / 3].points[i % 3].z += distance;
  t->parts[0].mesh->bounds = cs_faces_bounds (t->parts[0].mesh->faces, 12, &CS_TRANSFORM_IDENTITY);
  set_shape (t, 1, block_new (cs_vec3 (10, 10, 20)));
  add_rod_and_hole (t, CS_CONNECTOR_PIN, CS_CONNECTOR_PIN_HOLE, 10);
  overlap (t, 1.6f);
}

static void
squeeze_at_hinge (Table *t, float depth)
{
  add_connector (&t->parts[0], CS_CONNECTOR_HINGE, cs_vec3 (0, -40, 0), UP)->key = 7;
  add_connector (&t->parts[1], CS_CONNECTOR_HINGE, cs_vec3 (depth - 20, -40, 0), UP)->key = 6;
  overlap (t, depth);
}

static void
overlap_turned (Table *t, float depth, float degrees)
{
  CsTransform second = cs_transform_rotation (RIGHT, degrees);

  second.origin.x = 20 - depth;
  place_two (t, second);
}

static void
overlap_posed (Table *t, float depth)
{
  overlap_turned (t, depth, 30);
}

static void
pose (Table *t, float degrees)
{
  overlap_turned (t, 2, degrees);
}

/* Two cubes overlap at an angle on a slab, which holds the first, and with @is_held the second too. */
static void
pose_on_base (Table *t, float is_held)
{
  CsTransform second = cs_transform_rotation (UP, 15);

  set_shape (t, 2, block_new (cs_vec3 (50, 10, 50)));
  for (int i = 0; i <= (int) is_held; i++) {
    add_connector (&t->parts[2], CS_CONNECTOR_STUD, cs_vec3 (20 * (float) i, -10, 0), UP);
    add_connector (&t->parts[i], CS_CONNECTOR_SOCKET, cs_vec3 (0, 10, 0), UP);
  }
  second.origin.x = 20;
  place_two (t, second);
  place (t->model, &t->parts[2], AT (0, 20, 0));
}

static void
set_figure_down (Table *t, float height)
{
  t->parts[1].role = CS_PART_FIGURE;
  stand_beside (t, height);
}

static void
copy (Table *t, float offset)
{
  place_two (t, AT (offset, 0, 0));
}

/* The second cube stands in an upright square pipe, against two of its walls, and @gap from the other two. */
static void
stand_in_pipe (Table *t, float gap)
{
  CsMesh *pipe = cs_mesh_new ();

  add_box (pipe, cs_vec3 (-20, -10, -20), cs_vec3 (-10, 10, 30));
  add_box (pipe, cs_vec3 (10 + gap, -10, -20), cs_vec3 (30, 10, 30));
  add_box (pipe, cs_vec3 (-10, -10, -20), cs_vec3 (10 + gap, 10, -10));
  add_box (pipe, cs_vec3 (-10, -10, 10 + MAX (gap, 0)), cs_vec3 (10 + gap, 10, 30));
  set_shape (t, 0, pipe);
  place_two (t, CS_TRANSFORM_IDENTITY);
}

static void
float_stack (Table *t, float count)
{
  place (t->model, &t->parts[0], CS_TRANSFORM_IDENTITY);
  for (int i = 0; i < (int) count; i++)
    place (t->model, &t->parts[1], AT (100 + 20 * (float) i, -100, 0));
  for (int i = 0; i < 4; i++)
    place (t->model, &t->parts[2], AT (-20 - 20 * (float) i, 0, 0));
}

static void
float_near_unknown (Table *t, float distance)
{
  set_shape (t, 2, cs_mesh_new ());
  place_two (t, AT (200, -200, 0));
  place (t->model, &t->parts[2], AT (210 + distance, -200, 0));
}

typedef struct {
  const char *name;
  void (*set_up) (Table *table, float value);
  double below;
  const char *verdict_below;
  double above;
  const char *verdict_above;
} Rule;

static const Rule rules[] = {
  { "rounding-is-no-overlap", overlap, 0.25f, "", 0.35f, "grazes" },
  { "a-thin-overlap-only-grazes", overlap, 1.2f, "grazes", 1.3f, "parts-intersect" },
  { "gears-may-mesh", overlap_gears, 3.7f, "grazes", 3.9f, "parts-intersect" },
  { "one-gear-is-rigid", overlap_one_gear, 1.2f, "grazes", 1.3f, "parts-intersect" },
  { "a-cord-gives-only-so-far", overlap_cord, 5.8f, "flexes", 6.5f, "misaligned" },
  { "a-leaf-gives-only-so-far", overlap_leaf, 5.8f, "flexes", 6.5f, "misaligned" },
  { "a-cloth-gives-only-so-far", overlap_cloth, 7.8f, "flexes", 8.5f, "misaligned" },
  { "rubber-gives-only-so-far", overlap_rubber, 2.9f, "flexes", 3.1f, "parts-intersect" },
  { "a-thin-wall-cuts-rubber-only-so-far", cut_rubber, 4, "flexes", 5, "parts-intersect" },
  { "a-stretched-part-is-not-real", stretch, 1.04f, "", 1.05f, "distorted" },
  { "a-sheared-part-is-not-real", shear, 0.04f, "", 0.05f, "distorted" },
  { "a-flattened-part-is-not-real", stretch, 0, "distorted", 1, "" },
  { "a-sticker-overlaps-nothing", overlap_sticker, 1, "", 10, "" },
  { "a-shallow-overlap-in-a-build-is-a-doubt", overlap_built_in, 2.5f, "misaligned; stud", 2.7f,
    "parts-intersect; stud" },
  { "parts-touch-across-a-gap", hover, 0.9f, "", 1.1f, "not-attached" },
  { "a-part-just-above-another-was-only-laid-carelessly", hover, 4.2f, "not-attached", 4.3f, "floating" },
  { "a-wall-is-no-support", lean_on_wall, 0, "not-attached", 15, "" },
  { "a-model-on-display-is-only-a-doubt", float_above, 15, "floating", 16, "not-attached" },
  { "a-figure-in-the-air-is-only-a-doubt", float_in_role, CS_PART_BUILDING, "floating", CS_PART_FIGURE,
    "not-attached" },
  { "a-brick-is-on-the-floor-or-not", stand_beside, 0.9f, "", 1.1f, "not-attached" },
  { "a-figure-is-set-down-by-eye", set_figure_down, 4.4f, "", 4.6f, "not-attached" },
  { "bricks-on-one-base-were-not-posed", pose_on_base, 0, "grazes; stud", 1, "misaligned; stud stud" },
  { "a-stray-part-is-high-above-the-floor", stand_beside, 29, "not-attached", 31, "floating" },
  { "a-joint-has-play", shift_on_stud, 0.9f, "; stud", 1.1f, "misaligned" },
  { "connectors-nearly-meet", shift_on_stud, 4.2f, "misaligned", 4.3f, "" },
  { "a-sunk-part-is-misaligned-short-of-a-stud", sink_on_stud, 3.4f, "misaligned", 4, "parts-intersect" },
  { "a-stud-is-tight", sink_on_stud, -0.4f, "; stud", -0.6f, "misaligned; stud" },
  { "a-stud-may-hardly-tilt", tilt_stud, 4.5f, "; stud", 5, "misaligned; stud" },
  { "a-stud-that-tilts-far-is-no-joint", tilt_stud, 8, "misaligned; stud", 8.2f, "" },
  { "a-rod-holds-once-it-is-in", insert_pin, 0.9f, "not-attached", 1.1f, "; pin" },
  { "a-pin-does-not-fit-an-axle-hole", insert_pin_in_axle_hole, 1.2f, "not-attached grazes", 1.3f,
    "wrong-connector" },
  { "a-snap-flexes", squeeze_at_pin, 1.8f, "flexes; pin", 2, "misaligned; pin" },
  { "a-tight-joint-gets-no-note", squeeze_at_pin, 1.2f, "; pin", 1.3f, "flexes; pin" },
  { "a-snap-reaches-a-little-beyond-its-radius", squeeze_beside_pin, 7.5f, "flexes; pin", 9.5f,
    "misaligned; pin" },
  { "a-hinge-flexes", squeeze_at_hinge, 2, "flexes; hinge", 2.2f, "misaligned; hinge" },
  { "a-hinge-gives-only-so-far", squeeze_at_hinge, 2.5f, "misaligned; hinge", 2.7f,
    "parts-intersect; hinge" },
  { "a-posed-part-has-play", overlap_posed, 2.3f, "not-attached grazes", 2.9f, "parts-intersect" },
  { "an-odd-angle-is-a-pose", pose, 1.7f, "parts-intersect", 1.9f, "grazes" },
  { "a-copy-is-in-the-same-place", copy, 0.5f, "duplicate-part", 0.7f, "parts-intersect" },
  { "what-cannot-slide-is-an-interlock", stand_in_pipe, 2.5f, "; interlock", 2.7f, "" },
  { "an-interlock-flexes", stand_in_pipe, -2.2f, "parts-intersect", -2, "flexes; interlock" },
  { "more-than-a-few-parts-beside-the-model-are-a-doubt", float_stack, 4, "floating", 5, "not-attached" },
  { "an-unknown-part-may-hold-what-is-near", float_near_unknown, 59, "part-unknown", 61,
    "part-unknown floating" },
};

static const char *
judge (const Rule *rule, double value)
{
  Table table = { .model = model_new () };
  g_autoptr (CsVerdict) verdict = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (table.parts); i++)
    table.parts[i] = part_new ("cube", block_new (cs_vec3_splat (10)));
  rule->set_up (&table, (float) value);
  verdict = verify (table.model);
  for (guint i = 0; i < G_N_ELEMENTS (table.parts); i++)
    cs_actor_clear (&table.parts[i]);
  cs_scene_unref (table.model);
  return summarize_verdict (verdict);
}

static void
test_rule (gconstpointer data)
{
  const Rule *rule = data;

  g_assert_cmpstr (judge (rule, rule->below), ==, rule->verdict_below);
  g_assert_cmpstr (judge (rule, rule->above), ==, rule->verdict_above);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_set_nonfatal_assertions ();
  for (guint i = 0; i < G_N_ELEMENTS (rules); i++) {
    g_autofree char *path = g_strconcat ("/rules/", rules[i].name, NULL);

    test_add_data (path, &rules[i], test_rule);
  }
  return g_test_run ();
}
