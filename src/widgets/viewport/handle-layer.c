#include "src/widgets/viewport/handle-layer.h"

#include "src/platform/desktop.h"

#define KNOB_RADIUS 6
#define HEAD_LENGTH 14

struct _CsHandleLayer {
  GtkWidget parent_instance;

  CsGlView *view;
  CsDocument *document;
  CsTool tool;
  float snap_length;
  float snap_degrees;

  int hot; /* The handle under the pointer, or -1 */
  CsDrag *drag;
  CsHandles grabbed;
  CsPixel start;
};

G_DEFINE_FINAL_TYPE (CsHandleLayer, cs_handle_layer, GTK_TYPE_WIDGET)

gboolean
cs_handle_layer_get_handles (CsHandleLayer *self, CsHandles *handles)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (self->document == NULL || !gtk_widget_get_mapped (widget) || !cs_gl_view_can_draw (self->view))
    return FALSE;
  handles->tool = self->tool;
  handles->camera = cs_gl_view_get_frame (self->view)->camera;
  handles->size = (CsPixel){ (float) MAX (gtk_widget_get_width (widget), 1),
                             (float) MAX (gtk_widget_get_height (widget), 1) };
  return cs_drag_find_handles (self->document, self->tool, &handles->box);
}

static void
trace_tip (cairo_t *cr, CsTool tool, CsPixel from, CsPixel to)
{
  double angle = atan2f (to.y - from.y, to.x - from.x);

  cairo_new_sub_path (cr);
  if (tool == CS_TOOL_RESIZE) {
    cairo_arc (cr, to.x, to.y, KNOB_RADIUS, 0, 2 * G_PI);
    return;
  }
  cairo_move_to (cr, to.x + 4 * cos (angle), to.y + 4 * sin (angle));
  cairo_rel_line_to (cr, -HEAD_LENGTH * cos (angle - 0.4), -HEAD_LENGTH * sin (angle - 0.4));
  cairo_line_to (cr, to.x + 4 * cos (angle) - HEAD_LENGTH * cos (angle + 0.4),
                 to.y + 4 * sin (angle) - HEAD_LENGTH * sin (angle + 0.4));
  cairo_close_path (cr);
}

/* A white rim keeps a handle clear of a box of its own colour. */
static void
draw_handle (const CsHandleLayer *self, cairo_t *cr, const CsHandles *handles, int handle)
{
  CsRgba color =
    cs_rgba (handle == self->hot ? 0xffc933ffu
                                 : cs_axis_color (handles->tool == CS_TOOL_RESIZE ? handle / 2 : handle));
  CsPixel points[CS_MAX_HANDLE_POINTS];
  guint n_points = cs_handles_trace (handles, handle, points);

  for (int pass = 0; pass < 2 && n_points > 0; pass++) {
    if (pass == 0)
      cairo_set_source_rgba (cr, 1, 1, 1, 0.9);
    else
      cairo_set_source_rgb (cr, color.r / 255.0, color.g / 255.0, color.b / 255.0);
    cairo_set_line_width (cr, pass == 0 ? 5 : 2.5);
    for (guint i = 0; i < n_points; i++)
      cairo_line_to (cr, points[i].x, points[i].y);
    cairo_stroke (cr);
    if (handles->tool == CS_TOOL_ROTATE)
      continue;
    trace_tip (cr, handles->tool, points[0], points[1]);
    cairo_fill_preserve (cr);
    cairo_set_line_width (cr, pass == 0 ? 3 : 0);
    cairo_stroke (cr);
  }
}

static void
cs_handle_layer_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsHandleLayer *self = CS_HANDLE_LAYER (widget);
  CsHandles handles;
  cairo_t *cr;

  if (!cs_handle_layer_get_handles (self, &handles))
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, handles.size.x, handles.size.y));
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (int handle = 0; handle < cs_handles_count (&handles); handle++)
    draw_handle (self, cr, &handles, handle);
  cairo_destroy (cr);
}

