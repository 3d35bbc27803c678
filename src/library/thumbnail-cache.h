/* Thumbnails on disk, in the user's cache folder. A cache that cannot be read or written only makes things
 * slower, so nothing here fails. Every function waits on the disk, and several programs may share it. */
#pragma once

#include <glib.h>

/* For one thread at a time. Starts out as all zeros but for the limit. */
typedef struct {
  guint64 limit; /* In bytes */
  guint64 used;  /* As last measured, plus what was stored since */
  gboolean is_measured;
} CsThumbnailCache;

/* The PNG that was stored under @key, or NULL. */
GBytes *cs_thumbnail_cache_look_up (const char *key);

/* Stores @png under @key. To make room, it removes the thumbnails that have been unused for longest. */
void cs_thumbnail_cache_store (CsThumbnailCache *cache, const char *key, GBytes *png);

/* Removes the thumbnails that have been unused for longest until the rest take at most @limit bytes, and
 * returns how many they take. */
guint64 cs_thumbnail_cache_trim (guint64 limit);
