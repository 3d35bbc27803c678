#include "src/widgets/browser/part-tile.h"

#include "src/widgets/browser/part-cells.h"
#include "src/widgets/common/util.h"

struct _CsPartTile {
  GtkBox parent_instance;

  GtkWidget *placeholder;
  GtkPicture *picture;
  GtkLabel *number_label;
  GtkLabel *description_label;
  GtkImage *health_image;
  GtkLabel *health_label;
  GtkLabel *boxes_label;

  CsPartList *list;
  GtkListItem *item; /* Owns the tile */
  CsThumbnails *thumbnails;
  CsPartCells cells;
};

G_DEFINE_FINAL_TYPE (CsPartTile, cs_part_tile, GTK_TYPE_BOX)

/* The tile's own text turns white when it is selected, so the window's tells the style. */
static void
update_picture (CsPartTile *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  guint position = gtk_widget_get_mapped (widget) ? gtk_list_item_get_position (self->item) : G_MAXUINT;
  const CsPart *part = cs_part_list_get_part (self->list, position);
  CsThumbnailStyle style;

  if (part == NULL)
    return;
  style = (CsThumbnailStyle){ .scale = gtk_widget_get_scale_factor (widget),
                              .dark = cs_widget_is_dark (GTK_WIDGET (gtk_widget_get_root (widget))) };
  gtk_picture_set_paintable (
    self->picture, GDK_PAINTABLE (cs_thumbnails_ask (self->thumbnails, part->name, position, style)));
}

static void
update (CsPartTile *self)
{
  char *const *texts = self->cells.texts;

  if (cs_part_cells_update (&self->cells, self->list, self->item) == NULL)
    return;
  gtk_label_set_text (self->number_label, texts[CS_COLUMN_NUMBER]);
  gtk_label_set_text (self->description_label, texts[CS_COLUMN_DESCRIPTION]);
  gtk_label_set_text (self->boxes_label, texts[CS_COLUMN_BOXES]);
  gtk_widget_set_visible (GTK_WIDGET (self->boxes_label), g_ascii_isdigit (*texts[CS_COLUMN_BOXES]));
  gtk_label_set_text (self->health_label, texts[CS_COLUMN_HEALTH]);
  cs_image_set_health (self->health_image,
                       self->cells.health != CS_N_HEALTHS ? self->cells.health : CS_HEALTH_NONE);
  update_picture (self);
}

static void
cs_part_tile_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cs_part_tile_parent_class)->map (widget);
  update (CS_PART_TILE (widget));
}

static void
cs_part_tile_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (cs_part_tile_parent_class)->css_changed (widget, change);
  if (CS_PART_TILE (widget)->list != NULL)
    update_picture (CS_PART_TILE (widget));
}

static gboolean
cs_part_tile_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  return cs_part_cells_fill_tooltip (&CS_PART_TILE (widget)->cells, tooltip);
}

static void
cs_part_tile_dispose (GObject *object)
{
  CsPartTile *self = CS_PART_TILE (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_PART_TILE);
  cs_part_cells_clear (&self->cells);
  g_clear_object (&self->list);
  g_clear_object (&self->thumbnails);
  G_OBJECT_CLASS (cs_part_tile_parent_class)->dispose (object);
}

static void
cs_part_tile_class_init (CsPartTileClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_part_tile_dispose;
  widget_class->map = cs_part_tile_map;
  widget_class->css_changed = cs_part_tile_css_changed;
  widget_class->query_tooltip = cs_part_tile_query_tooltip;
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("part-tile.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsPartTile, placeholder);
  gtk_widget_class_bind_template_child (widget_class, CsPartTile, picture);
  gtk_widget_class_bind_template_child (widget_class, CsPartTile, number_label);
  gtk_widget_class_bind_template_child (widget_class, CsPartTile, description_label);
  gtk_widget_class_bind_template_child (widget_class, CsPartTile, health_image);
  gtk_widget_class_bind_template_child (widget_class, CsPartTile, health_label);
  gtk_widget_class_bind_template_child (widget_class, CsPartTile, boxes_label);
  gtk_widget_class_bind_template_callback (widget_class, update_picture);
}

static void
cs_part_tile_init (CsPartTile *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (self->placeholder, CS_THUMBNAIL_WIDTH, CS_THUMBNAIL_HEIGHT);
}

GtkWidget *
cs_part_tile_new (CsPartList *list, GtkListItem *item, CsThumbnails *thumbnails)
{
  CsPartTile *self = g_object_new (CS_TYPE_PART_TILE, NULL);

  self->list = g_object_ref (list);
  self->item = item;
  self->thumbnails = g_object_ref (thumbnails);
  g_signal_connect_object (list, "refreshed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (item, "notify::position", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (thumbnails, "changed", G_CALLBACK (update_picture), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
