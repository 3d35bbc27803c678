/* Affine maps. They may scale, shear and mirror, as LDraw's matrices do. */
#pragma once

#include "collision/math/vec3.h"

typedef struct {
  CsVec3 axes[3]; /* Where X, Y and Z go: the matrix's columns */
  CsVec3 origin;
} CsTransform;

#define CS_TRANSFORM_IDENTITY ((CsTransform){ .axes = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } })

static inline CsVec3
cs_transform_vector (const CsTransform *t, CsVec3 v)
{
  return cs_vec3_mul_add (cs_vec3_mul_add (cs_vec3_scale (t->axes[0], v.x), t->axes[1], v.y), t->axes[2],
                          v.z);
}

static inline CsVec3
cs_transform_lengths (const CsTransform *t)
{
  return cs_vec3 (cs_vec3_length (t->axes[0]), cs_vec3_length (t->axes[1]), cs_vec3_length (t->axes[2]));
}

static inline CsVec3
cs_transform_point (const CsTransform *t, CsVec3 p)
{
  return cs_vec3_add (cs_transform_vector (t, p), t->origin);
}

/* Multiplies @v by the transposed matrix, which gives its dot product with each axis. For a rotation, that is
 * the inverse. */
static inline CsVec3
cs_transform_transposed (const CsTransform *t, CsVec3 v)
{
  return cs_vec3 (cs_vec3_dot (t->axes[0], v), cs_vec3_dot (t->axes[1], v), cs_vec3_dot (t->axes[2], v));
}

/* First @inner, then @outer. */
static inline CsTransform
cs_transform_compose (const CsTransform *outer, const CsTransform *inner)
{
  return (CsTransform){
    .axes = { cs_transform_vector (outer, inner->axes[0]), cs_transform_vector (outer, inner->axes[1]),
              cs_transform_vector (outer, inner->axes[2]) },
    .origin = cs_transform_point (outer, inner->origin),
  };
}

/* Negative when @t mirrors. */
static inline float
cs_transform_determinant (const CsTransform *t)
{
  return cs_vec3_dot (t->axes[0], cs_vec3_cross (t->axes[1], t->axes[2]));
}

/* The half size of the bounds of the box from -@half to @half, after @t. */
static inline CsVec3
cs_transform_extent (const CsTransform *t, CsVec3 half)
{
  CsTransform absolute = { .axes = { cs_vec3_abs (t->axes[0]), cs_vec3_abs (t->axes[1]),
                                     cs_vec3_abs (t->axes[2]) } };

  return cs_transform_vector (&absolute, half);
}

CsTransform cs_transform_translation (CsVec3 offset);
CsTransform cs_transform_scaling (CsVec3 factors);

/* Anticlockwise about the unit vector @axis. Quarter turns are exact. */
CsTransform cs_transform_rotation (CsVec3 axis, float degrees);

/* The rotation Rx Ry Rz, from its angles in degrees, and back. A mirror counts as if its Z were reversed. */
CsTransform cs_transform_from_angles (CsVec3 degrees);
CsVec3 cs_transform_to_angles (const CsTransform *rotation);

/* The rotation for a quaternion, and back. @q is x, y, z and w, and need not be of unit length. */
CsTransform cs_transform_from_quaternion (const float q[4]);
void cs_transform_to_quaternion (const CsTransform *rotation, float q[4]);

/* Orthonormalizes @t by Gram-Schmidt, from its first axis. A mirror stays a mirror, and the origin stays. */
CsTransform cs_transform_straighten (const CsTransform *t);

/* Returns FALSE when @t is singular, or nearly so. */
gboolean cs_transform_invert (const CsTransform *t, CsTransform *inverse);

/* @plane after @t, with a unit normal. */
CsPlane cs_transform_plane (const CsTransform *t, CsPlane plane);

/* Whether @t maps each axis onto an axis, so that it maps bounds to exact bounds. */
gboolean cs_transform_is_aligned (const CsTransform *t);

/* Whether they differ by no more than rounding. */
gboolean cs_transform_is_near (const CsTransform *a, const CsTransform *b);

gboolean cs_transform_is_finite (const CsTransform *t);

static inline gboolean
cs_transform_equal (const CsTransform *a, const CsTransform *b)
{
  return cs_vec3_equal (a->origin, b->origin) && cs_vec3_equal (a->axes[0], b->axes[0]) &&
         cs_vec3_equal (a->axes[1], b->axes[1]) && cs_vec3_equal (a->axes[2], b->axes[2]);
}
