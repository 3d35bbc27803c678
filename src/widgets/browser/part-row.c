#include "src/widgets/browser/part-row.h"

#include "src/widgets/browser/part-cells.h"
#include "src/widgets/common/util.h"

#define ICON_SIZE 16

/* Must match the padding of the headers in style.css. */
#define PADDING 8

struct _CsPartRow {
  GtkWidget parent_instance;

  CsPartList *list;
  GtkListItem *item; /* Owns the row */
  GtkWidget *const *headers;
  CsPartCells cells;
};

G_DEFINE_FINAL_TYPE (CsPartRow, cs_part_row, GTK_TYPE_WIDGET)

static void
update (CsPartRow *self)
{
  if (cs_part_cells_update (&self->cells, self->list, self->item) != NULL)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_icon (CsPartRow *self, GtkSnapshot *snapshot, float x, const GdkRGBA *text_color)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autofree char *color_name = g_strconcat ("health_", cs_health_name (self->cells.health), NULL);
  g_autoptr (GtkIconPaintable) icon =
    gtk_icon_theme_lookup_icon (gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)),
                                cs_health_icon_name (self->cells.health), NULL, ICON_SIZE,
                                gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_NONE, 0);
  GdkRGBA color = *text_color;

  if (!gtk_list_item_get_selected (self->item))
    gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), color_name, &color);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
    snapshot, &GRAPHENE_POINT_INIT (x, floorf ((float) (gtk_widget_get_height (widget) - ICON_SIZE) / 2)));
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, ICON_SIZE, ICON_SIZE,
                                            &color, 1);
  gtk_snapshot_restore (snapshot);
}

static void
cs_part_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  CsPartRow *self = CS_PART_ROW (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (layout, TRUE);

  for (CsColumn i = 0; i < CS_N_COLUMNS && self->cells.texts[i] != NULL; i++) {
    graphene_rect_t cell;
    int height;

    if (!gtk_widget_compute_bounds (self->headers[i], widget, &cell))
      continue;
    graphene_rect_inset (&cell, PADDING, 0);
    if (i == CS_COLUMN_HEALTH && self->cells.health != CS_N_HEALTHS) {
      draw_icon (self, snapshot, cell.origin.x, &color);
      cell.origin.x += ICON_SIZE + 5;
      cell.size.width -= ICON_SIZE + 5 - PADDING;
    }
    pango_layout_set_text (layout, self->cells.texts[i], -1);
    pango_layout_set_width (layout, (int) MAX (cell.size.width, 1) * PANGO_SCALE);
    pango_layout_set_alignment (layout, i == CS_COLUMN_BOXES ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
    pango_layout_get_pixel_size (layout, NULL, &height);

    gtk_snapshot_save (snapshot);
    gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT (cell.origin.x, floorf ((float) (gtk_widget_get_height (widget) - height) / 2)));
    gtk_snapshot_append_layout (snapshot, layout, &color);
    gtk_snapshot_restore (snapshot);
  }
}

static void
cs_part_row_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (cs_part_row_parent_class)->map (widget);
  update (CS_PART_ROW (widget));
}

static gboolean
cs_part_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  return cs_part_cells_fill_tooltip (&CS_PART_ROW (widget)->cells, tooltip);
}

static void
cs_part_row_finalize (GObject *object)
{
  CsPartRow *self = CS_PART_ROW (object);

  cs_part_cells_clear (&self->cells);
  g_object_unref (self->list);
  G_OBJECT_CLASS (cs_part_row_parent_class)->finalize (object);
}

static void
cs_part_row_class_init (CsPartRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = cs_part_row_finalize;
  widget_class->snapshot = cs_part_row_snapshot;
  widget_class->map = cs_part_row_map;
  widget_class->query_tooltip = cs_part_row_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "partrow");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
cs_part_row_init (CsPartRow *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
cs_part_row_new (CsPartList *list, GtkListItem *item, GtkWidget *const headers[CS_N_COLUMNS])
{
  CsPartRow *self = g_object_new (CS_TYPE_PART_ROW, NULL);

  self->list = g_object_ref (list);
  self->item = item;
  self->headers = headers;
  g_signal_connect_object (list, "refreshed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (item, "notify::position", G_CALLBACK (update), self, G_CONNECT_SWAPPED);

  /* In a dark style the text keeps its colour, and only the icon changes. */
  g_signal_connect_object (item, "notify::selected", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
