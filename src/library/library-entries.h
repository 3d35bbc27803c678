/* The user's list of libraries, each opened or with the reason why it could not be. */
#pragma once

#include "importers/library/library.h"

typedef struct {
  char *path;
  CsLibrary *library; /* NULL if it could not be opened */
  char *problem;      /* Then why */
} CsShelf;

/* An array of CsShelf, which owns them. */
GArray *cs_shelves_new (void);
GPtrArray *cs_shelves_dup_paths (const GArray *shelves);

/* One opening of the whole list. It owns its arrays. */
typedef struct {
  GPtrArray *paths;    /* NULL for the remembered ones */
  GPtrArray *added;    /* Paths that are yet to prove to be libraries */
  gboolean save;       /* Remember the list, if it has changed */
  gboolean is_refresh; /* They were open before, and their warnings are no news */

  GArray *shelves; /* The results, which start out empty */
  GPtrArray *messages;
} CsShelving;

/* It waits on the disk. */
void cs_shelving_run (CsShelving *shelving);
void cs_shelving_clear (CsShelving *shelving);
