/* The expanding polytope algorithm (van den Bergen, "Proximity Queries and Penetration Depth Computation on
 * 3D Game Objects", 2001). */
#pragma once

#include "collision/query/minkowski.h"

typedef struct {
  double depth;     /* From the origin to the surface of the difference; negative if it is outside */
  CsVec3d normal;   /* Of the difference's surface, at its nearest point to the origin */
  CsVec3d on_first; /* The witness point on the first primitive, from its origin */
} CsPenetration;

/* The penetration of two primitives that overlap. @simplex, from GJK, must contain the origin, and @origin is
 * its point there. */
CsPenetration cs_epa (const CsDifference *difference, CsSimplex simplex, CsSupport origin);
