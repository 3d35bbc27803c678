/* The boxes in which shapes and markers are drawn and picked. A frame maps the cube from -1 to 1 onto one. */
#pragma once

#include "collision/analysis/analysis.h"

/* Where a shape's envelope is drawn in the world. One with no thickness gets a little, so that its fault can
 * be seen. Returns FALSE for a shape that is nowhere, and for a static mesh that has not been cooked. */
gboolean cs_analysis_get_shape_frame (const CsAnalysis *analysis, guint actor, guint shape,
                                      CsTransform *frame);

/* An actor of a level that has something wrong, and no shape to show it on, has a marker in this frame. */
gboolean cs_analysis_get_marker_frame (const CsAnalysis *analysis, guint actor, CsTransform *frame);
