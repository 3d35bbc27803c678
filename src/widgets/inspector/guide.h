/* The checklist that takes the open part into Studio: shape, collider, connectors, trial and install. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_GUIDE (cs_guide_get_type ())
G_DECLARE_FINAL_TYPE (CsGuide, cs_guide, CS, GUIDE, GtkBox)

void cs_guide_set_document (CsGuide *self, CsDocument *document);

/* Says that files have been written into the CustomParts at @folder; or, for NULL, taken back. */
void cs_guide_note_write (CsGuide *self, const char *folder);

/* Whether @document has a part that the guide can be shown for. */
gboolean cs_guide_suits (CsDocument *document);
