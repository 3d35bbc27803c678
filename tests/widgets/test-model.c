/* Going through a model: its outline, its clashes, and the view that follows them. */
#include "src/widgets/common/fields.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/diagnostics/diagnostic-row.h"
#include "src/widgets/viewport/handle-layer.h"
#include "tests/importers/support.h"
#include "tests/widgets/driver.h"

#define PART(color, place, name) "1 " color " " place " 1 0 0 0 1 0 0 0 1 " name "\n"

/* Bricks in a row. With @clashing, each has another in its place. */
static const char *
put_row (const char *name, guint count, gboolean clashing)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++) {
    for (int twin = 0; twin <= clashing; twin++)
      g_string_append_printf (text, PART ("14", "%u 0 %u", "3005.dat"), 40 * (i % 50), 40 * (i / 50));
  }
  return put_file (name, text->str);
}

static void
test_outline (void)
{
  CsWindow *window = open_window (
    NULL, put_file ("steps.mpd", "0 FILE main\n" PART ("2", "0 0 0", "3001.dat") "0 STEP\n" PART (
                                   "16", "100 0 0", "Porch") "0 FILE Porch\n" PART ("1", "0 0 0", "3003.dat")
                                   PART ("14", "80 0 0", "3005.dat") PART ("14", "80 0 0", "3024.dat")));

  g_assert_nonnull (find_label (window->outline, "Step 2"));
  g_assert_nonnull (find_label (window->outline, "3001 · Green"));
  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), >, 0.005);

  press ("ctrl+f");
  type_text ("blue porch");
  wait_until (find_label (window->outline, "Brick 2 x 2") != NULL);
  g_assert_null (find_label (window->outline, "Brick 1 x 1"));
  g_assert_null (find_label (window->outline, "Step 1"));
  click_label (window->outline, "Brick 2 x 2");
  press ("h", "Escape");
  wait_until (find_label (window->viewport, "hidden") != NULL);
  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), <, 0.002);
  press ("alt+h");
  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), >, 0.005);

  press ("ctrl+f", "Escape");
  click_tool (window->outline, "Problems Only");
  wait_until (find_label (window->outline, "Plate 1 x 1") != NULL);
  g_assert_null (find_label (window->outline, "Brick 2 x"));
  click_tool (window->outline, "Problems Only");
  choose_from_menu (window->outline, "Step 1", "Later");
  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), <, 0.002);
  g_assert_cmpfloat (share_in_view (window, HUE_GREEN), >, 0.005);
  close_window (window);
}

static void
test_arrows (void)
{
  CsWindow *window = open_window (
    NULL, put_file ("deep.ldr", PART ("14", "0 0 0", "3005.dat") PART ("14", "16.5 0 0", "3005.dat")
                                  PART ("14", "400 0 0", "3001.dat") PART ("14", "400 -16 0", "3003.dat")));

  press ("d");
  wait_until (selection_of (window).actor == 3);
  g_assert_cmpfloat_with_epsilon (camera_of (window).target.x, 400, 1);
  g_assert_true (cs_gl_view_get_frame (cs_viewport_get_view (window->viewport))->has_focus);
  press ("Down");
  wait_until (selection_of (window).actor < 2);
  g_assert_cmpfloat (camera_of (window).target.x, <, 20);
  g_assert_true (gtk_widget_get_state_flags (cs_list_get_item_widget (gtk_widget_get_ancestor (
                   find_label (window->diagnostics, "Select actor"), CS_TYPE_DIAGNOSTIC_ROW))) &
                 GTK_STATE_FLAG_SELECTED);
  press ("Escape");
  wait_until (!cs_gl_view_get_frame (cs_viewport_get_view (window->viewport))->has_focus);
  close_window (window);
}

static double
scroll_of (gpointer pane)
{
  return gtk_adjustment_get_value (gtk_scrollable_get_vadjustment (find_type (pane, GTK_TYPE_LIST_VIEW)));
}

static void
test_starts_at_the_top (void)
{
  const char *second = put_row ("top/second.ldr", 50, TRUE);
  CsWindow *window = open_window (NULL, put_row ("top/first.ldr", 40, TRUE));

  press ("d", "End");
  wait_until (scroll_of (window->outline) > 100 && scroll_of (window->diagnostics) > 100);
  cs_window_open (window, CS_TARGET_FILE, second);
  wait_until (g_str_equal (open_name (window), "second.ldr"));
  settle (window);
  wait_for_frame (GTK_WIDGET (window));
  g_assert_cmpfloat (scroll_of (window->outline), <, 5);
  g_assert_cmpfloat (scroll_of (window->diagnostics), <, 5);
  close_window (window);
}

