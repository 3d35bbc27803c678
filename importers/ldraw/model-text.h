/* The text of a model's file, to be copied with some of its type 1 lines changed and all else as it is. */
#pragma once

#include "importers/ldraw/file.h"

typedef struct {
  GBytes *decoded;
  CsText text; /* All of @decoded */
  CsLdrawFile *file;
  CsLdrawPlaces places;
} CsModelText;

/* @raw is the file that @model was read from. */
CsModelText cs_model_text_read (const CsScene *model, GBytes *raw);
void cs_model_text_clear (CsModelText *text);

/* The first of the three that is set counts. */
typedef struct {
  gboolean is_removed; /* It goes with the meta lines that are about it */
  gboolean is_moved;   /* To @transform. Only the numbers that change are written anew */
  CsTransform transform;
  const char *name; /* What it is to place from now on */
} CsLineChange;

/* A new table from the numbers of lines to their CsLineChange. */
GHashTable *cs_line_changes_new (void);
void cs_line_changes_add (GHashTable *changes, guint line, CsLineChange change);

/* Appends @range, which is whole lines of @text, to @out. It may add to @changes. */
void cs_model_text_copy (const CsModelText *text, CsText range, GHashTable *changes, GString *out);

/* Appends the twelve numbers of a type 1 line, each after a space. */
void cs_ldraw_append_numbers (GString *out, const CsTransform *transform, int max_decimals);

/* Appends a type 1 line, without its end. Its numbers are read back exactly. */
void cs_ldraw_append_placement (GString *out, guint32 color, const CsTransform *transform, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsModelText, cs_model_text_clear)
