#include "importers/library/sniff.h"

#include "importers/io/text.h"

/* This many files are looked at, and this much of each. */
#define N_SAMPLES 24
#define HEAD_BYTES 16384

/* Whether the file starts with a comment, or with a line that has LDraw's type and number of fields. */
static gboolean
looks_like_ldraw (const CsAsset *asset)
{
  g_autoptr (GBytes) head = cs_asset_read (asset, 512, NULL);
  CsLines lines = cs_lines_begin (head != NULL ? cs_text_from_bytes (head) : cs_text_from_string (""));
  CsText line;
  gint64 type;
  float number;

  if (!cs_lines_next (&lines, &line) || !cs_text_take_integer (&line, &type))
    return FALSE;
  return type == 0 ? line.len > 0 && cs_text_take_floats (&line, &number, 1) == 0
                   : type > 0 && type <= 5 && cs_text_count_fields (line) >= 7;
}

gboolean
cs_library_has_ldraw_content (const CsLibrary *library)
{
  for (guint i = 0; i < library->n_assets; i++) {
    const CsAsset *asset = &library->assets[i];

    if (cs_role_get_kind (asset->role) != CS_ATTACHMENT_GEOMETRY ||
        (asset->role != CS_ROLE_MODEL && looks_like_ldraw (asset)))
      return TRUE;
  }
  return FALSE;
}

gboolean
cs_library_is_shadow (const CsLibrary *library)
{
  guint step = library->n_assets / N_SAMPLES + 1;
  gboolean has_snaps = FALSE;

  for (guint i = 0; i < library->n_assets; i += step) {
    const CsAsset *asset = &library->assets[i];
    g_autoptr (GBytes) head =
      g_str_has_suffix (asset->key, ".dat") ? cs_asset_read (asset, HEAD_BYTES, NULL) : NULL;
    CsLines lines = cs_lines_begin (head != NULL ? cs_text_from_bytes (head) : cs_text_from_string (""));

    for (CsText line; cs_lines_next (&lines, &line);) {
      if (line.data[0] >= '1' && line.data[0] <= '5')
        return FALSE;
      has_snaps |= cs_text_take_word (&line, "0") && cs_text_take_word (&line, "!LDCAD") &&
                   g_strstr_len (line.data, (gssize) line.len, "SNAP_") != NULL;
    }
  }
  return has_snaps;
}
