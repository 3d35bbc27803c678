#include "collision/shapes/shape.h"

/* Rotations that were rounded to three decimals are off by up to 0.002. */
#define AXIS_TOLERANCE 0.005f

CsShape
cs_shape_box (CsVec3 center, CsVec3 half_extents)
{
  return (CsShape){ .type = CS_SHAPE_BOX,
                    .box = { center, { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }, half_extents } };
}

CsShape
cs_shape_sphere (CsVec3 center, float radius)
{
  return (CsShape){ .type = CS_SHAPE_SPHERE, .sphere = { center, radius } };
}

CsShape
cs_shape_capsule (CsVec3 base, CsVec3 tip, float radius)
{
  return (CsShape){ .type = CS_SHAPE_CAPSULE, .capsule = { base, tip, radius } };
}

CsShape
cs_shape_convex (const CsPlane *planes, guint n_planes, CsAabb limit)
{
  return (CsShape){ .type = CS_SHAPE_CONVEX,
                    .convex = { .planes = g_memdup2 (planes, n_planes * sizeof *planes),
                                .n_planes = n_planes,
                                .limit = limit } };
}

CsShape
cs_shape_mesh (CsMesh *const *sources, guint n_sources)
{
  CsShape shape = { .type = CS_SHAPE_MESH, .mesh = { g_new (CsMesh *, n_sources), n_sources } };

  for (guint i = 0; i < n_sources; i++)
    shape.mesh.sources[i] = cs_mesh_ref (sources[i]);
  return shape;
}

void
cs_shape_clear (CsShape *shape)
{
  if (shape->type == CS_SHAPE_CONVEX) {
    g_free (shape->convex.planes);
    g_free (shape->convex.surfaces);
  } else if (shape->type == CS_SHAPE_MESH) {
    for (guint i = 0; i < shape->mesh.n_sources; i++)
      cs_mesh_unref (shape->mesh.sources[i]);
    g_free (shape->mesh.sources);
  }
  *shape = (CsShape){ 0 };
}

static CsFaults
size_faults (float size)
{
  if (size == 0 || !isfinite (size))
    return CS_FAULT_SIZE;
  return size < 0 ? CS_FAULT_NEGATIVE_SIZE : CS_FAULT_NONE;
}

static CsFaults
position_faults (CsVec3 position)
{
  return cs_vec3_is_finite (position) ? CS_FAULT_NONE : CS_FAULT_POSITION;
}

static CsFaults
box_faults (const CsBox *box)
{
  CsFaults faults = position_faults (box->center);

  for (int i = 0; i < 3; i++) {
    float stretch = cs_vec3_dot (box->axes[i], box->axes[i]) - 1;
    float shear = cs_vec3_dot (box->axes[i], box->axes[(i + 1) % 3]);

    if (!(fabsf (stretch) <= AXIS_TOLERANCE && fabsf (shear) <= AXIS_TOLERANCE))
      faults |= CS_FAULT_AXES;
    faults |= size_faults (cs_vec3_get (box->half_extents, i));
  }
  return faults;
}

static CsFaults
convex_faults (const CsConvex *convex)
{
  CsFaults faults = convex->n_planes > 0 && cs_aabb_is_finite (convex->limit) ? CS_FAULT_NONE : CS_FAULT_SIZE;

  for (guint i = 0; i < convex->n_planes; i++) {
    float length = cs_vec3_length (convex->planes[i].normal);

    if (size_faults (length) != CS_FAULT_NONE || !isfinite (convex->planes[i].d / length))
      faults |= CS_FAULT_POSITION;
  }
  return faults;
}

guint
cs_static_mesh_count_triangles (const CsStaticMesh *mesh)
{
  guint64 count = 0;

  for (guint i = 0; i < mesh->n_sources; i++)
    count += mesh->sources[i]->n_faces;
  return (guint) MIN (count, G_MAXUINT);
}

