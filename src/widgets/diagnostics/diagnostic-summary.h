/* A diagnostic in the few words that a person would use for it. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/catalog/catalog.h"

/* Each string may be NULL. */
typedef struct {
  char *title;          /* What it is about: "Brick 2 x 4" */
  char *facts;          /* "3001 · Red · wing.ldr · step 2" */
  char *figure;         /* How bad it is, where a number says that: "3.5 LDU" */
  gboolean is_complete; /* The message would add nothing but lines */
  char *place;          /* Where to look, if its file and line would not help */
} CsDiagnosticSummary;

CsDiagnosticSummary cs_diagnostic_summarize_in_scene (const CsDiagnostic *diagnostic, const CsScene *scene);
CsDiagnosticSummary cs_diagnostic_summarize_in_library (const CsDiagnostic *diagnostic,
                                                        const CsCatalog *catalog);
void cs_diagnostic_summary_clear (CsDiagnosticSummary *summary);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsDiagnosticSummary, cs_diagnostic_summary_clear)
