/* Lowering the actors of a level along gravity until they rest on others. */
#pragma once

#include "collision/analysis/analysis.h"

/* NULL if the actor at @index can be dropped, and else a translated sentence on what it lacks. */
char *cs_drop_explain (const CsAnalysis *analysis, guint index);

/* How far each of @actors falls, with its descendants; infinite if nothing is below it. None of them may be a
 * descendant of another. The lowest falls first, so they stack. Triggers and disabled colliders hold nothing
 * up. */
float *cs_drop_measure (const CsAnalysis *analysis, const guint *actors, guint count);
