/* Where a file's type 1 lines are in its text, as the reader finds them, for a writer to change them there.
 */
#pragma once

#include "collision/math/transform.h"
#include "importers/io/text.h"

typedef enum {
  CS_PLACE_PLAIN,
  CS_PLACE_TEXTURED, /* Behind "0 !:", for programs that draw textures */
  CS_PLACE_FALLBACK, /* After "0 !TEXMAP FALLBACK", for those that do not */
} CsPlaceKind;

typedef struct {
  guint line;
  CsPlaceKind kind;
  CsText whole;   /* The line, with whatever stands before its "1", and with its end */
  CsText numbers; /* The twelve numbers of @transform */
  CsTransform transform;
  guint first_meta; /* Its meta lines, as a range of those of CsLdrawPlaces */
  guint n_metas;
  guint texture; /* For a fallback: the index of the first place in its texture */
} CsLdrawPlace;

/* It borrows the text that was read. */
typedef struct {
  GArray *items; /* CsLdrawPlace, in the order of their lines */
  GArray *metas; /* CsText: whole lines that are about the type 1 line after them, and about nothing else */
  guint n_used;  /* The metas from this one on are waiting for their line */
} CsLdrawPlaces;

CsLdrawPlaces cs_ldraw_places_new (void);
void cs_ldraw_places_clear (CsLdrawPlaces *places);

/* The reader calls these for the line that @lines has just returned. They do nothing if @places is NULL. */

/* @rest follows the "0" of a meta line. */
void cs_ldraw_places_read_meta (CsLdrawPlaces *places, const CsLines *lines, CsText rest);

/* @drawing is a line of type 1 to 5, from its type on. */
void cs_ldraw_places_read_drawing (CsLdrawPlaces *places, const CsLines *lines, CsText drawing,
                                   CsPlaceKind kind, guint texture);

/* The meta lines that are waiting are about no line that follows, as at the end of a block. */
void cs_ldraw_places_pass_over (CsLdrawPlaces *places);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsLdrawPlaces, cs_ldraw_places_clear)
