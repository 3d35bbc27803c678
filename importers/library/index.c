#include "importers/library/index.h"

#include "collision/base/grow.h"
#include "importers/io/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

CsLibraryIndex *
cs_library_index_new (void)
{
  return g_atomic_rc_box_new0 (CsLibraryIndex);
}

CsLibraryIndex *
cs_library_index_ref (CsLibraryIndex *index)
{
  return g_atomic_rc_box_acquire (index);
}

static void
clear_index (gpointer data)
{
  CsLibraryIndex *index = data;

  for (guint i = 0; i < index->n_libraries; i++)
    cs_library_unref (index->libraries[i]);
  g_free (index->libraries);
}

void
cs_library_index_unref (CsLibraryIndex *index)
{
  g_atomic_rc_box_release_full (index, clear_index);
}

CsLibrary *
cs_library_index_get_library (const CsLibraryIndex *index, const char *root)
{
  for (guint i = 0; i < index->n_libraries; i++) {
    if (strcmp (index->libraries[i]->root, root) == 0)
      return index->libraries[i];
  }
  return NULL;
}

void
cs_library_index_add (CsLibraryIndex *index, CsLibrary *library)
{
  if (cs_library_index_get_library (index, library->root) != NULL)
    return;
  index->libraries = CS_GROW (index->libraries, index->n_libraries);
  index->libraries[index->n_libraries++] = cs_library_ref (library);
}

CsLibraryIndex *
cs_library_index_new_with_first (const CsLibraryIndex *index, CsLibrary *library)
{
  CsLibraryIndex *result = cs_library_index_new ();

  cs_library_index_add (result, library);
  for (guint i = 0; i < index->n_libraries; i++)
    cs_library_index_add (result, index->libraries[i]);
  return result;
}

CsLibraryIndex *
cs_library_index_new_for_folder (CsLibraryIndex *index, const char *folder)
{
  g_autofree char *root = cs_library_root_of (folder);
  CsLibrary *known = cs_library_index_get_library (index, root);
  g_autoptr (CsLibrary) home = known != NULL ? cs_library_ref (known) : cs_library_open_root (root, NULL);

  return home != NULL ? cs_library_index_new_with_first (index, home) : cs_library_index_ref (index);
}

static const CsAsset *
find_accepted (const CsLibraryIndex *index, const char *key, CsAssetFilter accept, gpointer user_data)
{
  for (guint i = 0; i < index->n_libraries; i++) {
    for (const CsAsset *asset = g_hash_table_lookup (index->libraries[i]->by_key, key); asset != NULL;
         asset = asset->next) {
      if (accept == NULL || accept (asset, user_data))
        return asset;
    }
  }
  return NULL;
}

const CsAsset *
cs_library_index_find (const CsLibraryIndex *index, const char *key)
{
  return find_accepted (index, key, NULL, NULL);
}

static gboolean
is_at (const CsAsset *asset, gpointer path)
{
  return g_str_equal (asset->path, path);
}

const CsAsset *
cs_library_index_find_path (const CsLibraryIndex *index, const char *path)
{
  /* A name is the end of its path, with up to two folders. */
  const char *name = path + strlen (path);

  for (int n_folders = 0; n_folders <= 2 && name > path; n_folders++) {
    g_autofree char *key = NULL;
    const CsAsset *asset;

    for (name--; name > path && name[-1] != '/';)
      name--;
    key = cs_text_fold_string (name);
    asset = find_accepted (index, key, is_at, (gpointer) path);
    if (asset != NULL)
      return asset;
  }
  return NULL;
}

const CsAsset *
cs_library_index_find_partner (const CsLibraryIndex *index, const char *name, const char *suffix)
{
  const char *dot = strrchr (name, '.');
  g_autofree char *stem =
    cs_text_fold_name ((CsText){ name, dot != NULL ? (gsize) (dot - name) : strlen (name) });
  g_autofree char *key = g_strconcat (stem, suffix, NULL);

  return cs_library_index_find (index, key);
}

const CsAsset *
cs_library_index_find_shadow (const CsLibraryIndex *index, const char *key)
{
  const CsAsset *asset = NULL;

  for (guint i = 0; i < index->n_libraries && asset == NULL; i++)
    asset = g_hash_table_lookup (index->libraries[i]->shadows, key);
  return asset;
}

const CsAsset *
cs_library_index_resolve (const CsLibraryIndex *index, const char *key, CsAssetFilter accept,
                          gpointer user_data)
{
  static const char *const resolutions[] = { "", "48/", "8/" };
  const CsAsset *asset = find_accepted (index, key, accept, user_data);
  const char *base =
    g_str_has_prefix (key, "48/") || g_str_has_prefix (key, "8/") ? strchr (key, '/') + 1 : key;

  for (guint i = 0; asset == NULL && i < G_N_ELEMENTS (resolutions); i++) {
    g_autofree char *other = g_strconcat (resolutions[i], base, NULL);

    asset = find_accepted (index, other, accept, user_data);
    if (asset != NULL && asset->role != CS_ROLE_PRIMITIVE)
      asset = NULL;
  }
  if (asset == NULL && g_str_has_prefix (key, "s/")) {
    g_autofree char *deeper = g_strconcat ("s/", key, NULL);

    asset = find_accepted (index, deeper, accept, user_data);
  }
  return asset;
}

char *
cs_library_index_describe (const CsLibraryIndex *index)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < index->n_libraries; i++) {
    const char *root = index->libraries[i]->root;
    g_autofree char *name = g_filename_display_name (root);

    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                            strcmp (root, CS_SAMPLE_PATH) == 0 ? _ ("the built-in sample") : name);
  }
  return g_string_free (text, FALSE);
}
