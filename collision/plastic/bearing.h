/* Where the faces of two parts lie against each other, so that one can push the other. */
#pragma once

#include "collision/plastic/plastic.h"

#define CS_BEARING_CORNERS 8

/* All that bears in one plane. */
typedef struct {
  CsVec3 normal;    /* A unit vector out of the fixed part: the way in which it pushes the moving one */
  float area;       /* In square LDU. Faces that LDraw draws over each other count each time */
  gboolean is_edge; /* Only an edge lies on a face. It may be of either part, so the normal says little */

  /* Its outermost points in eight directions around the normal, in their order. Some may be the same. */
  CsVec3 corners[CS_BEARING_CORNERS];
} CsBearing;

/* An array of CsBearing, the largest first: where faces that are turned to each other are within @gap. If
 * none are, then where an edge is. */
GArray *cs_find_bearings (const CsPlasticPair *pair, float gap);
