#include "tests/importers/io/support.h"
#include "tests/render/support.h"
#include "tests/support.h"
#include "tests/widgets/driver.h"

#define BRICK_AT(x) "1 14 " x " 0 0 1 0 0 0 1 0 0 0 1 3005.dat\n"

static void
test_model (void)
{
  CsWindow *window =
    open_window (NULL, put_file ("a.mpd", "0 FILE a\n1 2 0 0 0 1 0 0 0 1 0 0 0 1 flaw-bare.dat\n"
                                          "1 16 100 0 0 1 0 0 0 1 0 0 0 1 Wall\n"
                                          "1 2 108 32 0 1 0 0 0 1 0 0 0 1 3867.dat\n"
                                          "0 FILE Wall\n" BRICK_AT ("-2") BRICK_AT ("14.5")));
  GtkSpinButton *tolerance;

  show_studios_test (window);
  tolerance = find_type (window->diagnostics, GTK_TYPE_SPIN_BUTTON);
  click (find_type (window->diagnostics, GTK_TYPE_SWITCH));
  wait_until (find_label (window->viewport, "1 unchecked") != NULL);
  g_assert_nonnull (find_label (window->outline, "Unchecked"));
  g_assert_null (find_label (window->outline, "Brick 1 x 1"));
  gtk_spin_button_set_value (tolerance, 0.5);
  wait_until (find_label (window->diagnostics, "Brick 1 x 1 and Brick 1 x 1") != NULL);
  g_assert_nonnull (find_label (window->diagnostics, "3005 · Yellow · Wall"));
  g_assert_nonnull (find_label (window->diagnostics, "0.5 LDU"));

  click_label (window->diagnostics, "Brick 1 x 1 and Brick 1 x 1");
  wait_until (find_label (window->outline, "Brick 1 x 1") != NULL);
  g_assert_cmpfloat (share_in_view (window, HUE_GREEN), >, 0.1);
  click_label (window->diagnostics, "Isolate");
  g_assert_cmpfloat (share_in_view (window, HUE_GREEN), ==, 0);
  g_assert_cmpfloat (share_in_view (window, HUE_RED), >, 0.005);

  gtk_spin_button_set_value (tolerance, 50);
  wait_until (find_label (window->viewport, "No clashes") != NULL);
  g_assert_nonnull (find_label (window->viewport, "among the parts that have a collider"));
  click_label (window->outline, "flaw-bare");
  wait_until (selection_of (window).actor == 0);
  close_window (window);
}

static void
test_reload (void)
{
  CsWindow *window =
    open_window (NULL, put_file ("set/a.ldr", BRICK_AT ("0") BRICK_AT ("40") BRICK_AT ("80") BRICK_AT ("1")));

  show_studios_test (window);
  click_label (window->diagnostics, "Isolate");
  put_file ("set/a.ldr", BRICK_AT ("0") "1 14" IN_PLACE "sub.ldr\n");
  wait_until (find_label (window->diagnostics, "sub.ldr") != NULL);
  g_assert_cmpuint (selection_of (window).actor, ==, CS_NO_INDEX);
  press ("f");
  g_assert_cmpfloat (share_in_view (window, HUE_AMBER), >, 0.02);

  put_file ("set/sub.ldr", BRICK_AT ("3"));
  wait_until (find_label (window->viewport, "1 clash") != NULL);
  close_window (window);
}

static CsWindow *
open_probe (void)
{
  CsWindow *window = open_window (NULL, "3005");

  click_tool (window->viewport, "Probe");
  wait_until (find_label (window->viewport, "20 LDU apart") != NULL);
  return window;
}

static void
test_probe_keys (void)
{
  CsWindow *window = open_probe ();

  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), >, 0.03);
  press ("--repeat", "20", "Left");
  wait_until (find_label (window->viewport, "The parts are touching") != NULL);
  g_assert_nonnull (find_label (window->viewport, "gap 3 LDU"));
  press ("Left", "Left");
  wait_until (find_label (window->viewport, "already intersect") != NULL);
  g_assert_nonnull (find_label (window->viewport, "No collision"));
  press ("Left");
  wait_until (find_label (window->viewport, "Colliding") != NULL);
  g_assert_cmpfloat (share_in_view (window, HUE_RED), >, 0.03);
  g_assert_cmpfloat (share_in_view (window, HUE_BLUE), <, 0.005);

  press ("--repeat", "8", "Right");
  click_label (window->probe_panel, "Slide Until Contact");
  wait_until (find_label (window->viewport, "the colliders touch after 8 LDU") != NULL);
  g_assert_nonnull (find_label (window->viewport, "the parts touch after 5 LDU"));
  close_window (window);
}

