/* Vectors, rays and planes in single precision. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
  float x, y, z;
} CsVec3;

static inline CsVec3
cs_vec3 (float x, float y, float z)
{
  return (CsVec3){ x, y, z };
}

static inline CsVec3
cs_vec3_splat (float value)
{
  return cs_vec3 (value, value, value);
}

/* @axis is 0, 1 or 2 for X, Y or Z. */
static inline CsVec3
cs_vec3_unit (int axis)
{
  return cs_vec3 ((float) (axis == 0), (float) (axis == 1), (float) (axis == 2));
}

static inline float
cs_vec3_get (CsVec3 v, int axis)
{
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

/* @v with one coordinate replaced. */
static inline CsVec3
cs_vec3_with (CsVec3 v, int axis, float value)
{
  return cs_vec3 (axis == 0 ? value : v.x, axis == 1 ? value : v.y, axis == 2 ? value : v.z);
}

static inline CsVec3
cs_vec3_add (CsVec3 a, CsVec3 b)
{
  return cs_vec3 (a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline CsVec3
cs_vec3_sub (CsVec3 a, CsVec3 b)
{
  return cs_vec3 (a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline CsVec3
cs_vec3_scale (CsVec3 v, float factor)
{
  return cs_vec3 (v.x * factor, v.y * factor, v.z * factor);
}

/* Multiplies coordinate by coordinate. */
static inline CsVec3
cs_vec3_mul (CsVec3 a, CsVec3 b)
{
  return cs_vec3 (a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline CsVec3
cs_vec3_neg (CsVec3 v)
{
  return cs_vec3 (-v.x, -v.y, -v.z);
}

/* @a + @b * @factor */
static inline CsVec3
cs_vec3_mul_add (CsVec3 a, CsVec3 b, float factor)
{
  return cs_vec3_add (a, cs_vec3_scale (b, factor));
}

static inline float
cs_vec3_dot (CsVec3 a, CsVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline CsVec3
cs_vec3_cross (CsVec3 a, CsVec3 b)
{
  return cs_vec3 (a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float
cs_vec3_length (CsVec3 v)
{
  return sqrtf (cs_vec3_dot (v, v));
}

static inline float
cs_vec3_distance (CsVec3 a, CsVec3 b)
{
  return cs_vec3_length (cs_vec3_sub (a, b));
}

/* The zero vector stays zero. */
static inline CsVec3
cs_vec3_normalize (CsVec3 v)
{
  float length = cs_vec3_length (v);

  return length > 0 ? cs_vec3 (v.x / length, v.y / length, v.z / length) : v;
}

static inline CsVec3
cs_vec3_abs (CsVec3 v)
{
  return cs_vec3 (fabsf (v.x), fabsf (v.y), fabsf (v.z));
}

static inline CsVec3
cs_vec3_min (CsVec3 a, CsVec3 b)
{
  return cs_vec3 (MIN (a.x, b.x), MIN (a.y, b.y), MIN (a.z, b.z));
}

static inline CsVec3
cs_vec3_max (CsVec3 a, CsVec3 b)
{
  return cs_vec3 (MAX (a.x, b.x), MAX (a.y, b.y), MAX (a.z, b.z));
}

/* Rounds each coordinate to a multiple of 1 / @steps, and never to minus zero. */
static inline CsVec3
cs_vec3_round (CsVec3 v, float steps)
{
  return cs_vec3 (roundf (v.x * steps) / steps + 0.0f, roundf (v.y * steps) / steps + 0.0f,
                  roundf (v.z * steps) / steps + 0.0f);
}

static inline float
cs_vec3_smallest (CsVec3 v)
{
  float xy = MIN (v.x, v.y);

  return MIN (xy, v.z);
}

static inline float
cs_vec3_largest (CsVec3 v)
{
  float xy = MAX (v.x, v.y);

  return MAX (xy, v.z);
}

static inline gboolean
cs_vec3_equal (CsVec3 a, CsVec3 b)
{
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline gboolean
cs_vec3_is_finite (CsVec3 v)
{
  return isfinite (v.x) && isfinite (v.y) && isfinite (v.z);
}

/* Some unit vector at right angles to @v. */
static inline CsVec3
cs_vec3_perpendicular (CsVec3 v)
{
  return cs_vec3_normalize (cs_vec3_cross (v, cs_vec3_unit (fabsf (v.x) > fabsf (v.y) ? 1 : 0)));
}

/* Of the six directions along the axes, the one nearest to @v. */
static inline CsVec3
cs_vec3_nearest_axis (CsVec3 v)
{
  CsVec3 size = cs_vec3_abs (v);
  int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;

  return cs_vec3_scale (cs_vec3_unit (axis), cs_vec3_get (v, axis) < 0 ? -1 : 1);
}

/* The points origin + t * direction for t >= 0. Distances along a ray are in lengths of @direction. */
typedef struct {
  CsVec3 origin;
  CsVec3 direction;
} CsRay;

static inline CsVec3
cs_ray_at (CsRay ray, float t)
{
  return cs_vec3_mul_add (ray.origin, ray.direction, t);
}

/* The points where normal . x + d = 0. Behind the plane, that sum is negative. */
typedef struct {
  CsVec3 normal;
  float d;
} CsPlane;

static inline float
cs_plane_distance (CsPlane plane, CsVec3 point)
{
  return cs_vec3_dot (plane.normal, point) + plane.d;
}
