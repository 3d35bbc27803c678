/* The user's libraries as the window has them: opened in the background, watched, and remembered.
 *
 * Signals:
 *   reloaded (gboolean switched)  There is a new listing: of other libraries, or of the same after a change.
 *   described ()                  The listing is now one of the same parts that has all their descriptions.
 *   failed (const char *message) */
#pragma once

#include "src/library/library-check.h"
#include "src/library/library-entries.h"
#include "src/library/searchable-catalog.h"

#define CS_TYPE_COLLECTION (cs_collection_get_type ())
G_DECLARE_FINAL_TYPE (CsCollection, cs_collection, CS, COLLECTION, GObject)

CsCollection *cs_collection_new (GListStore *jobs);

/* Opens @paths, and then remembers nothing; or, for NULL, the saved and discovered libraries. */
void cs_collection_open (CsCollection *self, const char *const *paths);

/* If @path is no library, this fails and nothing changes. */
void cs_collection_add (CsCollection *self, const char *path);
void cs_collection_remove (CsCollection *self, guint shelf);

/* Moves a library @places down the list, or up for a negative number, as far as it can go. */
void cs_collection_move (CsCollection *self, guint shelf, int places);

/* Reads and checks everything again. */
void cs_collection_refresh (CsCollection *self);

/* NULL until the first `reloaded`. */
CsListing *cs_collection_get_listing (CsCollection *self);
CsSurvey *cs_collection_get_survey (CsCollection *self);

/* An array of CsShelf, by priority. The sample is not among them. */
const GArray *cs_collection_get_shelves (CsCollection *self);

gboolean cs_collection_is_loading (CsCollection *self);
gboolean cs_collection_is_sample (CsCollection *self);
gboolean cs_collection_is_remembered (CsCollection *self);
