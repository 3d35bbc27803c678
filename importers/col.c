#include "importers/col.h"

#include "importers/limits.h"
#include "importers/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_TAGS 2
#define N_NUMBERS 15

/* Returns NULL, or what was expected. */
static char *
read_box (CsText line, CsBox *box)
{
  CsText rest = line;
  g_autofree char *found = NULL;
  float v[N_NUMBERS];
  guint n_read = 0;
  gint64 tag;

  while (n_read < N_TAGS && cs_text_take_integer (&rest, &tag))
    n_read++;
  if (n_read == N_TAGS)
    n_read += cs_text_take_floats (&rest, v, N_NUMBERS);

  if (n_read == N_TAGS + N_NUMBERS) {
    /* Studio lists a box's axes one after another: the transpose of an LDraw type 1 matrix. */
    *box = (CsBox){
      .axes = { { v[0], v[1], v[2] }, { v[3], v[4], v[5] }, { v[6], v[7], v[8] } },
      .center = { v[9], v[10], v[11] },
      .half_extents = { v[12], v[13], v[14] },
    };
    if (rest.len == 0 || (cs_text_take_word (&rest, "null") && rest.len == 0))
      return NULL;
  }

  if (rest.len == 0 || cs_text_count_fields (line) > N_TAGS + N_NUMBERS + 1)
    return g_strdup_printf (
      _ ("Expected 17 fields (2 tags, 9 for the axes, 3 for the centre and 3 half extents), but found %u"),
      cs_text_count_fields (line));
  found = cs_text_excerpt (cs_text_take_field (&rest));
  if (n_read < N_TAGS)
    return g_strdup_printf (_ ("Expected a whole number as field %u, but found “%s”"), n_read + 1, found);
  if (n_read < N_TAGS + N_NUMBERS)
    return g_strdup_printf (_ ("Expected a number as field %u, but found “%s”"), n_read + 1, found);
  return g_strdup_printf (_ ("Expected “null” or the end of the line after 17 fields, but found “%s”"),
                          found);
}

static CsColliderDesc *
col_new (const char *path)
{
  CsColliderDesc *desc = cs_collider_desc_new (path);

  desc->signed_sizes = TRUE;
  return desc;
}

CsColliderDesc *
cs_col_read (CsText text, const char *path, guint lines_before)
{
  CsColliderDesc *desc = col_new (path);
  CsLines lines = cs_lines_begin (text);
  guint n_bad = 0;
  CsText line;

  if (text.len >= 4 && memcmp (text.data, "!!HS", 4) == 0) {
    cs_diagnostics_add (&desc->problems, CS_CODE_PARSE_ERROR, path, 1,
                        _ ("Expected lines of text, but the file starts with “!!HS”: it is one of Studio's "
                           "binary colliders, whose format is not known"));
    return desc;
  }

  lines.number = lines_before;
  while (cs_lines_next (&lines, &line)) {
    CsShape shape = { .type = CS_SHAPE_BOX, .line = lines.number };
    g_autofree char *problem = read_box (line, &shape.box);

    if (desc->n_shapes == CS_MAX_BOXES) {
      cs_diagnostics_add (&desc->problems, CS_CODE_LIMIT_EXCEEDED, path, lines.number,
                          _ ("A collider may have %u boxes; the rest of the file is left out"), CS_MAX_BOXES);
      break;
    }
    if (problem == NULL)
      cs_collider_desc_add (desc, shape);
    else if (!cs_problem_add_bad_line (&desc->problems, &n_bad, path, lines.number, problem))
      break;
  }
  cs_diagnostics_add_rest (&desc->problems, CS_CODE_PARSE_ERROR, path, n_bad);
  return desc;
}

CsColliderDesc *
cs_col_load (const CsAsset *asset)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = cs_asset_read (asset, CS_READ_ALL, &error);
  CsColliderDesc *desc;

  if (bytes != NULL)
    return cs_col_read (cs_text_from_bytes (bytes), asset->path, 0);
  desc = col_new (asset->path);
  cs_problem_add_error (&desc->problems, asset->path, error);
  return desc;
}
