/* The boxes in which shapes and markers are drawn and picked. A frame maps the cube from -1 to 1 onto one. */
#pragma once

#include "collision/analysis/analysis.h"

/* The frame of @box, with a little thickness where it has none. */
CsTransform cs_box_get_visible_frame (CsBox box, CsUnits units);

/* Sets @frame to where a shape's envelope is drawn in the world. One with no thickness gets a little, so that
 * its fault can be seen. Returns FALSE for a shape with no finite place, and for a static mesh that has not
 * been cooked. */
gboolean cs_analysis_get_shape_frame (const CsAnalysis *analysis, guint actor, guint shape,
                                      CsTransform *frame);

/* Whether the actor is drawn with a marker, and if so sets @frame to the marker's. An actor of a level gets
 * one if it has a fault or is inactive, and has no shape to show that on. */
gboolean cs_analysis_get_marker_frame (const CsAnalysis *analysis, guint actor, CsTransform *frame);
