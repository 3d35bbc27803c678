/* A runtime collider: shapes cooked into primitives under a tree. It is in its own space, so that it can be
 * placed any number of times. */
#pragma once

#include "collision/query/ray-cast.h"
#include "collision/query/tree-query.h"
#include "collision/shapes/shape.h"

/* Counted by reference and never changed, so any thread may query it. */
typedef struct {
  guint n_shapes; /* How many shapes it was made from, which CsPrimitive.shape indexes */
  CsPrimitive *primitives;
  guint n_primitives;
  CsTree tree;
  CsAabb bounds;
  CsHull **hulls; /* Owned; the hull primitives point to them */
  guint n_hulls;
} CsCollider;

/* Leaves out the shapes that are not usable under @rules. Returns NULL if that is all of them. */
CsCollider *cs_collider_new (const CsShape *shapes, guint n_shapes, CsShapeRules rules);
CsCollider *cs_collider_ref (CsCollider *collider);
void cs_collider_unref (CsCollider *collider);

/* Casts @ray, in world space, at @collider under @placement. Returns the nearest primitive and sets @hit, or
 * returns NULL for a miss. */
const CsPrimitive *cs_collider_cast_ray (const CsCollider *collider, const CsTransform *placement, CsRay ray,
                                         float max_distance, CsHit *hit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCollider, cs_collider_unref)
