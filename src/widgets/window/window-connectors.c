/* The actions that show and change connectors. */
#include "src/commands/connector-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

/* Filling connectors in takes a new reading, so it is done only once someone wants to see them. */
static void
on_layer_changed (CsWindow *self, const char *name, GVariant *state)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  CsLoader *loader = cs_document_get_loader (self->document);
  gboolean is_lacking = cs_loader_has_request (loader);

  cs_loader_set_fills_connectors (loader, g_variant_get_boolean (state));
  for (guint i = 0; analysis != NULL && i < analysis->scene->actors.len && !is_lacking; i++)
    is_lacking =
      cs_analysis_get_actor (analysis, i)->is_part && cs_analysis_get_actor (analysis, i)->connectors == NULL;
  if (is_lacking && g_variant_get_boolean (state))
    cs_loader_reload (loader);
}

static void
add_connector (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  for (CsConnectorKind kind = 0; kind < CS_N_CONNECTOR_KINDS; kind++) {
    if (g_str_equal (cs_connector_kind_name (kind), g_variant_get_string (parameter, NULL)))
      cs_edit_add_connector (CS_WINDOW (user_data)->document, kind);
  }
}

static void
duplicate_connector (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_duplicate_connector (CS_WINDOW (user_data)->document);
}

static void
delete_connectors (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_delete_connectors (CS_WINDOW (user_data)->document);
}

static void
step_join (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_probe_step_join (CS_WINDOW (user_data)->probe, g_variant_get_int32 (parameter));
  g_action_group_activate_action (cs_viewport_get_actions (CS_WINDOW (user_data)->viewport), "frame-all",
                                  NULL);
}

void
cs_window_add_connector_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "add-connector", .activate = add_connector, .parameter_type = "s" },
    { .name = "duplicate-connector", .activate = duplicate_connector },
    { .name = "delete-connectors", .activate = delete_connectors },
    { .name = "step-join", .activate = step_join, .parameter_type = "i" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (cs_viewport_get_actions (self->viewport), "action-state-changed::connectors",
                           G_CALLBACK (on_layer_changed), self, G_CONNECT_SWAPPED);
}

void
cs_window_update_connector_actions (CsWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);
  const CsAnalysis *probe = cs_probe_get_analysis (self->probe);
  const CsActor *part = cs_window_get_generable (self);

  cs_action_map_enable (map, "add-connector", cs_edit_can_change_connectors (self->document));
  cs_action_map_enable (map, "duplicate-connector", cs_edit_can_change_selected_connector (self->document));
  cs_action_map_enable (map, "delete-connectors", cs_edit_can_change_selected_connector (self->document));
  cs_action_map_enable (map, "step-join", probe != NULL && cs_analysis_get_actor (probe, 1)->is_part);
  cs_action_map_enable (map, "install", part != NULL && cs_actor_get_geometry_file (part) != NULL);
}
