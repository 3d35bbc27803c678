/* Adds to a model what only a check of its build needs to know about its parts and its file. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/ldraw/node.h"
#include "importers/library/index.h"

/* Sets the fits, the rounding and the actors' opposites of @model, which was placed from @root, and whether
 * it lacks Studio's parts. */
void cs_ldraw_prepare_to_verify (CsScene *model, const CsLdrawNode *root, const CsLibraryIndex *index);
