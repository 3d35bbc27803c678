/* All that the renderer reads of a scene. */
#pragma once

#include "collision/analysis/analysis.h"
#include "src/render/fit-map.h"
#include "src/render/scene-surfaces.h"

typedef struct {
  CsAnalysis *analysis;
  CsSceneSurfaces *surfaces;
  CsFitMap *fit; /* Of a part, for the fit view. It may be NULL, or of an earlier collider */
} CsDrawable;

/* Analyses @scene and prepares its meshes. Returns FALSE if cancelled. Either way, clear @drawable later. */
gboolean cs_drawable_init (CsDrawable *drawable, CsScene *scene, CsWork work);

/* Lets go of what cs_drawable_init() made, and of the fit map. */
void cs_drawable_clear (CsDrawable *drawable);

/* Whether @scene is a part whose fit can be shown. */
gboolean cs_scene_can_show_fit (const CsScene *scene);

/* Whether it has a fit map, and that is of the part's present collider. */
gboolean cs_drawable_has_current_fit (const CsDrawable *drawable);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsDrawable, cs_drawable_clear)