static void
test_brick_in_baseplate (void)
{
  CsWindow *window = open_window (
    NULL, put_file ("plate.ldr", PART ("2", "0 0 0", "3867.dat") PART ("14", "100 -20 100", "3005.dat")));
  float whole = camera_of (window).distance;
  CsHandles handles;

  click_label (window->diagnostics, "Select actor");
  wait_until (selection_of (window).actor == 1);
  g_assert_cmpfloat (camera_of (window).distance, <, whole / 2);
  press ("a");
  wait_until (camera_of (window).distance > whole / 2);
  press ("f");
  wait_until (camera_of (window).distance < whole / 2);

  press ("e");
  wait_until (find_label (window->inspector, "Position") != NULL);
  g_assert_true (cs_handle_layer_get_handles (find_type (window, CS_TYPE_HANDLE_LAYER), &handles));
  click_label (window->inspector, "Box 1");
  wait_until (cs_viewport_save (window->viewport).mode == CS_VIEW_OVERLAY);
  close_window (window);
}

static void
test_large (void)
{
  CsWindow *window = open_window (NULL, put_row ("large.ldr", 2500, FALSE));

  g_assert_cmpfloat (share_on_screen (cs_viewport_get_view (window->viewport), HUE_GREEN), <, 0.002);
  gtk_widget_activate_action (GTK_WIDGET (window), "view.mode", "s", "overlay");
  gtk_widget_activate_action (GTK_WIDGET (window), "view.mode", "s", "collider");
  g_assert_true (cs_viewport_is_drawing (window->viewport));
  settle (window);
  g_assert_cmpfloat (share_on_screen (cs_viewport_get_view (window->viewport), HUE_GREEN), >, 0.03);
  g_assert_cmpfloat (share_on_screen (cs_viewport_get_view (window->viewport), HUE_AMBER), <, 0.002);

  gtk_widget_activate_action (GTK_WIDGET (window), "view.mode", "s", "part");
  close_window (window);
}

static void
test_probe_fills (void)
{
  CsWindow *window = open_window ((const char *[]){ put_audit_library ("bare"), NULL }, "5");

  click_tool (window->viewport, "Probe");
  wait_until (find_label (window->viewport, "gap 23 LDU") != NULL);
  g_assert_nonnull (find_label (window->viewport, "Filled in for 5.dat"));
  g_assert_cmpfloat (share_on_screen (cs_viewport_get_view (window->viewport), HUE_BLUE), >, 0.03);

  press ("ctrl+Page_Up");
  wait_until (fabs (g_ascii_strtod (gtk_editable_get_text (cs_fields_get_entry (
                                      find_type (window->probe_panel, CS_TYPE_FIELDS), 1, 1)),
                                    NULL)) == 15);
  click (cs_fields_get_entry (find_type (window->probe_panel, CS_TYPE_FIELDS), 1, 1));
  press ("ctrl+a");
  type_text ("90");
  press ("Return");
  wait_until (cs_probe_get_place (window->probe).axes[0].x == 0);

  click_label (window->probe_panel, "End the Probe");
  wait_until (find_label (window->diagnostics, "No collider") != NULL);
  g_assert_false (cs_document_is_modified (window->document));
  close_window (window);
}

static void
test_vast_floor (void)
{
  g_autoptr (GString) text =
    g_string_new ("{\"entities\": [{\"rigidbody\": {\"isStatic\": true}, \"collidable\": {\"type\": \"Box\", "
                  "\"halfExtent\": [5000, 0.1, 5000]}}");
  CsWindow *window;

  for (int i = 0; i < 8; i++)
    g_string_append_printf (text,
                            ", {\"transform\": {\"position\": [%d, 1, 0]}, \"rigidbody\": {\"isStatic\": "
                            "true}, \"collidable\": {\"type\": \"Box\", \"halfExtent\": [0.5, 0.5, 0.5]}}",
                            i < 7 ? 2 * i : 1000);
  window = open_window (NULL, put_file ("floor.ntsn", g_string_append (text, "]}")->str));
  g_assert_cmpfloat (camera_of (window).distance, <, 100);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/the-outline-has-steps-search-hiding-and-problems-only", test_outline);
  test_add ("/window/arrows-fly-from-clash-to-clash-deepest-first", test_arrows);
  test_add ("/window/another-model-opens-with-its-lists-at-the-top", test_starts_at_the_top);
  test_add ("/window/a-clash-selects-and-frames-the-smaller-part", test_brick_in_baseplate);
  test_add ("/window/a-large-model-is-painted-in-the-background", test_large);
  test_add ("/window/the-probe-fills-in-colliders-and-shows-its-angles", test_probe_fills);
  test_add ("/window/a-vast-floor-or-a-far-actor-does-not-shrink-the-level", test_vast_floor);
  return g_test_run ();
}