static void
on_motion (CsHandleLayer *self, double x, double y)
{
  int before = self->hot;

  if (self->drag != NULL)
    return;
  self->start = (CsPixel){ (float) x, (float) y };
  self->hot =
    cs_handle_layer_get_handles (self, &self->grabbed) ? cs_handles_find (&self->grabbed, self->start) : -1;
  if (self->hot != before)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_begin (CsHandleLayer *self, double x, double y, GtkGesture *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  on_motion (self, x, y);
  gtk_gesture_set_state (gesture, self->hot >= 0 ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (self->hot >= 0)
    self->drag = cs_drag_begin (self->document, self->tool, self->hot);
}

static void
on_drag_update (CsHandleLayer *self, double dx, double dy, GtkEventController *gesture)
{
  gboolean snaps = !(gtk_event_controller_get_current_event_state (gesture) & CS_PRIMARY_MASK);
  CsPixel pointer = { self->start.x + (float) dx, self->start.y + (float) dy };

  if (self->drag != NULL && (dx != 0 || dy != 0))
    cs_drag_update (self->drag, cs_handles_measure (&self->grabbed, self->hot, self->start, pointer),
                    !snaps                                 ? 0
                    : self->grabbed.tool == CS_TOOL_ROTATE ? self->snap_degrees
                                                           : self->snap_length);
}

static void
on_drag_end (CsHandleLayer *self)
{
  if (self->drag != NULL)
    cs_drag_end (g_steal_pointer (&self->drag), TRUE);
}

static void
give_up (CsHandleLayer *self)
{
  if (self->drag != NULL)
    cs_drag_end (g_steal_pointer (&self->drag), FALSE);
}

/* No other key may change the document or the selection under a drag. */
static gboolean
on_key_pressed (CsHandleLayer *self, guint key)
{
  gboolean is_dragging = self->drag != NULL;

  if (key == GDK_KEY_Escape)
    give_up (self);
  return is_dragging;
}

static void
cs_handle_layer_dispose (GObject *object)
{
  give_up (CS_HANDLE_LAYER (object));
  g_clear_object (&CS_HANDLE_LAYER (object)->document);
  G_OBJECT_CLASS (cs_handle_layer_parent_class)->dispose (object);
}

static void
cs_handle_layer_class_init (CsHandleLayerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_handle_layer_dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = cs_handle_layer_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
cs_handle_layer_init (CsHandleLayer *self)
{
  self->hot = -1;
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
}

/* The controllers are on the view's parent, so that they come before the camera's and the probe's. */
void
cs_handle_layer_attach (CsHandleLayer *self, CsGlView *view, CsDocument *document)
{
  GtkEventController *controllers[] = { GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ()),
                                        gtk_event_controller_motion_new (), gtk_event_controller_key_new () };

  self->view = view;
  self->document = g_object_ref (document);
  g_signal_connect_object (controllers[0], "drag-begin", G_CALLBACK (on_drag_begin), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (controllers[0], "drag-update", G_CALLBACK (on_drag_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (controllers[0], "drag-end", G_CALLBACK (on_drag_end), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (controllers[0], "cancel", G_CALLBACK (give_up), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (controllers[1], "motion", G_CALLBACK (on_motion), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (controllers[2], "key-pressed", G_CALLBACK (on_key_pressed), self,
                           G_CONNECT_SWAPPED);
  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++) {
    gtk_event_controller_set_propagation_phase (controllers[i], GTK_PHASE_CAPTURE);
    gtk_widget_add_controller (gtk_widget_get_parent (GTK_WIDGET (view)), controllers[i]);
  }
  g_signal_connect_object (view, "camera-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_selection (document), "changed",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

void
cs_handle_layer_set_tool (CsHandleLayer *self, CsTool tool)
{
  self->tool = tool;
  self->hot = -1;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
cs_handle_layer_set_snap (CsHandleLayer *self, float length, float degrees)
{
  self->snap_length = length;
  self->snap_degrees = degrees;
}
