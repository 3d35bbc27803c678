#include "src/widgets/inspector/shape-card.h"

#include "collision/fit/twins.h"
#include "collision/shapes/shape-edit.h"
#include "src/commands/shape-commands.h"
#include "src/widgets/common/fields.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

typedef enum {
  ROW_POSITION,
  ROW_ROTATION,
  ROW_HALF_EXTENTS,
  ROW_RADIUS,
  ROW_LENGTH,
  N_ROWS,
} Row;

struct _CsShapeCard {
  GtkBox parent_instance;

  GtkImage *health_icon;
  GtkLabel *title_label;
  GtkWidget *reset_button;
  GtkWidget *shape_button;
  CsFields *fields;
  GtkCheckButton *twins_check;
  GtkWidget *mesh_box;
  GtkBox *sources;

  CsDocument *document;
  CsElement shown;
};

G_DEFINE_FINAL_TYPE (CsShapeCard, cs_shape_card, GTK_TYPE_BOX)

static const CsShape *
get_shape (const CsShapeCard *self)
{
  return &cs_analysis_get_actor (cs_document_get_analysis (self->document), self->shown.actor)
            ->collider->shapes[cs_element_get_shape (self->shown)];
}

/* The centre as it was authored, which that of the shape's envelope need not be. */
static CsVec3
centre_of (const CsShape *shape)
{
  if (shape->type == CS_SHAPE_CAPSULE)
    return cs_vec3_scale (cs_vec3_add (shape->capsule.base, shape->capsule.tip), 0.5f);
  return shape->type == CS_SHAPE_BOX ? shape->box.center : shape->sphere.center;
}

static CsVec3
angles_of (const CsShape *shape)
{
  CsBox envelope = cs_shape_envelope (shape, 1);
  CsTransform motion = cs_box_motion (&envelope);

  return cs_transform_to_angles (&motion);
}

static void
edit_capsule (CsShape *shape, Row row, int axis, float value)
{
  CsCapsule *capsule = &shape->capsule;
  CsVec3 centre = centre_of (shape), direction = cs_shape_envelope (shape, 1).axes[1];
  float length = row == ROW_LENGTH ? value : cs_vec3_distance (capsule->base, capsule->tip);

  if (row == ROW_RADIUS) {
    capsule->radius = value;
    return;
  }
  if (row == ROW_POSITION)
    centre = cs_vec3_with (centre, axis, value);
  else if (row == ROW_ROTATION)
    direction = cs_transform_from_angles (cs_vec3_with (angles_of (shape), axis, value)).axes[1];
  length = isfinite (length) ? length : 0;
  capsule->base = cs_vec3_tidy (capsule->base, cs_vec3_mul_add (centre, direction, -length / 2));
  capsule->tip = cs_vec3_tidy (capsule->tip, cs_vec3_mul_add (centre, direction, length / 2));
}

static void
edit_box (CsShape *shape, Row row, int axis, float value)
{
  CsTransform turn = cs_transform_from_angles (cs_vec3_with (angles_of (shape), axis, value));
  CsBox *box = &shape->box;

  if (row == ROW_POSITION)
    box->center = cs_vec3_with (box->center, axis, value);
  else if (row == ROW_HALF_EXTENTS)
    box->half_extents = cs_vec3_with (box->half_extents, axis, value);
  for (int i = 0; i < 3 && row == ROW_ROTATION; i++)
    box->axes[i] = cs_vec3_tidy (box->axes[i], turn.axes[i]);
}

static void
on_edited (CsShapeCard *self, guint row, int axis, float value)
{
  CsShape shape;

  if (cs_element_get_shape (self->shown) == CS_NO_INDEX)
    return;
  shape = cs_shape_copy (get_shape (self));
  if (shape.type == CS_SHAPE_BOX)
    edit_box (&shape, row, axis, value);
  else if (shape.type == CS_SHAPE_CAPSULE)
    edit_capsule (&shape, row, axis, value);
  else if (shape.type == CS_SHAPE_SPHERE && row == ROW_RADIUS)
    shape.sphere.radius = value;
  else if (shape.type == CS_SHAPE_SPHERE)
    shape.sphere.center = cs_vec3_with (shape.sphere.center, axis, value);
  cs_edit_replace_shape (self->document, shape,
                         row == ROW_POSITION   ? _ ("Move")
                         : row == ROW_ROTATION ? _ ("Rotate")
                                               : _ ("Resize"));
}

