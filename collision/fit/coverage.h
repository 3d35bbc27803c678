/* Which samples of the outside have a box within reach. */
#pragma once

#include "collision/fit/outside.h"
#include "collision/fit/search.h"

typedef struct {
  const CsOutside *outside;
  float reach;
  guint16 *counts; /* For each sample, the boxes that reach it */
  CsTree tree;     /* Over the samples that are of interest */
  guint *near;     /* What the latest cs_coverage_gather() found */
} CsCoverage;

/* With no boxes, and every sample of interest. */
CsCoverage cs_coverage_new (const CsOutside *outside, float reach);
void cs_coverage_clear (CsCoverage *coverage);

/* From now on, only the samples that no box reaches yet are of interest, which speeds up the searches. */
void cs_coverage_focus (CsCoverage *coverage);

/* Lists in @near the samples of interest within @reach of @box, and returns their number. */
guint cs_coverage_gather (const CsCoverage *coverage, const CsBox *box, float reach);

/* The area that @box reaches, of the samples that exactly @count boxes reach now. */
float cs_coverage_area (const CsCoverage *coverage, const CsBox *box, guint count);

/* Counts @box in, or with a @change of -1, out again. */
void cs_coverage_change (CsCoverage *coverage, const CsBox *box, int change);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsCoverage, cs_coverage_clear)
