#include "collision/query/ray-cast.h"

/* The part of a ray that lies behind every plane seen so far. */
typedef struct {
  CsHit enter;
  float leave;
} Span;

static gboolean
clip_span (Span *span, CsRay ray, CsPlane plane)
{
  float height = cs_plane_distance (plane, ray.origin);
  float slope = cs_vec3_dot (plane.normal, ray.direction);

  if (slope == 0)
    return height <= 0;
  if (slope > 0)
    span->leave = fminf (span->leave, -height / slope);
  else if (-height / slope > span->enter.distance)
    span->enter = (CsHit){ -height / slope, plane.normal };
  return span->enter.distance <= span->leave;
}

static gboolean
cast_cube (CsRay ray, Span *span)
{
  for (int axis = 0; axis < 3; axis++) {
    if (!clip_span (span, ray, (CsPlane){ cs_vec3_unit (axis), -1 }) ||
        !clip_span (span, ray, (CsPlane){ cs_vec3_neg (cs_vec3_unit (axis)), -1 }))
      return FALSE;
  }
  return TRUE;
}

static gboolean
cast_hull (const CsHull *hull, CsRay ray, Span *span)
{
  for (guint i = 0; i < hull->n_faces; i++) {
    if (!clip_span (span, ray, hull->faces[i].plane))
      return FALSE;
  }
  return TRUE;
}

/* When a point that starts at @offset and moves by @velocity first is within 1 of the origin; else infinity.
 * Measuring from the closest approach avoids the cancellation of the usual discriminant. */
static float
enter_unit_ball (CsVec3 offset, CsVec3 velocity)
{
  float speed2 = cs_vec3_dot (velocity, velocity);
  float closest = speed2 > 0 ? -cs_vec3_dot (offset, velocity) / speed2 : 0;
  CsVec3 nearest = cs_vec3_mul_add (offset, velocity, closest);
  float room = 1 - cs_vec3_dot (nearest, nearest);

  if (cs_vec3_dot (offset, offset) <= 1)
    return 0;
  return closest > 0 && room >= 0 ? fmaxf (closest - sqrtf (room / speed2), 0) : INFINITY;
}

static gboolean
cast_capsule (CsVec3 sweep, CsRay ray, Span *span)
{
  float length = cs_vec3_length (sweep);
  CsVec3 axis = cs_vec3_normalize (sweep);
  float side = enter_unit_ball (cs_vec3_mul_add (ray.origin, axis, -cs_vec3_dot (ray.origin, axis)),
                                cs_vec3_mul_add (ray.direction, axis, -cs_vec3_dot (ray.direction, axis)));
  float t = fminf (enter_unit_ball (ray.origin, ray.direction),
                   enter_unit_ball (cs_vec3_sub (ray.origin, sweep), ray.direction));
  float height = cs_vec3_dot (cs_ray_at (ray, side), axis);

  if (height >= 0 && height <= length)
    t = fminf (t, side);
  if (isinf (t) || t > span->leave)
    return FALSE;
  if (t > 0) {
    height = cs_vec3_dot (cs_ray_at (ray, t), axis);
    span->enter = (CsHit){ t, cs_vec3_mul_add (cs_ray_at (ray, t), axis, -CLAMP (height, 0, length)) };
  }
  return TRUE;
}

/* Möller and Trumbore, "Fast, Minimum Storage Ray-Triangle Intersection" (1997). */
static gboolean
cast_triangle (const CsTransform *frame, CsRay ray, float max_distance, CsHit *hit)
{
  const float slack = 1e-6f; /* Keeps rays from slipping between neighbours */
  CsVec3 normal = cs_vec3_cross (frame->axes[0], frame->axes[1]);
  CsVec3 offset = cs_vec3_sub (ray.origin, frame->origin);
  CsVec3 moment = cs_vec3_cross (offset, ray.direction);
  float facing = -cs_vec3_dot (ray.direction, normal);
  float u, v, t;

  if (facing == 0)
    return FALSE;
  u = cs_vec3_dot (frame->axes[1], moment) / facing;
  v = -cs_vec3_dot (frame->axes[0], moment) / facing;
  t = cs_vec3_dot (offset, normal) / facing;
  if (!(u >= -slack && v >= -slack && u + v <= 1 + slack && t >= 0 && t <= max_distance))
    return FALSE;
  *hit = (CsHit){ t, cs_vec3_normalize (facing > 0 ? normal : cs_vec3_neg (normal)) };
  return TRUE;
}

gboolean
cs_primitive_cast_ray (const CsPrimitive *primitive, CsRay ray, float max_distance, CsHit *hit)
{
  Span span = { .leave = max_distance };
  CsTransform inverse;
  gboolean met;

  if (primitive->type == CS_PRIMITIVE_TRIANGLE)
    return cast_triangle (&primitive->frame, ray, max_distance, hit);
  if (!cs_transform_invert (&primitive->frame, &inverse))
    return FALSE;

  /* An affine map keeps distances along a ray, so the unit shape gives the answer. */
  ray = (CsRay){ cs_transform_vector (&inverse, cs_vec3_sub (ray.origin, primitive->frame.origin)),
                 cs_transform_vector (&inverse, ray.direction) };
  if (primitive->type == CS_PRIMITIVE_BOX)
    met = cast_cube (ray, &span);
  else if (primitive->type == CS_PRIMITIVE_HULL)
    met = cast_hull (primitive->hull, ray, &span);
  else
    met = cast_capsule (cs_transform_vector (&inverse, primitive->sweep), ray, &span);

  if (met)
    *hit = (CsHit){ span.enter.distance,
                    cs_vec3_normalize (cs_transform_transposed (&inverse, span.enter.normal)) };
  return met;
}
