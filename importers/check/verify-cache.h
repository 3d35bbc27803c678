/* Verifying a model with what the user's cache remembers of the last time. */
#pragma once

#include "collision/verify/verdict.h"

/* Like cs_verify(). Only the parts that have changed or moved since then are worked out anew. */
CsVerdict *cs_verify_cached (CsScene *scene, CsWork work);
