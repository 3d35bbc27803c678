/* Queries between two placed colliders: overlap, distance and shape casts, in the world's units. */
#pragma once

#include "collision/query/collider.h"
#include "collision/query/contact.h"

typedef struct {
  const CsCollider *collider;
  CsTransform transform;
} CsPlacedCollider;

/* Two primitives, by their indices in the first collider and in the second. */
typedef struct {
  guint primitives[2];
  float depth;
} CsOverlap;

/* Returns whether to go on. */
typedef gboolean (*CsOverlapFunc) (CsOverlap overlap, gpointer user_data);

/* Visits every two primitives that meet, in an order that depends on nothing but @a and @b. */
void cs_pair_foreach_overlap (const CsPlacedCollider *a, const CsPlacedCollider *b, CsOverlapFunc func,
                              gpointer user_data);

/* Returns whether they meet, and only then sets @deepest. */
gboolean cs_pair_overlap (const CsPlacedCollider *a, const CsPlacedCollider *b, CsOverlap *deepest);

/* The contact, in the world, of the two primitives that @overlap names. */
CsContact cs_pair_describe (const CsPlacedCollider *a, const CsPlacedCollider *b, CsOverlap overlap);

/* The width of the narrowest gap between them; 0 if they meet, and @max_gap if it is no narrower. */
float cs_pair_gap (const CsPlacedCollider *a, const CsPlacedCollider *b, float max_gap);

/* Moves @moving along @direction until it touches @target. Returns whether it does within @max_distance, and
 * only then sets @hit, with the normal of @target. If they meet already, that is a hit at 0. */
gboolean cs_pair_cast (const CsPlacedCollider *moving, CsVec3 direction, float max_distance,
                       const CsPlacedCollider *target, CsHit *hit);
