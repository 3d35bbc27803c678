#include "src/widgets/viewport/compass.h"

#include "src/render/surface.h"
#include "src/render/theme.h"

#define SIZE 76
#define KNOB_RADIUS 8

struct _CsCompass {
  GtkWidget parent_instance;

  CsTransform pose;
};

G_DEFINE_FINAL_TYPE (CsCompass, cs_compass, GTK_TYPE_WIDGET)

static void
draw_axis (GtkWidget *widget, cairo_t *cr, int axis, CsVec3 seen)
{
  static const char *const names[] = { "<small><b>X</b></small>", "<small><b>Y</b></small>",
                                       "<small><b>Z</b></small>" };
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  CsRgba color = cs_rgba (cs_axis_color (axis));
  double reach = SIZE / 2.0 - KNOB_RADIUS - 1;
  double x = SIZE / 2.0 + reach * seen.x, y = SIZE / 2.0 - reach * seen.y;
  int width, height;

  cairo_set_source_rgb (cr, color.r / 255.0, color.g / 255.0, color.b / 255.0);
  cairo_move_to (cr, SIZE / 2.0, SIZE / 2.0);
  cairo_line_to (cr, x, y);
  cairo_stroke (cr);
  cairo_arc (cr, x, y, KNOB_RADIUS, 0, 2 * G_PI);
  cairo_fill (cr);

  pango_layout_set_markup (layout, names[axis], -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, x - width / 2.0, y - height / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

static void
cs_compass_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const CsCompass *self = CS_COMPASS (widget);
  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, SIZE, SIZE));

  /* Those that point away come first, so that the others cover them. */
  for (int towards = 0; towards < 2; towards++) {
    for (int axis = 0; axis < 3; axis++) {
      CsVec3 seen = cs_transform_transposed (&self->pose, cs_vec3_unit (axis));

      if ((seen.z >= 0) == towards)
        draw_axis (widget, cr, axis, seen);
    }
  }
  cairo_destroy (cr);
}

static void
cs_compass_class_init (CsCompassClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = cs_compass_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
cs_compass_init (CsCompass *self)
{
  self->pose = CS_TRANSFORM_IDENTITY;
  gtk_widget_set_size_request (GTK_WIDGET (self), SIZE, SIZE);
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
}

void
cs_compass_set_camera (CsCompass *self, const CsCamera *camera)
{
  self->pose = cs_camera_pose (camera);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
