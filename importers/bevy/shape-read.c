#include "collision/math/decimal.h"
#include "collision/shapes/convex.h"
#include "collision/shapes/shape-edit.h"
#include "collision/shapes/tessellate.h"
#include "importers/bevy/shape.h"
#include "importers/format/level-file.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void
cs_bevy_reader_clear (CsBevyReader *reader)
{
  for (guint i = 0; i < G_N_ELEMENTS (reader->primitives); i++)
    g_clear_pointer (&reader->primitives[i], cs_mesh_unref);
  g_clear_pointer (&reader->meshes, cs_mesh_loader_free);
}

void
cs_bevy_complain (const CsBevyReader *reader, const char *name, const char *expected, const CsRon *found)
{
  g_autofree char *excerpt = found != NULL ? cs_text_excerpt (cs_ron_text (found)) : NULL;

  if (reader == NULL)
    return;
  if (found != NULL)
    cs_diagnostics_add (reader->problems, CS_CODE_PARSE_ERROR, reader->level->file, reader->line,
                        _ ("Expected %s for “%s”, but found “%s”"), expected, name, excerpt);
  else
    cs_diagnostics_add (reader->problems, CS_CODE_PARSE_ERROR, reader->level->file, reader->line,
                        _ ("Expected %s for “%s”, but there is none"), expected, name);
}

static float
get_number (const CsBevyReader *reader, const CsRon *node, const char *name, int position)
{
  float value = 0;

  if (!cs_ron_to_float (cs_ron_get (node, name, position), &value))
    cs_bevy_complain (reader, name, _ ("a number"), cs_ron_get (node, name, position));
  return value;
}

CsVec3
cs_bevy_get_vector (const CsBevyReader *reader, const CsRon *node, const char *name, int position,
                    float fallback)
{
  const CsRon *field = cs_ron_get (node, name, position);
  float v[3];

  if (cs_ron_to_floats (field, v, 3))
    return cs_vec3 (v[0], v[1], v[2]);
  if (field != NULL || isnan (fallback))
    cs_bevy_complain (reader, name, _ ("three numbers"), field);
  return cs_vec3_splat (isnan (fallback) ? 0 : fallback);
}

gboolean
cs_bevy_get_flag (const CsBevyReader *reader, const CsRon *node, const char *name, int position,
                  gboolean fallback)
{
  const CsRon *field = cs_ron_get (node, name, position);

  if (cs_ron_is (field, "true") || cs_ron_is (field, "false"))
    return cs_ron_is (field, "true");
  if (field != NULL)
    cs_bevy_complain (reader, name, _ ("true or false"), field);
  return fallback;
}

CsTransform
cs_bevy_get_rotation (const CsBevyReader *reader, const CsRon *node, const char *name, int position)
{
  const CsRon *field = cs_ron_get (node, name, position);
  float q[4];

  if (cs_ron_to_floats (field, q, 4) && (q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0))
    return cs_transform_from_quaternion (q);
  if (field != NULL)
    cs_bevy_complain (reader, name, _ ("the four numbers of a unit quaternion"), field);
  return CS_TRANSFORM_IDENTITY;
}

/* The floats of a list whose items have @count each. It stops, with a problem, at the first item that does
 * not. */
static GArray *
get_rows (const CsBevyReader *reader, const CsRon *node, const char *name, int position, int count)
{
  const CsRon *list = cs_ron_unwrap (cs_ron_get (node, name, position));
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (float) * (guint) count);

  if (list == NULL || list->kind != CS_RON_LIST) {
    cs_bevy_complain (reader, name, _ ("a list"), list);
    return rows;
  }
  for (CsRonItem item = { 0 }; cs_ron_next (list, &item);) {
    float row[4];

    if (!cs_ron_to_floats (item.value, row, count)) {
      cs_bevy_complain (reader, name, count == 3 ? _ ("three numbers") : _ ("four numbers"), item.value);
      break;
    }
    g_array_append_vals (rows, row, 1);
  }
  return rows;
}

