/* The shortest move that parts two parts whose plastic overlaps. */
#pragma once

#include "collision/plastic/penetration.h"

/* The shortest straight move of the moving part after which no overlap is thicker than @play, or zero if none
 * is now. The moves that are tried go along the axes of both parts, across the faces that overlap, and along
 * @hint unless that is zero. The search ends with a move that is too short once that is longer than @limit.
 */
CsVec3 cs_find_parting_move (const CsPlasticPair *pair, float play, CsVec3 hint, float limit);

/* Whether the moving part meets an overlap that is thicker than @play, halfway or at the end of the short
 * move
 * @wiggle. */
gboolean cs_plastics_block (const CsPlasticPair *pair, CsVec3 wiggle, float play);

/* Whether one part grasps the other: it cannot move by @wiggle either way along two axes without an overlap
 * that is thicker than @play. */
gboolean cs_plastics_interlock (const CsPlasticPair *pair, float wiggle, float play);
