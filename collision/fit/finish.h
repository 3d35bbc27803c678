/* The last steps of the collider generator: retracting and pruning the grown boxes. */
#pragma once

#include "collision/fit/coverage.h"

/* A box may have grown out through a hole in the mesh. This draws it back towards @seed until none of it is
 * in open air, and returns FALSE if that does not help. */
gboolean cs_fit_retract_inside (CsBox *box, CsVec3 seed, const CsShell *shell);

/* Drops from @boxes, an array of CsBox, each box that reaches less than @min_area of surface that no other
 * reaches. The rest are sorted with the most useful first. */
void cs_fit_prune (GArray *boxes, CsCoverage *coverage, float min_area);

/* Then, for a budget: begins @boxes with the @n_wanted that together reach the most. @coverage is left with
 * only those. */
void cs_fit_put_best_first (GArray *boxes, CsCoverage *coverage, guint n_wanted);
