#include "importers/catalog/install.h"

#include "importers/catalog/generate.h"
#include "importers/io/problem.h"
#include "importers/io/text.h"
#include "importers/ldraw/attachments.h"
#include "importers/ldraw/loader.h"
#include "importers/library/custom-parts.h"

#include <glib/gi18n-lib.h>

typedef struct {
  CsLibraryIndex *index;
  const char *root;
  CsLibrary *destination; /* NULL if there is no such folder yet */
  const CsLibrary *home;  /* The part's library; may be NULL */
  GHashTable *paths;      /* Of the files that have been taken */
  GArray *files;
} Plan;

static void
clear_file (gpointer data)
{
  CsInstallFile *file = data;

  g_free (file->path);
  g_bytes_unref (file->contents);
}

static gboolean
is_at (const CsAsset *asset, gpointer path)
{
  return g_str_equal (asset->path, path);
}

static gboolean
add_geometry (const Plan *plan, const CsAsset *asset, GError **error)
{
  gboolean is_primitive = asset->role == CS_ROLE_PRIMITIVE && !g_str_has_prefix (asset->key, "s/");
  gboolean is_standard = asset->library != NULL && cs_library_is_whole_ldraw (asset->library);
  CsInstallFile file = { 0 };

  if (!g_hash_table_add (plan->paths, g_strdup (asset->path)) ||
      (is_standard && (is_primitive || asset->library != plan->home)))
    return TRUE;
  file.contents = cs_asset_read_raw (asset, CS_READ_ALL, error);
  if (file.contents == NULL) {
    g_prefix_error (error, _ ("Cannot read “%s”: "), asset->path);
    return FALSE;
  }
  file.path =
    cs_custom_parts_locate_file (plan->root, plan->destination, is_primitive ? "p" : "parts", asset->name);
  g_array_append_val (plan->files, file);
  return TRUE;
}

static gboolean
add_subfiles (const Plan *plan, const CsLdrawNode *part, GError **error)
{
  g_autoptr (GPtrArray) nodes = cs_ldraw_node_list (part);

  for (guint i = 0; i < nodes->len; i++) {
    const CsLdrawNode *node = g_ptr_array_index (nodes, i);

    for (guint k = 0; k < node->block->n_names; k++) {
      const CsAsset *asset = node->children[k] != NULL
                               ? cs_library_index_resolve (plan->index, node->block->names[k].key, is_at,
                                                           node->children[k]->file->path)
                               : NULL;

      if (asset != NULL && !add_geometry (plan, asset, error))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
add_side_file (const Plan *plan, const CsActor *part, CsAttachmentKind kind, const CsProgress *progress,
               GError **error)
{
  const CsAttachment *own = cs_actor_get_attachment (part, kind);
  CsInstallFile file = { .is_generated = cs_attachment_is_blank (own) || own->origin == CS_ORIGIN_GENERATED };
  g_autoptr (CsAttachment) generated =
    file.is_generated
      ? cs_generate_attachment (plan->index, part, (CsRecipe){ kind, CS_FIT_DEFAULTS }, progress)
      : NULL;

  if (cs_progress_set_error_if_cancelled (progress, error))
    return FALSE;
  if (generated != NULL ? !cs_generated_is_trustworthy (part->mesh, generated)
                        : own->bytes == NULL && own->problems.len > 0) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("“%s” is not installed, since too little of it could be read. %s"), part->name,
                 (generated != NULL ? &part->mesh->source->base : own)->problems.items[0]->message);
    return FALSE;
  }
  file.path = cs_custom_parts_locate (plan->root, plan->destination, part->name, kind);
  file.contents = cs_attachment_write (generated != NULL ? generated : own);
  g_array_append_val (plan->files, file);
  return TRUE;
}

static gboolean
add_part (Plan *plan, CsLibraryIndex *index, const char *path, const CsProgress *progress, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *key = cs_text_fold_name (cs_text_from_string (name));
  g_autofree char *as_dat =
    cs_name_has_suffix (name, ".dat") ? g_strdup (name) : cs_name_with_suffix (name, ".dat");
  const CsAsset *known = cs_library_index_resolve (index, key, is_at, (gpointer) path);
  const CsAsset asset = { known != NULL ? known->library : NULL, path, as_dat, key, CS_ROLE_PART, NULL };
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, CS_DETAIL_MEASURE, progress);
  g_autoptr (CsLdrawNode) node = cs_ldraw_loader_link (loader, &asset, error);

  plan->index = index;
  plan->home = asset.library;
  return node != NULL && add_geometry (plan, &asset, error) && add_subfiles (plan, node, error);
}

GArray *
cs_install_list_files (CsLibraryIndex *index, const CsActor *part, const char *root,
                       const CsProgress *progress, GError **error)
{
  const char *geometry = cs_actor_get_geometry_file (part);
  g_autofree char *folder = geometry != NULL ? g_path_get_dirname (geometry) : NULL;
  g_autoptr (CsLibraryIndex) near = folder != NULL ? cs_library_index_new_for_folder (index, folder) : NULL;
  g_autoptr (CsLibrary) destination = cs_library_open_root (root, NULL);
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (CsInstallFile));
  Plan plan = { .root = root, .destination = destination, .paths = paths, .files = files };

  g_array_set_clear_func (files, clear_file);
  if (geometry == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” has no .dat file of its own to install"),
                 part->name);
    return NULL;
  }
  return add_part (&plan, near, geometry, progress, error) &&
             add_side_file (&plan, part, CS_ATTACHMENT_COLLIDER, progress, error) &&
             add_side_file (&plan, part, CS_ATTACHMENT_CONNECTORS, progress, error)
           ? g_steal_pointer (&files)
           : NULL;
}
