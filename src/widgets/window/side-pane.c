#include "src/widgets/window/side-pane.h"

#include "src/widgets/common/util.h"

#define LEAST_WIDTH 240
#define HANDLE_WIDTH 5
#define KEY_STEP 16

struct _CsSidePane {
  GtkWidget parent_instance;

  GtkWidget *handle;

  GtkWidget *child;
  int width;
  gboolean at_end;
  int grabbed_width;
  double grabbed_at; /* In the window, since the handle moves with the pointer */
};

G_DEFINE_FINAL_TYPE (CsSidePane, cs_side_pane, GTK_TYPE_WIDGET)

typedef enum {
  PROP_CHILD = 1,
  PROP_WIDTH,
  PROP_AT_END,
} Property;

static gboolean
has_handle_on_left (CsSidePane *self)
{
  return self->at_end != (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL);
}

/* Moves the handle @distance to the right of where it is at @width. */
static void
move_handle (CsSidePane *self, int width, int distance)
{
  int most =
    MAX (gtk_widget_get_width (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)))) * 2 / 5, LEAST_WIDTH);

  g_object_set (self, "width",
                CLAMP (has_handle_on_left (self) ? width - distance : width + distance, LEAST_WIDTH, most),
                NULL);
}

static double
to_window (CsSidePane *self, double x)
{
  gtk_widget_translate_coordinates (self->handle, GTK_WIDGET (gtk_widget_get_root (self->handle)), x, 0, &x,
                                    NULL);
  return x;
}

static void
on_drag_begin (CsSidePane *self, double x, double y, GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  self->grabbed_width = gtk_widget_get_width (GTK_WIDGET (self));
  self->grabbed_at = to_window (self, x);
}

static void
on_drag_update (CsSidePane *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x;

  if (gtk_gesture_drag_get_start_point (gesture, &x, NULL))
    move_handle (self, self->grabbed_width, (int) (to_window (self, x + dx) - self->grabbed_at));
}

static gboolean
on_key_pressed (CsSidePane *self, guint keyval, guint keycode, GdkModifierType state)
{
  if ((keyval != GDK_KEY_Left && keyval != GDK_KEY_Right) || state & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;
  move_handle (self, gtk_widget_get_width (GTK_WIDGET (self)), keyval == GDK_KEY_Left ? -KEY_STEP : KEY_STEP);
  return GDK_EVENT_STOP;
}

static void
cs_side_pane_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                      int *minimum_baseline, int *natural_baseline)
{
  const CsSidePane *self = CS_SIDE_PANE (widget);

  gtk_widget_measure (self->child, orientation, orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1,
                      minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = MAX (*minimum, self->width);
}

static GtkSizeRequestMode
cs_side_pane_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
cs_side_pane_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  CsSidePane *self = CS_SIDE_PANE (widget);

  gtk_widget_allocate (self->child, width, height, baseline, NULL);
  gtk_widget_measure (self->handle, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (
    self->handle,
    &(GtkAllocation){ has_handle_on_left (self) ? 0 : width - HANDLE_WIDTH, 0, HANDLE_WIDTH, height }, -1);
}

static void
cs_side_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const CsSidePane *self = CS_SIDE_PANE (object);

  switch ((Property) id) {
  case PROP_CHILD:
    g_value_set_object (value, self->child);
    break;
  case PROP_WIDTH:
    g_value_set_int (value, self->width);
    break;
  case PROP_AT_END:
    g_value_set_boolean (value, self->at_end);
    break;
  }
}

static void
cs_side_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsSidePane *self = CS_SIDE_PANE (object);

  switch ((Property) id) {
  case PROP_CHILD:
    g_clear_pointer (&self->child, gtk_widget_unparent);
    self->child = g_value_get_object (value);
    gtk_widget_insert_before (self->child, GTK_WIDGET (self), self->handle);
    break;
  case PROP_WIDTH:
    self->width = g_value_get_int (value);
    break;
  case PROP_AT_END:
    self->at_end = g_value_get_boolean (value);
    break;
  }
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
cs_side_pane_dispose (GObject *object)
{
  CsSidePane *self = CS_SIDE_PANE (object);

  g_clear_pointer (&self->child, gtk_widget_unparent);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_SIDE_PANE);
  G_OBJECT_CLASS (cs_side_pane_parent_class)->dispose (object);
}

static void
cs_side_pane_class_init (CsSidePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_side_pane_dispose;
  G_OBJECT_CLASS (klass)->get_property = cs_side_pane_get_property;
  G_OBJECT_CLASS (klass)->set_property = cs_side_pane_set_property;
  widget_class->measure = cs_side_pane_measure;
  widget_class->get_request_mode = cs_side_pane_get_request_mode;
  widget_class->size_allocate = cs_side_pane_size_allocate;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_CHILD,
    g_param_spec_object ("child", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (G_OBJECT_CLASS (klass), PROP_WIDTH,
                                   g_param_spec_int ("width", NULL, NULL, G_MININT, G_MAXINT, 0,
                                                     G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_AT_END,
    g_param_spec_boolean ("at-end", NULL, NULL, FALSE, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("side-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsSidePane, handle);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_begin);
  gtk_widget_class_bind_template_callback (widget_class, on_drag_update);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
cs_side_pane_init (CsSidePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_cursor_from_name (self->handle, "col-resize");
}
