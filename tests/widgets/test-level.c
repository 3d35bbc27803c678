#include "src/commands/edit.h"
#include "src/paint/handles.h"
#include "tests/importers/gpl/objects.h"
#include "tests/widgets/driver.h"

static void
click_actor (CsWindow *window, guint actor)
{
  CsGlView *view = cs_viewport_get_view (window->viewport);
  CsVec3 origin =
    cs_analysis_get_actor (cs_document_get_analysis (window->document), actor)->transform.origin;
  CsHandles arrows = { CS_TOOL_MOVE,
                       cs_shape_box (origin, cs_vec3_splat (1)).box,
                       cs_gl_view_get_camera (view),
                       { (float) gtk_widget_get_width (GTK_WIDGET (view)),
                         (float) gtk_widget_get_height (GTK_WIDGET (view)) } };
  CsPixel points[CS_MAX_HANDLE_POINTS];

  /* An arrow starts at the actor. */
  cs_handles_trace (&arrows, 0, points);
  point_at (view, points[0].x, points[0].y);
  send_input ("click", "1", NULL);
  wait_until (selection_of (window).actor == actor);
}

static void
test_showcase (void)
{
  static const CsHealth healths[] = { CS_HEALTH_SOLID,   CS_HEALTH_SOLID,    CS_HEALTH_SOLID,
                                      CS_HEALTH_TRIGGER, CS_HEALTH_INACTIVE, CS_HEALTH_ERROR };
  CsWindow *window = open_window (NULL, NULL);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.showcase", NULL);
  wait_until (find_label (window->outline, "Missing collider") != NULL);
  click_label (window->viewport, "Collider");
  settle (window);
  for (guint i = 0; i < G_N_ELEMENTS (healths); i++) {
    g_assert_cmpint (cs_health_report_get (cs_document_get_analysis (window->document)->health, i)->health,
                     ==, healths[i]);
    click_actor (window, i);
  }
  press ("End");
  wait_until (find_label (window, "cannot be dropped") != NULL);

  click_label (window->outline, "Add Actor");
  wait_until (cs_document_get_analysis (window->document)->scene->actors.len == 7);
  click_tool (window->outline, "Duplicate");
  wait_until (find_label (window->outline, "Actor 2") != NULL);
  click_tool (window->outline, "Delete");
  wait_until (find_label (window->outline, "Actor 2") == NULL);
  cs_document_abandon (window->document);
  close_window (window);
}

static void
test_project (void)
{
  CsWindow *window;

  put_file ("game/assets/models/rock.ntmh", "{\"vertices\": 7}");
  put_file ("game/assets/scenes/yard.ntsn",
            "{\"entities\": [{\"renderable\": {\"modelPath\": \"assets/models/rock.ntmh\"}}]}");
  window = open_window ((const char *[]){ scratch ("game"), NULL }, NULL);
  g_assert_cmpstr (open_name (window), ==, "yard.ntsn");
  g_assert_nonnull (find_label (window->browser, "2 assets"));
  click_label (window->diagnostics, "Locate asset");
  wait_until (find_label (window->browser, "rock.ntmh") != NULL);
  close_window (window);
}

static void
test_object (void)
{
  CsWindow *window = open_window (NULL, put_file ("bale.ase", ASE_PYRAMID ASE_BALE ("")));
  CsCamera camera;

  click_label (window->diagnostics, "Negate d");
  wait_until (find_label (window->diagnostics, "other sign") == NULL);
  cs_selection_set (cs_document_get_selection (window->document), CS_ELEMENT_NONE);
  camera = cs_gl_view_get_camera (cs_viewport_get_view (window->viewport));
  cs_camera_set_viewpoint (&camera, CS_VIEWPOINT_TOP);
  cs_gl_view_set_camera (cs_viewport_get_view (window->viewport), camera, FALSE);
  settle (window);
  press ("e");
  click (cs_viewport_get_view (window->viewport));
  wait_until (find_label (window->viewport, "surface 17") != NULL);
  g_assert_nonnull (find_label (window->inspector, "Plane 5 of 5"));
  click_tool (window->viewport, "Probe");
  wait_until (find_label (window->viewport, "Outside every volume") != NULL);
  g_assert_cmpfloat (share_on_screen (cs_viewport_get_view (window->viewport), HUE_BLUE), >, 0.002);
  press ("p");
  click_label (window->viewport, "BSP");
  wait_until (find_label (window->viewport, "Automatic planes") != NULL);
  g_assert_nonnull (find_label (window->viewport, "BSP depth 4"));
  cs_document_abandon (window->document);
  close_window (window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  test_add ("/window/every-state-of-the-showcase-can-be-clicked", test_showcase);
  test_add ("/window/lists-a-project-and-locates-its-meshes", test_project);
  test_add ("/window/an-object-shows-its-planes-and-its-tree", test_object);
  return g_test_run ();
}
