#include "src/commands/connector-commands.h"
#include "src/commands/drag.h"
#include "src/widgets/dialogs/generator.h"
#include "tests/importers/support.h"
#include "tests/widgets/driver.h"

#include <glib/gstdio.h>

static CsWindow *
open_own_brick (void)
{
  const char *part = put_file ("mine/parts/mine.dat", "0 My Brick\n1 16" IN_PLACE "3005.dat\n" TRIANGLE);
  CsWindow *window;

  g_remove (scratch ("mine/connectivity/mine.conn"));
  window = open_window (NULL, part);
  gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (window->viewport)));
  return window;
}

static guint
count_connectors (CsWindow *window)
{
  return cs_actor_count_elements (cs_analysis_get_actor (cs_document_get_analysis (window->document), 0),
                                  CS_ATTACHMENT_CONNECTORS);
}

static void
point_at_place (CsWindow *window, CsVec3 place)
{
  CsGlView *view = cs_viewport_get_view (window->viewport);
  int width = gtk_widget_get_width (GTK_WIDGET (view)), height = gtk_widget_get_height (GTK_WIDGET (view));
  float least = INFINITY;
  int best[2] = { 0 };

  for (int x = 0; x < width; x += 2) {
    for (int y = 0; y < height; y += 2) {
      CsRay ray = cs_gl_view_get_ray (view, x, y);
      float miss =
        cs_vec3_length (cs_vec3_cross (cs_vec3_sub (place, ray.origin), cs_vec3_normalize (ray.direction)));

      best[0] = miss < least ? x : best[0];
      best[1] = miss < least ? y : best[1];
      least = MIN (least, miss);
    }
  }
  point_at (view, best[0], best[1]);
}

static void
test_layer (void)
{
  CsWindow *window = open_own_brick ();

  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), <, 0.002);
  press ("c");
  wait_until (find_label (window->viewport, "Filled in: Stud × 1, Socket × 1") != NULL);
  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), >, 0.005);
  point_at_place (window, cs_vec3 (0, -3, 0));
  send_input ("click", "1", NULL);
  wait_until (find_label (window->viewport, "Found in the part's geometry") != NULL);
  g_assert_cmpint (cs_edit_get_connector (window->document)->kind, ==, CS_CONNECTOR_STUD);
  close_window (window);
}

static void
test_editing (void)
{
  CsWindow *window = open_own_brick ();
  CsDrag *drag;

  press ("e");
  click_label (window->inspector, "Connectors");
  click_label (window->inspector, "0, 24, 0");
  wait_until (cs_edit_get_connector (window->document) != NULL);
  drag = cs_drag_begin (window->document, CS_TOOL_MOVE, 0);
  cs_drag_update (drag, 7, 1);
  cs_drag_end (drag, TRUE);
  assert_vec3 (cs_edit_get_connector (window->document)->frame.origin, 7, 24, 0, 1e-4);

  click_label (window->inspector, "Add");
  click_label (window->inspector, "Clip");
  wait_until (count_connectors (window) == 3);
  g_assert_cmpint (cs_edit_get_connector (window->document)->kind, ==, CS_CONNECTOR_CLIP);
  click_tool (window->inspector, "Delete the Selected Connectors");
  wait_until (count_connectors (window) == 2);
  press ("ctrl+z");
  wait_until (count_connectors (window) == 3);
  press ("ctrl+s");
  wait_until (!cs_document_is_modified (window->document));
  close_window (window);

  window = open_window (NULL, scratch ("mine/connectivity/mine.conn"));
  g_assert_cmpuint (count_connectors (window), ==, 3);
  close_window (window);
}

static void
test_generating (void)
{
  CsWindow *window = open_own_brick ();
  GtkWindow *dialog;

  press ("ctrl+shift+g");
  dialog = wait_for_dialog (CS_TYPE_GENERATOR);
  wait_until (find_label (dialog, "Stud × 1, Socket × 1") != NULL);
  g_assert_nonnull (find_label (dialog, "No connectors"));
  g_assert_nonnull (find_label (dialog, "has been tried in Studio"));
  click_label (dialog, "Save");
  wait_until (count_connectors (window) == 2);
  g_assert_true (g_file_test (scratch ("mine/connectivity/mine.conn"), G_FILE_TEST_EXISTS));
  close_window (window);
}

