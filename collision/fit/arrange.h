/* Turns the generator's boxes into a list that a person can read. */
#pragma once

#include "collision/fit/symmetry.h"

/* @boxes is an array of CsBox with the most useful first. This rounds them, which may shrink them slightly,
 * adds their images, and keeps the first @max_boxes unless that is 0. It then puts boxes of one size
 * together, the largest first, and those from top to bottom and row by row. */
void cs_fit_arrange (GArray *boxes, const CsSymmetry *symmetry, guint max_boxes);
