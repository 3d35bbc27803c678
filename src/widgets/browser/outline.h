/* The actors of the open model, by submodel, each with its state.
 *
 * Signals: actor-activated (), for the selected actor. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_OUTLINE (cs_outline_get_type ())
G_DECLARE_FINAL_TYPE (CsOutline, cs_outline, CS, OUTLINE, GtkBox)

/* Once, before it is shown. */
void cs_outline_set_document (CsOutline *self, CsDocument *document);
