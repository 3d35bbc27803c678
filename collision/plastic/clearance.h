/* The shortest move that parts two parts whose plastic overlaps. */
#pragma once

#include "collision/plastic/penetration.h"

/* The shortest straight move of the moving part after which no overlap is thicker than @play, or zero if none
 * is now. The moves that are tried go along the axes of both parts, across the faces that overlap, and along
 * @hint unless that is zero. */
CsVec3 cs_find_parting_move (const CsPlasticPair *pair, float play, CsVec3 hint);

/* Whether the moving part runs into the fixed one when it goes up to @distance along the unit vector
 * @direction. */
gboolean cs_is_move_blocked (const CsPlasticPair *pair, CsVec3 direction, float distance);
