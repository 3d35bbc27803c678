/* Two parts in one place, with what only one of them has in its own colour. */
#pragma once

#include "src/paint/paint.h"

#define CS_COLOR_FIRST_ONLY 0xf08a24ffu
#define CS_COLOR_SECOND_ONLY 0x3584e4ffu
#define CS_COLOR_IN_BOTH 0xb9bec6ffu

/* Counted by reference, and never changed. */
typedef struct {
  CsAnalysis *sides[2];
  CsSurface *surfaces[2]; /* Each part, with its faces in those colours */
  gboolean *is_shared[2]; /* For each box, whether the other collider fills it too */
  guint n_own_boxes[2];   /* How many are not */
} CsDifference;

/* Each analysis is of a single part. Returns NULL if cancelled. */
CsDifference *cs_difference_new (CsAnalysis *first, CsAnalysis *second, const CsProgress *progress);
CsDifference *cs_difference_ref (CsDifference *difference);
void cs_difference_unref (CsDifference *difference);

/* The parts, the colliders, or for any other mode, both. */
CsPicture *cs_difference_paint (const CsDifference *difference, CsViewMode mode);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsDifference, cs_difference_unref)
