/* Narrow-phase queries between any two primitives: penetration, distance and shape casts. Touching counts as
 * meeting. */
#pragma once

#include "collision/query/ray-cast.h"

typedef struct {
  float depth;   /* The shortest move that parts them. Zero when they touch, and minus the gap when apart */
  CsVec3 normal; /* From the first towards the second: the way in which the second moves to part them */
  CsVec3 point;  /* Midway between their deepest or nearest points */
} CsContact;

CsContact cs_primitive_contact (const CsPrimitive *a, const CsPrimitive *b);

/* The contact's depth if they meet, else some negative number. For two boxes it is far quicker. */
float cs_primitive_depth (const CsPrimitive *a, const CsPrimitive *b);

/* Moves @moving along @direction until it touches @target. Returns whether it does within @max_distance, and
 * only then sets @hit, with the normal of @target. If they meet already, that is a hit at 0. */
gboolean cs_primitive_cast (const CsPrimitive *moving, CsVec3 direction, float max_distance,
                            const CsPrimitive *target, CsHit *hit);
