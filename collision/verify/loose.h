/* Finds what nothing holds: parts in mid-air, parts that only rest on others, and those not pressed home. */
#pragma once

#include "collision/verify/finding.h"
#include "collision/verify/partition.h"

typedef enum {
  CS_HOLD_UNKNOWN, /* Not worked out, since other joints hold the two together */
  CS_HOLD_APART,
  CS_HOLD_TOUCH,
  CS_HOLD_INTERLOCK, /* One grasps the other by its shape, as the halves of a hinge do */
} CsHold;

/* A new array with a CsHold for each meeting of @layout. It is worked out for neighbours that are in
 * different sets of @joined. Returns NULL if cancelled. */
CsHold *cs_find_holds (const CsLayout *layout, CsPartition *joined, CsWork work);

/* Adds a CsFinding to @findings for each set of @held that is loose. The actors for which @is_copy is set are
 * left out. */
void cs_find_loose (const CsLayout *layout, const gboolean *is_copy, const CsHold *holds, CsPartition *held,
                    GPtrArray *findings, CsWork work);
