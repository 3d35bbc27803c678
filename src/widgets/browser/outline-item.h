/* One row of the outline: a part or an actor, a submodel, or a step. Its eye activates "outline.toggle-row"
 * with its position. */
#pragma once

#include "src/document/document.h"
#include "src/widgets/browser/outline-tree.h"

#include <gtk/gtk.h>

#define CS_TYPE_OUTLINE_ITEM (cs_outline_item_get_type ())
G_DECLARE_FINAL_TYPE (CsOutlineItem, cs_outline_item, CS, OUTLINE_ITEM, GtkBox)

/* @document tells which problems count. */
void cs_outline_item_show (CsOutlineItem *self, const CsOutlineTree *tree, guint position,
                           CsDocument *document, gboolean is_hidden);
