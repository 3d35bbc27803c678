/* Colliders in the notation of Avian's ColliderConstructor. */
#include "collision/shapes/tessellate.h"
#include "importers/bevy/shape.h"

#define INDENT "\n        "

/* One item of a Compound. */
typedef struct {
  CsTransform motion;
  char *text;
} Item;

static void
clear_item (gpointer data)
{
  g_free (((Item *) data)->text);
}

/* Avian takes a convex shape as points, and makes their hull. */
static void
append_corners (GString *out, const CsShape *shape)
{
  g_autoptr (CsMesh) mesh = cs_shape_tessellate (shape);
  g_autoptr (GHashTable) seen =
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (guint i = 0; i < 3 * mesh->n_faces; i++) {
    CsVec3 point = mesh->faces[i / 3].points[i % 3];

    /* Each face works out its own corners, so those that they share differ in their last bits. */
    const double rounded[] = { round (point.x * 1e5) + 0.0, round (point.y * 1e5) + 0.0,
                               round (point.z * 1e5) + 0.0 };

    if (g_hash_table_add (seen, g_bytes_new (rounded, sizeof rounded)))
      cs_bevy_append_vector (out, "", point);
  }
}

static Item
format_shape (const CsShape *shape)
{
  static const char *const lengths[] = { "x_length", "y_length", "z_length" };
  CsTransform motion = CS_TRANSFORM_IDENTITY;
  GString *out = g_string_new (NULL);

  switch (shape->type) {
  case CS_SHAPE_BOX:
    motion = cs_box_motion (&shape->box);
    g_string_append (out, "Cuboid(");
    for (int axis = 0; axis < 3; axis++)
      cs_bevy_append_floats (out, lengths[axis], (float[]){ 2 * cs_vec3_get (shape->box.half_extents, axis) },
                             1);
    break;
  case CS_SHAPE_SPHERE:
    motion.origin = shape->sphere.center;
    cs_bevy_append_floats (g_string_append (out, "Sphere("), "radius", &shape->sphere.radius, 1);
    break;
  case CS_SHAPE_CAPSULE:
    cs_bevy_append_floats (g_string_append (out, "CapsuleEndpoints("), "radius", &shape->capsule.radius, 1);
    cs_bevy_append_vector (out, "a", shape->capsule.base);
    cs_bevy_append_vector (out, "b", shape->capsule.tip);
    break;
  case CS_SHAPE_CONVEX:
    append_corners (g_string_append (out, "ConvexHull(points: ["), shape);
    g_string_append_c (out, ']');
    break;
  case CS_SHAPE_MESH:
    cs_bevy_append_triangles (g_string_append (out, "Trimesh("), shape->mesh.sources, shape->mesh.n_sources);
    break;
  }
  return (Item){ motion, g_string_free (g_string_append_c (out, ')'), FALSE) };
}

/* The library under Avian aborts on a mesh within a compound, so a mesh and any other shapes become one mesh.
 */
static char *
format_merged (const CsColliderDesc *desc, CsOutput *output)
{
  g_autoptr (GPtrArray) meshes = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_mesh_unref);
  GString *out = g_string_new ("Trimesh(");
  gboolean has_solids = FALSE;

  for (const CsShape *shape = desc->shapes; shape < desc->shapes + desc->n_shapes; shape++) {
    for (guint i = 0; shape->type == CS_SHAPE_MESH && i < shape->mesh.n_sources; i++)
      g_ptr_array_add (meshes, cs_mesh_ref (shape->mesh.sources[i]));
    if (shape->type != CS_SHAPE_MESH)
      g_ptr_array_add (meshes, cs_shape_tessellate (shape));
    has_solids |= shape->type != CS_SHAPE_MESH;
  }
  output->losses[CS_LOSS_MERGED] += has_solids != FALSE;
  cs_bevy_append_triangles (out, (CsMesh *const *) meshes->pdata, meshes->len);
  return g_string_free (g_string_append_c (out, ')'), FALSE);
}

/* Avian's Position and Rotation each wrap their value in a tuple of one. */
static char *
format_items (const GArray *items)
{
  const Item *first = &g_array_index (items, Item, 0);
  GString *out;

  if (items->len == 1 && cs_transform_is_near (&first->motion, &CS_TRANSFORM_IDENTITY))
    return g_strdup (first->text);
  out = g_string_new ("Compound([");
  for (const Item *item = first; item < first + items->len; item++) {
    float q[4];

    cs_transform_to_quaternion (&item->motion, q);
    cs_bevy_append_vector (g_string_append (out, INDENT "  (("), "", item->motion.origin);
    cs_bevy_append_floats (g_string_append (out, "), ("), "", q, 4);
    g_string_append_printf (out, "), %s),", item->text);
  }
  return g_string_free (g_string_append (out, INDENT "])"), FALSE);
}

/* The shape at @next, which then moves on, if it has this @record; else NULL. */
static const CsShape *
take_shape (const CsColliderDesc *desc, guint *next, guint record)
{
  return desc != NULL && *next < desc->n_shapes && desc->shapes[*next].record == record
           ? &desc->shapes[(*next)++]
           : NULL;
}

static gboolean
has_mesh (const CsColliderDesc *desc)
{
  for (guint i = 0; i < desc->n_shapes; i++) {
    if (desc->shapes[i].type == CS_SHAPE_MESH)
      return TRUE;
  }
  return FALSE;
}

char *
cs_bevy_format_constructor (const CsRon *old, const CsColliderDesc *before, const CsColliderDesc *after,
                            CsOutput *output)
{
  g_autoptr (GArray) leaves = cs_bevy_list_leaves (NULL, old);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (Item));
  guint next_before = 0, next = 0;

  g_array_set_clear_func (items, clear_item);
  if (after->n_shapes > 1 && has_mesh (after)) {
    output->losses[CS_LOSS_SHAPE] += before != NULL && old != NULL ? leaves->len - before->n_shapes : 0;
    return format_merged (after, output);
  }

  /* Shapes keep their order, and new ones follow them. */
  for (guint i = 0; i < leaves->len; i++) {
    const CsBevyLeaf *leaf = &g_array_index (leaves, CsBevyLeaf, i);
    const CsShape *was = take_shape (before, &next_before, i + 1), *is = take_shape (after, &next, i + 1);

    if (is != NULL && (was == NULL || !cs_shape_equal (was, is)))
      g_array_append_vals (items, (Item[]){ format_shape (is) }, 1);
    else if (is != NULL || was == NULL)
      g_array_append_vals (items, &(Item){ leaf->motion, g_strndup (leaf->node->start, leaf->node->len) }, 1);
  }
  for (; next < after->n_shapes; next++)
    g_array_append_vals (items, (Item[]){ format_shape (&after->shapes[next]) }, 1);
  return items->len > 0 ? format_items (items) : NULL;
}