static void
drag (CsWindow *window, const char *modifier, const char *dx)
{
  CsGlView *view = cs_viewport_get_view (window->viewport);

  /* From the front, the first part is left of the middle. */
  settle (window);
  point_at (view, 0.32 * gtk_widget_get_width (GTK_WIDGET (view)),
            0.5 * gtk_widget_get_height (GTK_WIDGET (view)));
  send_input ("keydown", modifier, "mousedown", "1", "mousemove_relative", "--", dx, "0", "sleep", "0.2",
              "mouseup", "1", "keyup", modifier, NULL);
}

static void
test_probe_pointer (void)
{
  CsWindow *window = open_probe ();
  CsVec3 moved;

  press ("alt+1");
  drag (window, "Super_L", "30");
  wait_until (cs_probe_get_mover (window->probe) == 0 && cs_probe_get_place (window->probe).origin.x > 0);
  moved = cs_probe_get_place (window->probe).origin;
  assert_vec3 (moved, roundf (moved.x), 0, 0, 1e-6);
  g_assert_cmpfloat (cs_gl_view_get_camera (cs_viewport_get_view (window->viewport)).yaw, ==, 0);

  drag (window, "ctrl", "150");
  wait_until (cs_probe_get_place (window->probe).axes[0].x == 0);

  press ("ctrl+f");
  type_text ("cone");
  press ("Return");
  wait_until (find_label (window, "Probed with: 4589.dat") != NULL);
  click_tool (window->viewport, "Probe");
  wait_until (cs_probe_get_analysis (window->probe) == NULL);
  g_assert_cmpstr (open_name (window), ==, "3005.dat");
  close_window (window);
}

static void
test_unplaced (void)
{
  CsWindow *window = open_window (
    NULL, put_file ("a.mpd", "0 FILE gate\n" BRICK_AT (
                               "0") "0 FILE Old Fort\n1 4 0 99 0 1 0 0 0 1 0 0 0 1 gate\n"
                                    "0 SYNTH BEGIN ROPE 4\n0 SYNTH SYNTHESIZED BEGIN\n" BRICK_AT ("0")
                                      BRICK_AT ("5") BRICK_AT ("10")));

  show_studios_test (window);
  click_label (window->diagnostics, "Open");
  wait_until (find_label (window->viewport, "All 2 parts checked") != NULL);
  g_assert_nonnull (find_label (window->viewport, "No clashes"));
  g_assert_null (find_label (window->outline, "Brick 1 x 1"));
  click_label (window->outline, "ROPE");
  wait_until (cs_selection_get_elements (cs_document_get_selection (window->document))->len == 3);
  close_window (window);
}

static void
give_password (const char *title, const char *password)
{
  GtkWindow *dialog = wait_for_dialog (ADW_TYPE_MESSAGE_DIALOG);
  g_autoptr (GtkWindow) held = g_object_ref (dialog);

  g_assert_nonnull (find_label (dialog, title));
  focus_window (dialog);
  type_text (password);
  press ("Return");
  wait_until (!gtk_widget_get_mapped (GTK_WIDGET (held)));
}

static void
test_password (void)
{
  CsWindow *window = open_window (NULL, NULL);

  cs_window_open (window, CS_TARGET_FILE,
                  put_zip ("old.io", "encryption=zipcrypt", "model.ldr", BRICK_AT ("0"), NULL));
  give_password ("Password needed", "guess");
  give_password ("That password is wrong", "secret");
  wait_until (g_strcmp0 (open_name (window), "old.io") == 0);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/a-model-shows-selects-and-isolates-its-clashes", test_model);
  test_add ("/window/a-model-follows-its-files", test_reload);
  test_add ("/window/keys-take-the-probe-through-four-stages", test_probe_keys);
  test_add ("/window/the-pointer-moves-and-turns-either-part", test_probe_pointer);
  test_add ("/window/a-block-that-is-never-placed-can-be-opened", test_unplaced);
  test_add ("/window/an-encrypted-file-asks-for-its-password", test_password);
  return g_test_run ();
}
