/* LDraw's line types 1 to 5, and the BFC lines that say how their faces are wound. */
#pragma once

#include "importers/ldraw/file.h"

/* Back-face culling, as set by a block's "0 BFC" lines. */
typedef struct {
  gboolean certified;
  gboolean no_clip;
  gboolean clockwise;
  gboolean invert_next;
} CsBfc;

/* Where the next line goes. */
typedef struct {
  CsLdrawReading reading;
  CsLdrawBlock *block;
  GHashTable *names; /* From a spelling to its index in the block's names, plus one */
  CsBfc bfc;
  guint line;
  guint step;
  guint run; /* As in CsLdrawRef */
} CsLineReader;

/* @rest is what follows "0 BFC". */
void cs_bfc_read (CsBfc *bfc, CsText rest);

/* Adds @line, which is not of type 0, to the block. Returns NULL, or else a message on what was expected. */
char *cs_line_reader_add (CsLineReader *reader, CsText line);

/* If @line is of type 1, sets @transform, and @numbers to the part of the line that gives it. */
gboolean cs_ldraw_read_placement (CsText line, CsTransform *transform, CsText *numbers);
