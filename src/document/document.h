/* What a window has open. It owns the analysis of what is shown, and keeps that in step with its loader,
 * which reads the files, and its editor, which has the edits.
 *
 * Properties:
 *   analysis   CsAnalysis: of the scene with all its edits, or of the probe. NULL until something has loaded
 *   modified   gboolean: there is something to save
 *   review     CsReview: as by cs_document_get_review()
 *   tests-colliders  gboolean, writable: a model is judged by its colliders, as in Studio, and not by its
 * review tolerance  float, writable
 *
 * Signals:
 *   changed ()                    Once after any of the properties has changed.
 *   leaving ()                    Another target has loaded, and is about to replace the open one.
 *   loaded (gboolean fresh)       Before "changed", when a load or a probe has replaced the scene. It is not
 *                                 @fresh if that is the same thing read again.
 *   failed (const char *message)  Something went wrong that no _finish() function is there to report. */
#pragma once

#include "src/document/editor.h"
#include "src/document/loader.h"
#include "src/document/reviewer.h"

#define CS_TYPE_DOCUMENT (cs_document_get_type ())
G_DECLARE_FINAL_TYPE (CsDocument, cs_document, CS, DOCUMENT, GObject)

CsDocument *cs_document_new (GListStore *jobs);

GListStore *cs_document_get_jobs (CsDocument *self);
CsLoader *cs_document_get_loader (CsDocument *self);
CsEditor *cs_document_get_editor (CsDocument *self);
CsSelection *cs_document_get_selection (CsDocument *self);
CsReviewer *cs_document_get_reviewer (CsDocument *self);

/* Whether it is a model that is judged by its real shapes. */
gboolean cs_document_shows_review (CsDocument *self);

/* The review, if that is shown and is current; else NULL. */
CsReview *cs_document_get_review (CsDocument *self);

/* The document owns the analysis and the surfaces, and replaces them at each edit. They are NULL until
 * something has loaded. */
CsAnalysis *cs_document_get_analysis (CsDocument *self);
CsSceneSurfaces *cs_document_get_surfaces (CsDocument *self);

/* What is open stays so until the new target has loaded, and also if it fails to. Once it has, the unsaved
 * edits are gone, so ask first. Opening something else, or an edit, cancels it. */
void cs_document_open_async (CsDocument *self, CsTargetKind kind, const char *target,
                             GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* Likewise, with the probe and the options of @target, which is copied. */
void cs_document_open_target_async (CsDocument *self, CsTarget target, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer user_data);
gboolean cs_document_open_finish (CsDocument *self, GAsyncResult *result, GError **error);

/* Takes over @recovery, opens its target, and puts its edits in. cs_document_open_finish() has the result. */
void cs_document_recover_async (CsDocument *self, CsRecovery *recovery, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);

/* Drops what is being opened in place of the open target. */
void cs_document_cancel_open (CsDocument *self);

/* Clashes that are less deep than this, in the scene's units, are not shown. It is 0 for a scene that takes
 * no tolerance, and infinite while a review is shown. */
float cs_document_get_tolerance (CsDocument *self);
void cs_document_set_tolerance (CsDocument *self, float tolerance);

/* Sets something beside the open part or object, or with CS_PROBE_NONE takes it away, as opening another
 * target also does. */
CsProbeSpec cs_document_get_probe (CsDocument *self);
void cs_document_set_probe (CsDocument *self, CsProbeSpec spec);

/* Moves one of the probe's two actors. This does not count as an edit. */
void cs_document_move_probe (CsDocument *self, guint actor, const CsTransform *transform);

gboolean cs_document_is_modified (CsDocument *self);

/* A new CsSave with the files that saving would write. */
CsSave *cs_document_list_unsaved (CsDocument *self);

/* Runs @save, which came from cs_document_list_unsaved(), and notes what it has written. The result is a new
 * reference to @save. If that needs an answer, give it one and run it again. */
void cs_document_save_async (CsDocument *self, CsSave *save, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data);
CsSave *cs_document_save_finish (CsDocument *self, GAsyncResult *result);

/* Removes the recovery copy, for when the user has chosen to lose the edits and the document is about to go.
 */
void cs_document_abandon (CsDocument *self);

/* Takes over @recovery, and removes its file. */
void cs_document_discard_recovery (CsDocument *self, CsRecovery *recovery);
