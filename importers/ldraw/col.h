/* Studio's .col: one box a line. docs/formats.md describes it. */
#pragma once

#include "collision/scene/collider-desc.h"
#include "importers/io/text.h"
#include "importers/library/library.h"

/* Reads every line that it can; the others are among the description's problems, with their line numbers.
 * @lines_before is how many lines of the file precede @text. */
CsColliderDesc *cs_col_read (CsText text, const char *path, guint lines_before);

/* Likewise from a file's bytes, in any encoding, which the description keeps as its source. */
CsColliderDesc *cs_col_parse (GBytes *raw, const char *path);

/* Likewise. A file that cannot be read at all gives a description with no boxes and one problem. */
CsColliderDesc *cs_col_load (const CsAsset *asset);

/* The boxes of @desc. All of its source is kept but the numbers that differ and the lines of boxes that have
 * gone. Boxes with no line are added at the end. */
GBytes *cs_col_write (const CsColliderDesc *desc);
