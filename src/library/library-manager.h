/* The user's libraries as the window has them: opened in the background, watched, and remembered.
 *
 * Signals:
 *   reloaded (gboolean switched)  There is a new catalog: of other libraries, or of the same after a change.
 *   described ()                  The catalog is now one of the same parts that has all their descriptions.
 *   failed (const char *message) */
#pragma once

#include "src/library/library-check.h"
#include "src/library/library-entries.h"
#include "src/library/searchable-catalog.h"

#define CS_TYPE_LIBRARY_MANAGER (cs_library_manager_get_type ())
G_DECLARE_FINAL_TYPE (CsLibraryManager, cs_library_manager, CS, LIBRARY_MANAGER, GObject)

CsLibraryManager *cs_library_manager_new (GListStore *jobs);

/* Opens @paths, and then remembers nothing; or, for NULL, the saved and discovered libraries. */
void cs_library_manager_open (CsLibraryManager *self, const char *const *paths);

/* If @path is no library, this fails and nothing changes. */
void cs_library_manager_add (CsLibraryManager *self, const char *path);
void cs_library_manager_remove (CsLibraryManager *self, guint entry);

/* Moves a library @places down the list, or up for a negative number, as far as it can go. */
void cs_library_manager_move (CsLibraryManager *self, guint entry, int places);

/* Reads and checks everything again. */
void cs_library_manager_refresh (CsLibraryManager *self);

/* NULL until the first `reloaded`. */
CsSearchableCatalog *cs_library_manager_get_catalog (CsLibraryManager *self);
CsLibraryCheck *cs_library_manager_get_check (CsLibraryManager *self);

/* An array of CsLibraryEntry, by priority. The sample is not among them. */
const GArray *cs_library_manager_get_entries (CsLibraryManager *self);

gboolean cs_library_manager_is_loading (CsLibraryManager *self);
gboolean cs_library_manager_is_sample (CsLibraryManager *self);
gboolean cs_library_manager_is_remembered (CsLibraryManager *self);
