/* Checking a model and telling the verdict, for `verify` and `fix`. Both go through the library. */
#pragma once

#include "src/api/verdict.h"
#include "src/cli/command.h"

/* Sets @error to @failure, which it frees, and returns FALSE. */
gboolean cs_take_library_error (ColliderscopeError *failure, GError **error);

/* The libraries, as in cs_request_open_index(). */
ColliderscopeParts *cs_request_open_parts (const CsRequest *request, GError **error);
ColliderscopeBuild *cs_request_open_build (const CsRequest *request, ColliderscopeParts *parts,
                                           const char *model, GError **error);

/* Reads and checks @model. */
ColliderscopeVerdict *cs_request_verify (const CsRequest *request, ColliderscopeParts *parts,
                                         const char *model, GError **error);

/* Likewise for the first operand, in @detail and with the colliders that --generate asks for. */
CsReview *cs_request_review (const CsRequest *request, CsDetail detail, GError **error);

/* Prints the findings and the verdict as text. */
void cs_print_review (const CsReview *review);

/* CS_EXIT_FINDINGS for an error, and with --strict for a warning too. */
CsExit cs_request_judge (const CsRequest *request, const CsReview *review);
