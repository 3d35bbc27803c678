/* Findings for joints that can be made only by force. */
#pragma once

#include "collision/verify/finding.h"

/* Adds a CsFinding to @findings for each plate that is wedged between studs, and for each part that has studs
 * in several pin holes. The actors that @is_left_out do not count. */
void cs_find_stressed (const CsModelBuild *build, const gboolean *is_left_out, GPtrArray *findings);
