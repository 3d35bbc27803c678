/* Which libraries the user has: those they added, and those found in the usual places. It is read
 * from $XDG_CONFIG_HOME/colliderscope/libraries.ini. Every function here may wait on the disk. */
#pragma once

#include "importers/library/index.h"

/* The paths in order of priority: the saved ones, then the discovered ones that the user has not removed.
 * Studio's CustomParts is meant to be used before all else, so when that is discovered it comes first.
 * If the file is there but cannot be read, @error says so, and the discovered ones are still returned. */
GPtrArray *cs_library_list_load (GError **error);

/* Saves @paths as the whole list. The user has removed those in @dropped, which may be NULL, so they are not
 * discovered again. */
gboolean cs_library_list_save (const GPtrArray *paths, const GPtrArray *dropped, GError **error);

/* Puts @path at the top of the list, unless it is on it. */
gboolean cs_library_list_add_first (const char *path, GError **error);

/* Adds the built-in sample, unless some library has a part that Colliderscope did not install there. So
 * whoever tries the sample, and saves a collider or installs a part, still has it. */
void cs_library_index_fall_back_on_sample (CsLibraryIndex *index);
