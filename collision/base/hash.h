/* Hash functions, for GHashTable and for caches. */
#pragma once

#include <glib.h>
#include <string.h>

/* Hashes a pointer to a guint64. Before GLib 2.76, g_int64_hash() looks at the low word only. */
static inline guint
cs_hash_uint64 (gconstpointer key)
{
  return (guint) (*(const guint64 *) key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32);
}

/* Folds @value into @hash, with the finalizer of SplitMix64. */
static inline guint64
cs_hash_mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) + G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  hash = (hash ^ hash >> 30) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  hash = (hash ^ hash >> 27) * G_GUINT64_CONSTANT (0x94d049bb133111eb);
  return hash ^ hash >> 31;
}

/* Tells the contents of files apart, for a cache. GLib's checksums would take as long as reading the files.
 */
static inline guint64
cs_hash_bytes (guint64 hash, const char *data, gsize len)
{
  for (gsize i = 0; i < len; i += sizeof (guint64)) {
    guint64 word = 0;

    if (len - i >= sizeof word)
      memcpy (&word, data + i, sizeof word);
    else
      memcpy (&word, data + i, len - i);
    hash = cs_hash_mix (hash, word);
  }
  return cs_hash_mix (hash, len);
}
