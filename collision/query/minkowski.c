#include "collision/query/minkowski.h"

/* The radius of a round primitive whose transform leaves it a sphere or a capsule. Otherwise 0, and the
 * support function covers the whole shape. */
static double
round_radius (const CsPrimitive *primitive)
{
  const CsVec3 *axes = primitive->frame.axes;
  double squared = cs_vec3d_dot (cs_vec3d_from (axes[0]), cs_vec3d_from (axes[0]));

  if (primitive->type != CS_PRIMITIVE_ROUND)
    return 0;
  for (int i = 0; i < 3; i++) {
    if (fabs (cs_vec3d_dot (cs_vec3d_from (axes[i]), cs_vec3d_from (axes[i])) - squared) > 1e-5 * squared ||
        fabs (cs_vec3d_dot (cs_vec3d_from (axes[i]), cs_vec3d_from (axes[(i + 1) % 3]))) > 1e-5 * squared)
      return 0;
  }
  return sqrt (squared);
}

CsDifference
cs_difference (const CsPrimitive *first, const CsPrimitive *second)
{
  CsDifference difference = {
    .primitives = { first, second },
    .radii = { round_radius (first), round_radius (second) },
    .offsets[1] = cs_vec3d_sub (cs_vec3d_from (second->frame.origin), cs_vec3d_from (first->frame.origin)),
  };

  difference.size = sqrt (cs_vec3d_dot (difference.offsets[1], difference.offsets[1])) +
                    cs_vec3_largest (cs_aabb_half (cs_primitive_bounds (first))) +
                    cs_vec3_largest (cs_aabb_half (cs_primitive_bounds (second)));
  return difference;
}

static CsVec3d
furthest_corner (const CsHull *hull, CsVec3d direction)
{
  CsVec3d best = cs_vec3d_from (hull->points[0]);

  for (guint i = 1; i < hull->n_points; i++) {
    if (cs_vec3d_dot (cs_vec3d_from (hull->points[i]), direction) > cs_vec3d_dot (best, direction))
      best = cs_vec3d_from (hull->points[i]);
  }
  return best;
}

static CsVec3d
unit_support (const CsPrimitive *primitive, double radius, CsVec3d d)
{
  switch (primitive->type) {
  case CS_PRIMITIVE_BOX:
    return (CsVec3d){ d.x < 0 ? -1 : 1, d.y < 0 ? -1 : 1, d.z < 0 ? -1 : 1 };
  case CS_PRIMITIVE_ROUND:
    return radius > 0 ? (CsVec3d){ 0 } : cs_vec3d_normalize (d);
  case CS_PRIMITIVE_TRIANGLE:
    return (CsVec3d){ d.x > 0 && d.x >= d.y, d.y > 0 && d.y > d.x, 0 };
  case CS_PRIMITIVE_HULL:
    return furthest_corner (primitive->hull, d);
  }
  g_assert_not_reached ();
}

static CsVec3d
support (const CsDifference *difference, int which, CsVec3d direction)
{
  const CsPrimitive *primitive = difference->primitives[which];
  const CsVec3d axes[] = { cs_vec3d_from (primitive->frame.axes[0]), cs_vec3d_from (primitive->frame.axes[1]),
                           cs_vec3d_from (primitive->frame.axes[2]) };
  CsVec3d local = { cs_vec3d_dot (axes[0], direction), cs_vec3d_dot (axes[1], direction),
                    cs_vec3d_dot (axes[2], direction) };
  CsVec3d unit = unit_support (primitive, difference->radii[which], local);
  CsVec3d point = cs_vec3d_mul_add (difference->offsets[which], axes[0], unit.x);

  point = cs_vec3d_mul_add (cs_vec3d_mul_add (point, axes[1], unit.y), axes[2], unit.z);
  if (primitive->type == CS_PRIMITIVE_ROUND && cs_vec3d_dot (cs_vec3d_from (primitive->sweep), direction) > 0)
    point = cs_vec3d_mul_add (point, cs_vec3d_from (primitive->sweep), 1);
  return point;
}

CsSupport
cs_difference_support (const CsDifference *difference, CsVec3d direction)
{
  CsVec3d on_first = support (difference, 0, direction);

  return (CsSupport){ cs_vec3d_sub (on_first, support (difference, 1, cs_vec3d_scale (direction, -1))),
                      on_first };
}

/* Sets the weights of the corners at the point of their line, plane or space that is nearest the origin.
 * Returns FALSE if that point lies outside them, or if they are too flat to tell. */
static gboolean
project_origin (const CsSimplex *simplex, double weights[4])
{
  const int n = simplex->n_corners;
  CsVec3d base = simplex->corners[0].point, edges[3] = { 0 }, normal;
  double measure = 1, scale = 1;

  for (int i = 1; i < n; i++) {
    edges[i - 1] = cs_vec3d_sub (simplex->corners[i].point, base);
    scale *= cs_vec3d_dot (edges[i - 1], edges[i - 1]);
  }
  normal = cs_vec3d_cross (edges[0], edges[1]);
  if (n == 2) {
    measure = scale;
    weights[1] = -cs_vec3d_dot (base, edges[0]);
  } else if (n > 2) {
    /* Cramer's rule. A triangle's normal serves as its third edge. */
    CsVec3d third = n == 4 ? edges[2] : normal;

    measure = cs_vec3d_dot (normal, third);
    weights[1] = -cs_vec3d_dot (base, cs_vec3d_cross (edges[1], third));
    weights[2] = -cs_vec3d_dot (base, cs_vec3d_cross (third, edges[0]));
    weights[3] = -cs_vec3d_dot (base, normal);
  }
  if (!((n == 4 ? measure * measure : measure) > 1e-20 * scale))
    return FALSE;

  weights[0] = 1;
  for (int i = 1; i < n; i++) {
    weights[i] /= measure;
    weights[0] -= weights[i];
    if (weights[i] < 0)
      return FALSE;
  }
  return weights[0] >= 0;
}

/* It tries the whole simplex, and failing that each of its sides. That is more work than sorting the origin
 * into regions, but has no special cases for simplices that have collapsed. */
CsSupport
cs_simplex_reduce (CsSimplex *simplex)
{
  const CsSimplex whole = *simplex;
  CsSupport nearest = { 0 };
  double weights[4] = { 0 }, least = INFINITY;

  if (whole.n_corners == 1)
    return whole.corners[0];
  if (project_origin (&whole, weights)) {
    for (int i = 0; i < whole.n_corners; i++) {
      nearest.point = cs_vec3d_mul_add (nearest.point, whole.corners[i].point, weights[i]);
      nearest.on_first = cs_vec3d_mul_add (nearest.on_first, whole.corners[i].on_first, weights[i]);
    }
    return nearest;
  }

  for (int left_out = 0; left_out < whole.n_corners; left_out++) {
    CsSimplex side = whole;
    CsSupport found;

    side.corners[left_out] = side.corners[--side.n_corners];
    found = cs_simplex_reduce (&side);
    if (left_out == 0 || cs_vec3d_dot (found.point, found.point) < least) {
      least = cs_vec3d_dot (found.point, found.point);
      nearest = found;
      *simplex = side;
    }
  }
  return nearest;
}
