/* The costly questions about two placed parts. Each is answered for their placement to each other once that
 * is rounded, so all pairs that are alike and lie alike share one answer, in this check and in later ones. */
#pragma once

#include "collision/verify/memo.h"

CsMeeting cs_relation_get_meeting (CsMemo *memo, CsPlacedPart a, CsPlacedPart b);

/* @meeting is that of the two. */
CsHold cs_relation_get_hold (CsMemo *memo, CsPlacedPart a, CsPlacedPart b, const CsMeeting *meeting);

/* The shortest move in the world that parts @moving from @fixed. @hint wins a tie, and may be zero. */
CsVec3 cs_relation_get_parting (CsMemo *memo, CsPlacedPart fixed, CsPlacedPart moving, CsVec3 hint);
