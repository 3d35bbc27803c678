/* Writing a model in which single placements have been moved, removed or added. Unlike cs_ldraw_rewrite(), a
 * change to a part of a submodel that is placed several times is to that one placement, which gets a copy of
 * the submodel. */
#pragma once

#include "collision/scene/scene.h"

typedef struct {
  guint actor;
  gboolean is_removed;
  CsTransform transform; /* In the world */
} CsAmendment;

/* NULL if @actor of @model can be amended; else a translated sentence on why not. */
char *cs_ldraw_explain_amending (const CsScene *model, const CsActor *actor);

/* The file @raw, which @model was read from, with @amendments, an array of CsAmendment for distinct actors.
 * The lines of @added, each ended by "\n", go at the end of the main model. The actors keep their order. */
GBytes *cs_ldraw_amend (const CsScene *model, GBytes *raw, const GArray *amendments, const char *added);
