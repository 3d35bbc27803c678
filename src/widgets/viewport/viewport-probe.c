/* The pointer and the keys while there is a probe. What is not meant for an actor goes on to the camera. */
#include "src/platform/desktop.h"
#include "src/widgets/viewport/viewport-private.h"

#define DEGREES_PER_PIXEL 0.6f

/* Looking along the floor at less than this many degrees, a drag on it would fly off. */
#define SHALLOW_PITCH 12

static CsTransform
camera_pose (const CsViewport *self)
{
  return cs_camera_pose (&cs_gl_view_get_frame (self->view)->camera);
}

static CsVec3
up_of (const CsViewport *self)
{
  return cs_gl_view_get_frame (self->view)->camera.up;
}

/* The axes that look most like right and away from the viewer. */
static CsVec3
right_of (const CsViewport *self)
{
  return cs_vec3_nearest_axis (camera_pose (self).axes[0]);
}

static CsVec3
away_of (const CsViewport *self)
{
  return cs_vec3_cross (up_of (self), right_of (self));
}

/* A point is too small to hit, so the pointer need only come near. */
static guint
actor_under (const CsViewport *self, const CsAnalysis *analysis, CsRay ray)
{
  guint actor = cs_pick_shape (analysis, &self->view_options, ray).actor;
  float reach = cs_camera_half_height (&cs_gl_view_get_frame (self->view)->camera) / 15;
  CsPrimitive halo = cs_primitive_sphere (cs_analysis_get_actor (analysis, 1)->transform.origin, reach);
  CsHit hit;

  return cs_analysis_get_actor (analysis, 1)->mesh == NULL &&
             cs_primitive_cast_ray (&halo, ray, INFINITY, &hit)
           ? 1
           : actor;
}

static void
on_drag_begin (CsViewport *self, double x, double y, GtkGesture *gesture)
{
  const CsAnalysis *analysis = cs_probe_get_analysis (self->probe);
  guint actor =
    analysis != NULL ? actor_under (self, analysis, cs_gl_view_get_ray (self->view, x, y)) : CS_NO_INDEX;

  gtk_gesture_set_state (gesture,
                         actor != CS_NO_INDEX ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (actor == CS_NO_INDEX)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  cs_probe_set_mover (self->probe, actor);
  self->grabbed = cs_probe_get_place (self->probe);
  self->grabbed_at = cs_aabb_center (cs_actor_bounds (cs_analysis_get_actor (analysis, actor)));
}

/* Where the pointer meets a plane through the actor, as it was when it was grabbed. */
static CsVec3
pointer_on_plane (const CsViewport *self, CsVec3 normal, double x, double y)
{
  CsRay ray = cs_gl_view_get_ray (self->view, x, y);
  float t =
    cs_vec3_dot (cs_vec3_sub (self->grabbed_at, ray.origin), normal) / cs_vec3_dot (ray.direction, normal);

  return t > 0 ? cs_ray_at (ray, t) : cs_vec3_splat (NAN);
}

static float
snap (float value, float step)
{
  return roundf (value / step) * step;
}

static void
on_drag_update (CsViewport *self, double dx, double dy, GtkGestureDrag *gesture)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  gboolean shift = (state & GDK_SHIFT_MASK) != 0;
  gboolean upright = shift || fabsf (cs_gl_view_get_frame (self->view)->camera.pitch) < SHALLOW_PITCH;
  CsVec3 normal = upright ? away_of (self) : up_of (self), stride = cs_probe_get_stride (self->probe), offset;
  CsTransform place = self->grabbed;
  double x, y;

  if (cs_probe_get_analysis (self->probe) == NULL || !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;
  if (state & CS_PRIMARY_MASK) {
    cs_probe_turn (self->probe, &self->grabbed, shift ? right_of (self) : up_of (self),
                   snap (DEGREES_PER_PIXEL * (float) (shift ? dy : dx), cs_probe_get_angle (self->probe)));
    return;
  }

  offset =
    cs_vec3_sub (pointer_on_plane (self, normal, x + dx, y + dy), pointer_on_plane (self, normal, x, y));
  if (shift)
    offset = cs_vec3_scale (up_of (self), cs_vec3_dot (offset, up_of (self)));
  offset = cs_vec3 (snap (offset.x, stride.x), snap (offset.y, stride.y), snap (offset.z, stride.z));
  place.origin = cs_vec3_add (place.origin, offset);
  cs_probe_drag_to (self->probe, place);
}

/* With Control, an arrow rolls the actor over in its direction, and Page Up and Down spin it. */
static gboolean
on_key_pressed (CsViewport *self, guint key, guint keycode, GdkModifierType state)
{
  CsVec3 direction =
    cs_vec3_scale (right_of (self), (float) ((key == GDK_KEY_Right) - (key == GDK_KEY_Left)));
  CsVec3 stride = cs_probe_get_stride (self->probe), axis;
  CsTransform place;

  if (cs_probe_get_analysis (self->probe) == NULL || state & (GDK_SHIFT_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  direction =
    cs_vec3_mul_add (direction, away_of (self), (float) ((key == GDK_KEY_Up) - (key == GDK_KEY_Down)));
  axis = cs_vec3_cross (up_of (self), direction);
  if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    axis = direction = cs_vec3_scale (up_of (self), key == GDK_KEY_Page_Up ? 1 : -1);
  place = cs_probe_get_place (self->probe);

  if (key == GDK_KEY_space)
    cs_probe_set_mover (self->probe, 1 - cs_probe_get_mover (self->probe));
  else if (key == GDK_KEY_Return)
    cs_probe_slide (self->probe);
  else if (cs_vec3_length (direction) == 0)
    return GDK_EVENT_PROPAGATE;
  else if (state & CS_PRIMARY_MASK)
    cs_probe_turn (self->probe, &place, axis, cs_probe_get_angle (self->probe));
  else
    cs_probe_set_position (
      self->probe, cs_vec3_mul_add (place.origin, direction, fabsf (cs_vec3_dot (stride, direction))));
  return GDK_EVENT_STOP;
}

void
cs_viewport_add_probe_input (CsViewport *self)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self->view), drag);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);
}
