#include "importers/models/format.h"

#include "importers/col/col-export.h"
#include "importers/conn/conn.h"
#include "importers/io/file.h"
#include "importers/ldraw/caps.h"
#include "importers/ldraw/preview.h"
#include "importers/ldraw/rewrite.h"
#include "importers/library/ledger.h"
#include "importers/models/model.h"
#include "importers/parts/attachments.h"
#include "importers/parts/part.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Whether @side is for a part of its library that has the name of @geometry, and another size. What is in a
 * CustomParts folder is for an earlier version of the same part. */
static gboolean
is_for_namesake (CsImport import, const CsAsset *side, const CsAsset *geometry)
{
  const CsAsset *twin = side != NULL ? g_hash_table_lookup (side->library->by_key, geometry->key) : NULL;
  g_autoptr (CsLdrawLoader) loader = NULL;
  g_autoptr (CsLdrawNode) theirs = NULL;
  g_autoptr (CsLdrawNode) ours = NULL;

  if (twin == NULL || g_str_equal (twin->path, geometry->path) || cs_ledger_is_kept_in (side->library->root))
    return FALSE;
  loader = cs_ldraw_loader_new (import.index, CS_DETAIL_MEASURE, import.work.progress);
  theirs = cs_ldraw_loader_link (loader, twin, NULL);
  ours = cs_ldraw_loader_link (loader, geometry, NULL);
  return theirs != NULL && ours != NULL && theirs->whole && ours->whole &&
         !cs_ldraw_nodes_fill_same_space (theirs, ours);
}

/* The part that has the file at @path as one of its attachments, with the others from the libraries. */
static CsScene *
read_attachment (CsImport import, const char *path, CsAttachmentKind kind, CsRole role, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *key = cs_text_fold_string (name);
  const CsAsset *known = cs_library_index_find (import.index, key);
  const CsAsset alone = { .path = path, .name = name, .key = key, .role = role };
  CsPart part = { 0 };

  part.files[kind] = known != NULL && strcmp (known->path, path) == 0 ? known : &alone;
  cs_part_find_files (&part, import.index, name);
  for (CsAttachmentKind side = CS_FIRST_SIDE_FILE;
       kind == CS_ATTACHMENT_GEOMETRY && side < CS_N_ATTACHMENT_KINDS; side++) {
    if (is_for_namesake (import, part.files[side], part.files[kind]))
      part.files[side] = NULL;
  }
  return cs_ldraw_part_read (import, part, error);
}

/* Whether the file of @root, whose name says that it is a part, is a model after all. One that only wraps
 * another part is still a part, unless it says otherwise. */
static gboolean
is_model_in_disguise (const CsLdrawNode *root)
{
  return root->type == CS_LDRAW_MODEL && (root->block->type == CS_LDRAW_MODEL || root->n_placements > 1);
}

/* A model that has its file's bytes, @raw, can be edited. */
static CsScene *
keep_source (CsScene *model, const CsLdrawNode *root, GBytes *raw)
{
  if (model != NULL && raw != NULL && (root->type == CS_LDRAW_MODEL || !root->file->has_wanted_block)) {
    model->source = g_bytes_ref (raw);
    model->caps.stores |= CS_STORES_PLACEMENTS;
  }
  return model;
}

