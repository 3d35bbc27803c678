/* The shapes of the inspector's actor, with the document's selection. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_SHAPE_LIST (cs_shape_list_get_type ())
G_DECLARE_FINAL_TYPE (CsShapeList, cs_shape_list, CS, SHAPE_LIST, GtkBox)

/* @document must outlive it. */
void cs_shape_list_update (CsShapeList *self, CsDocument *document);
