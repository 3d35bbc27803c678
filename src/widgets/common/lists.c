#include "src/widgets/common/lists.h"

#include "src/widgets/common/row-model.h"
#include "src/widgets/common/util.h"

#define FILLER "cs-filler"
#define SLOTS "cs-slots"

/* A slot is the child that we give to a list item, and holds its row. It has one of these. */
typedef struct {
  GtkListItem *item;
  const CsRowFuncs *funcs;
  GtkWidget *owner;
  GtkWidget *slot;
  GPtrArray *all; /* Those of its view */
} Filler;

static GPtrArray *
get_fillers (GtkWidget *view)
{
  if (g_object_get_data (G_OBJECT (view), SLOTS) == NULL)
    g_object_set_data_full (G_OBJECT (view), SLOTS, g_ptr_array_new (), (GDestroyNotify) g_ptr_array_unref);
  return g_object_get_data (G_OBJECT (view), SLOTS);
}

static guint
get_position (const Filler *filler)
{
  CsRow *row = gtk_list_item_get_item (filler->item);

  return row != NULL ? cs_row_get_position (row) : GTK_INVALID_LIST_POSITION;
}

/* The widget that GTK wraps around a list item's child. It takes the focus and is what a screen reader names,
 * and GTK has no other way to either before 4.12. */
static GtkWidget *
get_wrapper (GtkWidget *child)
{
  return gtk_widget_get_parent (child);
}

typedef struct {
  guint position;
  gboolean takes_focus;
  gboolean laid_out;
} Scroll;

#define SCROLL "cs-scroll"

/* Ticks come before a frame's layout, so the second is the first that is safe. */
static gboolean
on_scroll_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  g_autoptr (GListModel) model = NULL;
  Scroll *scroll = g_object_get_data (G_OBJECT (widget), SCROLL);

  if (!scroll->laid_out) {
    scroll->laid_out = TRUE;
    return G_SOURCE_CONTINUE;
  }
  g_object_get (widget, "model", &model, NULL);
  if (gtk_widget_get_mapped (widget) && model != NULL && scroll->position < g_list_model_get_n_items (model))
    gtk_widget_activate_action (widget, "list.scroll-to-item", "u", scroll->position);
  if (scroll->takes_focus)
    cs_list_focus_selected (widget);
  g_object_set_data (G_OBJECT (widget), SCROLL, NULL);
  return G_SOURCE_REMOVE;
}

/* The latest request takes the place of any that is still waiting. */
static void
schedule (GtkWidget *view, Scroll scroll)
{
  const Scroll *waiting = g_object_get_data (G_OBJECT (view), SCROLL);

  if (waiting == NULL)
    gtk_widget_add_tick_callback (view, on_scroll_tick, NULL, NULL);
  else
    scroll.takes_focus |= waiting->takes_focus;
  g_object_set_data_full (G_OBJECT (view), SCROLL, g_memdup2 (&scroll, sizeof scroll), g_free);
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
  const GPtrArray *fillers = get_fillers (view);
  const Filler *first = NULL;

  for (guint i = 0; i < fillers->len; i++) {
    const Filler *filler = g_ptr_array_index (fillers, i);

    if (gtk_list_item_get_selected (filler->item) &&
        (first == NULL || get_position (filler) < get_position (first)))
      first = filler;
  }
  if (first != NULL)
    gtk_widget_grab_focus (get_wrapper (first->slot));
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

#define ARRIVALS "cs-arrivals"

/* GTK lays a frame out at most four times. Rows that turn up after this many wait for the next frame. */
#define LAYOUTS_THAT_FILL 2

static void
fill_if_seen (GtkWidget *slot)
{
  const Filler *filler = g_object_get_data (G_OBJECT (slot), FILLER);
  guint position =
    filler != NULL && gtk_widget_get_mapped (slot) ? get_position (filler) : GTK_INVALID_LIST_POSITION;

  if (position == GTK_INVALID_LIST_POSITION)
    return;
  if (adw_bin_get_child (ADW_BIN (slot)) == NULL) {
    adw_bin_set_child (ADW_BIN (slot), filler->funcs->create ());
    gtk_widget_remove_css_class (slot, "empty");
  }
  filler->funcs->fill (filler->owner, adw_bin_get_child (ADW_BIN (slot)), position);
  cs_list_name_row (slot);
}

/* The rows that have come into sight on one frame clock. They do so while their view is being allocated, when
 * GTK 4.8 can lose a request for a new size, so they are filled straight after that, in the same frame. */
typedef struct {
  GPtrArray *slots;
  gint64 frame;
  guint n_layouts; /* In that frame */
} Arrivals;

static void
free_arrivals (gpointer data)
{
  Arrivals *arrivals = data;

  g_ptr_array_unref (arrivals->slots);
  g_free (arrivals);
}

static void
fill_arrivals (Arrivals *arrivals)
{
  for (guint i = 0; i < arrivals->slots->len; i++)
    fill_if_seen (g_ptr_array_index (arrivals->slots, i));
  g_ptr_array_set_size (arrivals->slots, 0);
}

static void
on_laid_out (GdkFrameClock *clock, Arrivals *arrivals)
{
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);

  arrivals->n_layouts = frame == arrivals->frame ? arrivals->n_layouts + 1 : 1;
  arrivals->frame = frame;
  if (arrivals->n_layouts <= LAYOUTS_THAT_FILL)
    fill_arrivals (arrivals);
}