static CsMesh *
read_triangles (const CsBevyReader *reader, const CsRon *node, const CsTransform *motion)
{
  g_autoptr (GArray) vertices = get_rows (reader, node, "vertices", 0, 3);
  g_autoptr (GArray) indices = get_rows (reader, node, "indices", 1, 3);
  CsMesh *mesh = cs_mesh_new_for_file (NULL);

  for (guint i = 0; i < indices->len; i++) {
    CsVec3 index = g_array_index (indices, CsVec3, i), corners[3];

    if (!cs_vec3_is_finite (index) || cs_vec3_smallest (index) < 0 ||
        cs_vec3_largest (index) >= (float) vertices->len) {
      cs_diagnostics_add (reader->problems, CS_CODE_PARSE_ERROR, reader->level->file, reader->line,
                          _ ("Expected the indices of triangle %u to be below %u"), i + 1, vertices->len);
      break;
    }
    for (int k = 0; k < 3; k++)
      corners[k] =
        cs_transform_point (motion, g_array_index (vertices, CsVec3, (guint) cs_vec3_get (index, k)));
    if (cs_vec3_is_finite (cs_vec3_add (cs_vec3_add (corners[0], corners[1]), corners[2])))
      cs_mesh_add_triangle (mesh, corners[0], corners[1], corners[2]);
  }
  mesh->source->whole = TRUE;
  return mesh;
}

static void
add_shape (const CsBevyReader *reader, CsColliderDesc *desc, CsShape shape)
{
  shape.line = reader->line;
  cs_collider_desc_add (desc, shape);
}

static void
report_unsupported (const CsBevyReader *reader, const CsRon *node)
{
  const char *opening = memchr (node->start, '(', node->len);
  g_autofree char *name = cs_text_excerpt (
    opening > node->start ? (CsText){ node->start, (gsize) (opening - node->start) } : cs_ron_text (node));

  cs_diagnostics_add (reader->problems, CS_CODE_UNSUPPORTED_SHAPE, reader->level->file, reader->line,
                      _ ("The shape “%s” cannot be shown. It is kept as it is"), name);
}

static CsShape
upright_capsule (float radius, float height)
{
  return cs_shape_capsule (cs_vec3 (0, -height / 2, 0), cs_vec3 (0, height / 2, 0), radius);
}

/* Reads a constructor that is given by numbers alone. Returns FALSE if @node is any other kind. */
static gboolean
read_simple (const CsBevyReader *reader, const CsRon *node, CsShape *shape)
{
  const CsVec3 origin = { 0, 0, 0 };

  if (cs_ron_is (node, "Cuboid")) {
    CsVec3 size = origin;

    for (int axis = 0; axis < 3; axis++)
      size = cs_vec3_with (
        size, axis,
        get_number (reader, node, (const char *[]){ "x_length", "y_length", "z_length" }[axis], axis));
    *shape = cs_shape_box (origin, cs_vec3_scale (size, 0.5f));
  } else if (cs_ron_is (node, "Sphere")) {
    *shape = cs_shape_sphere (origin, get_number (reader, node, "radius", 0));
  } else if (cs_ron_is (node, "Capsule")) {
    *shape = upright_capsule (get_number (reader, node, "radius", 0), get_number (reader, node, "height", 1));
  } else if (cs_ron_is (node, "CapsuleEndpoints")) {
    *shape = cs_shape_capsule (cs_bevy_get_vector (reader, node, "a", 1, NAN),
                               cs_bevy_get_vector (reader, node, "b", 2, NAN),
                               get_number (reader, node, "radius", 0));
  } else if (cs_ron_is (node, "Cylinder") || cs_ron_is (node, "Cone")) {
    *shape = cs_shape_cylinder (get_number (reader, node, "radius", 0),
                                get_number (reader, node, "height", 1), cs_ron_is (node, "Cone"));
  } else if (cs_ron_is (node, "ConvexHull")) {
    g_autoptr (GArray) points = get_rows (reader, node, "points", 0, 3);

    *shape = cs_shape_hull ((const CsVec3 *) points->data, points->len);
  } else {
    return FALSE;
  }
  return TRUE;
}

/* The radius and the height are checked here, since the shape that is made from them does not keep them for a
 * later message. */
static void
check_round_size (const CsBevyReader *reader, const CsRon *node, guint shape)
{
  gboolean is_capsule = cs_ron_is (node, "Capsule");
  float radius = 1, height = 1;

  if (!is_capsule && !cs_ron_is (node, "Cylinder") && !cs_ron_is (node, "Cone"))
    return;
  cs_ron_to_float (cs_ron_get (node, "radius", 0), &radius);
  cs_ron_to_float (cs_ron_get (node, "height", 1), &height);
  if (is_capsule ? height < 0 : !(radius > 0 && height > 0 && isfinite (radius + height)))
    cs_diagnostics_add (reader->problems, CS_CODE_INVALID_SIZE, reader->level->file, reader->line,
                        _ ("The radius is %s and the height %s; each must be finite and above zero"),
                        cs_decimal (radius, 4).text, cs_decimal (height, 4).text)
      ->element.index = shape;
}

