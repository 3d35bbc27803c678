#include "src/widgets/browser/part-item.h"
#include "src/widgets/dialogs/generator.h"
#include "tests/widgets/driver.h"

#define CUSTOM ".local/share/colliderscope/CustomParts/collider/"

static void
test_fix_missing (void)
{
  CsWindow *window = open_window (NULL, "flaw-bare");
  GtkWindow *dialog;

  click_label (window->diagnostics, "Generate…");
  dialog = wait_for_dialog (CS_TYPE_GENERATOR);
  wait_until (find_label (dialog, "breach 0.0%") != NULL);
  g_assert_nonnull (find_label (dialog, "No boxes"));
  g_assert_false (g_file_test (scratch (CUSTOM "flaw-bare.col"), G_FILE_TEST_EXISTS));

  click_label (dialog, "Save");
  wait_until (find_label (window->diagnostics, "Nothing is wrong here") != NULL);
  g_assert_true (g_file_test (scratch (CUSTOM "flaw-bare.col"), G_FILE_TEST_EXISTS));

  focus_window (window);
  click_label (window->viewport, "Fit");
  wait_until (find_label (window->viewport, "% · walls") != NULL);
  close_window (window);
}

static void
test_selection (void)
{
  CsWindow *window;
  g_autofree char *kept = NULL;
  GtkWindow *dialog;

  put_file (CUSTOM "3003.col", UPRIGHT "0 2 0 1 1 1\n");
  window = open_window (NULL, NULL);
  click (find_type (window, CS_TYPE_PART_ITEM));
  press ("shift+Down", "shift+Down", "ctrl+g");
  dialog = wait_for_dialog (CS_TYPE_GENERATOR);
  click_label (dialog, "Save 3");
  click_label (wait_for_dialog (ADW_TYPE_MESSAGE_DIALOG), "Skip Existing");
  wait_until (find_label (window, "Saved 2 files of 3") != NULL);
  kept = get_file (scratch (CUSTOM "3003.col"));
  g_assert_cmpstr (kept, ==, UPRIGHT "0 2 0 1 1 1\n");
  focus_window (window);
  click_label (window, "Undo");
  wait_until (find_label (window, "is as it was before") != NULL);
  g_assert_false (g_file_test (scratch (CUSTOM "3001.col"), G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (scratch (CUSTOM "3003.col"), G_FILE_TEST_EXISTS));
  close_window (window);
}

static void
test_revert (void)
{
  CsWindow *window = open_window (NULL, "3005");

  press ("ctrl+g");
  g_assert_nonnull (find_label (wait_for_dialog (CS_TYPE_GENERATOR), "Studio may not use it"));
  settle (window);
  click_label (wait_for_dialog (CS_TYPE_GENERATOR), "Save");
  wait_until (find_label (window, "Saved ~/") != NULL);
  settle (window);
  put_file (CUSTOM "3005.col", UPRIGHT "0 2 0 1 1 1\n");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.revert", NULL);
  answer (window, "edited by hand", "Revert All");
  wait_until (find_label (window, "Files removed: 1") != NULL);
  g_assert_false (g_file_test (scratch (CUSTOM "3005.col"), G_FILE_TEST_EXISTS));
  gtk_widget_activate_action (GTK_WIDGET (window), "win.undo-write", NULL);
  wait_until (g_file_test (scratch (CUSTOM "3005.col"), G_FILE_TEST_EXISTS));
  close_window (window);
}

static void
test_cancel (void)
{
  CsWindow *window = open_window (NULL, "3867");

  press ("ctrl+g");
  click_label (wait_for_dialog (CS_TYPE_GENERATOR), "Cancel");
  settle (window);
  g_assert_false (g_file_test (scratch (CUSTOM "3867.col"), G_FILE_TEST_EXISTS));
  close_window (window);
}

static void
test_fill (void)
{
  CsWindow *window = open_window (
    NULL, put_file ("a.ldr", "1 1" IN_PLACE "flaw-empty.dat\n1 1 0 2 0 1 0 0 0 1 0 0 0 1 3004.dat\n"));

  show_studios_test (window);
  g_assert_nonnull (find_label (window->viewport, "1 from related parts"));
  g_assert_nonnull (find_label (window->outline, "Clashes"));
  click (find_type (window->diagnostics, GTK_TYPE_SWITCH));
  wait_until (find_label (window->viewport, "1 unchecked") != NULL);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/a-missing-collider-is-generated-previewed-and-saved", test_fix_missing);
  test_add ("/window/generating-for-a-selection-asks-before-replacing", test_selection);
  test_add ("/window/cancelling-the-generator-saves-nothing", test_cancel);
  test_add ("/window/a-model-is-filled-in-until-told-not-to", test_fill);
  test_add ("/window/a-generated-collider-is-reverted", test_revert);
  return g_test_run ();
}
