/* The actors of the open model or scene, by submodel and step, to search, select and hide.
 *
 * Properties: hidden, a GBytes as for CsViewOptions, which is NULL while nothing is hidden.
 *
 * Signals: actor-activated (), for the selected actor. */
#pragma once

#include "src/document/document.h"

#include <gtk/gtk.h>

#define CS_TYPE_OUTLINE (cs_outline_get_type ())
G_DECLARE_FINAL_TYPE (CsOutline, cs_outline, CS, OUTLINE, GtkBox)

/* Once, before it is shown. */
void cs_outline_set_document (CsOutline *self, CsDocument *document);

void cs_outline_focus_search (CsOutline *self);

/* Hides the selected rows, or shows them if they are all hidden. */
void cs_outline_toggle_selected (CsOutline *self);
void cs_outline_show_all (CsOutline *self);

/* How the user has left the outline. Starts out as all zeros. */
typedef struct {
  GBytes *open; /* Which submodels are */
  GBytes *hidden;
  char *query;
  gboolean problems_only;
  guint last_row; /* The last that is in sight */
} CsOutlineState;

CsOutlineState cs_outline_save (CsOutline *self);

/* The scene must have the actors that it had when @state was saved. */
void cs_outline_restore (CsOutline *self, const CsOutlineState *state);
void cs_outline_state_clear (CsOutlineState *state);
