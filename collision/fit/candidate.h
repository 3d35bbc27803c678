/* Candidate boxes for the collider generator. From a sample of the part's outer surface, it grows the box
 * that comes within reach of the most surface that is not covered yet. Lengths are in LDU. */
#pragma once

#include "collision/fit/coverage.h"
#include "collision/fit/growth.h"

/* The least half extent of a box, except in a wall that is too thin for it. Studio has no side under 0.5. */
#define CS_FIT_THINNEST 0.3f

typedef struct {
  const CsMesh *mesh;
  const CsShell *shell;
  const CsCoverage *coverage;
  float inset;
} CsFitContext;

typedef struct {
  CsGrowingBox sprout;
  CsVec3 seed;      /* A point of the box that is known to lie behind the surface */
  float worth;      /* The area that it adds, with a little extra for not being rotated */
  gboolean is_thin; /* It has less than the usual margins */
} CsCandidate;

/* Whether the plastic behind the sample with index @sample has room for a box with the usual margins. */
gboolean cs_fit_is_thick (const CsFitContext *context, guint sample);

/* The best box that grows from the sample with index @sample. Its worth is 0 if there is no room. Only with
 * @may_be_thin can it be nearer to the surface than the inset. */
CsCandidate cs_candidate_propose (const CsFitContext *context, guint sample, gboolean may_be_thin);

/* Recomputes the candidate's worth from the current coverage. */
void cs_candidate_weigh (CsCandidate *candidate, const CsFitContext *context);

/* Draws each face back in turn to let the others grow, and keeps what adds worth. */
void cs_candidate_improve (CsCandidate *candidate, const CsFitContext *context);

/* Cuts a box that has less than the whole inset down to what it is needed for, so that it does not run on
 * just under the surface of thick plastic. */
void cs_candidate_trim (CsCandidate *candidate, const CsFitContext *context);
