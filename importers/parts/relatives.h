/* What the libraries tell about a part by its relatives: the shortcuts that have it, and its other hand. */
#pragma once

#include "importers/ldraw/node.h"
#include "importers/library/index.h"

/* The mould of the part that has the folded name @key, as in CsActor. */
guint cs_ldraw_get_mould (const char *key);

/* The ways in which the shortcuts of @index put two of @partners together, or with NULL any two parts, as an
 * ordered array of CsDesignedFit. Only the shortcuts that are numbered after one of @moulds are read, such as
 * 3937c01 for 3937. Both are sets of moulds. */
GArray *cs_ldraw_list_designed_fits (const CsLibraryIndex *index, GHashTable *moulds, GHashTable *partners);

/* @descriptions maps the tidy descriptions of some parts, which it frees, to NULL. Each value is set to the
 * name of the part of
 * @index that is described alike but for "Left" and "Right", if there is one. The index owns those names. */
void cs_ldraw_find_opposites (const CsLibraryIndex *index, GHashTable *descriptions);

/* Whether @description says "Left" or "Right". */
gboolean cs_ldraw_has_hand (const char *description);
