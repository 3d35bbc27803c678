/* Diagnostics as the rows of a list: a heading for each code, and under those that are open, its cases, the
 * worst first. */
#pragma once

#include "collision/scene/diagnostic.h"

/* Starts out as all zeros. */
typedef struct {
  CsDiagnostics cases[CS_N_CODES];
  gboolean is_open[CS_N_CODES];
} CsDiagnosticGroups;

typedef struct {
  CsCode code;              /* CS_N_CODES for a position beyond the end */
  CsDiagnostic *diagnostic; /* Borrowed. NULL for a heading */
} CsDiagnosticEntry;

void cs_diagnostic_groups_set (CsDiagnosticGroups *groups, const CsDiagnostics *diagnostics);

/* Lets go of the cases. */
void cs_diagnostic_groups_clear (CsDiagnosticGroups *groups);

guint cs_diagnostic_groups_count_rows (const CsDiagnosticGroups *groups);
CsDiagnosticEntry cs_diagnostic_groups_get (const CsDiagnosticGroups *groups, guint position);

/* The position of the heading that @entry is, or of a case that is about the same thing; else CS_NO_INDEX. */
guint cs_diagnostic_groups_find (const CsDiagnosticGroups *groups, CsDiagnosticEntry entry);
