/* The convex pieces that runtime colliders are made of. Each is a unit shape under an affine map, so scaled,
 * sheared and mirrored placements stay exact. */
#pragma once

#include "collision/shapes/hull.h"

typedef enum {
  CS_PRIMITIVE_BOX,      /* The cube from -1 to 1 */
  CS_PRIMITIVE_ROUND,    /* The unit sphere, swept: a point, a sphere, an ellipsoid or a capsule */
  CS_PRIMITIVE_TRIANGLE, /* With corners at the origin, (1, 0, 0) and (0, 1, 0) */
  CS_PRIMITIVE_HULL,
} CsPrimitiveType;

typedef struct {
  CsTransform frame;
  CsPrimitiveType type;
  guint shape; /* The index of the shape that it was cooked from */
  union {
    CsVec3 sweep;       /* For a round one: from the first cap's centre to the second's, after @frame */
    const CsHull *hull; /* Not owned */
  };
} CsPrimitive;

CsPrimitive cs_primitive_box (const CsBox *box);

/* A radius of 0 is a point. */
CsPrimitive cs_primitive_sphere (CsVec3 center, float radius);
CsPrimitive cs_primitive_capsule (CsVec3 base, CsVec3 tip, float radius);
CsPrimitive cs_primitive_triangle (CsVec3 a, CsVec3 b, CsVec3 c);
CsPrimitive cs_primitive_hull (const CsHull *hull);

static inline CsPrimitive
cs_primitive_place (const CsPrimitive *primitive, const CsTransform *placement)
{
  CsPrimitive placed = *primitive;

  placed.frame = cs_transform_compose (placement, &primitive->frame);
  if (primitive->type == CS_PRIMITIVE_ROUND)
    placed.sweep = cs_transform_vector (placement, primitive->sweep);
  return placed;
}

CsAabb cs_primitive_bounds (const CsPrimitive *primitive);
