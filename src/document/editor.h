/* The edits of one document: its present revision, the history, and what is saved. It knows nothing of
 * loading or of analyses.
 *
 * Properties:
 *   editing     gboolean: a step has begun, and not ended
 *   modified    gboolean: there is something to save
 *   undo-label  The name of the step that would be undone, or NULL
 *   redo-label  The name of the step that would be redone, or NULL
 *
 * Signals:
 *   revised ()    The user has made another revision the present one, perhaps in the middle of a step.
 *   committed ()  A step has been ended, undone or redone, or files have been saved. */
#pragma once

#include "src/document/save.h"
#include "src/document/selection.h"

#define CS_TYPE_EDITOR (cs_editor_get_type ())
G_DECLARE_FINAL_TYPE (CsEditor, cs_editor, CS, EDITOR, GObject)

/* A step records what @selection has, and undoing it selects that again. */
CsEditor *cs_editor_new (CsSelection *selection);

/* Starts on @scene as it was read, with no edits and no history. */
void cs_editor_reset (CsEditor *self, CsScene *scene);

/* Replaces the scene with @again, a new reading of it. The scene must have no unsaved edits of its own, but
 * its parts may. @shown is @again, or a probe that was read with it. The history is dropped if a file that it
 * edits has changed on disk, and a level's also if @is_stale or it was read with other options. */
void cs_editor_follow_reading (CsEditor *self, CsScene *again, CsScene *shown, gboolean is_stale);

/* After a reset: puts in the files of a recovery. A level must have been read from its recovered bytes. */
void cs_editor_recover (CsEditor *self, const CsSave *recovered);

/* The scene with the edits that belong in its own file, without those of its parts; NULL before the first
 * reset. The editor owns it. */
CsScene *cs_editor_get_scene (CsEditor *self);

/* A new reference to a scene that is @scene with the edits of its parts. */
CsScene *cs_editor_apply_part_edits (CsEditor *self, CsScene *scene);

/* All changes up to the matching end are one step, called @label, which must be static. They show at once.
 * Steps may be nested, and the outermost counts. One that changes nothing is not kept. */
void cs_editor_begin (CsEditor *self, const char *label);
void cs_editor_end (CsEditor *self);

/* Ends the outermost step, and puts everything back. */
void cs_editor_cancel (CsEditor *self);
gboolean cs_editor_is_editing (CsEditor *self);

/* Within a step: goes on with @scene, which is an edited copy of cs_editor_get_scene(). */
void cs_editor_set_scene (CsEditor *self, CsScene *scene);

/* Within a step: gives @attachment to @part, and to every other placement of it. */
void cs_editor_set_part_attachment (CsEditor *self, const CsActor *part, CsAttachment *attachment);

/* While it is locked, nothing can be undone or redone. */
void cs_editor_set_locked (CsEditor *self, gboolean locked);

/* The label of the step that would be undone, or with @redo, redone; NULL if there is none. */
const char *cs_editor_peek_step (CsEditor *self, gboolean redo);
void cs_editor_take_step (CsEditor *self, gboolean redo);

gboolean cs_editor_is_modified (CsEditor *self);

/* Whether there are unsaved edits in the scene's own file, or in the file of one attachment of @part. */
gboolean cs_editor_is_scene_modified (CsEditor *self);
gboolean cs_editor_is_part_modified (CsEditor *self, const char *part, CsAttachmentKind kind);

/* cs_editor_has_saved() tells whether @again was read from the very bytes that the scene was last read from
 * or saved as. cs_editor_is_read_back() also requires the same options, so that only its line numbers and
 * problems can be new. */
gboolean cs_editor_has_saved (CsEditor *self, const CsScene *again);
gboolean cs_editor_is_read_back (CsEditor *self, const CsScene *again);

/* A new CsSave with the files that saving would write. @index is as for cs_save_new(). */
CsSave *cs_editor_list_unsaved (CsEditor *self, CsLibraryIndex *index);

/* Notes which of the files of @save have been written. */
void cs_editor_mark_saved (CsEditor *self, const CsSave *save);
