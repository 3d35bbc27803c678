/* The actions that only a trackside object has. */
#include "collision/shapes/convex.h"
#include "importers/gpl/object-file.h"
#include "src/commands/volume-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static void
on_volumes_added (GObject *document, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;

  cs_edit_add_volumes_finish (CS_DOCUMENT (document), result, &error);
  cs_window_report_failure (window, error);
}

static void
add_volumes (CsWindow *self, const char *path)
{
  cs_edit_add_volumes_async (self->document, path, self->cancellable, on_volumes_added, self);
}

static void
add_hull (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  add_volumes (user_data, NULL);
}

static void
on_collider_chosen (GtkWindow *window, const char *path, gpointer data)
{
  if (path != NULL)
    add_volumes (CS_WINDOW (window), path);
}

static void
add_boxes (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_choose_readable (user_data, _ ("Choose a Collider or a Scene"), _ ("_Add"), on_collider_chosen);
}

static void
add_plane (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_add_plane (CS_WINDOW (user_data)->document);
}

static void
delete_plane (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_delete_plane (CS_WINDOW (user_data)->document);
}

static void
change_auto_planes (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsWindow *self = user_data;

  if (cs_document_is_modified (self->document)) {
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR,
                       _ ("Save or undo your edits before the tree is built again."));
    return;
  }
  g_simple_action_set_state (action, state);
  cs_loader_set_option (cs_document_get_loader (self->document), CS_GPL_MANUAL_PLANES,
                        !g_variant_get_boolean (state));
}

void
cs_window_add_object_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "add-hull", .activate = add_hull },
    { .name = "add-boxes", .activate = add_boxes },
    { .name = "add-plane", .activate = add_plane },
    { .name = "delete-plane", .activate = delete_plane },
    { .name = "auto-planes", .state = "true", .change_state = change_auto_planes },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

void
cs_window_update_object_actions (CsWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  gboolean can_edit = analysis != NULL && analysis->scene->caps.stores & CS_STORES_VOLUMES;
  const CsShape *volume =
    can_edit ? cs_selection_get_volume (cs_document_get_selection (self->document)) : NULL;

  cs_action_map_enable (map, "add-hull", can_edit);
  cs_action_map_enable (map, "add-boxes", can_edit);
  cs_action_map_enable (map, "add-plane", volume != NULL && volume->convex.n_planes < CS_MAX_PLANES);
  cs_action_map_enable (map, "delete-plane",
                        can_edit &&
                          cs_selection_get_plane (cs_document_get_selection (self->document)) != CS_NO_INDEX);
}
