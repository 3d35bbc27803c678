/* A scene with all that has been worked out about it. */
#pragma once

#include "collision/analysis/clash-report.h"
#include "collision/fit/score.h"
#include "collision/health/health.h"

/* Counted by reference and never changed, so any thread may read it. An edit makes a new one. */
typedef struct {
  CsScene *scene;
  CsSceneWorld *runtime;
  CsHealthReport *health;
  CsClashReport *clashes;
  gboolean scores_fit;  /* A single part's collider is scored too, and that counts towards its health */
  CsFit *fit;           /* NULL unless it has been */
  CsAabb bounds;        /* Of all that there is to see; finite, and never empty */
  CsAabb *block_bounds; /* Of each run of actors, so that an edit need not measure the others again */
} CsAnalysis;

/* Adds a reference to @scene, hydrates it, checks it and finds its clashes. Returns NULL if cancelled. */
CsAnalysis *cs_analysis_new (CsScene *scene, CsWork work);

/* Likewise, but if @scene is a single part, this analysis and its updates also score the collider. */
CsAnalysis *cs_analysis_new_with_fit (CsScene *scene, CsWork work);

/* What cs_analysis_new() gives for @scene, sharing with @before all that has not changed. If @scene is an
 * edited copy with as many actors, the cost is that of the actors that differ. What was stale stays so. */
CsAnalysis *cs_analysis_update (const CsAnalysis *before, CsScene *scene);

/* An analysis like @before, in which the actors that were made from the file at @path are stale. */
CsAnalysis *cs_analysis_new_stale (const CsAnalysis *before, const char *path);

CsAnalysis *cs_analysis_ref (CsAnalysis *analysis);
void cs_analysis_unref (CsAnalysis *analysis);

static inline const CsActor *
cs_analysis_get_actor (const CsAnalysis *analysis, guint actor)
{
  return cs_scene_get_actor (analysis->scene, actor);
}

/* Adds the clashes that reach @tolerance, then all else that is wrong. */
void cs_analysis_list_diagnostics (const CsAnalysis *analysis, float tolerance, CsDiagnostics *diagnostics);

/* The finite CsAabb of each actor and each piece of scenery, for a camera to frame; at least one. A
 * level's vast floor or sky is left out, and so is an actor that stands far from all the others. */
GArray *cs_analysis_list_extents (const CsAnalysis *analysis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsAnalysis, cs_analysis_unref)
