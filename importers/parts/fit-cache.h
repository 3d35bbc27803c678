/* Generated colliders, kept in the user's cache folder under a hash of what they were made from. */
#pragma once

#include "collision/fit/fit.h"

/* Like cs_fit_boxes(), which it calls unless the cache has the answer. A cache that cannot be read or written
 * only costs time. */
CsColliderDesc *cs_fit_cached (const CsMesh *mesh, CsFitSettings settings, const CsProgress *progress);
