/* Shapes as meshes, to be drawn. Each has edges that outline it. */
#pragma once

#include "collision/shapes/shape.h"

/* A new mesh for a box, sphere, capsule or convex volume. One that is invalid gives what it can, which may be
 * nothing. */
CsMesh *cs_shape_tessellate (const CsShape *shape);
