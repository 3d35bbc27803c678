/* The clearance of a clash is the length of the shortest move that parts the two. Its depth, which is that of
 * two boxes, says little about that: a brick that stands twice in one place is one wall deep. */
#pragma once

#include "collision/query/clash.h"
#include "collision/scene/scene-world.h"

/* Only this many clashes get a clearance. */
#define CS_MAX_CLEARANCES 20000u

/* A new array with the clearance of each CsClash of @clashes, or NaN beyond the limit. It is that of the real
 * shapes for two building parts that have their faces, and else that of the colliders. */
float *cs_clashes_measure_clearances (const GArray *clashes, const CsScene *scene, const CsWorld *world,
                                      CsWork work);
