/* Keeps a fit map on the document's analysis, for as long as one is wanted.
 *
 * Signals: changed (), when the analysis has got one. */
#pragma once

#include "src/document/document.h"

#define CS_TYPE_FIT_TRACKER (cs_fit_tracker_get_type ())
G_DECLARE_FINAL_TYPE (CsFitTracker, cs_fit_tracker, CS, FIT_TRACKER, GObject)

CsFitTracker *cs_fit_tracker_new (CsDocument *document);
void cs_fit_tracker_set_wanted (CsFitTracker *self, gboolean wanted);
