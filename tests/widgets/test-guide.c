/* From a mesh to an installed part, and the ways of giving a part connectors. */
#include "src/commands/connector-commands.h"
#include "src/widgets/dialogs/import-window.h"
#include "tests/widgets/driver.h"

#include <glib/gstdio.h>

static const CsActor *
part_of (CsWindow *window)
{
  return cs_analysis_get_actor (cs_document_get_analysis (window->document), 0);
}

static guint
count_connectors (CsWindow *window)
{
  return cs_connector_set_get_all (part_of (window)->connectors).len;
}

static void
activate (CsWindow *window, const char *action, const char *parameter)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action,
                                  parameter != NULL ? g_variant_new_string (parameter) : NULL);
}

static void
test_mesh_to_studio (void)
{
  g_autofree char *studio = g_strdup (scratch (".local/share/Stud.io/CustomParts"));
  g_autofree char *installed = g_build_filename (studio, "connectivity", "sensor-mount.conn", NULL);
  CsWindow *window;
  GtkWindow *dialog;

  g_mkdir_with_parents (studio, 0755);
  window = open_first_window ();
  click_label (window->welcome, "Try the Sample Mesh");
  dialog = wait_for_dialog (CS_TYPE_IMPORT_WINDOW);
  wait_until (find_label (dialog, "23.8 × 4.1 × 15.8 mm") != NULL);
  gtk_drop_down_set_selected (find_type (dialog, GTK_TYPE_DROP_DOWN), 2);
  wait_until (find_label (dialog, "choose another unit") != NULL);
  gtk_drop_down_set_selected (find_type (dialog, GTK_TYPE_DROP_DOWN), 0);
  wait_until (find_label (dialog, "Stud × 3, Rod hole × 3") != NULL);
  press ("alt+i");
  wait_until (gtk_widget_get_mapped (GTK_WIDGET (window->guide)));
  focus_window (window);
  settle (window);
  click_label (window->guide, "Make the Collider");
  wait_until (find_label (window->guide, "Boxes: ") != NULL);
  settle (window);
  click_label (window->guide, "Find the Connectors");
  wait_until (find_label (window->guide, "Fit: 3. Collide: 0. Blocked by the collider: 0.") != NULL);
  settle (window);
  click_label (window->guide, "Install for Studio");
  answer (window, "They go into", "Install");
  wait_until (find_label (window->guide, "Installed, just as it is here") != NULL);
  g_assert_true (g_file_test (installed, G_FILE_TEST_EXISTS));
  cs_document_abandon (window->document);
  close_window (window);
}

static void
test_borrowing (void)
{
  CsWindow *window = open_window (NULL, "flaw-bare");
  GtkWindow *dialog;
  GtkRequisition searching, found;

  activate (window, "borrow", NULL);
  dialog = find_dialog (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_nonnull (find_label (dialog, "Looking for parts"));
  gtk_widget_get_preferred_size (GTK_WIDGET (dialog), NULL, &searching);
  wait_until (find_label (dialog, "3004.dat") != NULL);
  gtk_widget_get_preferred_size (GTK_WIDGET (dialog), NULL, &found);
  g_assert_cmpint (found.height, ==, searching.height);
  g_assert_cmpint (found.width, ==, searching.width);
  answer (window, "These have the same shape", "Use Them");
  wait_until (part_of (window)->collider != NULL && count_connectors (window) == 5);
  activate (window, "copy", NULL);
  activate (window, "undo", NULL);
  g_assert_true (cs_collider_desc_is_blank (part_of (window)->collider));
  activate (window, "paste", NULL);
  g_assert_false (cs_collider_desc_is_blank (part_of (window)->collider));
  g_assert_cmpuint (count_connectors (window), ==, 5);
  activate (window, "undo", NULL);
  close_window (window);
}

static void
test_placing (void)
{
  CsWindow *window = open_window (NULL, "3068");
  guint n_before;

  activate (window, "edit-kind", "connectors");
  settle (window);
  n_before = count_connectors (window);
  click_label (window->inspector, "Place by Clicking");
  settle (window);
  click (cs_viewport_get_view (window->viewport));
  wait_until (count_connectors (window) == n_before + 1);
  g_assert_cmpint (cs_edit_get_connector (window->document)->kind, ==, CS_CONNECTOR_STUD);
  g_assert_cmpfloat (cs_edit_get_connector (window->document)->frame.origin.y, ==, 0);
  cs_edit_repeat_connectors (window->document, (const guint[]){ 3, 1, 2 }, cs_vec3_splat (20));
  g_assert_cmpuint (count_connectors (window), ==, n_before + 6);
  activate (window, "set-connector-kind", "hinge:-175");
  g_assert_cmpint (cs_edit_get_connector (window->document)->key, ==, -175);
  for (int i = 0; i < 3; i++)
    activate (window, "undo", NULL);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/a-mesh-becomes-an-installed-part", test_mesh_to_studio);
  test_add ("/window/a-part-borrows-from-one-of-its-shape-and-pastes", test_borrowing);
  test_add ("/window/connectors-are-placed-repeated-and-changed-in-kind", test_placing);
  return g_test_run ();
}
