/* The health checks of one actor. */
#pragma once

#include "collision/health/health.h"

/* Adds what is wrong with the actor at @index to @found. The caller owns the result's @shapes, and fills in
 * its @leader and @n_followers. */
CsActorHealth cs_actor_health_check (const CsScene *scene, guint index, CsHydration hydration,
                                     CsDiagnostics *found);