static void
test_installing (void)
{
  CsWindow *window = open_own_brick ();
  g_autofree char *installed = NULL;

  g_setenv ("LOCALAPPDATA", scratch ("local"), TRUE);
  put_file ("local/Stud.io/CustomParts/parts/mine.dat", "0 Older\n");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.install", NULL);
  answer (NULL, "has been tried in Studio", "Install");
  answer (window, "is already there", "Replace");
  wait_until (find_label (window, "Files written: 3 of 3") != NULL);
  installed = get_file (scratch ("local/Stud.io/CustomParts/parts/mine.dat"));
  assert_contains (installed, "My Brick");
  g_assert_true (g_file_test (scratch ("local/Stud.io/CustomParts/collider/mine.col"), G_FILE_TEST_EXISTS));
  g_unsetenv ("LOCALAPPDATA");
  close_window (window);
}

static void
test_new_studio (void)
{
  CsWindow *window;

  g_mkdir_with_parents (scratch (".local/share/Stud.io"), 0700);
  window = open_own_brick ();
  gtk_widget_activate_action (GTK_WIDGET (window), "win.install", NULL);
  answer (window, "~/.local/share/Stud.io/CustomParts", "Install");
  wait_until (cs_catalog_find (cs_library_manager_get_catalog (window->libraries)->catalog, "mine.dat") !=
              G_MAXUINT);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.undo-write", NULL);
  wait_until (!g_file_test (scratch (".local/share/Stud.io/CustomParts/parts"), G_FILE_TEST_EXISTS));
  close_window (window);
}

static void
test_probe (void)
{
  CsWindow *window = open_own_brick ();

  press ("p");
  wait_until (cs_probe_get_analysis (window->probe) != NULL);
  press ("j");
  wait_until (find_label (window->viewport, "Way 1 of 2 to join") != NULL);
  g_assert_nonnull (find_label (window->viewport, "No collision"));
  assert_vec3 (cs_probe_get_place (window->probe).origin, 0, -24, 0, 1e-4);
  click_label (window->probe_panel, "Next Way");
  wait_until (find_label (window->viewport, "Way 2 of 2 to join") != NULL);

  cs_probe_drag_to (window->probe, cs_transform_translation (cs_vec3 (2, -25, 1)));
  assert_vec3 (cs_probe_get_place (window->probe).origin, 0, -24, 0, 1e-4);
  wait_until (find_label (window->viewport, "Snapped: Socket and Stud") != NULL);
  click_label (window->probe_panel, "to connectors");
  settle (window);
  cs_probe_drag_to (window->probe, cs_transform_translation (cs_vec3 (2, -25, 1)));
  assert_vec3 (cs_probe_get_place (window->probe).origin, 2, -25, 1, 1e-4);
  close_window (window);
}

static void
test_filter (void)
{
  CsWindow *window = open_window (NULL, NULL);
  guint n_all = count_rows (window);

  gtk_widget_activate_action (GTK_WIDGET (window->browser), "browser.connectors", "s", "with");
  g_assert_cmpuint (count_rows (window), ==, 13);
  gtk_widget_activate_action (GTK_WIDGET (window->browser), "browser.connectors", "s", "without");
  g_assert_cmpuint (count_rows (window), ==, n_all - 13);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/connectors-are-drawn-and-can-be-clicked", test_layer);
  test_add ("/window/connectors-are-moved-added-deleted-and-saved", test_editing);
  test_add ("/window/connectors-are-generated-beside-the-existing-ones", test_generating);
  test_add ("/window/a-part-is-installed-for-studio", test_installing);
  test_add ("/window/a-new-studio-gets-its-custom-parts-listed", test_new_studio);
  test_add ("/window/the-probe-snaps-and-steps-through-the-joins", test_probe);
  test_add ("/window/the-list-is-filtered-by-connectors", test_filter);
  return g_test_run ();
}
