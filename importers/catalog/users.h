/* Which of a library's parts are made of which of its files. */
#pragma once

#include "collision/base/progress.h"
#include "importers/library/library.h"

/* A new table from each of @paths, a set, that a part of @library uses at any depth, to that part's name. The
 * parts whose paths are in the set @ignored do not count. The names belong to @library. */
GHashTable *cs_library_find_users (CsLibrary *library, GHashTable *paths, GHashTable *ignored,
                                   const CsProgress *progress);
