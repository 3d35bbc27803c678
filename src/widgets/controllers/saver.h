/* Saves a window's document, and asks the questions that keep edits from being lost. The window disposes of
 * it as it goes.
 *
 * Signals:
 *   leaving ()                    The document is about to be left. It is the last chance to finish an edit.
 *   saved-as (const char *path)   A level went to another file, which is to be opened.
 *   library-made (const char *)   Files went into a folder that is not among the libraries yet. */
#pragma once

#include "src/document/document.h"
#include "src/widgets/controllers/messenger.h"

#define CS_TYPE_SAVER (cs_saver_get_type ())
G_DECLARE_FINAL_TYPE (CsSaver, cs_saver, CS, SAVER, GObject)

CsSaver *cs_saver_new (GtkWindow *window, CsDocument *document, CsMessenger *messenger);

void cs_saver_save (CsSaver *self);

/* Says what was saved, also by someone else. */
void cs_saver_report (CsSaver *self, const CsSave *save);

/* @may_leave is FALSE if the user has cancelled, or if saving has failed. */
typedef void (*CsLeaveFunc) (gpointer owner, gboolean may_leave);

/* Returns FALSE if there are no unsaved edits. Otherwise it asks what is to become of them, and calls @func
 * when that is settled, unless a later call has taken the place of this one. */
gboolean cs_saver_hold_back (CsSaver *self, CsLeaveFunc func, gpointer owner);
