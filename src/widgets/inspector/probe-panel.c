#include "src/widgets/inspector/probe-panel.h"

#include "collision/shapes/shape-edit.h"
#include "importers/io/text.h"
#include "src/widgets/common/fields.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

/* The radius that a sphere has at first. */
#define RADIUS_IN_LDU 5.0f
#define RADIUS_IN_METRES 0.3f

typedef enum {
  ROW_POSITION,
  ROW_ROTATION,
  N_ROWS,
} Row;

struct _CsProbePanel {
  GtkBox parent_instance;

  GtkToggleButton *first_button;
  GtkToggleButton *second_button;
  GtkLabel *first_label;
  GtkLabel *second_label;
  GtkDropDown *kind_menu;
  GtkWidget *part_hint;
  GtkCheckButton *snap_button;
  CsFields *radius_field;
  GtkDropDown *step_menu;
  CsFields *fields;

  CsDocument *document;
  CsProbe *probe;
  float radius;
  gboolean is_metric;
  gboolean updating; /* The widgets are being set, not used */
};

G_DEFINE_FINAL_TYPE (CsProbePanel, cs_probe_panel, GTK_TYPE_BOX)

static gboolean
is_live (const CsProbePanel *self)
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
first_kind (const CsProbePanel *self)
{
  return self->is_metric ? CS_PROBE_SPHERE : CS_PROBE_PART;
}

static void
follow_units (CsProbePanel *self, gboolean is_metric)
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
  self->radius = is_metric ? RADIUS_IN_METRES : RADIUS_IN_LDU;
}

static void
update (CsProbePanel *self)
{
  const CsAnalysis *analysis = cs_probe_get_analysis (self->probe);

  CsProbeKind kind = cs_document_get_probe (self->document).kind;
  CsTransform place;
  float stride;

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
  gtk_widget_set_visible (self->part_hint, kind == CS_PROBE_PART);
  gtk_widget_set_visible (GTK_WIDGET (self->radius_field), kind == CS_PROBE_SPHERE);
  place = cs_probe_get_place (self->probe);
  stride = cs_vec3_smallest (cs_probe_get_stride (self->probe));
  cs_fields_show (self->radius_field, 0, cs_vec3_splat (self->radius), analysis->scene->caps.units.name,
                  stride);
  cs_fields_show (self->fields, ROW_POSITION, place.origin, analysis->scene->caps.units.name, stride);
  cs_fields_show (self->fields, ROW_ROTATION, cs_transform_to_angles (&place), "°",
                  cs_probe_get_angle (self->probe));
  self->updating = FALSE;
}

static void
on_mover_toggled (CsProbePanel *self)
{
  if (is_live (self))
    cs_probe_set_mover (self->probe, gtk_toggle_button_get_active (self->first_button) ? 0 : 1);
}

static void
on_second_changed (CsProbePanel *self)
{
  CsProbeSpec spec;

  if (!is_live (self))
    return;
  spec = cs_document_get_probe (self->document);
  spec.kind = first_kind (self) + gtk_drop_down_get_selected (self->kind_menu);
  spec.radius = self->radius;
  cs_document_set_probe (self->document, spec);
}

static void
on_step_changed (CsProbePanel *self)
{
  if (is_live (self))
    cs_probe_set_step (self->probe, (CsProbeStep) gtk_drop_down_get_selected (self->step_menu));
}

static void
on_radius_edited (CsProbePanel *self, guint row, int axis, float value)
{
  self->radius = value;
  on_second_changed (self);
}

static void
on_edited (CsProbePanel *self, guint row, int axis, float value)
{
  CsTransform place;

  if (!is_live (self))
    return;
  place = cs_probe_get_place (self->probe);
  if (row == ROW_POSITION)
    cs_probe_set_position (self->probe, cs_vec3_with (place.origin, axis, value));
  else
    cs_probe_set_angles (self->probe, cs_vec3_with (cs_transform_to_angles (&place), axis, value));
}

static void
on_snap_toggled (CsProbePanel *self)
{
  if (self->probe != NULL)
    cs_probe_set_snaps (self->probe, gtk_check_button_get_active (self->snap_button));
}

static void
on_slide_clicked (CsProbePanel *self)
{
  cs_probe_slide (self->probe);
}

static void
cs_probe_panel_dispose (GObject *object)
{
  CsProbePanel *self = CS_PROBE_PANEL (object);

  g_clear_object (&self->probe);
  g_clear_object (&self->document);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_PROBE_PANEL);
  G_OBJECT_CLASS (cs_probe_panel_parent_class)->dispose (object);
}

static void
cs_probe_panel_class_init (CsProbePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_probe_panel_dispose;
  g_type_ensure (CS_TYPE_FIELDS);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("probe-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, first_button);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, second_button);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, first_label);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, second_label);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, kind_menu);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, part_hint);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, snap_button);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, radius_field);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, step_menu);
  gtk_widget_class_bind_template_child (widget_class, CsProbePanel, fields);
  gtk_widget_class_bind_template_callback (widget_class, on_second_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_radius_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_mover_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_step_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_snap_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_slide_clicked);
}

static void
cs_probe_panel_init (CsProbePanel *self)
{
  static const CsFieldRow rows[N_ROWS] = { { N_ ("Position"), 3, -INFINITY },
                                           { N_ ("Rotation"), 3, -INFINITY } };

  self->radius = RADIUS_IN_LDU;
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_fields_set_rows (self->fields, rows, N_ROWS);
  cs_fields_set_rows (self->radius_field, &(CsFieldRow){ N_ ("Radius"), 1, CS_LEAST_SIZE }, 1);
}

/* After a load that fails or is cancelled, the controls go back to the probe that is still there. */
static void
on_loading_changed (CsProbePanel *self, GParamSpec *pspec, CsLoader *loader)
{
  if (!cs_loader_has_request (loader))
    update (self);
}

void
cs_probe_panel_set_probe (CsProbePanel *self, CsDocument *document, CsProbe *probe)
{
  self->document = g_object_ref (document);
  self->probe = g_object_ref (probe);
  g_signal_connect_object (cs_document_get_loader (document), "notify::loading",
                           G_CALLBACK (on_loading_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (probe, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
