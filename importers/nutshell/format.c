#include "importers/nutshell/format.h"

#include "collision/scene/level.h"
#include "importers/format/mesh-loader.h"
#include "importers/nutshell/ntmh.h"
#include "importers/nutshell/ntsn.h"

const CsFormatCaps cs_ntsn_caps = {
  .suffix = ".ntsn",
  .units = CS_LEVEL_UNITS,
  .stores = CS_STORES_BOX | CS_STORES_ROUND | CS_STORES_BODY | CS_STORES_POSE | CS_STORES_ACTORS,
  .traits = CS_LEVEL_TRAITS,
  .clash_slop = CS_LEVEL_SLOP,
  .needs_body = TRUE,
  .scaling = CS_SCALING_RESIZE,
};

static gboolean
read_model (CsImport import, const CsMeshLink *link, CsScene *level, GPtrArray *primitives, GError **error)
{
  cs_ntmd_read (link->path, level, primitives);
  return TRUE;
}

static gboolean
read_mesh (CsImport import, const CsMeshLink *link, CsScene *level, GPtrArray *primitives, GError **error)
{
  g_ptr_array_add (primitives, cs_ntmh_read (link->path));
  return TRUE;
}

const CsFormat cs_ntsn_format = {
  .suffixes = { ".ntsn" },
  .flags = CS_FORMAT_SCENE | CS_FORMAT_LEVEL,
  .caps = &cs_ntsn_caps,
  .read = cs_ntsn_read,
  .write = cs_ntsn_write,
};

const CsFormat cs_ntmd_format = {
  .suffixes = { ".ntmd" },
  .flags = CS_FORMAT_MESH,
  .caps = &cs_mesh_file_caps,
  .read = cs_mesh_file_read,
  .read_mesh = read_model,
};

const CsFormat cs_ntmh_format = {
  .suffixes = { ".ntmh" },
  .flags = CS_FORMAT_MESH,
  .caps = &cs_mesh_file_caps,
  .read = cs_mesh_file_read,
  .read_mesh = read_mesh,
};
