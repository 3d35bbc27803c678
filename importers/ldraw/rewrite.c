#include "importers/ldraw/rewrite.h"

#include "collision/scene/model-edit.h"
#include "importers/ldraw/model-text.h"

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

GBytes *
cs_ldraw_rewrite (const CsScene *model)
{
  g_autoptr (GHashTable) by_line = merge_edits (model->edits);
  g_autoptr (GHashTable) changes = cs_line_changes_new ();
  g_auto (CsModelText) text = cs_model_text_read (model, model->source);
  GString *out = g_string_sized_new (text.text.len);

  for (guint i = 0; i < text.places.items->len; i++) {
    const CsLdrawPlace *place = &g_array_index (text.places.items, CsLdrawPlace, i);
    const CsLineEdit *edit = g_hash_table_lookup (by_line, GUINT_TO_POINTER (place->line));

    if (edit != NULL)
      cs_line_changes_add (changes, place->line,
                           (CsLineChange){ edit->is_removed, TRUE,
                                           cs_transform_compose (&edit->motion, &place->transform), NULL });
  }
  cs_model_text_copy (&text, text.text, changes, out);
  return cs_text_encode_like (out, model->source);
}
