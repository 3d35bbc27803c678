#include "src/widgets/browser/part-item.h"
#include "tests/importers/support.h"
#include "tests/render/support.h"
#include "tests/widgets/driver.h"

#define CUBE "3 16 -10 -10 -10 10 10 10 10 -10 10\n"

static void
test_sample (void)
{
  CsWindow *window = open_window (NULL, NULL);
  GdkGLContext *context = gtk_gl_area_get_context (GTK_GL_AREA (cs_viewport_get_view (window->viewport)));

  g_assert_cmpint (gdk_gl_context_get_use_es (context), ==,
                   g_strcmp0 (g_getenv ("GDK_DEBUG"), "gl-gles") == 0);
  g_assert_nonnull (find_label (window, "built-in sample"));
  g_assert_cmpstr (open_name (window), ==, "3001.dat");
  g_assert_nonnull (find_label (window, "41 boxes · hydrated"));
  g_assert_cmpfloat (share_on_screen (cs_viewport_get_view (window->viewport), HUE_GREEN), >, 0.1);
  click_label (window->viewport, "Part");
  g_assert_cmpfloat (share_on_screen (cs_viewport_get_view (window->viewport), HUE_GREEN), <, 0.01);
  close_window (window);
}

static void
test_search (void)
{
  CsWindow *window = open_window (NULL, NULL);

  type_text ("plate 1x");
  wait_until (count_rows (window) == 2);
  press ("Down");
  wait_until (g_str_equal (open_name (window), "3023.dat"));
  press ("Down");
  wait_until (g_str_equal (open_name (window), "3024.dat"));

  type_text ("zzz");
  click_label (window, "Clear Search");
  wait_until (count_rows (window) == 22);
  settle (window);
  click (find_type (window, CS_TYPE_PART_ITEM));
  wait_until (g_str_equal (open_name (window), "3001.dat"));
  press ("Down", "Down");
  wait_until (g_str_equal (open_name (window), "3004.dat"));
  close_window (window);
}

static void
set_browser (CsWindow *window, const char *action, const char *state)
{
  g_action_group_activate_action (cs_browser_get_actions (window->browser), action,
                                  g_variant_new_string (state));
}

static void
test_sort_and_filter (void)
{
  CsWindow *window = open_window (NULL, NULL);

  click_tool (window->browser, "Filter and Sort");
  click_label (find_type (window->browser, GTK_TYPE_POPOVER), "Boxes");
  wait_until (g_str_equal (row_name (window, 0), "3867.dat"));
  click_tool (window->browser, "Sort by Health");
  g_assert_cmpint (cs_part_list_get_status (cs_browser_get_list (window->browser), 0), ==, CS_STATUS_ERROR);
  click_label (window->browser, "Description");
  g_assert_cmpstr (row_name (window, 2), ==, "3005.dat");

  set_browser (window, "folder",
               g_ptr_array_index (cs_library_manager_get_catalog (window->libraries)->folders, 1));
  g_assert_cmpuint (count_rows (window), ==, 21);
  set_browser (window, "status", "warning");
  g_assert_cmpuint (count_rows (window), ==, 5);
  set_browser (window, "status", "no-part");
  g_assert_cmpuint (count_rows (window), ==, 1);
  g_assert_cmpstr (row_name (window, 0), ==, "flaw-alone.dat");
  click_tool (window->browser, "Clear Search and Filters");
  wait_until (count_rows (window) == 22);
  close_window (window);
}

static void
test_pointer (void)
{
  CsWindow *window = open_window (NULL, "3005");
  CsGlView *view = cs_viewport_get_view (window->viewport);
  CsCamera before;

  press ("alt+1");
  click (view);
  wait_until (find_label (window, "3005.col, line 4") != NULL);
  g_assert_nonnull (find_label (window, "Selected: Box 4 of 8 · hydrated"));
  g_assert_nonnull (find_label (window, "17.5"));
  press ("Escape");
  wait_until (cs_element_get_shape (selection_of (window)) == CS_NO_INDEX);

  before = camera_of (window);
  send_input ("mousedown", "1", "mousemove_relative", "50", "0", "sleep", "0.1", "mouseup", "1", "click", "4",
              NULL);
  wait_until (camera_of (window).distance < before.distance);
  g_assert_cmpfloat (camera_of (window).yaw, <, before.yaw - 10);
  g_assert_cmpuint (cs_element_get_shape (selection_of (window)), ==, CS_NO_INDEX);
  close_window (window);
}

