/* Importing a mesh, and the actions of the guide that gets a part ready for Studio. */
#include "importers/catalog/generate.h"
#include "importers/conn/conn.h"
#include "importers/conversion/mesh-part.h"
#include "importers/parts/connectors.h"
#include "src/commands/connector-commands.h"
#include "src/commands/shape-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/dialogs/import-window.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static GtkStackPage *
get_page (CsWindow *self)
{
  return gtk_stack_get_page (self->panel_stack, GTK_WIDGET (self->guide));
}

static void
show_guide (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsWindow *self = user_data;

  gtk_stack_page_set_visible (get_page (self), TRUE);
  cs_window_show_view (self);
  cs_window_show_page (self, self->guide);
  g_action_group_activate_action (cs_viewport_get_actions (self->viewport), "show-connectors", NULL);
}

static void
open_guided (CsWindow *self, const char *path)
{
  g_free (self->to_guide);
  self->to_guide = g_strdup (path);
  cs_window_open (self, CS_TARGET_FILE, path);
}

void
cs_window_follow_guide (CsWindow *self, gboolean fresh)
{
  const char *path = cs_document_get_analysis (self->document)->scene->file;
  g_autofree char *wanted = g_steal_pointer (&self->to_guide);

  if (!cs_guide_suits (self->document))
    gtk_stack_page_set_visible (get_page (self), FALSE);
  else if (wanted != NULL)
    show_guide (NULL, NULL, self);
  if (fresh && path != NULL && cs_path_is_importable (path)) {
    cs_messenger_show (self->messenger, CS_MESSAGE_DONE, _ ("It is open as a game's mesh, in metres."));
    cs_messenger_add_button (self->messenger, _ ("_Make a Part of It"), "win.import-open");
  }
}

void
cs_window_import_mesh (CsWindow *self, const char *path)
{
  g_autofree char *absolute =
    g_str_has_prefix (path, CS_RESOURCE_SCHEME) ? g_strdup (path) : g_canonicalize_filename (path, NULL);
  CsImportWindow *dialog = cs_import_window_new (GTK_WINDOW (self), self->jobs, absolute);

  g_signal_connect_object (dialog, "imported", G_CALLBACK (open_guided), self, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_chosen (GtkWindow *window, const char *path, gpointer data)
{
  if (path != NULL)
    (cs_path_is_importable (path) ? cs_window_import_mesh : open_guided) (CS_WINDOW (window), path);
}

static void
choose_mesh (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  GtkFileChooser *chooser = cs_choose (user_data, _ ("Choose a Mesh or a Part"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                       _ ("_Open"), on_chosen, NULL, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) suffixes = NULL;

  g_strv_builder_addv (builder, (const char **) cs_mesh_part_suffixes);
  g_strv_builder_add_many (builder, ".dat", ".part", NULL);
  suffixes = g_strv_builder_end (builder);
  cs_chooser_add_filter (chooser, _ ("Meshes and parts"), (const char *const *) suffixes);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
import_sample (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_window_import_mesh (user_data, CS_SAMPLE_PATH "/sensor-mount.stl");
}

static void
import_open (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const char *path = cs_document_get_analysis (CS_WINDOW (user_data)->document)->scene->file;

  if (path != NULL)
    cs_window_import_mesh (user_data, path);
}

static CsAttachmentKind
get_kind (GVariant *parameter)
{
  return g_str_equal (g_variant_get_string (parameter, NULL), "collider") ? CS_ATTACHMENT_COLLIDER
                                                                          : CS_ATTACHMENT_CONNECTORS;
}

static void
edit_kind (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_inspector_show_kind (CS_WINDOW (user_data)->inspector, get_kind (parameter));
  g_action_group_activate_action (user_data, "inspect", NULL);
}

typedef struct {
  CsLibraryIndex *index;
  CsScene *scene;
  CsAttachmentKind kind;
  CsAttachment *made;
} Making;

static void
free_making (gpointer data)
{
  g_autofree Making *making = data;

  cs_library_index_unref (making->index);
  cs_scene_unref (making->scene);
  g_clear_pointer (&making->made, cs_attachment_unref);
}

/* Connectors that Part Designer wrote into the part are kept. */
static void
run_making (gpointer data, CsWork work)
{
  Making *making = data;
  const CsActor *part = cs_scene_get_actor (making->scene, 0);
  g_autoptr (GArray) connectors = g_array_new (FALSE, FALSE, sizeof (CsConnector));

  if (making->kind == CS_ATTACHMENT_COLLIDER) {
    making->made = cs_generate_attachment (making->index, part, (CsRecipe){ making->kind, CS_FIT_DEFAULTS },
                                           work.progress);
    return;
  }
  for (guint i = 0; i < cs_connector_set_get_all (part->connectors).len; i++) {
    if (part->connectors->items[i].source == CS_SOURCE_STUDIO)
      g_array_append_val (connectors, part->connectors->items[i]);
  }
  cs_connectors_complete (connectors, part->mesh);
  making->made = &cs_connector_set_new_filled (connectors)->base;
}

static void
finish_making (gpointer window, CsJob *job, gpointer data)
{
  CsWindow *self = window;
  const Making *making = data;
  const CsActor *part = !self->closed && !cs_job_is_cancelled (job) ? cs_window_get_generable (self) : NULL;
  g_autofree char *loss = NULL;

  if (part == NULL ||
      cs_mesh_hash_shape (part->mesh) != cs_mesh_hash_shape (cs_scene_get_actor (making->scene, 0)->mesh))
    return;
  if (making->kind == CS_ATTACHMENT_CONNECTORS) {
    loss = cs_conn_describe_loss (NULL, (const CsConnectorSet *) making->made);
    cs_edit_replace_connectors (self->document,
                                cs_connector_set_get_all ((const CsConnectorSet *) making->made),
                                _ ("Generate Connectors"));
  } else if (cs_attachment_count_items (making->made) > 0) {
    cs_edit_use_generated (self->document, (const CsColliderDesc *) making->made);
  } else {
    loss = g_strdup (_ ("The part's faces enclose no plastic to put a box in."));
  }
  if (loss != NULL)
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, loss);
}

static void
make (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  static const CsJobFuncs funcs = { run_making, finish_making, free_making };
  CsWindow *self = user_data;
  Making making = { cs_library_index_ref (cs_loader_get_index (cs_document_get_loader (self->document))),
                    cs_scene_ref (cs_document_get_analysis (self->document)->scene), get_kind (parameter),
                    NULL };

  cs_job_start (self->jobs,
                making.kind == CS_ATTACHMENT_COLLIDER ? _ ("Generate Collider") : _ ("Finding connectors"),
                &funcs, self, g_memdup2 (&making, sizeof making));
}

void
cs_window_add_guide_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {
    { .name = "guide", .activate = show_guide },
    { .name = "import-mesh", .activate = choose_mesh },
    { .name = "sample-mesh", .activate = import_sample },
    { .name = "import-open", .activate = import_open },
    { .name = "edit-kind", .activate = edit_kind, .parameter_type = "s" },
    { .name = "make", .activate = make, .parameter_type = "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

void
cs_window_update_guide_actions (CsWindow *self)
{
  cs_action_map_enable (G_ACTION_MAP (self), "guide", cs_guide_suits (self->document));
  cs_action_map_enable (G_ACTION_MAP (self), "make",
                        cs_guide_suits (self->document) && cs_edit_can_change_connectors (self->document));
}
