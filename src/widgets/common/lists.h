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

typedef void (*CsFillFunc) (GtkWidget *owner, GtkWidget *row, guint position);

/* Gives @item a child that @fill fills whenever it comes into sight. A view keeps 200 rows, and filling them
 * all at each change would take several frames. */
void cs_list_item_set_row (GtkListItem *item, GtkWidget *row, CsFillFunc fill, GtkWidget *owner);

/* Fills the rows from cs_list_item_set_row() again, as far as they are in sight. */
void cs_list_refill (GtkWidget *view);

/* Makes the texts in @row its accessible name. Rows from cs_list_item_set_row() get one by themselves. */
void cs_list_name_row (GtkWidget *row);
