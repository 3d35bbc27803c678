/* The actions that show and change connectors. */
#include "src/commands/connector-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

#define MAX_REPEATS 64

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

/* The parameter is the name of a kind, which may be followed by a colon and a key. */
static void
choose_kind (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;
  g_auto (GStrv) words = g_strsplit (g_variant_get_string (parameter, NULL), ":", 2);
  gboolean replaces = g_str_equal (g_action_get_name (G_ACTION (action)), "set-connector-kind");

  for (CsConnectorKind kind = 0; kind < CS_N_CONNECTOR_KINDS; kind++) {
    if (g_strcmp0 (cs_connector_kind_name (kind), words[0]) != 0)
      continue;
    if (cs_connector_is_keyed (&(CsConnector){ .kind = kind }) && words[1] == NULL)
      cs_window_ask_for_key (self, kind, replaces);
    else
      (replaces ? cs_edit_set_connector_kind : cs_edit_add_connector) (
        self->document, kind, words[1] != NULL ? (int) g_ascii_strtoll (words[1], NULL, 10) : 0);
  }
}

static GtkSpinButton *
get_spin_button (GtkGrid *grid, int axis, int row)
{
  return GTK_SPIN_BUTTON (gtk_grid_get_child_at (grid, row + 1, axis + 1));
}

static void
on_repeat_answer (GtkWindow *window, CsAnswer answer, gpointer grid)
{
  guint counts[3];
  CsVec3 steps = { 0 };

  for (int axis = 0; axis < 3; axis++) {
    gtk_spin_button_update (get_spin_button (grid, axis, 0));
    gtk_spin_button_update (get_spin_button (grid, axis, 1));
    counts[axis] = (guint) gtk_spin_button_get_value_as_int (get_spin_button (grid, axis, 0));
    steps = cs_vec3_with (steps, axis, (float) gtk_spin_button_get_value (get_spin_button (grid, axis, 1)));
  }
  if (answer == CS_ANSWER_YES && cs_edit_can_change_selected_connector (CS_WINDOW (window)->document))
    cs_edit_repeat_connectors (CS_WINDOW (window)->document, counts, steps);
}

static void
repeat_connectors (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  static const char *const letters[] = { "X", "Y", "Z" };
  const char *const headings[] = { _ ("How many"), _ ("LDU apart") };
  GtkWidget *grid =
    g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "halign", GTK_ALIGN_CENTER, NULL);

  for (int row = 0; row < 2; row++) {
    gtk_grid_attach (GTK_GRID (grid), gtk_label_new (headings[row]), row + 1, 0, 1, 1);
    for (int axis = 0; axis < 3; axis++) {
      GtkWidget *button = row == 0 ? gtk_spin_button_new_with_range (1, MAX_REPEATS, 1)
                                   : gtk_spin_button_new_with_range (-1000, 1000, 0.5);
      g_autofree char *name = g_strjoin (" ", headings[row], letters[axis], NULL);

      cs_spin_button_use_point (GTK_SPIN_BUTTON (button));
      gtk_spin_button_set_value (GTK_SPIN_BUTTON (button), row == 0 ? 1.0 + (axis == 0) : 2 * CS_HALF_STUD);
      cs_widget_set_label (button, name);
      gtk_grid_attach (GTK_GRID (grid), button, row + 1, axis + 1, 1, 1);
      if (row == 0)
        gtk_grid_attach (GTK_GRID (grid), gtk_label_new (letters[axis]), 0, axis + 1, 1, 1);
    }
  }
  cs_ask_with_widget (user_data,
                      (CsQuestion){ _ ("Repeat Connectors"),
                                    _ ("Makes a row or a grid of the selected ones."), _ ("_Repeat"), NULL,
                                    CS_ANSWER_CANCEL },
                      grid, on_repeat_answer);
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
    { .name = "add-connector", .activate = choose_kind, .parameter_type = "s" },
    { .name = "set-connector-kind", .activate = choose_kind, .parameter_type = "s" },
    { .name = "repeat-connectors", .activate = repeat_connectors },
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
  cs_action_map_enable (map, "set-connector-kind", cs_edit_can_change_selected_connector (self->document));
  cs_action_map_enable (map, "repeat-connectors", cs_edit_can_change_selected_connector (self->document));
  cs_action_map_enable (map, "delete-connectors", cs_edit_can_change_selected_connector (self->document));
  cs_action_map_enable (map, "step-join", probe != NULL && cs_analysis_get_actor (probe, 1)->is_part);
  cs_action_map_enable (map, "install", part != NULL && cs_actor_get_geometry_file (part) != NULL);
}
