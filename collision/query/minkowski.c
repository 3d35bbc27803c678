#include "collision/query/minkowski.h"

/* The radius, if the map leaves the sphere round; else 0, and the ellipsoid counts in full. */
static double
round_radius (const CsPrimitive *primitive)
{
  const CsVec3 *axes = primitive->frame.axes;
  double squared = cs_wide_dot (cs_wide (axes[0]), cs_wide (axes[0]));

  if (primitive->type != CS_PRIMITIVE_ROUND)
    return 0;
  for (int i = 0; i < 3; i++) {
    if (fabs (cs_wide_dot (cs_wide (axes[i]), cs_wide (axes[i])) - squared) > 1e-5 * squared ||
        fabs (cs_wide_dot (cs_wide (axes[i]), cs_wide (axes[(i + 1) % 3]))) > 1e-5 * squared)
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
    .offsets[1] = cs_wide_sub (cs_wide (second->frame.origin), cs_wide (first->frame.origin)),
  };

  difference.size = sqrt (cs_wide_dot (difference.offsets[1], difference.offsets[1])) +
                    cs_vec3_largest (cs_aabb_half (cs_primitive_bounds (first))) +
                    cs_vec3_largest (cs_aabb_half (cs_primitive_bounds (second)));
  return difference;
}

static CsWide
furthest_corner (const CsHull *hull, CsWide direction)
{
  CsWide best = cs_wide (hull->points[0]);

  for (guint i = 1; i < hull->n_points; i++) {
    if (cs_wide_dot (cs_wide (hull->points[i]), direction) > cs_wide_dot (best, direction))
      best = cs_wide (hull->points[i]);
  }
  return best;
}

static CsWide
unit_support (const CsPrimitive *primitive, double radius, CsWide d)
{
  switch (primitive->type) {
  case CS_PRIMITIVE_BOX:
    return (CsWide){ d.x < 0 ? -1 : 1, d.y < 0 ? -1 : 1, d.z < 0 ? -1 : 1 };
  case CS_PRIMITIVE_ROUND:
    return radius > 0 ? (CsWide){ 0 } : cs_wide_normalize (d);
  case CS_PRIMITIVE_TRIANGLE:
    return (CsWide){ d.x > 0 && d.x >= d.y, d.y > 0 && d.y > d.x, 0 };
  case CS_PRIMITIVE_HULL:
    return furthest_corner (primitive->hull, d);
  }
  g_assert_not_reached ();
}

static CsWide
support (const CsDifference *difference, int which, CsWide direction)
{
  const CsPrimitive *primitive = difference->primitives[which];
  const CsWide axes[] = { cs_wide (primitive->frame.axes[0]), cs_wide (primitive->frame.axes[1]),
                          cs_wide (primitive->frame.axes[2]) };
  CsWide local = { cs_wide_dot (axes[0], direction), cs_wide_dot (axes[1], direction),
                   cs_wide_dot (axes[2], direction) };
  CsWide unit = unit_support (primitive, difference->radii[which], local);
  CsWide point = cs_wide_mul_add (difference->offsets[which], axes[0], unit.x);

  point = cs_wide_mul_add (cs_wide_mul_add (point, axes[1], unit.y), axes[2], unit.z);
  if (primitive->type == CS_PRIMITIVE_ROUND && cs_wide_dot (cs_wide (primitive->sweep), direction) > 0)
    point = cs_wide_mul_add (point, cs_wide (primitive->sweep), 1);
  return point;
}

CsSupport
cs_difference_support (const CsDifference *difference, CsWide direction)
{
  CsWide on_first = support (difference, 0, direction);

  return (CsSupport){ cs_wide_sub (on_first, support (difference, 1, cs_wide_scale (direction, -1))),
                      on_first };
}

/* Sets the weights of the corners at the point of their line, plane or space that is nearest the origin.
 * Returns FALSE if that point lies outside them, or if they are too flat to tell. */
static gboolean
project_origin (const CsSimplex *simplex, double weights[4])
{
  const int n = simplex->n_corners;
  CsWide base = simplex->corners[0].point, edges[3] = { 0 }, normal;
  double measure = 1, scale = 1;

  for (int i = 1; i < n; i++) {
    edges[i - 1] = cs_wide_sub (simplex->corners[i].point, base);
    scale *= cs_wide_dot (edges[i - 1], edges[i - 1]);
  }
  normal = cs_wide_cross (edges[0], edges[1]);
  if (n == 2) {
    measure = scale;
    weights[1] = -cs_wide_dot (base, edges[0]);
  } else if (n > 2) {
    /* Cramer's rule. A triangle's normal serves as its third edge. */
    CsWide third = n == 4 ? edges[2] : normal;

    measure = cs_wide_dot (normal, third);
    weights[1] = -cs_wide_dot (base, cs_wide_cross (edges[1], third));
    weights[2] = -cs_wide_dot (base, cs_wide_cross (third, edges[0]));
    weights[3] = -cs_wide_dot (base, normal);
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

/* It tries the whole, and failing that each side. That is more work than sorting the origin into regions, but
 * has no special cases for simplices that have collapsed. */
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
      nearest.point = cs_wide_mul_add (nearest.point, whole.corners[i].point, weights[i]);
      nearest.on_first = cs_wide_mul_add (nearest.on_first, whole.corners[i].on_first, weights[i]);
    }
    return nearest;
  }

  for (int left_out = 0; left_out < whole.n_corners; left_out++) {
    CsSimplex side = whole;
    CsSupport found;

    side.corners[left_out] = side.corners[--side.n_corners];
    found = cs_simplex_reduce (&side);
    if (left_out == 0 || cs_wide_dot (found.point, found.point) < least) {
      least = cs_wide_dot (found.point, found.point);
      nearest = found;
      *simplex = side;
    }
  }
  return nearest;
}
