/* On a curved wall each box ends where its corners come too near the surface, which leaves a gap to the next.
 * Lengths are in LDU. */
#pragma once

#include "collision/fit/symmetry.h"

/* Stretches each of @boxes, an array of CsBox, towards any neighbour that is close by in the same plastic.
 * Its corners may give up a little of @inset for that. */
void cs_fit_close_seams (GArray *boxes, const CsShell *shell, const CsSymmetry *symmetry, float inset);
