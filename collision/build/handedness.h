/* Whether a part differs from its mirror image, as a left wing does. */
#pragma once

#include "collision/build/build-cache.h"

/* @type is from @cache, which remembers the answer, and was made from @mesh. */
gboolean cs_part_type_has_hand (CsBuildCache *cache, const CsPartType *type, const CsMesh *mesh);
