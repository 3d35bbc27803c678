#include "collision/shapes/shape-edit.h"
#include "src/commands/drag.h"
#include "tests/document/support.h"

#define ODD_START \
  "\xef\xbb\xbf"  \
  "8192 0  1.0000 0 0  0 1 0  0 0 1\t+8 12,5 -1.192093E-07  "
#define ODD_REST                                                                                      \
  " null\r\n\r\nnot a box\r\n" UPRIGHT "0 0 0 -1 2 3 null\r\n" UPRIGHT "0 0 0 1 2 3 null\r\n" UPRIGHT \
  "5 5 5 nan 0 1 null"
#define ODD ODD_START "0.50 10.5 8.5" ODD_REST

static void
drag (CsDocument *document, CsTool tool, int handle, float amount, float step)
{
  CsDrag *held = cs_drag_begin (document, tool, handle);

  cs_drag_update (held, amount / 2, step);
  cs_drag_update (held, amount, step);
  cs_drag_end (held, TRUE);
}

static void
assert_text (CsDocument *document, const char *text)
{
  g_autoptr (GBytes) bytes = document_bytes (document);

  assert_bytes (bytes, text);
}

static void
test_property (void)
{
  for (guint seed = 0; seed < 25; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    CsDocument *document = open_document (put_file ("3005.col", ODD));

    assert_text (document, ODD);
    assert_history_holds (document, rand, edit_shapes_at_random);
    close_document (document);
  }
}

#define STUDS(near, far, half)                                                                              \
  UPRIGHT "-" far " -2 0 " half " 1 3\n" UPRIGHT "-" near " -2 0 " half " 1 3\n" UPRIGHT near " -2 0 " half \
          " 1 3\n" UPRIGHT far " -2 0 " half " 1 3\n"
#define BODY UPRIGHT "0 12 0 38 10 8\n"

static void
test_twins (void)
{
  CsDocument *document = open_document (put_file ("a.col", STUDS ("10", "30", "3") BODY));
  CsSelection *selection = cs_document_get_selection (document);

  cs_selection_set (selection, cs_element_for_shape (0, 3));
  cs_selection_set_with_twins (selection, TRUE);
  drag (document, CS_TOOL_MOVE, 0, 2, 1);
  assert_text (document, STUDS ("12", "32", "3") BODY);
  cs_edit_replace_shape (document, cs_shape_box (cs_vec3 (32, -2, 0), cs_vec3 (2, 1, 3)), "Resize");
  assert_text (document, STUDS ("12", "32", "2") BODY);
  cs_edit_delete_shapes (document);
  assert_text (document, BODY);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  cs_selection_set_with_twins (selection, FALSE);
  cs_edit_delete_shapes (document);
  g_assert_cmpuint (cs_scene_get_actor (scene_in (document), 0)->collider->n_shapes, ==, 4);
  close_document (document);
}

static void
test_only_the_field_changes (void)
{
  CsDocument *document = open_document (put_file ("3005.col", ODD));
  CsShape shape = cs_scene_get_actor (scene_in (document), 0)->collider->shapes[0];

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  shape.box.half_extents.y = 9.25f;
  cs_edit_replace_shape (document, shape, "Resize");
  assert_text (document, ODD_START "0.50 9.25 8.5" ODD_REST);
  cs_edit_delete_shapes (document);
  cs_edit_add_shape (document);
  assert_text (document,
               "\xef\xbb\xbf\r\nnot a box\r\n" UPRIGHT "0 0 0 -1 2 3 null\r\n" UPRIGHT
               "0 0 0 1 2 3 null\r\n" UPRIGHT "5 5 5 nan 0 1 null\r\n" UPRIGHT "0 10 0 5 5 5 null\r\n");
  close_document (document);
}

static void
test_utf16 (void)
{
  gsize len, edited_len;
  g_autofree char *text =
    g_convert ("\ufeff" UPRIGHT "1 0 0 1 1 1\n\U0001f9f1\n", -1, "UTF-16BE", "UTF-8", NULL, &len, NULL);
  g_autofree char *edited = g_convert ("\ufeff" UPRIGHT "-1 0 0 1 1 1\n\U0001f9f1\n", -1, "UTF-16BE", "UTF-8",
                                       NULL, &edited_len, NULL);
  CsDocument *document = open_document (put_bytes ("3005.col", text, len));
  g_autoptr (GBytes) bytes = NULL;

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  cs_edit_mirror_shapes (document, 0);
  bytes = document_bytes (document);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), edited, edited_len);
  close_document (document);
}