static CsScene *
read_ldraw (CsImport import, const char *path, gboolean is_named_as_part, GError **error)
{
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (import.index, import.detail, import.work.progress);
  g_autoptr (GBytes) raw =
    import.contents != NULL ? g_bytes_ref (import.contents) : cs_file_read (path, CS_READ_ALL, NULL);
  g_autoptr (CsLdrawFile) file =
    cs_ldraw_model_load (&(CsAsset){ .path = path }, import, (CsLdrawReading){ .contents = raw }, error);
  g_autoptr (CsLdrawNode) root = NULL;

  if (file == NULL)
    return NULL;
  if (!is_named_as_part || file->has_wanted_block) {
    root = cs_ldraw_loader_link_model (loader, file, NULL, error);
    return root != NULL ? keep_source (cs_ldraw_model_new (loader, root, path, import, error), root, raw)
                        : NULL;
  }
  if (file->blocks->type == CS_LDRAW_MODEL ||
      (file->blocks->type == CS_LDRAW_UNTYPED && file->blocks->n_faces == 0))
    root = cs_ldraw_loader_link_model (loader, file, NULL, NULL);
  return root != NULL && is_model_in_disguise (root)
           ? keep_source (cs_ldraw_model_new (loader, root, path, import, error), root, raw)
           : read_attachment (import, path, CS_ATTACHMENT_GEOMETRY, CS_ROLE_PART, error);
}

static CsScene *
read_model (CsImport import, const char *path, GError **error)
{
  return read_ldraw (import, path, FALSE, error);
}

static CsScene *
read_dat (CsImport import, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *root = cs_library_root_of (folder);

  if (import.as_part || !g_str_equal (root, folder) || !cs_name_has_suffix (path, ".dat"))
    return read_attachment (import, path, CS_ATTACHMENT_GEOMETRY, CS_ROLE_PART, error);
  return read_ldraw (import, path, TRUE, error);
}

static CsScene *
read_col (CsImport import, const char *path, GError **error)
{
  return read_attachment (import, path, CS_ATTACHMENT_COLLIDER, CS_ROLE_COLLIDER, error);
}

static CsScene *
read_conn (CsImport import, const char *path, GError **error)
{
  return read_attachment (import, path, CS_ATTACHMENT_CONNECTORS, CS_ROLE_CONNECTORS, error);
}

static GBytes *
write_conn (const CsScene *scene, CsOutput *output, GError **error)
{
  const CsConnectorSet *set =
    cs_scene_has (scene, CS_TRAIT_SINGLE_PART) ? cs_scene_get_actor (scene, 0)->connectors : NULL;

  if (set != NULL && (set->base.bytes != NULL || set->base.problems.len == 0))
    return cs_conn_write (set);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("“%s” is not a single part with a .conn file"),
               scene->name);
  return NULL;
}

static gboolean
read_dat_as_mesh (CsImport import, const CsMeshLink *link, CsScene *level, GPtrArray *primitives,
                  GError **error)
{
  g_autoptr (CsScene) part = cs_format_read (
    &cs_ldraw_part_format, (CsImport){ .index = import.index, .work = import.work, .as_part = TRUE },
    link->path, error);

  if (part != NULL)
    g_ptr_array_add (primitives, cs_mesh_ref (cs_scene_get_actor (part, 0)->mesh));
  return part != NULL;
}

const CsFormat cs_col_format = {
  .suffixes = { ".col" },
  .flags = CS_FORMAT_USES_LIBRARIES,
  .caps = &cs_ldraw_part_caps,
  .read = read_col,
  .write = cs_col_export,
};

const CsFormat cs_conn_format = {
  .suffixes = { ".conn" },
  .flags = CS_FORMAT_USES_LIBRARIES,
  .caps = &cs_ldraw_part_caps,
  .read = read_conn,
  .write = write_conn,
};

const CsFormat cs_ldraw_part_format = {
  .suffixes = { ".dat", ".part" },
  .flags = CS_FORMAT_USES_LIBRARIES,
  .caps = &cs_ldraw_part_caps,
  .read = read_dat,
  .rewrite = cs_ldraw_rewrite,
  .read_mesh = read_dat_as_mesh,
};

const CsFormat cs_ldraw_model_format = {
  .suffixes = { ".ldr", ".mpd" },
  .flags = CS_FORMAT_USES_LIBRARIES | CS_FORMAT_SCENE,
  .caps = &cs_ldraw_model_caps,
  .read = read_model,
  .rewrite = cs_ldraw_rewrite,
  .write = cs_ldraw_preview_write,
};
