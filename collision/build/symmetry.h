/* The mirrors and the turns that leave a part as it is. @mesh is that of @type, and @cache keeps the answers.
 */
#pragma once

#include "collision/build/build-cache.h"

/* Whether no mirror, with any quarter turns, maps its surface onto itself. */
gboolean cs_part_type_has_hand (CsBuildCache *cache, const CsPartType *type, const CsMesh *mesh);

typedef struct {
  CsTransform items[24]; /* The identity is the first */
  guint len;
} CsTurns;

/* The turns about the centre of its bounds that keep every corner of a face and every connector. A print has
 * corners of its own, so it counts. */
const CsTurns *cs_part_type_get_turns (CsBuildCache *cache, const CsPartType *type, const CsMesh *mesh);
