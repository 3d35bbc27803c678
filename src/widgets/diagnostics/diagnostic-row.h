/* A row of the diagnostics panel: a heading, or one case. Only the current case has its details and buttons,
 * which activate the panel's "diagnostic" actions. */
#pragma once

#include "src/widgets/diagnostics/diagnostic-summary.h"

#include <gtk/gtk.h>

#define CS_TYPE_DIAGNOSTIC_ROW (cs_diagnostic_row_get_type ())
G_DECLARE_FINAL_TYPE (CsDiagnosticRow, cs_diagnostic_row, CS, DIAGNOSTIC_ROW, GtkBox)

/* @worst is the first of @count cases. */
void cs_diagnostic_row_show_heading (CsDiagnosticRow *self, const CsDiagnostic *worst, guint count,
                                     gboolean is_open);
void cs_diagnostic_row_show_case (CsDiagnosticRow *self, const CsDiagnostic *diagnostic,
                                  const CsDiagnosticSummary *summary, gboolean is_current);
