#include "importers/gpl/ase-private.h"
#include "importers/gpl/object-file.h"

#include <glib/gi18n-lib.h>

typedef enum {
  LIST_VERTICES,
  LIST_UVS,
  LIST_FACES,
  LIST_UV_FACES,
  N_LISTS,
} List;

static const struct {
  const char *item;
  const char *count;
} keywords[N_LISTS] = {
  { "MESH_VERTEX", "MESH_NUMVERTEX" },
  { "MESH_TVERT", "MESH_NUMTVERTEX" },
  { "MESH_FACE", "MESH_NUMFACES" },
  { "MESH_TFACE", "MESH_NUMTVFACES" },
};

/* An entry of any of the lists. */
typedef struct {
  gint64 number;
  guint line;
  union {
    float values[3];
    gint64 corners[3];
  };
  gint64 material;
} Entry;

struct CsAseMesh {
  char *name;
  guint line;
  CsAseCount material;
  GArray *lists[N_LISTS];
  CsAseCount counts[N_LISTS];
};

static void
read_entry (CsAseReader *reader, CsAseMesh *mesh, List list, CsAseItem *item)
{
  Entry entry = { .number = cs_ase_take_integer (&reader->scanner, item), .line = item->line };

  if (list < LIST_FACES)
    cs_ase_take_floats (&reader->scanner, item, entry.values, list == LIST_UVS ? 2 : 3);
  for (int i = 0; i < 3 && list >= LIST_FACES; i++)
    entry.corners[i] = cs_ase_take_integer (&reader->scanner, item);
  g_array_append_val (mesh->lists[list], entry);
}

static gboolean
is_entered (const CsAseItem *item)
{
  static const char *const blocks[] = { "MESH", "MESH_VERTEX_LIST", "MESH_FACE_LIST", "MESH_TVERTLIST",
                                        "MESH_TFACELIST" };

  for (guint i = 0; item->has_block && i < G_N_ELEMENTS (blocks); i++) {
    if (cs_ase_item_is (item, blocks[i]))
      return TRUE;
  }
  return FALSE;
}

static void
read_block (CsAseReader *reader, CsAseMesh *mesh)
{
  GArray *faces = mesh->lists[LIST_FACES];
  CsAseItem item;

  while (cs_ase_scanner_next (&reader->scanner, &item)) {
    if (is_entered (&item)) {
      read_block (reader, mesh);
      continue;
    }
    for (List list = 0; list < N_LISTS; list++) {
      if (cs_ase_item_is (&item, keywords[list].item))
        read_entry (reader, mesh, list, &item);
      else if (cs_ase_item_is (&item, keywords[list].count))
        mesh->counts[list] = cs_ase_read_count (reader, &item);
    }
    if (cs_ase_item_is (&item, "MESH_MTLID") && faces->len > 0)
      g_array_index (faces, Entry, faces->len - 1).material = cs_ase_take_integer (&reader->scanner, &item);
    else if (cs_ase_item_is (&item, "MATERIAL_REF"))
      mesh->material = cs_ase_read_count (reader, &item);
    else if (cs_ase_item_is (&item, "NODE_NAME") && mesh->name == NULL)
      mesh->name = cs_ase_item_dup_string (&item);
    else if (cs_ase_item_starts (&item, "COLLISION_"))
      cs_ase_refuse_nested (reader, &item);
    cs_ase_note_animation (reader, &item);
    cs_ase_scanner_skip (&reader->scanner, &item);
  }
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const Entry *) a)->number, second = ((const Entry *) b)->number;

  return (first > second) - (first < second);
}

CsAseMesh *
cs_ase_mesh_read (CsAseReader *reader, guint line)
{
  CsAseMesh *mesh = g_new0 (CsAseMesh, 1);

  mesh->line = line;
  for (List list = 0; list < N_LISTS; list++)
    mesh->lists[list] = g_array_new (FALSE, FALSE, sizeof (Entry));
  read_block (reader, mesh);
  for (List list = 0; list < N_LISTS; list++) {
    cs_ase_check_count (reader, keywords[list].count, mesh->counts[list], mesh->lists[list]->len);
    g_array_sort (mesh->lists[list], compare_entries);
  }
  return mesh;
}

void
cs_ase_mesh_free (CsAseMesh *mesh)
{
  for (List list = 0; list < N_LISTS; list++)
    g_array_unref (mesh->lists[list]);
  g_free (mesh->name);
  g_free (mesh);
}

static const Entry *
find_entry (const CsAseMesh *mesh, List list, gint64 number)
{
  guint position;

  return g_array_binary_search (mesh->lists[list], &(Entry){ .number = number }, compare_entries, &position)
           ? &g_array_index (mesh->lists[list], Entry, position)
           : NULL;
}

static CsVec3
look_up (CsAseReader *reader, const CsAseMesh *mesh, List list, const Entry *face, int corner)
{
  const Entry *entry = find_entry (mesh, list, face->corners[corner]);
  g_autofree char *number = NULL;

  if (entry != NULL)
    return cs_vec3 (entry->values[0], entry->values[1], entry->values[2]);
  number = g_strdup_printf ("%" G_GINT64_FORMAT, face->corners[corner]);
  cs_ase_scanner_fail (
    &reader->scanner, face->line,
    _ ("The index %s is out of range: there is no such *%s among the %u that the mesh lists"), number,
    keywords[list].item, mesh->lists[list]->len);
  return cs_vec3_splat (0);
}

static void
add_face (CsAseReader *reader, const CsAseMesh *mesh, const Entry *face, guint material, CsMesh *drawn)
{
  CsSoup *soup = &reader->scene->bsp_model->soup;
  const Entry *uv_face = find_entry (mesh, LIST_UV_FACES, face->number);
  CsCorner corners[3];
  guint polygon;

  for (int i = 0; i < 3; i++) {
    CsVec3 uv = uv_face != NULL ? look_up (reader, mesh, LIST_UVS, uv_face, i) : cs_vec3_splat (0);

    corners[i] = (CsCorner){ look_up (reader, mesh, LIST_VERTICES, face, i), uv.x, uv.y };
  }
  polygon = cs_soup_add_polygon (soup, corners, 3, material);
  if (!cs_material_is_clipper (&soup->materials[material]))
    cs_soup_triangulate (soup, polygon, soup->materials[material].color, drawn);
}

void
cs_ase_mesh_place (CsAseReader *reader, const CsAseMesh *mesh, CsAseMaterial *materials)
{
  CsAseMaterial *material =
    mesh->material.line > 0 ? cs_ase_material_find (materials, mesh->material.value) : NULL;
  g_autoptr (CsMesh) drawn = cs_mesh_new_for_file (reader->scene->file);

  if (material == NULL && mesh->material.line > 0 && materials->children->len > 0)
    cs_ase_scanner_fail (&reader->scanner, mesh->material.line,
                         _ ("*MATERIAL_REF is out of range: the file has %u materials, counted from 0"),
                         materials->children->len);
  for (guint i = 0; i < mesh->lists[LIST_FACES]->len && reader->scanner.error == NULL; i++) {
    const Entry *face = &g_array_index (mesh->lists[LIST_FACES], Entry, i);

    add_face (reader, mesh, face,
              cs_ase_material_use (reader, material != NULL ? material : materials, face->material), drawn);
  }
  reader->scene->bsp_model->n_vertices += mesh->lists[LIST_VERTICES]->len;
  cs_object_add_actor (reader->scene, mesh->name, mesh->line, drawn);
}