static void
show_fields (CsShapeCard *self, const CsShape *shape, CsUnits units)
{
  gboolean is_box = shape->type == CS_SHAPE_BOX, is_capsule = shape->type == CS_SHAPE_CAPSULE;
  const gboolean has_row[N_ROWS] = { TRUE, is_box || is_capsule, is_box, !is_box, is_capsule };
  const CsVec3 values[N_ROWS] = {
    centre_of (shape),
    angles_of (shape),
    shape->box.half_extents,
    cs_vec3_splat (is_capsule ? shape->capsule.radius : shape->sphere.radius),
    cs_vec3_splat (cs_vec3_distance (shape->capsule.base, shape->capsule.tip)),
  };

  for (Row row = 0; row < N_ROWS; row++) {
    if (has_row[row])
      cs_fields_show (self->fields, row, values[row], row == ROW_ROTATION ? "°" : units.name,
                      row == ROW_ROTATION ? 15 : units.shape_size / 10);
    else
      cs_fields_hide (self->fields, row);
  }
}

static void
on_twins_toggled (CsShapeCard *self)
{
  cs_selection_set_with_twins (cs_document_get_selection (self->document),
                               gtk_check_button_get_active (self->twins_check));
}

/* For a part it is always there, or the list below would jump from under the pointer. */
static void
show_twins (CsShapeCard *self, const CsAnalysis *analysis)
{
  g_autoptr (GArray) twins = self->shown.actor != CS_NO_INDEX
                               ? cs_twins_find (cs_analysis_get_actor (analysis, self->shown.actor)->collider,
                                                cs_element_get_shape (self->shown))
                               : NULL;
  guint count = twins != NULL ? twins->len : 0;
  g_autofree char *label = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "Also edit its %u twin", "Also edit its %u twins", count), count);

  gtk_check_button_set_label (self->twins_check, count > 0 ? label : _ ("Also edit its twins"));
  gtk_check_button_set_active (self->twins_check,
                               cs_selection_get_with_twins (cs_document_get_selection (self->document)));
  gtk_widget_set_sensitive (GTK_WIDGET (self->twins_check), count > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->twins_check),
                          count > 0 || cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS));
}

static void
add_source (CsShapeCard *self, const CsMesh *mesh, guint index)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  const char *path = mesh->source->link.path;
  g_autofree char *name =
    path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Stored in the scene"));
  g_autofree char *count = cs_format_count (mesh->n_faces);
  g_autofree char *state =
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s triangle", "%s triangles", mesh->n_faces), count);
  GtkWidget *detail = cs_label_new (path != NULL && mesh->source->base.file == NULL ? _ ("Not found") : state,
                                    "dim", PANGO_ELLIPSIZE_END);
  GtkWidget *locate = cs_icon_button_new ("find-location-symbolic", _ ("Locate asset")),
            *remove = cs_icon_button_new ("list-remove-symbolic", _ ("Remove This Source"));

  gtk_widget_set_hexpand (detail, TRUE);
  gtk_widget_set_visible (locate, path != NULL);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (locate),
                                          g_variant_new_bytestring (path != NULL ? path : ""));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (locate), "win.locate");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (remove), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (remove), "win.remove-source");
  gtk_box_append (row, cs_label_new (name, NULL, PANGO_ELLIPSIZE_MIDDLE));
  gtk_box_append (row, detail);
  gtk_box_append (row, locate);
  gtk_box_append (row, remove);
  gtk_box_append (self->sources, GTK_WIDGET (row));
}

