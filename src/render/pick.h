/* What is under the pointer. */
#pragma once

#include "src/render/paint.h"

/* The nearest box that @view_options shows along @ray, else the nearest mesh. What lies in front of @section,
 * which may be NULL, is passed over. */
CsElement cs_pick_shape (const CsAnalysis *analysis, const CsViewOptions *view_options, CsRay ray,
                         const CsPlane *section);

/* The plane of the face that @ray meets, if @picked is a volume; else CS_NO_INDEX. */
guint cs_pick_plane (const CsAnalysis *analysis, CsElement picked, CsRay ray);

/* The box that marks the selection: the selected one, or one around the selected actor of a model. */
gboolean cs_analysis_get_selection_frame (const CsAnalysis *analysis, CsElement selection,
                                          CsTransform *frame);

/* What to frame: the selection with some of its surroundings, or everything if nothing is selected. */
CsAabb cs_analysis_selection_bounds (const CsAnalysis *analysis, CsElement selection);
