/* Opens a window's targets, and keeps their history for Back and Forward. A place that is returned to is read
 * again, and then shown as it was left. The window disposes of it as it goes.
 *
 * Signals:
 *   departed ()   A target is being opened.
 *   stayed ()     It is not, since the user has kept the unsaved edits. */
#pragma once

#include "src/widgets/browser/outline.h"
#include "src/widgets/controllers/saver.h"
#include "src/widgets/diagnostics/diagnostic-view.h"
#include "src/widgets/viewport/viewport.h"

#define CS_TYPE_NAVIGATOR (cs_navigator_get_type ())
G_DECLARE_FINAL_TYPE (CsNavigator, cs_navigator, CS, NAVIGATOR, GObject)

/* What it works with. It adds no references, so these must last until it is disposed of. */
typedef struct {
  GtkApplicationWindow
    *window; /* It gets the actions "back" and "forward", and the mouse's buttons for them */
  CsDocument *document;
  CsSaver *saver;
  CsMessenger *messenger;
  CsViewport *viewport;
  CsOutline *outline;
  CsDiagnosticView *diagnostics;
} CsNavigatorPeers;

CsNavigator *cs_navigator_new (CsNavigatorPeers peers);

/* Opens @target, once the user has decided about any unsaved edits. It @is_step if it was reached with the
 * arrow keys: one step after another leaves nothing to go back to. */
void cs_navigator_open (CsNavigator *self, CsTarget target, gboolean is_step);

/* Says that what loads next is a new place, though it is opened by someone else. */
void cs_navigator_expect_new (CsNavigator *self);

/* After a load: puts everything back as it was left, if the history led here. */
void cs_navigator_arrive (CsNavigator *self);

/* While the overview covers what is open, Back returns to that. */
void cs_navigator_set_covered (CsNavigator *self, gboolean is_covered);
