/* What the list and the grid say of a part. */
#pragma once

#include "src/widgets/browser/part-list.h"

/* Starts out as all zeros. */
typedef struct {
  char *texts[CS_N_COLUMNS];
  CsHealth health; /* CS_N_HEALTHS until the part is checked */
} CsPartCells;

/* Fills them for the part that @item stands for, and gives its child an accessible name to
 * match. Returns that part; or NULL, with nothing changed, while the child is off the screen. */
const CsPart *cs_part_cells_update (CsPartCells *cells, CsPartList *list, GtkListItem *item);
void cs_part_cells_clear (CsPartCells *cells);

/* For a widget's query_tooltip(). */
gboolean cs_part_cells_fill_tooltip (const CsPartCells *cells, GtkTooltip *tooltip);
