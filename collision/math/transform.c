#include "collision/math/transform.h"

CsTransform
cs_transform_translation (CsVec3 offset)
{
  CsTransform t = CS_TRANSFORM_IDENTITY;

  t.origin = offset;
  return t;
}

CsTransform
cs_transform_scaling (CsVec3 factors)
{
  return (CsTransform){ .axes = { { factors.x, 0, 0 }, { 0, factors.y, 0 }, { 0, 0, factors.z } } };
}

CsTransform
cs_transform_rotation (CsVec3 axis, float degrees)
{
  float sine = (float) sin (degrees * G_PI / 180);
  float cosine = (float) cos (degrees * G_PI / 180);
  CsTransform t = { 0 };

  if (fmodf (degrees, 90) == 0) {
    sine = roundf (sine);
    cosine = roundf (cosine);
  }

  /* Rodrigues' formula, applied to each unit vector. */
  for (int i = 0; i < 3; i++) {
    CsVec3 unit = cs_vec3_unit (i);
    CsVec3 turned = cs_vec3_mul_add (cs_vec3_scale (unit, cosine), cs_vec3_cross (axis, unit), sine);

    t.axes[i] = cs_vec3_mul_add (turned, axis, cs_vec3_get (axis, i) * (1 - cosine));
  }
  return t;
}

/* The columns of the inverse's transpose, times the determinant. */
static CsTransform
cofactors (const CsTransform *t)
{
  return (CsTransform){ .axes = { cs_vec3_cross (t->axes[1], t->axes[2]),
                                  cs_vec3_cross (t->axes[2], t->axes[0]),
                                  cs_vec3_cross (t->axes[0], t->axes[1]) } };
}

gboolean
cs_transform_invert (const CsTransform *t, CsTransform *inverse)
{
  float determinant = cs_transform_determinant (t);
  float volume = cs_vec3_length (t->axes[0]) * cs_vec3_length (t->axes[1]) * cs_vec3_length (t->axes[2]);
  CsTransform rows = cofactors (t);
  CsTransform result = { 0 };

  if (!(fabsf (determinant) > 1e-6f * volume))
    return FALSE;

  for (int i = 0; i < 3; i++)
    result.axes[i] = cs_vec3_scale (cs_transform_transposed (&rows, cs_vec3_unit (i)), 1 / determinant);
  result.origin = cs_vec3_neg (cs_transform_vector (&result, t->origin));
  *inverse = result;
  return cs_transform_is_finite (inverse);
}

CsPlane
cs_transform_plane (const CsTransform *t, CsPlane plane)
{
  CsTransform normals = cofactors (t);
  CsVec3 normal = cs_vec3_normalize (cs_transform_vector (&normals, plane.normal));
  CsVec3 point = cs_vec3_scale (plane.normal, -plane.d / cs_vec3_dot (plane.normal, plane.normal));

  if (cs_transform_determinant (t) < 0)
    normal = cs_vec3_neg (normal);
  return (CsPlane){ normal, -cs_vec3_dot (normal, cs_transform_point (t, point)) };
}

gboolean
cs_transform_is_aligned (const CsTransform *t)
{
  const CsVec3 *a = t->axes;

  return (a[0].x != 0) + (a[1].x != 0) + (a[2].x != 0) <= 1 &&
         (a[0].y != 0) + (a[1].y != 0) + (a[2].y != 0) <= 1 &&
         (a[0].z != 0) + (a[1].z != 0) + (a[2].z != 0) <= 1;
}

gboolean
cs_transform_is_finite (const CsTransform *t)
{
  return cs_vec3_is_finite (t->axes[0]) && cs_vec3_is_finite (t->axes[1]) && cs_vec3_is_finite (t->axes[2]) &&
         cs_vec3_is_finite (t->origin);
}

CsTransform
cs_transform_from_angles (CsVec3 degrees)
{
  CsTransform result = CS_TRANSFORM_IDENTITY;

  for (int axis = 0; axis < 3; axis++) {
    CsTransform turn = cs_transform_rotation (cs_vec3_unit (axis), cs_vec3_get (degrees, axis));

    result = cs_transform_compose (&result, &turn);
  }
  return result;
}

CsVec3
cs_transform_to_angles (const CsTransform *rotation)
{
  CsVec3 x = rotation->axes[0], y = rotation->axes[1], z = cs_vec3_cross (x, y);
  double across = hypot ((double) x.x, y.x);

  /* Gimbal lock: at a quarter turn about Y, the X and Z rotations share an axis, and X takes the whole
   * angle. */
  double angles[] = { across > 1e-4 ? atan2 (-(double) z.y, z.z) : atan2 ((double) y.z, y.y),
                      atan2 (z.x, across), across > 1e-4 ? atan2 (-(double) y.x, x.x) : 0 };

  for (int axis = 0; axis < 3; axis++)
    angles[axis] = round (angles[axis] * 180e3 / G_PI) / 1e3 + 0.0;
  return cs_vec3 ((float) angles[0], (float) angles[1], (float) angles[2]);
}

CsTransform
cs_transform_straighten (const CsTransform *t)
{
  CsVec3 x = cs_vec3_normalize (t->axes[0]), y, z;

  if (!(cs_vec3_length (x) > 0.5f))
    x = cs_vec3_unit (0);
  y = cs_vec3_normalize (cs_vec3_cross (cs_vec3_cross (x, t->axes[1]), x));
  if (!(cs_vec3_length (y) > 0.5f))
    y = cs_vec3_perpendicular (x);
  z = cs_vec3_cross (x, y);
  return (CsTransform){ { x, y, cs_vec3_dot (z, t->axes[2]) < 0 ? cs_vec3_neg (z) : z }, t->origin };
}

/* Snaps a matrix entry to a whole number, so that a quarter turn is exact though its quaternion never is. */
static float
settle_entry (double value)
{
  return (float) (fabs (value - round (value)) < 2e-7 ? round (value) + 0.0 : value);
}

CsTransform
cs_transform_from_quaternion (const float q[4])
{
  double x = q[0], y = q[1], z = q[2], w = q[3], length = x * x + y * y + z * z + w * w,
         s = length != 0 ? 2 / length : 0;
  const double columns[3][3] = {
    { 1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w) },
    { s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w) },
    { s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y) },
  };
  CsTransform result = CS_TRANSFORM_IDENTITY;

  for (int i = 0; i < 3; i++)
    result.axes[i] =
      cs_vec3 (settle_entry (columns[i][0]), settle_entry (columns[i][1]), settle_entry (columns[i][2]));
  return result;
}

/* Each row is the quaternion times four of one of its components. The largest is the most accurate. */
void
cs_transform_to_quaternion (const CsTransform *rotation, float q[4])
{
  CsVec3 x = rotation->axes[0], y = rotation->axes[1], z = cs_vec3_cross (x, y);
  const double rows[4][4] = {
    { 1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y },
    { x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z },
    { x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x },
    { y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z },
  };
  int best = 3;

  for (int i = 0; i < 3; i++)
    best = rows[i][i] > rows[best][best] ? i : best;
  for (int i = 0; i < 4; i++)
    q[i] = (float) (rows[best][i] / (2 * sqrt (rows[best][best]))) + 0.0f;
}

gboolean
cs_transform_is_near (const CsTransform *a, const CsTransform *b)
{
  float error = cs_vec3_distance (a->origin, b->origin);

  for (int axis = 0; axis < 3; axis++)
    error += cs_vec3_distance (a->axes[axis], b->axes[axis]);
  return error < 2e-6f;
}
