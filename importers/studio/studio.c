#include "importers/studio/studio.h"

#include "importers/io/zip.h"
#include "importers/ldraw/caps.h"
#include "importers/models/model.h"
#include "importers/studio/bricklink-colors.h"
#include "importers/studio/model2.h"

#include <glib/gi18n-lib.h>

#define MODEL "model.ldr"

static CsLibrary *
open_folder (const char *path, const char *folder, const char *password, GError **error)
{
  CsFileTree *tree = cs_file_tree_open (path, error);

  if (tree == NULL)
    return NULL;
  cs_file_tree_set_password (tree, password);
  return cs_library_new (tree, folder);
}

static CsLibrary *
open_top (const char *path, const char *password, GError **error)
{
  g_autoptr (CsLibrary) top = open_folder (path, "", password, error);

  if (top == NULL || g_hash_table_contains (top->by_key, MODEL))
    return g_steal_pointer (&top);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The zip file has no model.ldr, so it is not a Studio model"));
  return NULL;
}

static CsLibrary *
open_custom_parts (const char *path, const CsFileTree *zip, const char *password)
{
  g_autoptr (GPtrArray) names = cs_file_tree_list (zip, "", NULL);

  for (guint i = 0; i < names->len; i++) {
    if (g_ascii_strcasecmp (g_ptr_array_index (names, i), "CustomParts") == 0)
      return open_folder (path, g_ptr_array_index (names, i), password, NULL);
  }
  return NULL;
}

static void
explain_unreadable (const GError *cause, GError **error)
{
  if (g_error_matches (cause, CS_PASSWORD_ERROR, CS_PASSWORD_ERROR_NEEDED))
    g_set_error_literal (
      error, cause->domain, cause->code,
      _ (
        "It is encrypted, as older versions of Studio saved their files. Give its password, or save it again "
        "in a current Studio, which removes the encryption"));
  else
    g_propagate_error (error, g_error_copy (cause));
}

/* @model2 may be NULL. */
static CsScene *
build_scene (CsImport import, const char *path, const CsLibrary *top, CsLdrawFile *model, CsLdrawFile *model2,
             GError **error)
{
  g_autoptr (CsLibrary) custom = open_custom_parts (path, top->tree, import.password);
  g_autoptr (CsLibraryIndex) index = custom != NULL ? cs_library_index_new_with_first (import.index, custom)
                                                    : cs_library_index_ref (import.index);
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, import.detail, import.work.progress);
  g_autoptr (CsLdrawFile) edited = NULL;
  g_autoptr (CsLdrawNode) root = NULL;

  if (model2 != NULL)
    cs_model2_pair (model, model2, cs_ldraw_loader_get_colors (loader));
  if (import.contents != NULL) {
    edited =
      cs_ldraw_model_load (g_hash_table_lookup (top->by_key, MODEL), import,
                           (CsLdrawReading){ .short_contours = TRUE, .contents = import.contents }, error);
    if (edited == NULL)
      return NULL;
    cs_model2_hand_on (model, edited);
    model = edited;
  }
  root = cs_ldraw_loader_link_model (loader, model, model2, error);
  if (root != NULL && model2 != NULL && cs_model2_unpair_doubtful (model, model2, root, loader)) {
    cs_ldraw_node_unref (root);
    root = cs_ldraw_loader_link_model (loader, model, model2, error);
  }
  return root != NULL ? cs_ldraw_model_new (loader, root, path, import, error) : NULL;
}

static CsScene *
read_io (CsImport import, const char *path, GError **error)
{
  CsLdrawReading reading = { .detail = import.detail, .short_contours = TRUE };
  g_autoptr (CsLibrary) top = open_top (path, import.password, error);
  g_autoptr (CsLdrawFile) model = NULL;
  g_autoptr (CsLdrawFile) model2 = NULL;
  const CsAsset *asset;

  if (top == NULL)
    return NULL;
  model = cs_ldraw_model_load (g_hash_table_lookup (top->by_key, MODEL), import, reading, error);
  if (model == NULL)
    return NULL;

  asset = g_hash_table_lookup (top->by_key, "model2.ldr");
  reading.color_offset = CS_BRICKLINK_OFFSET;
  model2 = asset != NULL && model->error == NULL ? cs_ldraw_file_load (asset, reading) : NULL;
  if (model->error == NULL && (model2 == NULL || model2->error == NULL))
    return build_scene (import, path, top, model, model2, error);
  explain_unreadable (model2 != NULL ? model2->error : model->error, error);
  return NULL;
}

GBytes *
cs_studio_read_text (const char *path, const char *password, GError **error)
{
  g_autoptr (CsLibrary) top = open_top (path, password, error);

  return top != NULL ? cs_asset_read (g_hash_table_lookup (top->by_key, MODEL), CS_READ_ALL, error) : NULL;
}

const CsFormat cs_studio_format = {
  .suffixes = { ".io" },
  .flags = CS_FORMAT_USES_LIBRARIES | CS_FORMAT_SCENE,
  .caps = &cs_ldraw_model_caps,
  .read = read_io,
};
