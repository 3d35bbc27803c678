/* Keeps the review of a model up to date on a worker, and stores what the user accepts.
 *
 * Signals:
 *   changed ()                    The review or the state has changed.
 *   failed (const char *message)  An acceptance could not be stored. */
#pragma once

#include "importers/check/check.h"

#include <gio/gio.h>

typedef enum {
  CS_REVIEW_CURRENT,
  CS_REVIEW_DUE, /* It is being made, or waits for an edit to end */
  CS_REVIEW_STOPPED,
} CsReviewState;

#define CS_TYPE_REVIEWER (cs_reviewer_get_type ())
G_DECLARE_FINAL_TYPE (CsReviewer, cs_reviewer, CS, REVIEWER, GObject)

CsReviewer *cs_reviewer_new (GListStore *jobs);

/* Goes on to @model, or with NULL to none. While it @is_editing, nothing is started. This emits nothing. */
void cs_reviewer_set_model (CsReviewer *self, CsScene *model, gboolean is_editing);

/* What the model has to bear. It is forgotten with the model. */
const CsLoading *cs_reviewer_get_loading (CsReviewer *self);
void cs_reviewer_set_loading (CsReviewer *self, const CsLoading *loading);

/* Starts again after the user has stopped it. */
void cs_reviewer_resume (CsReviewer *self);

/* Reads the accepted findings again, if @path, which has changed on disk, is their file. */
void cs_reviewer_notice_change (CsReviewer *self, const char *path);

CsReviewState cs_reviewer_get_state (CsReviewer *self);

/* The latest review, or NULL. Unless it is current, it is of an earlier version of the model. */
CsReview *cs_reviewer_get_review (CsReviewer *self);

/* Accepts @finding of @review, and with @all_alike the others like it. A NULL @note takes that back. */
void cs_reviewer_accept (CsReviewer *self, CsReview *review, guint finding, gboolean all_alike,
                         const char *note);
