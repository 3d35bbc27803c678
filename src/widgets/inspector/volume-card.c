#include "src/widgets/inspector/volume-card.h"

#include "src/commands/volume-commands.h"
#include "src/widgets/common/fields.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

typedef enum {
  ROW_NORMAL,
  ROW_D,
  ROW_SURFACE,
  N_ROWS,
} Row;

struct _CsVolumeCard {
  GtkBox parent_instance;

  GtkLabel *title_label;
  GtkDropDown *plane_menu;
  CsFields *fields;
  GtkLabel *note_label;

  CsDocument *document;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (CsVolumeCard, cs_volume_card, GTK_TYPE_BOX)

static void
on_edited (CsVolumeCard *self, guint row, int axis, float value)
{
  guint index = self->document != NULL ? cs_selection_get_plane (cs_document_get_selection (self->document))
                                       : CS_NO_INDEX;
  const CsConvex *volume;
  CsPlane plane;

  if (index == CS_NO_INDEX)
    return;
  volume = &cs_selection_get_volume (cs_document_get_selection (self->document))->convex;
  plane = volume->planes[index];
  if (row == ROW_NORMAL)
    plane.normal = cs_vec3_with (plane.normal, axis, value);
  else if (row == ROW_D)
    plane.d = value;
  cs_edit_set_plane (self->document, plane,
                     row == ROW_SURFACE ? (int) lrintf (fminf (value, 1e6f)) : volume->surfaces[index]);
}

/* The first row stands for no plane, so that the whole volume moves. */
static void
on_plane_chosen (CsVolumeCard *self)
{
  if (!self->updating && self->document != NULL)
    cs_selection_set_plane (cs_document_get_selection (self->document),
                            gtk_drop_down_get_selected (self->plane_menu) - 1);
}

static void
list_planes (CsVolumeCard *self, guint n_planes)
{
  GListModel *listed = gtk_drop_down_get_model (self->plane_menu);
  g_autoptr (GtkStringList) labels = NULL;

  if (listed != NULL && g_list_model_get_n_items (listed) == n_planes + 1)
    return;
  labels = gtk_string_list_new ((const char *[]){ _ ("Whole volume"), NULL });
  for (guint i = 0; i < n_planes; i++)
    gtk_string_list_take (labels, g_strdup_printf (_ ("Plane %u of %u"), i + 1, n_planes));
  gtk_drop_down_set_model (self->plane_menu, G_LIST_MODEL (labels));
}

static void
cs_volume_card_dispose (GObject *object)
{
  CS_VOLUME_CARD (object)->document = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (object), CS_TYPE_VOLUME_CARD);
  G_OBJECT_CLASS (cs_volume_card_parent_class)->dispose (object);
}

static void
cs_volume_card_class_init (CsVolumeCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_volume_card_dispose;
  g_type_ensure (CS_TYPE_FIELDS);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("volume-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsVolumeCard, title_label);
  gtk_widget_class_bind_template_child (widget_class, CsVolumeCard, plane_menu);
  gtk_widget_class_bind_template_child (widget_class, CsVolumeCard, fields);
  gtk_widget_class_bind_template_child (widget_class, CsVolumeCard, note_label);
  gtk_widget_class_bind_template_callback (widget_class, on_plane_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
}

static void
cs_volume_card_init (CsVolumeCard *self)
{
  static const CsFieldRow rows[N_ROWS] = { { N_ ("Normal n"), 3, -INFINITY },
                                           { "d", 1, -INFINITY },
                                           { N_ ("Surface type"), 1, 0 } };

  gtk_widget_init_template (GTK_WIDGET (self));
  cs_fields_set_rows (self->fields, rows, N_ROWS);
}

void
cs_volume_card_update (CsVolumeCard *self, CsDocument *document)
{
  const CsShape *shape = cs_selection_get_volume (cs_document_get_selection (document));
  const CsColliderDesc *desc = cs_analysis_get_actor (cs_document_get_analysis (document), 0)->collider;
  const char *lock = cs_edit_explain_lock (document, 0);
  guint index = cs_selection_get_plane (cs_document_get_selection (document));
  CsPlane plane = index != CS_NO_INDEX ? shape->convex.planes[index] : (CsPlane){ 0 };
  g_autofree char *title = shape != NULL
                             ? g_strdup_printf (_ ("Volume %u"), (guint) (shape - desc->shapes) + 1)
                             : g_strdup (desc != NULL ? _ ("Select a volume") : _ ("No volumes yet"));

  self->document = document;
  self->updating = TRUE;
  gtk_label_set_text (self->title_label, title);
  gtk_label_set_text (self->note_label,
                      lock != NULL ? lock
                                   : _ ("Click a face to edit its plane. The inside is where n·x + d ≤ 0. "
                                        "Surface type 3 is hard; the useful ones are 1 to 20."));
  list_planes (self, shape != NULL ? shape->convex.n_planes : 0);
  gtk_drop_down_set_selected (self->plane_menu, index + 1);
  gtk_widget_set_sensitive (GTK_WIDGET (self->plane_menu), shape != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->fields), index != CS_NO_INDEX && lock == NULL);
  cs_fields_show (self->fields, ROW_NORMAL, plane.normal, "", 0.05f);
  cs_fields_show (self->fields, ROW_D, cs_vec3_splat (plane.d), "m", 0.05f);
  cs_fields_show (self->fields, ROW_SURFACE,
                  cs_vec3_splat (index != CS_NO_INDEX ? (float) shape->convex.surfaces[index] : 0), "", 1);
  if (index == CS_NO_INDEX)
    cs_fields_blank (self->fields);
  self->updating = FALSE;
}
