/* The moves that a search tries: those that end near a straight line from the start. */
#pragma once

#include "collision/math/aabb.h"

typedef struct {
  float radius;
  CsVec3 along; /* The line's other end; zero for a search in all directions alike */
} CsReach;

static inline gboolean
cs_reach_has (CsReach reach, CsVec3 move)
{
  float share = cs_vec3_dot (move, reach.along) / fmaxf (cs_vec3_dot (reach.along, reach.along), G_MINFLOAT);

  return cs_vec3_distance (move, cs_vec3_scale (reach.along, CLAMP (share, 0, 1))) <= reach.radius;
}

/* The bounds of all places that such a move takes @bounds to. */
static inline CsAabb
cs_reach_sweep (CsReach reach, CsAabb bounds)
{
  return cs_aabb_grow (cs_aabb_union (bounds, cs_aabb_moved (bounds, reach.along)), reach.radius);
}
