/* The user's libraries as the window has them: opened in the background, watched, and remembered.
 *
 * Properties:
 *   catalog    CsSearchableCatalog; NULL until the first load has ended
 *   entries    GArray of CsLibraryEntry
 *   loading    gboolean
 *   is-sample  gboolean: the catalog has the built-in sample, for want of other parts
 *
 * Signals:
 *   reloaded (gboolean switched)  There is a new catalog: of other libraries, or of the same after a change.
 *   described ()                  The catalog is now one of the same parts that has all their descriptions.
 *   failed (const char *message)  A library cannot be read or added, or the list cannot be saved. */
#pragma once

#include "src/library/library-check.h"
#include "src/library/library-entries.h"
#include "src/library/searchable-catalog.h"

#define CS_TYPE_LIBRARY_MANAGER (cs_library_manager_get_type ())
G_DECLARE_FINAL_TYPE (CsLibraryManager, cs_library_manager, CS, LIBRARY_MANAGER, GObject)

CsLibraryManager *cs_library_manager_new (GListStore *jobs);

/* Opens @paths, and then remembers nothing; or, for NULL, the saved and discovered libraries. */
void cs_library_manager_open_async (CsLibraryManager *self, const char *const *paths,
                                    GCancellable *cancellable, GAsyncReadyCallback callback,
                                    gpointer user_data);

/* If @path is no library, this fails and nothing changes. */
void cs_library_manager_add_async (CsLibraryManager *self, const char *path, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data);

void cs_library_manager_remove (CsLibraryManager *self, guint entry);

/* Moves a library @places down the list, or up for a negative number, as far as it can go. */
void cs_library_manager_move (CsLibraryManager *self, guint entry, int places);

/* Reads and checks everything again. */
void cs_library_manager_refresh_async (CsLibraryManager *self, GCancellable *cancellable,
                                       GAsyncReadyCallback callback, gpointer user_data);

/* The result of opening, adding or refreshing. Requests that wait for one load are cancelled together. */
gboolean cs_library_manager_load_finish (CsLibraryManager *self, GAsyncResult *result, GError **error);

/* NULL until the first `reloaded`. */
CsSearchableCatalog *cs_library_manager_get_catalog (CsLibraryManager *self);
CsLibraryCheck *cs_library_manager_get_check (CsLibraryManager *self);

/* An array of CsLibraryEntry, by priority. The sample is not among them. */
const GArray *cs_library_manager_get_entries (CsLibraryManager *self);

gboolean cs_library_manager_is_loading (CsLibraryManager *self);
gboolean cs_library_manager_is_sample (CsLibraryManager *self);
gboolean cs_library_manager_is_remembered (CsLibraryManager *self);
