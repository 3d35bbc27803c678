/* Axis-aligned bounds. */
#pragma once

#include "collision/math/transform.h"

typedef struct {
  CsVec3 min;
  CsVec3 max;
} CsAabb;

/* Holds nothing, overlaps nothing, and leaves a union unchanged. */
#define CS_AABB_EMPTY ((CsAabb){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

static inline gboolean
cs_aabb_is_empty (CsAabb a)
{
  return !(a.min.x <= a.max.x);
}

static inline gboolean
cs_aabb_is_finite (CsAabb a)
{
  return cs_vec3_is_finite (a.min) && cs_vec3_is_finite (a.max);
}

static inline CsAabb
cs_aabb_around (CsVec3 center, CsVec3 half)
{
  return (CsAabb){ cs_vec3_sub (center, half), cs_vec3_add (center, half) };
}

static inline CsVec3
cs_aabb_center (CsAabb a)
{
  return cs_vec3_mul_add (cs_vec3_scale (a.min, 0.5f), a.max, 0.5f);
}

static inline CsVec3
cs_aabb_half (CsAabb a)
{
  return cs_vec3_mul_add (cs_vec3_scale (a.max, 0.5f), a.min, -0.5f);
}

/* The map from the cube that spans -1 to 1 onto @a, followed by @placement. */
static inline CsTransform
cs_aabb_frame (CsAabb a, const CsTransform *placement)
{
  CsTransform frame = cs_transform_scaling (cs_aabb_half (a));

  frame.origin = cs_aabb_center (a);
  return cs_transform_compose (placement, &frame);
}

static inline CsAabb
cs_aabb_add_point (CsAabb a, CsVec3 point)
{
  return (CsAabb){ cs_vec3_min (a.min, point), cs_vec3_max (a.max, point) };
}

static inline CsAabb
cs_aabb_union (CsAabb a, CsAabb b)
{
  return (CsAabb){ cs_vec3_min (a.min, b.min), cs_vec3_max (a.max, b.max) };
}

/* It is inside out if they do not overlap. */
static inline CsAabb
cs_aabb_intersection (CsAabb a, CsAabb b)
{
  return (CsAabb){ cs_vec3_max (a.min, b.min), cs_vec3_min (a.max, b.max) };
}

static inline CsAabb
cs_aabb_grow (CsAabb a, float margin)
{
  return (CsAabb){ cs_vec3_sub (a.min, cs_vec3_splat (margin)), cs_vec3_add (a.max, cs_vec3_splat (margin)) };
}

static inline CsAabb
cs_aabb_moved (CsAabb a, CsVec3 move)
{
  return (CsAabb){ cs_vec3_add (a.min, move), cs_vec3_add (a.max, move) };
}

/* The sum of the areas of its sides. */
static inline float
cs_aabb_area (CsAabb a)
{
  CsVec3 half = cs_aabb_half (a);

  return cs_aabb_is_empty (a) ? 0 : 8 * cs_vec3_dot (half, cs_vec3 (half.y, half.z, half.x));
}

/* Boxes that only touch count as overlapping. */
static inline gboolean
cs_aabb_overlaps (CsAabb a, CsAabb b)
{
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
         a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/* How far @inner reaches beyond @outer on its worst side; negative when it stays inside. */
static inline float
cs_aabb_protrusion (CsAabb outer, CsAabb inner)
{
  return cs_vec3_largest (
    cs_vec3_max (cs_vec3_sub (outer.min, inner.min), cs_vec3_sub (inner.max, outer.max)));
}

/* Bounds of the transformed box, which are loose for its contents unless @t is aligned. */
static inline CsAabb
cs_aabb_transform (CsAabb a, const CsTransform *t)
{
  CsAabb result = { t->origin, t->origin };

  if (cs_aabb_is_empty (a))
    return a;
  for (int i = 0; i < 3; i++) {
    CsVec3 from = cs_vec3_scale (t->axes[i], cs_vec3_get (a.min, i));
    CsVec3 to = cs_vec3_scale (t->axes[i], cs_vec3_get (a.max, i));

    result.min = cs_vec3_add (result.min, cs_vec3_min (from, to));
    result.max = cs_vec3_add (result.max, cs_vec3_max (from, to));
  }
  return result;
}
