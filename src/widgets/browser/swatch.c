#include "src/widgets/browser/swatch.h"

#include "src/render/surface.h"

struct _CsSwatch {
  GtkWidget parent_instance;

  CsColor color;
};

G_DEFINE_FINAL_TYPE (CsSwatch, cs_swatch, GTK_TYPE_WIDGET)

static void
cs_swatch_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsRgba color = cs_rgba (CS_SWATCH (widget)->color);

  gtk_snapshot_append_color (
    snapshot, &(GdkRGBA){ color.r / 255.0f, color.g / 255.0f, color.b / 255.0f, color.a / 255.0f },
    &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                         (float) gtk_widget_get_height (widget)));
}

static void
cs_swatch_class_init (CsSwatchClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = cs_swatch_snapshot;
  gtk_widget_class_set_css_name (widget_class, "swatch");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
cs_swatch_init (CsSwatch *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
cs_swatch_set_color (CsSwatch *self, CsColor color)
{
  if (color != self->color)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->color = color;
}
