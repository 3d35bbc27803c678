/* Lowering the actors of a level along gravity until they rest on others. */
#pragma once

#include "collision/health/health.h"

/* NULL if the actor at @index can be dropped, and else a translated sentence on what it lacks. */
char *cs_drop_explain (const CsScene *level, const CsWorld *world, const CsHealthReport *health, guint index);

/* How far each of @actors falls, with its descendants; infinite if nothing is below it. The lowest falls
 * first, so they stack. Triggers and disabled colliders hold nothing up. */
float *cs_drop_measure (const CsScene *level, const CsWorld *world, const guint *actors, guint count);
