#include "collision/query/collider.h"

#include "collision/base/grow.h"

static void
add_primitive (CsCollider *collider, CsPrimitive primitive, guint shape)
{
  primitive.shape = shape;
  collider->primitives[collider->n_primitives++] = primitive;
}

static void
cook_convex (CsCollider *collider, const CsConvex *convex, guint shape)
{
  CsConvex whole = *convex;
  CsHull *hull;

  whole.limit = cs_aabb_grow (convex->limit, convex->reach);
  hull = cs_hull_new (&whole);

  if (hull == NULL)
    return;
  collider->hulls = CS_GROW (collider->hulls, collider->n_hulls);
  collider->hulls[collider->n_hulls++] = hull;
  add_primitive (collider, cs_primitive_hull (hull), shape);
}

static void
cook_mesh (CsCollider *collider, const CsMesh *mesh, guint shape)
{
  for (guint i = 0; i < mesh->n_faces; i++) {
    const CsVec3 *points = mesh->faces[i].points;

    add_primitive (collider, cs_primitive_triangle (points[0], points[1], points[2]), shape);
  }
}

static void
cook_shape (CsCollider *collider, const CsShape *shape, guint index)
{

  switch (shape->type) {
  case CS_SHAPE_BOX:
    add_primitive (collider, cs_primitive_box (&shape->box), index);
    break;
  case CS_SHAPE_SPHERE:
    add_primitive (collider, cs_primitive_sphere (shape->sphere.center, shape->sphere.radius), index);
    break;
  case CS_SHAPE_CAPSULE:
    add_primitive (
      collider, cs_primitive_capsule (shape->capsule.base, shape->capsule.tip, shape->capsule.radius), index);
    break;
  case CS_SHAPE_CONVEX:
    cook_convex (collider, &shape->convex, index);
    break;
  case CS_SHAPE_MESH:
    for (guint i = 0; i < shape->mesh.n_sources; i++)
      cook_mesh (collider, shape->mesh.sources[i], index);
    break;
  }
}

static gsize
count_primitives (const CsShape *shapes, guint n_shapes)
{
  gsize count = 0;

  for (guint i = 0; i < n_shapes; i++)
    count += shapes[i].type == CS_SHAPE_MESH ? cs_static_mesh_count_triangles (&shapes[i].mesh) : 1;
  return count;
}

CsCollider *
cs_collider_new (const CsShape *shapes, guint n_shapes, CsShapeRules rules)
{
  g_autoptr (CsCollider) collider = g_atomic_rc_box_new0 (CsCollider);
  g_autofree CsAabb *bounds = NULL;

  collider->n_shapes = n_shapes;
  collider->primitives = g_new (CsPrimitive, count_primitives (shapes, n_shapes));
  for (guint i = 0; i < n_shapes; i++) {
    if (cs_shape_is_usable (&shapes[i], rules))
      cook_shape (collider, &shapes[i], i);
  }

  bounds = g_new (CsAabb, collider->n_primitives);
  for (guint i = 0; i < collider->n_primitives; i++) {
    bounds[i] = cs_primitive_bounds (&collider->primitives[i]);
    if (!cs_aabb_is_finite (bounds[i]))
      bounds[i] = CS_AABB_EMPTY;
  }
  collider->tree = cs_tree_build (bounds, collider->n_primitives);
  collider->bounds = cs_tree_bounds (&collider->tree);
  return collider->tree.n_nodes > 0 ? g_steal_pointer (&collider) : NULL;
}

CsCollider *
cs_collider_ref (CsCollider *collider)
{
  return g_atomic_rc_box_acquire (collider);
}

static void
clear_collider (gpointer data)
{
  CsCollider *collider = data;

  g_free (collider->primitives);
  cs_tree_clear (&collider->tree);
  for (guint i = 0; i < collider->n_hulls; i++)
    cs_hull_free (collider->hulls[i]);
  g_free (collider->hulls);
}

void
cs_collider_unref (CsCollider *collider)
{
  g_atomic_rc_box_release_full (collider, clear_collider);
}

typedef struct {
  const CsCollider *collider;
  CsRay ray;
  CsHit hit;
  const CsPrimitive *nearest;
} RayCast;

static float
cast_at_primitive (guint item, float max_distance, gpointer user_data)
{
  RayCast *cast = user_data;
  const CsPrimitive *primitive = &cast->collider->primitives[item];

  if (!cs_primitive_cast_ray (primitive, cast->ray, max_distance, &cast->hit))
    return max_distance;
  cast->nearest = primitive;
  return cast->hit.distance;
}

const CsPrimitive *
cs_collider_cast_ray (const CsCollider *collider, const CsTransform *placement, CsRay ray, float max_distance,
                      CsHit *hit)
{
  RayCast cast = { .collider = collider };
  CsTransform inverse;

  if (!cs_transform_invert (placement, &inverse))
    return NULL;
  cast.ray = (CsRay){ cs_transform_vector (&inverse, cs_vec3_sub (ray.origin, placement->origin)),
                      cs_transform_vector (&inverse, ray.direction) };
  cs_tree_cast (&collider->tree, cast.ray, cs_vec3_splat (0), max_distance, cast_at_primitive, &cast);
  if (cast.nearest != NULL)
    *hit =
      (CsHit){ cast.hit.distance, cs_vec3_normalize (cs_transform_transposed (&inverse, cast.hit.normal)) };
  return cast.nearest;
}
