/* The generator for meshes that are not building parts, in any unit and of any size. */
#pragma once

#include "collision/fit/fit.h"

/* A new description of a few boxes that fill all of @meshes together. Their inset is 0.5% of the meshes'
 * diagonal, and they come within 2.5% of the surface. A missing floor, seen along @up, does no harm. Returns
 * NULL if cancelled. */
CsColliderDesc *cs_fit_any_size (const CsMesh *const *meshes, guint n_meshes, CsVec3 up,
                                 const CsProgress *progress);
