/* One line of the browser. It draws its four cells itself, so that the rows out of sight cost nothing. */
#pragma once

#include "src/widgets/browser/part-list.h"

#define CS_TYPE_PART_ROW (cs_part_row_get_type ())
G_DECLARE_FINAL_TYPE (CsPartRow, cs_part_row, CS, PART_ROW, GtkWidget)

/* The cells line up under @headers, which are as wide as the row between them and must outlive it. */
GtkWidget *cs_part_row_new (CsPartList *list, GtkListItem *item, GtkWidget *const headers[CS_N_COLUMNS]);
