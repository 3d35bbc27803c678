#include "collision/verify/contact-cache.h"

#include "collision/base/hash.h"

typedef struct {
  guint64 key;
  CsContactCacheValue value;
  gboolean is_used;
} Entry;

struct CsContactCache {
  GMutex lock;
  GHashTable *entries; /* A set of Entry, by their keys */
  gboolean has_news;
};

CsContactCache *
cs_contact_cache_new (GBytes *earlier)
{
  CsContactCache *memo = g_new0 (CsContactCache, 1);
  gsize size = 0;
  const char *data = earlier != NULL ? g_bytes_get_data (earlier, &size) : NULL;

  g_mutex_init (&memo->lock);
  memo->entries = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, NULL);
  for (gsize i = 0; i < size / sizeof (Entry); i++) {
    Entry *entry = g_memdup2 (data + i * sizeof (Entry), sizeof (Entry));

    entry->is_used = FALSE;
    g_hash_table_add (memo->entries, entry);
  }
  return memo;
}

void
cs_contact_cache_free (CsContactCache *memo)
{
  g_hash_table_unref (memo->entries);
  g_mutex_clear (&memo->lock);
  g_free (memo);
}

gboolean
cs_contact_cache_look_up (CsContactCache *memo, guint64 key, CsContactCacheValue *value)
{
  Entry *entry;

  g_mutex_lock (&memo->lock);
  entry = g_hash_table_lookup (memo->entries, &key);
  if (entry != NULL) {
    entry->is_used = TRUE;
    *value = entry->value;
  }
  g_mutex_unlock (&memo->lock);
  return entry != NULL;
}

void
cs_contact_cache_add (CsContactCache *memo, guint64 key, const CsContactCacheValue *value)
{
  Entry *entry = g_new0 (Entry, 1);

  *entry = (Entry){ key, *value, TRUE };
  g_mutex_lock (&memo->lock);
  g_hash_table_add (memo->entries, entry);
  memo->has_news = TRUE;
  g_mutex_unlock (&memo->lock);
}

GBytes *
cs_contact_cache_save (CsContactCache *memo)
{
  GByteArray *bytes;
  GHashTableIter iter;
  gpointer entry;

  g_mutex_lock (&memo->lock);
  bytes = memo->has_news ? g_byte_array_new () : NULL;
  for (g_hash_table_iter_init (&iter, memo->entries);
       bytes != NULL && g_hash_table_iter_next (&iter, &entry, NULL);) {
    if (((const Entry *) entry)->is_used)
      g_byte_array_append (bytes, entry, sizeof (Entry));
  }
  g_mutex_unlock (&memo->lock);
  return bytes != NULL ? g_byte_array_free_to_bytes (bytes) : NULL;
}
