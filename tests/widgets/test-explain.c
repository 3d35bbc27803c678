/* What a collider costs: Studio's Test explained, the user's models, and the trial before replacing. */
#include "src/widgets/dialogs/generator.h"
#include "tests/importers/support.h"
#include "tests/widgets/driver.h"

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name "\n"

static void
test_false_alarm (void)
{
  const char *library = put_audit_library ("lib");
  CsWindow *window;
  CsBox box;

  put_file ("lib/parts/9.dat", "0 Cube with a long box\n" AUDIT_CUBE);
  put_file ("lib/collider/9.col", UPRIGHT "0 0 0 18 18 18\n" UPRIGHT "-10 0 0 15 2 2\n");
  window = open_window ((const char *[]){ library, NULL },
                        put_file ("a.ldr", AT ("0 0 0", "1.dat") AT ("40 0 0", "9.dat")));
  show_studios_test (window);
  click_label (window->diagnostics, "Box 2 of");
  wait_until (selection_of (window).index == 1);
  g_assert_cmpuint (selection_of (window).actor, ==, 1);
  settle (window);
  click_label (window->diagnostics, "Trim the box");
  wait_until (find_label (window->diagnostics, "False alarms") == NULL);
  box = cs_analysis_get_actor (cs_document_get_analysis (window->document), 1)->collider->shapes[1].box;
  assert_vec3 (box.half_extents, 11.75, 2, 2, 0.05);
  assert_vec3 (box.center, -6.75, 0, 0, 0.05);
  settle (window);
  press ("ctrl+z");
  wait_until (find_label (window->diagnostics, "False alarms") != NULL);
  close_window (window);
}

static void
test_models (void)
{
  CsWindow *window = open_window ((const char *[]){ put_audit_library ("lib"), NULL }, "1");
  GtkWidget *first;

  cs_browser_use_models (window->browser, put_file ("a.ldr", AT ("0 0 0", "1.dat") AT ("40 0 0", "3.dat") AT (
                                                               "80 0 0", "3.dat") AT ("0 0 80", "2.dat")));
  wait_until (count_rows (window) == 3);
  g_assert_cmpstr (row_name (window, 0), ==, "3.dat");
  press ("ctrl+l");
  wait_until ((first = find_label (window->overview, "used ")) != NULL);
  assert_contains (gtk_label_get_text (GTK_LABEL (first)), "3 · used 2 times");
  press ("alt+Left");
  wait_until (gtk_widget_get_mapped (GTK_WIDGET (window->viewport)));
  press ("ctrl+l");
  wait_until (gtk_widget_get_mapped (GTK_WIDGET (window->overview)));
  settle (window);
  click_label (window->overview, "used 2 times");
  wait_until (g_str_equal (open_name (window), "3.dat"));
  close_window (window);
}

static void
test_trial (void)
{
  CsWindow *window = open_window (NULL, "3001");
  GtkWindow *dialog;

  cs_window_generate (window, CS_ATTACHMENT_COLLIDER, (const char *[]){ "3001.dat", "flaw-bare.dat", NULL });
  dialog = wait_for_dialog (CS_TYPE_GENERATOR);
  wait_until (find_label (dialog, "raises no false alarm") != NULL);
  click_label (dialog, "Tick None");
  wait_until (find_label (dialog, "Save 0") != NULL);
  click_label (dialog, "Tick All");
  wait_until (find_label (dialog, "Save 2") != NULL);

  /* One box cannot do what the existing ones do. */
  gtk_window_close (dialog);
  cs_window_generate (window, CS_ATTACHMENT_COLLIDER, (const char *[]){ "3001.dat", "flaw-bare.dat", NULL });
  dialog = wait_for_dialog (CS_TYPE_GENERATOR);
  gtk_spin_button_set_value (find_type (dialog, GTK_TYPE_SPIN_BUTTON), 10);
  gtk_check_button_set_active (find_type (dialog, GTK_TYPE_CHECK_BUTTON), TRUE);
  gtk_spin_button_set_value (
    GTK_SPIN_BUTTON (gtk_widget_get_next_sibling (find_type (dialog, GTK_TYPE_CHECK_BUTTON))), 1);
  wait_until (find_label (dialog, "The existing collider does better") != NULL);
  g_assert_nonnull (find_label (dialog, "Save 1"));
  gtk_window_close (dialog);
  close_window (window);
}

static double
measure_green (CsWindow *window)
{
  g_autoptr (CsImage) image = NULL;
  double sum = 0;

  settle (window);
  image = cs_gl_view_capture (cs_viewport_get_view (window->viewport), NULL);
  for (gsize i = 0; i < (gsize) image->width * image->height; i++)
    sum += image->pixels[4 * i + 1];
  return sum / image->width / image->height;
}

static void
test_views (void)
{
  CsWindow *window = open_window (NULL, "3001");
  float distance = camera_of (window).distance;
  double solid = measure_green (window);

  gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (window->viewport)));
  press ("x");
  wait_until (fabs (measure_green (window) - solid) > 1);
  press ("x", "v");
  wait_until (camera_of (window).distance > 1.2f * distance);
  close_window (window);
}

static void
test_stress (void)
{
  CsWindow *window = open_window (NULL, CS_SAMPLE_PATH "/crane.ldr");
  double green = share_in_view (window, HUE_GREEN);

  g_assert_nonnull (find_label (window->diagnostics, "comes off"));
  click_label (window->viewport, "Stress");
  wait_until (find_label (window->viewport, "May come off") != NULL);
  g_assert_cmpfloat (share_in_view (window, HUE_GREEN), <, green / 4);
  click_label (window->diagnostics, "What If");
  wait_until (find_label (window->diagnostics, "Its underside is down") != NULL);
  gtk_drop_down_set_selected (find_type (window->diagnostics, GTK_TYPE_DROP_DOWN), 2);
  wait_until (find_label (window->diagnostics, "that you chose") != NULL);
  g_assert_cmpfloat (cs_document_get_review (window->document)->verdict->statics->utilisation, <, 1.5);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/a-false-alarm-leads-to-its-box-and-trims-it", test_false_alarm);
  test_add ("/window/models-filter-sort-and-rank-the-parts", test_models);
  test_add ("/window/a-worse-collider-starts-unticked", test_trial);
  test_add ("/window/x-ray-and-the-exploded-view", test_views);
  test_add ("/window/the-stress-view-follows-what-is-down", test_stress);
  return g_test_run ();
}
