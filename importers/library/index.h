/* A library index: libraries in order of priority, in which file names are looked up. */
#pragma once

#include "importers/library/library.h"

/* Counted by reference, and not changed once it is shared. */
typedef struct {
  CsLibrary **libraries;
  guint n_libraries;
} CsLibraryIndex;

CsLibraryIndex *cs_library_index_new (void);
CsLibraryIndex *cs_library_index_ref (CsLibraryIndex *index);
void cs_library_index_unref (CsLibraryIndex *index);

/* Adds a reference to @library with the lowest priority, unless one with its root is there already. */
void cs_library_index_add (CsLibraryIndex *index, CsLibrary *library);

/* A new index with @library before all the others of @index. */
CsLibraryIndex *cs_library_index_new_with_first (const CsLibraryIndex *index, CsLibrary *library);

/* An index in which the files in @folder find their neighbours: the folder's own library first, then those of
 * @index. */
CsLibraryIndex *cs_library_index_new_for_folder (CsLibraryIndex *index, const char *folder);

/* The library with this root, or NULL. */
CsLibrary *cs_library_index_get_library (const CsLibraryIndex *index, const char *root);

/* The first file whose name, folded by cs_text_fold_name(), is @key, or NULL. */
const CsAsset *cs_library_index_find (const CsLibraryIndex *index, const char *key);

/* The file whose path is @path, or NULL. */
const CsAsset *cs_library_index_find_path (const CsLibraryIndex *index, const char *path);

/* The first file with the stem of @name and the extension @suffix: the collider of a part, or the reverse. */
const CsAsset *cs_library_index_find_partner (const CsLibraryIndex *index, const char *name,
                                              const char *suffix);

/* The first file of an LDCad shadow library for the geometry called @key, or NULL. */
const CsAsset *cs_library_index_find_shadow (const CsLibraryIndex *index, const char *key);

typedef gboolean (*CsAssetFilter) (const CsAsset *asset, gpointer user_data);

/* The first file that a reference to @key may mean and that @accept accepts. If no library has one, the same
 * primitive in another resolution is used, or the same subpart in s/s/. */
const CsAsset *cs_library_index_resolve (const CsLibraryIndex *index, const char *key, CsAssetFilter accept,
                                         gpointer user_data);

/* A newly allocated list of the libraries' roots, for a message. */
char *cs_library_index_describe (const CsLibraryIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsLibraryIndex, cs_library_index_unref)
