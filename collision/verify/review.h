/* A verdict together with what the user has accepted of it: all that is said about a model. */
#pragma once

#include "collision/health/health.h"
#include "collision/verify/acceptance.h"
#include "collision/verify/verdict.h"

/* Counted by reference and never changed, so any thread may read it. */
typedef struct {
  CsVerdict *verdict;
  const CsScene *scene;
  CsAcceptances *acceptances;
  const char **notes; /* For each finding the note that it was accepted with, or NULL */

  /* One for each finding, in their order, and then the problems with reading. */
  CsDiagnostics diagnostics;

  /* Solid only if all was checked and nothing is wrong. None if no mistake is certain, but something could
   * not be checked. */
  CsHealth health;
  guint n_accepted;
  CsHealth *actor_healths; /* For each actor that of the worst open finding that blames it, or else solid */
} CsReview;

/* It adds references to @verdict and to @acceptances, which must not change any more. @problems are those
 * with reading the acceptances, and may be NULL. */
CsReview *cs_review_new (CsVerdict *verdict, CsAcceptances *acceptances, const CsDiagnostics *problems);
CsReview *cs_review_ref (CsReview *review);
void cs_review_unref (CsReview *review);

/* Whether the finding at @index is an error or a warning, and has not been accepted. */
static inline gboolean
cs_review_is_open (const CsReview *review, guint index)
{
  return review->diagnostics.items[index]->severity != CS_SEVERITY_INFO;
}

/* The verdict in a few translated words: "Cannot be built as it is". */
char *cs_review_dup_headline (const CsReview *review);

/* The verdict as in JSON, such as "buildable". */
const char *cs_review_get_verdict_name (const CsReview *review);

/* A translated sentence on what no verdict covers. */
const char *cs_review_get_limits (void);

/* What was found and in what: "Errors: 2. Warnings: 1. Parts: 120. Separate pieces: 3." */
char *cs_review_summarize (const CsReview *review);

/* Sentences on what could not be checked, or NULL if all was. */
char *cs_review_describe_gaps (const CsReview *review);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsReview, cs_review_unref)
