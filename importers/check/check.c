#include "importers/check/check.h"

#include "collision/base/hash.h"
#include "importers/check/accepted.h"
#include "importers/io/cache.h"
#include "importers/io/file.h"

#include <glib/gi18n-lib.h>

/* Past this many bytes, the next model starts a new build cache. The old one goes with its last user. */
#define MAX_REMEMBERED (128u << 20)

static GBytes *
look_up_type (guint64 key)
{
  return cs_cache_look_up (CS_CACHE_PART_TYPES, key);
}

static void
keep_type (guint64 key, GBytes *contents)
{
  cs_cache_store (CS_CACHE_PART_TYPES, key, contents);
}

CsBuildCache *
cs_check_ref_cache (void)
{
  static const CsTypeStore store = { look_up_type, keep_type };
  static CsBuildCache *cache;
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (cache != NULL && cs_build_cache_get_size (cache) > MAX_REMEMBERED)
    g_clear_pointer (&cache, cs_build_cache_unref);
  if (cache == NULL)
    cache = cs_build_cache_new (&cs_default_rules, &store);
  return cs_build_cache_ref (cache);
}

/* Contacts are too small for a file each, so those of one model are stored together. Each is known by its
 * content, and the model's path only says where to look for them. */
static CsVerdict *
verify_afresh (CsScene *model, const CsLoading *loading, CsWork work)
{
  guint64 key = cs_hash_bytes (0, model->file, strlen (model->file));
  g_autoptr (CsBuildCache) cache = cs_check_ref_cache ();
  gboolean is_stored = cs_cache_get_folder () != NULL && !cs_path_is_unnamed (model->file);
  g_autoptr (GBytes) earlier = is_stored ? cs_cache_look_up (CS_CACHE_CONTACTS, key) : NULL;
  CsCacheMark mark = cs_build_cache_load (cache, earlier);
  CsVerdict *verdict = cs_verify_loaded (model, cache, NULL, loading, work);
  g_autoptr (GBytes) later = is_stored && verdict != NULL ? cs_build_cache_save (cache, mark) : NULL;

  if (later != NULL)
    cs_cache_store (CS_CACHE_CONTACTS, key, later);
  return verdict;
}

static CsVerdict *
verify (CsScene *model, const CsReview *earlier, const CsLoading *loading, CsWork work)
{
  if (earlier == NULL || cs_scene_get_original (earlier->scene) != cs_scene_get_original (model))
    return verify_afresh (model, loading, work);
  return earlier->scene == model && cs_loading_equal (loading, &earlier->verdict->statics->loading)
           ? cs_verdict_ref (earlier->verdict)
           : cs_verify_loaded (model, earlier->verdict->build->cache, earlier->verdict, loading, work);
}

CsReview *
cs_check_model (CsScene *model, const CsReview *earlier, CsWork work)
{
  return cs_check_loaded_model (model, earlier, &(CsLoading){ 0 }, work);
}

CsReview *
cs_check_loaded_model (CsScene *model, const CsReview *earlier, const CsLoading *loading, CsWork work)
{
  g_autoptr (CsVerdict) verdict = verify (model, earlier, loading, work);
  g_auto (CsDiagnostics) problems = { 0 };
  g_autoptr (CsAcceptances) acceptances = verdict != NULL ? cs_accepted_load (model->file, &problems) : NULL;

  return verdict != NULL ? cs_review_new (verdict, acceptances, &problems) : NULL;
}

static gboolean
is_alike (const CsReview *review, guint finding, guint candidate)
{
  return review->notes[candidate] == NULL &&
         cs_findings_are_alike (cs_verdict_get_finding (review->verdict, finding),
                                cs_verdict_get_finding (review->verdict, candidate), review->scene);
}

guint
cs_review_count_alike (const CsReview *review, guint finding)
{
  guint count = 0;

  for (guint i = 0; i < review->verdict->findings->len; i++)
    count += is_alike (review, finding, i) != FALSE;
  return count;
}

/* The file is read again first, since someone else may have added to it. */
gboolean
cs_check_accept (const CsReview *review, guint finding, gboolean all_alike, const char *note, GError **error)
{
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_auto (CsDiagnostics) problems = { 0 };
  g_autoptr (CsAcceptances) acceptances = cs_accepted_load (review->scene->file, &problems);
  g_autofree char *path = cs_accepted_locate (review->scene->file);
  g_autofree char *place = problems.len > 0 ? cs_diagnostic_dup_place (problems.items[0]) : NULL;
  g_autoptr (GBytes) contents = NULL;

  if (place != NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("Nothing was changed, since the accepted findings cannot be read. %s: %s"), place,
                 problems.items[0]->message);
    return FALSE;
  }
  for (guint i = 0; i < review->verdict->findings->len; i++)
    cs_acceptances_fix_turn (acceptances, cs_verdict_get_finding (review->verdict, i), review->scene);
  for (guint i = 0; i < review->verdict->findings->len; i++) {
    if (i == finding || (all_alike && is_alike (review, finding, i)))
      cs_acceptances_set (acceptances, cs_verdict_get_finding (review->verdict, i), review->scene, note);
  }
  contents = cs_accepted_write (acceptances);
  return cs_file_write_durably (path, contents, error);
}
