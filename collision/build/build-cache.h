/* What outlives a build: part types, and the answers about pairs of them, under one set of rules. Each is
 * known by its content, so nothing here is ever stale. It is counted by reference, and any thread may use it.
 * All that it hands out lives as long as it does. */
#pragma once

#include "collision/build/part-type.h"
#include "collision/build/rules.h"

/* Somewhere to keep, from one run to the next, what it takes rays to find out about a part type. */
typedef struct {
  GBytes *(*look_up) (guint64 key); /* NULL if it has none */
  void (*keep) (guint64 key, GBytes *contents);
} CsTypeStore;

typedef struct CsBuildCache CsBuildCache;

/* It copies @rules. @store must be static, or NULL. */
CsBuildCache *cs_build_cache_new (const CsRules *rules, const CsTypeStore *store);
CsBuildCache *cs_build_cache_ref (CsBuildCache *cache);
void cs_build_cache_unref (CsBuildCache *cache);

const CsRules *cs_build_cache_get_rules (const CsBuildCache *cache);

/* About how many bytes it holds. It frees nothing, so its owner replaces one that has grown too large. */
gsize cs_build_cache_get_size (CsBuildCache *cache);

/* The type of the part that has the faces of @mesh, and @connectors. It is made on first use. */
const CsPartType *cs_build_cache_get_type (CsBuildCache *cache, const CsMesh *mesh, CsConnectors connectors);

/* Bytes that hold no pointer, aligned for any of the core's types. */
typedef struct {
  gconstpointer data;
  gsize size;
} CsAnswerBytes;

/* The answer for @key under the cache's rules. Its data is NULL if there is none. */
CsAnswerBytes cs_build_cache_look_up (CsBuildCache *cache, guint64 key);

/* Keeps a copy of @answer, and returns that. */
CsAnswerBytes cs_build_cache_add (CsBuildCache *cache, guint64 key, CsAnswerBytes answer);

/* A moment in the life of a cache. */
typedef struct {
  guint epoch;
  guint64 digest; /* Of the keys that were loaded then */
} CsCacheMark;

/* Adds the answers in @saved, which is from cs_build_cache_save() or NULL. */
CsCacheMark cs_build_cache_load (CsBuildCache *cache, GBytes *saved);

/* The answers that have been used since @mark; or NULL if they are just those that were loaded then. */
GBytes *cs_build_cache_save (CsBuildCache *cache, CsCacheMark mark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBuildCache, cs_build_cache_unref)
