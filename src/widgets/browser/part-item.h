/* One part in the browser, as a row or a tile: its thumbnail, description, number, fit and health. */
#pragma once

#include "src/widgets/browser/part-list.h"
#include "src/widgets/browser/thumbnails.h"

#define CS_TYPE_PART_ITEM (cs_part_item_get_type ())
G_DECLARE_FINAL_TYPE (CsPartItem, cs_part_item, CS, PART_ITEM, GtkBox)

GtkWidget *cs_part_item_new_row (void);
GtkWidget *cs_part_item_new_tile (void);

/* Shows the part at @position in @list. */
void cs_part_item_show (CsPartItem *self, CsPartList *list, guint position, CsThumbnails *thumbnails);
