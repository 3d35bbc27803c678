#include "importers/mesh/3mf.h"

#include "importers/format/mesh-loader.h"
#include "importers/io/file.h"
#include "importers/io/limits.h"
#include "importers/io/zip.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* An object of the file, or its whole build. */
typedef struct {
  GArray *vertices;   /* CsVec3 */
  GArray *corners;    /* guint: three vertices for each triangle */
  GArray *components; /* Component */
  gboolean is_plastic;

  /* With its components opened. A placement counts as a triangle, so that empty ones are bounded too. */
  guint64 n_triangles;
  guint depth;
} Object;

typedef struct {
  const Object *object;
  CsTransform placement;
} Component;

typedef struct {
  CsZip *zip;
  GHashTable *objects; /* From a folded member's name and an id. One must be complete before it is used */
  GHashTable *members; /* The folded names of those that have been read */
  char *root;          /* The member that has the build */
  Object *build;
  float unit;
} Archive;

/* The state of one member of the archive. */
typedef struct {
  Archive *archive;
  const char *member;
  gboolean is_root;
  char *key; /* Of the object that is being read */
  Object *object;
} Reader;

typedef struct {
  const char **names;
  const char **values;
} Attributes;

static Object *
object_new (gboolean is_plastic)
{
  return g_memdup2 (&(Object){ .vertices = g_array_new (FALSE, FALSE, sizeof (CsVec3)),
                               .corners = g_array_new (FALSE, FALSE, sizeof (guint)),
                               .components = g_array_new (FALSE, FALSE, sizeof (Component)),
                               .is_plastic = is_plastic },
                    sizeof (Object));
}

static void
object_free (gpointer data)
{
  g_autofree Object *object = data;

  g_array_unref (object->vertices);
  g_array_unref (object->corners);
  g_array_unref (object->components);
}

/* A file chooses the prefixes of its extensions. */
static const char *
strip_prefix (const char *name)
{
  return strchr (name, ':') != NULL ? strchr (name, ':') + 1 : name;
}

static const char *
get_attribute (Attributes attributes, const char *name, const char *fallback)
{
  for (guint i = 0; attributes.names[i] != NULL; i++) {
    if (g_str_equal (strip_prefix (attributes.names[i]), name))
      return attributes.values[i];
  }
  return fallback;
}

static gboolean
get_numbers (Attributes attributes, const char *name, float *numbers, guint count, GError **error)
{
  g_autofree char *joined =
    count > 1 ? g_strdelimit (g_strdup (get_attribute (attributes, name, "")), "\r\n", ' ') : NULL;
  CsText text = cs_text_from_string (joined != NULL ? joined : get_attribute (attributes, name, ""));

  if (cs_text_take_floats (&text, numbers, count) == count && cs_text_trim (text).len == 0)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The value of “%s” cannot be read"), name);
  return FALSE;
}

static float
find_unit (const char *name, GError **error)
{
  static const struct {
    const char *name;
    float millimetres;
  } units[] = { { "micron", 0.001f }, { "millimeter", 1 }, { "centimeter", 10 },
                { "inch", 25.4f },    { "foot", 304.8f },  { "meter", 1000 } };

  for (guint i = 0; i < G_N_ELEMENTS (units); i++) {
    if (g_str_equal (units[i].name, name))
      return units[i].millimetres;
  }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It states no unit that 3MF has"));
  return 0;
}

static void
add_vertex (Object *object, Attributes attributes, GError **error)
{
  CsVec3 vertex;

  if (get_numbers (attributes, "x", &vertex.x, 1, error) &&
      get_numbers (attributes, "y", &vertex.y, 1, error) &&
      get_numbers (attributes, "z", &vertex.z, 1, error))
    g_array_append_val (object->vertices, vertex);
}

static void
add_triangle (Object *object, Attributes attributes, GError **error)
{
  static const char *const names[] = { "v1", "v2", "v3" };
  guint corners[3];

  for (guint i = 0; i < 3; i++) {
    CsText text = cs_text_from_string (get_attribute (attributes, names[i], ""));
    gint64 index;

    if (!cs_text_take_integer (&text, &index) || index < 0 || index >= object->vertices->len) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("The “%s” of a triangle is none of its object's %u vertices"), names[i],
                   object->vertices->len);
      return;
    }
    corners[i] = (guint) index;
  }
  g_array_append_vals (object->corners, corners, 3);
  cs_mesh_check_triangles (++object->n_triangles, error);
}

