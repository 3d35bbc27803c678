/* What is wrong with the open document, or with the whole library.
 *
 * Properties: has-problems, which is whether the document has an error or a warning.
 *
 * Signals: requested (CsDiagnostic *diagnostic, CsDiagnosticRequest request, gboolean from_library) */
#pragma once

#include "src/document/document.h"
#include "src/library/library-manager.h"
#include "src/widgets/diagnostics/diagnostic-view.h"

#define CS_TYPE_DIAGNOSTICS_PANEL (cs_diagnostics_panel_get_type ())
G_DECLARE_FINAL_TYPE (CsDiagnosticsPanel, cs_diagnostics_panel, CS, DIAGNOSTICS_PANEL, GtkBox)

/* Once, before it is shown. */
void cs_diagnostics_panel_set_sources (CsDiagnosticsPanel *self, CsDocument *document,
                                       CsLibraryManager *libraries);

/* Switches between the library's diagnostics and the document's. */
void cs_diagnostics_panel_show_library (CsDiagnosticsPanel *self, gboolean shows);

/* The list of the document's diagnostics. */
CsDiagnosticView *cs_diagnostics_panel_get_view (CsDiagnosticsPanel *self);
