/* Finds what nothing holds: parts in mid-air, parts that only rest on others, and those not pressed home. */
#pragma once

#include "collision/verify/finding.h"
#include "collision/verify/partition.h"

/* Adds a CsFinding to @findings for each set of @held that is loose. The actors for which @is_copy is set are
 * left out. */
void cs_find_loose (const CsModelBuild *build, const gboolean *is_copy, CsPartition *held,
                    GPtrArray *findings, CsWork work);
