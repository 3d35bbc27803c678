#include "src/widgets/part-row.h"

#include "importers/formats.h"
#include "importers/text.h"
#include "src/widgets/util.h"

#include <glib/gi18n-lib.h>

#define ICON_SIZE 16

/* As the headers' in style.css. */
#define PADDING 8

struct _CsPartRow {
  GtkWidget parent_instance;

  CsPartList *list;
  GtkListItem *item; /* Owns the row */
  GtkWidget *const *headers;
  char *cells[CS_N_COLUMNS];
  CsHealth health; /* CS_N_HEALTHS until the part is checked */
};

G_DEFINE_FINAL_TYPE (CsPartRow, cs_part_row, GTK_TYPE_WIDGET)

static void
clear_cells (CsPartRow *self)
{
  for (CsColumn i = 0; i < CS_N_COLUMNS; i++)
    g_clear_pointer (&self->cells[i], g_free);
}

static void
update (CsPartRow *self)
{
  guint position = gtk_list_item_get_position (self->item);
  const CsPart *part = cs_part_list_get_part (self->list, position);
  const CsPartReport *report = cs_part_list_get_report (self->list, position);
  g_autofree char *summary = NULL;
  gboolean is_game_file, has_shapes;

  if (part == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  clear_cells (self);
  self->health = report != NULL ? report->health : CS_N_HEALTHS;
  is_game_file = cs_part_is_game_file (part);
  has_shapes = part->collider != NULL || (is_game_file && cs_format_is_level (part->name));
  self->cells[CS_COLUMN_NUMBER] =
    is_game_file ? g_strdup (has_shapes ? _ ("Scene") : _ ("Mesh")) : cs_name_with_suffix (part->name, "");
  self->cells[CS_COLUMN_DESCRIPTION] =
    cs_format_description (part->geometry != NULL ? part->description : _ ("(collider with no part)"));
  self->cells[CS_COLUMN_BOXES] =
    has_shapes && report != NULL ? cs_format_count (report->n_boxes) : g_strdup (has_shapes ? "…" : "–");
  if (report == NULL)
    self->cells[CS_COLUMN_HEALTH] = g_strdup ("…");
  else if (is_game_file && report->health == CS_HEALTH_NONE)
    self->cells[CS_COLUMN_HEALTH] = g_strdup (_ ("Fine"));
  else
    self->cells[CS_COLUMN_HEALTH] =
      g_strdup (has_shapes || is_game_file ? cs_health_label (report->health) : _ ("Missing"));

  summary = g_strjoin (", ", self->cells[0], self->cells[1], self->cells[2], self->cells[3], NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, summary, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_icon (CsPartRow *self, GtkSnapshot *snapshot, float x, const GdkRGBA *text_color)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autofree char *color_name = g_strconcat ("health_", cs_health_name (self->health), NULL);
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
    gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), cs_health_icon_name (self->health),
    NULL, ICON_SIZE, gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_NONE, 0);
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

  for (CsColumn i = 0; i < CS_N_COLUMNS && self->cells[i] != NULL; i++) {
    graphene_rect_t cell;
    int height;

    if (!gtk_widget_compute_bounds (self->headers[i], widget, &cell))
      continue;
    graphene_rect_inset (&cell, PADDING, 0);
    if (i == CS_COLUMN_HEALTH && self->health != CS_N_HEALTHS) {
      draw_icon (self, snapshot, cell.origin.x, &color);
      cell.origin.x += ICON_SIZE + 5;
      cell.size.width -= ICON_SIZE + 5 - PADDING;
    }
    pango_layout_set_text (layout, self->cells[i], -1);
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
  const CsPartRow *self = CS_PART_ROW (widget);
  g_autofree char *text =
    g_strjoin ("\n", self->cells[CS_COLUMN_NUMBER], self->cells[CS_COLUMN_DESCRIPTION], NULL);

  gtk_tooltip_set_text (tooltip, text);
  return *text != '\0';
}

static void
cs_part_row_finalize (GObject *object)
{
  CsPartRow *self = CS_PART_ROW (object);

  clear_cells (self);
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
  return GTK_WIDGET (self);
}
