/* A scene's analysis and its prepared meshes: all that is needed to draw it. */
#pragma once

#include "collision/analysis/analysis.h"
#include "collision/verify/review.h"
#include "src/paint/fit-map.h"
#include "src/paint/scene-surfaces.h"

typedef struct {
  CsAnalysis *analysis;
  CsSceneSurfaces *surfaces;
  CsFitMap *fit;    /* For a single part's fit view. It may be NULL, or belong to an earlier collider */
  CsReview *review; /* Of a model. If there is one, its findings are shown in place of the clashes */
} CsDrawable;

/* Analyses @scene and prepares its meshes. Returns FALSE if cancelled. Either way, clear @drawable later. */
gboolean cs_drawable_init (CsDrawable *drawable, CsScene *scene, CsWork work);

/* Releases all that it has. */
void cs_drawable_clear (CsDrawable *drawable);

/* Whether @scene is a part whose fit can be shown. */
gboolean cs_scene_can_show_fit (const CsScene *scene);

/* Whether @drawable has a fit map that was made for the part's current collider. */
gboolean cs_drawable_has_current_fit (const CsDrawable *drawable);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsDrawable, cs_drawable_clear)
