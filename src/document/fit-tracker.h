/* Keeps a fit map on the document's stage, for as long as one is wanted.
 *
 * Signals: changed (), when the stage has got one. */
#pragma once

#include "src/document/document.h"

#define CS_TYPE_FIT_KEEPER (cs_fit_keeper_get_type ())
G_DECLARE_FINAL_TYPE (CsFitKeeper, cs_fit_keeper, CS, FIT_KEEPER, GObject)

CsFitKeeper *cs_fit_keeper_new (CsDocument *document);
void cs_fit_keeper_set_wanted (CsFitKeeper *self, gboolean wanted);
