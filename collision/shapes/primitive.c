#include "collision/shapes/primitive.h"

CsPrimitive
cs_primitive_box (const CsBox *box)
{
  return (CsPrimitive){ .type = CS_PRIMITIVE_BOX, .frame = cs_box_frame (box) };
}

CsPrimitive
cs_primitive_sphere (CsVec3 center, float radius)
{
  return cs_primitive_capsule (center, center, radius);
}

CsPrimitive
cs_primitive_capsule (CsVec3 base, CsVec3 tip, float radius)
{
  CsPrimitive primitive = {
    .type = CS_PRIMITIVE_ROUND,
    .frame = cs_transform_scaling (cs_vec3_splat (radius)),
    .sweep = cs_vec3_sub (tip, base),
  };

  primitive.frame.origin = base;
  return primitive;
}

CsPrimitive
cs_primitive_triangle (CsVec3 a, CsVec3 b, CsVec3 c)
{
  return (CsPrimitive){ .type = CS_PRIMITIVE_TRIANGLE,
                        .frame = { .axes = { cs_vec3_sub (b, a), cs_vec3_sub (c, a) }, .origin = a } };
}

CsPrimitive
cs_primitive_hull (const CsHull *hull)
{
  return (CsPrimitive){ .type = CS_PRIMITIVE_HULL, .frame = CS_TRANSFORM_IDENTITY, .hull = hull };
}

CsAabb
cs_primitive_bounds (const CsPrimitive *primitive)
{
  const CsTransform *frame = &primitive->frame;
  CsAabb bounds = CS_AABB_EMPTY;
  CsVec3 extent;

  switch (primitive->type) {
  case CS_PRIMITIVE_BOX:
    return cs_aabb_around (frame->origin, cs_transform_extent (frame, cs_vec3_splat (1)));
  case CS_PRIMITIVE_ROUND:
    extent = cs_ellipsoid_extent (frame);
    return cs_aabb_union (cs_aabb_around (frame->origin, extent),
                          cs_aabb_around (cs_vec3_add (frame->origin, primitive->sweep), extent));
  case CS_PRIMITIVE_TRIANGLE:
    for (int i = 0; i < 3; i++)
      bounds = cs_aabb_add_point (bounds, cs_vec3_add (frame->origin, frame->axes[i]));
    return bounds;
  case CS_PRIMITIVE_HULL:
    for (guint i = 0; i < primitive->hull->n_points; i++)
      bounds = cs_aabb_add_point (bounds, cs_transform_point (frame, primitive->hull->points[i]));
    return bounds;
  }
  g_assert_not_reached ();
}
