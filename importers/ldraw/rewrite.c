#include "importers/ldraw/rewrite.h"

#include "collision/math/decimal.h"
#include "collision/scene/model-edit.h"
#include "importers/ldraw/file.h"
#include "importers/ldraw/options.h"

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

/* The text is copied from front to back. */
typedef struct {
  GString *out;
  const char *done;
} Writer;

/* Copies up to @old, and passes over that. */
static void
drop (Writer *writer, CsText old)
{
  g_string_append_len (writer->out, writer->done, old.data - writer->done);
  writer->done = old.data + old.len;
}

static void
write_moved (Writer *writer, const CsLdrawPlace *place, const CsTransform *motion)
{
  CsTransform moved = cs_transform_compose (motion, &place->transform);
  CsText numbers = place->numbers;

  for (int i = 0; i < N_NUMBERS; i++) {
    CsText field = cs_text_take_field (&numbers);
    float steps = i < 3 ? 1e3f : 1e5f, value = get_number (&moved, i);

    if (!(fabsf (value - get_number (&place->transform, i)) * steps >= 0.5f))
      continue;
    drop (writer, field);
    g_string_append (
      writer->out, cs_decimal ((float) (round ((double) value * steps) / steps) + 0.0f, i < 3 ? 3 : 5).text);
  }
}

/* A part that has a textured twin stands in for that, so the twin gets the same edit. */
static void
extend_to_twins (GHashTable *by_line, const GArray *places)
{
  for (guint i = 0; i < places->len; i++) {
    const CsLdrawPlace *place = &g_array_index (places, CsLdrawPlace, i);
    const CsLineEdit *edit = g_hash_table_lookup (by_line, GUINT_TO_POINTER (place->line));

    for (guint k = place->texture; edit != NULL && place->kind == CS_PLACE_FALLBACK && k < i; k++) {
      const CsLdrawPlace *twin = &g_array_index (places, CsLdrawPlace, k);

      if (twin->kind == CS_PLACE_TEXTURED && cs_transform_is_near (&twin->transform, &place->transform) &&
          !g_hash_table_contains (by_line, GUINT_TO_POINTER (twin->line))) {
        g_hash_table_insert (by_line, GUINT_TO_POINTER (twin->line), g_memdup2 (edit, sizeof *edit));
        break;
      }
    }
  }
}

GBytes *
cs_ldraw_rewrite (const CsScene *model)
{
  g_autoptr (GHashTable) by_line = merge_edits (model->edits);
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_ref (model->source));
  g_autofree char *main_block = cs_format_options_dup_value (model->options, CS_LDRAW_SUBMODEL);
  g_auto (CsLdrawPlaces) places = cs_ldraw_places_new ();
  CsText text = cs_text_from_bytes (decoded);
  Writer writer = { g_string_sized_new (text.len), text.data };

  cs_ldraw_file_unref (cs_ldraw_file_read (
    text, model->file,
    (CsLdrawReading){
      .detail = CS_DETAIL_MEASURE, .is_main_model = TRUE, .main_block = main_block, .places = &places }));
  extend_to_twins (by_line, places.items);
  for (guint i = 0; i < places.items->len; i++) {
    const CsLdrawPlace *place = &g_array_index (places.items, CsLdrawPlace, i);
    const CsLineEdit *edit = g_hash_table_lookup (by_line, GUINT_TO_POINTER (place->line));

    if (edit != NULL && edit->is_removed) {
      for (guint k = 0; k < place->n_metas; k++)
        drop (&writer, g_array_index (places.metas, CsText, place->first_meta + k));
      drop (&writer, place->whole);
    } else if (edit != NULL) {
      write_moved (&writer, place, &edit->motion);
    }
  }
  drop (&writer, (CsText){ text.data + text.len, 0 });
  return cs_text_encode_like (writer.out, model->source);
}
