/* Finds the parts that others hide, so that a software renderer need not draw them. The largest faces of what
 * is solid go into a depth map at the frame's size, and each part's bounds are tested against that. */
#pragma once

#include "src/render/sight.h"

typedef struct CsOcclusion CsOcclusion;

/* An empty map for a frame of this size in pixels. @sight must outlive it. */
CsOcclusion *cs_occlusion_new (const CsSight *sight, int width, int height);
void cs_occlusion_free (CsOcclusion *occlusion);

/* Adds the instances of @batch, if they are solid. */
void cs_occlusion_add_batch (CsOcclusion *occlusion, const CsBatch *batch);

/* Whether all of @bounds, at @placement, is behind what has been added. */
gboolean cs_occlusion_hides (CsOcclusion *occlusion, CsAabb bounds, const CsTransform *placement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOcclusion, cs_occlusion_free)
