/* The parts that some libraries hold, each with its collider. */
#pragma once

#include "collision/base/parallel.h"
#include "importers/library/index.h"

/* At least one of the two files is there. */
typedef struct {
  const char *name;        /* Like its file, "3005.dat", in UTF-8 */
  char *description;       /* NULL until cs_catalog_describe() */
  const CsAsset *geometry; /* NULL for a collider that has no part */
  const CsAsset *collider; /* NULL for a part that has no collider */
} CsPart;

/* Whether it is no part but a game's scene or mesh, which is then its geometry. */
static inline gboolean
cs_part_is_game_file (const CsPart *part)
{
  return part->geometry != NULL && part->geometry->role == CS_ROLE_GAME;
}

/* Its description as people read it. It is empty until cs_catalog_describe(). */
char *cs_part_dup_description (const CsPart *part);

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsLibraryIndex *index;
  CsPart *parts; /* By cs_compare_naturally() of their names */
  guint n_parts;
  GStringChunk *strings;
  gboolean older; /* Its scenes are checked as by that field of CsImport */
} CsCatalog;

/* Every part of @index. A name that several libraries have is listed once. */
CsCatalog *cs_catalog_new (CsLibraryIndex *index);

/* The parts that have a file of @library within @folder. They use those files, whatever their priority. */
CsCatalog *cs_catalog_new_for_folder (CsLibraryIndex *index, const CsLibrary *library, const char *folder);

CsCatalog *cs_catalog_ref (CsCatalog *catalog);
void cs_catalog_unref (CsCatalog *catalog);

/* The same parts in the same order, not yet described. */
CsCatalog *cs_catalog_copy (const CsCatalog *catalog);

/* Reads the descriptions of the first @n_parts from the heads of their files. Returns FALSE if cancelled. */
gboolean cs_catalog_describe (CsCatalog *catalog, guint n_parts, CsWork work);

/* The position of the part with the stem of @name, in any letter case, or G_MAXUINT. */
guint cs_catalog_find (const CsCatalog *catalog, const char *name);

/* The name of the game's scene or mesh at @path, or NULL. */
const char *cs_catalog_find_game_file (const CsCatalog *catalog, const char *path);

/* @text, which may be NULL, with single spaces; LDraw pads the numbers in its descriptions. */
char *cs_description_tidy (const char *text);

/* Orders as people do: runs of digits by their value, letters in any case, and several spaces as one. */
int cs_compare_naturally (const char *a, const char *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsCatalog, cs_catalog_unref)
