#include "importers/nutshell/ntmh.h"

#include "importers/format/mesh-loader.h"
#include "importers/io/file.h"
#include "importers/io/problem.h"
#include "importers/nutshell/json.h"

#include <glib/gi18n-lib.h>

static gboolean
open_file (CsJsonFile *file, const char *path, guint *line, GError **error)
{
  GBytes *raw = cs_file_read (path, CS_READ_ALL, error);
  g_autoptr (GBytes) text = raw != NULL ? cs_text_decode (raw) : NULL;

  return text != NULL && cs_json_file_parse (file, cs_text_from_bytes (text), line, error);
}

/* The member @key of one of the objects in @array. It must be there. */
static JsonNode *
find_in_item (const CsJsonFile *file, JsonArray *array, guint index, const char *key, CsJsonType type,
              guint *line, GError **error)
{
  JsonNode *item = json_array_get_element (array, index), *member;

  if (!cs_json_check (item, key, CS_JSON_OBJECT, error))
    return NULL;
  *line = cs_json_file_get_line (file, json_node_get_object (item));
  member = cs_json_find (json_node_get_object (item), key, type, error);
  if (member == NULL && *error == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Expected the key “%s”"), key);
  return member;
}

static GArray *
read_corners (const CsJsonFile *file, guint *line, GError **error)
{
  JsonNode *vertices = cs_json_find (file->root, "vertices", CS_JSON_ARRAY, error);
  JsonNode *indices = *error == NULL ? cs_json_find (file->root, "indices", CS_JSON_ARRAY, error) : NULL;
  guint n_vertices = vertices != NULL ? json_array_get_length (json_node_get_array (vertices)) : 0;
  guint n_indices = indices != NULL ? json_array_get_length (json_node_get_array (indices)) : 0;
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (CsVec3));

  for (guint i = 0; *error == NULL && i < (n_indices > 0 ? n_indices : n_vertices); i++) {
    JsonNode *index = n_indices > 0 ? json_array_get_element (json_node_get_array (indices), i) : NULL,
             *position;
    double vertex = index == NULL                                             ? i
                    : cs_json_check (index, "indices", CS_JSON_NUMBER, error) ? json_node_get_double (index)
                                                                              : 0;

    if (*error == NULL && !(vertex >= 0 && vertex < n_vertices))
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("Expected an index below %u, but found %.0f"), n_vertices, vertex);
    position = *error == NULL ? find_in_item (file, json_node_get_array (vertices), (guint) vertex,
                                              "position", CS_JSON_VECTOR, line, error)
                              : NULL;
    if (position != NULL)
      g_array_append_vals (corners, (CsVec3[]){ cs_json_to_vector (position) }, 1);
  }
  return corners;
}

static void
report (CsMesh *mesh, guint line, const GError *error)
{
  if (error != NULL)
    cs_problem_add_error (&mesh->source->base.problems, mesh->source->base.file, error)->line = line;
}

CsMesh *
cs_ntmh_read (const char *path)
{
  CsMesh *mesh = cs_mesh_new_for_file (path);
  g_auto (CsJsonFile) file = { 0 };
  g_autoptr (GError) error = NULL;
  guint line = 0;
  g_autoptr (GArray) corners =
    open_file (&file, path, &line, &error) ? read_corners (&file, &line, &error) : NULL;
  JsonNode *node = error == NULL ? cs_json_find (file.root, "topology", CS_JSON_STRING, &error) : NULL;
  const char *topology = node != NULL ? json_node_get_string (node) : "TriangleList";
  gboolean has_faces = corners != NULL && error == NULL && !g_str_has_prefix (topology, "Line") &&
                       !g_str_has_prefix (topology, "Point");

  for (guint i = 0; has_faces && i + 2 < corners->len; i += g_str_equal (topology, "TriangleStrip") ? 1 : 3) {
    const CsVec3 *p = &g_array_index (corners, CsVec3, i);

    cs_mesh_add_triangle (mesh, p[0], p[1], p[2]);
  }
  report (mesh, line, error);
  return mesh;
}

/* @known has the meshes that have been read, by their paths. */
static CsMesh *
read_primitive (const char *model, const char *name, guint line, CsScene *level, GHashTable *known)
{
  g_autofree char *project = cs_project_root_of (model);
  g_autofree char *path = cs_path_within (project, name);
  g_autofree char *shown = g_filename_display_name (path);
  CsMesh *mesh = g_hash_table_lookup (known, path);

  if (mesh != NULL)
    return cs_mesh_ref (mesh);
  cs_scene_add_source (level, path);
  if (cs_file_test (path, G_FILE_TEST_EXISTS)) {
    mesh = cs_ntmh_read (path);
    g_hash_table_insert (known, mesh->source->base.file, mesh);
    return mesh;
  }
  mesh = cs_mesh_new_for_file (NULL);
  cs_diagnostics_add (&mesh->source->base.problems, CS_CODE_UNRESOLVED_REFERENCE, model, line,
                      _ ("The mesh “%s” was not found. Looked for %s"), name, shown);
  return mesh;
}

void
cs_ntmd_read (const char *path, CsScene *level, GPtrArray *primitives)
{
  g_auto (CsJsonFile) file = { 0 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  guint64 n_triangles = 0;
  guint line = 0;
  JsonNode *list = open_file (&file, path, &line, &error)
                     ? cs_json_find (file.root, "primitives", CS_JSON_ARRAY, &error)
                     : NULL;

  for (guint i = 0; list != NULL && error == NULL && i < json_array_get_length (json_node_get_array (list));
       i++) {
    JsonNode *name =
      find_in_item (&file, json_node_get_array (list), i, "meshPath", CS_JSON_STRING, &line, &error);
    CsMesh *mesh =
      name != NULL ? read_primitive (path, json_node_get_string (name), line, level, known) : NULL;

    if (mesh == NULL)
      break;
    g_ptr_array_add (primitives, mesh);
    n_triangles += mesh->n_faces;
    cs_mesh_check_triangles (n_triangles, &error);
  }
  if (error != NULL) {
    g_ptr_array_add (primitives, cs_mesh_new_for_file (path));
    report (g_ptr_array_index (primitives, primitives->len - 1), line, error);
  }
}
