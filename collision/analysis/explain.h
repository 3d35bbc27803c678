/* Studio's test held against the parts' real shapes: which clashes of colliders are real, and which real
 * overlaps the colliders miss. The verdict and the world must have the same actors. */
#pragma once

#include "collision/scene/scene-world.h"
#include "collision/verify/verdict.h"

typedef enum {
  CS_CLASH_UNKNOWN, /* The shape of a part is not known */
  CS_CLASH_FALSE,
  CS_CLASH_REAL, /* The plastic overlaps too, if only as a real build forgives */
} CsClashTruth;

CsClashTruth cs_clash_get_truth (const CsClash *clash, const CsVerdict *verdict);

/* The box of a false alarm that stands out of its part. */
CsElement cs_clash_blame_box (const CsClash *clash, const CsVerdict *verdict, const CsWorld *world);

/* A new array of CsActorPair: those that overlap by more than a real build forgives, though their colliders
 * do not meet. */
GArray *cs_list_missed_overlaps (const CsVerdict *verdict, const CsWorld *world);

/* Adds a `clash` or a `false-alarm` for each of @clashes, an array of CsClash, and an `overlap-missed` for
 * each that they lack. */
void cs_explain_clashes (const GArray *clashes, const CsVerdict *verdict, const CsScene *scene,
                         const CsWorld *world, CsDiagnostics *diagnostics);
