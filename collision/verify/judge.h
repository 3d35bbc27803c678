/* Decides whether what lies between two parts stops a build. A contact knows only their shapes. Here their
 * materials, the library's shortcuts and the rounding of the file come in. */
#pragma once

#include "collision/verify/model-build.h"

/* Without this, the judgement is all zeros. */
static inline gboolean
cs_contact_needs_judging (const CsPartContact *contact, const CsRules *rules)
{
  return contact->overlap.thickness + contact->flex.thickness > 0 || contact->offset > rules->tight;
}

/* @contact is that of the two @actors once the second has made @move, which may be zero. */
CsJudgement cs_judge_pair (const CsModelBuild *build, const guint actors[2], CsVec3 move,
                           const CsPartContact *contact);

/* Whether the two @actors lie as in one of the library's shortcuts, or turned from there about a point that
 * they share. */
gboolean cs_pair_is_designed (const CsModelBuild *build, const guint actors[2]);

/* The share by which @transform stretches or shears, at most. */
float cs_measure_strain (const CsTransform *transform);
