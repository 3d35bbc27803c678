/* Rays against primitives. */
#pragma once

#include "collision/shapes/primitive.h"

typedef struct {
  float distance; /* Along the ray or the motion, in lengths of its direction */
  CsVec3 normal;  /* Of the surface that was met, pointing out of it; zero when the cast starts inside */
} CsHit;

/* Returns whether @ray meets @primitive within @max_distance, and only then sets @hit. A ray that starts
 * inside hits at 0. Triangles are hit from both sides; solids with a singular transform are missed. */
gboolean cs_primitive_cast_ray (const CsPrimitive *primitive, CsRay ray, float max_distance, CsHit *hit);
