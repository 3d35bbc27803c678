/* What GJK and EPA share: the set of differences between the points of two primitives, which holds the origin
 * exactly when they overlap. Both algorithms subtract nearly equal numbers, so they work in doubles. */
#pragma once

#include "collision/shapes/primitive.h"

typedef struct {
  double x, y, z;
} CsWide;

static inline CsWide
cs_wide (CsVec3 v)
{
  return (CsWide){ v.x, v.y, v.z };
}

static inline CsVec3
cs_narrow (CsWide v)
{
  return cs_vec3 ((float) v.x, (float) v.y, (float) v.z);
}

/* @a + @b * @factor */
static inline CsWide
cs_wide_mul_add (CsWide a, CsWide b, double factor)
{
  return (CsWide){ a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor };
}

static inline CsWide
cs_wide_sub (CsWide a, CsWide b)
{
  return cs_wide_mul_add (a, b, -1);
}

static inline CsWide
cs_wide_scale (CsWide v, double factor)
{
  return (CsWide){ v.x * factor, v.y * factor, v.z * factor };
}

static inline double
cs_wide_dot (CsWide a, CsWide b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline CsWide
cs_wide_cross (CsWide a, CsWide b)
{
  return (CsWide){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline CsWide
cs_wide_normalize (CsWide v)
{
  double length = sqrt (cs_wide_dot (v, v));

  return length > 0 ? cs_wide_scale (v, 1 / length) : v;
}

/* Spheres and capsules take part as a point or a segment with a radius around it, which keeps them exact. */
typedef struct {
  const CsPrimitive *primitives[2];
  double radii[2];
  CsWide offsets[2]; /* Of each primitive's origin from the first's */
  double size;       /* A length that tolerances are relative to */
} CsDifference;

typedef struct {
  CsWide point;    /* The first primitive's point less the second's */
  CsWide on_first; /* The former, from the first's origin */
} CsSupport;

typedef struct {
  CsSupport corners[4];
  int n_corners;
} CsSimplex;

CsDifference cs_difference (const CsPrimitive *first, const CsPrimitive *second);

/* The point of the difference that is furthest in @direction. */
CsSupport cs_difference_support (const CsDifference *difference, CsWide direction);

/* The point of @simplex that is nearest the origin. Corners that it does not need are dropped, so four remain
 * only if they surround the origin. */
CsSupport cs_simplex_reduce (CsSimplex *simplex);
