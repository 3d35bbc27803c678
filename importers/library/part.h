/* A building part as a library has it: one file for each kind of attachment, all with the same stem. */
#pragma once

#include "collision/scene/element.h"
#include "importers/library/index.h"

/* At least one of the files is there. */
typedef struct {
  const char *name;  /* Like its geometry's file, "3005.dat", in UTF-8 */
  char *description; /* NULL until cs_catalog_describe() */
  const CsAsset *files[CS_N_ATTACHMENT_KINDS];
} CsPart;

/* Looks in @index for each file that @part has not been given yet, by the stem of @name. */
void cs_part_find_files (CsPart *part, const CsLibraryIndex *index, const char *name);

/* The file that stands for it: the first that it has. NULL if it has none. */
const CsAsset *cs_part_get_main_file (const CsPart *part);

/* Whether it is no part but a game's scene or mesh, which then stands as its geometry. */
static inline gboolean
cs_part_is_game_file (const CsPart *part)
{
  return part->files[CS_ATTACHMENT_GEOMETRY] != NULL &&
         part->files[CS_ATTACHMENT_GEOMETRY]->role == CS_ROLE_GAME;
}
