/* The last steps of the collider generator: retracting, pruning and rounding the grown boxes. */
#pragma once

#include "collision/fit/coverage.h"

/* A box may have grown out through a hole in the mesh. This draws it back towards @seed until none of it is
 * in open air, and returns FALSE if that does not help. */
gboolean cs_fit_retract_inside (CsBox *box, CsVec3 seed, const CsShell *shell);

/* Drops from @boxes, an array of CsBox, each box that reaches less than @min_area of surface that no other
 * reaches. Then it drops the least useful beyond @max_boxes, unless that is 0. The rest are sorted with the
 * most useful first. */
void cs_fit_prune (GArray *boxes, CsCoverage *coverage, float min_area, guint max_boxes);

/* @box with its numbers rounded, which may shrink it slightly, and its axes reordered to be nearest to X, Y
 * and Z. */
CsBox cs_fit_round (const CsBox *box);
