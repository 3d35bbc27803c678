#include "collision/shapes/shape-edit.h"

static float
tidy (float before, float after)
{
  double steps = fabsf (after) <= 1 ? 1e6 : 1e4;

  if (fabsf (after - before) <= 4e-7f * MAX (fabsf (before), 1))
    return before;
  return (float) (round (after * steps) / steps) + 0.0f;
}

CsVec3
cs_vec3_tidy (CsVec3 before, CsVec3 after)
{
  return cs_vec3 (tidy (before.x, after.x), tidy (before.y, after.y), tidy (before.z, after.z));
}

static CsBox
capsule_envelope (const CsCapsule *capsule)
{
  CsVec3 span = cs_vec3_sub (capsule->tip, capsule->base), y = cs_vec3_normalize (span);
  CsTransform motion = { { y, cs_vec3_unit (fabsf (y.x) < 0.9f ? 0 : 1), { 0, 0, 0 } }, { 0, 0, 0 } };
  float radius = fabsf (capsule->radius);
  CsBox box = cs_shape_box (cs_vec3_mul_add (capsule->base, span, 0.5f),
                            cs_vec3 (radius, radius + cs_vec3_length (span) / 2, radius))
                .box;

  if (cs_vec3_length (y) > 0.5f) {
    motion = cs_transform_straighten (&motion);
    box.axes[0] = motion.axes[1];
    box.axes[1] = y;
    box.axes[2] = cs_vec3_cross (box.axes[0], y);
  }
  return box;
}

CsBox
cs_shape_envelope (const CsShape *shape, float usual_size)
{
  CsAabb bounds;
  CsBox box;

  if (shape->type == CS_SHAPE_BOX) {
    box = shape->box;
    cs_box_repair (&box, cs_shape_faults (shape));
  } else if (shape->type == CS_SHAPE_CAPSULE) {
    box = capsule_envelope (&shape->capsule);
  } else if (shape->type == CS_SHAPE_SPHERE) {
    box = cs_shape_box (shape->sphere.center, cs_vec3_splat (fabsf (shape->sphere.radius))).box;
  } else {
    bounds = cs_shape_bounds (shape, &CS_TRANSFORM_IDENTITY);
    box = cs_shape_box (cs_aabb_center (bounds),
                        cs_vec3_max (cs_aabb_half (bounds),
                                     cs_vec3_splat (cs_aabb_is_empty (bounds) ? 0 : CS_LEAST_SIZE)))
            .box;
  }
  for (int axis = 0; axis < 3; axis++) {
    float half = cs_vec3_get (box.half_extents, axis);

    if (!(half > 0 && isfinite (half)))
      box.half_extents = cs_vec3_with (box.half_extents, axis, usual_size);
    if (!isfinite (cs_vec3_get (box.center, axis)))
      box.center = cs_vec3_with (box.center, axis, 0);
  }
  return box;
}

CsShape
cs_shape_from_envelope (CsShapeType type, const CsBox *envelope)
{
  CsVec3 half = envelope->half_extents, reach;
  int longest = half.y == cs_vec3_largest (half) ? 1 : half.x >= half.z ? 0 : 2;
  float radius = cs_vec3_largest (cs_vec3_with (half, longest, 0));

  if (type == CS_SHAPE_SPHERE)
    return cs_shape_sphere (envelope->center, cs_vec3_largest (half));
  if (type != CS_SHAPE_CAPSULE)
    return (CsShape){ .type = CS_SHAPE_BOX, .box = *envelope };
  reach = cs_vec3_scale (envelope->axes[longest], cs_vec3_largest (half) - radius);
  return cs_shape_capsule (cs_vec3_tidy (envelope->center, cs_vec3_sub (envelope->center, reach)),
                           cs_vec3_tidy (envelope->center, cs_vec3_add (envelope->center, reach)), radius);
}

static void
move_point (CsVec3 *point, const CsTransform *motion)
{
  *point = cs_vec3_tidy (*point, cs_transform_point (motion, *point));
}

