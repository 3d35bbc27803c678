/* Studio's .col: one box a line. docs/formats.md describes it. */
#pragma once

#include "collision/scene/collider-desc.h"
#include "importers/io/text.h"
#include "importers/library/library.h"

/* Reads every line that it can; the others are among the description's problems, with their line numbers.
 * @lines_before is how many lines of the file precede @text. */
CsColliderDesc *cs_col_read (CsText text, const char *path, guint lines_before);

/* cs_col_read() for a file's bytes, in any encoding. The description keeps them for cs_col_write(). */
CsColliderDesc *cs_col_parse (GBytes *raw, const char *path);

/* cs_col_parse() for the file of @asset. A file that cannot be read at all gives a description with no boxes
 * and one problem. */
CsColliderDesc *cs_col_load (const CsAsset *asset);

/* The .col for @desc. The text that it was read from is kept, except for the numbers that have changed and
 * the lines of removed boxes. Boxes with no line number are added at the end. */
GBytes *cs_col_write (const CsColliderDesc *desc);
