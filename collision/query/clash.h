/* The pairs of a world's items whose colliders meet. */
#pragma once

#include "collision/base/parallel.h"
#include "collision/query/world.h"

/* A thousand parts in one place come to this many. */
#define CS_MAX_CLASHES 500000u

typedef struct {
  guint items[2];    /* The lower first */
  CsOverlap deepest; /* Its depth is the pair's */
} CsClash;

typedef struct {
  GArray *pairs;       /* CsClash, ordered by their items, however many threads found them */
  gsize n_tested;      /* The pairs whose bounds overlapped */
  gboolean overflowed; /* There are more than CS_MAX_CLASHES, and none is listed */
} CsClashes;

/* The pairs that overlap by @tolerance or more, so that at 0 touching counts, and that their filters let
 * clash. Returns NULL if cancelled. */
CsClashes *cs_clashes_find (const CsWorld *world, float tolerance, CsWork work);

/* Only those of the pairs that have one of @items, an array of distinct guint. No other pair is tested. */
CsClashes *cs_clashes_find_around (const CsWorld *world, const GArray *items, float tolerance);

void cs_clashes_free (CsClashes *clashes);

/* The order of CsClashes.pairs. */
int cs_clash_compare_items (const CsClash *a, const CsClash *b);

CsContact cs_clash_contact (const CsClash *clash, const CsWorld *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsClashes, cs_clashes_free)
