/* What GJK and EPA share: the Minkowski difference, which is the set of differences between the points of two
 * primitives, which holds the origin exactly when they overlap. Both algorithms subtract nearly equal
 * numbers, so they work in doubles. */
#pragma once

#include "collision/shapes/primitive.h"

typedef struct {
  double x, y, z;
} CsVec3d;

static inline CsVec3d
cs_vec3d_from (CsVec3 v)
{
  return (CsVec3d){ v.x, v.y, v.z };
}

static inline CsVec3
cs_vec3_from (CsVec3d v)
{
  return cs_vec3 ((float) v.x, (float) v.y, (float) v.z);
}

/* @a + @b * @factor */
static inline CsVec3d
cs_vec3d_mul_add (CsVec3d a, CsVec3d b, double factor)
{
  return (CsVec3d){ a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor };
}

static inline CsVec3d
cs_vec3d_sub (CsVec3d a, CsVec3d b)
{
  return cs_vec3d_mul_add (a, b, -1);
}

static inline CsVec3d
cs_vec3d_scale (CsVec3d v, double factor)
{
  return (CsVec3d){ v.x * factor, v.y * factor, v.z * factor };
}

static inline double
cs_vec3d_dot (CsVec3d a, CsVec3d b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline CsVec3d
cs_vec3d_cross (CsVec3d a, CsVec3d b)
{
  return (CsVec3d){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline CsVec3d
cs_vec3d_normalize (CsVec3d v)
{
  double length = sqrt (cs_vec3d_dot (v, v));

  return length > 0 ? cs_vec3d_scale (v, 1 / length) : v;
}

/* The Minkowski difference of two primitives, which it borrows. Spheres and capsules take part as a point or
 * a segment with a radius around it, which keeps them exact. */
typedef struct {
  const CsPrimitive *primitives[2];
  double radii[2];
  CsVec3d offsets[2]; /* Of each primitive's origin from the first's */
  double size;        /* A length that tolerances are relative to */
} CsDifference;

typedef struct {
  CsVec3d point;    /* The first primitive's point less the second's */
  CsVec3d on_first; /* The first primitive's point, from its origin */
} CsSupport;

typedef struct {
  CsSupport corners[4];
  int n_corners;
} CsSimplex;

CsDifference cs_difference (const CsPrimitive *first, const CsPrimitive *second);

/* The point of the difference that is furthest in @direction. */
CsSupport cs_difference_support (const CsDifference *difference, CsVec3d direction);

/* The point of @simplex that is nearest the origin. Corners that it does not need are dropped, so four remain
 * only if they surround the origin. */
CsSupport cs_simplex_reduce (CsSimplex *simplex);
