#include "importers/ldraw/fit-cache.h"

#include "collision/math/decimal.h"
#include "importers/ldraw/col.h"

static char *
path_for (const CsMesh *mesh, CsFitSettings settings)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree char *recipe =
    g_strdup_printf ("%d %s %s %u", CS_FIT_VERSION, cs_decimal (settings.inset, 9).text,
                     cs_fit_detail_name (settings.detail), settings.max_boxes);
  g_autofree char *name = NULL;

  g_checksum_update (checksum, (const guchar *) recipe, -1);
  for (guint i = 0; i < mesh->n_faces; i++)
    g_checksum_update (checksum, (const guchar *) mesh->faces[i].points, sizeof mesh->faces[i].points);
  name = g_strconcat (g_checksum_get_string (checksum), ".col", NULL);
  return g_build_filename (g_get_user_cache_dir (), "colliderscope", "colliders", name, NULL);
}

/* An empty file may be what a power cut has left, so it counts as a cache miss. */
static CsColliderDesc *
look_up (const char *path)
{
  g_autoptr (GBytes) bytes = cs_file_read (path, CS_READ_ALL, NULL);
  g_autoptr (CsColliderDesc) desc = bytes != NULL ? cs_col_read (cs_text_from_bytes (bytes), NULL, 0) : NULL;

  if (desc == NULL || desc->n_shapes == 0 || desc->base.problems.len > 0)
    return NULL;
  desc->base.origin = CS_ORIGIN_GENERATED;
  for (guint i = 0; i < desc->n_shapes; i++)
    desc->shapes[i].line = 0;
  return g_steal_pointer (&desc);
}

CsColliderDesc *
cs_fit_cached (const CsMesh *mesh, CsFitSettings settings, const CsProgress *progress)
{
  g_autofree char *path = path_for (mesh, settings);
  g_autofree char *folder = g_path_get_dirname (path);
  CsColliderDesc *desc = look_up (path);
  g_autoptr (GBytes) contents = NULL;

  if (desc != NULL)
    return desc;
  desc = cs_fit_boxes (mesh, settings, progress);
  if (desc != NULL && desc->n_shapes > 0 && g_mkdir_with_parents (folder, 0700) == 0) {
    contents = cs_col_write (desc);
    cs_file_write (path, contents, NULL);
  }
  return desc;
}
