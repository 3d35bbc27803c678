#include "src/widgets/viewport/box-card.h"

#include "collision/health/shape-health.h"
#include "collision/math/decimal.h"
#include "src/commands/connector-commands.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

struct _CsBoxCard {
  GtkBox parent_instance;

  GtkImage *health_icon;
  GtkLabel *title_label;
  GtkLabel *source_label;
  GtkGrid *grid;
  int n_rows;
};

G_DEFINE_FINAL_TYPE (CsBoxCard, cs_box_card, GTK_TYPE_BOX)

static void
cs_box_card_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_BOX_CARD);
  G_OBJECT_CLASS (cs_box_card_parent_class)->dispose (object);
}

static void
cs_box_card_class_init (CsBoxCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_box_card_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("box-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsBoxCard, health_icon);
  gtk_widget_class_bind_template_child (widget_class, CsBoxCard, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsBoxCard, source_label);
  gtk_widget_class_bind_template_child (widget_class, CsBoxCard, grid);
}

static void
cs_box_card_init (CsBoxCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
add_cell (CsBoxCard *self, int column, const char *text, const char *css_class)
{
  GtkWidget *label = cs_label_new (text, css_class, PANGO_ELLIPSIZE_NONE);

  if (column > 0) {
    gtk_label_set_xalign (GTK_LABEL (label), 1);
    gtk_label_set_width_chars (GTK_LABEL (label), 5);
  }
  gtk_grid_attach (self->grid, label, column, self->n_rows, 1, 1);
}

/* Values below @least stand out. */
static void
add_row (CsBoxCard *self, const char *title, CsVec3 values, float least)
{
  add_cell (self, 0, title, "dim");
  for (int axis = 0; axis < 3; axis++) {
    float value = cs_vec3_get (values, axis);

    add_cell (self, axis + 1, cs_decimal (value, 3).text, value < least ? "beyond" : NULL);
  }
  self->n_rows++;
}

static void
start_grid (CsBoxCard *self, const char *unit)
{
  cs_widget_remove_children (GTK_WIDGET (self->grid));
  self->n_rows = 0;
  for (int column = 0; column < 4; column++)
    add_cell (self, column, (const char *[]){ unit, "X", "Y", "Z" }[column], "dim");
  self->n_rows++;
}

static void
show_connector (CsBoxCard *self, const CsConnector *connector, CsDocument *document)
{
  gtk_label_set_text (self->title_label, cs_connector_label (connector));
  gtk_label_set_text (self->source_label, cs_edit_describe_connector_source (document));
  start_grid (self, cs_document_get_analysis (document)->scene->caps.units.name);
  add_row (self, _ ("Position"), connector->frame.origin, -INFINITY);
  add_row (self, _ ("Direction"), cs_connector_direction (connector), -INFINITY);
  if (!cs_connector_is_span (connector))
    return;
  add_cell (self, 0, _ ("Length"), "dim");
  add_cell (self, 1, cs_decimal (connector->length, 3).text, NULL);
}

static void
fill_grid (CsBoxCard *self, const CsActor *actor, const CsShape *shape, const char *unit)
{
  const CsBox *box = &shape->box;
  CsAabb bounds = cs_shape_bounds (shape, &CS_TRANSFORM_IDENTITY);
  gboolean rotated = FALSE;

  start_grid (self, unit);

  add_row (self, _ ("Centre"), box->center, -INFINITY);
  add_row (self, _ ("Half extents"), box->half_extents, G_MINFLOAT);
  for (int axis = 0; axis < 3; axis++)
    rotated |= cs_vec3_distance (box->axes[axis], cs_vec3_unit (axis)) > 1e-4f;
  for (int axis = 0; rotated && axis < 3; axis++)
    add_row (self, (const char *[]){ _ ("X axis"), _ ("Y axis"), _ ("Z axis") }[axis], box->axes[axis],
             -INFINITY);

  if (actor->mesh != NULL && actor->mesh->n_triangles > 0) {
    add_row (self, _ ("Gap to part, − side"), cs_vec3_sub (bounds.min, actor->mesh->bounds.min),
             -CS_PROTRUSION_TOLERANCE);
    add_row (self, _ ("Gap to part, + side"), cs_vec3_sub (actor->mesh->bounds.max, bounds.max),
             -CS_PROTRUSION_TOLERANCE);
  }
}

void
cs_box_card_update (CsBoxCard *self, CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  CsElement selection = cs_selection_get_main (cs_document_get_selection (document));
  const CsActor *actor = cs_element_get_shape (selection) != CS_NO_INDEX
                           ? cs_analysis_get_actor (analysis, selection.actor)
                           : NULL;
  const CsShape *shape = actor != NULL ? &actor->collider->shapes[cs_element_get_shape (selection)] : NULL;
  const CsConnector *connector = cs_edit_get_connector (document);
  g_autofree char *title = NULL;
  g_autofree char *name = NULL;
  g_autofree char *source = NULL;
  gboolean overlaps;
  CsHealth health;

  gtk_widget_set_visible (GTK_WIDGET (self),
                          connector != NULL || (shape != NULL && shape->type == CS_SHAPE_BOX));
  gtk_widget_set_visible (GTK_WIDGET (self->health_icon), connector == NULL);
  if (connector != NULL)
    show_connector (self, connector, document);
  if (shape == NULL || shape->type != CS_SHAPE_BOX)
    return;

  health = cs_health_report_get (analysis->health, selection.actor)->shapes[cs_element_get_shape (selection)];
  overlaps =
    cs_clash_report_get_depth (analysis->clashes, selection.actor, cs_element_get_shape (selection)) >=
    cs_document_get_tolerance (document);
  title = g_strdup_printf (_ ("Box %u · %s"), cs_element_get_shape (selection) + 1,
                           overlaps ? _ ("Clashes") : cs_health_label (health));
  source = cs_collider_desc_describe_origin (actor->collider);
  name = actor->collider->base.file != NULL ? g_filename_display_basename (actor->collider->base.file) : NULL;
  if (source == NULL)
    source = name != NULL && shape->line > 0 ? g_strdup_printf (_ ("%s, line %u"), name, shape->line)
                                             : g_strdup (_ ("Not saved yet"));
  cs_image_set_health (self->health_icon, overlaps ? CS_HEALTH_ERROR : health);
  gtk_label_set_text (self->title_label, title);
  gtk_label_set_text (self->source_label, source);
  fill_grid (self, actor, shape, analysis->scene->caps.units.name);
}

char *
cs_describe_box (const CsScene *scene, CsElement element)
{
  const CsActor *actor =
    cs_element_get_shape (element) != CS_NO_INDEX ? cs_scene_get_actor (scene, element.actor) : NULL;
  const CsShape *shape = actor != NULL ? &actor->collider->shapes[element.index] : NULL;

  if (shape == NULL || shape->type != CS_SHAPE_BOX)
    return NULL;
  return g_strdup_printf (
    _ ("Box %u of %s: %s %s"), element.index + 1, actor->name,
    cs_decimal_triple (cs_vec3_scale (cs_vec3_abs (shape->box.half_extents), 2), 2, " × ").text,
    scene->caps.units.name);
}