static void
show_shape (CsShapeCard *self, const CsAnalysis *analysis)
{
  const CsShape *shape = get_shape (self);
  const CsColliderDesc *desc = cs_analysis_get_actor (analysis, self->shown.actor)->collider;
  CsHealth health =
    cs_health_report_get (analysis->health, self->shown.actor)->shapes[cs_element_get_shape (self->shown)];
  gboolean is_usable = cs_collider_desc_is_usable (desc, cs_element_get_shape (self->shown));
  CsHydration hydration =
    is_usable ? cs_scene_world_get_hydration (analysis->runtime, self->shown.actor) : CS_HYDRATION_FAILED;
  g_autoptr (GString) title = g_string_new (NULL);

  cs_image_set_health (self->health_icon, health);
  g_string_printf (title, "%s %u · %s", cs_shape_type_label (shape->type),
                   cs_element_get_shape (self->shown) + 1, cs_health_label (health));
  if (!cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS))
    cs_facts_add (title, g_strdup (cs_hydration_label (hydration)));
  cs_label_show (self->title_label, title->str);
  gtk_widget_set_visible (self->reset_button, !is_usable);
  gtk_widget_set_visible (GTK_WIDGET (self->fields), shape->type <= CS_SHAPE_CAPSULE);
  gtk_widget_set_visible (self->mesh_box, shape->type == CS_SHAPE_MESH);
  if (shape->type <= CS_SHAPE_CAPSULE)
    show_fields (self, shape, analysis->scene->caps.units);
  for (guint i = 0; shape->type == CS_SHAPE_MESH && i < shape->mesh.n_sources; i++)
    add_source (self, shape->mesh.sources[i], i);
}

static void
cs_shape_card_dispose (GObject *object)
{
  CS_SHAPE_CARD (object)->shown = CS_ELEMENT_NONE;
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_SHAPE_CARD);
  G_OBJECT_CLASS (cs_shape_card_parent_class)->dispose (object);
}

static void
cs_shape_card_class_init (CsShapeCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_shape_card_dispose;
  g_type_ensure (CS_TYPE_FIELDS);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("shape-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, health_icon);
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, reset_button);
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, shape_button);
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, fields);
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, twins_check);
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, mesh_box);
  gtk_widget_class_bind_template_child (widget_class, CsShapeCard, sources);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_twins_toggled);
}

static void
cs_shape_card_init (CsShapeCard *self)
{
  static const CsFieldRow rows[N_ROWS] = {
    { N_ ("Position"), 3, -INFINITY },
    { N_ ("Rotation"), 3, -INFINITY },
    { N_ ("Half extents"), 3, CS_LEAST_SIZE },
    { N_ ("Radius"), 1, CS_LEAST_SIZE },
    { N_ ("Length"), 1, 0 },
  };

  self->shown = CS_ELEMENT_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_fields_set_rows (self->fields, rows, N_ROWS);
}

void
cs_shape_card_update (CsShapeCard *self, CsDocument *document)
{
  const CsAnalysis *analysis = cs_document_get_analysis (document);
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (document));
  g_autofree char *text = NULL;

  self->document = document;
  self->shown = shapes->len == 1
                  ? cs_element_for_shape (cs_selection_get_subject (cs_document_get_selection (document)),
                                          g_array_index (shapes, guint, 0))
                  : CS_ELEMENT_NONE;
  cs_widget_remove_children (GTK_WIDGET (self->sources));
  gtk_widget_set_visible (GTK_WIDGET (self->health_icon), shapes->len == 1);
  gtk_widget_set_sensitive (self->shape_button, shapes->len == 1);
  gtk_widget_set_visible (self->shape_button, !cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS));
  gtk_widget_set_sensitive (GTK_WIDGET (self->fields), shapes->len == 1);
  show_twins (self, analysis);
  if (shapes->len == 1) {
    show_shape (self, analysis);
    text = cs_format_caps_explain (analysis->scene->caps, CS_STORES_MESH);
    cs_widget_set_tooltip (self->shape_button, text != NULL ? text : _ ("Shape"));
    return;
  }

  /* The fields stay, or the list below would jump from under the pointer. */
  text = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%u shape is selected", "%u shapes are selected", shapes->len),
    shapes->len);
  gtk_label_set_text (self->title_label, shapes->len > 0 ? text : _ ("Select a shape, or with Ctrl several"));
  gtk_widget_set_visible (self->reset_button, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->fields), TRUE);
  gtk_widget_set_visible (self->mesh_box, FALSE);
  show_fields (self, &(CsShape){ .type = CS_SHAPE_BOX }, analysis->scene->caps.units);
  cs_fields_blank (self->fields);
}
