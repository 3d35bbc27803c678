#include "importers/parts/fit-cache.h"

#include "collision/math/decimal.h"
#include "collision/scene/mesh-source.h"
#include "importers/col/col.h"
#include "importers/io/cache.h"

#define FOLDER "colliders"

static char *
name_for (const CsMesh *mesh, CsFitSettings settings)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *recipe = g_strdup_printf ("%d %u %s %s %u", CS_FIT_VERSION, cs_mesh_get_studs (mesh).len,
                                             cs_decimal (settings.inset, 9).text,
                                             cs_fit_detail_name (settings.detail), settings.max_boxes);

  g_checksum_update (checksum, (const guchar *) recipe, -1);
  for (guint i = 0; i < mesh->n_faces; i++)
    g_checksum_update (checksum, (const guchar *) mesh->faces[i].points, sizeof mesh->faces[i].points);
  return g_strconcat (g_checksum_get_string (checksum), ".col", NULL);
}

static CsColliderDesc *
look_up (const char *name)
{
  g_autoptr (GBytes) bytes = cs_cache_look_up (FOLDER, name);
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
  g_autofree char *name = name_for (mesh, settings);
  CsColliderDesc *desc = look_up (name);

  if (desc != NULL)
    return desc;
  desc = cs_fit_boxes (mesh, settings, progress);
  if (desc != NULL && desc->n_shapes > 0) {
    g_autoptr (GBytes) written = cs_col_write (desc);

    cs_cache_store (FOLDER, name, written);
  }
  return desc;
}
