/* A part repeats itself: its studs, tubes and holes along the grid, and its teeth and walls round an axis. A
 * box that was grown in one place is tried in the others, which is far quicker than growing it again. */
#pragma once

#include "collision/fit/candidate.h"

/* Appends to @boxes, an array of CsBox, each copy of @candidate that fits and gains about as much as it did,
 * and adds those to @coverage. */
void cs_fit_add_repeats (const CsFitContext *context, CsCoverage *coverage, const CsCandidate *candidate,
                         GArray *boxes);

/* Likewise adds one and the same box in each stud that the part draws with a primitive, if it is solid. */
void cs_fit_add_studs (const CsFitContext *context, CsCoverage *coverage, GArray *boxes);