static void
read_constructor (CsBevyReader *reader, const CsRon *node, CsMesh *mesh, const CsTransform *motion,
                  CsColliderDesc *desc)
{
  CsShape shape;

  if (read_simple (reader, node, &shape)) {
    check_round_size (reader, node, desc->n_shapes);
    cs_shape_move (&shape, motion);
    add_shape (reader, desc, shape);
  } else if (cs_ron_is (node, "Trimesh") || cs_ron_is (node, "TrimeshWithConfig")) {
    g_autoptr (CsMesh) triangles = read_triangles (reader, node, motion);

    add_shape (reader, desc, cs_shape_mesh (&triangles, 1));
  } else if (mesh != NULL &&
             (cs_ron_is (node, "TrimeshFromMesh") || cs_ron_is (node, "TrimeshFromMeshWithConfig"))) {
    add_shape (reader, desc, cs_shape_rendered (mesh));
  } else if (mesh != NULL && cs_ron_is (node, "ConvexHullFromMesh")) {
    add_shape (reader, desc, cs_shape_hull_of_mesh (mesh));
  } else {
    report_unsupported (reader, node);
  }
}

static void
add_leaves (const CsBevyReader *reader, const CsRon *node, const CsTransform *motion, GArray *leaves)
{
  if (!cs_ron_is (node, "Compound") || cs_ron_get (node, NULL, 0) == NULL) {
    g_array_append_vals (leaves, &(CsBevyLeaf){ node, *motion }, 1);
    return;
  }
  for (CsRonItem item = { 0 }; cs_ron_next (cs_ron_get (node, NULL, 0), &item);) {
    CsTransform inner = cs_bevy_get_rotation (reader, item.value, "rotation", 1);
    const CsRon *child = cs_ron_get (item.value, NULL, 2);

    inner.origin = cs_bevy_get_vector (reader, item.value, "position", 0, NAN);
    inner = cs_transform_compose (motion, &inner);
    if (child != NULL)
      add_leaves (reader, child, &inner, leaves);
    else
      cs_bevy_complain (reader, "Compound", _ ("a position, a rotation and a shape"), item.value);
  }
}

GArray *
cs_bevy_list_leaves (const CsBevyReader *reader, const CsRon *constructor)
{
  GArray *leaves = g_array_new (FALSE, FALSE, sizeof (CsBevyLeaf));

  if (constructor != NULL)
    add_leaves (reader, cs_ron_unwrap (constructor), &CS_TRANSFORM_IDENTITY, leaves);
  return leaves;
}

void
cs_bevy_read_constructor (CsBevyReader *reader, const CsRon *node, CsMesh *mesh, CsColliderDesc *desc)
{
  g_autoptr (GArray) leaves = cs_bevy_list_leaves (reader, node);

  for (guint i = 0; i < leaves->len; i++) {
    const CsBevyLeaf *leaf = &g_array_index (leaves, CsBevyLeaf, i);
    guint n_before = desc->n_shapes;

    read_constructor (reader, leaf->node,
                      cs_transform_is_near (&leaf->motion, &CS_TRANSFORM_IDENTITY) ? mesh : NULL,
                      &leaf->motion, desc);
    if (desc->n_shapes > n_before)
      desc->shapes[n_before].record = i + 1;
  }
}

CsMesh *
cs_bevy_read_primitive (CsBevyReader *reader, const CsRon *marker, CsShape *shape)
{
  static const char *const names[] = { "Cube", "Plane", "Sphere", "Capsule", "Cylinder" };
  const CsRon *name = cs_ron_get (marker, "shape", 0);
  const CsVec3 origin = { 0, 0, 0 };
  guint kind = 0;

  while (kind < G_N_ELEMENTS (names) && !cs_ron_is (name, names[kind]))
    kind++;
  if (kind == G_N_ELEMENTS (names))
    return NULL;
  if (kind < 2)
    *shape = cs_shape_box (origin, kind == 0 ? cs_vec3_splat (0.5f) : cs_vec3 (1, 0.005f, 1));
  else
    *shape = kind == 2   ? cs_shape_sphere (origin, 0.5f)
             : kind == 3 ? upright_capsule (0.25f, 0.5f)
                         : cs_shape_cylinder (0.5f, 1, FALSE);
  if (reader->primitives[kind] == NULL) {
    reader->primitives[kind] = cs_shape_tessellate (shape);
    cs_mesh_add_source (reader->primitives[kind], NULL)->whole = TRUE;
    reader->primitives[kind]->source->description = g_strdup (names[kind]);
  }
  return reader->primitives[kind];
}

