#include "tests/collision/query/shapes.h"

static CsVec3
point_within (GRand *rand, float reach, gboolean on_grid)
{
  CsVec3 p = random_point (rand, reach);

  return on_grid ? cs_vec3 (roundf (2 * p.x) / 2, roundf (2 * p.y) / 2, roundf (2 * p.z) / 2) : p;
}

/* Now and then so small that the shape is a wafer, or so large that it holds the other. */
static float
random_size (GRand *rand, gboolean on_grid)
{
  if (on_grid)
    return (float) g_rand_int_range (rand, 1, 5) / 2;
  switch (g_rand_int_range (rand, 0, 8)) {
  case 0:
    return 0.001f;
  case 1:
    return 6;
  default:
    return random_float (rand, 0.2f, 2);
  }
}

static CsShape
random_box (GRand *rand, CsVec3 center, gboolean on_grid)
{
  CsTransform turn = on_grid ? CS_TRANSFORM_IDENTITY : random_motion (rand, 1);
  float x = random_size (rand, on_grid), y = random_size (rand, on_grid);
  CsShape shape = cs_shape_box (center, cs_vec3 (x, y, random_size (rand, on_grid)));

  for (int i = 0; i < 3; i++)
    shape.box.axes[i] = turn.axes[i];
  return shape;
}

static CsShape
random_convex (GRand *rand, CsVec3 center, gboolean on_grid)
{
  CsPlane planes[9];

  for (guint i = 0; i < G_N_ELEMENTS (planes); i++) {
    CsVec3 normal = random_point (rand, 1);

    normal = on_grid ? cs_vec3_nearest_axis (normal) : cs_vec3_normalize (normal);
    planes[i] = (CsPlane){ normal, -cs_vec3_dot (normal, center) - random_size (rand, on_grid) };
  }
  return cs_shape_convex (planes, G_N_ELEMENTS (planes), cs_aabb_around (center, cs_vec3_splat (2)));
}

static CsShape
random_triangle (GRand *rand, CsVec3 center, gboolean on_grid)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  mesh->faces = g_new0 (CsFace, 1);
  mesh->n_faces = 1;
  for (int i = 0; i < 3; i++)
    mesh->faces->points[i] = cs_vec3_add (center, point_within (rand, on_grid ? 1.2f : 3, on_grid));
  return cs_shape_mesh (&mesh, 1);
}

static CsShape
random_shape (GRand *rand, CsShapeType type, CsVec3 center, gboolean on_grid)
{
  float radius = random_size (rand, on_grid);

  switch (type) {
  case CS_SHAPE_BOX:
    return random_box (rand, center, on_grid);
  case CS_SHAPE_SPHERE:
    return cs_shape_sphere (center, g_rand_int_range (rand, 0, 8) == 0 ? 0 : radius);
  case CS_SHAPE_CAPSULE:
    return cs_shape_capsule (center, cs_vec3_add (center, point_within (rand, on_grid ? 0.7f : 2, on_grid)),
                             radius);
  case CS_SHAPE_CONVEX:
    return random_convex (rand, center, on_grid);
  default:
    return random_triangle (rand, center, on_grid);
  }
}

CsCollider *
random_collider (GRand *rand, CsShapeType type, guint n_shapes, float spread, gboolean on_grid)
{
  g_autofree CsShape *shapes = g_new (CsShape, n_shapes);
  CsCollider *collider;

  for (guint i = 0; i < n_shapes; i++)
    shapes[i] = random_shape (rand, type, point_within (rand, spread, on_grid), on_grid);
  collider = cs_collider_new (shapes, n_shapes, (CsShapeRules){ .allows_points = TRUE });
  for (guint i = 0; i < n_shapes; i++)
    cs_shape_clear (&shapes[i]);
  return collider;
}

CsTransform
random_placement (GRand *rand, float reach, gboolean on_grid)
{
  CsTransform motion = random_motion (rand, reach), change = CS_TRANSFORM_IDENTITY;

  if (on_grid) {
    CsVec3 axis = cs_vec3_nearest_axis (random_point (rand, 1));

    motion = cs_transform_rotation (axis, 90 * (float) g_rand_int_range (rand, 0, 4));
    motion.origin = point_within (rand, reach, TRUE);
  }
  switch (g_rand_int_range (rand, 0, 8)) {
  case 0:
    change.axes[0].x = -1;
    break;
  case 1:
    change = cs_transform_scaling (cs_vec3 (2, -0.5f, 1));
    break;
  case 2:
    change.axes[1].x = 0.5f;
    break;
  case 3:
    change.axes[2].z = 0;
    break;
  default:
    break;
  }
  return cs_transform_compose (&motion, &change);
}

double
reach_along (const CsPrimitive *primitive, CsVec3 direction)
{
  CsVec3 d = cs_transform_transposed (&primitive->frame, direction);
  double most = -INFINITY;

  if (primitive->type == CS_PRIMITIVE_BOX)
    most = fabsf (d.x) + fabsf (d.y) + fabsf (d.z);
  else if (primitive->type == CS_PRIMITIVE_ROUND)
    most = cs_vec3_length (d) + fmaxf (cs_vec3_dot (primitive->sweep, direction), 0);
  else if (primitive->type == CS_PRIMITIVE_TRIANGLE)
    most = fmaxf (fmaxf (d.x, d.y), 0);
  for (guint i = 0; primitive->type == CS_PRIMITIVE_HULL && i < primitive->hull->n_points; i++)
    most = fmax (most, cs_vec3_dot (primitive->hull->points[i], d));
  return most + cs_vec3_dot (primitive->frame.origin, direction);
}
