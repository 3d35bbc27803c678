#include "importers/ldraw/unplaced.h"

#include "importers/ldraw/block-type.h"
#include "importers/ldraw/options.h"

#include <glib/gi18n-lib.h>

/* A packed model often carries spare primitives, and a helper is not meant to be in the finished model. */
static gboolean
is_worth_opening (const CsLdrawFile *file, guint index)
{
  const CsLdrawBlock *block = &file->blocks[index];

  return block->name != NULL && block->n_refs + block->n_faces > 0 && !(block->marks & CS_MARK_HELPER) &&
         (block->type != CS_LDRAW_UNTYPED ? block->type : cs_ldraw_type_of_name (block->name)) !=
           CS_LDRAW_PRIMITIVE;
}

static void
report (const CsLdrawFile *file, guint index, CsDiagnostics *notes)
{
  const CsLdrawBlock *block = &file->blocks[index];
  guint first = GPOINTER_TO_UINT (g_hash_table_lookup (file->by_name, block->name)) - 1;
  CsDiagnostic *note;

  if (first != index) {
    cs_diagnostics_add (notes, CS_CODE_NEVER_PLACED, file->path, block->line,
                        _ ("This “%s” is never placed, because the one on line %u has the same name"),
                        block->name, file->blocks[first].line);
    return;
  }
  note = cs_diagnostics_add (
    notes, CS_CODE_NEVER_PLACED, file->path, block->line,
    _ ("“%s” is never placed, so it is neither shown nor checked. It can be opened by itself"), block->name);
  note->repair = CS_REPAIR_OPEN_SUBMODEL;
  note->read_option = cs_format_option_with_value (CS_LDRAW_SUBMODEL, block->name);
}

void
cs_ldraw_report_unplaced (const CsLdrawFile *file, CsDiagnostics *notes)
{
  g_autofree gboolean *is_named = g_new0 (gboolean, file->n_blocks + 1); /* By index plus one */
  guint count = 0;

  for (guint i = 0; i < file->n_blocks; i++) {
    for (guint k = 0; k < file->blocks[i].n_names; k++) {
      guint block = cs_ldraw_file_find_block (file, &file->blocks[i].names[k]);

      is_named[block] |= block != i + 1;
    }
  }
  for (guint i = 0; i < file->n_blocks; i++) {
    if (i != file->main_block && !is_named[i + 1] && is_worth_opening (file, i) && count++ < CS_MAX_REPEATS)
      report (file, i, notes);
  }
  cs_diagnostics_add_rest (notes, CS_CODE_NEVER_PLACED, file->path, count);
  if (file->stray_line > 0)
    cs_diagnostics_add (
      notes, CS_CODE_NEVER_PLACED, file->path, file->stray_line,
      _ ("This line follows a “0 NOFILE”, so it is in no model, and is neither shown nor checked"));
}

/* Marks all that the blocks in @waiting place, at any depth, but does not go through the main block. */
static void
mark_placed (const CsLdrawFile *file, GArray *waiting, gboolean *is_placed)
{
  for (guint i = 0; i < waiting->len; i++) {
    const CsLdrawBlock *block = &file->blocks[g_array_index (waiting, guint, i)];

    for (guint k = 0; k < block->n_names; k++) {
      guint found = cs_ldraw_file_find_block (file, &block->names[k]);

      if (found-- > 0 && found != file->main_block && !is_placed[found]) {
        is_placed[found] = TRUE;
        g_array_append_val (waiting, found);
      }
    }
  }
  g_array_set_size (waiting, 0);
}

gboolean *
cs_ldraw_find_shared (const CsLdrawFile *file)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree gboolean *is_in_main = g_new0 (gboolean, file->n_blocks);
  gboolean *is_shared = g_new0 (gboolean, file->n_blocks);

  mark_placed (file, g_array_append_val (waiting, file->main_block), is_in_main);
  for (guint i = 0; i < file->n_blocks; i++) {
    if (i != file->main_block && !is_in_main[i] && !(file->blocks[i].marks & CS_MARK_HELPER))
      g_array_append_val (waiting, i);
  }
  mark_placed (file, waiting, is_shared);
  return is_shared;
}
