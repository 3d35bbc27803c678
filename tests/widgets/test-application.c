/* What makes it an application: thumbnails, settings, recent files and its other windows. */
#include "importers/io/cache.h"
#include "src/widgets/browser/part-item.h"
#include "src/widgets/common/util.h"
#include "src/widgets/dialogs/preferences.h"
#include "tests/importers/support.h"
#include "tests/render/support.h"
#include "tests/widgets/driver.h"

static guint
count_cached (void)
{
  g_autoptr (GDir) dir = g_dir_open (scratch (".cache/colliderscope/thumbnails"), 0, NULL);
  guint count = 0;

  while (dir != NULL && g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

static double
share_in_tile (CsWindow *window, const char *text, Hue hue)
{
  GtkWidget *label = find_label (find_type (window, GTK_TYPE_GRID_VIEW), text);
  GtkPicture *picture =
    label != NULL ? find_type (gtk_widget_get_ancestor (label, CS_TYPE_PART_ITEM), GTK_TYPE_PICTURE) : NULL;
  g_autoptr (CsImage) image = NULL;

  if (picture == NULL || gtk_picture_get_paintable (picture) == NULL)
    return 0;
  gdk_texture_save_to_png (GDK_TEXTURE (gtk_picture_get_paintable (picture)), scratch ("tile.png"));
  image = load_png (scratch ("tile.png"));
  return share_of (image, hue);
}

static void
test_grid (void)
{
  CsWindow *window = open_window ((const char *[]){ put_library ("grid", 300), NULL }, NULL);

  g_assert_nonnull (find_label (window->browser, "Description"));
  press ("ctrl+2");
  wait_until (find_type (window, GTK_TYPE_GRID_VIEW) != NULL);
  wait_until (share_in_tile (window, "no7.", HUE_GREY) > 0.05);
  settle (window);
  g_assert_null (find_label (window->browser, "Description"));
  g_assert_cmpuint (count_cached (), >=, 9);
  g_assert_cmpuint (count_cached (), <=, 30);

  click_label (window->browser, "no2.");
  wait_until (g_str_equal (open_name (window), "2.dat"));
  press ("Down");
  wait_until (g_str_equal (open_name (window), "5.dat"));

  put_file ("grid/parts/3.dat", "0 Wedge no3.\n1 0x2FF0000" IN_PLACE "wedge.dat\n");
  wait_until (share_in_tile (window, "no3.", HUE_RED) > 0.05);
  put_file ("grid/collider/3.col", UPRIGHT "0 0 0 5 5 50\n");
  wait_until (cs_part_list_get_status (cs_browser_get_list (window->browser), 2) == CS_STATUS_WARNING);
  close_window (window);
}

static gboolean
is_on_selected_item (CsWindow *window)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  return focus != NULL && GTK_IS_LIST_BASE (gtk_widget_get_parent (focus)) &&
         gtk_widget_get_state_flags (focus) & GTK_STATE_FLAG_SELECTED;
}

static void
test_place_is_kept (void)
{
  CsWindow *window = open_window ((const char *[]){ put_library ("place", 900), NULL }, "700");

  press ("ctrl+2", "ctrl+f");
  for (int i = 0; i < 20 && !is_on_selected_item (window); i++)
    press ("Tab");
  settle (window);
  g_assert_cmpstr (open_name (window), ==, "700.dat");
  press ("Right");
  wait_until (g_str_equal (open_name (window), "701.dat"));
  press ("ctrl+1");
  wait_until (is_on_selected_item (window));
  press ("Down");
  wait_until (g_str_equal (open_name (window), "702.dat"));

  press ("ctrl+f", "z", "z", "F5");
  settle (window);
  g_assert_nonnull (find_label (window->browser, "702.col"));
  close_window (window);
}

/* The key's event holds the dialog for longer than the window lives. */
static void
test_quitting_from_a_dialog (void)
{
  static const char *const keys[] = { "ctrl+comma", "ctrl+question", "ctrl+g", "ctrl+k", "F1" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++) {
    CsWindow *window = open_window (NULL, "3005");

    g_object_add_weak_pointer (G_OBJECT (window), (gpointer *) &window);
    press (keys[i]);
    wait_for_dialog (GTK_TYPE_WINDOW);
    press ("ctrl+q");
    wait_until (window == NULL);
  }
}

static void
test_state (void)
{
  CsWindow *window = open_window (NULL, "3005");
  GActionGroup *view;

  gtk_window_set_default_size (GTK_WINDOW (window), 1200, 700);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window)) <= 1200);
  point_at (window->browser_pane, gtk_widget_get_width (GTK_WIDGET (window->browser_pane)) - 2, 300);
  send_input ("mousedown", "1", "mousemove_relative", "110", "0", "sleep", "0.2", "mouseup", "1", NULL);
  wait_until (gtk_widget_get_width (GTK_WIDGET (window->browser_pane)) == 386);
  press ("shift+F9");
  gtk_adjustment_set_value (cs_viewport_get_opacity (window->viewport), 0.5);
  click_label (window->viewport, "Collider");
  press ("o", "g", "ctrl+2");
  wait_until (find_type (window, GTK_TYPE_GRID_VIEW) != NULL);
  close_window (window);

  window = reopen_window (NULL, NULL);
  view = cs_viewport_get_actions (window->viewport);
  g_assert_cmpstr (open_name (window), ==, "3005.dat");
  g_assert_cmpint (gdk_surface_get_width (gtk_native_get_surface (GTK_NATIVE (window))), ==, 1200);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window->browser_pane)), ==, 386);
  g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (window->diagnostics)));
  g_assert_nonnull (find_type (window, GTK_TYPE_GRID_VIEW));
  g_assert_true (cs_gl_view_get_camera (cs_viewport_get_view (window->viewport)).orthographic);
  g_assert_cmpfloat (cs_gl_view_get_frame (cs_viewport_get_view (window->viewport))->opacity, ==, 0.5);
  {
    g_autoptr (GVariant) mode = g_action_group_get_action_state (view, "mode");
    g_autoptr (GVariant) grid = g_action_group_get_action_state (view, "grid");

    g_assert_cmpstr (g_variant_get_string (mode, NULL), ==, "collider");
    g_assert_false (g_variant_get_boolean (grid));
  }
  close_window (window);
}