/* 3MF names a member from the top of the archive, as "/3D/a.model". */
static const char *
strip_slash (const char *member)
{
  return member + (*member == '/');
}

static char *
key_new (const char *member, const char *id)
{
  g_autofree char *folded = cs_text_fold_string (strip_slash (member));

  return g_strconcat (folded, "\n", id, NULL);
}

static gboolean read_member (Archive *archive, const char *member, GError **error);

/* Only the root may name another member. */
static void
place (const Reader *reader, Object *parent, Attributes attributes, GError **error)
{
  const char *member = reader->is_root ? get_attribute (attributes, "path", reader->member) : reader->member,
             *id = get_attribute (attributes, "objectid", "");
  g_autofree char *key = key_new (member, id);
  float m[12] = { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 };
  const Object *placed;

  if (!read_member (reader->archive, member, error) ||
      (get_attribute (attributes, "transform", NULL) != NULL &&
       !get_numbers (attributes, "transform", m, G_N_ELEMENTS (m), error)))
    return;
  placed = g_hash_table_lookup (reader->archive->objects, key);
  if (placed == NULL || placed->depth >= CS_MAX_NESTING) {
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
      _ ("It places the object “%s”, which is missing or is nested too deeply. Export it as an STL instead"),
      id);
    return;
  }
  if (!placed->is_plastic)
    return;
  g_array_append_vals (
    parent->components,
    &(Component){ placed,
                  { .axes = { { m[0], m[1], m[2] }, { m[3], m[4], m[5] }, { m[6], m[7], m[8] } },
                    .origin = { m[9], m[10], m[11] } } },
    1);
  parent->n_triangles += placed->n_triangles + 1;
  parent->depth = MAX (parent->depth, placed->depth + 1);
  cs_mesh_check_triangles (parent->n_triangles, error);
}

static void
refuse_unsolved (GError **error)
{
  g_set_error_literal (
    error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
    _ ("It has a negative volume, a modifier or a lattice, which only a slicer turns into a "
       "shape. Export it from there as an STL"));
}

static void
on_start (GMarkupParseContext *context, const char *element, const char **names, const char **values,
          gpointer user_data, GError **error)
{
  const Attributes attributes = { names, values };
  Reader *reader = user_data;

  if (reader->object != NULL && g_str_equal (element, "vertex")) {
    add_vertex (reader->object, attributes, error);
  } else if (reader->object != NULL && g_str_equal (element, "triangle")) {
    add_triangle (reader->object, attributes, error);
  } else if (reader->object != NULL && g_str_equal (element, "component")) {
    place (reader, reader->object, attributes, error);
  } else if (reader->object == NULL && g_str_equal (element, "object")) {
    reader->key = key_new (reader->member, get_attribute (attributes, "id", ""));
    reader->object = object_new (!g_str_has_suffix (get_attribute (attributes, "type", ""), "support"));
  } else if (reader->is_root && g_str_equal (element, "item")) {
    place (reader, reader->archive->build, attributes, error);
  } else if (reader->is_root && g_str_equal (element, "model")) {
    reader->archive->unit = find_unit (get_attribute (attributes, "unit", "millimeter"), error);
  } else if (g_str_has_suffix (element, ":beamlattice") || g_str_has_suffix (element, ":booleanshape")) {
    refuse_unsolved (error);
  }
}

static void
on_end (GMarkupParseContext *context, const char *element, gpointer user_data, GError **error)
{
  Reader *reader = user_data;

  if (reader->object == NULL || !g_str_equal (element, "object"))
    return;
  if (g_hash_table_contains (reader->archive->objects, reader->key))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Two objects have one id"));
  else
    g_hash_table_insert (reader->archive->objects, g_steal_pointer (&reader->key),
                         g_steal_pointer (&reader->object));
}

