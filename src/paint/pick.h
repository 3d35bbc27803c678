/* Picking: which shape or actor is under the pointer. */
#pragma once

#include "src/paint/paint.h"

/* The nearest connector or shape that @view_options shows along @ray, else the nearest mesh. What its section
 * cuts away is passed over. */
CsElement cs_pick_shape (const CsAnalysis *analysis, const CsViewOptions *view_options, CsRay ray);

/* The index of the plane of the face that @ray meets, if @picked is a volume; else CS_NO_INDEX. */
guint cs_pick_plane (const CsAnalysis *analysis, CsElement picked, CsRay ray);

/* Sets @frame to the box that marks @selection: the selected shape's, or one around the selected actor.
 * Returns FALSE if nothing is marked. */
gboolean cs_analysis_get_selection_frame (const CsAnalysis *analysis, CsElement selection,
                                          CsTransform *frame);

/* The bounds for the camera to frame: the selection with some of its surroundings, or everything if nothing
 * is selected. */
CsAabb cs_analysis_selection_bounds (const CsAnalysis *analysis, CsElement selection);
