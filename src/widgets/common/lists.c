#include "src/widgets/common/lists.h"

#include "src/widgets/common/util.h"

typedef struct {
  guint position;
  gboolean takes_focus;
  gboolean laid_out;
} Scroll;

/* Ticks come before a frame's layout, so the second is the first that is safe. */
static gboolean
on_scroll_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  g_autoptr (GListModel) model = NULL;
  Scroll *scroll = user_data;

  if (!scroll->laid_out) {
    scroll->laid_out = TRUE;
    return G_SOURCE_CONTINUE;
  }
  g_object_get (widget, "model", &model, NULL);
  if (gtk_widget_get_mapped (widget) && model != NULL && scroll->position < g_list_model_get_n_items (model))
    gtk_widget_activate_action (widget, "list.scroll-to-item", "u", scroll->position);
  if (scroll->takes_focus)
    cs_list_focus_selected (widget);
  return G_SOURCE_REMOVE;
}

static void
schedule (GtkWidget *view, Scroll scroll)
{
  gtk_widget_add_tick_callback (view, on_scroll_tick, g_memdup2 (&scroll, sizeof scroll), g_free);
}

void
cs_list_scroll_later (GtkWidget *view, guint position)
{
  schedule (view, (Scroll){ .position = position });
}

void
cs_list_focus_later (GtkWidget *view, guint position)
{
  schedule (view, (Scroll){ .position = position, .takes_focus = TRUE });
}

void
cs_list_focus_selected (GtkWidget *view)
{
  for (GtkWidget *item = gtk_widget_get_first_child (view); item != NULL;
       item = gtk_widget_get_next_sibling (item)) {
    if (gtk_widget_get_state_flags (item) & GTK_STATE_FLAG_SELECTED && gtk_widget_grab_focus (item))
      return;
  }
}

static gboolean
on_list_key_pressed (GtkWidget *view, guint keyval, guint keycode, GdkModifierType state)
{
  GtkDirectionType direction = state & GDK_SHIFT_MASK ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD;
  GtkWidget *item = gtk_widget_get_focus_child (view);

  if (keyval != GDK_KEY_Tab && keyval != GDK_KEY_ISO_Left_Tab && keyval != GDK_KEY_KP_Tab)
    return GDK_EVENT_PROPAGATE;
  if (item == NULL || !gtk_widget_child_focus (item, direction)) {
    gtk_widget_set_can_focus (view, FALSE);
    g_signal_emit_by_name (gtk_widget_get_root (view), "move-focus", direction);
    gtk_widget_set_can_focus (view, TRUE);
  }
  return GDK_EVENT_STOP;
}

void
cs_list_leave_on_tab (GtkWidget *view)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_list_key_pressed), view);
  gtk_widget_add_controller (view, keys);
}

#define FILLER "cs-filler"

typedef struct {
  GtkListItem *item;
  CsFillFunc fill;
  GtkWidget *owner;
} Filler;

static void
fill_if_seen (GtkWidget *row)
{
  const Filler *filler = g_object_get_data (G_OBJECT (row), FILLER);
  guint position = filler != NULL ? gtk_list_item_get_position (filler->item) : GTK_INVALID_LIST_POSITION;

  if (position == GTK_INVALID_LIST_POSITION || !gtk_widget_get_mapped (row))
    return;
  filler->fill (filler->owner, row, position);
  cs_list_name_row (row);
}

void
cs_list_item_set_row (GtkListItem *item, GtkWidget *row, CsFillFunc fill, GtkWidget *owner)
{
  g_object_set_data_full (G_OBJECT (row), FILLER, g_memdup2 (&(Filler){ item, fill, owner }, sizeof (Filler)),
                          g_free);
  g_signal_connect (row, "map", G_CALLBACK (fill_if_seen), NULL);
  g_signal_connect_object (item, "notify::item", G_CALLBACK (fill_if_seen), row, G_CONNECT_SWAPPED);
  gtk_list_item_set_child (item, row);
}

void
cs_list_refill (GtkWidget *view)
{
  for (GtkWidget *item = gtk_widget_get_first_child (view); item != NULL;
       item = gtk_widget_get_next_sibling (item)) {
    if (gtk_widget_get_first_child (item) != NULL)
      fill_if_seen (gtk_widget_get_first_child (item));
  }
}

/* The focus goes to the widget that GTK wraps around the row. */
void
cs_list_name_row (GtkWidget *row)
{
  g_autoptr (GString) name = g_string_new (NULL);

  for (GtkWidget *child = gtk_widget_get_first_child (row); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    const char *tooltip = GTK_IS_IMAGE (child) ? gtk_widget_get_tooltip_text (child) : NULL;
    const char *text = GTK_IS_LABEL (child) ? gtk_label_get_text (GTK_LABEL (child)) : tooltip;

    if (text != NULL && *text != '\0')
      g_string_append_printf (name, "%s%s", name->len > 0 ? ", " : "", text);
  }
  if (gtk_widget_get_parent (row) != NULL)
    cs_widget_set_label (gtk_widget_get_parent (row), name->str);
}
