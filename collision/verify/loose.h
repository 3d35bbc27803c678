/* Findings for pieces that stand, but that were meant to be joined: those that are not pressed home, that lie
 * on top of studs, or that stand side by side with nothing under them. Any other may rest loose. */
#pragma once

#include "collision/verify/reseat.h"
#include "collision/verify/support.h"

/* Adds a CsFinding to @findings for each. */
void cs_find_loose (CsReseater *reseater, const CsGround *ground, GPtrArray *findings, CsWork work);
