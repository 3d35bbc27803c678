#include "src/widgets/browser/chart-bar.h"

#include "src/widgets/common/util.h"

/* However few it counts, a bar is long enough to be seen. */
#define LEAST_FRACTION 0.015

struct _CsChartBar {
  GtkToggleButton parent_instance;

  GtkBox *box;
  GtkLabel *name_label;
  GtkProgressBar *bar;
  GtkLabel *count_label;
};

G_DEFINE_FINAL_TYPE (CsChartBar, cs_chart_bar, GTK_TYPE_TOGGLE_BUTTON)

static void
cs_chart_bar_dispose (GObject *object)
{
  CsChartBar *self = CS_CHART_BAR (object);

  /* The button would otherwise keep pointing to the child that this removes. */
  gtk_button_set_child (GTK_BUTTON (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_CHART_BAR);
  G_OBJECT_CLASS (cs_chart_bar_parent_class)->dispose (object);
}

static void
cs_chart_bar_class_init (CsChartBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_chart_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("chart-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsChartBar, box);
  gtk_widget_class_bind_template_child (widget_class, CsChartBar, name_label);
  gtk_widget_class_bind_template_child (widget_class, CsChartBar, bar);
  gtk_widget_class_bind_template_child (widget_class, CsChartBar, count_label);
}

static void
cs_chart_bar_init (CsChartBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
stand_up (CsChartBar *self)
{
  g_object_set (self->box, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, NULL);
  g_object_set (self->bar, "orientation", GTK_ORIENTATION_VERTICAL, "inverted", TRUE, "vexpand", TRUE,
                "halign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
  gtk_box_reorder_child_after (self->box, GTK_WIDGET (self->count_label), NULL);
  gtk_box_reorder_child_after (self->box, GTK_WIDGET (self->name_label), GTK_WIDGET (self->bar));
  gtk_widget_add_css_class (GTK_WIDGET (self), "upright");
}

static void
lay_down (CsChartBar *self)
{
  g_object_set (self->name_label, "xalign", 0.0, "width-chars", 14, "max-width-chars", 14, "ellipsize",
                PANGO_ELLIPSIZE_END, NULL);
  g_object_set (self->bar, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  g_object_set (self->count_label, "xalign", 1.0, "width-chars", 6, NULL);
}

CsChartBar *
cs_chart_bar_new (GtkOrientation orientation, const char *label, const char *name, CsHealth health)
{
  CsChartBar *self = g_object_new (CS_TYPE_CHART_BAR, "tooltip-text", name, NULL);
  g_autofree char *color = g_strconcat ("health-", cs_health_name (health), NULL);

  gtk_label_set_text (self->name_label, label);
  cs_widget_set_label (GTK_WIDGET (self), name);
  gtk_widget_add_css_class (GTK_WIDGET (self->bar), color);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    stand_up (self);
  else
    lay_down (self);
  return self;
}

void
cs_chart_bar_set_count (CsChartBar *self, guint count, guint most)
{
  g_autofree char *text = cs_format_count (count);

  cs_label_show (self->count_label, text);
  gtk_progress_bar_set_fraction (self->bar, count > 0 ? MAX ((double) count / most, LEAST_FRACTION) : 0);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}
