/* The meta lines that say what a block is, and which of its lines make up a flexible part. */
#pragma once

#include "importers/ldraw/file.h"

/* Starts out as all zeros in each block. */
typedef struct {
  guint run;           /* The flexible part that the next line belongs to, as in CsLdrawRef */
  CsText announced;    /* The kind of flexible part whose generated lines are to follow; may be empty */
  gboolean in_synth;   /* Between SYNTH BEGIN and SYNTH END */
  gboolean bends_next; /* The run is of the one part that follows LeoCAD's control points */
} CsMarkup;

/* The title at the top of @text in UTF-8, or an empty string. */
char *cs_ldraw_read_description (CsText text);

/* Takes note of @rest, which follows the "0" on line number @line of @block. */
void cs_markup_read (CsMarkup *markup, CsLdrawBlock *block, CsText rest, guint line);

/* Call this after each type 1 line. */
void cs_markup_pass_part (CsMarkup *markup);

/* Whether a line that places @name here is one of the arrows that only guide an LSynth hose. */
gboolean cs_markup_is_guide (const CsMarkup *markup, const CsLdrawName *name);
