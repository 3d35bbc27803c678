#include "importers/col/col.h"

#include "collision/math/decimal.h"
#include "importers/io/limits.h"
#include "importers/io/problem.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_TAGS 2
#define N_NUMBERS 15
#define DECIMALS 6

/* Returns NULL on success, or else a newly allocated message on what was expected. */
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

  desc->rules.signed_sizes = TRUE;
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
    cs_diagnostics_add (&desc->base.problems, CS_CODE_PARSE_ERROR, path, 1,
                        _ ("Expected lines of text, but the file starts with “!!HS”: it is one of Studio's "
                           "binary colliders, whose format is not known"));
    return desc;
  }

  lines.number = lines_before;
  while (cs_lines_next (&lines, &line)) {
    CsShape shape = { .type = CS_SHAPE_BOX, .line = lines.number };
    g_autofree char *problem = read_box (line, &shape.box);

    if (desc->n_shapes == CS_MAX_BOXES) {
      cs_diagnostics_add (&desc->base.problems, CS_CODE_LIMIT_EXCEEDED, path, lines.number,
                          _ ("A collider may have %u boxes; the rest of the file is left out"), CS_MAX_BOXES);
      break;
    }
    desc->last_line = lines.number;
    if (problem == NULL)
      cs_collider_desc_add (desc, shape);
    else if (!cs_problem_add_bad_line (&desc->base.problems, &n_bad, path, lines.number, problem))
      break;
  }
  cs_diagnostics_add_rest (&desc->base.problems, CS_CODE_PARSE_ERROR, path, n_bad);
  return desc;
}

CsColliderDesc *
cs_col_parse (GBytes *raw, const char *path)
{
  g_autoptr (GBytes) text = cs_text_decode (g_bytes_ref (raw));
  CsColliderDesc *desc = cs_col_read (cs_text_from_bytes (text), path, 0);

  desc->base.bytes = g_bytes_ref (raw);
  return desc;
}

CsColliderDesc *
cs_col_load (const CsAsset *asset)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = cs_asset_read_raw (asset, CS_READ_ALL, &error);
  CsColliderDesc *desc;

  if (bytes != NULL)
    return cs_col_parse (bytes, asset->path);
  desc = col_new (asset->path);
  cs_problem_add_error (&desc->base.problems, asset->path, error);
  return desc;
}

static float
number_of (const CsBox *box, int index)
{
  return cs_vec3_get (index < 9    ? box->axes[index / 3]
                      : index < 12 ? box->center
                                   : box->half_extents,
                      index % 3);
}

typedef struct {
  GString *out;
  const char *copied; /* The source has been dealt with up to here */
} Writer;

/* Copies the source up to @from, and passes over it up to @to. */
static void
cut (Writer *writer, const char *from, const char *to)
{
  g_string_append_len (writer->out, writer->copied, from - writer->copied);
  writer->copied = to;
}

static void
change_line (Writer *writer, CsText line, const CsBox *before, const CsBox *after)
{
  for (int i = -N_TAGS; i < N_NUMBERS; i++) {
    CsText field = cs_text_take_field (&line);

    if (i < 0 || number_of (before, i) == number_of (after, i) ||
        (isnan (number_of (before, i)) && isnan (number_of (after, i))))
      continue;
    cut (writer, field.data, field.data + field.len);
    g_string_append (writer->out, cs_decimal (number_of (after, i), DECIMALS).text);
  }
}

/* Returns whether the last box's line ends in "null". */
static gboolean
rewrite_source (GString *out, CsText text, const CsColliderDesc *desc)
{
  Writer writer = { out, text.data };
  CsLines lines = cs_lines_begin (text);
  gboolean has_null = FALSE;
  guint next = 0;
  CsText line;

  while (cs_lines_next (&lines, &line) && lines.number <= desc->last_line) {
    CsBox box;
    g_autofree char *problem = read_box (line, &box);

    if (problem != NULL)
      continue;
    has_null = g_ascii_tolower (line.data[line.len - 1]) == 'l';
    while (next < desc->n_shapes && desc->shapes[next].line < lines.number)
      next++;
    if (next < desc->n_shapes && desc->shapes[next].line == lines.number) {
      change_line (&writer, line, &box, &desc->shapes[next].box);
      continue;
    }
    cut (&writer, lines.whole.data, lines.rest.data);
  }
  cut (&writer, text.data + text.len, NULL);
  return has_null;
}

GBytes *
cs_col_write (const CsColliderDesc *desc)
{
  g_autoptr (GBytes) source =
    desc->base.bytes != NULL ? cs_text_decode (g_bytes_ref (desc->base.bytes)) : NULL;
  CsText text = source != NULL ? cs_text_from_bytes (source) : cs_text_from_string ("");
  const char *line_end = cs_text_line_end (text);
  g_autoptr (GString) out = g_string_sized_new (text.len);
  gboolean has_null = rewrite_source (out, text, desc);

  for (guint i = 0; i < desc->n_shapes; i++) {
    if (source != NULL && desc->shapes[i].line > 0)
      continue;
    if (out->len > 0 && !cs_text_ends_line (out->str + out->len - 1, out->str + out->len))
      g_string_append (out, line_end);
    g_string_append (out, "9 0");
    for (int k = 0; k < N_NUMBERS; k++)
      g_string_append (g_string_append_c (out, ' '),
                       cs_decimal (number_of (&desc->shapes[i].box, k), DECIMALS).text);
    g_string_append (g_string_append (out, has_null ? " null" : ""), line_end);
  }
  return cs_text_encode_like (g_steal_pointer (&out), desc->base.bytes);
}
