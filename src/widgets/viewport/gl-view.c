#include "src/widgets/viewport/gl-view.h"

#include "src/platform/desktop.h"
#include "src/render/program.h"
#include "src/widgets/viewport/gl-view-private.h"
#include <glib/gi18n-lib.h>

#define DEGREES_PER_PIXEL 0.4f
#define DEGREES_PER_KEY 10.0f
#define ZOOM_PER_STEP 1.2f
#define CLICK_SLOP 4
#define GLIDE_MICROSECONDS 250000

G_DEFINE_FINAL_TYPE (CsGlView, cs_gl_view, GTK_TYPE_GL_AREA)

enum {
  CLICKED,
  CAMERA_CHANGED,
  UNAVAILABLE,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static graphene_size_t
size_of (CsGlView *self)
{
  return GRAPHENE_SIZE_INIT ((float) MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1),
                             (float) MAX (gtk_widget_get_height (GTK_WIDGET (self)), 1));
}

static float
aspect_of (CsGlView *self)
{
  return size_of (self).width / size_of (self).height;
}

/* From the widget's pixels to the camera's -1 to 1. */
static graphene_point_t
to_screen (CsGlView *self, double x, double y)
{
  return GRAPHENE_POINT_INIT (2 * (float) x / size_of (self).width - 1,
                              1 - 2 * (float) y / size_of (self).height);
}

static void
show_camera (CsGlView *self, CsCamera camera)
{
  self->frame.camera = camera;
  cs_gl_view_redraw (self, TRUE);
  g_signal_emit (self, signals[CAMERA_CHANGED], 0);
}

static gboolean
on_glide_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  CsGlView *self = CS_GL_VIEW (widget);
  float t = CLAMP ((float) (g_get_monotonic_time () - self->glide_start) / GLIDE_MICROSECONDS, 0, 1);

  show_camera (self, cs_camera_blend (&self->glide_from, &self->glide_to, t * (2 - t)));
  if (t < 1)
    return G_SOURCE_CONTINUE;
  self->glide_tick = 0;
  return G_SOURCE_REMOVE;
}

void
cs_gl_view_set_camera (CsGlView *self, CsCamera camera, gboolean glide)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean animations;

  g_object_get (gtk_widget_get_settings (widget), "gtk-enable-animations", &animations, NULL);
  if (self->glide_tick != 0)
    gtk_widget_remove_tick_callback (widget, self->glide_tick);
  self->glide_tick = 0;
  g_clear_pointer (&self->framed, g_array_unref);

  if (!glide || !animations || !gtk_widget_get_mapped (widget)) {
    show_camera (self, camera);
    return;
  }
  self->glide_from = self->frame.camera;
  self->glide_to = camera;
  self->glide_start = g_get_monotonic_time ();
  self->glide_tick = gtk_widget_add_tick_callback (widget, on_glide_tick, NULL, NULL);
}

CsCamera
cs_gl_view_get_camera (CsGlView *self)
{
  return self->glide_tick != 0 ? self->glide_to : self->frame.camera;
}

void
cs_gl_view_frame_bounds (CsGlView *self, GArray *boxes, gboolean glide)
{
  CsCamera camera = cs_gl_view_get_camera (self);

  cs_camera_frame_all (&camera, aspect_of (self), &g_array_index (boxes, CsAabb, 0), boxes->len);
  cs_gl_view_set_camera (self, camera, glide);
  self->framed = g_array_ref (boxes);
}

static void
orbit (CsGlView *self, float yaw, float pitch)
{
  CsCamera camera = cs_gl_view_get_camera (self);

  cs_camera_orbit (&camera, yaw, pitch);
  cs_gl_view_set_camera (self, camera, FALSE);
}

static void
pan (CsGlView *self, float dx, float dy)
{
  CsCamera camera = cs_gl_view_get_camera (self);

  cs_camera_pan (&camera, aspect_of (self), 2 * dx / size_of (self).width, -2 * dy / size_of (self).height);
  cs_gl_view_set_camera (self, camera, FALSE);
}