static void
test_diagnostic_actions (void)
{
  CsWindow *window = open_window (NULL, NULL);

  type_text ("baseplate");
  click_label (window->diagnostics, "Library");
  click (find_type (window->diagnostics, GTK_TYPE_SEARCH_ENTRY));
  type_text ("protrudes");
  wait_until (find_label (window->diagnostics, "Cannot be read") == NULL);
  click_label (window->diagnostics, "Boxes stick out");
  choose_from_menu (window->diagnostics, "Box Sticks Out", "Locate asset");

  wait_until (find_label (window->browser, "flaw-out.col") != NULL);
  g_assert_true (gtk_widget_has_css_class (
    gtk_widget_get_parent (find_label (window->browser, "flaw-out.col")), "located"));
  g_assert_cmpstr (row_name (window, cs_part_list_get_first_selected (cs_browser_get_list (window->browser))),
                   ==, "flaw-out.dat");

  click_label (window->diagnostics, "Select actor");
  wait_until (g_str_equal (open_name (window), "flaw-out.dat"));
  g_assert_cmpuint (cs_element_get_shape (selection_of (window)), ==, 12);
  assert_vec3 (camera_of (window).target, 20, 12, 0, 1e-4);
  close_window (window);
}

static void
answer_chooser (const char *path)
{
  wait_for_dialog (GTK_TYPE_FILE_CHOOSER_DIALOG);
  press ("ctrl+a");
  type_text (path);
  press ("Return");
}

static void
test_export (void)
{
  CsWindow *window = open_window (NULL, "3005");
  g_autofree char *kept = NULL;
  g_autofree char *text = NULL;
  g_autoptr (CsImage) image = NULL;
  g_autofree char *offered = NULL;
  put_file ("out.ldr", "precious");
  click_label (window, "Export");
  click_label (window, "Collider Preview");
  offered =
    gtk_file_chooser_get_current_name (GTK_FILE_CHOOSER (wait_for_dialog (GTK_TYPE_FILE_CHOOSER_DIALOG)));
  g_assert_cmpstr (offered, ==, "3005COL.ldr");
  answer_chooser (scratch ("out"));
  wait_for_dialog (ADW_TYPE_MESSAGE_DIALOG);
  kept = get_file (scratch ("out.ldr"));
  g_assert_cmpstr (kept, ==, "precious");
  answer (window, "is already there", "Replace");
  wait_until (find_label (window, "Exported ~/out.ldr") != NULL);
  text = get_file (scratch ("out.ldr"));
  assert_contains (text, "1 4 8 12 0 0.5 0 0 0 10.5 0 0 0 8.5 box.dat");

  focus_window (window);
  press ("ctrl+p");
  answer_chooser (scratch ("view.png"));
  wait_until (find_label (window, "Exported ~/view.png") != NULL);
  image = load_png (scratch ("view.png"));
  g_assert_cmpfloat (share_of (image, HUE_GREEN), >, 0.05);
  close_window (window);
}

