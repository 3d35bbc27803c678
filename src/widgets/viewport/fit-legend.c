#include "src/widgets/viewport/fit-legend.h"

#include "collision/math/decimal.h"
#include "src/paint/fit-map.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

#define WIDTH 290
#define HEIGHT 30
#define RAMP_WIDTH 190
#define RAMP_HEIGHT 10

struct _CsFitLegend {
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (CsFitLegend, cs_fit_legend, GTK_TYPE_WIDGET)

static void
fill (GtkSnapshot *snapshot, CsColor color, float x, float width)
{
  CsRgba c = cs_rgba (color);

  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ c.r / 255.0f, c.g / 255.0f, c.b / 255.0f, 1 },
                             &GRAPHENE_RECT_INIT (x, 2, width, RAMP_HEIGHT));
}

/* @align is 0 for text that starts at @x, and 1 for text that ends there. */
static void
write_at (GtkWidget *widget, GtkSnapshot *snapshot, const char *text, double x, double align)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  gtk_snapshot_render_layout (snapshot, gtk_widget_get_style_context (widget), x - align * width,
                              RAMP_HEIGHT + 4, layout);
}

static void
cs_fit_legend_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autofree char *far = g_strdup_printf (_ ("%s LDU from a box"), cs_decimal (CS_FIT_FAR, 0).text);

  for (int x = 0; x < RAMP_WIDTH; x += 2)
    fill (snapshot, cs_fit_color (CS_FIT_FAR * (float) x / RAMP_WIDTH), (float) x, 2);
  fill (snapshot, CS_COLOR_IN_AIR, WIDTH - 70, 70);
  write_at (widget, snapshot, "0", 0, 0);
  write_at (widget, snapshot, cs_decimal (CS_FIT_REACH, 0).text, RAMP_WIDTH * CS_FIT_REACH / CS_FIT_FAR, 0.5);
  write_at (widget, snapshot, far, RAMP_WIDTH, 1);
  write_at (widget, snapshot, _ ("Box in the air"), WIDTH, 1);
}

static void
cs_fit_legend_class_init (CsFitLegendClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = cs_fit_legend_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
cs_fit_legend_init (CsFitLegend *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), WIDTH, HEIGHT);
  gtk_widget_add_css_class (GTK_WIDGET (self), "numbers");
  cs_widget_set_label (
    GTK_WIDGET (self),
    _ ("Blue is within 3 LDU of a box, and yellow to red is further. Magenta boxes stand in open air."));
}
