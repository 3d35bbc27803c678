/* How far from the origin a model's parts can be judged. */
#pragma once

#include "collision/scene/scene.h"

/* In LDU, which makes 200 m. Positions are floats, and out here those are 0.03 LDU apart: much further, and
 * an overlap cannot be told from a touch. */
#define CS_MAX_MODEL_REACH 500000.0f

/* Whether @actor of @scene is a model's part that lies beyond that, or is in a submodel that does. */
gboolean cs_actor_is_out_of_range (const CsScene *scene, const CsActor *actor);

/* Adds one error to @found if there are such parts. It names the first. */
void cs_scene_report_out_of_range (const CsScene *scene, CsDiagnostics *found);
