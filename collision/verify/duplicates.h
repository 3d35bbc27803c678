/* Finds the parts and the submodels that stand twice in one place. */
#pragma once

#include "collision/verify/finding.h"

/* Adds a CsFinding for each to @findings. Returns a new array that tells for each actor whether it is the
 * later of two such. */
gboolean *cs_find_duplicates (const CsModelBuild *build, GPtrArray *findings);
