/* Where a finding is, for pictures of it. */
#pragma once

#include "collision/verify/finding.h"

/* The lines along which the two parts of @finding pass into each other, as an array of CsVec3 in the world,
 * two to a line. It is empty if they do not, or if one is buried in the other or a copy of it. */
GArray *cs_finding_trace_overlap (const CsFinding *finding, const CsModelBuild *build);

/* How many of the lines with @ends, which are those above, neither part hides from one who is in the
 * direction
 * @back. A sample of them is tried. */
guint cs_finding_count_seen (const CsFinding *finding, const CsModelBuild *build, const GArray *ends,
                             CsVec3 back);

/* The map from the cube that spans -1 to 1 onto a box in the world around the finding: where the bounds of
 * its two parts overlap, or else around its part. */
CsTransform cs_finding_get_frame (const CsFinding *finding, const CsScene *scene);

/* Tight bounds of it in the world, for a camera to look at. */
CsAabb cs_finding_get_focus (const CsFinding *finding, const CsModelBuild *build);
