/* Says which connector fits at the place on a part that the user points at. */
#pragma once

#include "collision/joints/connector.h"
#include "collision/shapes/mesh.h"

typedef struct CsSuggester CsSuggester;

/* It takes as long as finding all the connectors of @mesh. */
CsSuggester *cs_suggester_new (const CsMesh *mesh);
void cs_suggester_free (CsSuggester *suggester);

/* Sets @connector to that of the hole or the rod that @ray meets first, or to a stud on any other face.
 * Returns FALSE if it misses the part. */
gboolean cs_suggester_point (const CsSuggester *suggester, CsRay ray, CsConnector *connector);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSuggester, cs_suggester_free)