/* A box is its own mirror image, so it keeps its handedness by flipping back the axis that a mirror reverses
 * most. */
static void
move_box (CsBox *box, const CsTransform *motion)
{
  CsVec3 axes[3], kept;
  int reversed;

  for (int axis = 0; axis < 3; axis++)
    axes[axis] = cs_transform_vector (motion, box->axes[axis]);
  kept = cs_vec3 (cs_vec3_dot (axes[0], box->axes[0]), cs_vec3_dot (axes[1], box->axes[1]),
                  cs_vec3_dot (axes[2], box->axes[2]));
  reversed = kept.x == cs_vec3_smallest (kept) ? 0 : kept.y <= kept.z ? 1 : 2;
  if (cs_transform_determinant (motion) < 0)
    axes[reversed] = cs_vec3_neg (axes[reversed]);
  for (int axis = 0; axis < 3; axis++)
    box->axes[axis] = cs_vec3_tidy (box->axes[axis], axes[axis]);
  move_point (&box->center, motion);
}

void
cs_shape_move (CsShape *shape, const CsTransform *motion)
{
  switch (shape->type) {
  case CS_SHAPE_BOX:
    move_box (&shape->box, motion);
    break;
  case CS_SHAPE_SPHERE:
    move_point (&shape->sphere.center, motion);
    break;
  case CS_SHAPE_CAPSULE:
    move_point (&shape->capsule.base, motion);
    move_point (&shape->capsule.tip, motion);
    break;
  case CS_SHAPE_CONVEX:
    for (guint i = 0; i < shape->convex.n_planes; i++)
      shape->convex.planes[i] = cs_transform_plane (motion, shape->convex.planes[i]);
    shape->convex.limit = cs_aabb_transform (shape->convex.limit, motion);
    break;
  case CS_SHAPE_MESH:
    break;
  }
}

static void
grow_radius (float *radius, float distance)
{
  *radius = MAX (tidy (*radius, fabsf (*radius) + distance), CS_LEAST_SIZE);
}

static void
resize_box (CsBox *box, int face, float distance)
{
  CsBox moved = *box;
  float half = fabsf (cs_vec3_get (box->half_extents, face / 2));

  moved.half_extents = cs_vec3_with (moved.half_extents, face / 2, half);
  cs_box_move_face (&moved, face, MAX (distance, 2 * (CS_LEAST_SIZE - half)));
  box->center = cs_vec3_tidy (box->center, moved.center);
  box->half_extents = cs_vec3_tidy (box->half_extents, moved.half_extents);
}

void
cs_shape_resize (CsShape *shape, int face, float distance)
{
  if (shape->type == CS_SHAPE_BOX) {
    resize_box (&shape->box, face, distance);
  } else if (shape->type == CS_SHAPE_SPHERE) {
    grow_radius (&shape->sphere.radius, distance);
  } else if (shape->type == CS_SHAPE_CAPSULE && face / 2 != 1) {
    grow_radius (&shape->capsule.radius, distance);
  } else if (shape->type == CS_SHAPE_CAPSULE) {
    CsCapsule *capsule = &shape->capsule;
    CsVec3 *end = face % 2 ? &capsule->tip : &capsule->base;
    float length = MAX (distance, -cs_vec3_distance (capsule->base, capsule->tip));

    *end = cs_vec3_tidy (
      *end, cs_vec3_mul_add (*end, capsule_envelope (capsule).axes[1], face % 2 ? length : -length));
  }
}

void
cs_box_repair (CsBox *box, CsFaults faults)
{
  CsTransform motion = cs_box_motion (box);

  if (faults & CS_FAULT_NEGATIVE_SIZE)
    box->half_extents = cs_vec3_abs (box->half_extents);
  motion = cs_transform_straighten (&motion);
  for (int axis = 0; axis < 3 && faults & CS_FAULT_AXES; axis++)
    box->axes[axis] = cs_vec3_tidy (box->axes[axis], motion.axes[axis]);
}
