/* Coverage: which samples of a part's outer surface have a box within reach. A box stands for all its
 * images under the part's symmetry. */
#pragma once

#include "collision/fit/surface-samples.h"
#include "collision/surface/search.h"

typedef struct {
  const CsSurfaceSamples *outside;
  const CsSymmetry *symmetry;
  float reach;
  float depth;
  CsVec3 *points;  /* For each sample, what a box must be within reach of */
  guint16 *counts; /* For each sample, the boxes that reach it */
  CsTree tree;     /* Over the images of the samples that searches can find; see cs_coverage_focus() */
  guint *near;     /* The indices of the samples that the latest cs_coverage_gather() found */
  guint8 *is_near; /* Scratch for each sample, which is zero between searches */
} CsCoverage;

/* A coverage with no boxes yet, whose searches find every sample. It borrows @outside and @symmetry.
 * The points are @depth behind the samples, and no deeper than the middle of their wall. A box behind a
 * sample then reaches it from further than one beside it. */
CsCoverage cs_coverage_new (const CsSurfaceSamples *outside, const CsSymmetry *symmetry, float reach,
                            float depth);
void cs_coverage_clear (CsCoverage *coverage);

/* Restricts later searches to the samples that no box reaches now, which speeds them up. */
void cs_coverage_focus (CsCoverage *coverage);

/* Lists in CsCoverage.near the samples within @reach of @box, and returns their number. */
guint cs_coverage_gather (const CsCoverage *coverage, const CsBox *box, float reach);

/* The area of the samples within reach of @box that exactly @count boxes reach now, for each of its images.
 * With a @count of 0, that is what adding @box would gain. */
float cs_coverage_area (const CsCoverage *coverage, const CsBox *box, guint count);

/* Adds @box to the counts of the samples that it reaches if @change is 1, and removes it if that is -1. */
void cs_coverage_change (CsCoverage *coverage, const CsBox *box, int change);

/* The bounds, along the axes of @box and from its centre, of the points that it would be the first to reach.
 */
CsAabb cs_coverage_bound_gain (const CsCoverage *coverage, const CsBox *box);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsCoverage, cs_coverage_clear)
