/* Changing a document. Every change is one of the commands here, and can be undone. */
#pragma once

#include "src/document/document.h"
#include "src/document/journal.h"

/* All commands up to the matching end are one step, called @label, which must be static. They show at once.
 * Steps may be nested, and the outermost counts. */
void cs_document_begin_edit (CsDocument *self, const char *label);
void cs_document_end_edit (CsDocument *self);

/* Ends the outermost step, and puts everything back. */
void cs_document_cancel_edit (CsDocument *self);
gboolean cs_document_is_editing (CsDocument *self);

/* NULL if the collider of the actor at @index can be changed, and else a translated sentence on why not. */
const char *cs_document_explain_lock (CsDocument *self, guint index);

/* A copy of the actor's collider to change and then set; a new one if it has none. */
CsColliderDesc *cs_document_copy_collider (CsDocument *self, guint index);

/* For a part, every placement of it gets @desc. In a level it may be NULL. */
void cs_document_set_collider (CsDocument *self, guint index, CsColliderDesc *desc);

/* These are for levels. */
void cs_document_set_poses (CsDocument *self, const guint *actors, const CsPose *poses, guint count);
void cs_document_set_body (CsDocument *self, guint actor, CsBodyDesc body);

/* Takes over @level: a copy of the scene with other actors, names or meshes. */
void cs_document_set_level (CsDocument *self, CsScene *level);

/* The label of the step that would be undone, or with @redo, redone; NULL if there is none. */
const char *cs_document_peek_step (CsDocument *self, gboolean redo);
void cs_document_take_step (CsDocument *self, gboolean redo);

gboolean cs_document_is_modified (CsDocument *self);

/* The files that saving would write. */
CsSave *cs_document_list_unsaved (CsDocument *self);

/* Adds what is invalid in those files. */
void cs_document_list_invalid (CsDocument *self, CsDiagnostics *diagnostics);

/* Before @save runs: the changes to its files will be no news. */
void cs_document_expect_save (CsDocument *self, const CsSave *save);

/* Notes which of the files of @save have been written. */
void cs_document_mark_saved (CsDocument *self, const CsSave *save);

/* For when the user has chosen to lose the edits, and the document is about to go. */
void cs_document_abandon (CsDocument *self);

/* Takes over @recovery, opens its target, and puts its edits in. */
void cs_document_recover (CsDocument *self, CsRecovery *recovery);

/* Takes it over and removes it. */
void cs_document_discard_recovery (CsDocument *self, CsRecovery *recovery);
