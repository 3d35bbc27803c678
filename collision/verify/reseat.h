/* Finds the move that puts misplaced parts right. */
#pragma once

#include "collision/verify/finding.h"

/* A move of half a stud along two axes, or of a plate's height, is within this many LDU. */
#define CS_SEATING_REACH 14.5f

/* Looks for the shortest move of up to @reach after which the movers of @finding are joined to the rest of
 * the model, and in nothing's way. If there is one, it sets the finding's seating, and appends to @joined, an
 * array of guint, the actors that they would be joined to. The actors for which @is_copy is set are left out.
 */
gboolean cs_reseat (const CsModelBuild *build, const gboolean *is_copy, CsFinding *finding, float reach,
                    GArray *joined);
