#include "importers/catalog/score-cache.h"

#include "collision/base/hash.h"
#include "importers/io/cache.h"

/* Several times Studio's library. Beyond it, the entries that this run did not use are dropped. */
#define MAX_ENTRIES 100000u

/* A run that is killed loses no more new scores than this. */
#define MAX_UNSAVED 500u

/* Scores are too small for a file each, so one entry of the cache is an array of these. */
typedef struct {
  guint64 key;
  CsFitScore score;
  gboolean is_used; /* By this run */
} Entry;

struct CsScoreCache {
  GMutex lock;
  GHashTable *entries; /* A set of Entry, by key */
  guint n_unsaved;
};

static guint64
key_of (const CsActor *part)
{
  guint64 key = part->mesh->source->content_hash;

  for (guint i = 0; i < part->collider->n_shapes; i++)
    key = cs_hash_bytes (key, (const char *) &part->collider->shapes[i].box, sizeof (CsBox));
  return key;
}

/* Adds the entries of the file that are not known yet. */
static void
load (CsScoreCache *cache)
{
  g_autoptr (GBytes) bytes = cs_cache_look_up (CS_CACHE_SCORES, 0);
  gsize size = 0;
  const char *data = bytes != NULL ? g_bytes_get_data (bytes, &size) : NULL;

  for (gsize offset = 0; data != NULL && offset + sizeof (Entry) <= size; offset += sizeof (Entry)) {
    Entry entry;

    memcpy (&entry, data + offset, sizeof entry);
    entry.is_used = FALSE;
    if (!g_hash_table_contains (cache->entries, &entry))
      g_hash_table_add (cache->entries, g_memdup2 (&entry, sizeof entry));
  }
}

/* Another program may have added to the file meanwhile, so that is read again first. */
static void
save (CsScoreCache *cache)
{
  GString *data = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;
  GHashTableIter iter;
  gpointer entry;

  load (cache);
  for (g_hash_table_iter_init (&iter, cache->entries); g_hash_table_iter_next (&iter, &entry, NULL);) {
    if (((const Entry *) entry)->is_used || g_hash_table_size (cache->entries) <= MAX_ENTRIES)
      g_string_append_len (data, entry, sizeof (Entry));
  }
  bytes = g_string_free_to_bytes (data);
  cs_cache_store (CS_CACHE_SCORES, 0, bytes);
  cache->n_unsaved = 0;
}

CsScoreCache *
cs_score_cache_open (void)
{
  CsScoreCache *cache = g_new0 (CsScoreCache, 1);

  g_mutex_init (&cache->lock);
  cache->entries = g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, NULL);
  load (cache);
  return cache;
}

void
cs_score_cache_close (CsScoreCache *cache)
{
  if (cache->n_unsaved > 0)
    save (cache);
  g_mutex_clear (&cache->lock);
  g_hash_table_unref (cache->entries);
  g_free (cache);
}

gboolean
cs_score_cache_look_up (CsScoreCache *cache, const CsActor *part, CsFitScore *score)
{
  guint64 key = key_of (part);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  Entry *entry = g_hash_table_lookup (cache->entries, &key);

  if (entry == NULL)
    return FALSE;
  entry->is_used = TRUE;
  *score = entry->score;
  return TRUE;
}

void
cs_score_cache_store (CsScoreCache *cache, const CsActor *part, CsFitScore score)
{
  const Entry entry = { key_of (part), score, TRUE };
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);

  g_hash_table_add (cache->entries, g_memdup2 (&entry, sizeof entry));
  if (++cache->n_unsaved >= MAX_UNSAVED)
    save (cache);
}