static void
test_export_many (void)
{
  CsWindow *window = open_window (NULL, NULL);
  g_autofree char *kept = NULL;
  g_autofree char *written = NULL;
  g_autoptr (GFile) folder = g_file_new_for_path (scratch ("many"));
  GtkWindow *dialog;

  put_file ("many/3003COL.ldr", "precious");
  click (find_type (window, CS_TYPE_PART_ITEM));
  press ("shift+Down", "shift+Down");
  click_label (window, "Export");
  click_label (window, "Selected Parts");
  dialog = wait_for_dialog (GTK_TYPE_FILE_CHOOSER_DIALOG);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  wait_until (find_label (dialog, "3003COL.ldr") != NULL || find_label (dialog, "many") != NULL);
  click (gtk_dialog_get_widget_for_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT));
  click_label (wait_for_dialog (ADW_TYPE_MESSAGE_DIALOG), "Skip Existing");

  wait_until (find_label (window, "Exported 2 previews") != NULL);
  kept = get_file (scratch ("many/3003COL.ldr"));
  written = get_file (scratch ("many/3004COL.ldr"));
  g_assert_cmpstr (kept, ==, "precious");
  assert_contains (written, "box.dat");
  close_window (window);
}

static void
test_stale (void)
{
  CsWindow *window;
  CsCamera before;

  put_file ("live/parts/1.dat", CUBE);
  put_file ("live/collider/1.col", UPRIGHT "0 0 0 5 5 5\n");
  window = open_window ((const char *[]){ scratch ("live"), NULL }, NULL);
  press ("alt+5");
  before = camera_of (window);

  put_file ("live/collider/1.col", UPRIGHT "0 0 0 5 5 5\n" UPRIGHT "0 0 0 1 1 90\n");
  wait_until (find_label (window->viewport, "1 box · stale") != NULL);
  wait_until (find_label (window->viewport, "2 boxes · hydrated") != NULL);
  g_assert_nonnull (find_label (window->diagnostics, "stick out"));
  g_assert_cmpfloat (camera_of (window).pitch, ==, 90);
  g_assert_cmpfloat (camera_of (window).distance, ==, before.distance);
  close_window (window);
}

static void
drop_file (CsWindow *window, const char *path)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean accepted = FALSE;

  g_value_init (&value, GDK_TYPE_FILE_LIST);
  g_value_take_boxed (&value, gdk_file_list_new_from_array (&file, 1));
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_DROP_TARGET (controller))
      g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &accepted);
  }
  g_assert_true (accepted);
}

static void
test_drop (void)
{
  CsWindow *window = open_window (NULL, NULL);

  put_file ("photos/cat.jpg", "");
  put_file ("mine/<b>7.dat", "0 <i>Seven & more\n" CUBE);
  drop_file (window, scratch ("photos"));
  wait_until (find_label (window, "Looked for") != NULL);
  drop_file (window, put_file ("loose/9.col", UPRIGHT "0 0 0 1 1 1"));
  wait_until (g_str_equal (open_name (window), "9.dat"));
  drop_file (window, scratch ("mine"));
  wait_until (count_rows (window) == 1);
  g_assert_null (find_label (window, "built-in sample."));
  press ("ctrl+f", "Return");
  wait_until (find_label (window, "<i>Seven & more") != NULL);
  close_window (window);
}

static void
test_no_gl (void)
{
  CsWindow *window = open_window (NULL, "flaw-out");

  wait_until (find_label (window, "No Preview Without OpenGL") != NULL);
  click_label (window->diagnostics, "Select actor");
  wait_until (find_label (window, "flaw-out.col, line 13") != NULL);
  g_assert_true (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "export-preview"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "export-picture"));
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  if (g_strcmp0 (g_getenv ("GDK_DEBUG"), "gl-disable") == 0) {
    test_add ("/window/works-without-opengl", test_no_gl);
    return g_test_run ();
  }
  test_add ("/window/opens-on-the-sample-and-draws-it", test_sample);
  test_add ("/window/search-and-arrows-flip-through-parts", test_search);
  test_add ("/window/the-list-sorts-and-filters", test_sort_and_filter);
  test_add ("/window/a-click-selects-and-a-drag-orbits", test_pointer);
  test_add ("/window/diagnostics-select-and-locate", test_diagnostic_actions);
  test_add ("/export/asks-before-replacing", test_export);
  test_add ("/export/selected-parts-go-together", test_export_many);
  test_add ("/window/a-changed-file-turns-stale-and-reloads", test_stale);
  test_add ("/window/dropped-files-and-folders-open", test_drop);
  return g_test_run ();
}
