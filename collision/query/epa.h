/* The expanding polytope algorithm (van den Bergen, "Proximity Queries and Penetration Depth Computation on
 * 3D Game Objects", 2001). */
#pragma once

#include "collision/query/minkowski.h"

typedef struct {
  double depth;     /* From the origin to the surface of the difference; negative if it is outside */
  CsVec3d normal;   /* Of the surface there */
  CsVec3d on_first; /* The first primitive's point behind that of the surface */
} CsPenetration;

/* @simplex must hold the origin, which is @origin in terms of the primitives. */
CsPenetration cs_epa (const CsDifference *difference, CsSimplex simplex, CsSupport origin);
