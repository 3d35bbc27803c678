/* The pane in which the open part, or the selected actor, is edited. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_INSPECTOR (cs_inspector_get_type ())
G_DECLARE_FINAL_TYPE (CsInspector, cs_inspector, CS, INSPECTOR, GtkBox)

/* Once, before it is shown. */
void cs_inspector_set_document (CsInspector *self, CsDocument *document);

/* Turns to a part's collider or to its connectors. */
void cs_inspector_show_kind (CsInspector *self, CsAttachmentKind kind);
