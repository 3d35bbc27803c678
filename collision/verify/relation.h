/* The costly questions about two placed parts. Each is answered for their placement to each other once that
 * is rounded, so all pairs that are alike and lie alike share one answer, in this check and in later ones. */
#pragma once

#include "collision/verify/contact-cache.h"

CsPartContact cs_relation_get_contact (CsContactCache *memo, CsPlacedPart a, CsPlacedPart b);

/* @contact is that of the two. */
CsTouch cs_relation_get_touch (CsContactCache *memo, CsPlacedPart a, CsPlacedPart b,
                               const CsPartContact *contact);

/* The shortest move in the world that parts @moving from @fixed. @hint wins a tie, and may be zero. */
CsVec3 cs_relation_get_parting (CsContactCache *memo, CsPlacedPart fixed, CsPlacedPart moving, CsVec3 hint);
