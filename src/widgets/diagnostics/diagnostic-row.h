/* A row of the diagnostics panel: a heading, or one case with its actions.
 *
 * Signals: toggle (), select-actor (), locate-asset (), repair () */
#pragma once

#include "src/widgets/diagnostics/diagnostic-list.h"

#include <gtk/gtk.h>

#define CS_TYPE_DIAGNOSTIC_ROW (cs_diagnostic_row_get_type ())
G_DECLARE_FINAL_TYPE (CsDiagnosticRow, cs_diagnostic_row, CS, DIAGNOSTIC_ROW, GtkBox)

void cs_diagnostic_row_set_item (CsDiagnosticRow *self, CsDiagnosticItem *item);
CsDiagnosticItem *cs_diagnostic_row_get_item (CsDiagnosticRow *self);
