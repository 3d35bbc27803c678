#include "tests/document/support.h"

#define BOX UPRIGHT "1 2 3 4 5 6\n"
#define MIRRORED UPRIGHT "-1 2 3 4 5 6\n"

typedef struct {
  gboolean done;
  GError *error;
} Outcome;

static void
on_opened (GObject *document, GAsyncResult *result, gpointer user_data)
{
  Outcome *outcome = user_data;
  gboolean opened;

  g_assert_false (outcome->done);
  outcome->done = TRUE;
  opened = cs_document_open_finish (CS_DOCUMENT (document), result, &outcome->error);
  g_assert_cmpint (opened, ==, outcome->error == NULL);
}

static void
assert_fails (Outcome *outcome, GIOErrorEnum code)
{
  wait_until (outcome->done);
  g_assert_error (outcome->error, G_IO_ERROR, code);
  g_clear_error (&outcome->error);
}

static void
test_open_reports (void)
{
  CsDocument *document = open_document (NULL);
  Outcome replaced = { 0 }, opened = { 0 }, missing = { 0 }, cancelled = { 0 };
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  cs_document_open_async (document, CS_TARGET_PART, "flaw-bare", NULL, on_opened, &replaced);
  cs_document_open_async (document, CS_TARGET_PART, "3005", NULL, on_opened, &opened);
  assert_fails (&replaced, G_IO_ERROR_CANCELLED);
  wait_until (opened.done);
  g_assert_no_error (opened.error);

  cs_document_open_async (document, CS_TARGET_PART, "nowhere", NULL, on_opened, &missing);
  assert_fails (&missing, G_IO_ERROR_NOT_FOUND);
  cs_document_open_async (document, CS_TARGET_PART, "flaw-bare", cancellable, on_opened, &cancelled);
  g_cancellable_cancel (cancellable);
  assert_fails (&cancelled, G_IO_ERROR_CANCELLED);

  g_assert_cmpstr (scene_in (document)->name, ==, "3005.dat");
  g_assert_cmpstr (cs_loader_get_part (cs_document_get_loader (document)), ==, "3005.dat");
  close_document (document);
}

static void
mirror_first_box (CsDocument *document, guint actor)
{
  cs_selection_set (cs_document_get_selection (document), cs_element_for_shape (actor, 0));
  cs_edit_mirror_shapes (document, 0);
}

static float
first_box_x (CsDocument *document, guint actor)
{
  return cs_scene_get_actor (scene_in (document), actor)->collider->shapes[0].box.center.x;
}

static void
test_properties (void)
{
  CsDocument *document = open_document (put_file ("lib/3005.col", BOX));
  g_autoptr (GSimpleAction) save = g_simple_action_new ("save", NULL);
  g_autofree char *label = NULL;

  g_object_bind_property (document, "modified", save, "enabled", G_BINDING_SYNC_CREATE);
  g_assert_false (g_action_get_enabled (G_ACTION (save)));
  mirror_first_box (document, 0);
  g_assert_true (g_action_get_enabled (G_ACTION (save)));
  g_object_get (cs_document_get_editor (document), "undo-label", &label, NULL);
  g_assert_cmpstr (label, ==, "Mirror");

  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_false (g_action_get_enabled (G_ACTION (save)));
  close_document (document);
}

static void
test_analysis_is_immutable (void)
{
  CsDocument *document = open_document (put_file ("lib/3005.col", BOX));
  g_autoptr (CsAnalysis) before = cs_analysis_ref (cs_document_get_analysis (document));

  mirror_first_box (document, 0);
  g_assert_cmpfloat (first_box_x (document, 0), ==, -1);
  g_assert_cmpfloat (cs_analysis_get_actor (before, 0)->collider->shapes[0].box.center.x, ==, 1);
  g_assert_cmpfloat_with_epsilon (cs_world_get_item (before->runtime->world, 0)->bounds.max.x, 5, 1e-3);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  close_document (document);
}

/* A model of a.dat twice and b.dat once, beside their files. */
static CsDocument *
open_model (void)
{
  put_file ("lib/a.dat", TRIANGLE);
  put_file ("lib/a.col", BOX);
  put_file ("lib/b.dat", TRIANGLE);
  put_file ("lib/b.col", BOX);
  return open_document (
    put_file ("lib/m.ldr", "1 4" IN_PLACE "a.dat\n1 4" IN_PLACE "b.dat\n1 4" IN_PLACE "a.dat\n"));
}

