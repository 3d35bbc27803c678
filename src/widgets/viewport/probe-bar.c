#include "src/widgets/viewport/probe-bar.h"

#include "importers/io/text.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

struct _CsProbeBar {
  GtkBox parent_instance;

  GtkToggleButton *first_button;
  GtkToggleButton *second_button;
  GtkLabel *first_label;
  GtkLabel *second_label;
  GtkDropDown *kind_menu;
  GtkSpinButton *radius_spin;
  GtkDropDown *step_menu;
  GtkSpinButton *x_spin;
  GtkSpinButton *y_spin;
  GtkSpinButton *z_spin;

  CsDocument *document;
  CsProbe *probe;
  gboolean is_metric;
  gboolean updating; /* The widgets are being set, not used */
};

G_DEFINE_FINAL_TYPE (CsProbeBar, cs_probe_bar, GTK_TYPE_BOX)

static gboolean
is_live (const CsProbeBar *self)
{
  return !self->updating && self->probe != NULL && cs_probe_get_analysis (self->probe) != NULL;
}

static void
set_name (GtkLabel *label, const CsActor *actor)
{
  g_autofree char *name = cs_name_with_suffix (actor->name, "");

  gtk_label_set_text (label, name);
}

/* The first kind in the menu. A trackside object cannot be probed with a part. */
static CsProbeKind
first_kind (const CsProbeBar *self)
{
  return self->is_metric ? CS_PROBE_SPHERE : CS_PROBE_PART;
}

static void
follow_units (CsProbeBar *self, gboolean is_metric)
{
  g_autoptr (GtkStringList) steps = NULL;

  if (is_metric == self->is_metric)
    return;
  self->is_metric = is_metric;
  steps = gtk_string_list_new (is_metric ? (const char *[]){ _ ("1 cm"), _ ("10 cm"), _ ("1 m"), NULL }
                                         : (const char *[]){ _ ("Fine"), _ ("1 LDU"), _ ("Stud"), NULL });
  gtk_drop_down_set_model (self->step_menu, G_LIST_MODEL (steps));
  gtk_string_list_splice (GTK_STRING_LIST (gtk_drop_down_get_model (self->kind_menu)), 0, is_metric ? 1 : 0,
                          is_metric ? NULL : (const char *[]){ _ ("Part"), NULL });
  gtk_spin_button_set_value (self->radius_spin, is_metric ? 0.3 : 5);
}

static void
update (CsProbeBar *self)
{
  const CsAnalysis *analysis = cs_probe_get_analysis (self->probe);
  GtkSpinButton *spins[] = { self->x_spin, self->y_spin, self->z_spin };
  CsProbeKind kind = cs_document_get_probe (self->document).kind;

  gtk_widget_set_visible (GTK_WIDGET (self), analysis != NULL);
  if (analysis == NULL || kind == CS_PROBE_NONE)
    return;
  self->updating = TRUE;
  follow_units (self, !cs_analysis_get_actor (analysis, 0)->is_part);
  set_name (self->first_label, cs_analysis_get_actor (analysis, 0));
  set_name (self->second_label, cs_analysis_get_actor (analysis, 1));
  gtk_toggle_button_set_active (
    cs_probe_get_mover (self->probe) == 0 ? self->first_button : self->second_button, TRUE);
  gtk_drop_down_set_selected (self->step_menu, cs_probe_get_step (self->probe));
  gtk_drop_down_set_selected (self->kind_menu, kind - first_kind (self));
  gtk_widget_set_visible (GTK_WIDGET (self->radius_spin), kind == CS_PROBE_SPHERE);
  for (int axis = 0; axis < 3; axis++) {
    float stride = cs_vec3_get (cs_probe_get_stride (self->probe), axis);

    gtk_spin_button_set_increments (spins[axis], stride, 10 * stride);
    gtk_spin_button_set_value (spins[axis], cs_vec3_get (cs_probe_get_place (self->probe).origin, axis));
  }
  self->updating = FALSE;
}

static void
on_mover_toggled (CsProbeBar *self)
{
  if (is_live (self))
    cs_probe_set_mover (self->probe, gtk_toggle_button_get_active (self->first_button) ? 0 : 1);
}

static void
on_second_changed (CsProbeBar *self)
{
  CsProbeSpec spec;

  if (!is_live (self))
    return;
  spec = cs_document_get_probe (self->document);
  spec.kind = first_kind (self) + gtk_drop_down_get_selected (self->kind_menu);
  spec.radius = (float) gtk_spin_button_get_value (self->radius_spin);
  cs_document_set_probe (self->document, spec);
}

static void
on_step_changed (CsProbeBar *self)
{
  if (is_live (self))
    cs_probe_set_step (self->probe, (CsProbeStep) gtk_drop_down_get_selected (self->step_menu));
}

static void
on_position_changed (CsProbeBar *self)
{
  if (is_live (self))
    cs_probe_set_position (self->probe, cs_vec3 ((float) gtk_spin_button_get_value (self->x_spin),
                                                 (float) gtk_spin_button_get_value (self->y_spin),
                                                 (float) gtk_spin_button_get_value (self->z_spin)));
}

/* "17" rather than "17.000", in the locale's way. */
static gboolean
on_spin_output (CsProbeBar *self, GtkSpinButton *spin)
{
  g_autofree char *text =
    g_strdup_printf ("%.9g", round (1000 * gtk_spin_button_get_value (spin)) / 1000 + 0.0);

  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (spin))))
    gtk_editable_set_text (GTK_EDITABLE (spin), text);
  return TRUE;
}

static void
turn (GtkWidget *widget, const char *action, GVariant *axis)
{
  CsProbe *probe = CS_PROBE_BAR (widget)->probe;
  CsTransform place = cs_probe_get_place (probe);

  cs_probe_turn (probe, &place, cs_vec3_unit (g_variant_get_int32 (axis)), cs_probe_get_angle (probe));
}

static void
on_slide_clicked (CsProbeBar *self)
{
  cs_probe_slide (self->probe);
}

static void
cs_probe_bar_dispose (GObject *object)
{
  CsProbeBar *self = CS_PROBE_BAR (object);

  g_clear_object (&self->probe);
  g_clear_object (&self->document);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_PROBE_BAR);
  G_OBJECT_CLASS (cs_probe_bar_parent_class)->dispose (object);
}

static void
cs_probe_bar_class_init (CsProbeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_probe_bar_dispose;
  gtk_widget_class_install_action (widget_class, "probe.turn", "i", turn);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("probe-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, first_button);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, second_button);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, first_label);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, second_label);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, kind_menu);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, radius_spin);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, step_menu);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, x_spin);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, y_spin);
  gtk_widget_class_bind_template_child (widget_class, CsProbeBar, z_spin);
  gtk_widget_class_bind_template_callback (widget_class, on_mover_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_second_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_step_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_position_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_spin_output);
  gtk_widget_class_bind_template_callback (widget_class, on_slide_clicked);
}

static void
cs_probe_bar_init (CsProbeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* After a load that fails or is cancelled, the controls go back to the probe that is still there. */
static void
on_loading_changed (CsProbeBar *self, GParamSpec *pspec, CsLoader *loader)
{
  if (!cs_loader_has_request (loader))
    update (self);
}

void
cs_probe_bar_set_probe (CsProbeBar *self, CsDocument *document, CsProbe *probe)
{
  self->document = g_object_ref (document);
  self->probe = g_object_ref (probe);
  g_signal_connect_object (cs_document_get_loader (document), "notify::loading",
                           G_CALLBACK (on_loading_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (probe, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