static void
fill_after_layout (GtkWidget *slot)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (slot);
  Arrivals *arrivals = g_object_get_data (G_OBJECT (clock), ARRIVALS);

  if (arrivals == NULL) {
    arrivals =
      g_memdup2 (&(Arrivals){ .slots = g_ptr_array_new_with_free_func (g_object_unref) }, sizeof (Arrivals));
    g_object_set_data_full (G_OBJECT (clock), ARRIVALS, arrivals, free_arrivals);
    g_signal_connect_after (clock, "layout", G_CALLBACK (on_laid_out), arrivals);
    g_signal_connect_swapped (clock, "update", G_CALLBACK (fill_arrivals), arrivals);
  }
  g_ptr_array_add (arrivals->slots, g_object_ref (slot));
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_UPDATE);
}

/* A new item counts as on the screen until the view has placed it. This leaves it to the view to show. It
 * reaches into GTK's own widget, and is worth that: without it, all 200 rows are built at once, and the
 * slowest keystroke of a search in bench-window takes 142 ms in place of 17, where the goal is 16. */
static void
hide_until_placed (GtkWidget *slot)
{
  if (get_wrapper (slot) != NULL)
    gtk_widget_set_child_visible (get_wrapper (slot), FALSE);
}

/* A slot may outlast its list item, as long as it waits to be filled. */
static void
forget_filler (gpointer data)
{
  Filler *filler = data;

  g_object_set_data (G_OBJECT (filler->slot), FILLER, NULL);
  g_ptr_array_remove_fast (filler->all, filler);
  g_ptr_array_unref (filler->all);
  g_object_unref (filler->slot);
  g_free (filler);
}

void
cs_list_item_set_row (GtkListItem *item, const CsRowFuncs *funcs, GtkWidget *owner, GtkWidget *view)
{
  GtkWidget *slot = adw_bin_new ();
  Filler *filler = g_memdup2 (
    &(Filler){ item, funcs, owner, g_object_ref_sink (slot), g_ptr_array_ref (get_fillers (view)) },
    sizeof (Filler));

  gtk_widget_set_css_classes (slot, (const char *[]){ "slot", "empty", NULL });
  g_ptr_array_add (filler->all, filler);
  g_object_set_data_full (G_OBJECT (item), FILLER, filler, forget_filler);
  g_object_set_data (G_OBJECT (slot), FILLER, filler);
  g_signal_connect (slot, "notify::parent", G_CALLBACK (hide_until_placed), NULL);
  g_signal_connect (slot, "map", G_CALLBACK (fill_after_layout), NULL);
  g_signal_connect_object (item, "notify::item", G_CALLBACK (fill_if_seen), slot, G_CONNECT_SWAPPED);
  gtk_list_item_set_child (item, slot);
}

GtkWidget *
cs_list_get_item_widget (GtkWidget *row)
{
  return get_wrapper (gtk_widget_get_parent (row));
}

void
cs_list_describe_row (GtkWidget *row, const char *description)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (cs_list_get_item_widget (row)),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
}

void
cs_list_refill (GtkWidget *view)
{
  const GPtrArray *fillers = get_fillers (view);

  for (guint i = 0; i < fillers->len; i++)
    fill_if_seen (((const Filler *) g_ptr_array_index (fillers, i))->slot);
}

static void
collect_texts (GtkWidget *widget, GString *name)
{
  const char *text = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget)) : NULL;

  if (!gtk_widget_get_visible (widget) || GTK_IS_BUTTON (widget))
    return;
  if (text != NULL && *text != '\0')
    g_string_append_printf (name, "%s%s", name->len > 0 ? ", " : "", text);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect_texts (child, name);
}

