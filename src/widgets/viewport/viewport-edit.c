/* The viewport while the inspector is open: its tools, their snapping, and a selection of several. */
#include "src/commands/shape-commands.h"
#include "src/commands/volume-commands.h"
#include "src/paint/volume-marks.h"
#include "src/widgets/viewport/viewport-private.h"

#include <glib/gi18n-lib.h>

/* Lengths are shares of a new shape's size, which gives 0.5 LDU or 0.05 m for the usual one. */
static const struct {
  float length;
  float degrees;
} snaps[] = { { 0, 0 }, { 0.02f, 1 }, { 0.1f, 15 }, { 0.2f, 45 }, { 2, 90 } };

static void
apply_snap (CsViewport *self)
{
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self->actions), "snap");
  guint choice = g_variant_get_uint32 (state);

  if (analysis != NULL && choice < G_N_ELEMENTS (snaps))
    cs_handle_layer_set_snap (self->handles, snaps[choice].length * analysis->scene->caps.units.shape_size,
                              snaps[choice].degrees);
}

static void
change_snap (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  g_simple_action_set_state (action, state);
  apply_snap (user_data);
}

static void
list_snaps (CsViewport *self)
{
  CsUnits units = cs_document_get_analysis (self->document)->scene->caps.units;

  if (g_strcmp0 (units.name, self->snap_units) == 0)
    return;
  self->snap_units = units.name;
  g_menu_remove_all (self->snap_menu);
  for (guint i = 0; i < G_N_ELEMENTS (snaps); i++) {
    g_autofree char *label =
      g_strdup_printf ("%g %s · %.0f°", snaps[i].length * units.shape_size, units.name, snaps[i].degrees);
    g_autoptr (GMenuItem) item = g_menu_item_new (i > 0 ? label : _ ("Off"), NULL);

    g_menu_item_set_action_and_target (item, "view.snap", "u", i);
    g_menu_append_item (self->snap_menu, item);
  }
  apply_snap (self);
}

static void
change_tool (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  const CsViewport *self = user_data;
  const char *name = g_variant_get_string (state, NULL);

  g_simple_action_set_state (action, state);
  cs_handle_layer_set_tool (self->handles, g_str_equal (name, "move")     ? CS_TOOL_MOVE
                                           : g_str_equal (name, "rotate") ? CS_TOOL_ROTATE
                                                                          : CS_TOOL_RESIZE);
}

void
cs_viewport_add_editing (CsViewport *self)
{
  static const GActionEntry entries[] = {
    { .name = "tool", .parameter_type = "s", .state = "'move'", .change_state = change_tool },
    { .name = "snap", .parameter_type = "u", .state = "uint32 2", .change_state = change_snap },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries), self);
  cs_handle_layer_attach (self->handles, self->view, self->document);

  g_signal_connect_object (self->document, "loaded", G_CALLBACK (list_snaps), self, G_CONNECT_SWAPPED);
}

void
cs_viewport_mark_selected (CsViewport *self, CsPicture *picture)
{
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (self->document));
  guint plane = cs_selection_get_plane (cs_document_get_selection (self->document));

  self->marks_several = selected->len > 1 || plane != CS_NO_INDEX;
  if (plane != CS_NO_INDEX && self->view_options.mode != CS_VIEW_BSP)
    cs_picture_add_face (picture,
                         &cs_selection_get_volume (cs_document_get_selection (self->document))->convex, plane,
                         self->view_options.theme.selection);
  for (guint i = 0; i + 1 < selected->len; i++) {
    CsTransform frame;

    if (cs_analysis_get_selection_frame (cs_document_get_analysis (self->document),
                                         g_array_index (selected, CsElement, i), &frame))
      cs_picture_add_mark (picture, &frame, self->view_options.theme.selection);
  }
}