static gboolean
parse (CsZip *zip, const char *member, const GMarkupParser *parser, gpointer user_data, GError **error)
{
  GBytes *raw = cs_zip_read (zip, strip_slash (member), CS_READ_ALL, error);
  g_autoptr (GBytes) decoded = raw != NULL ? cs_text_decode (raw) : NULL;
  g_autoptr (GMarkupParseContext) context =
    g_markup_parse_context_new (parser, G_MARKUP_PREFIX_ERROR_POSITION, user_data, NULL);
  CsText text = decoded != NULL ? cs_text_from_bytes (decoded) : (CsText){ 0 };

  if (decoded != NULL &&
      g_markup_parse_context_parse (context, text.len > 0 ? text.data : "", (gssize) text.len, error) &&
      g_markup_parse_context_end_parse (context, error))
    return TRUE;
  g_prefix_error (error, "%s: ", strip_slash (member));
  return FALSE;
}

/* It does nothing the second time. */
static gboolean
read_member (Archive *archive, const char *member, GError **error)
{
  static const GMarkupParser parser = { .start_element = on_start, .end_element = on_end };
  Reader reader = { archive, member, .is_root = g_hash_table_size (archive->members) == 0 };
  gboolean is_read = !g_hash_table_add (archive->members, key_new (member, "")) ||
                     parse (archive->zip, member, &parser, &reader, error);

  g_free (reader.key);
  g_clear_pointer (&reader.object, object_free);
  return is_read;
}

static void
on_relationship (GMarkupParseContext *context, const char *element, const char **names, const char **values,
                 gpointer user_data, GError **error)
{
  const Attributes attributes = { names, values };
  Archive *archive = user_data;

  if (archive->root == NULL && g_str_has_suffix (get_attribute (attributes, "Type", ""), "/3dmodel"))
    archive->root = g_strdup (get_attribute (attributes, "Target", ""));
}

/* The first is how PrusaSlicer tells what a volume is for, and the second how Bambu Studio does. */
static void
on_slicer_setting (GMarkupParseContext *context, const char *element, const char **names, const char **values,
                   gpointer unused, GError **error)
{
  const Attributes attributes = { names, values };

  if ((g_str_equal (get_attribute (attributes, "key", ""), "volume_type") &&
       !g_str_equal (get_attribute (attributes, "value", ""), "ModelPart")) ||
      !g_str_equal (get_attribute (attributes, "subtype", "normal_part"), "normal_part"))
    refuse_unsolved (error);
}

static gboolean
check_slicer_settings (CsZip *zip, GError **error)
{
  static const GMarkupParser parser = { .start_element = on_slicer_setting };
  const GPtrArray *names = cs_zip_list (zip, "Metadata");

  for (guint i = 0; names != NULL && i < names->len; i++) {
    g_autofree char *member = g_strconcat ("Metadata/", g_ptr_array_index (names, i), NULL);

    if ((cs_name_has_suffix (member, "/Slic3r_PE_model.config") ||
         cs_name_has_suffix (member, "/model_settings.config")) &&
        !parse (zip, member, &parser, NULL, error))
      return FALSE;
  }
  return TRUE;
}

static void
add_object (CsMesh *mesh, const Object *object, const CsTransform *placement)
{
  for (guint i = 0; i < object->corners->len; i += 3) {
    CsVec3 points[3];

    for (guint k = 0; k < 3; k++)
      points[k] = cs_transform_point (
        placement, g_array_index (object->vertices, CsVec3, g_array_index (object->corners, guint, i + k)));
    cs_mesh_add_triangle (mesh, points[0], points[1], points[2]);
  }
  for (guint i = 0; i < object->components->len; i++) {
    const Component *component = &g_array_index (object->components, Component, i);
    CsTransform both = cs_transform_compose (placement, &component->placement);

    add_object (mesh, component->object, &both);
  }
}

CsMesh *
cs_3mf_read (const char *path, float *millimetres, GError **error)
{
  static const GMarkupParser relationships = { .start_element = on_relationship };
  g_autoptr (CsZip) zip = cs_zip_open (path, error);
  g_autoptr (GHashTable) objects = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, object_free);
  g_autoptr (GHashTable) members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Archive archive = { zip, objects, members, .build = object_new (TRUE), .unit = 1 };
  CsMesh *mesh = NULL;

  if (zip != NULL && parse (zip, "_rels/.rels", &relationships, &archive, error) &&
      check_slicer_settings (zip, error) &&
      (archive.root == NULL || read_member (&archive, archive.root, error))) {
    mesh = cs_mesh_new ();
    add_object (mesh, archive.build, &CS_TRANSFORM_IDENTITY);
    *millimetres = archive.unit;
  }
  object_free (archive.build);
  g_free (archive.root);
  return mesh;
}
