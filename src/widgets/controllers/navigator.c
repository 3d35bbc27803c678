#include "src/widgets/controllers/navigator.h"

#include "src/widgets/common/util.h"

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

/* How a target is reached, which decides what becomes of the history. */
typedef struct {
  gboolean is_step;
  guint place; /* Its position in the history, if that is what it is reached by; else CS_NO_INDEX */
} Route;

#define NEW_ROUTE ((Route){ FALSE, CS_NO_INDEX })

struct _CsNavigator {
  GObject parent_instance;

  gboolean is_covered;
  CsNavigatorPeers peers;
  GCancellable *cancellable;
  GArray *places;
  guint place; /* The position of what is open */
  Route route; /* Of the target that was asked for last */

  /* What waits for the user's word on unsaved edits. */
  CsTarget wanted;
  Route wanted_route;
};

G_DEFINE_FINAL_TYPE (CsNavigator, cs_navigator, G_TYPE_OBJECT)

static guint departed_signal;
static guint stayed_signal;

static void
clear_place (gpointer data)
{
  Place *place = data;

  g_free (place->target.name);
  g_clear_pointer (&place->selection, g_array_unref);
  cs_outline_state_clear (&place->outline);
}

static Place *
get_place (const CsNavigator *self, guint position)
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
get_position (const CsNavigator *self)
{
  return self->route.place != CS_NO_INDEX ? self->route.place : self->place;
}

static void
update_actions (CsNavigator *self)
{
  cs_action_map_enable (G_ACTION_MAP (self->peers.window), "back",
                        get_position (self) > 0 || self->is_covered);
  cs_action_map_enable (G_ACTION_MAP (self->peers.window), "forward",
                        get_position (self) + 1 < self->places->len);
}

