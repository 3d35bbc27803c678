/* What the list views and the grid view share. */
#pragma once

#include <gtk/gtk.h>

/* Scrolls a list view or a grid view to an item once it has been laid out. Asked to sooner, GTK 4.8 leaves
 * rows blank. One that is not on the screen by then stays where it is. */
void cs_list_scroll_later (GtkWidget *view, guint position);

/* Scrolls to a selected item as cs_list_scroll_later() does, and then gives it the focus. */
void cs_list_focus_later (GtkWidget *view, guint position);

/* Gives the focus to the first selected item that has a widget, if there is one. */
void cs_list_focus_selected (GtkWidget *view);

/* Makes Tab leave @view after the focused item. GTK 4.8 would stop at each of thousands. */
void cs_list_leave_on_tab (GtkWidget *view);

typedef struct {
  GtkWidget *(*create) (void);
  void (*fill) (GtkWidget *owner, GtkWidget *row, guint position);
} CsRowFuncs;

/* Gives @item a row that is created when it first comes into sight, and filled whenever it does. A view keeps
 * 200 items, and building or filling them all would take several frames. Until then the item holds an empty
 * widget with the style classes "slot" and "empty", which should be about as large. @funcs must be static,
 * and the items of @view are CsRow. */
void cs_list_item_set_row (GtkListItem *item, const CsRowFuncs *funcs, GtkWidget *owner, GtkWidget *view);

/* The widget that GTK wraps around such a @row, which has the focus and the selection. */
GtkWidget *cs_list_get_item_widget (GtkWidget *row);

/* Gives the row a text that a screen reader says after its name. */
void cs_list_describe_row (GtkWidget *row, const char *description);

/* Fills the rows from cs_list_item_set_row() again, as far as they are in sight. */
void cs_list_refill (GtkWidget *view);

/* Makes the texts in @row its accessible name. Rows from cs_list_item_set_row() get one by themselves. */
void cs_list_name_row (GtkWidget *row);

/* The position of the row from cs_list_item_set_row() that @widget is or is in, or GTK_INVALID_LIST_POSITION.
 */
guint cs_list_get_position (GtkWidget *widget);

/* Has a right click, a long press or the menu key select a row and show @menu at it. The rows must come from
 * cs_list_item_set_row(), and @menu's parent must be an ancestor of @view. */
void cs_list_add_menu (GtkWidget *view, GtkPopover *menu);

/* Whether @keyval moves from one row of a list or a grid to another. */
gboolean cs_key_moves_in_list (guint keyval);

/* The position of the lowest such row that is on the screen, or GTK_INVALID_LIST_POSITION. */
guint cs_list_get_last_in_sight (GtkWidget *view);
