/* The window's size, panes and views, from one run to the next. They are read once and not followed, so that
 * two windows do not move each other's. */
#include "src/widgets/common/settings.h"
#include "src/widgets/window/window-private.h"

#define SAVE_DELAY_MS 500

/* The actions whose state is a key's value. */
static const struct {
  const char *key;
  gboolean is_viewports;
  const char *action;
} states[] = {
  { "asset-view", FALSE, "asset-view" },
  { "fill-colliders", FALSE, "fill" },
  { "part-view", TRUE, "mode" },
  { "show-grid", TRUE, "grid" },
  { "orthographic", TRUE, "orthographic" },
};

static GActionGroup *
group_of (CsWindow *self, guint state)
{
  return states[state].is_viewports ? cs_viewport_get_actions (self->viewport) : G_ACTION_GROUP (self);
}

/* A value that has not changed is not written, which leaves it following the schema's default. */
static void
store (const char *key, GVariant *value)
{
  g_autoptr (GVariant) held = g_variant_ref_sink (value);
  g_autoptr (GVariant) before = g_settings_get_value (cs_settings_get (), key);

  if (!g_variant_equal (held, before))
    g_settings_set_value (cs_settings_get (), key, held);
}

static void
save (CsWindow *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  const char *part = cs_loader_get_part (cs_document_get_loader (self->document));
  int width, height;

  g_clear_handle_id (&self->state_source, g_source_remove);
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  store ("window-size", g_variant_new ("(ii)", width, height));
  store ("window-maximized", g_variant_new_boolean (gtk_window_is_maximized (GTK_WINDOW (self))));
  if (self->panes_are_placed) {
    store ("side-width", g_variant_new_int32 (gtk_paned_get_position (self->side_paned)));
    store ("diagnostics-height",
           g_variant_new_int32 (gtk_widget_get_height (GTK_WIDGET (self->preview_paned)) -
                                gtk_paned_get_position (self->preview_paned)));
  }
  store ("opacity",
         g_variant_new_double (gtk_adjustment_get_value (cs_viewport_get_opacity (self->viewport))));
  if (part != NULL && analysis != NULL && g_utf8_validate (part, -1, NULL))
    store ("last-part", g_variant_new_string (part));

  /* Models and scenes open in views of their own. */
  for (guint i = 0; i < G_N_ELEMENTS (states); i++) {
    g_autoptr (GVariant) state = g_action_group_get_action_state (group_of (self, i), states[i].action);

    if (!g_str_equal (states[i].action, "mode") ||
        (analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART)))
      store (states[i].key, state);
  }
}

static gboolean
on_save_due (gpointer user_data)
{
  CsWindow *self = user_data;

  self->state_source = 0;
  save (self);
  return G_SOURCE_REMOVE;
}

/* A window that is killed is never closed, so saving does not wait for that. */
static void
save_soon (CsWindow *self)
{
  g_clear_handle_id (&self->state_source, g_source_remove);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->state_source = g_timeout_add (SAVE_DELAY_MS, on_save_due, self);
}

/* The lower pane's height can only be turned into a position once the window has one. On a smaller screen
 * than the last, the preview still gets most of it. */
static gboolean
place_panes (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  CsWindow *self = CS_WINDOW (widget);
  int height = gtk_widget_get_height (GTK_WIDGET (self->preview_paned));
  int wanted = g_settings_get_int (cs_settings_get (), "diagnostics-height");
  int saved_width, saved_height;

  if (height == 0)
    return G_SOURCE_CONTINUE;
  g_settings_get (cs_settings_get (), "window-size", "(ii)", &saved_width, &saved_height);
  if (gtk_widget_get_height (widget) < saved_height * 9 / 10)
    wanted = MIN (wanted, height * 3 / 10);
  if (gtk_widget_get_width (widget) < saved_width * 9 / 10)
    gtk_paned_set_position (self->side_paned, MIN (gtk_paned_get_position (self->side_paned),
                                                   gtk_widget_get_width (widget) * 2 / 5));
  gtk_paned_set_position (self->preview_paned, height - CLAMP (wanted, 0, height));
  self->panes_are_placed = TRUE;
  return G_SOURCE_REMOVE;
}

static void
watch (CsWindow *self, gpointer object, const char *signal)
{
  g_signal_connect_object (object, signal, G_CALLBACK (save_soon), self, G_CONNECT_SWAPPED);
}

void
cs_window_restore_state (CsWindow *self)
{
  GSettings *settings = cs_settings_get ();
  int width, height;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), CLAMP (width, 1, G_MAXINT16),
                               CLAMP (height, 1, G_MAXINT16));
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  gtk_paned_set_position (self->side_paned, MAX (g_settings_get_int (settings, "side-width"), 0));
  gtk_widget_add_tick_callback (GTK_WIDGET (self), place_panes, NULL, NULL);
  gtk_adjustment_set_value (cs_viewport_get_opacity (self->viewport),
                            g_settings_get_double (settings, "opacity"));
  for (guint i = 0; i < G_N_ELEMENTS (states); i++) {
    g_autoptr (GVariant) value = g_settings_get_value (settings, states[i].key);

    g_action_group_change_action_state (group_of (self, i), states[i].action, value);
  }

  watch (self, self, "notify::default-width");
  watch (self, self, "notify::default-height");
  watch (self, self, "notify::maximized");
  watch (self, self, "action-state-changed");
  watch (self, self->side_paned, "notify::position");
  watch (self, self->preview_paned, "notify::position");
  watch (self, self->document, "loaded");
  watch (self, cs_viewport_get_actions (self->viewport), "action-state-changed");
  watch (self, cs_viewport_get_opacity (self->viewport), "value-changed");
  g_signal_connect (self, "unmap", G_CALLBACK (save), NULL);
}
