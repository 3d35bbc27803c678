/* The one sequence by which a model is checked, for the window and the command line alike: verifying it with
 * what is remembered, and setting aside what the user has accepted. Any thread may call these. */
#pragma once

#include "collision/statics/statics.h"
#include "collision/verify/review.h"

/* A reference to the program's build cache, which has the default rules and keeps part types on disk. */
CsBuildCache *cs_check_ref_cache (void);

/* Reviews @model, which must have been read with CsImport.to_verify. @earlier is NULL or an earlier review.
 * If that is of the same reading of the file, only what the edits since have changed is worked out. Returns
 * NULL if cancelled. */
CsReview *cs_check_model (CsScene *model, const CsReview *earlier, CsWork work);

/* Likewise, under @loading. */
CsReview *cs_check_loaded_model (CsScene *model, const CsReview *earlier, const CsLoading *loading,
                                 CsWork work);

/* Accepts @finding of @review in the model's file of acceptances, and with @all_alike the others like it. A
 * NULL @note takes that back. */
gboolean cs_check_accept (const CsReview *review, guint finding, gboolean all_alike, const char *note,
                          GError **error);

/* How many findings that are not accepted are like the one at @finding, itself included. */
guint cs_review_count_alike (const CsReview *review, guint finding);
