/* The actions that only a game's scene has. */
#include "src/commands/actor-commands.h"
#include "src/commands/mesh-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

#define SHOWCASE "resource://" CS_RESOURCE ("collider_diagnostics_showcase.scn.ron")

static void
open_showcase (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_open (user_data, CS_TARGET_FILE, SHOWCASE);
}

static void
add_actor (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsWindow *self = user_data;
  CsVec3 middle = cs_gl_view_get_camera (cs_viewport_get_view (self->viewport)).target;

  cs_edit_add_actor (self->document, cs_vec3 (roundf (middle.x), roundf (middle.y), roundf (middle.z)));
}

static void
duplicate_actors (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_duplicate_actors (CS_WINDOW (user_data)->document);
}

static void
delete_actors (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_delete_actors (CS_WINDOW (user_data)->document);
}

/* It stays enabled when something is lacking, so that it can say what. */
static void
drop (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;
  g_autofree char *message = cs_edit_explain_drop (self->document);
  g_autoptr (CsScene) before = cs_scene_ref (cs_document_get_analysis (self->document)->scene);
  guint n_stranded = message == NULL ? cs_edit_drop (self->document) : 0;

  if (message == NULL && n_stranded == 0 && cs_document_get_analysis (self->document)->scene == before)
    cs_messenger_show (self->messenger, CS_MESSAGE_DONE,
                       _ ("The selection already rests on a collider, or overlaps one."));

  if (n_stranded > 0)
    message =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u actor has nothing solid below it, and stays.",
                                    "%u actors have nothing solid below them, and stay.", n_stranded),
                       n_stranded);
  if (message != NULL)
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, message);
}

static void
on_mesh_added (GObject *document, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;

  cs_edit_add_mesh_source_finish (CS_DOCUMENT (document), result, &error);
  cs_window_report_failure (window, error);
}

static void
on_mesh_chosen (GtkWindow *window, const char *path, gpointer data)
{
  if (path != NULL)
    cs_edit_add_mesh_source_async (CS_WINDOW (window)->document, path, CS_WINDOW (window)->cancellable,
                                   on_mesh_added, window);
}

static void
choose_mesh (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  GtkFileChooser *chooser = cs_choose (user_data, _ ("Choose a Mesh"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                       _ ("_Add"), on_mesh_chosen, NULL, NULL);
  g_auto (GStrv) suffixes = cs_format_list_readable ();
  g_autoptr (GPtrArray) meshes = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (char **suffix = suffixes; *suffix != NULL; suffix++) {
    g_autofree char *name = g_strconcat ("mesh", *suffix, NULL);

    if (cs_path_has_format (name, CS_FORMAT_MESH))
      g_ptr_array_add (meshes, *suffix);
  }
  cs_chooser_add_filter (chooser, _ ("Meshes"), (const char *const *) meshes->pdata);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
remove_source (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_remove_mesh_source (CS_WINDOW (user_data)->document, g_variant_get_uint32 (parameter));
}

static void
locate (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_locate (user_data, NULL, g_variant_get_bytestring (parameter));
}

void
cs_window_add_level_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "showcase", .activate = open_showcase },
    { .name = "add-actor", .activate = add_actor },
    { .name = "duplicate-actors", .activate = duplicate_actors },
    { .name = "delete-actors", .activate = delete_actors },
    { .name = "drop", .activate = drop },
    { .name = "choose-mesh", .activate = choose_mesh },
    { .name = "remove-source", .activate = remove_source, .parameter_type = "u" },
    { .name = "locate", .activate = locate, .parameter_type = "ay" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

void
cs_window_update_level_actions (CsWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  gboolean is_level = analysis != NULL && cs_scene_has (analysis->scene, CS_TRAIT_ENTITIES) &&
                      !analysis->scene->unreadable && !cs_scene_has (analysis->scene, CS_TRAIT_VOLUMES);
  gboolean can_add = is_level && analysis->scene->caps.stores & CS_STORES_ACTORS;
  gboolean has_selected = cs_selection_get_elements (cs_document_get_selection (self->document))->len > 0;

  cs_action_map_enable (map, "add-actor", can_add);
  cs_action_map_enable (map, "duplicate-actors", can_add && has_selected);
  cs_action_map_enable (map, "delete-actors", can_add && has_selected);
  cs_action_map_enable (map, "drop", is_level);
}
