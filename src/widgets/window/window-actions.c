#include "src/commands/fit-command.h"
#include "src/widgets/common/util.h"
#include "src/widgets/dialogs/help.h"
#include "src/widgets/dialogs/preferences.h"
#include "src/widgets/dialogs/shortcuts.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static void
open_path (GtkWindow *window, const char *path, gpointer data)
{
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;

  if (file != NULL)
    cs_window_open_file (CS_WINDOW (window), file);
}

static void
open_file (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_choose_readable (user_data, _ ("Open File"), _ ("_Open"), open_path);
}

static void
add_folder (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_choose_library_folder (user_data, open_path);
}

static void
add_zip (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_choose_library_zip (user_data, open_path);
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;

  gtk_window_present (GTK_WINDOW (cs_preferences_new (GTK_WINDOW (self), self->libraries, self->jobs)));
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_shortcuts_show (user_data);
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_help_show (user_data);
}

static void
open_sample_model (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_open (user_data, CS_TARGET_FILE,
                  g_str_equal (g_action_get_name (G_ACTION (action)), "sample-model")
                    ? CS_SAMPLE_PATH "/gatehouse.mpd"
                    : CS_SAMPLE_PATH "/crane.ldr");
}

static void
open_part (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_open_part_of (
    user_data, cs_selection_get_main (cs_document_get_selection (CS_WINDOW (user_data)->document)).actor);
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;

  cs_library_manager_refresh_async (self->libraries, self->cancellable, cs_window_on_libraries_loaded, self);
}

/* The action's state follows the document, once that has loaded. */
static void
change_probe (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsWindow *self = user_data;
  gboolean wanted = g_variant_get_boolean (state);

  cs_document_set_probe (self->document, (CsProbeSpec){ wanted ? CS_PROBE_PART : CS_PROBE_NONE, NULL, 0 });
  if (wanted)
    gtk_widget_grab_focus (GTK_WIDGET (cs_viewport_get_view (self->viewport)));
}

static void
end_probe (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_action_group_change_action_state (user_data, "probe", g_variant_new_boolean (FALSE));
}

static void
generate (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;
  g_auto (GStrv) selected = cs_window_dup_selected_parts (self);
  CsAttachmentKind kind = g_str_equal (g_action_get_name (G_ACTION (action)), "generate")
                            ? CS_ATTACHMENT_COLLIDER
                            : CS_ATTACHMENT_CONNECTORS;

  if (kind == CS_ATTACHMENT_COLLIDER && cs_edit_can_fit_mesh (self->document))
    cs_window_fit_mesh (self);
  else if (selected != NULL)
    cs_window_generate (self, kind, (const char *const *) selected);
  else if (cs_window_get_generable (self) != NULL)
    cs_window_generate (self, kind, NULL);
}

static void
generate_listed (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_auto (GStrv) listed = cs_part_list_dup_generable (cs_browser_get_list (CS_WINDOW (user_data)->browser));

  if (*listed != NULL)
    cs_window_generate (user_data, CS_ATTACHMENT_COLLIDER, (const char *const *) listed);
}

static void
compare (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_compare (user_data);
}

static void
change_fill (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  g_simple_action_set_state (action, state);
  cs_loader_set_fills (cs_document_get_loader (CS_WINDOW (user_data)->document),
                       g_variant_get_boolean (state));
}

static void
show_error (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_messenger_show (CS_WINDOW (user_data)->messenger, CS_MESSAGE_ERROR,
                     g_variant_get_string (parameter, NULL));
}

void
cs_window_add_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "open", .activate = open_file },
    { .name = "add-folder", .activate = add_folder },
    { .name = "add-zip", .activate = add_zip },
    { .name = "preferences", .activate = show_preferences },
    { .name = "shortcuts", .activate = show_shortcuts },
    { .name = "help", .activate = show_help },
    { .name = "sample-model", .activate = open_sample_model },
    { .name = "sample-crane", .activate = open_sample_model },
    { .name = "open-part", .activate = open_part },
    { .name = "reload", .activate = reload },

    { .name = "probe", .state = "false", .change_state = change_probe },
    { .name = "end-probe", .activate = end_probe },
    { .name = "generate", .activate = generate },
    { .name = "generate-connectors", .activate = generate },
    { .name = "generate-listed", .activate = generate_listed },
    { .name = "compare", .activate = compare },
    { .name = "fill", .state = "true", .change_state = change_fill },
    { .name = "show-error", .activate = show_error, .parameter_type = "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  cs_window_add_pane_actions (self);
  cs_window_add_edit_actions (self);
  cs_window_add_fix_action (self);
  cs_window_add_connector_actions (self);
  cs_window_add_guide_actions (self);
  cs_window_add_borrow_actions (self);
  cs_window_add_install_actions (self);
  cs_window_add_level_actions (self);
  cs_window_add_object_actions (self);
  cs_window_add_recent_actions (self);
}

void
cs_window_update_actions (CsWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  gboolean probing = cs_probe_get_analysis (self->probe) != NULL;
  gboolean has_selected = cs_part_list_has_selected_part (cs_browser_get_list (self->browser));

  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, "probe")),
                             g_variant_new_boolean (probing));
  cs_action_map_enable (map, "probe",
                        probing || (analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_CAN_PROBE)));
  cs_window_update_edit_actions (self);
  cs_window_update_connector_actions (self);
  cs_window_update_guide_actions (self);
  cs_window_update_borrow_actions (self);
  cs_window_update_level_actions (self);
  cs_window_update_object_actions (self);
  cs_exporter_update_actions (self->exporter);
  cs_action_map_enable (map, "generate",
                        has_selected || cs_edit_can_fit_mesh (self->document) ||
                          cs_window_get_generable (self) != NULL);
  cs_action_map_enable (map, "generate-connectors", has_selected || cs_window_get_generable (self) != NULL);
  cs_action_map_enable (map, "revert", has_selected || cs_window_get_generable (self) != NULL);
  cs_action_map_enable (map, "compare", has_selected || cs_window_get_generable (self) != NULL);
  cs_action_map_enable (map, "open-part",
                        cs_window_get_generable (self) != NULL && analysis != NULL &&
                          cs_scene_has (analysis->scene, CS_TRAIT_MANY_PARTS));
}
