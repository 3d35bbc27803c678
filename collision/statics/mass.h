/* What parts weigh. */
#pragma once

#include "collision/build/build-cache.h"
#include "collision/statics/structure.h"

/* The mass of a part of @type in ABS, with its centre in its own space. It is remembered in @cache. */
CsMass cs_part_type_weigh (const CsPartType *type, CsBuildCache *cache);
