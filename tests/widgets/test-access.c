/* Every state of the window can be used from the keyboard, with a screen reader, and on a small screen. */
#include "tests/importers/gpl/objects.h"
#include "tests/importers/support.h"
#include "tests/widgets/driver.h"

#define MAX_TAB_STOPS 80

static gboolean
has_own_name (GtkWidget *widget)
{
  return gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL) ||
         gtk_test_accessible_has_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

/* Composite controls hand the focus to a child. GTK 4.8 names nothing after what it contains. */
static gboolean
has_name (GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (GTK_IS_TEXT (widget) || GTK_IS_DROP_DOWN (parent) || GTK_IS_MENU_BUTTON (parent) ||
      ADW_IS_SPLIT_BUTTON (parent))
    return has_own_name (parent) || has_own_name (widget);
  return has_own_name (widget);
}

static char *
describe (GtkWidget *widget)
{
  GString *path = g_string_new (NULL);

  for (int i = 0; widget != NULL && i < 6; widget = gtk_widget_get_parent (widget), i++)
    g_string_append_printf (path, "%s#%s ", G_OBJECT_TYPE_NAME (widget),
                            gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)));
  return g_string_free (path, FALSE);
}

static void
complain (const char *fault, GtkWidget *widget)
{
  g_autofree char *path = describe (widget);

  g_test_message ("%s: %s", fault, path);
  g_test_fail ();
}

/* Of a list's items and a group's buttons, Tab reaches one and the arrows the others. */
static void
assert_reached (GtkWidget *widget, GHashTable *reached)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) ||
      GTK_IS_WINDOW_CONTROLS (widget) || GTK_IS_SPIN_BUTTON (widget) || GTK_IS_LIST_BASE (widget))
    return;
  if ((GTK_IS_BUTTON (widget) || GTK_IS_TEXT (widget) || GTK_IS_SCALE (widget) || GTK_IS_GL_AREA (widget)) &&
      !GTK_IS_TOGGLE_BUTTON (widget) && !g_hash_table_contains (reached, widget))
    complain ("Tab does not reach", widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    assert_reached (child, reached);
}

/* Tab comes round within a few dozen presses, however long the lists are. */
static void
assert_accessible (gpointer window)
{
  g_autoptr (GHashTable) reached = g_hash_table_new_full (NULL, NULL, g_object_unref, NULL);
  guint n_repeats = 0;
  int width, height;

  wait_for_frame (window);
  gtk_widget_measure (window, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (window, GTK_ORIENTATION_VERTICAL, MAX (width, 1024), &height, NULL, NULL, NULL);
  g_test_message ("%s needs %dx%d", gtk_window_get_title (window), width, height);
  if (width > 1024 || height > 640)
    complain ("Too large", window);

  for (guint i = 0; i < MAX_TAB_STOPS && n_repeats < 5; i++) {
    GtkWidget *focus;

    press ("Tab");
    focus = gtk_window_get_focus (window);
    if (focus == NULL || g_hash_table_contains (reached, focus))
      n_repeats++;
    else if (g_hash_table_add (reached, g_object_ref (focus)) && !has_name (focus))
      complain ("No accessible name", focus);
  }
  g_assert_cmpuint (n_repeats, ==, 5);
  assert_reached (window, reached);
}

static void
activate (CsWindow *window, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), action, NULL));
  settle (window);
}

static void
test_part (void)
{
  CsWindow *window = open_window (NULL, "flaw-out");

  g_assert_nonnull (
    find_label (window, g_getenv ("COLLIDERSCOPE_TEST_GERMAN") != NULL ? "Befunde" : "Diagnostics"));

  assert_accessible (window);
  activate (window, "win.overview");
  assert_accessible (window);
  activate (window, "win.overview");
  activate (window, "win.welcome");
  assert_accessible (window);
  press ("ctrl+2");
  activate (window, "view.section");
  assert_accessible (window);
  activate (window, "view.section");
  activate (window, "win.probe");
  assert_accessible (window);
  activate (window, "win.probe");
  activate (window, "win.inspect");
  cs_selection_set (cs_document_get_selection (window->document), cs_element_for_shape (0, 2));
  assert_accessible (window);
  close_window (window);
}

static void
test_model (void)
{
  CsWindow *window =
    open_window (NULL, put_file ("two.ldr", "1 4" IN_PLACE "3005.dat\n1 1" IN_PLACE "3005.dat\n"));

  assert_accessible (window);
  close_window (window);
}

static void
test_scene (void)
{
  CsWindow *window = open_window (NULL, NULL);

  activate (window, "win.showcase");
  cs_selection_set (cs_document_get_selection (window->document), cs_element_for_actor (0));
  assert_accessible (window);
  activate (window, "win.inspect");
  assert_accessible (window);
  close_window (window);
}

static void
test_object (void)
{
  CsWindow *window = open_window (NULL, put_file ("bale.ase", ASE_PYRAMID ASE_BALE ("")));

  cs_selection_set (cs_document_get_selection (window->document), cs_element_for_shape (1, 0));
  gtk_widget_activate_action (GTK_WIDGET (window), "view.mode", "s", "bsp");
  assert_accessible (window);
  close_window (window);
}

static void
test_other_windows (void)
{
  static const char *const actions[] = { "win.preferences", "win.generate", "win.shortcuts", "win.compare",
                                         "win.help" };
  CsWindow *window = open_window ((const char *[]){ put_library ("few", 3), CS_SAMPLE_PATH, NULL }, "3005");

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    GtkWindow *other;

    activate (window, actions[i]);
    other = wait_for_dialog (GTK_TYPE_WINDOW);
    assert_accessible (other);
    gtk_window_destroy (other);
  }
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/parts-are-accessible", test_part);
  test_add ("/window/models-are-accessible", test_model);
  test_add ("/window/scenes-are-accessible", test_scene);
  test_add ("/window/objects-are-accessible", test_object);
  test_add ("/window/other-windows-are-accessible", test_other_windows);
  return g_test_run ();
}