static void
test_recent (void)
{
  const char *first = put_file ("my_<b>first.col", UPRIGHT "0 0 0 1 1 1\n");
  const char *second = put_file ("second.col", UPRIGHT "0 0 0 1 1 1\n");
  CsWindow *window;

  g_object_set (gtk_settings_get_default (), "gtk-recent-files-enabled", TRUE, NULL);
  close_window (open_window (NULL, first));
  close_window (reopen_window (NULL, second));
  window = reopen_window (NULL, second);
  g_assert_cmpint (g_menu_model_get_n_items (G_MENU_MODEL (window->recent_section)), ==, 2);
  click (find_type (window->open_button, GTK_TYPE_MENU_BUTTON));
  click_label (window, "my_<b>first.col — ~");
  wait_until (g_str_equal (open_name (window), "my_<b>first.dat"));

  gtk_widget_activate_action (GTK_WIDGET (window), "win.clear-recent", NULL);
  close_window (window);
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-enabled", FALSE, NULL);
  window = reopen_window (NULL, first);
  click (find_type (window->open_button, GTK_TYPE_MENU_BUTTON));
  wait_until (find_label (window, "No Recent Files") != NULL);
  press ("Escape");
  close_window (window);
}

static void
test_preferences (void)
{
  g_autoptr (GBytes) png = g_bytes_new_static ("PNG.IEND....", 12);
  CsWindow *window;
  GtkWindow *preferences;

  put_file ("upper/1.dat", "0 From above\n" TRIANGLE);
  put_file ("lower/1.dat", "0 From below\n" TRIANGLE);
  cs_cache_store (CS_CACHE_THUMBNAILS, 1, png);
  window = open_window ((const char *[]){ scratch ("upper"), scratch ("lower"), NULL }, NULL);
  g_assert_nonnull (find_label (window, "From above"));
  press ("ctrl+comma");
  preferences = wait_for_dialog (CS_TYPE_PREFERENCES);

  /* Back from "Add Folder", past the last row's "Remove", to its "Raise". */
  press ("shift+Tab", "shift+Tab", "Return");
  wait_until (find_label (window, "From below") != NULL);
  press ("Return");
  wait_until (find_label (window, "From above") != NULL);
  press ("shift+Tab", "Return");
  wait_until (find_label (preferences, "~/upper") == NULL);

  g_assert_false (cs_style_is_dark ());
  click_label (preferences, "Dark");
  wait_until (cs_style_is_dark ());
  g_assert_cmpint (g_settings_get_enum (cs_settings_get (), "style"), ==, CS_STYLE_DARK);
  click_label (preferences, "Clear Cache");
  wait_until (find_label (preferences, "In use: 0") != NULL);
  g_assert_cmpuint (count_cached (), ==, 0);
  close_window (window);
}

