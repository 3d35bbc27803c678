/* Which libraries the user has: those they added, and those found in the usual places. Both programs read it
 * from $XDG_CONFIG_HOME/colliderscope/libraries.ini. Every function here may wait on the disk. */
#pragma once

#include "importers/library/index.h"

/* The paths in order of priority: the saved ones, then the discovered ones that the user has not removed.
 * If the file is there but cannot be read, @error says so, and the discovered ones are still returned. */
GPtrArray *cs_library_list_load (GError **error);

/* Saves @paths as the whole list. A discovered library that is not among them stays removed. */
gboolean cs_library_list_save (const GPtrArray *paths, GError **error);

/* Adds the built-in sample, unless some library has a part. Colliders that were saved for the sample's parts
 * are then shown with them. */
void cs_library_index_fall_back_on_sample (CsLibraryIndex *index);
