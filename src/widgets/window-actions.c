#include "src/widgets/util.h"
#include "src/widgets/window-private.h"

#include <glib/gi18n-lib.h>

static void
on_chooser_response (CsWindow *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser)) : NULL;

  if (file != NULL && g_file_peek_path (file) == NULL)
    cs_window_show_message (self, CS_MESSAGE_ERROR, _ ("Only places on this computer can be used."));
  else if (file != NULL)
    self->on_chosen (self, g_file_peek_path (file));
  g_clear_pointer (&self->export, cs_export_unref);
}

GtkFileChooser *
cs_window_choose (CsWindow *self, const char *title, GtkFileChooserAction action, const char *accept,
                  CsChosenFunc on_chosen)
{
  g_clear_object (&self->chooser);
  self->chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (self), action, accept, NULL);
  self->on_chosen = on_chosen;
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_chooser_response), self);
  return GTK_FILE_CHOOSER (self->chooser);
}

static void
open_path (CsWindow *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  cs_window_open_file (self, file);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *const *suffixes)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  for (; *suffixes != NULL; suffixes++)
    gtk_file_filter_add_suffix (filter, *suffixes + 1);
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
open_file (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  GtkFileChooser *chooser =
    cs_window_choose (user_data, _ ("Open File"), GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Open"), open_path);
  g_auto (GStrv) suffixes = cs_format_list_readable ();

  add_filter (chooser, _ ("Parts, colliders and models"), (const char *const *) suffixes);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
add_folder (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  GtkFileChooser *chooser = cs_window_choose (user_data, _ ("Choose a Studio or LDraw Folder"),
                                              GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Add"), open_path);

  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
add_zip (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  GtkFileChooser *chooser = cs_window_choose (user_data, _ ("Choose a Zipped Library"),
                                              GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Add"), open_path);

  add_filter (chooser, _ ("Zip files"), (const char *[]){ ".zip", NULL });
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
reload (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_collection_refresh (CS_WINDOW (user_data)->collection);
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsWindow *self = user_data;

  gtk_stack_set_visible_child (self->side_stack, GTK_WIDGET (self->browser));
  cs_browser_focus_search (self->browser);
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
export_preview (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_export_preview (user_data, CS_EXPORT_PLAIN);
}

static void
export_overlay (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_export_preview (user_data, CS_EXPORT_OVERLAY);
}

static void
export_picture (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_export_picture (user_data);
}

static void
export_selected (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_export_selected (user_data);
}

static void
show_error (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_show_message (user_data, CS_MESSAGE_ERROR, g_variant_get_string (parameter, NULL));
}

void
cs_window_add_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "open", .activate = open_file },
    { .name = "add-folder", .activate = add_folder },
    { .name = "add-zip", .activate = add_zip },
    { .name = "reload", .activate = reload },
    { .name = "search", .activate = search },
    { .name = "probe", .state = "false", .change_state = change_probe },
    { .name = "end-probe", .activate = end_probe },
    { .name = "export-preview", .activate = export_preview },
    { .name = "export-overlay", .activate = export_overlay },
    { .name = "export-picture", .activate = export_picture },
    { .name = "export-selected", .activate = export_selected },
    { .name = "show-error", .activate = show_error, .parameter_type = "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

static gboolean
has_collider (const CsScene *scene)
{
  for (guint i = 0; i < scene->n_actors; i++) {
    if (scene->actors[i].collider != NULL)
      return TRUE;
  }
  return FALSE;
}

void
cs_window_update_actions (CsWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);
  const CsStage *stage = cs_document_get_stage (self->document);
  gboolean probing = cs_probe_get_stage (self->probe) != NULL;
  gboolean has_boxes = stage != NULL && !probing && has_collider (stage->scene);

  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, "probe")),
                             g_variant_new_boolean (probing));
  cs_action_map_enable (map, "probe", stage != NULL && stage->scene->kind != CS_SCENE_MODEL);

  cs_action_map_enable (map, "export-preview", has_boxes);
  cs_action_map_enable (map, "export-overlay", has_boxes);
  cs_action_map_enable (map, "export-picture",
                        stage != NULL && cs_gl_view_can_draw (cs_viewport_get_view (self->viewport)));
  cs_action_map_enable (map, "export-selected",
                        cs_part_list_get_first_selected (cs_browser_get_list (self->browser)) !=
                          GTK_INVALID_LIST_POSITION);
}
