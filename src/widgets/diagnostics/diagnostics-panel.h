/* What is wrong with the open document, or with the whole library.
 *
 * Signals:
 *   select-actor (CsDiagnostic *diagnostic, gboolean from_library)
 *   repair (CsDiagnostic *diagnostic, gboolean from_library)
 *   locate-asset (CsDiagnostic *diagnostic) */
#pragma once

#include "src/document/document.h"
#include "src/library/library-manager.h"

#include <gtk/gtk.h>

#define CS_TYPE_DIAGNOSTICS_PANEL (cs_diagnostics_panel_get_type ())
G_DECLARE_FINAL_TYPE (CsDiagnosticsPanel, cs_diagnostics_panel, CS, DIAGNOSTICS_PANEL, GtkBox)

/* Once, before it is shown. */
void cs_diagnostics_panel_set_sources (CsDiagnosticsPanel *self, CsDocument *document,
                                       CsLibraryManager *libraries);
