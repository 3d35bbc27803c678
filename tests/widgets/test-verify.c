/* A model's verdict in the window. */
#include "tests/importers/io/support.h"
#include "tests/widgets/driver.h"

#define BASE "1 7" IN_PLACE "3867.dat\n"
#define BRICK(place) "1 15 " place " 1 0 0 0 1 0 0 0 1 3004.dat\n"

static void
test_repair (void)
{
  CsWindow *window = open_window (
    NULL, put_file ("a.ldr", BASE BRICK ("-80 -24 10") BRICK ("-80 -24 10") BRICK ("80 -22 10")));
  g_autofree char *saved = NULL;

  g_assert_nonnull (find_label (window->diagnostics, "Cannot be built as it is"));
  press ("d", "Down", "Down");
  wait_until (selection_of (window).actor == 3);
  settle (window);
  g_assert_cmpfloat (camera_of (window).target.x, >, 60);
  g_assert_cmpfloat (share_in_view (window, HUE_AMBER), >, 0.001);
  click_label (window->diagnostics, "Put in place");
  wait_until (find_label (window->diagnostics, "Warnings: 0") != NULL);
  click_label (window->diagnostics, "stands twice");
  settle (window);
  click_label (window->diagnostics, "Remove duplicate");
  wait_until (find_label (window->diagnostics, "Can be built") != NULL);
  press ("ctrl+s");
  wait_until (!cs_document_is_modified (window->document));
  saved = get_file (scratch ("a.ldr"));
  g_assert_cmpstr (saved, ==, BASE BRICK ("-80 -24 10") BRICK ("80 -24 10"));
  close_window (window);
}

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name "\n"

static guint
count_actors (CsWindow *window)
{
  return cs_document_get_analysis (window->document)->scene->actors.len;
}

static void
test_repeated_submodel (void)
{
  CsWindow *window =
    open_window (NULL, put_file ("a.mpd", "0 FILE a\n" BASE AT ("0 -24 0", "wall")
                                            AT ("80 -24 0", "wall") "0 FILE wall\n" AT ("0 0 0", "3001.dat")
                                              AT ("-80 0 0", "3001.dat")));

  click_label (window->diagnostics, "Remove duplicate");
  answer (window, "parts that are not doubled", "Cancel");
  g_assert_false (cs_document_is_modified (window->document));

  cs_selection_set (cs_document_get_selection (window->document), cs_element_for_actor (2));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.inspect", NULL);
  wait_until (find_label (window->inspector, "“wall” is placed 2 times") != NULL);
  click_tool (window->inspector, "Delete the Part");
  g_assert_cmpuint (count_actors (window), ==, 5);
  answer (window, "“wall” is placed 2 times", "Change All");
  wait_until (count_actors (window) == 3);
  close_window (window);
}

static void
test_accept (void)
{
  CsWindow *window = open_window (NULL, put_file ("b.ldr", BASE BRICK ("0 -90 10") BRICK ("80 -90 10")));

  click_label (window->diagnostics, "Accept…");
  answer (window, "Accept this finding?", "Accept All 2 Like It");
  wait_until (find_label (window->diagnostics, "Accepted: 2") != NULL);
  g_assert_nonnull (find_label (window->viewport, "Can be built"));
  close_window (window);
}

static void
test_fix_all (void)
{
  CsWindow *window =
    open_window (NULL, put_file ("a.ldr", BASE BRICK ("-78 -24 10") BRICK ("0 -16 10") BRICK ("80 -90 10")));

  g_assert_nonnull (find_label (window->diagnostics, "Not checked: "));
  click_label (window->diagnostics, "Fix All…");
  wait_until (find_label (wait_for_dialog (ADW_TYPE_MESSAGE_DIALOG), "goes one plate up") != NULL);
  answer (window, "Make 3 repairs?", "Fix All");
  wait_until (find_label (window->diagnostics, "Can be built") != NULL);
  press ("ctrl+z");
  wait_until (find_label (window->diagnostics, "Errors: 2. Warnings: 1.") != NULL);
  g_assert_false (cs_document_is_modified (window->document));
  close_window (window);
}

static void
test_next_finding (void)
{
  CsWindow *window = open_window (NULL, put_file ("a.ldr", BASE BRICK ("-120 -22 10") BRICK ("120 -22 10")));

  press ("d", "Down", "Up");
  wait_until (selection_of (window).actor != CS_NO_INDEX);
  settle (window);
  g_assert_cmpfloat (camera_of (window).target.x, <, -60);
  click_label (window->diagnostics, "Put in place");
  wait_until (camera_of (window).target.x > 60);
  close_window (window);
}

static void
test_assemblies (void)
{
  CsWindow *window = open_window (
    NULL, put_file ("c.ldr", BRICK ("0 0 0") BRICK ("0 -24 0") BRICK ("80 0 0") BRICK ("80 -24 0")));
  double before = share_in_view (window, HUE_GREEN);

  click (find_type (window->diagnostics, GTK_TYPE_SWITCH));
  wait_until (find_label (window->viewport, "2 · Starting with") != NULL);
  g_assert_cmpfloat (share_in_view (window, HUE_GREEN), >, before + 0.02);
  close_window (window);
}

static void
test_studio (void)
{
  CsWindow *window =
    open_window (NULL, put_zip ("d.io", NULL, "model.ldr", BASE "0 STEP\n" BRICK ("2 -24 10"), NULL));

  wait_until (find_label (window->diagnostics, "In Studio, look for 3004.dat in step 2") != NULL);
  g_assert_null (find_label (window->diagnostics, "Put in place"));
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/findings-are-flown-to-repaired-and-saved", test_repair);
  test_add ("/window/an-edit-to-a-repeated-submodel-asks-first", test_repeated_submodel);
  test_add ("/window/findings-that-are-alike-are-accepted-together", test_accept);
  test_add ("/window/fix-all-is-one-step", test_fix_all);
  test_add ("/window/the-view-follows-to-the-next-finding", test_next_finding);
  test_add ("/window/assemblies-get-colours", test_assemblies);
  test_add ("/window/a-studio-file-says-where-to-look", test_studio);
  return g_test_run ();
}
