/* Finds what nothing holds: parts in mid-air, parts that only rest on others, and those not pressed home. */
#pragma once

#include "collision/verify/reseat.h"

/* Adds a CsFinding to @findings for each set of @held that is loose, in the build of @reseater. */
void cs_find_loose (CsReseater *reseater, CsPartition *held, GPtrArray *findings, CsWork work);
