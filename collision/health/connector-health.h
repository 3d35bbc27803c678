/* The checks of a part's .conn file against its geometry and its collider. */
#pragma once

#include "collision/scene/actor.h"

/* Adds to @found what is wrong with the connectors of @actor, unless they were only filled in. */
void cs_connector_health_check (const CsActor *actor, CsDiagnostics *found);
