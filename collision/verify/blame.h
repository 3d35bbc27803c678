/* Turns overlapping pairs into findings, by deciding what is at fault for each. */
#pragma once

#include "collision/verify/finding.h"

/* Adds a CsFinding to @findings for each part, submodel or assembly that is in the way of others. The actors
 * for which @is_left_out is set are left out. */
void cs_blame_conflicts (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings);

/* Adds the notes in the same way: one for each part that gives way to others, and one for each that grazes
 * some. */
void cs_note_tight_spots (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings);
