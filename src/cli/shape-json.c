#include "src/cli/shape-json.h"
#include "collision/scene/mesh-source.h"

/* Writes the directions of the three axes as "axes", and their lengths under @lengths_key. */
static void
write_axes (CsJson *json, const CsVec3 axes[3], CsVec3 sizes, const char *lengths_key,
            const CsTransform *placement)
{
  float lengths[3];

  cs_json_begin_array (json, "axes");
  for (int i = 0; i < 3; i++) {
    CsVec3 axis = cs_transform_vector (placement, axes[i]);
    float authored = cs_vec3_length (axes[i]);

    /* Only the placement's stretch moves into the size, so a file's own numbers come out as they went in. */
    float stretch = authored > 0 && isfinite (authored) ? cs_vec3_length (axis) / authored : 1;

    cs_json_vector (json, NULL, stretch > 0 ? cs_vec3_scale (axis, 1 / stretch) : axis);
    lengths[i] = fabsf (cs_vec3_get (sizes, i)) * stretch;
  }
  cs_json_end_array (json);
  cs_json_vector (json, lengths_key, cs_vec3 (lengths[0], lengths[1], lengths[2]));
}

static void
write_sphere (CsJson *json, const CsSphere *sphere, const CsTransform *placement)
{
  CsVec3 stretch = cs_transform_lengths (placement);
  gboolean round = cs_vec3_smallest (stretch) >= 0.9999f * cs_vec3_largest (stretch);

  cs_json_string (json, "type", round ? "sphere" : "ellipsoid");
  cs_json_vector (json, "center", cs_transform_point (placement, sphere->center));
  if (round)
    cs_json_number (json, "radius", sphere->radius * stretch.x);
  else
    write_axes (json, CS_TRANSFORM_IDENTITY.axes, cs_vec3_splat (sphere->radius), "radii", placement);
}

static void
write_convex (CsJson *json, const CsConvex *convex, const CsTransform *placement)
{
  cs_json_string (json, "type", "convex");
  cs_json_begin_array (json, "planes");
  for (guint i = 0; i < convex->n_planes; i++) {
    CsPlane plane = cs_transform_plane (placement, convex->planes[i]);

    cs_json_begin_array (json, NULL);
    for (int axis = 0; axis < 3; axis++)
      cs_json_number (json, NULL, cs_vec3_get (plane.normal, axis));
    cs_json_number (json, NULL, plane.d);
    cs_json_end_array (json);
  }
  cs_json_end_array (json);
  if (!convex->is_volume)
    return;
  cs_json_bool (json, "open", convex->reach > 0);
  cs_json_begin_array (json, "surfaces");
  for (guint i = 0; i < convex->n_planes; i++)
    cs_json_number (json, NULL, (float) convex->surfaces[i]);
  cs_json_end_array (json);
}

static void
write_mesh (CsJson *json, const CsStaticMesh *mesh)
{
  cs_json_string (json, "type", "mesh");
  cs_json_begin_array (json, "sources");
  for (guint i = 0; i < mesh->n_sources; i++)
    cs_json_string (json, NULL, mesh->sources[i]->source->link.path);
  cs_json_end_array (json);
  cs_json_count (json, "triangles", cs_static_mesh_count_triangles (mesh));
}

void
cs_json_shape (CsJson *json, const CsShape *shape, const CsTransform *placement)
{
  cs_json_begin_object (json, NULL);
  switch (shape->type) {
  case CS_SHAPE_BOX:
    cs_json_string (json, "type", "box");
    cs_json_vector (json, "center", cs_transform_point (placement, shape->box.center));
    write_axes (json, shape->box.axes, shape->box.half_extents, "half_extents", placement);
    break;
  case CS_SHAPE_SPHERE:
    write_sphere (json, &shape->sphere, placement);
    break;
  case CS_SHAPE_CAPSULE:
    cs_json_string (json, "type", "capsule");
    cs_json_vector (json, "base", cs_transform_point (placement, shape->capsule.base));
    cs_json_vector (json, "tip", cs_transform_point (placement, shape->capsule.tip));
    cs_json_number (json, "radius",
                    shape->capsule.radius * cs_vec3_largest (cs_ellipsoid_extent (placement)));
    break;
  case CS_SHAPE_CONVEX:
    write_convex (json, &shape->convex, placement);
    break;
  case CS_SHAPE_MESH:
    write_mesh (json, &shape->mesh);
    break;
  }
  if (shape->line > 0)
    cs_json_count (json, "line", shape->line);
  cs_json_end_object (json);
}