static CsMesh *
read_file (CsBevyReader *reader, const CsRon *node)
{
  g_autofree char *name = cs_ron_to_string (cs_ron_get (node, "path", 0));
  g_autofree char *path = name != NULL ? cs_path_within (reader->folder, name) : NULL;
  const CsRon *axes = cs_ron_get (node, "axes", -1);
  CsMeshLink link = cs_mesh_link (path);
  guint64 primitive;

  if (path == NULL) {
    cs_bevy_complain (reader, "path", _ ("a string"), cs_ron_get (node, "path", 0));
    return cs_mesh_new_for_file (NULL);
  }
  if (cs_ron_to_id (cs_ron_get (node, "primitive", -1), &primitive))
    link.primitive = (int) MIN (primitive, G_MAXINT);
  link.with_nodes = cs_ron_is (cs_ron_get (node, "nodes", -1), "true");
  link.placement.origin = cs_bevy_get_vector (reader, node, "origin", -1, 0);
  for (int axis = 0; axes != NULL && axis < 3; axis++)
    link.placement.axes[axis] = cs_bevy_get_vector (reader, axes, "axes", axis, NAN);
  return cs_mesh_ref (cs_mesh_loader_get (reader->meshes, link, reader->line));
}

GPtrArray *
cs_bevy_read_meshes (CsBevyReader *reader, const CsRon *list)
{
  GPtrArray *meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mesh_unref);

  for (CsRonItem item = { 0 }; cs_ron_next (cs_ron_unwrap (list), &item);) {
    if (cs_ron_is (item.value, "File"))
      g_ptr_array_add (meshes, read_file (reader, item.value));
    else if (cs_ron_is (item.value, "Triangles"))
      g_ptr_array_add (meshes, read_triangles (reader, item.value, &CS_TRANSFORM_IDENTITY));
    else
      cs_bevy_complain (reader, "sources", "File(…), Triangles(…)", item.value);
  }
  return meshes;
}

static CsShape
read_own_shape (CsBevyReader *reader, const CsRon *node, CsShapeType type)
{
  g_autoptr (GArray) planes = type == CS_SHAPE_CONVEX ? get_rows (reader, node, "planes", -1, 4) : NULL;
  g_autoptr (GPtrArray) sources =
    type == CS_SHAPE_MESH ? cs_bevy_read_meshes (reader, cs_ron_get (node, "sources", 0)) : NULL;
  CsTransform motion = cs_bevy_get_rotation (reader, node, "rotation", -1);
  g_autoptr (GError) error = NULL;

  motion.origin = cs_bevy_get_vector (reader, node, "center", -1, 0);
  switch (type) {
  case CS_SHAPE_BOX:
    return (CsShape){ .type = type,
                      .box = cs_box_from_motion (
                        &motion, cs_bevy_get_vector (reader, node, "half_extents", -1, NAN)) };
  case CS_SHAPE_SPHERE:
    return cs_shape_sphere (motion.origin, get_number (reader, node, "radius", -1));
  case CS_SHAPE_CAPSULE:
    return cs_shape_capsule (cs_bevy_get_vector (reader, node, "base", -1, NAN),
                             cs_bevy_get_vector (reader, node, "tip", -1, NAN),
                             get_number (reader, node, "radius", -1));
  case CS_SHAPE_CONVEX:
    if (!cs_check_plane_count (planes->len, &error))
      cs_problem_add_error (reader->problems, reader->level->file, error)->line = reader->line;
    return cs_shape_convex ((const CsPlane *) planes->data, error == NULL ? planes->len : 0,
                            (CsAabb){ cs_bevy_get_vector (reader, node, "min", -1, NAN),
                                      cs_bevy_get_vector (reader, node, "max", -1, NAN) });
  case CS_SHAPE_MESH:
    return cs_shape_mesh ((CsMesh *const *) sources->pdata, sources->len);
  }
  g_assert_not_reached ();
}

void
cs_bevy_read_own_shapes (CsBevyReader *reader, const CsRon *list, CsColliderDesc *desc)
{
  static const char *const names[] = { "Box", "Sphere", "Capsule", "Convex", "Mesh" };
  guint record = 0;

  if (list == NULL || list->kind != CS_RON_LIST) {
    cs_bevy_complain (reader, "shapes", _ ("a list"), list);
    return;
  }
  for (CsRonItem item = { 0 }; cs_ron_next (list, &item);) {
    CsShapeType type = 0;

    record++;
    while (type < G_N_ELEMENTS (names) && !cs_ron_is (item.value, names[type]))
      type++;
    if (type == G_N_ELEMENTS (names)) {
      report_unsupported (reader, item.value);
      continue;
    }
    add_shape (reader, desc, read_own_shape (reader, item.value, type));
    desc->shapes[desc->n_shapes - 1].record = record;
  }
}
