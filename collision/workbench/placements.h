/* Where a part can go on a workbench. */
#pragma once

#include "collision/base/progress.h"
#include "collision/workbench/workbench.h"

/* A new array of CsTransform, with each way to join @part to one of @bases that collides with nothing. @bases
 * has pointers to parts of @bench. Ways that leave the part looking the same are listed once, as the one that
 * is turned least. Returns NULL if cancelled. */
GArray *cs_workbench_list_placements (CsWorkbench *bench, CsBuildCache *cache, const CsBenchPart *part,
                                      const GPtrArray *bases, CsProgress *progress);
