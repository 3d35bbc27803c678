/* Convex volumes from other things. */
#pragma once

#include "collision/shapes/shape.h"

/* Cooking takes time with the square of this. */
#define CS_MAX_PLANES 1024

/* The convex hull of some points, with one plane for each flat side. It has no planes if the points are flat
 * or not finite, or if it would have too many. */
CsShape cs_shape_hull (const CsVec3 *points, guint n_points);
CsShape cs_shape_hull_of_mesh (const CsMesh *mesh);

/* A cylinder along Y and about the origin, with flat sides; or with @is_cone, one that comes to a tip above.
 */
CsShape cs_shape_cylinder (float radius, float height, gboolean is_cone);
