/* Getting about: the welcome page, the panes, the history, further windows, and stored settings. */
#include "src/widgets/common/util.h"
#include "tests/widgets/driver.h"

#include <glib/gstdio.h>

static void
test_welcome (void)
{
  CsWindow *window = open_first_window ();

  g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (window->browser)));
  click_label (window->welcome, "Try the Sample Model");
  wait_until (find_label (window->viewport, "Cannot be built") != NULL);
  g_assert_nonnull (find_label (window->viewport, "1 file not found"));
  g_assert_nonnull (find_label (window->outline, "Mistake 4"));

  click_tool (window, "Main Menu");
  click_label (window, "Welcome and Samples");
  click_label (window->welcome, "Try the Sample Scene");
  wait_until (find_label (window->outline, "Missing collider") != NULL);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.welcome", NULL);
  click_label (window->welcome, "Try the Sample Parts");
  wait_until (find_label (window->browser, "Brick 2 x 4") != NULL);

  press ("F1");
  g_assert_nonnull (find_label (wait_for_dialog (ADW_TYPE_WINDOW), "What a collider is"));
  press ("Escape");
  focus_window (window);
  gtk_widget_activate_action (GTK_WIDGET (window), "app.about", NULL);
  g_assert_nonnull (find_label (wait_for_dialog (ADW_TYPE_ABOUT_WINDOW), PACKAGE_VERSION));
  close_window (window);
}

static void
test_panes (void)
{
  CsWindow *window = open_window (NULL, CS_SAMPLE_PATH "/gatehouse.mpd");
  GtkWidget *view = GTK_WIDGET (cs_viewport_get_view (window->viewport));

  press ("e");
  settle (window);
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (window->outline)) &&
                 gtk_widget_get_mapped (GTK_WIDGET (window->inspector)));
  g_assert_cmpint (gtk_widget_get_width (view) * gtk_widget_get_height (view), >=, 1280 * 800 / 2);
  press ("F6");
  g_assert_false (gtk_widget_has_focus (view));
  press ("F9", "shift+F9");
  wait_until (gtk_widget_get_width (view) > 1250);
  press ("F9", "shift+F9", "d");

  gtk_window_set_default_size (GTK_WINDOW (window), 680, 600);
  wait_until (adw_flap_get_folded (window->browser_flap) && adw_flap_get_folded (window->panel_flap));
  press ("F9");
  wait_until (gtk_widget_get_mapped (GTK_WIDGET (window->outline)));
  g_assert_cmpint (gtk_widget_get_width (view), >, 650);
  close_window (window);
}

static void
test_back (void)
{
  CsWindow *window = open_window (NULL, CS_SAMPLE_PATH "/gatehouse.mpd");
  CsCamera camera;
  guint actor;

  click_label (window->outline, "Baseplate");
  press ("h");
  click_label (window->diagnostics, "stands twice");
  press ("2", "alt+3");
  settle (window);
  camera = camera_of (window);
  actor = selection_of (window).actor;
  choose_from_menu (window->diagnostics, "stands twice", "Open the Part");
  wait_until (g_str_equal (open_name (window), "3005.dat"));

  click (window->back_button);
  wait_until (g_str_equal (open_name (window), "gatehouse.mpd"));
  settle (window);
  g_assert_cmpuint (selection_of (window).actor, ==, actor);
  g_assert_cmpint (cs_viewport_save (window->viewport).mode, ==, CS_VIEW_COLLIDER);
  g_assert_cmpfloat (camera_of (window).yaw, ==, camera.yaw);
  g_assert_cmpfloat (camera_of (window).distance, ==, camera.distance);
  g_assert_nonnull (find_label (window->viewport, "hidden"));
  g_assert_nonnull (find_label (window->diagnostics, "Remove duplicate"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "back"));

  press ("alt+Right");
  wait_until (g_str_equal (open_name (window), "3005.dat"));
  close_window (window);
}

static void
test_steps_and_losses (void)
{
  const char *gone = put_file ("history/gone.ldr", "1 4" IN_PLACE "3005.dat\n");
  CsWindow *window = open_window (NULL, "3867");

  cs_window_open (window, CS_TARGET_FILE, gone);
  wait_until (g_str_equal (open_name (window), "gone.ldr"));
  press ("ctrl+1", "ctrl+f");
  for (int i = 0; i < 4; i++) {
    press ("Down");
    wait_until (g_str_equal (open_name (window), row_name (window, i)));
  }
  g_remove (gone);
  press ("alt+Left");
  wait_until (find_label (window->toasts, "gone.ldr") != NULL);
  g_assert_cmpstr (open_name (window), ==, "3005.dat");

  click_label (window, "Inspector");
  click_label (window->inspector, "Add Box");
  press ("alt+Left");
  answer (window, "Save the changes?", "Discard");
  wait_until (g_str_equal (open_name (window), "3867.dat"));
  close_window (window);
}

static void
test_new_window (void)
{
  CsWindow *window = open_window (NULL, "3004"), *other;
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (window));

  press ("ctrl+n");
  wait_until (g_list_length (gtk_application_get_windows (application)) == 2);
  other = gtk_application_get_windows (application)->data != window
            ? gtk_application_get_windows (application)->data
            : gtk_application_get_windows (application)->next->data;
  wait_until (g_str_equal (open_name (other), "3004.dat"));
  focus_window (other);
  click_label (other->browser, "Brick 2 x 2");
  wait_until (g_str_equal (open_name (other), "3003.dat"));
  g_assert_cmpstr (open_name (window), ==, "3004.dat");
  close_window (window);
  g_assert_cmpuint (count_rows (other), ==, 22);
  close_window (other);
}

static void
test_stored_settings (void)
{
  CsWindow *window;

  load_settings ("version-1.ini");
  window = reopen_window (NULL, NULL);
  g_assert_true (cs_style_is_dark ());
  g_assert_cmpstr (open_name (window), ==, "3004.dat");
  g_assert_cmpint (gdk_surface_get_width (gtk_native_get_surface (GTK_NATIVE (window))), ==, 1300);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window->browser_pane)), ==, 430);
  g_assert_nonnull (find_type (window, GTK_TYPE_GRID_VIEW));
  g_assert_cmpint (cs_viewport_save (window->viewport).mode, ==, CS_VIEW_COLLIDER);
  g_assert_true (camera_of (window).orthographic);
  g_assert_cmpfloat (gtk_adjustment_get_value (cs_viewport_get_opacity (window->viewport)), ==, 0.5);
  g_assert_cmpint (g_menu_model_get_n_items (G_MENU_MODEL (window->recent_section)), ==, 1);
  close_window (window);
  g_assert_false (g_settings_get_boolean (cs_settings_get (), "fill-colliders"));
  g_assert_false (g_settings_get_boolean (cs_settings_get (), "show-grid"));

  for (const char *const *name = (const char *[]){ "version-2.ini", "version-3.ini", NULL }; *name != NULL;
       name++) {
    load_settings (*name);
    window = reopen_window (NULL, NULL);
    g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (window->browser)));
    g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window->panel_pane)), ==, 340);
    close_window (window);
  }
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/the-first-start-explains-itself-and-has-samples", test_welcome);
  test_add ("/window/the-view-has-half-of-it-and-the-panes-fold", test_panes);
  test_add ("/window/back-returns-to-a-model-as-it-was-left", test_back);
  test_add ("/window/back-skips-arrow-steps-and-lost-files-and-asks-about-edits", test_steps_and_losses);
  test_add ("/window/a-second-window-shares-only-the-libraries", test_new_window);
  test_add ("/window/settings-of-every-version-apply", test_stored_settings);
  return g_test_run ();
}
