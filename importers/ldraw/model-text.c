#include "importers/ldraw/model-text.h"

#include "collision/math/decimal.h"
#include "importers/ldraw/options.h"

#define N_NUMBERS 12

/* From this on, a colour's number spells its red, green and blue. */
#define FIRST_DIRECT_COLOR 0x2000000u

CsModelText
cs_model_text_read (const CsScene *model, GBytes *raw)
{
  g_autofree char *main_block = cs_format_options_dup_value (model->options, CS_LDRAW_SUBMODEL);
  CsModelText text = { cs_text_decode (g_bytes_ref (raw)), .places = cs_ldraw_places_new () };

  text.text = cs_text_from_bytes (text.decoded);
  text.file = cs_ldraw_file_read (
    text.text, model->file,
    (CsLdrawReading){
      .detail = CS_DETAIL_MEASURE, .is_main_model = TRUE, .main_block = main_block, .places = &text.places });
  return text;
}

void
cs_model_text_clear (CsModelText *text)
{
  cs_ldraw_places_clear (&text->places);
  cs_ldraw_file_unref (text->file);
  g_bytes_unref (text->decoded);
}

GHashTable *
cs_line_changes_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

void
cs_line_changes_add (GHashTable *changes, guint line, CsLineChange change)
{
  g_hash_table_insert (changes, GUINT_TO_POINTER (line), g_memdup2 (&change, sizeof change));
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
write_moved (Writer *writer, const CsLdrawPlace *place, const CsTransform *moved)
{
  CsText numbers = place->numbers;

  for (int i = 0; i < N_NUMBERS; i++) {
    CsText field = cs_text_take_field (&numbers);
    float steps = i < 3 ? 1e3f : 1e5f, value = get_number (moved, i);

    if (!(fabsf (value - get_number (&place->transform, i)) * steps >= 0.5f))
      continue;
    drop (writer, field);
    g_string_append (
      writer->out, cs_decimal ((float) (round ((double) value * steps) / steps) + 0.0f, i < 3 ? 3 : 5).text);
  }
}

static void
write_name (Writer *writer, const CsLdrawPlace *place, const char *name)
{
  const char *start = place->numbers.data + place->numbers.len;

  drop (writer, cs_text_trim ((CsText){ start, (gsize) (place->whole.data + place->whole.len - start) }));
  g_string_append (writer->out, name);
}

/* A part that has a textured twin stands in for that, so the twin gets the same change. */
static void
extend_to_twins (GHashTable *changes, const GArray *places)
{
  for (guint i = 0; i < places->len; i++) {
    const CsLdrawPlace *place = &g_array_index (places, CsLdrawPlace, i);
    const CsLineChange *change = g_hash_table_lookup (changes, GUINT_TO_POINTER (place->line));

    for (guint k = place->texture; change != NULL && place->kind == CS_PLACE_FALLBACK && k < i; k++) {
      const CsLdrawPlace *twin = &g_array_index (places, CsLdrawPlace, k);

      if (twin->kind == CS_PLACE_TEXTURED && cs_transform_is_near (&twin->transform, &place->transform) &&
          !g_hash_table_contains (changes, GUINT_TO_POINTER (twin->line))) {
        cs_line_changes_add (changes, twin->line, *change);
        break;
      }
    }
  }
}

void
cs_model_text_copy (const CsModelText *text, CsText range, GHashTable *changes, GString *out)
{
  const CsLdrawPlaces *places = &text->places;
  Writer writer = { out, range.data };

  extend_to_twins (changes, places->items);
  for (guint i = 0; i < places->items->len; i++) {
    const CsLdrawPlace *place = &g_array_index (places->items, CsLdrawPlace, i);
    const CsLineChange *change = g_hash_table_lookup (changes, GUINT_TO_POINTER (place->line));

    if (change == NULL || place->whole.data < range.data || place->whole.data >= range.data + range.len)
      continue;
    if (change->is_removed) {
      for (guint k = 0; k < place->n_metas; k++)
        drop (&writer, g_array_index (places->metas, CsText, place->first_meta + k));
      drop (&writer, place->whole);
    } else if (change->is_moved) {
      write_moved (&writer, place, &change->transform);
    } else {
      write_name (&writer, place, change->name);
    }
  }
  drop (&writer, (CsText){ range.data + range.len, 0 });
}

void
cs_ldraw_append_numbers (GString *out, const CsTransform *transform, int max_decimals)
{
  for (int i = 0; i < N_NUMBERS; i++)
    g_string_append (g_string_append_c (out, ' '), cs_decimal (get_number (transform, i), max_decimals).text);
}

void
cs_ldraw_append_placement (GString *out, guint32 color, const CsTransform *transform, const char *name)
{
  g_string_append_printf (out, color >= FIRST_DIRECT_COLOR ? "1 0x%X" : "1 %u", color);
  cs_ldraw_append_numbers (out, transform, 9);
  g_string_append (g_string_append_c (out, ' '), name);
}
