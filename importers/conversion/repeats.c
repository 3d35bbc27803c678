#include "importers/conversion/steps.h"

#include <string.h>

static guint
hash_corners (gconstpointer key)
{
  const guint *corners = key;

  return (corners[0] + corners[1] + corners[2]) * 2654435761u + (corners[0] ^ corners[1] ^ corners[2]);
}

static gboolean
have_same_corners (gconstpointer a, gconstpointer b)
{
  const guint *first = a, *second = b;

  for (int i = 0; i < 3; i++) {
    if (first[i] != second[0] && first[i] != second[1] && first[i] != second[2])
      return FALSE;
  }
  return TRUE;
}

void
cs_welded_mesh_remove_repeats (CsWeldedMesh *mesh)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (hash_corners, have_same_corners);
  guint *kept = mesh->corners;

  for (gsize i = 0; i < mesh->n_triangles; i++) {
    if (!g_hash_table_contains (seen, &mesh->corners[3 * i])) {
      g_hash_table_add (seen, memmove (kept, &mesh->corners[3 * i], 3 * sizeof *kept));
      kept += 3;
    }
  }
  mesh->n_triangles = g_hash_table_size (seen);
}
