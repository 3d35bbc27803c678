/* Makes all the repairs to a model that are safe. */
#pragma once

#include "collision/verify/review.h"

typedef struct {
  GPtrArray *steps; /* Arrays of CsLineEdit, which follow each other */
  CsDiagnostics
    done; /* A note for each repair, in their order, with its first line and the code of its finding */
} CsFix;

/* A repair is kept only if the model, checked again by @verify, has one mistake fewer and none that is new.
 * That goes on until none is left to try. What the user has accepted stays. @review must be what @verify
 * gives. Returns NULL if cancelled. */
CsFix *cs_fix_new (CsReview *review, CsVerifyFunc verify, CsWork work);
void cs_fix_free (CsFix *fix);

/* A new reference to @model with the repairs. It must have the lines of the one that was reviewed. */
CsScene *cs_fix_apply (const CsFix *fix, CsScene *model);

/* Whether @review has anything for cs_fix_new() to try. */
gboolean cs_review_may_be_fixed (const CsReview *review);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFix, cs_fix_free)
