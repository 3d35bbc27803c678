#include "collision/build/build-cache.h"

#include "collision/base/hash.h"
#include "collision/surface/skin.h"

/* Saved answers are these, one after another. */
typedef struct {
  guint64 key;
  guint32 size;
  guint32 last_use; /* An epoch; 0 if it has only been loaded */
  guint64 data[];
} Entry;

struct CsBuildCache {
  CsRules rules;
  guint64 rules_hash;
  const CsTypeStore *store;

  GMutex lock;         /* For all that follows */
  GHashTable *types;   /* From a pointer to a hash to CsPartType */
  GHashTable *entries; /* A set of Entry, by their keys */
  GPtrArray *memory;   /* That the entries are in */
  gsize size;
  guint epoch;
};

CsBuildCache *
cs_build_cache_new (const CsRules *rules, const CsTypeStore *store)
{
  CsBuildCache *cache = g_atomic_rc_box_new0 (CsBuildCache);

  cache->rules = *rules;
  cache->rules_hash = cs_hash_bytes (0, (const char *) rules, sizeof *rules);
  cache->store = store;
  g_mutex_init (&cache->lock);
  cache->types =
    g_hash_table_new_full (cs_hash_uint64, g_int64_equal, g_free, (GDestroyNotify) cs_part_type_free);
  cache->entries = g_hash_table_new (cs_hash_uint64, g_int64_equal);
  cache->memory = g_ptr_array_new_with_free_func (g_free);
  return cache;
}

CsBuildCache *
cs_build_cache_ref (CsBuildCache *cache)
{
  return g_atomic_rc_box_acquire (cache);
}

static void
clear_cache (gpointer data)
{
  CsBuildCache *cache = data;

  g_hash_table_unref (cache->entries);
  g_ptr_array_unref (cache->memory);
  g_hash_table_unref (cache->types);
  g_mutex_clear (&cache->lock);
}

void
cs_build_cache_unref (CsBuildCache *cache)
{
  g_atomic_rc_box_release_full (cache, clear_cache);
}

const CsRules *
cs_build_cache_get_rules (const CsBuildCache *cache)
{
  return &cache->rules;
}

gsize
cs_build_cache_get_size (CsBuildCache *cache)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);

  return cache->size;
}

static GBytes *
get_inward_faces (const CsTypeStore *store, const CsMesh *mesh)
{
  guint64 key = cs_part_type_hash (mesh, (CsConnectors){ 0 });
  g_autoptr (GBytes) kept = store != NULL ? store->look_up (key) : NULL;
  GBytes *found;

  if (kept != NULL && g_bytes_get_size (kept) == (mesh->n_faces + 7) / 8)
    return g_steal_pointer (&kept);
  found = cs_mesh_find_inward_faces (mesh);
  if (store != NULL)
    store->keep (key, found);
  return found;
}

/* With a NULL @made, it only looks. Of two threads that have made one type, the first wins. */
static const CsPartType *
intern_type (CsBuildCache *cache, guint64 key, CsPartType *made)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  const CsPartType *known = g_hash_table_lookup (cache->types, &key);

  if (known != NULL || made == NULL) {
    g_clear_pointer (&made, cs_part_type_free);
    return known;
  }
  g_hash_table_insert (cache->types, g_memdup2 (&key, sizeof key), made);
  cache->size += made->plastic.shell.tree.n_nodes * (sizeof (CsTreeNode) + sizeof (CsShellLeaves));
  return made;
}

const CsPartType *
cs_build_cache_get_type (CsBuildCache *cache, const CsMesh *mesh, CsConnectors connectors)
{
  guint64 hash = cs_part_type_hash (mesh, connectors);
  guint64 key = cs_hash_bytes (hash, (const char *) &mesh->bounds, sizeof mesh->bounds);
  const CsPartType *known = intern_type (cache, key, NULL);
  g_autoptr (GBytes) inward = NULL;

  if (known != NULL)
    return known;
  inward = cs_mesh_has_two_sided (mesh) ? get_inward_faces (cache->store, mesh) : NULL;
  return intern_type (
    cache, key,
    cs_part_type_new (mesh, inward != NULL ? g_bytes_get_data (inward, NULL) : NULL, connectors, hash));
}

static gsize
measure_entry (gsize size)
{
  return sizeof (Entry) + (size + sizeof (guint64) - 1) / sizeof (guint64) * sizeof (guint64);
}

CsAnswerBytes
cs_build_cache_look_up (CsBuildCache *cache, guint64 key)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  Entry *entry = g_hash_table_lookup (cache->entries, &(guint64){ key ^ cache->rules_hash });

  if (entry == NULL)
    return (CsAnswerBytes){ 0 };
  entry->last_use = cache->epoch;
  return (CsAnswerBytes){ entry->data, entry->size };
}

CsAnswerBytes
cs_build_cache_add (CsBuildCache *cache, guint64 key, CsAnswerBytes answer)
{
  Entry *entry = g_malloc0 (measure_entry (answer.size));
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);

  *entry = (Entry){ key ^ cache->rules_hash, (guint32) answer.size, cache->epoch };
  if (answer.size > 0)
    memcpy (entry->data, answer.data, answer.size);
  g_ptr_array_add (cache->memory, entry);
  g_hash_table_add (cache->entries, entry);
  cache->size += measure_entry (answer.size);
  return (CsAnswerBytes){ entry->data, entry->size };
}

CsCacheMark
cs_build_cache_load (CsBuildCache *cache, GBytes *saved)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  gsize size = saved != NULL ? g_bytes_get_size (saved) : 0;
  g_autofree char *data = size > 0 ? g_memdup2 (g_bytes_get_data (saved, NULL), size) : NULL;
  guint n_known = g_hash_table_size (cache->entries);
  CsCacheMark mark = { ++cache->epoch, 0 };

  for (gsize at = 0; data != NULL && at + sizeof (Entry) <= size;) {
    Entry *entry = (Entry *) (gpointer) (data + at);

    at += measure_entry (entry->size);
    if (at > size)
      break;
    entry->last_use = 0;
    mark.digest += entry->key;
    if (!g_hash_table_contains (cache->entries, entry))
      g_hash_table_add (cache->entries, entry);
  }
  if (g_hash_table_size (cache->entries) > n_known) {
    g_ptr_array_add (cache->memory, g_steal_pointer (&data));
    cache->size += size;
  }
  return mark;
}

GBytes *
cs_build_cache_save (CsBuildCache *cache, CsCacheMark mark)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->lock);
  g_autoptr (GPtrArray) used = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer value;
  GString *saved;

  for (g_hash_table_iter_init (&iter, cache->entries); g_hash_table_iter_next (&iter, &value, NULL);) {
    const Entry *entry = value;

    if (entry->last_use >= mark.epoch) {
      g_ptr_array_add (used, value);
      mark.digest -= entry->key;
    }
  }
  if (mark.digest == 0)
    return NULL;
  saved = g_string_new (NULL);
  for (guint i = 0; i < used->len; i++)
    g_string_append_len (saved, used->pdata[i],
                         (gssize) measure_entry (((const Entry *) used->pdata[i])->size));
  return g_string_free_to_bytes (saved);
}
