#include "src/widgets/viewport/section-bar.h"

#include "collision/math/decimal.h"
#include "src/paint/section.h"
#include "src/widgets/common/util.h"

struct _CsSectionBar {
  GtkBox parent_instance;

  GtkToggleButton *x_button;
  GtkToggleButton *y_button;
  GtkToggleButton *flip_button;
  GtkAdjustment *share;
  GtkLabel *position_label;

  CsAabb bounds;
  const char *unit;
  CsVec3 towards_viewer;
};

G_DEFINE_FINAL_TYPE (CsSectionBar, cs_section_bar, GTK_TYPE_BOX)

static guint changed_signal;

static int
get_axis (CsSectionBar *self)
{
  if (gtk_toggle_button_get_active (self->x_button))
    return 0;
  return gtk_toggle_button_get_active (self->y_button) ? 1 : 2;
}

static float
get_position (CsSectionBar *self)
{
  float low = cs_vec3_get (self->bounds.min, get_axis (self)),
        high = cs_vec3_get (self->bounds.max, get_axis (self));

  return low + (float) gtk_adjustment_get_value (self->share) * (high - low);
}

static void
on_changed (CsSectionBar *self)
{
  g_autofree char *text = g_strdup_printf ("%s %s", cs_decimal (get_position (self), 1).text, self->unit);

  gtk_label_set_text (self->position_label, text);
  g_signal_emit (self, changed_signal, 0);
}

static void
cs_section_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_SECTION_BAR);
  G_OBJECT_CLASS (cs_section_bar_parent_class)->dispose (object);
}

static void
cs_section_bar_class_init (CsSectionBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_section_bar_dispose;
  changed_signal =
    g_signal_new ("changed", CS_TYPE_SECTION_BAR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("section-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsSectionBar, x_button);
  gtk_widget_class_bind_template_child (widget_class, CsSectionBar, y_button);
  gtk_widget_class_bind_template_child (widget_class, CsSectionBar, flip_button);
  gtk_widget_class_bind_template_child (widget_class, CsSectionBar, share);
  gtk_widget_class_bind_template_child (widget_class, CsSectionBar, position_label);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
}

static void
cs_section_bar_init (CsSectionBar *self)
{
  self->unit = "";
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_section_bar_set_bounds (CsSectionBar *self, CsAabb bounds, const char *unit)
{
  self->bounds = bounds;
  self->unit = unit;
  on_changed (self);
}

void
cs_section_bar_face (CsSectionBar *self, CsVec3 towards_viewer)
{
  self->towards_viewer = towards_viewer;
  on_changed (self);
}

CsPlane
cs_section_bar_get_plane (CsSectionBar *self)
{
  return cs_section_new (get_axis (self), get_position (self),
                         gtk_toggle_button_get_active (self->flip_button) ? cs_vec3_neg (self->towards_viewer)
                                                                          : self->towards_viewer,
                         self->bounds);
}
