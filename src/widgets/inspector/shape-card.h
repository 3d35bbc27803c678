/* The selected shape's kind and numbers, to edit. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_SHAPE_CARD (cs_shape_card_get_type ())
G_DECLARE_FINAL_TYPE (CsShapeCard, cs_shape_card, CS, SHAPE_CARD, GtkBox)

/* @document must outlive it. */
void cs_shape_card_update (CsShapeCard *self, CsDocument *document);