CsFaults
cs_shape_faults (const CsShape *shape)
{
  switch (shape->type) {
  case CS_SHAPE_BOX:
    return box_faults (&shape->box);
  case CS_SHAPE_SPHERE:
    return position_faults (shape->sphere.center) | size_faults (shape->sphere.radius);
  case CS_SHAPE_CAPSULE:
    return position_faults (shape->capsule.base) | position_faults (shape->capsule.tip) |
           size_faults (shape->capsule.radius);
  case CS_SHAPE_CONVEX:
    return convex_faults (&shape->convex);
  case CS_SHAPE_MESH:
    return cs_static_mesh_count_triangles (&shape->mesh) > 0 ? CS_FAULT_NONE : CS_FAULT_NO_TRIANGLES;
  }
  g_assert_not_reached ();
}

CsTransform
cs_box_frame (const CsBox *box)
{
  CsVec3 half = cs_vec3_abs (box->half_extents);

  return (CsTransform){
    .axes = { cs_vec3_scale (box->axes[0], half.x), cs_vec3_scale (box->axes[1], half.y),
              cs_vec3_scale (box->axes[2], half.z) },
    .origin = box->center,
  };
}

CsVec3
cs_ellipsoid_extent (const CsTransform *frame)
{
  return cs_vec3 (cs_vec3_length (cs_transform_transposed (frame, cs_vec3_unit (0))),
                  cs_vec3_length (cs_transform_transposed (frame, cs_vec3_unit (1))),
                  cs_vec3_length (cs_transform_transposed (frame, cs_vec3_unit (2))));
}

static CsAabb
ball_bounds (CsVec3 center, float radius, const CsTransform *placement)
{
  return cs_aabb_around (cs_transform_point (placement, center),
                         cs_vec3_scale (cs_ellipsoid_extent (placement), fabsf (radius)));
}

CsAabb
cs_shape_bounds (const CsShape *shape, const CsTransform *placement)
{
  CsAabb bounds = CS_AABB_EMPTY;
  CsTransform frame;

  switch (shape->type) {
  case CS_SHAPE_BOX:
    frame = cs_box_frame (&shape->box);
    frame = cs_transform_compose (placement, &frame);
    return cs_aabb_around (frame.origin, cs_transform_extent (&frame, cs_vec3_splat (1)));
  case CS_SHAPE_SPHERE:
    return ball_bounds (shape->sphere.center, shape->sphere.radius, placement);
  case CS_SHAPE_CAPSULE:
    return cs_aabb_union (ball_bounds (shape->capsule.base, shape->capsule.radius, placement),
                          ball_bounds (shape->capsule.tip, shape->capsule.radius, placement));
  case CS_SHAPE_CONVEX:
    return cs_aabb_transform (shape->convex.limit, placement);
  case CS_SHAPE_MESH:
    for (guint i = 0; i < shape->mesh.n_sources; i++)
      bounds = cs_aabb_union (bounds, cs_mesh_placed_bounds (shape->mesh.sources[i], placement));
    return bounds;
  }
  g_assert_not_reached ();
}

CsShape
cs_shape_copy (const CsShape *shape)
{
  CsShape copy = *shape;

  if (shape->type == CS_SHAPE_CONVEX) {
    copy.convex.planes = g_memdup2 (shape->convex.planes, shape->convex.n_planes * sizeof (CsPlane));
    copy.convex.surfaces = g_memdup2 (shape->convex.surfaces, shape->convex.n_planes * sizeof (int));
  } else if (shape->type == CS_SHAPE_MESH) {
    copy = cs_shape_mesh (shape->mesh.sources, shape->mesh.n_sources);
  }
  copy.line = shape->line;
  copy.record = shape->record;
  return copy;
}