static void
on_leaving (CsNavigator *self)
{
  Place *place = get_place (self, self->place);

  clear_place (place);
  *place = (Place){ .is_step = place->is_step,
                    .actors_hash = hash_actors (cs_document_get_analysis (self->peers.document)->scene),
                    .selection = g_array_copy ((GArray *) cs_selection_get_elements (
                      cs_document_get_selection (self->peers.document))),
                    .view = cs_viewport_save (self->peers.viewport),
                    .outline = cs_outline_save (self->peers.outline),
                    .diagnostics = cs_diagnostic_view_save (self->peers.diagnostics) };
  cs_target_set (&place->target, *cs_loader_get_open (cs_document_get_loader (self->peers.document)));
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
restore (CsNavigator *self, const Place *place)
{
  CsViewportState view = place->view;

  if (place->actors_hash == hash_actors (cs_document_get_analysis (self->peers.document)->scene)) {
    cs_selection_set_many (cs_document_get_selection (self->peers.document),
                           (const CsElement *) place->selection->data, place->selection->len);
    cs_outline_restore (self->peers.outline, &place->outline);
    cs_diagnostic_view_restore (self->peers.diagnostics, &place->diagnostics);
  } else {
    view = (CsViewportState){ view.camera, view.mode, { CS_NO_INDEX, CS_NO_INDEX }, FALSE, FALSE };
  }
  cs_viewport_restore (self->peers.viewport, &view);
}

void
cs_navigator_arrive (CsNavigator *self)
{
  if (self->route.place == self->place)
    restore (self, get_place (self, self->place));
  self->route = NEW_ROUTE;
  update_actions (self);
}

/* A place that cannot be opened any more is dropped, so that it does not bar the way to those behind it. */
static void
on_travelled (GObject *document, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  CsNavigator *self = user_data;

  if (cs_document_open_finish (CS_DOCUMENT (document), result, &error) ||
      g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  cs_messenger_show_failure (self->peers.messenger, error);
  if (cs_loader_has_request (cs_document_get_loader (self->peers.document)))
    return;
  if (self->route.place != CS_NO_INDEX && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    g_array_remove_index (self->places, self->route.place);
    self->place -= self->route.place < self->place;
  }
  self->route = NEW_ROUTE;
  update_actions (self);
}

/* Unsaved edits are lost. */
static void
travel (CsNavigator *self, CsTarget target, Route route)
{
  g_signal_emit (self, departed_signal, 0);
  cs_document_open_target_async (self->peers.document, target, self->cancellable, on_travelled, self);
  self->route = route;
  update_actions (self);
}

static void
on_decided (gpointer owner, gboolean may_leave)
{
  CsNavigator *self = owner;

  if (may_leave)
    travel (self, self->wanted, self->wanted_route);
  else
    g_signal_emit (self, stayed_signal, 0);
}

static void
set_out (CsNavigator *self, CsTarget target, Route route)
{
  cs_target_set (&self->wanted, target);
  self->wanted_route = route;
  if (!cs_saver_hold_back (self->peers.saver, on_decided, self))
    travel (self, self->wanted, route);
}

void
cs_navigator_open (CsNavigator *self, CsTarget target, gboolean is_step)
{
  set_out (self, target, (Route){ is_step, CS_NO_INDEX });
}

void
cs_navigator_expect_new (CsNavigator *self)
{
  self->route = NEW_ROUTE;
}

static void
go_to (CsNavigator *self, guint position)
{
  if (position != self->place) {
    set_out (self, get_place (self, position)->target, (Route){ FALSE, position });
    return;
  }
  cs_document_cancel_open (self->peers.document);
  self->route = NEW_ROUTE;
  update_actions (self);
}

static void
go_back (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsNavigator *self = user_data;

  if (self->is_covered)
    g_action_group_change_action_state (G_ACTION_GROUP (self->peers.window), "overview",
                                        g_variant_new_boolean (FALSE));
  else
    go_to (self, get_position (self) - 1);
}

static void
go_forward (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  go_to (user_data, get_position (user_data) + 1);
}

static void
on_button_pressed (CsNavigator *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  gboolean travels = button == BACK_BUTTON || button == FORWARD_BUTTON;

  gtk_gesture_set_state (GTK_GESTURE (gesture),
                         travels ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (travels)
    g_action_group_activate_action (G_ACTION_GROUP (self->peers.window),
                                    button == BACK_BUTTON ? "back" : "forward", NULL);
}

static void
cs_navigator_dispose (GObject *object)
{
  CsNavigator *self = CS_NAVIGATOR (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->places, g_array_unref);
  g_clear_pointer (&self->wanted.name, g_free);
  G_OBJECT_CLASS (cs_navigator_parent_class)->dispose (object);
}

static void
cs_navigator_class_init (CsNavigatorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = cs_navigator_dispose;
  departed_signal =
    g_signal_new ("departed", CS_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  stayed_signal =
    g_signal_new ("stayed", CS_TYPE_NAVIGATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
cs_navigator_init (CsNavigator *self)
{
  self->cancellable = g_cancellable_new ();
  self->places = g_array_new (FALSE, TRUE, sizeof (Place));
  g_array_set_clear_func (self->places, clear_place);
  g_array_set_size (self->places, 1);
  self->route = NEW_ROUTE;
}

CsNavigator *
cs_navigator_new (CsNavigatorPeers peers)
{
  static const GActionEntry entries[] = {
    { .name = "back", .activate = go_back },
    { .name = "forward", .activate = go_forward },
  };
  CsNavigator *self = g_object_new (CS_TYPE_NAVIGATOR, NULL);
  GtkEventController *click =
    g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  self->peers = peers;
  g_action_map_add_action_entries (G_ACTION_MAP (peers.window), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (click, "pressed", G_CALLBACK (on_button_pressed), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (peers.window), click);
  g_signal_connect_object (peers.document, "leaving", G_CALLBACK (on_leaving), self, G_CONNECT_SWAPPED);
  update_actions (self);
  return self;
}

void
cs_navigator_set_covered (CsNavigator *self, gboolean is_covered)
{
  self->is_covered = is_covered;
  update_actions (self);
}
