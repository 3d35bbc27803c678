/* The health checks of a collider's individual shapes. */
#pragma once

#include "collision/health/health.h"

/* Physics engines lose accuracy on larger primitives. */
#define CS_OVERSIZED_METRES 1000.0f

/* An empty set for pointers to box shapes, in which two are the same if they fill the same space. */
GHashTable *cs_box_set_new (void);

/* Adds to @found what is wrong with the shapes of the actor's description, and worsens their entries in
 * @shapes to match. */
void cs_shape_health_check (const CsActor *actor, CsUnits units, CsHealth *shapes, CsDiagnostics *found);
