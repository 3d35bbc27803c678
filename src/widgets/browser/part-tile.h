/* One part in the grid: its thumbnail, names and health. */
#pragma once

#include "src/widgets/browser/part-list.h"
#include "src/widgets/browser/thumbnails.h"

#define CS_TYPE_PART_TILE (cs_part_tile_get_type ())
G_DECLARE_FINAL_TYPE (CsPartTile, cs_part_tile, CS, PART_TILE, GtkBox)

/* It shows whichever part of @list is at the position of @item, whose child it is to be. */
GtkWidget *cs_part_tile_new (CsPartList *list, GtkListItem *item, CsThumbnails *thumbnails);
