#include "src/widgets/browser/part-cells.h"

#include "importers/formats.h"
#include "importers/io/text.h"
#include "src/widgets/common/util.h"

#include <glib/gi18n-lib.h>

static void
fill (CsPartCells *cells, const CsPart *part, const CsPartReport *report)
{
  gboolean is_game_file = cs_part_is_game_file (part);
  gboolean has_shapes = part->files[CS_ATTACHMENT_COLLIDER] != NULL ||
                        (is_game_file && cs_path_has_format (part->name, CS_FORMAT_LEVEL));

  cells->health = report != NULL ? report->health : CS_N_HEALTHS;
  cells->texts[CS_COLUMN_NUMBER] =
    is_game_file ? g_strdup (has_shapes ? _ ("Scene") : _ ("Mesh")) : cs_name_with_suffix (part->name, "");
  cells->texts[CS_COLUMN_DESCRIPTION] = cs_part_dup_description (part);
  cells->texts[CS_COLUMN_BOXES] =
    has_shapes && report != NULL ? cs_format_count (report->n_boxes) : g_strdup (has_shapes ? "…" : "–");
  cells->texts[CS_COLUMN_HEALTH] =
    g_strdup (report != NULL ? cs_part_health_label (part, report->health) : "…");
}

const CsPart *
cs_part_cells_update (CsPartCells *cells, CsPartList *list, GtkListItem *item)
{
  GtkWidget *child = gtk_list_item_get_child (item);
  guint position = gtk_list_item_get_position (item);
  const CsPart *part = cs_part_list_get_part (list, position);
  g_autofree char *summary = NULL;

  if (part == NULL || child == NULL || !gtk_widget_get_mapped (child))
    return NULL;
  cs_part_cells_clear (cells);
  fill (cells, part, cs_part_list_get_report (list, position));

  /* The focus goes to the widget that GTK wraps around the child. */
  summary = g_strjoin (", ", cells->texts[0], cells->texts[1], cells->texts[2], cells->texts[3], NULL);
  cs_widget_set_label (child, summary);
  cs_widget_set_label (gtk_widget_get_parent (child), summary);
  return part;
}

void
cs_part_cells_clear (CsPartCells *cells)
{
  for (CsColumn i = 0; i < CS_N_COLUMNS; i++)
    g_clear_pointer (&cells->texts[i], g_free);
}

gboolean
cs_part_cells_fill_tooltip (const CsPartCells *cells, GtkTooltip *tooltip)
{
  g_autofree char *text =
    g_strjoin ("\n", cells->texts[CS_COLUMN_NUMBER], cells->texts[CS_COLUMN_DESCRIPTION], NULL);

  gtk_tooltip_set_text (tooltip, text);
  return *text != '\0';
}