static void
test_edits_outlast_reading (void)
{
  CsDocument *document = open_model ();
  CsEditor *editor = cs_document_get_editor (document);

  mirror_first_box (document, 0);
  mirror_first_box (document, 1);
  put_file ("lib/m.ldr", "1 4" IN_PLACE "b.dat\n1 4" IN_PLACE "a.dat\n");
  wait_until (scene_in (document)->actors.len == 2);
  g_assert_cmpfloat (first_box_x (document, 0), ==, -1);
  g_assert_cmpfloat (first_box_x (document, 1), ==, -1);

  cs_editor_take_step (editor, FALSE);
  g_assert_cmpuint (scene_in (document)->actors.len, ==, 2);
  g_assert_cmpfloat (first_box_x (document, 0), ==, 1);
  g_assert_cmpfloat (first_box_x (document, 1), ==, -1);
  cs_editor_take_step (editor, FALSE);
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

static void
test_saved_file_changes (void)
{
  CsDocument *document = open_model ();
  g_autofree char *saved = NULL;

  mirror_first_box (document, 0);
  cs_save_unref (save_document (document));
  saved = get_file (scratch ("lib/a.col"));
  g_assert_cmpstr (saved, ==, MIRRORED);

  put_file ("lib/a.col", UPRIGHT "7 2 3 4 5 6\n");
  wait_until (first_box_x (document, 2) == 7);
  g_assert_null (cs_editor_peek_step (cs_document_get_editor (document), FALSE));
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

static void
test_undo_past_first_save (void)
{
  CsDocument *document = open_document (put_file ("lib/new.dat", TRIANGLE));
  g_autofree char *emptied = NULL;

  cs_edit_add_shape (document);
  cs_save_unref (save_document (document));
  g_assert_false (cs_document_is_modified (document));

  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_true (cs_document_is_modified (document));
  cs_save_unref (save_document (document));
  emptied = get_file (scratch ("lib/new.col"));
  g_assert_cmpstr (emptied, ==, "");
  g_assert_false (cs_document_is_modified (document));
  close_document (document);
}

static void
test_edits_in_probe (void)
{
  CsDocument *document = open_document (put_file ("lib/3005.col", BOX));
  CsTransform place = cs_transform_translation (cs_vec3 (100, 0, 0));

  mirror_first_box (document, 0);
  cs_document_set_probe (document, (CsProbeSpec){ .kind = CS_PROBE_PART });
  settle_document (document);
  g_assert_cmpfloat (first_box_x (document, 1), ==, -1);

  /* Moving is no edit, so undoing leaves the second part where it is. */
  cs_document_move_probe (document, 1, &place);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  g_assert_cmpfloat (first_box_x (document, 1), ==, 1);
  g_assert_cmpfloat (cs_scene_get_actor (scene_in (document), 1)->transform.origin.x, ==, 100);

  cs_editor_take_step (cs_document_get_editor (document), TRUE);
  cs_document_set_probe (document, (CsProbeSpec){ .kind = CS_PROBE_NONE });
  settle_document (document);
  g_assert_cmpuint (scene_in (document)->actors.len, ==, 1);
  g_assert_cmpfloat (first_box_x (document, 0), ==, -1);
  cs_editor_take_step (cs_document_get_editor (document), FALSE);
  close_document (document);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/document/each-opening-reports-once-how-it-ended", test_open_reports);
  test_add ("/document/properties-follow-the-edits", test_properties);
  test_add ("/document/an-edit-leaves-the-earlier-analysis-alone", test_analysis_is_immutable);
  test_add ("/document/edits-of-parts-outlast-a-change-to-the-model", test_edits_outlast_reading);
  test_add ("/document/a-saved-file-that-changes-ends-the-history", test_saved_file_changes);
  test_add ("/document/undoing-a-saved-first-collider-can-be-saved", test_undo_past_first_save);
  test_add ("/document/edits-carry-into-the-probe-and-back", test_edits_in_probe);
  return g_test_run ();
}
