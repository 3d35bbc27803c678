/* A scanner for the items of an .ase. An item is a keyword, its arguments, and perhaps a block of further
 * items. */
#pragma once

#include "importers/io/text.h"

typedef struct {
  CsText keyword; /* Without its star */
  CsText arguments;
  gboolean has_block; /* The next items are that block's, unless it is skipped */
  guint line;
} CsAseItem;

/* It borrows its text. After the first failure, which sets @error, nothing more is read. */
typedef struct {
  const char *at;
  const char *end;
  guint line;
  guint depth;
  GError *error;
  guint error_line;
} CsAseScanner;

CsAseScanner cs_ase_scanner_begin (CsText text);
void cs_ase_scanner_clear (CsAseScanner *scanner);

/* Returns FALSE at the end of the present block, or of the file. */
gboolean cs_ase_scanner_next (CsAseScanner *scanner, CsAseItem *item);

/* Passes over the block of the latest item, if it has one. */
void cs_ase_scanner_skip (CsAseScanner *scanner, const CsAseItem *item);
void cs_ase_scanner_fail (CsAseScanner *scanner, guint line, const char *format, ...) G_GNUC_PRINTF (3, 4);

gboolean cs_ase_item_is (const CsAseItem *item, const char *keyword);
gboolean cs_ase_item_starts (const CsAseItem *item, const char *prefix);

/* Take the next arguments off @item, and fail the scanner if they are not there. A label such as "A:" is
 * passed over. */
gint64 cs_ase_take_integer (CsAseScanner *scanner, CsAseItem *item);
void cs_ase_take_floats (CsAseScanner *scanner, CsAseItem *item, float *values, guint count);

/* The first argument as UTF-8, without its quotes. */
char *cs_ase_item_dup_string (const CsAseItem *item);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsAseScanner, cs_ase_scanner_clear)
