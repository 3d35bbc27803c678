/* Back and Forward. A place that is returned to is read again, and then shown as it was left. */
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#define MAX_PLACES 100
#define BACK_BUTTON 8
#define FORWARD_BUTTON 9

/* All but @is_step is filled in when the place is left. */
typedef struct {
  gboolean is_step; /* It was reached with the arrow keys */
  CsTarget target;
  guint actors_hash; /* Tells whether the file still has the actors that the rest refers to */
  GArray *selection;
  CsViewportState view;
  CsOutlineState outline;
  CsDiagnosticViewState diagnostics;
} Place;

static void
clear_place (gpointer data)
{
  Place *place = data;

  g_free (place->target.name);
  g_clear_pointer (&place->selection, g_array_unref);
  cs_outline_state_clear (&place->outline);
}

static Place *
get_place (const CsWindow *self, guint position)
{
  return &g_array_index (self->places, Place, position);
}

static guint
hash_actors (const CsScene *scene)
{
  guint hash = scene->actors.len;

  for (guint i = 0; i < scene->actors.len; i++)
    hash = 31 * hash + g_str_hash (cs_scene_get_actor (scene, i)->name);
  return hash;
}

/* Pressing Back again before a place has loaded goes on from that one. */
static guint
get_position (const CsWindow *self)
{
  return self->route.place != CS_NO_INDEX ? self->route.place : self->place;
}

static void
update_actions (CsWindow *self)
{
  cs_action_map_enable (G_ACTION_MAP (self), "back", get_position (self) > 0);
  cs_action_map_enable (G_ACTION_MAP (self), "forward", get_position (self) + 1 < self->places->len);
}

static void
on_leaving (CsWindow *self)
{
  Place *place = get_place (self, self->place);

  if (self->closed)
    return;
  clear_place (place);
  *place =
    (Place){ .is_step = place->is_step,
             .actors_hash = hash_actors (cs_document_get_analysis (self->document)->scene),
             .selection = g_array_copy (
               (GArray *) cs_selection_get_elements (cs_document_get_selection (self->document))),
             .view = cs_viewport_save (self->viewport),
             .outline = cs_outline_save (self->outline),
             .diagnostics = cs_diagnostic_view_save (cs_diagnostics_panel_get_view (self->diagnostics)) };
  cs_target_set (&place->target, *cs_loader_get_open (cs_document_get_loader (self->document)));
  if (self->route.place != CS_NO_INDEX) {
    self->place = self->route.place;
    return;
  }

  g_array_set_size (self->places, self->place + !(place->is_step && self->route.is_step));
  g_array_append_vals (self->places, &(Place){ .is_step = self->route.is_step }, 1);
  if (self->places->len > MAX_PLACES)
    g_array_remove_index (self->places, 0);
  self->place = self->places->len - 1;
}

static void
restore (CsWindow *self, const Place *place)
{
  CsViewportState view = place->view;

  if (place->actors_hash == hash_actors (cs_document_get_analysis (self->document)->scene)) {
    cs_selection_set_many (cs_document_get_selection (self->document),
                           (const CsElement *) place->selection->data, place->selection->len);
    cs_outline_restore (self->outline, &place->outline);
    cs_diagnostic_view_restore (cs_diagnostics_panel_get_view (self->diagnostics), &place->diagnostics);
  } else {
    view = (CsViewportState){ view.camera, view.mode, { CS_NO_INDEX, CS_NO_INDEX }, FALSE, FALSE };
  }
  cs_viewport_restore (self->viewport, &view);
}

void
cs_window_arrive (CsWindow *self)
{
  if (self->route.place == self->place)
    restore (self, get_place (self, self->place));
  self->route = CS_ROUTE_NEW;
  update_actions (self);
}

/* A place that cannot be opened any more is dropped, so that it does not bar the way to those behind it. */
static void
on_travelled (GObject *document, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;
  CsWindow *self = window;

  if (cs_document_open_finish (CS_DOCUMENT (document), result, &error) ||
      g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  cs_window_report_failure (self, error);
  if (cs_loader_has_request (cs_document_get_loader (self->document)))
    return;
  if (self->route.place != CS_NO_INDEX && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_array_remove_index (self->places, self->route.place);
    self->place -= self->route.place < self->place;
  }
  self->route = CS_ROUTE_NEW;
  update_actions (self);
}

void
cs_window_travel (CsWindow *self, CsTarget target, CsRoute route)
{
  cs_window_show_view (self);
  cs_document_open_target_async (self->document, target, self->cancellable, on_travelled, self);
  self->route = route;
  update_actions (self);
}

static void
go_to (CsWindow *self, guint position)
{
  if (position != self->place) {
    cs_window_open_target (self, get_place (self, position)->target, (CsRoute){ FALSE, position });
    return;
  }
  cs_document_cancel_open (self->document);
  self->route = CS_ROUTE_NEW;
  update_actions (self);
}

static void
go_back (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  go_to (user_data, get_position (user_data) - 1);
}

static void
go_forward (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  go_to (user_data, get_position (user_data) + 1);
}

void
cs_window_on_button_pressed (CsWindow *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  gboolean travels = button == BACK_BUTTON || button == FORWARD_BUTTON;

  gtk_gesture_set_state (GTK_GESTURE (gesture),
                         travels ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (travels)
    g_action_group_activate_action (G_ACTION_GROUP (self), button == BACK_BUTTON ? "back" : "forward", NULL);
}

void
cs_window_add_history (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "back", .activate = go_back },
    { .name = "forward", .activate = go_forward },
  };

  self->places = g_array_new (FALSE, TRUE, sizeof (Place));
  g_array_set_clear_func (self->places, clear_place);
  g_array_set_size (self->places, 1);
  self->route = CS_ROUTE_NEW;
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->document, "leaving", G_CALLBACK (on_leaving), self, G_CONNECT_SWAPPED);
  update_actions (self);
}
