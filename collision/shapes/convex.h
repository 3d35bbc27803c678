/* Constructors for convex shapes: hulls, cylinders and cones. */
#pragma once

#include "collision/shapes/shape.h"

/* The most planes that a convex shape may have. Cooking takes time quadratic in their number. */
#define CS_MAX_PLANES 1024

/* The convex hull of some points, with one plane for each flat side. It has no planes if the points are flat
 * or not finite, or if it would have too many. */
CsShape cs_shape_hull (const CsVec3 *points, guint n_points);
CsShape cs_shape_hull_of_mesh (const CsMesh *mesh);

/* A faceted cylinder along Y, centred on the origin; or with @is_cone, a cone with its tip at +Y. */
CsShape cs_shape_cylinder (float radius, float height, gboolean is_cone);