void
cs_list_name_row (GtkWidget *row)
{
  g_autoptr (GString) name = g_string_new (NULL);

  collect_texts (row, name);
  if (get_wrapper (row) != NULL)
    cs_widget_set_label (get_wrapper (row), name->str);
}

guint
cs_list_get_position (GtkWidget *widget)
{
  for (; widget != NULL; widget = gtk_widget_get_parent (widget)) {
    const Filler *filler = g_object_get_data (G_OBJECT (widget), FILLER);

    if (filler != NULL)
      return get_position (filler);
  }
  return GTK_INVALID_LIST_POSITION;
}

/* Like cs_list_get_position(), but @widget may also be the margin around a row. It may be NULL. */
static guint
find_position (GtkWidget *view, GtkWidget *widget)
{
  const GPtrArray *fillers = get_fillers (view);

  for (guint i = 0; widget != NULL && i < fillers->len; i++) {
    const Filler *filler = g_ptr_array_index (fillers, i);

    if (get_wrapper (filler->slot) == widget)
      return get_position (filler);
  }
  return cs_list_get_position (widget);
}

static void
show_menu (GtkPopover *menu, GtkWidget *view, GtkWidget *row, double x, double y)
{
  guint position = find_position (view, row);
  g_autoptr (GtkSelectionModel) model = NULL;

  if (position == GTK_INVALID_LIST_POSITION)
    return;
  g_object_get (view, "model", &model, NULL);
  if (!gtk_selection_model_is_selected (model, position))
    gtk_widget_activate_action (view, "list.select-item", "(ubb)", position, FALSE, FALSE);
  cs_list_focus_selected (view);
  gtk_widget_translate_coordinates (view, gtk_widget_get_parent (GTK_WIDGET (menu)), x, y, &x, &y);
  gtk_popover_set_pointing_to (menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (menu);
}

static void
on_long_press (GtkGesture *gesture, double x, double y, GtkPopover *menu)
{
  GtkWidget *view = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  show_menu (menu, view, gtk_widget_pick (view, x, y, GTK_PICK_DEFAULT), x, y);
}

static void
on_right_click (GtkGesture *gesture, int n_presses, double x, double y, GtkPopover *menu)
{
  on_long_press (gesture, x, y, menu);
}

static gboolean
on_menu_key (GtkEventController *keys, guint keyval, guint keycode, GdkModifierType state, GtkPopover *menu)
{
  GtkWidget *view = gtk_event_controller_get_widget (keys), *item = gtk_widget_get_focus_child (view);
  graphene_rect_t bounds;

  if ((keyval != GDK_KEY_Menu && !(keyval == GDK_KEY_F10 && state & GDK_SHIFT_MASK)) || item == NULL ||
      !gtk_widget_compute_bounds (item, view, &bounds))
    return GDK_EVENT_PROPAGATE;
  show_menu (menu, view, item, bounds.size.width / 2, bounds.origin.y + bounds.size.height / 2);
  return GDK_EVENT_STOP;
}

void
cs_list_add_menu (GtkWidget *view, GtkPopover *menu)
{
  GtkGesture *click = gtk_gesture_click_new (), *press = gtk_gesture_long_press_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_popover_set_has_arrow (menu, FALSE);
  gtk_widget_set_halign (GTK_WIDGET (menu), GTK_ALIGN_START);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  gtk_gesture_single_set_touch_only (GTK_GESTURE_SINGLE (press), TRUE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_right_click), menu);
  g_signal_connect (press, "pressed", G_CALLBACK (on_long_press), menu);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_menu_key), menu);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (press));
  gtk_widget_add_controller (view, keys);
}

gboolean
cs_key_moves_in_list (guint keyval)
{
  return (keyval >= GDK_KEY_Home && keyval <= GDK_KEY_End) ||
         (keyval >= GDK_KEY_KP_Home && keyval <= GDK_KEY_KP_End);
}

guint
cs_list_get_last_in_sight (GtkWidget *view)
{
  const GPtrArray *fillers = get_fillers (view);
  guint last = GTK_INVALID_LIST_POSITION;

  for (guint i = 0; i < fillers->len; i++) {
    const Filler *filler = g_ptr_array_index (fillers, i);
    graphene_rect_t bounds;

    if (gtk_widget_get_mapped (filler->slot) &&
        gtk_widget_compute_bounds (get_wrapper (filler->slot), view, &bounds) &&
        bounds.origin.y + bounds.size.height <= (float) gtk_widget_get_height (view) &&
        (last == GTK_INVALID_LIST_POSITION || get_position (filler) > last))
      last = get_position (filler);
  }
  return last;
}
