#include "importers/parts/fit-cache.h"

#include "collision/base/hash.h"
#include "collision/scene/mesh-source.h"
#include "importers/col/col.h"
#include "importers/io/cache.h"

static guint64
make_key (const CsMesh *mesh, CsFitSettings settings)
{
  guint64 key = cs_hash_mix (cs_mesh_hash_shape (mesh), cs_mesh_get_studs (mesh).len);

  return cs_hash_bytes (key, (const char *) &settings, sizeof settings);
}

static CsColliderDesc *
look_up (guint64 key)
{
  g_autoptr (GBytes) bytes = cs_cache_look_up (CS_CACHE_COLLIDERS, key);
  CsColliderDesc *desc;

  if (bytes == NULL)
    return NULL;
  desc = cs_col_read (cs_text_from_bytes (bytes), NULL, 0);
  desc->base.origin = CS_ORIGIN_GENERATED;
  for (guint i = 0; i < desc->n_shapes; i++)
    desc->shapes[i].line = 0;
  return desc;
}

CsColliderDesc *
cs_fit_cached (const CsMesh *mesh, CsFitSettings settings, const CsProgress *progress)
{
  guint64 key = make_key (mesh, settings);
  CsColliderDesc *desc = look_up (key);

  if (desc != NULL)
    return desc;
  desc = cs_fit_boxes (mesh, settings, progress);
  if (desc != NULL && desc->n_shapes > 0) {
    g_autoptr (GBytes) written = cs_col_write (desc);

    cs_cache_store (CS_CACHE_COLLIDERS, key, written);
  }
  return desc;
}
