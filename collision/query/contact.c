#include "collision/query/contact.h"

#include "collision/query/epa.h"
#include "collision/query/kernels.h"

/* Shapes that are written as touching miss by the rounding of their floats. Within this share of their size,
 * a depth is zero. */
#define TOUCHING 3e-7

#define MAX_STEPS 64

/* Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between Complex Objects in
 * Three-Dimensional Space" (1988). It hands over to EPA when it reaches the origin. */
static CsPenetration
gjk (const CsDifference *difference)
{
  CsSimplex simplex = { { cs_difference_support (difference, difference->offsets[1]) }, 1 };
  CsSupport nearest = simplex.corners[0];
  double squared = cs_vec3d_dot (nearest.point, nearest.point);

  for (int step = 0; step < 2 * MAX_STEPS; step++) {
    CsSupport corner, nearer;

    if (simplex.n_corners == 4 || squared <= 1e-20 * difference->size * difference->size)
      return cs_epa (difference, simplex, nearest);
    corner = cs_difference_support (difference, cs_vec3d_scale (nearest.point, -1));
    if (squared - cs_vec3d_dot (corner.point, nearest.point) <= 1e-10 * squared)
      break;
    simplex.corners[simplex.n_corners++] = corner;
    nearer = cs_simplex_reduce (&simplex);
    if (!(cs_vec3d_dot (nearer.point, nearer.point) < squared))
      break;
    nearest = nearer;
    squared = cs_vec3d_dot (nearest.point, nearest.point);
  }
  return (CsPenetration){ -sqrt (squared), cs_vec3d_normalize (cs_vec3d_scale (nearest.point, -1)),
                          nearest.on_first };
}

static double
full_depth (const CsDifference *difference, CsPenetration cores)
{
  double depth = cores.depth + difference->radii[0] + difference->radii[1];

  return fabs (depth) <= TOUCHING * difference->size ? 0 : depth;
}

CsContact
cs_primitive_contact (const CsPrimitive *a, const CsPrimitive *b)
{
  CsDifference difference = cs_difference (a, b);
  CsPenetration cores = gjk (&difference);
  double depth = full_depth (&difference, cores);
  CsVec3d point = cs_vec3d_mul_add (cores.on_first, cores.normal, difference.radii[0] - depth / 2);

  return (CsContact){ (float) depth, cs_vec3_from (cores.normal),
                      cs_vec3_from (cs_vec3d_mul_add (point, cs_vec3d_from (a->frame.origin), 1)) };
}

float
cs_primitive_depth (const CsPrimitive *a, const CsPrimitive *b)
{
  float depth, slack;

  if (a->type != CS_PRIMITIVE_BOX || b->type != CS_PRIMITIVE_BOX)
    return cs_primitive_contact (a, b).depth;

  depth = cs_kernels ()->box_depth (&a->frame, &b->frame);
  slack = (float) TOUCHING * (cs_vec3_largest (cs_transform_extent (&a->frame, cs_vec3_splat (2))) +
                              cs_vec3_largest (cs_transform_extent (&b->frame, cs_vec3_splat (2))));
  if (depth > slack && isfinite (depth))
    return depth;
  if (depth < -slack)
    return depth;

  /* Separating axes cannot tell whether two flat boxes in one plane overlap: they always seem to touch. */
  if (cs_transform_determinant (&a->frame) == 0 || cs_transform_determinant (&b->frame) == 0 ||
      !isfinite (depth))
    return cs_primitive_contact (a, b).depth;
  return 0;
}

/* Conservative advancement (Mirtich, 1996): the plane between the nearest points parts the two until the
 * motion has closed the gap to it. */
gboolean
cs_primitive_cast (const CsPrimitive *moving, CsVec3 direction, float max_distance, const CsPrimitive *target,
                   CsHit *hit)
{
  CsDifference difference = cs_difference (target, moving);
  const CsVec3d start = difference.offsets[1];
  CsVec3d normal = { 0 };
  double t = 0;

  for (int step = 0; step < MAX_STEPS; step++) {
    CsPenetration cores = gjk (&difference);
    double depth = full_depth (&difference, cores);
    double closing = -cs_vec3d_dot (cores.normal, cs_vec3d_from (direction));

    if (depth >= 0)
      break;
    if (!(closing > 1e-9 * cs_vec3_length (direction)))
      return FALSE;
    t -= depth / closing;
    if (t > max_distance)
      return FALSE;
    normal = cores.normal;
    difference.offsets[1] = cs_vec3d_mul_add (start, cs_vec3d_from (direction), t);
  }
  *hit = (CsHit){ (float) t, cs_vec3_from (normal) };
  return TRUE;
}
