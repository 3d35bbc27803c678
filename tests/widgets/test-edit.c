#include "src/commands/edit.h"
#include "src/widgets/common/fields.h"
#include "src/widgets/dialogs/generator.h"
#include "src/widgets/viewport/handle-layer.h"
#include "tests/widgets/driver.h"

static const CsBox *
first_box (CsWindow *window)
{
  return &cs_analysis_get_actor (cs_document_get_analysis (window->document), 0)->collider->shapes[0].box;
}

static void
test_repair (void)
{
  CsWindow *window = open_window (NULL, "flaw-twice");

  click_label (window->diagnostics, "Remove duplicates");
  wait_until (find_label (window->diagnostics, "Nothing is wrong here") != NULL);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "• flaw-twice.dat – Colliderscope");
  click (window->undo_button);
  wait_until (find_label (window->diagnostics, "Repeated box") != NULL);
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (window)), ==, "flaw-twice.dat – Colliderscope");
  click (cs_viewport_get_view (window->viewport));
  press ("ctrl+shift+z");
  wait_until (find_label (window->diagnostics, "Nothing is wrong here") != NULL);
  press ("ctrl+s");
  answer (window, "CustomParts folder?", "Save There");
  wait_until (find_label (window, "Saved ~/.local/share/colliderscope/CustomParts/collider/flaw-twice.col") !=
              NULL);
  close_window (window);

  window = open_window (NULL, scratch (".local/share/colliderscope/CustomParts/collider/flaw-twice.col"));
  g_assert_nonnull (find_label (window->diagnostics, "Nothing is wrong here"));
  g_assert_nonnull (find_label (window->viewport, "Solid"));
  close_window (window);
}

static void
test_fields_and_handles (void)
{
  CsWindow *window = open_window (NULL, put_file ("fields/3005.col", UPRIGHT "0 10 0 4 4 4\n"));
  CsPixel points[CS_MAX_HANDLE_POINTS];
  GtkWidget *layer;
  CsHandles handles;

  click_label (window, "Inspector");
  click_label (window->inspector, "Box 1");
  wait_until (find_label (window->inspector, "Box 1 · ") != NULL);
  click (cs_fields_get_entry (find_type (window->inspector, CS_TYPE_FIELDS), 2, 1));
  press ("ctrl+a");
  type_text ("-3");
  press ("Return");
  wait_until (first_box (window)->half_extents.y != 4);
  g_assert_cmpfloat (first_box (window)->half_extents.y, ==, 0.001f);

  layer = find_type (window, CS_TYPE_HANDLE_LAYER);
  g_assert_true (cs_handle_layer_get_handles (CS_HANDLE_LAYER (layer), &handles));
  cs_handles_trace (&handles, 0, points);
  point_at (layer, points[1].x, points[1].y);
  send_input ("mousedown", "1", "mousemove_relative", "60", "10", "sleep", "0.1", "mousemove_relative", "60",
              "10", NULL);
  wait_until (cs_diagnostics_find (cs_document_get_analysis (window->document)->health->diagnostics,
                                   CS_CODE_PROTRUDES) != NULL);
  send_input ("mouseup", "1", NULL);
  wait_until (!cs_editor_is_editing (cs_document_get_editor (window->document)));
  g_assert_cmpfloat (fmodf (first_box (window)->center.x, 0.5f), ==, 0);
  press ("ctrl+z");
  wait_until (first_box (window)->center.x == 0);
  g_assert_cmpfloat (first_box (window)->half_extents.y, ==, 0.001f);
  press ("ctrl+z");
  wait_until (!cs_document_is_modified (window->document));
  close_window (window);
}

static void
test_leaving (void)
{
  const char *path = put_file ("leave/3005.col", UPRIGHT "0 10 0 4 0 4\n");
  CsWindow *window = open_window (NULL, path);
  g_autofree char *saved = NULL;

  click_label (window, "Inspector");
  click_label (window->inspector, "Add Box");
  wait_until (cs_document_is_modified (window->document));
  press ("ctrl+w");
  answer (window, "Save the changes?", "Cancel");
  cs_window_open (window, CS_TARGET_PART, "3001");
  answer (window, "Save the changes?", "Save");
  answer (window, "3005.dat, shape 1: The half extents are 4, 0, 4", "Anyway");
  wait_until (g_str_equal (open_name (window), "3001.dat"));
  saved = get_file (path);
  g_assert_cmpstr (saved, ==, UPRIGHT "0 10 0 4 0 4\n" UPRIGHT "0 10 0 5 5 5\n");
  close_window (window);
}

static void
test_recovery (void)
{
  CsWindow *window = open_window (NULL, "flaw-bare");

  press ("ctrl+g");
  wait_until (find_label (wait_for_dialog (CS_TYPE_GENERATOR), "% · walls") != NULL);
  click_label (wait_for_dialog (CS_TYPE_GENERATOR), "Use for Editing");
  wait_until (cs_document_is_modified (window->document));
  g_assert_cmpstr (cs_editor_peek_step (cs_document_get_editor (window->document), FALSE), ==,
                   "Generate Collider");
  wait_until (gtk_widget_get_mapped (GTK_WIDGET (window->inspector)));
  close_window (window);

  window = open_window (NULL, NULL);
  answer (window, "Recover unsaved edits?", "Recover");
  wait_until (g_str_equal (gtk_window_get_title (GTK_WINDOW (window)), "• flaw-bare.dat – Colliderscope"));
  cs_window_open (window, CS_TARGET_PART, "3001");
  answer (window, "Save the changes?", "Discard");
  wait_until (g_str_equal (open_name (window), "3001.dat"));
  close_window (window);
  g_assert_null (cs_recovery_find ());
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/repair-undo-redo-save-and-reopen", test_repair);
  test_add ("/window/fields-clamp-and-a-drag-is-one-step", test_fields_and_handles);
  test_add ("/window/leaving-asks-and-invalid-sizes-are-named", test_leaving);
  test_add ("/window/unsaved-edits-are-offered-at-the-next-start", test_recovery);
  return g_test_run ();
}