CsBox
cs_box_from_frame (const CsTransform *frame)
{
  CsBox box = { .center = frame->origin };

  for (int axis = 0; axis < 3; axis++) {
    box.axes[axis] = cs_vec3_normalize (frame->axes[axis]);
    box.half_extents = cs_vec3_with (box.half_extents, axis, cs_vec3_length (frame->axes[axis]));
  }

  /* A flat box still has a normal. */
  for (int axis = 0; axis < 3; axis++) {
    if (cs_vec3_get (box.half_extents, axis) == 0)
      box.axes[axis] = cs_vec3_cross (box.axes[(axis + 1) % 3], box.axes[(axis + 2) % 3]);
  }
  return box;
}

void
cs_box_move_face (CsBox *box, int face, float distance)
{
  box->center = cs_vec3_mul_add (box->center, box->axes[face / 2], face % 2 ? distance / 2 : -distance / 2);
  box->half_extents = cs_vec3_mul_add (box->half_extents, cs_vec3_unit (face / 2), distance / 2);
}

static gboolean
same_number (float a, float b)
{
  return a == b || (isnan (a) && isnan (b));
}

static gboolean
same_vectors (const CsVec3 *a, const CsVec3 *b, int count)
{
  for (int i = 0; i < count; i++) {
    if (!same_number (a[i].x, b[i].x) || !same_number (a[i].y, b[i].y) || !same_number (a[i].z, b[i].z))
      return FALSE;
  }
  return TRUE;
}

gboolean
cs_shape_equal (const CsShape *a, const CsShape *b)
{
  gboolean same = a->type == b->type;

  if (!same)
    return FALSE;
  switch (a->type) {
  case CS_SHAPE_BOX:
    return same_vectors (&a->box.center, &b->box.center, 1) && same_vectors (a->box.axes, b->box.axes, 3) &&
           same_vectors (&a->box.half_extents, &b->box.half_extents, 1);
  case CS_SHAPE_SPHERE:
    return same_vectors (&a->sphere.center, &b->sphere.center, 1) &&
           same_number (a->sphere.radius, b->sphere.radius);
  case CS_SHAPE_CAPSULE:
    return same_vectors (&a->capsule.base, &b->capsule.base, 1) &&
           same_vectors (&a->capsule.tip, &b->capsule.tip, 1) &&
           same_number (a->capsule.radius, b->capsule.radius);
  case CS_SHAPE_CONVEX:
    same = a->convex.n_planes == b->convex.n_planes && a->convex.is_volume == b->convex.is_volume &&
           a->convex.negated == b->convex.negated;
    for (guint i = 0; same && i < a->convex.n_planes; i++)
      same = same_vectors (&a->convex.planes[i].normal, &b->convex.planes[i].normal, 1) &&
             same_number (a->convex.planes[i].d, b->convex.planes[i].d) &&
             (!a->convex.is_volume || a->convex.surfaces[i] == b->convex.surfaces[i]);
    return same;
  case CS_SHAPE_MESH:
    same = a->mesh.n_sources == b->mesh.n_sources;
    for (guint i = 0; same && i < a->mesh.n_sources; i++)
      same = a->mesh.sources[i] == b->mesh.sources[i];
    return same;
  }
  g_assert_not_reached ();
}

CsFaults
cs_shape_faults_under (const CsShape *shape, CsShapeRules rules)
{
  gboolean is_point = rules.allows_points && shape->type == CS_SHAPE_SPHERE && shape->sphere.radius == 0;

  return cs_shape_faults (shape) & ~(is_point ? CS_FAULT_SIZE : CS_FAULT_NONE);
}

gboolean
cs_shape_is_usable (const CsShape *shape, CsShapeRules rules)
{
  return (cs_shape_faults_under (shape, rules) &
          ~(rules.signed_sizes ? CS_FAULT_NEGATIVE_SIZE : CS_FAULT_NONE)) == 0;
}

float
cs_box_distance (const CsBox *box, CsVec3 point)
{
  const CsTransform motion = cs_box_motion (box);
  CsVec3 local = cs_vec3_abs (cs_transform_transposed (&motion, cs_vec3_sub (point, box->center)));

  return cs_vec3_length (cs_vec3_max (cs_vec3_sub (local, box->half_extents), cs_vec3_splat (0)));
}
