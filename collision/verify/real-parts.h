/* Findings for parts that cannot be bought as the model has them, whatever is around them. Each function adds
 * a CsFinding to @findings for each mistake. */
#pragma once

#include "collision/verify/finding.h"

/* Parts and submodels that are stretched, sheared or flattened. Returns a new array that tells for each actor
 * whether it is. */
gboolean *cs_find_distorted (const CsModelBuild *build, GPtrArray *findings);

/* Parts that have a hand and are mirrored, but for those that @is_left_out. */
void cs_find_mirrored (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings);

/* One finding for each part that no library has and for each colour that has no definition, however often the
 * model has it. The missing segments of flexible parts go together. */
void cs_find_unknown (const CsScene *scene, GPtrArray *findings);
