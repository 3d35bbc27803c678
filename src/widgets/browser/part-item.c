#include "src/widgets/browser/part-item.h"

#include "importers/formats.h"
#include "src/widgets/common/lists.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

#define ROW_PICTURE_WIDTH 56
#define TILE_PICTURE_WIDTH 68

struct _CsPartItem {
  GtkBox parent_instance;

  GtkWidget *placeholder;
  GtkPicture *picture;
  GtkLabel *description_label;
  GtkLabel *number_label;
  GtkLabel *fit_label;
  GtkImage *health_image;

  char *tooltip;
};

G_DEFINE_FINAL_TYPE (CsPartItem, cs_part_item, GTK_TYPE_BOX)

/* "3001 · 41 boxes", or with no @report only the number. */
static char *
dup_facts (const CsPart *part, const CsPartReport *report, CsPartStatus status, guint uses)
{
  gboolean is_level = cs_part_is_game_file (part) && cs_path_has_format (part->name, CS_FORMAT_LEVEL);
  guint n_shapes = report != NULL ? report->n_boxes : 0;
  g_autofree char *count = cs_format_count (n_shapes);
  GString *facts = g_string_new (NULL);

  if (cs_part_is_game_file (part))
    cs_facts_add (facts, g_strdup (is_level ? _ ("Scene") : _ ("Mesh")));
  else
    cs_facts_add (facts, cs_name_with_suffix (part->name, ""));
  if (uses > 0)
    cs_facts_add (facts, g_strdup_printf ("%u×", uses));
  if (report != NULL && status == CS_STATUS_NO_COLLIDER)
    cs_facts_add (facts, g_strdup (_ ("no collider")));
  else if (report != NULL && is_level)
    cs_facts_add (facts,
                  g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s shape", "%s shapes", n_shapes), count));
  else if (report != NULL && part->files[CS_ATTACHMENT_COLLIDER] != NULL)
    cs_facts_add (facts,
                  g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s box", "%s boxes", n_shapes), count));
  return g_string_free (facts, FALSE);
}

static void
show_verdict (CsPartItem *self, const CsPartReport *report, CsPartStatus status)
{
  g_autofree char *fit =
    cs_part_report_is_scored (report) ? g_strdup_printf ("%u%%", cs_share_percent (report->fit.reach)) : NULL;

  cs_label_show (self->fit_label, fit);
  cs_widget_set_css_class (GTK_WIDGET (self->fit_label), "warning",
                           cs_part_report_get_fit_band (report) < CS_N_LOOSE_BANDS);
  cs_image_set_health (self->health_image, cs_part_status_health (status));
  gtk_widget_set_visible (GTK_WIDGET (self->health_image), status != CS_STATUS_NO_COLLIDER);
}

void
cs_part_item_show (CsPartItem *self, CsPartList *list, guint position, CsThumbnails *thumbnails)
{
  const CsPart *part = cs_part_list_get_part (list, position);
  const CsPartReport *report = cs_part_list_get_report (list, position);
  CsPartStatus status = cs_part_list_get_status (list, position);
  CsThumbnailStyle style = { .scale = gtk_widget_get_scale_factor (GTK_WIDGET (self)),
                             .dark = cs_style_is_dark () };
  g_autofree char *description = NULL;
  g_autofree char *facts = NULL;
  g_autofree char *score = NULL;

  if (part == NULL)
    return;
  description = cs_part_dup_description (part);
  facts = dup_facts (
    part,
    gtk_orientable_get_orientation (GTK_ORIENTABLE (self)) == GTK_ORIENTATION_HORIZONTAL ? report : NULL,
    status, cs_part_list_get_uses (list, position));
  score = cs_part_report_is_scored (report) ? cs_format_score (report->fit) : NULL;
  cs_label_show (self->description_label, *description != '\0' ? description : part->name);
  cs_label_show (self->number_label, facts);
  show_verdict (self, report, status);
  gtk_picture_set_paintable (self->picture,
                             GDK_PAINTABLE (cs_thumbnails_ask (thumbnails, part->name, position, style)));

  g_free (self->tooltip);
  self->tooltip = g_strjoin ("\n", gtk_label_get_text (self->description_label), part->name,
                             cs_part_status_label (status), score, NULL);
  cs_list_describe_row (GTK_WIDGET (self), cs_part_status_label (status));
}

/* Setting a tooltip's text makes GTK ask the display where the pointer is, so it waits until it is wanted. */
static gboolean
cs_part_item_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, CS_PART_ITEM (widget)->tooltip);
  return CS_PART_ITEM (widget)->tooltip != NULL;
}

static void
cs_part_item_dispose (GObject *object)
{
  CsPartItem *self = CS_PART_ITEM (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_PART_ITEM);
  g_clear_pointer (&self->tooltip, g_free);
  G_OBJECT_CLASS (cs_part_item_parent_class)->dispose (object);
}

static void
cs_part_item_class_init (CsPartItemClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_part_item_dispose;
  widget_class->query_tooltip = cs_part_item_query_tooltip;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("part-item.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsPartItem, placeholder);
  gtk_widget_class_bind_template_child (widget_class, CsPartItem, picture);
  gtk_widget_class_bind_template_child (widget_class, CsPartItem, description_label);
  gtk_widget_class_bind_template_child (widget_class, CsPartItem, number_label);
  gtk_widget_class_bind_template_child (widget_class, CsPartItem, fit_label);
  gtk_widget_class_bind_template_child (widget_class, CsPartItem, health_image);
}

static void
cs_part_item_init (CsPartItem *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static CsPartItem *
item_new (GtkOrientation orientation, int width)
{
  CsPartItem *self = g_object_new (CS_TYPE_PART_ITEM, "orientation", orientation, NULL);

  gtk_widget_set_size_request (self->placeholder, width, width * CS_THUMBNAIL_HEIGHT / CS_THUMBNAIL_WIDTH);
  return self;
}

GtkWidget *
cs_part_item_new_row (void)
{
  return GTK_WIDGET (item_new (GTK_ORIENTATION_HORIZONTAL, ROW_PICTURE_WIDTH));
}

GtkWidget *
cs_part_item_new_tile (void)
{
  CsPartItem *self = item_new (GTK_ORIENTATION_VERTICAL, TILE_PICTURE_WIDTH);

  gtk_box_set_spacing (GTK_BOX (self), 4);
  gtk_label_set_yalign (self->description_label, 0);
  return GTK_WIDGET (self);
}
