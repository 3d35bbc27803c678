/* Finds the parts that have the shape of another, and so can lend it their collider and connectors. */
#pragma once

#include "collision/scene/actor.h"
#include "importers/library/index.h"

/* Whether two parts are of one size, but for the play of a real one. */
gboolean cs_bounds_are_alike (CsAabb a, CsAabb b);

/* The names of a few parts of @index that are of the size of @part and have nearly its surface, and that have
 * a collider or connectors. The plain part of a print comes first. */
GStrv cs_list_lookalikes (CsLibraryIndex *index, const CsActor *part, CsProgress *progress);
