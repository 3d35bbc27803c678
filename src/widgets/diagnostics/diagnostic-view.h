/* A list of diagnostics in their groups, with one current row that has the actions.
 *
 * Signals: requested (CsDiagnostic *diagnostic, CsDiagnosticRequest request) */
#pragma once

#include "src/widgets/diagnostics/diagnostic-summary.h"

#include <gtk/gtk.h>

typedef enum {
  CS_REQUEST_SELECT,
  CS_REQUEST_STEP, /* Like selecting, but with the arrow keys, so another may follow at once */
  CS_REQUEST_ISOLATE,
  CS_REQUEST_LOCATE,
  CS_REQUEST_REPAIR,
  CS_REQUEST_GENERATE,
  CS_REQUEST_OPEN_PART,
  CS_REQUEST_ACCEPT, /* Or, for a finding that is accepted, to take that back */
} CsDiagnosticRequest;

#define CS_TYPE_DIAGNOSTIC_VIEW (cs_diagnostic_view_get_type ())
G_DECLARE_FINAL_TYPE (CsDiagnosticView, cs_diagnostic_view, CS, DIAGNOSTIC_VIEW, GtkBox)

/* Shows @diagnostics, which are of @scene or else of @catalog. It keeps a reference to that. The current row
 * stays with its case, and only the rows in sight are filled again. */
void cs_diagnostic_view_set (CsDiagnosticView *self, const CsDiagnostics *diagnostics, CsScene *scene,
                             CsCatalog *catalog);

/* The case in the current row, or NULL. */
const CsDiagnostic *cs_diagnostic_view_get_current (CsDiagnosticView *self);

/* Which groups are open, and which row is the current one. */
typedef struct {
  gboolean is_open[CS_N_CODES];
  guint current;
} CsDiagnosticViewState;

CsDiagnosticViewState cs_diagnostic_view_save (CsDiagnosticView *self);

/* Also scrolls to the top, and from there as far as the current row. */
void cs_diagnostic_view_restore (CsDiagnosticView *self, const CsDiagnosticViewState *state);
