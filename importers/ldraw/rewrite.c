#include "importers/ldraw/rewrite.h"

#include "collision/math/decimal.h"
#include "collision/scene/model-edit.h"
#include "importers/io/text.h"

#define N_NUMBERS 12

/* All that was done to each line, as a CsLineEdit by its number. */
static GHashTable *
merge_edits (const CsModelEdits *edits)
{
  GHashTable *by_line = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; edits != NULL && i < edits->lines->len; i++) {
    CsLineEdit edit = g_array_index (edits->lines, CsLineEdit, i);
    const CsLineEdit *earlier = g_hash_table_lookup (by_line, GUINT_TO_POINTER (edit.line));

    if (earlier != NULL)
      edit.motion = cs_transform_compose (&edit.motion, &earlier->motion);
    g_hash_table_insert (by_line, GUINT_TO_POINTER (edit.line), g_memdup2 (&edit, sizeof edit));
  }
  return by_line;
}

/* A line has the origin, and then the matrix row by row. */
static float
get_number (const CsTransform *transform, int index)
{
  return index < 3 ? cs_vec3_get (transform->origin, index)
                   : cs_vec3_get (transform->axes[index % 3], index / 3 - 1);
}

/* Appends @line as far as its last number that @motion changes, and returns where the rest begins. */
static const char *
append_moved (GString *out, CsText line, const CsTransform *motion)
{
  const char *done = line.data;
  float n[N_NUMBERS] = { 0 };
  CsTransform moved;

  cs_text_take_field (&line);
  cs_text_take_field (&line);
  cs_text_take_floats ((CsText[]){ line }, n, N_NUMBERS);
  moved = cs_transform_compose (
    motion, &(CsTransform){ { { n[3], n[6], n[9] }, { n[4], n[7], n[10] }, { n[5], n[8], n[11] } },
                            { n[0], n[1], n[2] } });
  for (int i = 0; i < N_NUMBERS; i++) {
    CsText field = cs_text_take_field (&line);
    float steps = i < 3 ? 1e3f : 1e5f, value = get_number (&moved, i);

    if (!(fabsf (value - n[i]) * steps >= 0.5f))
      continue;
    g_string_append_len (out, done, field.data - done);
    g_string_append (out, cs_decimal (roundf (value * steps) / steps + 0.0f, i < 3 ? 3 : 5).text);
    done = field.data + field.len;
  }
  return done;
}

GBytes *
cs_ldraw_rewrite (const CsScene *model)
{
  g_autoptr (GHashTable) by_line = merge_edits (model->edits);
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_ref (model->source));
  CsText text = cs_text_from_bytes (decoded);
  CsLines lines = cs_lines_begin (text);
  GString *out = g_string_sized_new (text.len);
  const char *done = text.data, *end = text.data + text.len;

  for (CsText line; cs_lines_next (&lines, &line);) {
    const CsLineEdit *edit = g_hash_table_lookup (by_line, GUINT_TO_POINTER (lines.number));
    const char *start = line.data, *next;

    if (edit == NULL)
      continue;
    while (edit->is_removed && start > done && start[-1] != lines.separator)
      start--;
    g_string_append_len (out, done, start - done);
    next = memchr (line.data, lines.separator, (gsize) (end - line.data));
    if (edit->is_removed)
      done = next != NULL ? next + 1 : end;
    else
      done = append_moved (out, line, &edit->motion);
  }
  return cs_text_encode_like (g_string_append_len (out, done, end - done), model->source);
}
