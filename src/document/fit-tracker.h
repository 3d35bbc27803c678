/* Keeps a fit map of the document's part, for as long as one is wanted.
 *
 * Properties:
 *   wanted   gboolean, writable
 *   fit-map  CsFitMap *, or NULL. After an edit it is of the earlier collider, until the new one is measured
 */
#pragma once

#include "src/document/document.h"
#include "src/paint/drawable.h"

#define CS_TYPE_FIT_TRACKER (cs_fit_tracker_get_type ())
G_DECLARE_FINAL_TYPE (CsFitTracker, cs_fit_tracker, CS, FIT_TRACKER, GObject)

CsFitTracker *cs_fit_tracker_new (CsDocument *document);
void cs_fit_tracker_set_wanted (CsFitTracker *self, gboolean wanted);
CsFitMap *cs_fit_tracker_get_fit_map (CsFitTracker *self);
