/* Clashes: the pairs of a world's items whose colliders overlap or touch. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/query/world.h"

/* The most pairs that are listed. A thousand parts in one place make about this many. */
#define CS_MAX_CLASHES 500000u

typedef struct {
  guint items[2];    /* Indices in the world, the lower first */
  CsOverlap deepest; /* The two primitives that overlap most; their depth is the clash's */
} CsClash;

typedef struct {
  GArray *pairs;       /* CsClash, ordered by their items, however many threads found them */
  gsize n_tested;      /* The pairs whose bounds overlapped */
  gboolean overflowed; /* There are more than CS_MAX_CLASHES, and none is listed */
} CsClashes;

/* The pairs that overlap by @tolerance or more, in the world's units, except those that their CsClashFilter
 * excuses. At 0, touching counts. Returns NULL if cancelled. */
CsClashes *cs_clashes_find (const CsWorld *world, float tolerance, CsWork work);

/* Like cs_clashes_find(), but tests only the pairs that include one of @items, an array of distinct guint. */
CsClashes *cs_clashes_find_around (const CsWorld *world, const GArray *items, float tolerance);

void cs_clashes_free (CsClashes *clashes);

/* The order of CsClashes.pairs. */
int cs_clash_compare_items (const CsClash *a, const CsClash *b);

CsContact cs_clash_contact (const CsClash *clash, const CsWorld *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsClashes, cs_clashes_free)
