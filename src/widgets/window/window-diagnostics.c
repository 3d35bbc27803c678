/* What the window does for a diagnostic: selecting, locating and repairing what is at fault. */
#include "src/commands/edit.h"
#include "src/commands/shape-commands.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static float
measure_actor (const CsAnalysis *analysis, guint actor)
{
  return cs_vec3_length (cs_aabb_half (cs_actor_bounds (cs_analysis_get_actor (analysis, actor))));
}

/* A clash in a model is about parts and not their boxes, and is found where the smaller of the two is. A
 * false alarm is about one box. */
static void
select_culprit (CsWindow *self, const CsDiagnostic *diagnostic)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  CsElement element = diagnostic->element;
  guint partner = diagnostic->other_actor;

  if (partner != CS_NO_INDEX && diagnostic->code != CS_CODE_FALSE_ALARM &&
      cs_scene_has (analysis->scene, CS_TRAIT_MANY_PARTS)) {
    gboolean swaps = measure_actor (analysis, partner) < measure_actor (analysis, element.actor);

    element = cs_element_for_actor (swaps ? partner : element.actor);
    partner = swaps ? diagnostic->element.actor : partner;
  }
  cs_window_show_view (self);
  cs_selection_set (cs_document_get_selection (self->document), element);
  cs_viewport_reveal_selection (self->viewport, partner);
  if (element.kind == CS_ATTACHMENT_CONNECTORS || diagnostic->code == CS_CODE_SOCKET_BLOCKED)
    g_action_group_activate_action (cs_viewport_get_actions (self->viewport), "show-connectors", NULL);
}

static void
read_with_option (CsWindow *self, const char *name)
{
  if (cs_document_is_modified (self->document))
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR,
                       _ ("Save or undo your edits first, since this reads the file again."));
  else
    cs_loader_read_with_option (cs_document_get_loader (self->document), name);
}

static void
generate_for (CsWindow *self, guint actor, CsAttachmentKind kind)
{
  cs_selection_set (cs_document_get_selection (self->document), cs_element_for_actor (actor));
  if (cs_window_get_generable (self) != NULL)
    cs_window_generate (self, kind, NULL);
}

static void
repair (CsWindow *self, const CsDiagnostic *diagnostic)
{
  const CsScene *scene = cs_document_get_analysis (self->document)->scene;
  const char *lock = diagnostic->element.actor < scene->actors.len
                       ? cs_edit_explain_lock (self->document, diagnostic->element.actor)
                       : NULL;

  if (diagnostic->read_option != NULL) {
    read_with_option (self, diagnostic->read_option);
    return;
  }
  if (diagnostic->element.actor >= scene->actors.len)
    return;
  if (diagnostic->repair == CS_REPAIR_GENERATE || diagnostic->repair == CS_REPAIR_GENERATE_CONNECTORS) {
    generate_for (self, diagnostic->element.actor,
                  diagnostic->repair == CS_REPAIR_GENERATE ? CS_ATTACHMENT_COLLIDER
                                                           : CS_ATTACHMENT_CONNECTORS);
  } else if (lock != NULL) {
    cs_messenger_show (self->messenger, CS_MESSAGE_ERROR, lock);
  } else {
    cs_edit_repair (self->document, diagnostic->element, diagnostic->repair);
  }
}

void
cs_window_locate (CsWindow *self, const char *part, const char *path)
{
  const char *listed =
    cs_catalog_find_game_file (cs_library_manager_get_catalog (self->libraries)->catalog, path);

  cs_window_show_page (self, self->browser);
  cs_browser_locate (self->browser, listed != NULL ? listed : part, path);
}

void
cs_window_open_part_of (CsWindow *self, guint actor)
{
  const CsActor *part = cs_analysis_get_actor (cs_document_get_analysis (self->document), actor);
  const CsAsset *listed = cs_library_index_find_partner (
    cs_loader_get_index (cs_document_get_loader (self->document)), part->name, ".dat");
  const char *file = cs_actor_get_geometry_file (part);

  if (file != NULL && (listed == NULL || !g_str_equal (listed->path, file)))
    cs_window_open (self, CS_TARGET_FILE, file);
  else
    cs_window_open (self, CS_TARGET_PART, part->name);
}

void
cs_window_on_requested (CsWindow *self, CsDiagnostic *diagnostic, CsDiagnosticRequest request,
                        gboolean from_library)
{
  if (diagnostic->finding != CS_NO_INDEX && cs_window_handle_finding (self, diagnostic, request))
    return;
  if (request == CS_REQUEST_LOCATE) {
    cs_window_locate (self, diagnostic->actor_name,
                      diagnostic->asset != NULL ? diagnostic->asset : diagnostic->file);
  } else if (from_library) {
    g_clear_pointer (&self->to_select, cs_diagnostic_unref);
    self->to_select = cs_diagnostic_ref (diagnostic);
    self->to_repair = request == CS_REQUEST_REPAIR;
    cs_navigator_open (self->navigator, (CsTarget){ .kind = CS_TARGET_PART, .name = diagnostic->actor_name },
                       request == CS_REQUEST_STEP);
  } else if (request == CS_REQUEST_REPAIR) {
    repair (self, diagnostic);
  } else if (request == CS_REQUEST_GENERATE) {
    generate_for (self, diagnostic->element.actor, CS_ATTACHMENT_COLLIDER);
  } else if (request == CS_REQUEST_OPEN_PART) {
    cs_window_open_part_of (self, diagnostic->element.actor);
  } else {
    select_culprit (self, diagnostic);
    if (request == CS_REQUEST_ISOLATE)
      g_action_group_change_action_state (cs_viewport_get_actions (self->viewport), "isolate",
                                          g_variant_new_boolean (TRUE));
  }
}

void
cs_window_finish_request (CsWindow *self)
{
  g_autoptr (CsDiagnostic) diagnostic = g_steal_pointer (&self->to_select);

  if (diagnostic == NULL ||
      g_strcmp0 (diagnostic->actor_name, cs_loader_get_part (cs_document_get_loader (self->document))) != 0)
    return;
  select_culprit (self, diagnostic);
  if (self->to_repair)
    repair (self, diagnostic);
}
