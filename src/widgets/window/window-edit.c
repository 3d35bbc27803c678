/* The actions that change the document. */
#include "src/commands/actor-commands.h"
#include "src/commands/connector-commands.h"
#include "src/commands/model-commands.h"
#include "src/commands/shape-commands.h"
#include "src/commands/volume-commands.h"
#include "src/widgets/common/util.h"
#include "src/widgets/window/window-private.h"

#include <glib/gi18n-lib.h>

static const char *const shape_actions[] = { [CS_SHAPE_BOX] = "make-box",
                                             [CS_SHAPE_SPHERE] = "make-sphere",
                                             [CS_SHAPE_CAPSULE] = "make-capsule",
                                             [CS_SHAPE_MESH] = "make-mesh" };
static const char *const body_actions[] = { "body-none", "body-static", "body-kinematic", "body-dynamic" };

static CsDocument *
document_of (gpointer window)
{
  return CS_WINDOW (window)->document;
}

static guint
find_name (GSimpleAction *action, const char *const *names)
{
  guint index = 0;

  while (g_strcmp0 (names[index], g_action_get_name (G_ACTION (action))) != 0)
    index++;
  return index;
}

/* In a level, keys act on the actors until one of their shapes is selected. */
static gboolean
means_actors (CsDocument *document)
{
  CsElement selection = cs_selection_get_main (cs_document_get_selection (document));

  return selection.actor != CS_NO_INDEX && cs_element_get_shape (selection) == CS_NO_INDEX &&
         cs_document_get_analysis (document)->scene->caps.stores & CS_STORES_ACTORS;
}

static void
undo (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_editor_take_step (cs_document_get_editor (document_of (user_data)), FALSE);
}

static void
redo (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_editor_take_step (cs_document_get_editor (document_of (user_data)), TRUE);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_saver_save (CS_WINDOW (user_data)->saver);
}

static void
add_shape (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_add_shape (document_of (user_data));
}

static void
duplicate_shapes (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_duplicate_shapes (document_of (user_data));
}

static void
delete_shapes (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_delete_shapes (document_of (user_data));
}

static void
duplicate (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsDocument *document = document_of (user_data);

  if (cs_edit_get_connector (document) != NULL)
    cs_edit_duplicate_connector (document);
  else if (means_actors (document))
    cs_edit_duplicate_actors (document);
  else
    cs_edit_duplicate_shapes (document);
}

static void
delete_part (CsWindow *self, guint actor)
{
  guint line = cs_analysis_get_actor (cs_document_get_analysis (self->document), actor)->line;
  g_autoptr (GArray) lines = cs_line_edits_new_one ((CsLineEdit){ line, TRUE, CS_TRANSFORM_IDENTITY });

  cs_window_change_lines (self, lines, _ ("Delete"));
}

static void
delete_selected (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsDocument *document = document_of (user_data);

  if (cs_selection_get_plane (cs_document_get_selection (document)) != CS_NO_INDEX)
    cs_edit_delete_plane (document);
  else if (cs_edit_get_connector (document) != NULL)
    cs_edit_delete_connectors (document);
  else if (cs_edit_get_movable_part (document) != CS_NO_INDEX)
    delete_part (user_data, cs_edit_get_movable_part (document));
  else if (means_actors (document))
    cs_edit_delete_actors (document);
  else
    cs_edit_delete_shapes (document);
}

static void
mirror (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_mirror_shapes (document_of (user_data),
                         CLAMP (*g_variant_get_string (parameter, NULL) - 'x', 0, 2));
}

static void
make_shape (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  cs_edit_convert_shape (document_of (user_data), find_name (action, shape_actions));
}

static void
reset_shape (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsDocument *document = document_of (user_data);
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (document));

  cs_edit_repair (document,
                  cs_element_for_shape (cs_selection_get_subject (cs_document_get_selection (document)),
                                        g_array_index (shapes, guint, 0)),
                  CS_REPAIR_RESET);
}

static void
set_body (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  CsDocument *document = document_of (user_data);

  cs_edit_set_body (document, cs_selection_get_subject (cs_document_get_selection (document)),
                    (CsBodyDesc){ .type = find_name (action, body_actions) });
}

