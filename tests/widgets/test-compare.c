#include "src/widgets/browser/part-item.h"
#include "src/widgets/dialogs/compare-window.h"
#include "tests/importers/support.h"
#include "tests/widgets/driver.h"

static CsGlView *
second_view (GtkWindow *compare)
{
  GtkWidget *first_page = gtk_widget_get_parent (find_type (compare, CS_TYPE_GL_VIEW));

  return find_type (gtk_widget_get_next_sibling (first_page), CS_TYPE_GL_VIEW);
}

static void
test_libraries (void)
{
  CsWindow *window;
  GtkWindow *compare;
  CsGlView *view;
  float yaw;

  put_file ("mine/collider/3.col", UPRIGHT "14.25 0 0 4.25 18.5 18.5\n" UPRIGHT "0 0 0 1 1 1\n");
  window = open_window ((const char *[]){ scratch ("mine"), put_audit_library ("theirs"), NULL }, "3");
  click_tool (window->viewport, "Compare");
  compare = wait_for_dialog (CS_TYPE_COMPARE_WINDOW);
  wait_until (find_label (compare, "· 2 boxes") != NULL);
  g_assert_nonnull (find_label (compare, "· 1 box"));
  g_assert_nonnull (find_label (compare, "theirs"));

  view = find_type (compare, CS_TYPE_GL_VIEW);
  yaw = cs_gl_view_get_camera (view).yaw;
  click (second_view (compare));
  press ("Left");
  wait_until (cs_gl_view_get_camera (view).yaw != yaw);
  g_assert_cmpfloat (cs_gl_view_get_camera (view).yaw, ==, cs_gl_view_get_camera (second_view (compare)).yaw);

  click_label (compare, "Superimposed");
  gtk_widget_activate_action (GTK_WIDGET (compare), "compare.mode", "s", "collider");
  wait_until (find_label (compare, "Only: theirs · 1 box") != NULL);
  g_assert_cmpfloat (share_on_screen (view, HUE_BLUE), >, 0.01);
  g_assert_cmpfloat (share_on_screen (view, HUE_AMBER), >, 0.01);
  close_window (window);
}

static void
test_generated (void)
{
  CsWindow *window = open_window ((const char *[]){ put_audit_library ("one"), NULL }, "2");
  GtkWindow *compare;

  press ("ctrl+k");
  compare = wait_for_dialog (CS_TYPE_COMPARE_WINDOW);
  wait_until (find_label (compare, "Fit 0%") != NULL);
  g_assert_nonnull (find_label (compare, "Fit 100%"));

  click (find_type (compare, GTK_TYPE_ENTRY));
  press ("ctrl+a");
  type_text ("nonesuch");
  press ("Return");
  wait_until (find_label (compare, "nonesuch.dat”") != NULL);
  g_assert_null (find_label (compare, "Fit 0%"));
  press ("ctrl+a");
  type_text ("4");
  press ("Return");
  wait_until (find_label (compare, "Two Posts") != NULL);
  close_window (window);
}

static void
test_two_parts (void)
{
  CsWindow *window = open_window (NULL, NULL);
  GtkWindow *compare;

  click (find_type (window, CS_TYPE_PART_ITEM));
  press ("shift+Down");
  choose_from_menu (window->browser, "Brick 2 x 2", "Compare");
  compare = wait_for_dialog (CS_TYPE_COMPARE_WINDOW);
  wait_until (find_label (compare, "Brick 2 x 4") != NULL);
  g_assert_nonnull (find_label (compare, "Brick 2 x 2"));
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/two-libraries-share-a-camera-and-differ-in-colour", test_libraries);
  test_add ("/window/a-collider-is-compared-with-a-generated-one-or-any-part", test_generated);
  test_add ("/window/two-selected-parts-are-compared", test_two_parts);
  return g_test_run ();
}
