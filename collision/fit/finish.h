/* What is done to boxes once they have grown. */
#pragma once

#include "collision/fit/coverage.h"

/* A box may have grown out through a hole in the mesh. This draws it back towards @seed until none of it is
 * in open air, and returns FALSE if that does not help. */
gboolean cs_fit_keep_indoors (CsBox *box, CsVec3 seed, const CsShell *shell);

/* Drops from @boxes those that alone reach less than @min_area, then the least useful beyond @max_boxes, if
 * that is not 0. The rest come in order of their use. */
void cs_fit_prune (GArray *boxes, CsCoverage *coverage, float min_area, guint max_boxes);

/* The same box or one a hair smaller, in short numbers, with its axes as near to X, Y and Z as they can be.
 */
CsBox cs_fit_round (const CsBox *box);
