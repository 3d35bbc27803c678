/* The middle pane: the drawing of the document, and the tools that float above it.
 *
 * Properties: hidden, a GBytes as for CsViewOptions, which is writable. */
#pragma once

#include "src/document/probe.h"
#include "src/paint/paint.h"
#include "src/widgets/viewport/gl-view.h"

#define CS_TYPE_VIEWPORT (cs_viewport_get_type ())
G_DECLARE_FINAL_TYPE (CsViewport, cs_viewport, CS, VIEWPORT, GtkBox)

/* Once, before it is shown. */
void cs_viewport_set_document (CsViewport *self, CsDocument *document, CsProbe *probe);

/* For the window to offer as "view". */
GActionGroup *cs_viewport_get_actions (CsViewport *self);
CsGlView *cs_viewport_get_view (CsViewport *self);

/* The opacity of see-through parts. */
GtkAdjustment *cs_viewport_get_opacity (CsViewport *self);

/* Moves the camera to the selection, and changes to a view that shows it if need be. For a clash, @partner is
 * the other actor, which is framed and isolated along with it; else it is CS_NO_INDEX. */
void cs_viewport_reveal_selection (CsViewport *self, guint partner);

/* Flies to the finding at @index of the document's review, whose part must be selected. */
void cs_viewport_reveal_finding (CsViewport *self, guint index);

/* Shows the tools and the selection's handles. */
void cs_viewport_set_editing (CsViewport *self, gboolean editing);

/* Whether the picture on the screen is still to be replaced or refined. */
gboolean cs_viewport_is_drawing (CsViewport *self);

/* How the user has left the view. */
typedef struct {
  CsCamera camera;
  CsViewMode mode;
  guint subjects[2];
  gboolean isolating;
  gboolean focusing;
} CsViewportState;

CsViewportState cs_viewport_save (CsViewport *self);

/* The selection must have been restored first. */
void cs_viewport_restore (CsViewport *self, const CsViewportState *state);