static void
zoom (CsGlView *self, graphene_point_t towards, float factor)
{
  CsCamera camera = cs_gl_view_get_camera (self);

  cs_camera_zoom (&camera, aspect_of (self), towards.x, towards.y, factor);
  cs_gl_view_set_camera (self, camera, FALSE);
}

static void
on_drag_begin (CsGlView *self)
{
  self->dragged = GRAPHENE_POINT_INIT (0, 0);
  self->drag_moved = FALSE;
  self->dragging = TRUE;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (CsGlView *self, double x, double y, GtkGestureSingle *gesture)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  float dx = (float) x - self->dragged.x, dy = (float) y - self->dragged.y;

  self->drag_moved |= fabs (x) > CLICK_SLOP || fabs (y) > CLICK_SLOP;
  if (!self->drag_moved)
    return;
  self->dragged = GRAPHENE_POINT_INIT ((float) x, (float) y);
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY && !(state & GDK_SHIFT_MASK))
    orbit (self, -dx * DEGREES_PER_PIXEL, dy * DEGREES_PER_PIXEL);
  else
    pan (self, dx, dy);
}

static void
on_drag_end (CsGlView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  self->dragging = FALSE;
  if (!self->drag_moved &&
      gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_PRIMARY &&
      gtk_gesture_drag_get_start_point (gesture, &x, &y))
    g_signal_emit (self, signals[CLICKED], 0, x, y,
                   (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) &
                    (CS_PRIMARY_MASK | GDK_SHIFT_MASK)) != 0);
}

static void
on_motion (CsGlView *self, double x, double y)
{
  self->pointer = to_screen (self, x, y);
}

