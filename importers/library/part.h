/* A building part as a library has it: one file for each kind of attachment, all with the same stem. */
#pragma once

#include "collision/scene/element.h"
#include "importers/library/index.h"

/* At least one of @files is not NULL. They belong to their libraries. */
typedef struct {
  const char *name;     /* The name of its geometry's file, such as "3005.dat", in UTF-8 */
  char *description;    /* NULL until cs_catalog_describe() */
  const char *category; /* Likewise. It is interned, and NULL if the part has no description */
  const CsAsset *files[CS_N_ATTACHMENT_KINDS];
} CsPart;

/* Looks in @index for each file that @part has not been given yet, by the stem of @name. */
void cs_part_find_files (CsPart *part, const CsLibraryIndex *index, const char *name);

/* The part's geometry, or else the first other file that it has. NULL if it has none. */
const CsAsset *cs_part_get_main_file (const CsPart *part);

/* Whether @part is really a game's scene or mesh, whose file takes the place of the geometry. */
static inline gboolean
cs_part_is_game_file (const CsPart *part)
{
  return part->files[CS_ATTACHMENT_GEOMETRY] != NULL &&
         part->files[CS_ATTACHMENT_GEOMETRY]->role == CS_ROLE_GAME;
}
