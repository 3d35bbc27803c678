/* Turns LDCad's snap shapes, which are sizes and genders, into the connectors that a builder would call them.
 */
#pragma once

#include "importers/ldcad/snap.h"

/* Appends to @connectors, an array of CsConnector, what @snap is when it has @frame in place of its own. The
 * frame may scale it. */
void cs_snap_to_connectors (const CsSnap *snap, const CsTransform *frame, GArray *connectors);
