#include "importers/studio/studio.h"

#include "importers/ldraw/caps.h"
#include "importers/ldraw/model.h"

#include <glib/gi18n-lib.h>

static CsLibrary *
open_custom_parts (const char *path, const CsFileTree *zip)
{
  g_autoptr (GPtrArray) names = cs_file_tree_list (zip, "", NULL);

  for (guint i = 0; i < names->len; i++) {
    if (g_ascii_strcasecmp (g_ptr_array_index (names, i), "CustomParts") == 0) {
      CsFileTree *tree = cs_file_tree_open (path, NULL);

      return tree != NULL ? cs_library_new (tree, g_ptr_array_index (names, i)) : NULL;
    }
  }
  return NULL;
}

/* Returns NULL, and says why, unless the zip has a model that can be read. */
static const CsAsset *
find_model (const CsLibrary *top, GError **error)
{
  const CsAsset *model = g_hash_table_lookup (top->by_key, "model.ldr");
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = model != NULL ? cs_asset_read (model, CS_READ_ALL, &cause) : NULL;

  if (model == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("The zip file has no model.ldr, so it is not a Studio model"));
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                         _ ("It is encrypted, as older versions of Studio saved their files. Saving it again "
                            "in a current Studio removes the encryption"));
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return text != NULL ? model : NULL;
}

/* model.ldr places the parts, and model2.ldr has their geometry as Studio drew it, which a library may lack
 * or have with another origin. */
static CsScene *
read_io (CsImport import, const char *path, GError **error)
{
  g_autoptr (CsLibrary) top = cs_library_open_root (path, error);
  const CsAsset *model = top != NULL ? find_model (top, error) : NULL;
  g_autoptr (CsLibrary) custom = NULL;
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsLdrawLoader) loader = NULL;
  g_autoptr (CsLdrawNode) root = NULL;

  if (model == NULL)
    return NULL;
  custom = open_custom_parts (path, top->tree);
  index = custom != NULL ? cs_library_index_new_with_first (import.index, custom)
                         : cs_library_index_ref (import.index);
  loader = cs_ldraw_loader_new (index, import.detail, import.work.progress);
  root = cs_ldraw_loader_link_with (loader, model, g_hash_table_lookup (top->by_key, "model2.ldr"), error);
  return root != NULL ? cs_ldraw_model_new (loader, root, path, import.fill, import.work, error) : NULL;
}

const CsFormat cs_studio_format = {
  .suffixes = { ".io" },
  .flags = CS_FORMAT_USES_LIBRARIES | CS_FORMAT_SCENE,
  .caps = &cs_ldraw_model_caps,
  .read = read_io,
};