static gboolean
on_scroll (CsGlView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  zoom (self, self->pointer, powf (ZOOM_PER_STEP, (float) (is_wheel ? dy : dy / 25)));
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (CsGlView *self)
{
  self->pinch_scale = 1;
}

static void
on_pinch (CsGlView *self, double scale)
{
  zoom (self, self->pointer, (float) (self->pinch_scale / scale));
  self->pinch_scale = scale;
}

static gboolean
on_key_pressed (CsGlView *self, guint key, guint keycode, GdkModifierType state)
{
  float dx = (float) ((key == GDK_KEY_Right) - (key == GDK_KEY_Left));
  float dy = (float) ((key == GDK_KEY_Down) - (key == GDK_KEY_Up));

  if (state & (CS_PRIMARY_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    zoom (self, GRAPHENE_POINT_INIT (0, 0), 1 / ZOOM_PER_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    zoom (self, GRAPHENE_POINT_INIT (0, 0), ZOOM_PER_STEP);
  else if (dx == 0 && dy == 0)
    return GDK_EVENT_PROPAGATE;
  else if (state & GDK_SHIFT_MASK)
    pan (self, dx * DEGREES_PER_KEY / DEGREES_PER_PIXEL, dy * DEGREES_PER_KEY / DEGREES_PER_PIXEL);
  else
    orbit (self, -dx * DEGREES_PER_KEY, dy * DEGREES_PER_KEY);
  return GDK_EVENT_STOP;
}

/* GTK 4.8's own insists on desktop OpenGL, and so fails where the display has only OpenGL ES. It also ties
 * the context to the window, and on Windows such a one cannot be made current between two paints. */
static GdkGLContext *
cs_gl_view_create_context (GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkGLContext) context =
    gdk_display_create_gl_context (gtk_widget_get_display (GTK_WIDGET (area)), &error);

  if (context != NULL && gdk_gl_context_realize (context, &error))
    return g_steal_pointer (&context);
  gtk_gl_area_set_error (area, error);
  return NULL;
}

static void
cs_gl_view_realize (GtkWidget *widget)
{
  CsGlView *self = CS_GL_VIEW (widget);
  GtkGLArea *area = GTK_GL_AREA (widget);
  g_autoptr (GError) error = NULL;

  GTK_WIDGET_CLASS (cs_gl_view_parent_class)->realize (widget);
  if (gtk_gl_area_get_error (area) == NULL) {
    gtk_gl_area_make_current (area);
    self->renderer = cs_renderer_new (&error);
    self->picture_sent = FALSE;
    self->is_outdated = TRUE;
  }
  if (error != NULL)
    gtk_gl_area_set_error (area, error);
  if (self->renderer == NULL)
    g_signal_emit (self, signals[UNAVAILABLE], 0, gtk_gl_area_get_error (area)->message);
}

static void
cs_gl_view_unrealize (GtkWidget *widget)
{
  CsGlView *self = CS_GL_VIEW (widget);

  if (self->renderer != NULL)
    gtk_gl_area_make_current (GTK_GL_AREA (self));
  cs_gl_view_stop_drawing (self);
  g_clear_pointer (&self->renderer, cs_renderer_free);
  GTK_WIDGET_CLASS (cs_gl_view_parent_class)->unrealize (widget);
}

static void
cs_gl_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsGlView *self = CS_GL_VIEW (widget);

  GTK_WIDGET_CLASS (cs_gl_view_parent_class)->size_allocate (widget, width, height, baseline);
  if (self->glide_tick == 0 && self->framed != NULL)
    cs_camera_frame_all (&self->frame.camera, aspect_of (self), &g_array_index (self->framed, CsAabb, 0),
                         self->framed->len);
  if (width != self->frame.width / gtk_widget_get_scale_factor (widget) ||
      height != self->frame.height / gtk_widget_get_scale_factor (widget))
    cs_gl_view_redraw (self, TRUE);
}

static void
cs_gl_view_finalize (GObject *object)
{
  CsGlView *self = CS_GL_VIEW (object);

  g_clear_pointer (&self->framed, g_array_unref);
  cs_picture_free (self->picture);
  G_OBJECT_CLASS (cs_gl_view_parent_class)->finalize (object);
}

static void
cs_gl_view_class_init (CsGlViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GType type = CS_TYPE_GL_VIEW;

  G_OBJECT_CLASS (klass)->finalize = cs_gl_view_finalize;
  widget_class->realize = cs_gl_view_realize;
  widget_class->unrealize = cs_gl_view_unrealize;
  widget_class->size_allocate = cs_gl_view_size_allocate;
  GTK_GL_AREA_CLASS (klass)->create_context = cs_gl_view_create_context;
  GTK_GL_AREA_CLASS (klass)->render = cs_gl_view_render;

  signals[CLICKED] = g_signal_new ("clicked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                                   G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_BOOLEAN);
  signals[CAMERA_CHANGED] =
    g_signal_new ("camera-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[UNAVAILABLE] =
    g_signal_new ("unavailable", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
cs_gl_view_init (CsGlView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->picture = cs_picture_new ();
  self->frame = (CsFrame){ .camera = cs_camera_new (cs_vec3_unit (1)),
                           .theme = cs_theme (FALSE),
                           .opacity = CS_DEFAULT_OPACITY };

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_add_css_class (widget, "preview");

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (pinch));
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, scroll);
  gtk_widget_add_controller (widget, keys);
}

const CsFrame *
cs_gl_view_get_frame (CsGlView *self)
{
  return &self->frame;
}

CsFrame *
cs_gl_view_edit_frame (CsGlView *self)
{
  cs_gl_view_redraw (self, FALSE);
  return &self->frame;
}

CsRay
cs_gl_view_get_ray (CsGlView *self, double x, double y)
{
  graphene_point_t point = to_screen (self, x, y);

  return cs_camera_ray (&self->frame.camera, aspect_of (self), self->picture->bounds, point.x, point.y);
}

gboolean
cs_gl_view_can_draw (CsGlView *self)
{
  return self->renderer != NULL;
}
