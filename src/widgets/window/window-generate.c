/* Opening the windows that generate colliders or connectors, and compare colliders. */
#include "src/commands/connector-commands.h"
#include "src/commands/fit-command.h"
#include "src/commands/shape-commands.h"
#include "src/library/part-preview.h"
#include "src/widgets/dialogs/compare-window.h"
#include "src/widgets/dialogs/generator.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static void
on_saved (CsWindow *self, const CsSave *save)
{
  cs_saver_report (self->saver, save);
  if (save->write != NULL)
    cs_window_offer_undo (self, save->write);
}

static void
on_used (CsWindow *self, const CsAttachment *generated)
{
  if (cs_window_get_generable (self) == NULL)
    return;
  if (generated->kind == CS_ATTACHMENT_CONNECTORS)
    cs_edit_replace_connectors (self->document, cs_connector_set_get_all ((const CsConnectorSet *) generated),
                                _ ("Generate Connectors"));
  else
    cs_edit_use_generated (self->document, (const CsColliderDesc *) generated);
  cs_inspector_show_kind (self->inspector, generated->kind);
  g_action_group_activate_action (G_ACTION_GROUP (self), "inspect", NULL);
}

void
cs_window_generate (CsWindow *self, CsAttachmentKind kind, const char *const *parts)
{
  CsLibraryIndex *index = cs_library_manager_get_catalog (self->libraries)->catalog->index;
  g_autoptr (CsGeneration) generation =
    parts != NULL ? cs_generation_new (self->jobs, index, kind, parts)
                  : cs_generation_new_for_actor (self->jobs, index, kind, cs_window_get_generable (self));
  CsGenerator *generator;

  cs_generation_set_usage (generation, cs_part_list_get_usage (cs_browser_get_list (self->browser)));
  generator = cs_generator_new (GTK_WINDOW (self), self->jobs, index, generation);
  g_signal_connect_object (generator, "saved", G_CALLBACK (on_saved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (generator, "used", G_CALLBACK (on_used), self, G_CONNECT_SWAPPED);
  if (parts == NULL &&
      cs_edit_explain_lock (self->document,
                            cs_selection_get_subject (cs_document_get_selection (self->document))) == NULL)
    cs_generator_offer_use (generator, cs_document_is_modified (self->document));
  gtk_window_present (GTK_WINDOW (generator));
}

static void
on_mesh_fitted (GObject *document, GAsyncResult *result, gpointer window)
{
  g_autoptr (GError) error = NULL;

  /* The boxes are inside the mesh, which would hide them. */
  if (cs_edit_fit_mesh_finish (CS_DOCUMENT (document), result, &error))
    g_action_group_activate_action (cs_viewport_get_actions (CS_WINDOW (window)->viewport), "mode",
                                    g_variant_new_string ("collider"));
  cs_window_report_failure (window, error);
}

void
cs_window_fit_mesh (CsWindow *self)
{
  cs_edit_fit_mesh_async (self->document, self->cancellable, on_mesh_fitted, self);
}

void
cs_window_compare (CsWindow *self)
{
  const CsActor *actor = cs_window_get_generable (self);
  g_auto (GStrv) selected = cs_part_list_dup_selected (cs_browser_get_list (self->browser));
  g_autoptr (CsScene) open = actor != NULL ? cs_part_scene_new (actor, actor->collider) : NULL;
  gboolean has_two = g_strv_length (selected) > 1;
  const char *first = has_two || actor == NULL ? selected[0] : actor->name;

  if (first != NULL)
    gtk_window_present (GTK_WINDOW (cs_compare_window_new (
      GTK_WINDOW (self), self->jobs, cs_library_manager_get_catalog (self->libraries)->catalog->index, open,
      first, has_two ? selected[1] : NULL)));
}
