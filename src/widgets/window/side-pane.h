/* A pane at the side of the window, whose inner edge can be dragged, or moved with the arrow keys.
 *
 * Properties, all writable:
 *   child   GtkWidget
 *   width   int: what it takes, unless its child needs more
 *   at-end  gboolean: it is on the far side of the view */
#pragma once

#include <gtk/gtk.h>

#define CS_TYPE_SIDE_PANE (cs_side_pane_get_type ())
G_DECLARE_FINAL_TYPE (CsSidePane, cs_side_pane, CS, SIDE_PANE, GtkWidget)