void
cs_window_add_edit_actions (CsWindow *self)
{
  static const GActionEntry entries[] = {

    { .name = "undo", .activate = undo },
    { .name = "redo", .activate = redo },
    { .name = "save", .activate = save },
    { .name = "add-shape", .activate = add_shape },
    { .name = "duplicate-shapes", .activate = duplicate_shapes },
    { .name = "delete-shapes", .activate = delete_shapes },
    { .name = "duplicate", .activate = duplicate },
    { .name = "delete", .activate = delete_selected },
    { .name = "mirror", .activate = mirror, .parameter_type = "s" },
    { .name = "make-box", .activate = make_shape },
    { .name = "make-sphere", .activate = make_shape },
    { .name = "make-capsule", .activate = make_shape },
    { .name = "make-mesh", .activate = make_shape },
    { .name = "reset-shape", .activate = reset_shape },
    { .name = "body-none", .activate = set_body },
    { .name = "body-static", .activate = set_body },
    { .name = "body-kinematic", .activate = set_body },
    { .name = "body-dynamic", .activate = set_body },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

static void
update_history (CsWindow *self, gboolean is_inspecting)
{
  const char *undone = cs_editor_peek_step (cs_document_get_editor (self->document), FALSE),
             *redone = cs_editor_peek_step (cs_document_get_editor (self->document), TRUE);
  g_autofree char *undo_tip = g_strdup_printf (_ ("Undo %s (Ctrl+Z)"), undone != NULL ? undone : "");
  g_autofree char *redo_tip = g_strdup_printf (_ ("Redo %s (Ctrl+Shift+Z)"), redone != NULL ? redone : "");
  gboolean is_modified = cs_document_is_modified (self->document);

  cs_action_map_enable (G_ACTION_MAP (self), "undo", undone != NULL);
  cs_action_map_enable (G_ACTION_MAP (self), "redo", redone != NULL);
  cs_action_map_enable (G_ACTION_MAP (self), "save", is_modified);
  cs_widget_set_tooltip (self->undo_button, undone != NULL ? undo_tip : NULL);
  cs_widget_set_tooltip (self->redo_button, redone != NULL ? redo_tip : NULL);
  gtk_widget_set_visible (self->history_box,
                          is_inspecting || is_modified || undone != NULL || redone != NULL);
}

/* Outside the inspector, a stray key must not change a collider. */
void
cs_window_update_edit_actions (CsWindow *self)
{
  GActionMap *map = G_ACTION_MAP (self);
  guint subject = cs_selection_get_subject (cs_document_get_selection (self->document));
  gboolean is_inspecting = cs_window_is_inspecting (self);
  gboolean can_edit = subject != CS_NO_INDEX && cs_edit_explain_lock (self->document, subject) == NULL;
  CsStores stores = can_edit ? cs_document_get_analysis (self->document)->scene->caps.stores : 0;
  g_autoptr (GArray) shapes = cs_selection_list_shapes (cs_document_get_selection (self->document));
  gboolean has_shapes = can_edit && shapes->len > 0, has_one = has_shapes && shapes->len == 1;
  gboolean takes_keys =
    ((has_shapes || cs_edit_can_change_selected_connector (self->document)) && is_inspecting) ||
    means_actors (self->document);

  update_history (self, is_inspecting);
  cs_action_map_enable (map, "add-shape", (stores & (CS_STORES_BOX | CS_STORES_VOLUMES)) != 0);
  cs_action_map_enable (map, "duplicate-shapes", has_shapes);
  cs_action_map_enable (map, "delete-shapes", has_shapes);
  cs_action_map_enable (map, "mirror", has_shapes);
  cs_action_map_enable (map, "duplicate", takes_keys);
  cs_action_map_enable (map, "delete",
                        takes_keys || cs_edit_get_movable_part (self->document) != CS_NO_INDEX);
  cs_action_map_enable (map, "reset-shape", has_one);
  cs_action_map_enable (map, "make-box", has_one && stores & CS_STORES_BOX);
  cs_action_map_enable (map, "make-sphere", has_one && stores & CS_STORES_ROUND);
  cs_action_map_enable (map, "make-capsule", has_one && stores & CS_STORES_ROUND);
  cs_action_map_enable (map, "make-mesh", has_one && stores & CS_STORES_MESH);
  for (CsBodyType type = 0; type < G_N_ELEMENTS (body_actions); type++)
    cs_action_map_enable (map, body_actions[type],
                          (stores & (type == CS_BODY_KINEMATIC ? CS_STORES_KINEMATIC : CS_STORES_BODY)) != 0);
}
