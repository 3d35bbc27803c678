/* Libraries in order of priority: where a name is looked up. */
#pragma once

#include "importers/library/library.h"

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsLibrary **libraries;
  guint n_libraries;
} CsIndex;

CsIndex *cs_index_new (void);
CsIndex *cs_index_ref (CsIndex *index);
void cs_index_unref (CsIndex *index);

/* Adds a reference to @library with the lowest priority, unless one with its root is there already. */
void cs_index_add (CsIndex *index, CsLibrary *library);

/* A new index with @library before all the others of @index. */
CsIndex *cs_index_new_with_first (const CsIndex *index, CsLibrary *library);

/* An index in which the files in @folder find their neighbours: @index, after the folder's own library. */
CsIndex *cs_index_new_for_folder (CsIndex *index, const char *folder);

/* The library with this root, or NULL. */
CsLibrary *cs_index_get_library (const CsIndex *index, const char *root);

/* The first file with the folded name @key, or NULL. */
const CsAsset *cs_index_find (const CsIndex *index, const char *key);

/* The first file with the stem of @name and the extension @suffix: the collider of a part, or the reverse. */
const CsAsset *cs_index_find_partner (const CsIndex *index, const char *name, const char *suffix);

typedef gboolean (*CsAssetFilter) (const CsAsset *asset, gpointer user_data);

/* The first file that a reference to @key may mean and that @accept accepts. Once every library has been
 * tried, a primitive of another resolution stands in. */
const CsAsset *cs_index_resolve (const CsIndex *index, const char *key, CsAssetFilter accept,
                                 gpointer user_data);

/* The roots, as a list for a message. */
char *cs_index_describe (const CsIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsIndex, cs_index_unref)
