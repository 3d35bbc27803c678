/* Tries a move of some parts in their build, without making it. */
#pragma once

#include "collision/verify/finding.h"

/* What the movers of a finding would meet after a move. */
typedef struct {
  GArray *holders; /* The actors that they would be joined to, perhaps with repeats */
  guint n_joints;
  guint n_flush; /* The pairs of a mover and another part that would lie against each other */
} CsTrial;

/* Returns FALSE if a mover would be in conflict with another part. The actors that @is_left_out do not count.
 * @trial must have its array, and is filled in. */
gboolean cs_try_move (const CsModelBuild *build, const gboolean *is_left_out, const CsFinding *finding,
                      CsVec3 move, CsTrial *trial);

/* Whether all that the movers hold or carry would still be held, were they joined to @holders after @move.
 * @assemblies has the number of each actor's. */
gboolean cs_move_leaves_nothing_behind (const CsModelBuild *build, const gboolean *is_left_out,
                                        const guint *assemblies, const CsFinding *finding, CsVec3 move,
                                        const GArray *holders);

/* Whether a mover would rest on another part after @move. */
gboolean cs_move_ends_at_rest (const CsModelBuild *build, const gboolean *is_left_out,
                               const CsFinding *finding, CsVec3 move);
