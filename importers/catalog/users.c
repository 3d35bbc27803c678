#include "importers/catalog/users.h"

#include "importers/ldraw/loader.h"

GHashTable *
cs_library_find_users (CsLibrary *library, GHashTable *paths, GHashTable *ignored, const CsProgress *progress)
{
  GHashTable *users = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsLdrawLoader) loader = NULL;

  cs_library_index_add (index, library);
  loader = cs_ldraw_loader_new (index, CS_DETAIL_MEASURE, progress);
  for (guint i = 0; i < library->n_assets && g_hash_table_size (users) < g_hash_table_size (paths); i++) {
    const CsAsset *asset = &library->assets[i];
    g_autoptr (CsLdrawNode) part =
      asset->role == CS_ROLE_PART && !g_hash_table_contains (ignored, asset->path)
        ? cs_ldraw_loader_link (loader, asset, NULL)
        : NULL;
    g_autoptr (GPtrArray) nodes = part != NULL ? cs_ldraw_node_list (part) : NULL;

    for (guint k = 1; nodes != NULL && k < nodes->len; k++) {
      const CsLdrawFile *file = ((const CsLdrawNode *) g_ptr_array_index (nodes, k))->file;

      if (file != part->file && g_hash_table_contains (paths, file->path))
        g_hash_table_insert (users, g_strdup (file->path), (gpointer) asset->name);
    }
  }
  return users;
}
