/* The user's list of libraries, each opened or with the reason why it could not be. */
#pragma once

#include "importers/library/library.h"

typedef struct {
  char *path;
  CsLibrary *library; /* NULL if it could not be opened */
  char *problem;      /* Why it could not be opened; else NULL */
} CsLibraryEntry;

/* Whether a change at @path may change what opening the library gives. */
gboolean cs_library_entry_depends_on (const CsLibraryEntry *entry, const char *path);

/* An array of CsLibraryEntry, which owns them. */
GArray *cs_library_entries_new (void);
GPtrArray *cs_library_entries_dup_paths (const GArray *entries);

/* One opening of the whole list. It owns its arrays. */
typedef struct {
  GPtrArray *paths;    /* NULL for the remembered ones */
  GPtrArray *added;    /* Paths that are yet to prove to be libraries */
  GPtrArray *dropped;  /* Paths that the user has just removed */
  gboolean save;       /* Remember the list, if it has changed */
  gboolean is_refresh; /* The libraries were open before, so their warnings are not repeated */

  /* The results, which start out empty. */
  GArray *entries;
  GPtrArray *messages;  /* On what went wrong with the list, or with the libraries on it */
  GHashTable *refusals; /* The GError of each added path that is no library */
} CsLibraryListLoad;

/* Takes over @paths. It has nothing to add yet. */
CsLibraryListLoad cs_library_list_load_new (GPtrArray *paths, gboolean save, gboolean is_refresh);

/* Opens the libraries, and sets the results. It waits on the disk. */
void cs_library_list_load_run (CsLibraryListLoad *list_load);
void cs_library_list_load_clear (CsLibraryListLoad *list_load);
