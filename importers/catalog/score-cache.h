/* The scores of colliders, kept in the user's cache folder under a hash of the part's files and the
 * collider's. Any thread may use it. A cache that cannot be read or written only costs time. */
#pragma once

#include "collision/fit/score.h"
#include "collision/scene/actor.h"

typedef struct CsScoreCache CsScoreCache;

/* Opening reads the file, and closing writes it if there are new scores. */
CsScoreCache *cs_score_cache_open (void);
void cs_score_cache_close (CsScoreCache *cache);

/* The mesh of @part need only have been measured. */
gboolean cs_score_cache_look_up (CsScoreCache *cache, const CsActor *part, CsFitScore *score);
void cs_score_cache_store (CsScoreCache *cache, const CsActor *part, CsFitScore score);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsScoreCache, cs_score_cache_close)