/* Each row's part is opened, and most are overtaken by the next before they have loaded. */
static void
flip (CsWindow *window, guint first, guint count)
{
  g_autofree char *last = g_strdup_printf ("%u.dat", first + count);

  for (guint i = first; i < first + count; i++) {
    gtk_selection_model_select_item (GTK_SELECTION_MODEL (cs_browser_get_list (window->browser)), i, TRUE);
    g_main_context_iteration (NULL, FALSE);
    if (i % 25 == 0)
      settle (window);
  }
  wait_until (g_str_equal (open_name (window), last));
  settle (window);
}

static void
test_flipping (void)
{
  CsWindow *window = open_window ((const char *[]){ put_library ("many", 2400), NULL }, NULL);
  gsize before;

  flip (window, 0, 400);
  before = count_heap_bytes ();
  flip (window, 400, 2000);
  g_assert_cmpuint (count_heap_bytes (), <, before + 2000 * 1000);
  close_window (window);
}

/* close_window() fails unless the window and all its jobs go. */
static void
test_closing (void)
{
  const char *const libraries[] = { put_library ("busy", 900), NULL };

  forget_settings ();
  g_settings_set_string (cs_settings_get (), "asset-view", "grid");
  for (guint n_steps = 0; n_steps < 12; n_steps++) {
    CsWindow *window = start_window (libraries, n_steps % 2 == 0 ? "7" : NULL);

    if (n_steps % 3 == 0)
      cs_library_manager_refresh_async (window->libraries, NULL, NULL, NULL);
    for (guint i = 0; i < n_steps * n_steps; i++)
      g_main_context_iteration (NULL, FALSE);
    close_window (window);
  }
}

/* Nothing runs the main loop between starting the export and closing, so it is still under way. */
static void
test_closing_during_export (void)
{
  CsWindow *window = open_window (NULL, "3005");
  CsExport *export = cs_export_new (CS_EXPORT_PLAIN);

  export->analysis = cs_analysis_ref (cs_document_get_analysis (window->document));
  export->path = g_strdup (scratch ("late.ldr"));
  cs_exporter_start (window->exporter, export);
  cs_export_unref (export);
  gtk_window_close (GTK_WINDOW (window));
  click_label (wait_for_dialog (ADW_TYPE_MESSAGE_DIALOG), "Cancel");
  wait_until (find_label (window, "Exported ~/late.ldr") != NULL);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/the-grid-draws-only-what-is-seen-and-follows-the-disk", test_grid);
  test_add ("/window/the-selected-part-keeps-the-focus-and-its-files", test_place_is_kept);
  test_add ("/window/it-quits-from-any-of-its-dialogs", test_quitting_from_a_dialog);
  test_add ("/window/size-panes-and-views-are-remembered", test_state);
  test_add ("/window/recent-files-reopen-unless-the-desktop-forbids-them", test_recent);
  test_add ("/window/preferences-order-libraries-and-set-the-style", test_preferences);
  test_add ("/window/flipping-through-2000-parts-keeps-memory-level", test_flipping);
  test_add ("/window/it-closes-in-the-middle-of-any-job", test_closing);
  test_add ("/window/it-asks-before-closing-in-the-middle-of-an-export", test_closing_during_export);
  return g_test_run ();
}
