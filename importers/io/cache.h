/* The one cache. It is in memory until it is given a folder. It is bounded: to make room, the entries that
 * have been unused for longest are removed. One that cannot be read or written only costs time, so nothing
 * here fails. Any thread may call these, and several programs may share the folder. */
#pragma once

#include <glib.h>

/* In bytes. It is the default of the setting. */
#define CS_DEFAULT_CACHE_LIMIT 200000000u

typedef enum {
  CS_CACHE_COLLIDERS,
  CS_CACHE_CONNECTORS,
  CS_CACHE_CONTACTS,
  CS_CACHE_PART_TYPES,
  CS_CACHE_SCORES,
  CS_CACHE_THUMBNAILS,
} CsCacheKind;

/* @folder must hold nothing else, since any file in it may be removed. NULL goes back to memory. */
void cs_cache_set_folder (const char *folder);
const char *cs_cache_get_folder (void);

/* Sets the folder that both programs share, in the user's cache folder. */
void cs_cache_use_user_folder (void);

/* What was stored under @key, a hash of all that it was made from; or NULL. An entry that other sources of
 * the program have made is a miss, and so is one that is not whole, as after a power cut. */
GBytes *cs_cache_look_up (CsCacheKind kind, guint64 key);
void cs_cache_store (CsCacheKind kind, guint64 key, GBytes *contents);

/* Sets how many bytes the cache may take from now on, also for the other programs. */
void cs_cache_set_limit (guint64 limit);

/* Removes entries until the rest take at most @limit bytes, and returns how many they take. */
guint64 cs_cache_trim (guint64 limit);
