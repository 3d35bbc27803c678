#include "importers/check/verify-cache.h"

#include "importers/io/cache.h"

#define FOLDER "models"

/* An entry of the cache is the results as they are in memory, so its name has their size too. */
CsVerdict *
cs_verify_cached (CsScene *scene, CsWork work)
{
  g_autofree char *checksum = g_compute_checksum_for_string (G_CHECKSUM_MD5, scene->file, -1);
  g_autofree char *name =
    g_strdup_printf ("%s-%d-%u", checksum, CS_MEMO_VERSION, (guint) sizeof (CsContactCacheValue));
  g_autoptr (GBytes) earlier = cs_cache_look_up (FOLDER, name);
  CsVerdict *verdict = cs_verify (scene, earlier, work);
  g_autoptr (GBytes) later = verdict != NULL ? cs_contact_cache_save (verdict->build->memo) : NULL;

  if (later != NULL)
    cs_cache_store (FOLDER, name, later);
  return verdict;
}
