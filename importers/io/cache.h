/* Results that are kept in the user's cache folder, each in a file of its own that ends with its checksum. */
#pragma once

#include <glib.h>

/* What was stored as @name in @folder, or NULL. An entry that is not whole, as after a power cut, is a miss.
 */
GBytes *cs_cache_look_up (const char *folder, const char *name);

/* A failure is passed over, since the result can be made again. */
void cs_cache_store (const char *folder, const char *name, GBytes *contents);
