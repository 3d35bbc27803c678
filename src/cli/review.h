/* Checking a model and telling the verdict, for `verify` and `fix`. */
#pragma once

#include "collision/verify/review.h"
#include "src/cli/command.h"

/* Reads and checks @model, with @import, and sets @seconds to what the check took. */
CsReview *cs_request_review (const CsRequest *request, CsImport import, const char *model, double *seconds,
                             GError **error);

/* Prints the findings and the verdict as text. */
void cs_print_review (const CsReview *review);

/* CS_EXIT_FINDINGS for an error, and with --strict for a warning too. */
CsExit cs_request_judge (const CsRequest *request, const CsReview *review);
