#include "importers/mesh/gltf.h"

#include "importers/format/mesh-loader.h"
#include "importers/io/file.h"
#include "importers/io/limits.h"
#include "importers/syntax/json-outline.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#define GLB_HEADER_SIZE 20u

/* Assimp follows nodes by recursion. */
#define MAX_NODE_DEPTH 256u

G_GNUC_PRINTF (2, 3)
static gboolean
fail (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, args));
  va_end (args);
  return FALSE;
}

/* A count or an index, saturated; @fallback if @node is no number of 0 or more. */
static guint
to_count (const CsRon *node, guint fallback)
{
  guint64 exact;
  float value;

  if (cs_ron_to_id (node, &exact))
    return (guint) MIN (exact, G_MAXUINT);
  if (!cs_ron_to_float (node, &value) || !(value >= 0))
    return fallback;
  return value < 4e9f ? (guint) value : G_MAXUINT;
}

static GPtrArray *
list_items (const CsRon *root, const char *key)
{
  GPtrArray *items = g_ptr_array_new ();

  for (CsRonItem item = { 0 }; cs_ron_next (cs_ron_get (root, key, -1), &item);)
    g_ptr_array_add (items, (gpointer) item.value);
  return items;
}

char *
cs_gltf_resolve_uri (const char *folder, const char *uri)
{
  g_autofree char *name = g_uri_unescape_string (uri, NULL);
  g_autofree char *path = name != NULL ? cs_path_within (folder, name) : NULL;

  return path != NULL && cs_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path)
                                                                 : cs_path_within (folder, uri);
}

static gboolean
check_buffer (const char *folder, const CsRon *buffer, gsize size_of_glb, GError **error)
{
  guint stated = to_count (cs_ron_get (buffer, "byteLength", -1), 0);
  g_autofree char *uri = cs_ron_to_string (cs_ron_get (buffer, "uri", -1));
  g_autofree char *path =
    uri != NULL && !g_str_has_prefix (uri, "data:") ? cs_gltf_resolve_uri (folder, uri) : NULL;
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : NULL;
  guint64 size = uri != NULL ? strlen (uri) : size_of_glb;
  GStatBuf status;

  if (stated > CS_MAX_FILE_BYTES)
    return fail (error, _ ("A buffer is said to hold more than %u MiB, which is the limit"),
                 CS_MAX_FILE_BYTES >> 20);
  if (path != NULL && g_stat (path, &status) != 0)
    return fail (error, _ ("Its buffer “%s” was not found"), name);
  if (path != NULL && (guint64) status.st_size < stated)
    return fail (error, _ ("Its buffer “%s” is cut short: it has %u of %u bytes"), name,
                 (guint) status.st_size, stated);
  return path != NULL || size >= stated ||
         fail (error, _ ("A buffer within it is cut short of its %u bytes"), stated);
}

static guint
count_elements (const GPtrArray *accessors, const CsRon *index)
{
  guint accessor = to_count (index, G_MAXUINT);

  return accessor < accessors->len
           ? to_count (cs_ron_get (g_ptr_array_index (accessors, accessor), "count", -1), 0)
           : 0;
}

/* Assimp copies an accessor for each primitive that uses it, and makes up the zeros of one that has no
 * buffer. */
static gboolean
check_meshes (const CsRon *root, GError **error)
{
  g_autoptr (GPtrArray) accessors = list_items (root, "accessors");
  guint64 n_elements = 0;

  for (guint i = 0; i < accessors->len; i++) {
    if (to_count (cs_ron_get (g_ptr_array_index (accessors, i), "count", -1), 0) > 3 * CS_MAX_LEVEL_TRIANGLES)
      return fail (error, _ ("An accessor is said to hold more than %u elements, which is the limit"),
                   3 * CS_MAX_LEVEL_TRIANGLES);
  }
  for (CsRonItem mesh = { 0 }; cs_ron_next (cs_ron_get (root, "meshes", -1), &mesh);) {
    for (CsRonItem item = { 0 }; cs_ron_next (cs_ron_get (mesh.value, "primitives", -1), &item);)
      n_elements += MAX (
        count_elements (accessors, cs_ron_get (item.value, "indices", -1)),
        count_elements (accessors, cs_ron_get (cs_ron_get (item.value, "attributes", -1), "POSITION", -1)));
  }
  return cs_mesh_check_triangles (n_elements / 3, error);
}

/* With one parent at most for each node, they are a forest, which cannot expand beyond its own size. */
static gboolean
check_nodes (const CsRon *root, GError **error)
{
  g_autoptr (GPtrArray) nodes = list_items (root, "nodes");
  g_autofree guint *parents = g_new0 (guint, nodes->len + 1); /* Each an index plus one */

  for (guint i = 0; i < nodes->len; i++) {
    for (CsRonItem item = { 0 };
         cs_ron_next (cs_ron_get (g_ptr_array_index (nodes, i), "children", -1), &item);) {
      guint child = to_count (item.value, G_MAXUINT);

      if (child >= nodes->len || parents[child] != 0)
        return fail (error, _ ("Node %u has a child that does not exist, or that has another parent"), i);
      parents[child] = i + 1;
    }
  }
  for (guint i = 0; i < nodes->len; i++) {
    guint depth = 0;

    for (guint above = parents[i]; above != 0 && depth <= MAX_NODE_DEPTH; above = parents[above - 1])
      depth++;
    if (depth > MAX_NODE_DEPTH)
      return fail (error, _ ("Its nodes form a loop, or are nested more than %u deep"), MAX_NODE_DEPTH);
  }
  return TRUE;
}

static guint32
word_at (CsText contents, gsize offset)
{
  guint32 word;

  memcpy (&word, contents.data + offset, sizeof word);
  return GUINT32_FROM_LE (word);
}

/* A .glb is a header with its whole length, then the JSON with its own, then the buffer. */
static gboolean
find_json (CsText contents, CsText *json, GError **error)
{
  if (contents.len < GLB_HEADER_SIZE || memcmp (contents.data, "glTF", 4) != 0)
    return fail (error, "%s", _ ("It does not begin with the header of a binary glTF"));
  if (word_at (contents, 8) > contents.len || word_at (contents, 12) > contents.len - GLB_HEADER_SIZE)
    return fail (error, _ ("It is cut short: it has %u of %u bytes"), (guint) contents.len,
                 MAX (word_at (contents, 8), word_at (contents, 12)));
  *json = (CsText){ contents.data + GLB_HEADER_SIZE, word_at (contents, 12) };

  /* The padding should be spaces, but some exporters use zeros. */
  while (json->len > 0 && json->data[json->len - 1] == '\0')
    json->len--;
  return TRUE;
}

gboolean
cs_gltf_check (const char *path, CsText contents, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree CsRon *root = NULL;
  CsText json = contents;

  if (cs_name_has_suffix (path, ".glb") && !find_json (contents, &json, error))
    return FALSE;
  root = cs_json_outline (json, &(guint){ 0 }, error);
  for (CsRonItem item = { 0 }; cs_ron_next (cs_ron_get (root, "buffers", -1), &item);) {
    if (!check_buffer (folder, item.value, contents.len - json.len, error))
      return FALSE;
  }
  return root != NULL && check_meshes (root, error) && check_nodes (root, error);
}
