/* The window's size, panes and views, from one run to the next. They are read once and not followed, so that
 * two windows do not move each other's. */
#include "src/widgets/common/settings.h"
#include "src/widgets/window/window-private.h"

#define SAVE_DELAY_MS 500

typedef enum {
  OF_WINDOW,
  OF_VIEWPORT,
  OF_BROWSER,
} ActionOwner;

/* The actions whose state is a key's value. */
static const struct {
  const char *key;
  ActionOwner owner;
  const char *action;
} states[] = {
  { "asset-view", OF_BROWSER, "view" },    { "show-aliases", OF_BROWSER, "aliases" },
  { "fill-colliders", OF_WINDOW, "fill" }, { "part-view", OF_VIEWPORT, "mode" },
  { "show-grid", OF_VIEWPORT, "grid" },    { "orthographic", OF_VIEWPORT, "orthographic" },
};

static GActionGroup *
group_of (CsWindow *self, guint state)
{
  if (states[state].owner == OF_BROWSER)
    return cs_browser_get_actions (self->browser);
  return states[state].owner == OF_VIEWPORT ? cs_viewport_get_actions (self->viewport)
                                            : G_ACTION_GROUP (self);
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

/* A pane that has folded for lack of room was not closed by the user. */
static void
store_pane (AdwFlap *flap, const char *shown_key, const char *width_key)
{
  int width;

  g_object_get (adw_flap_get_flap (flap), "width", &width, NULL);
  store (width_key, g_variant_new_int32 (width));
  if (!adw_flap_get_folded (flap))
    store (shown_key, g_variant_new_boolean (adw_flap_get_reveal_flap (flap)));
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
  store_pane (self->browser_flap, "show-browser", "side-width");
  store_pane (self->panel_flap, "show-panel", "panel-width");
  store ("opacity",
         g_variant_new_double (gtk_adjustment_get_value (cs_viewport_get_opacity (self->viewport))));
  if (part != NULL && analysis != NULL && gtk_widget_get_visible (GTK_WIDGET (self->browser_flap)) &&
      g_utf8_validate (part, -1, NULL))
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

static void
watch (CsWindow *self, gpointer object, const char *signal)
{
  g_signal_connect_object (object, signal, G_CALLBACK (save_soon), self, G_CONNECT_SWAPPED);
}

/* A pane that the user has closed stays so when the window widens. */
static void
on_pane_toggled (AdwFlap *flap)
{
  if (!adw_flap_get_folded (flap))
    adw_flap_set_locked (flap, !adw_flap_get_reveal_flap (flap));
}

static void
restore_pane (CsWindow *self, AdwFlap *flap, const char *shown_key, const char *width_key, int most)
{
  g_object_set (adw_flap_get_flap (flap), "width",
                MIN (g_settings_get_int (cs_settings_get (), width_key), most), NULL);
  g_signal_connect (flap, "notify::reveal-flap", G_CALLBACK (on_pane_toggled), NULL);
  adw_flap_set_reveal_flap (flap, g_settings_get_boolean (cs_settings_get (), shown_key));
  watch (self, adw_flap_get_flap (flap), "notify::width");
  watch (self, flap, "notify::reveal-flap");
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
  restore_pane (self, self->browser_flap, "show-browser", "side-width", CLAMP (width, 1, G_MAXINT16) / 2);
  restore_pane (self, self->panel_flap, "show-panel", "panel-width", CLAMP (width, 1, G_MAXINT16) / 2);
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
  watch (self, self->browser_flap, "notify::visible");
  watch (self, cs_browser_get_actions (self->browser), "action-state-changed");
  watch (self, self->document, "loaded");
  watch (self, cs_viewport_get_actions (self->viewport), "action-state-changed");
  watch (self, cs_viewport_get_opacity (self->viewport), "value-changed");
  g_signal_connect (self, "unmap", G_CALLBACK (save), NULL);
}
