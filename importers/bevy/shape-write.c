#include "importers/bevy/shape.h"
#include "importers/format/level-file.h"
#include "importers/syntax/patch.h"

/* Items follow an opening bracket directly, and each other after a comma. */
static void
separate (GString *out)
{
  if (out->len > 0 && out->str[out->len - 1] != '(' && out->str[out->len - 1] != '[')
    g_string_append (out, ", ");
}

void
cs_bevy_append_floats (GString *out, const char *name, const float *values, int count)
{
  g_autofree char *text = cs_format_floats (values, count, "()");

  separate (out);
  g_string_append_printf (out, "%s%s%s", name, *name != '\0' ? ": " : "", text);
}

static void
append_file (GString *out, const CsMeshLink *link, const char *folder)
{
  g_autofree char *way = cs_path_relative (link->path, folder);
  g_autofree char *quoted = cs_format_quoted (way);

  g_string_append_printf (out, "File(path: %s%s", quoted, link->with_nodes ? ", nodes: true" : "");
  if (link->primitive >= 0)
    g_string_append_printf (out, ", primitive: Some(%d)", link->primitive);
  if (!cs_transform_is_near (&link->placement, &CS_TRANSFORM_IDENTITY)) {
    g_string_append (out, ", axes: (");
    for (int axis = 0; axis < 3; axis++)
      cs_bevy_append_vector (out, "", link->placement.axes[axis]);
    cs_bevy_append_vector (g_string_append_c (out, ')'), "origin", link->placement.origin);
  }
  g_string_append_c (out, ')');
}

void
cs_bevy_append_triangles (GString *out, CsMesh *const *meshes, guint count)
{
  g_autoptr (GHashTable) numbers =
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autoptr (GString) indices = g_string_new (NULL);

  g_string_append (out, "vertices: [");
  for (guint m = 0; m < count; m++) {
    for (guint i = 0; i < 3 * meshes[m]->n_faces; i++) {
      const CsVec3 *point = &meshes[m]->faces[i / 3].points[i % 3];
      g_autoptr (GBytes) key = g_bytes_new_static (point, sizeof *point);
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, key));

      if (number == 0) {
        number = g_hash_table_size (numbers) + 1;
        g_hash_table_insert (numbers, g_steal_pointer (&key), GUINT_TO_POINTER (number));
        cs_bevy_append_vector (out, "", *point);
      }
      g_string_append_printf (indices, "%s%s%u%s", indices->len > 0 ? ", " : "", i % 3 == 0 ? "(" : "",
                              number - 1, i % 3 == 2 ? ")" : "");
    }
  }
  g_string_append_printf (out, "], indices: [%s]", indices->str);
}

void
cs_bevy_append_meshes (GString *out, CsMesh *const *meshes, guint count, const char *folder)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < count; i++) {
    separate (out);
    if (meshes[i]->source->link.path != NULL) {
      append_file (out, &meshes[i]->source->link, folder);
    } else {
      cs_bevy_append_triangles (g_string_append (out, "Triangles("), &meshes[i], 1);
      g_string_append_c (out, ')');
    }
  }
  g_string_append_c (out, ']');
}

static void
append_convex (GString *out, const CsConvex *convex)
{
  g_string_append (out, "Convex(planes: [");
  for (guint i = 0; i < convex->n_planes; i++) {
    CsPlane plane = convex->planes[i];

    cs_bevy_append_floats (out, "", (float[]){ plane.normal.x, plane.normal.y, plane.normal.z, plane.d }, 4);
  }
  cs_bevy_append_vector (g_string_append_c (out, ']'), "min", convex->limit.min);
  cs_bevy_append_vector (out, "max", convex->limit.max);
}

void
cs_bevy_append_shape (GString *out, const CsShape *shape, const char *folder)
{
  float q[4];

  switch (shape->type) {
  case CS_SHAPE_BOX:
    cs_transform_to_quaternion ((CsTransform[]){ cs_box_motion (&shape->box) }, q);
    cs_bevy_append_vector (g_string_append (out, "Box("), "center", shape->box.center);
    cs_bevy_append_floats (out, "rotation", q, 4);
    cs_bevy_append_vector (out, "half_extents", shape->box.half_extents);
    break;
  case CS_SHAPE_SPHERE:
    cs_bevy_append_vector (g_string_append (out, "Sphere("), "center", shape->sphere.center);
    cs_bevy_append_floats (out, "radius", &shape->sphere.radius, 1);
    break;
  case CS_SHAPE_CAPSULE:
    cs_bevy_append_vector (g_string_append (out, "Capsule("), "base", shape->capsule.base);
    cs_bevy_append_vector (out, "tip", shape->capsule.tip);
    cs_bevy_append_floats (out, "radius", &shape->capsule.radius, 1);
    break;
  case CS_SHAPE_CONVEX:
    append_convex (out, &shape->convex);
    break;
  case CS_SHAPE_MESH:
    cs_bevy_append_meshes (g_string_append (out, "Mesh(sources: "), shape->mesh.sources,
                           shape->mesh.n_sources, folder);
    break;
  }
  g_string_append_c (out, ')');
}
