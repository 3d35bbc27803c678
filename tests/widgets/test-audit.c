/* Finding the bad colliders of a library, and replacing them. */
#include "src/widgets/common/fields.h"
#include "src/widgets/dialogs/generator.h"
#include "tests/importers/support.h"
#include "tests/widgets/driver.h"

#include <glib/gstdio.h>

#define CUSTOM ".local/share/colliderscope/CustomParts/collider/"

static CsWindow *
open_library (const char *name, const char *part)
{
  return open_window ((const char *[]){ put_audit_library (name), NULL }, part);
}

static void
test_column (void)
{
  CsWindow *window = open_library ("column", "2");

  g_assert_nonnull (find_label (window->viewport, "Warning"));
  g_assert_nonnull (find_label (window->diagnostics, "leaves 100% of the part's surface bare"));
  g_assert_nonnull (find_label (window->diagnostics, "Generate…"));
  g_assert_nonnull (find_label (window->browser, "100%"));
  click_tool (window->browser, "Sort by Fit");
  g_assert_cmpstr (row_name (window, 0), ==, "2.dat");
  g_assert_cmpstr (row_name (window, 1), ==, "3.dat");
  click_tool (window->browser, "Sort by Fit");
  wait_until (g_str_equal (row_name (window, 3), "2.dat"));
  g_assert_cmpstr (row_name (window, 4), ==, "5.dat");
  close_window (window);
}

static void
test_calm (void)
{
  CsWindow *window = open_library ("calm", "1");

  g_assert_cmpuint (count_rows (window), ==, 5);
  g_assert_null (find_label (window->browser, "primitives"));
  type_text ("6");
  wait_until (count_rows (window) == 1);
  press ("Escape");
  click_tool (window->browser, "Filter and Sort");
  click_label (window->browser, "Show Aliases");
  wait_until (count_rows (window) == 6);

  click_label (window->diagnostics, "Library");
  wait_until (find_label (window->diagnostics, "1 part has no collider") != NULL);
  g_assert_null (find_label (window->diagnostics, "No collider"));
  click_label (window->diagnostics, "List Them");
  wait_until (find_label (window->browser, "Generate 2 Colliders") != NULL);

  g_remove (scratch ("calm/p/stud.dat"));
  wait_until (find_label (window->browser, "primitives are missing") != NULL);
  close_window (window);
}

static void
test_worst_first (void)
{
  CsWindow *window;

  put_audit_library ("worst");
  put_file ("worst/collider/1.col", UPRIGHT "-16 0 0 2.5 18.5 18.5\n");
  window = open_window ((const char *[]){ scratch ("worst"), NULL }, "5");
  click_label (window->diagnostics, "Library");
  click_label (window->diagnostics, "Loose fit");
  press ("Down");
  wait_until (g_str_equal (open_name (window), "2.dat"));
  press ("Down");
  wait_until (g_str_equal (open_name (window), "1.dat"));
  press ("Down");
  wait_until (g_str_equal (open_name (window), "3.dat"));
  close_window (window);
}

static void
test_overview (void)
{
  CsWindow *window = open_library ("overview", "1");
  GtkWindow *dialog;

  click_label (window->browser, "Overview");
  wait_until (find_label (window->overview, "With a problem: 3 of 5") != NULL);
  click_label (window->overview, "Warning");
  wait_until (count_rows (window) == 3);
  click_tool (window->overview, "30–39%");
  wait_until (count_rows (window) == 1);
  g_assert_cmpstr (row_name (window, 0), ==, "3.dat");
  click_label (window->overview, "List the Loose Fits");

  click_label (window->browser, "Regenerate 2 Colliders");
  dialog = wait_for_dialog (CS_TYPE_GENERATOR);
  wait_until (find_label (dialog, "0% → 100%") != NULL);
  g_assert_nonnull (find_label (dialog, "Lopsided Cube"));
  click_label (dialog, "Save 2");
  wait_until (find_label (window->overview, "With a problem: 1 of 5") != NULL);
  g_assert_cmpuint (count_rows (window), ==, 0);
  g_assert_cmpint (g_remove (scratch (CUSTOM "2.col")), ==, 0);
  g_assert_cmpint (g_remove (scratch (CUSTOM "3.col")), ==, 0);
  close_window (window);
}

static void
test_air_follows_edits (void)
{
  CsWindow *window = open_library ("air", "4");

  g_assert_nonnull (find_label (window->diagnostics, "1 box stands in open air"));
  click_label (window->diagnostics, "Select actor");
  wait_until (cs_element_get_shape (selection_of (window)) == 2);
  press ("e");
  wait_until (find_label (window->inspector, "Box 3 · Warning") != NULL);
  g_assert_null (find_label (window->inspector, "Rigid body"));
  click (cs_fields_get_entry (find_type (window->inspector, CS_TYPE_FIELDS), 0, 0));
  press ("ctrl+a");
  type_text ("30");
  press ("Return");
  wait_until (find_label (window->viewport, "Solid") != NULL);
  click (window->undo_button);
  wait_until (find_label (window->viewport, "open air") != NULL);
  close_window (window);
}

static void
test_loose_part (void)
{
  const char *const libraries[] = { put_audit_library ("beside"), NULL };
  CsWindow *window = open_window (libraries, put_file ("desk/typed.dat", AUDIT_CUBE));

  click_label (window, "Inspector");
  click_label (window->inspector, "Start a Collider");
  press ("ctrl+s");
  wait_until (find_label (window, "Saved ~/desk/typed.col") != NULL);
  g_assert_nonnull (find_label (window->inspector, "typed.dat"));

  cs_window_open (window, CS_TARGET_FILE, put_file ("desk/made.dat", AUDIT_CUBE));
  wait_until (g_str_equal (open_name (window), "made.dat"));
  press ("ctrl+g");
  wait_until (find_label (wait_for_dialog (CS_TYPE_GENERATOR), "% · walls") != NULL);
  click_label (wait_for_dialog (CS_TYPE_GENERATOR), "Save");
  wait_until (find_label (window->viewport, "reaches 100%") != NULL);
  g_assert_true (g_file_test (scratch ("desk/made.col"), G_FILE_TEST_EXISTS));
  g_assert_cmpuint (count_rows (window), ==, 5);
  close_window (window);
}

static void
test_lost_folder (void)
{
  CsWindow *window = open_library ("lost", "1");

  click_label (window, "Inspector");
  click_label (window->inspector, "Add Box");
  wait_until (cs_document_is_modified (window->document));
  g_assert_cmpint (g_rename (scratch ("lost"), scratch ("gone")), ==, 0);
  press ("ctrl+s");
  answer (window, "has been removed or renamed", "Cancel");
  g_assert_true (cs_document_is_modified (window->document));
  cs_document_abandon (window->document);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/fit-is-a-column-and-a-loose-collider-is-not-green", test_column);
  test_add ("/window/aliases-missing-colliders-and-missing-primitives-are-said-once", test_calm);
  test_add ("/window/arrows-go-through-a-library-group-worst-first", test_worst_first);
  test_add ("/window/bars-filter-the-list-and-one-action-regenerates-it", test_overview);
  test_add ("/window/a-box-in-the-air-follows-edits", test_air_follows_edits);
  test_add ("/window/a-loose-part-keeps-its-collider-beside-it", test_loose_part);
  test_add ("/window/saving-says-that-the-folder-is-gone", test_lost_folder);
  return g_test_run ();
}
