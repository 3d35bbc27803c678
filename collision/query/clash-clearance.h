/* The clearance of a clash is the length of the shortest move that parts the two colliders. Its depth, which
 * is that of two boxes, says little about that: a brick that stands twice in one place is one wall deep. */
#pragma once

#include "collision/query/clash.h"

/* Only this many clashes get a clearance. */
#define CS_MAX_CLEARANCES 20000u

/* A new array with the clearance of each CsClash of @clashes, or NaN beyond the limit. The moves that are
 * tried go along the contact's normal and the axes of both colliders. */
float *cs_clashes_measure_clearances (const GArray *clashes, const CsWorld *world, CsWork work);
