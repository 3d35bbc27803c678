#include "importers/ldraw/format.h"

#include "importers/ldraw/caps.h"
#include "importers/ldraw/col-export.h"
#include "importers/ldraw/model.h"
#include "importers/ldraw/part.h"
#include "importers/ldraw/preview.h"

#include <string.h>

/* The part that has the file at @path as one of its attachments, with the others from the libraries. */
static CsScene *
read_attachment (CsImport import, const char *path, CsAttachmentKind kind, CsRole role, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *key = cs_text_fold_name (cs_text_from_string (name));
  const CsAsset *known = cs_library_index_find (import.index, key);
  const CsAsset alone = { .path = path, .name = name, .key = key, .role = role };
  CsPart part = { 0 };

  part.files[kind] = known != NULL && strcmp (known->path, path) == 0 ? known : &alone;
  cs_part_find_files (&part, import.index, name);
  return cs_ldraw_part_read (import, part, error);
}

static CsScene *
read_dat (CsImport import, const char *path, GError **error)
{
  return read_attachment (import, path, CS_ATTACHMENT_GEOMETRY, CS_ROLE_PART, error);
}

static CsScene *
read_col (CsImport import, const char *path, GError **error)
{
  return read_attachment (import, path, CS_ATTACHMENT_COLLIDER, CS_ROLE_COLLIDER, error);
}

static gboolean
read_dat_as_mesh (CsImport import, const CsMeshLink *link, CsScene *level, GPtrArray *primitives,
                  GError **error)
{
  g_autoptr (CsScene) part = cs_format_read (
    &cs_ldraw_part_format, (CsImport){ .index = import.index, .work = import.work }, link->path, error);

  if (part != NULL)
    g_ptr_array_add (primitives, cs_mesh_ref (cs_scene_get_actor (part, 0)->mesh));
  return part != NULL;
}

static CsScene *
read_model (CsImport import, const char *path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  const CsAsset alone = { .path = path, .name = name, .key = name, .role = CS_ROLE_MODEL };
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (import.index, import.detail, import.work.progress);
  g_autoptr (CsLdrawNode) root = cs_ldraw_loader_link (loader, &alone, error);

  return root != NULL ? cs_ldraw_model_new (loader, root, path, import.fill, import.work, error) : NULL;
}

const CsFormat cs_col_format = {
  .suffixes = { ".col" },
  .flags = CS_FORMAT_USES_LIBRARIES,
  .caps = &cs_ldraw_part_caps,
  .read = read_col,
  .write = cs_col_export,
};

const CsFormat cs_ldraw_part_format = {
  .suffixes = { ".dat", ".part" },
  .flags = CS_FORMAT_USES_LIBRARIES,
  .caps = &cs_ldraw_part_caps,
  .read = read_dat,
  .read_mesh = read_dat_as_mesh,
};

const CsFormat cs_ldraw_model_format = {
  .suffixes = { ".ldr", ".mpd" },
  .flags = CS_FORMAT_USES_LIBRARIES | CS_FORMAT_SCENE,
  .caps = &cs_ldraw_model_caps,
  .read = read_model,
  .write = cs_ldraw_preview_write,
};