static void
test_drags (void)
{
  CsDocument *document = open_document (put_file ("3005.col", UPRIGHT "1.1 10 0 2.17 3 4\n"));

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  drag (document, CS_TOOL_MOVE, 1, 2.2f, 0.5f);
  assert_text (document, UPRIGHT "1.1 12 0 2.17 3 4\n");
  drag (document, CS_TOOL_RESIZE, 1, 5.1f, 0.5f);
  assert_text (document, UPRIGHT "3.715 12 0 4.785 3 4\n");
  drag (document, CS_TOOL_ROTATE, 2, 88, 15);
  assert_text (document, "9 0 0 1 0 -1 0 0 0 0 1 3.715 12 0 4.785 3 4\n");
  drag (document, CS_TOOL_RESIZE, 4, -50, 0);
  g_assert_cmpfloat_with_epsilon (
    cs_scene_get_actor (scene_in (document), 0)->collider->shapes[0].box.half_extents.z, CS_LEAST_SIZE, 1e-5);

  drag (document, CS_TOOL_MOVE, 0, 0.1f, 0.5f);
  g_assert_cmpstr (cs_editor_peek_step (cs_document_get_editor (document), FALSE), ==, "Resize");
  close_document (document);
}

static void
test_repairs (void)
{
  const char *const parts[] = { "flaw-twice", "flaw-minus", "flaw-skew" };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    CsDocument *document = open_document (parts[i]);
    g_autoptr (CsDiagnostic) found =
      cs_diagnostic_ref (cs_document_get_analysis (document)->health->diagnostics->items[0]);

    cs_edit_repair (document, cs_element_for_shape (0, found->element.index), found->repair);
    g_assert_null (
      cs_diagnostics_find (cs_document_get_analysis (document)->health->diagnostics, found->code));
    cs_editor_take_step (cs_document_get_editor (document), FALSE);
    g_assert_nonnull (
      cs_diagnostics_find (cs_document_get_analysis (document)->health->diagnostics, found->code));
    close_document (document);
  }
}

/* The edit is to the part, so both placements grow, and they clash before the drag has ended. */
static void
test_model (void)
{
  CsDocument *document =
    open_document (put_file ("a.ldr", "1 1" IN_PLACE "3005.dat\n1 1 20 0 0 1 0 0 0 1 0 0 0 1 3005.dat\n"));
  CsDrag *held;

  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (0, 0));
  held = cs_drag_begin (document, CS_TOOL_RESIZE, 1);
  cs_drag_update (held, 4, 0);
  g_assert_cmpuint (cs_document_get_analysis (document)->clashes->diagnostics.len, ==, 1);
  g_assert_true (cs_scene_get_actor (scene_in (document), 0)->collider ==
                 cs_scene_get_actor (scene_in (document), 1)->collider);
  cs_drag_end (held, FALSE);
  g_assert_cmpuint (cs_document_get_analysis (document)->clashes->diagnostics.len, ==, 0);
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

static void
test_edits_outlast_reloads (void)
{
  CsDocument *document = open_document ("flaw-bare");

  cs_edit_add_shape (document);
  cs_document_set_probe (document, (CsProbeSpec){ CS_PROBE_PART, NULL, 0 });
  settle_document (document);
  g_assert_cmpuint (cs_scene_get_actor (scene_in (document), 1)->collider->n_shapes, ==, 1);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_null (cs_scene_get_actor (scene_in (document), 0)->collider);
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

static void
test_shape_switch (void)
{
  CsShape box = cs_shape_box (cs_vec3 (1, 2, 3), cs_vec3 (4, 1, 0.5f));
  CsBox envelope = cs_shape_envelope (&box, 1);
  CsShape capsule = cs_shape_from_envelope (CS_SHAPE_CAPSULE, &envelope);
  CsShape broken = cs_shape_sphere (cs_vec3 (NAN, 7, 0), 0);

  assert_vec3 (capsule.capsule.base, -2, 2, 3, 1e-6);
  assert_vec3 (capsule.capsule.tip, 4, 2, 3, 1e-6);
  g_assert_cmpfloat (capsule.capsule.radius, ==, 1);
  g_assert_cmpfloat (cs_shape_from_envelope (CS_SHAPE_SPHERE, &envelope).sphere.radius, ==, 4);

  envelope = cs_shape_envelope (&capsule, 1);
  box = cs_shape_from_envelope (CS_SHAPE_BOX, &envelope);
  assert_vec3 (cs_shape_bounds (&box, &CS_TRANSFORM_IDENTITY).max, 5, 3, 4, 1e-6);
  envelope = cs_shape_envelope (&broken, 0.5f);
  assert_vec3 (envelope.center, 0, 7, 0, 1e-6);
  assert_vec3 (envelope.half_extents, 0.5, 0.5, 0.5, 1e-6);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/editing/undo-gives-the-original-bytes-and-redo-the-edited", test_property);
  test_add ("/editing/only-the-edited-field-changes", test_only_the_field_changes);
  test_add ("/editing/mirror-images-and-repeats-follow-on-request", test_twins);
  test_add ("/editing/utf-16-stays-so", test_utf16);
  test_add ("/editing/a-drag-snaps-and-is-one-step", test_drags);
  test_add ("/editing/repairs-clear-their-diagnostics", test_repairs);
  test_add ("/editing/clashes-follow-a-drag-in-a-model", test_model);
  test_add ("/editing/edits-and-history-outlast-a-reload", test_edits_outlast_reloads);
  test_add ("/editing/switching-shape-keeps-the-extents", test_shape_switch);
  return g_test_run ();
}
