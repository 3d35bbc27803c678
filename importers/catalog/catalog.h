/* A catalog: the sorted list of the parts in a library index, each with its files. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/scene/format-options.h"
#include "importers/library/part.h"

/* A newly allocated description of @part for display. It is empty until cs_catalog_describe() has run. */
char *cs_part_dup_description (const CsPart *part);

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsLibraryIndex *index;
  CsPart *parts; /* Sorted by name, with cs_compare_naturally() */
  guint n_parts;
  GStringChunk *strings;
  CsFormatOptions options; /* The options that its game scenes are read with */
} CsCatalog;

/* Every part of @index. A name that several libraries have is listed once. */
CsCatalog *cs_catalog_new (CsLibraryIndex *index);

/* The parts that have a file of @library within @folder. They use those files, whatever their priority. */
CsCatalog *cs_catalog_new_for_folder (CsLibraryIndex *index, const CsLibrary *library, const char *folder);

/* A part for each of the NULL-terminated @paths, in their order and not sorted. It stops before the first
 * that is not surely a part's file in the first library of @index. */
CsCatalog *cs_catalog_new_for_files (CsLibraryIndex *index, const char *const *paths);

CsCatalog *cs_catalog_ref (CsCatalog *catalog);
void cs_catalog_unref (CsCatalog *catalog);

/* The same parts in the same order, not yet described. */
CsCatalog *cs_catalog_copy (const CsCatalog *catalog);

/* Reads the descriptions of the first @n_parts from the heads of their files. Returns FALSE if cancelled. */
gboolean cs_catalog_describe (CsCatalog *catalog, guint n_parts, CsWork work);

/* The position of the part with the stem of @name, in any letter case, or G_MAXUINT. */
guint cs_catalog_find (const CsCatalog *catalog, const char *name);

/* The catalog's name for the game's scene or mesh at @path, or NULL. */
const char *cs_catalog_find_game_file (const CsCatalog *catalog, const char *path);

/* @text, which may be NULL, with single spaces; LDraw pads the numbers in its descriptions. */
char *cs_description_tidy (const char *text);

/* Orders as people do: runs of digits by their value, letters in any case, and several spaces as one. */
int cs_compare_naturally (const char *a, const char *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCatalog, cs_catalog_unref)
