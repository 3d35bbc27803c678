/* A runtime collider: the usable shapes of a description, cooked into primitives under a tree. It is in the
 * actor's own space, so that every actor with that description can share it. */
#pragma once

#include "collision/query/ray-cast.h"
#include "collision/query/tree-query.h"
#include "collision/scene/collider-desc.h"

/* Counted by reference and never changed, so any thread may query it. */
typedef struct {
  CsColliderDesc *desc;
  CsPrimitive *primitives;
  guint n_primitives;
  CsTree tree;
  CsAabb bounds;
  CsHull **hulls; /* Those that the primitives point to */
  guint n_hulls;
} CsCollider;

/* Returns NULL when no shape of @desc is usable. */
CsCollider *cs_collider_new (CsColliderDesc *desc);
CsCollider *cs_collider_ref (CsCollider *collider);
void cs_collider_unref (CsCollider *collider);

/* The nearest hit of a ray in the world on the placed collider. Returns the primitive, or NULL for a miss. */
const CsPrimitive *cs_collider_cast_ray (const CsCollider *collider, const CsTransform *placement, CsRay ray,
                                         float max_distance, CsHit *hit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCollider, cs_collider_unref)
