#include "src/widgets/viewport/viewport-private.h"

static void
change_mode (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;
  CsViewMode mode;

  if (!cs_view_mode_parse (g_variant_get_string (state, NULL), &mode) ||
      (mode == CS_VIEW_FIT && !(self->traits & CS_TRAIT_SINGLE_PART)) ||
      (mode == CS_VIEW_BSP && !gtk_widget_get_visible (self->bsp_button)))
    return;
  self->view_options.mode = mode;
  g_simple_action_set_state (action, state);
  cs_viewport_repaint (self);
}

static void
change_grid (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.grid = g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

static void
change_connectors (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.connectors = g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

static void
show_connectors (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_action_group_change_action_state (G_ACTION_GROUP (CS_VIEWPORT (user_data)->actions), "connectors",
                                      g_variant_new_boolean (TRUE));
}

static void
change_orthographic (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  const CsViewport *self = user_data;
  CsCamera camera = cs_gl_view_get_camera (self->view);

  g_simple_action_set_state (action, state);
  camera.orthographic = g_variant_get_boolean (state);
  cs_gl_view_set_camera (self->view, camera, FALSE);
}

static void
change_section (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;
  CsCamera camera = cs_gl_view_get_camera (self->view);

  g_simple_action_set_state (action, state);
  gtk_widget_set_visible (GTK_WIDGET (self->section_bar), g_variant_get_boolean (state));
  cs_section_bar_face (self->section_bar, cs_camera_pose (&camera).axes[2]);
  self->view_options.has_section = cs_gl_view_edit_frame (self->view)->has_section =
    g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

/* With nothing selected, what is isolated is framed. */
static void
frame_selection (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsViewport *self = user_data;
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  CsElement selection = cs_selection_get_main (cs_document_get_selection (self->document));
  const GArray *selected = cs_selection_get_elements (cs_document_get_selection (self->document));
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (CsAabb));
  CsAabb bounds;

  if (analysis == NULL)
    return;
  bounds = cs_analysis_selection_bounds (analysis, selection);
  if (self->view_options.is_exploded && cs_gl_view_get_frame (self->view)->has_selection)
    bounds = cs_aabb_around (cs_gl_view_get_frame (self->view)->selection.origin, cs_aabb_half (bounds));
  for (guint i = 0; i + 1 < selected->len; i++)
    bounds =
      cs_aabb_union (bounds, cs_analysis_selection_bounds (analysis, g_array_index (selected, CsElement, i)));
  if (self->view_options.isolated[1] != CS_NO_INDEX && selection.actor == CS_NO_INDEX)
    bounds = cs_aabb_union (
      cs_analysis_selection_bounds (analysis, cs_element_for_actor (self->view_options.isolated[0])),
      cs_analysis_selection_bounds (analysis, cs_element_for_actor (self->view_options.isolated[1])));
  else if (selection.actor == CS_NO_INDEX && self->view_options.isolating)
    bounds = cs_analysis_selection_bounds (analysis, cs_element_for_actor (self->view_options.isolated[0]));
  if (self->view_options.finding > 0)
    bounds = cs_gl_view_get_frame (self->view)->focus;

  /* A part in a model is shown with some of what it meets. */
  if (self->view_options.focusing)
    bounds = cs_aabb_grow (bounds, analysis->scene->caps.units.grid);
  g_array_append_val (boxes, bounds);
  cs_gl_view_frame_bounds (self->view, boxes, TRUE);
}

static void
frame_all (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsViewport *self = user_data;
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);

  g_autoptr (GArray) extents =
    analysis != NULL ? cs_view_options_list_extents (&self->view_options, analysis) : NULL;

  if (self->view_options.isolating)
    frame_selection (action, parameter, user_data);
  else if (extents != NULL)
    cs_gl_view_frame_bounds (self->view, extents, TRUE);
}

static void
change_stress (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.by_stress = g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

static void
change_xray (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.is_xray = g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

static void
change_exploded (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.is_exploded = g_variant_get_boolean (state);
  if (self->view_options.is_exploded && self->view_options.mode == CS_VIEW_PART)
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "mode",
                                        g_variant_new_string ("overlay"));
  cs_viewport_repaint (self);
  cs_viewport_update_selection (self);
  frame_all (action, NULL, self);
}

static void
change_isolate (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.isolating = g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

static void
change_unchecked (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.fade_unchecked = g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

static void
change_assemblies (GSimpleAction *action, GVariant *state, gpointer user_data)
{
  CsViewport *self = user_data;

  g_simple_action_set_state (action, state);
  self->view_options.by_assembly = g_variant_get_boolean (state);
  cs_viewport_repaint (self);
}

static void
look_from (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  static const char *const names[] = { "home", "front", "back", "left", "right", "top", "bottom" };
  const CsViewport *self = user_data;
  CsCamera camera = cs_gl_view_get_camera (self->view);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    if (g_str_equal (names[i], g_variant_get_string (parameter, NULL)))
      cs_camera_set_viewpoint (&camera, (CsViewpoint) i);
  }
  cs_gl_view_set_camera (self->view, camera, TRUE);
  frame_all (action, NULL, user_data);
}

static void
deselect (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsViewport *self = user_data;

  cs_selection_set (cs_document_get_selection (self->document), CS_ELEMENT_NONE);
}

/* Steps through the boxes, or from a connector through those, in their order, which reaches those that no
 * click can. */
static void
step_box (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  const CsViewport *self = user_data;
  const CsAnalysis *analysis = cs_document_get_analysis (self->document);
  CsElement selection = cs_selection_get_main (cs_document_get_selection (self->document));
  gboolean forwards = g_variant_get_int32 (parameter) > 0;
  CsAttachmentKind kind =
    cs_element_get_connector (selection) != CS_NO_INDEX ? CS_ATTACHMENT_CONNECTORS : CS_ATTACHMENT_COLLIDER;
  guint count;

  if (analysis == NULL ||
      (selection.actor == CS_NO_INDEX && !cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART)))
    return;
  selection.actor = selection.actor != CS_NO_INDEX ? selection.actor : 0;
  count = cs_actor_count_elements (cs_analysis_get_actor (analysis, selection.actor), kind);
  if (count == 0)
    return;
  if (selection.index == CS_NO_INDEX)
    selection = cs_element_for_shape (selection.actor, forwards ? 0 : count - 1);
  else
    selection.index = (selection.index + (forwards ? 1 : count - 1)) % count;
  cs_selection_set (cs_document_get_selection (self->document), selection);
}

GSimpleActionGroup *
cs_viewport_actions_new (CsViewport *self)
{
  static const GActionEntry entries[] = {
    { .name = "mode", .parameter_type = "s", .state = "'overlay'", .change_state = change_mode },
    { .name = "grid", .state = "true", .change_state = change_grid },
    { .name = "connectors", .state = "false", .change_state = change_connectors },
    { .name = "orthographic", .state = "false", .change_state = change_orthographic },
    { .name = "section", .state = "false", .change_state = change_section },
    { .name = "stress", .state = "false", .change_state = change_stress },
    { .name = "xray", .state = "false", .change_state = change_xray },
    { .name = "exploded", .state = "false", .change_state = change_exploded },
    { .name = "isolate", .state = "false", .change_state = change_isolate },
    { .name = "unchecked", .state = "false", .change_state = change_unchecked },

    { .name = "assemblies", .state = "false", .change_state = change_assemblies },
    { .name = "show-connectors", .activate = show_connectors },
    { .name = "frame-all", .activate = frame_all },
    { .name = "frame-selection", .activate = frame_selection },
    { .name = "look-from", .activate = look_from, .parameter_type = "s" },
    { .name = "deselect", .activate = deselect },
    { .name = "step-box", .activate = step_box, .parameter_type = "i" },
  };
  GSimpleActionGroup *actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  return actions;
}
