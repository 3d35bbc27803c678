/* Draws the selection's handles above a view, and drags them. */
#pragma once

#include "src/commands/drag.h"
#include "src/widgets/viewport/gl-view.h"

#define CS_TYPE_HANDLE_LAYER (cs_handle_layer_get_type ())
G_DECLARE_FINAL_TYPE (CsHandleLayer, cs_handle_layer, CS, HANDLE_LAYER, GtkWidget)

/* Once. It must lie exactly over @view. While it is hidden, it takes no input. */
void cs_handle_layer_attach (CsHandleLayer *self, CsGlView *view, CsDocument *document);

void cs_handle_layer_set_tool (CsHandleLayer *self, CsTool tool);

/* The steps for lengths and for angles; 0 for none. */
void cs_handle_layer_set_snap (CsHandleLayer *self, float length, float degrees);

/* Returns FALSE if there are no handles. */
gboolean cs_handle_layer_get_handles (CsHandleLayer *self, CsHandles *handles);
