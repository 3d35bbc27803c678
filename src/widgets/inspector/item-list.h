/* The list of the inspected actor's shapes, or of its connectors. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_ITEM_LIST (cs_item_list_get_type ())
G_DECLARE_FINAL_TYPE (CsItemList, cs_item_list, CS, ITEM_LIST, GtkBox)

/* @document must outlive it. */
void cs_item_list_update (CsItemList *self, CsDocument *document);

/* Makes it a list of connectors. Call it before the first update. */
void cs_item_list_show_connectors (CsItemList *self);
