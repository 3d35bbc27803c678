#include "importers/ldraw/fit-cache.h"

#include "collision/math/decimal.h"
#include "importers/ldraw/col.h"

#include <string.h>

/* "0 ", 32 digits and a line feed. */
#define SEAL_LENGTH 35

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

/* An entry is a .col file and then a line with the checksum of that file. */
static char *
make_seal (CsText boxes)
{
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_MD5, boxes.data, (gssize) boxes.len);

  return g_strdup_printf ("0 %s\n", checksum);
}

/* An entry that is not whole, as after a power cut, counts as a cache miss. */
static CsColliderDesc *
look_up (const char *path)
{
  g_autoptr (GBytes) bytes = cs_file_read (path, CS_READ_ALL, NULL);
  g_autoptr (CsColliderDesc) desc = NULL;
  g_autofree char *seal = NULL;
  CsText boxes;

  if (bytes == NULL || g_bytes_get_size (bytes) <= SEAL_LENGTH)
    return NULL;
  boxes = cs_text_from_bytes (bytes);
  boxes.len -= SEAL_LENGTH;
  seal = make_seal (boxes);
  if (memcmp (boxes.data + boxes.len, seal, SEAL_LENGTH) != 0)
    return NULL;

  desc = cs_col_read (boxes, NULL, 0);
  desc->base.origin = CS_ORIGIN_GENERATED;
  for (guint i = 0; i < desc->n_shapes; i++)
    desc->shapes[i].line = 0;
  return g_steal_pointer (&desc);
}

static void
store (const char *path, const CsColliderDesc *desc)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) written = cs_col_write (desc);
  CsText boxes = cs_text_from_bytes (written);
  g_autofree char *seal = make_seal (boxes);
  g_autoptr (GBytes) entry =
    g_string_free_to_bytes (g_string_append (g_string_new_len (boxes.data, (gssize) boxes.len), seal));

  if (g_mkdir_with_parents (folder, 0700) == 0)
    cs_file_write (path, entry, NULL);
}

CsColliderDesc *
cs_fit_cached (const CsMesh *mesh, CsFitSettings settings, const CsProgress *progress)
{
  g_autofree char *path = path_for (mesh, settings);
  CsColliderDesc *desc = look_up (path);

  if (desc != NULL)
    return desc;
  desc = cs_fit_boxes (mesh, settings, progress);
  if (desc != NULL && desc->n_shapes > 0)
    store (path, desc);
  return desc;
}
