/* A build is placed parts, with the contact of every two that are next to each other. Placing or removing a
 * part costs what its neighbours cost. One thread at a time may change a build, and any may read one that
 * nobody changes, also while a copy of it is changed. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/build/placed-pair.h"

typedef struct CsBuild CsBuild;

/* It adds a reference to @cache. */
CsBuild *cs_build_new (CsBuildCache *cache);

/* A copy shares all that is not changed, so it is cheap at any size. */
CsBuild *cs_build_copy (const CsBuild *build);
void cs_build_free (CsBuild *build);

/* Adds @part as @id, or puts it in the place of the part that has that id. The caller chooses the ids, which
 * should be small. The type must be from the build's cache, and the transform finite. Parts with one @body
 * other than 0 are segments of one flexible part, and have no contacts with each other. */
void cs_build_place (CsBuild *build, guint id, const CsPlacedPart *part, guint body);

/* There need be no such part. */
void cs_build_remove (CsBuild *build, guint id);

/* Finds the contacts of the parts that have changed. Until then, queries and neighbours are out of date.
 * Returns FALSE if it was cancelled, and may then be called again. */
gboolean cs_build_update (CsBuild *build, CsWork work);

/* Whether the last update found a pile, by the rules. No part then has any neighbours. */
gboolean cs_build_is_pile (const CsBuild *build);

/* How many pairs of parts are neighbours. */
guint cs_build_count_pairs (const CsBuild *build);

/* Every id is below this. */
guint cs_build_count_ids (const CsBuild *build);

/* Its type is NULL, and its bounds are empty, if there is no such part. */
const CsPlacedPart *cs_build_get_part (const CsBuild *build, guint id);
CsAabb cs_build_get_bounds (const CsBuild *build, guint id);

/* Two parts, for the questions of placed-pair.h. A contact is that of the pair which has the lower id first.
 */
CsPlacedPair cs_build_get_pair (const CsBuild *build, guint a, guint b);

typedef struct {
  guint id;
  const CsPartContact *contact;
} CsNeighbour;

typedef struct {
  const CsNeighbour *items;
  guint len;
} CsNeighbours;

/* The parts whose bounds come within the rules' contact gap of those of @id, by ascending id. */
CsNeighbours cs_build_get_neighbours (const CsBuild *build, guint id);

/* Sets @found, an array of guint, to the parts whose bounds overlap the finite @bounds, ascending. */
void cs_build_query (const CsBuild *build, CsAabb bounds, GArray *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsBuild, cs_build_free)
