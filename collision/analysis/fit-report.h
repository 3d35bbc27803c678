/* The diagnostics that come from scoring a part's collider. */
#pragma once

#include "collision/fit/score.h"
#include "collision/health/health.h"

/* Whether @actor is a part that can be scored: it has a collider, and all of its geometry was found. */
gboolean cs_actor_can_be_scored (const CsActor *actor);

/* Adds `loose-fit` and `box-in-air` for @part, which is actor @index of its scene, as far as @score calls for
 * them. */
void cs_fit_diagnose (CsFitScore score, const CsActor *part, guint index, CsDiagnostics *found);

/* Adds those to @report, which is of @scene and not shared yet. @fit is of the scene's first actor. */
void cs_health_report_add_fit (CsHealthReport *report, const CsScene *scene, const CsFit *fit);
