#include "collision/verify/outline.h"
#include "src/widgets/common/util.h"
#include "src/widgets/viewport/viewport-private.h"

#include <glib/gi18n-lib.h>

/* The view mode stays as it is from one scene to the next, unless they differ in these. */
#define VIEW_TRAITS (CS_TRAIT_SINGLE_PART | CS_TRAIT_OPENS_SOLID | CS_TRAIT_WIREFRAMES | CS_TRAIT_PROBE)

G_DEFINE_FINAL_TYPE (CsViewport, cs_viewport, GTK_TYPE_BOX)

#define PROP_HIDDEN 1

static const CsAnalysis *
get_analysis (const CsViewport *self)
{
  return self->document != NULL ? cs_document_get_analysis (self->document) : NULL;
}

static void
set_mode (CsViewport *self, CsViewMode mode)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "mode",
                                      g_variant_new_string (cs_view_mode_name (mode)));
}

/* A probe's parts are dense while they are clear, and thin out to the slider's setting on contact. */
static void
on_opacity_changed (CsViewport *self)
{
  const CsAnalysis *analysis = self->probe != NULL ? cs_probe_get_analysis (self->probe) : NULL;
  float opacity = (float) gtk_adjustment_get_value (self->opacity);

  cs_gl_view_edit_frame (self->view)->opacity =
    analysis != NULL && analysis->clashes->diagnostics.len == 0 ? opacity + 0.35f * (1 - opacity) : opacity;
}

static void
update_hud (CsViewport *self)
{
  cs_hud_update (self->hud, self->document, self->probe, cs_fit_tracker_get_fit_map (self->fit_tracker),
                 &self->view_options);
}

/* Only the tools that apply to the scene are shown. */
static void
update_tools (CsViewport *self)
{
  const CsAnalysis *analysis = get_analysis (self);
  CsTraits traits = analysis != NULL ? analysis->scene->caps.traits : 0;
  CsViewMode mode = self->view_options.mode;
  gboolean is_reviewing = analysis != NULL && cs_document_shows_review (self->document);

  gtk_widget_set_visible (self->fit_button, (self->traits & CS_TRAIT_SINGLE_PART) != 0);
  gtk_widget_set_visible (self->bsp_button,
                          analysis != NULL && cs_document_get_surfaces (self->document)->bsp != NULL);
  gtk_widget_set_visible (self->planes_button, mode == CS_VIEW_BSP && analysis != NULL &&
                                                 analysis->scene->caps.stores & CS_STORES_VOLUMES);
  gtk_widget_set_visible (self->stress_button, is_reviewing);
  gtk_widget_set_visible (self->connectors_button, (traits & CS_TRAIT_BUILDING_PARTS) != 0);
  gtk_widget_set_visible (self->isolate_button, (traits & CS_TRAIT_OUTLINE) != 0);
  gtk_widget_set_visible (self->probe_button, (traits & (CS_TRAIT_CAN_PROBE | CS_TRAIT_PROBE)) != 0);
  gtk_widget_set_visible (self->compare_button, (traits & CS_TRAIT_SINGLE_PART) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self->compass), analysis != NULL && self->gl_problem == NULL);
  gtk_widget_set_sensitive (self->toolbar, analysis != NULL && self->gl_problem == NULL);
  gtk_widget_set_sensitive (
    self->opacity_box, mode != CS_VIEW_BSP && (mode == CS_VIEW_OVERLAY || !(traits & CS_TRAIT_SINGLE_PART)) &&
                         !(traits & CS_TRAIT_SOLID_MESHES));
  cs_action_map_enable (G_ACTION_MAP (self->actions), "unchecked",
                        (traits & CS_TRAIT_MANY_PARTS) != 0 && !is_reviewing);
  cs_action_map_enable (G_ACTION_MAP (self->actions), "assemblies", is_reviewing);

  /* A handle would not be on its box. */
  cs_action_map_enable (G_ACTION_MAP (self->actions), "exploded",
                        traits & CS_TRAIT_SINGLE_PART && !gtk_widget_get_visible (self->edit_bar));
}

void
cs_viewport_repaint (CsViewport *self)
{
  on_opacity_changed (self);
  update_tools (self);
  cs_gl_view_edit_frame (self->view)->theme = self->view_options.theme;
  if (get_analysis (self) != NULL)
    cs_viewport_paint (self);
  else
    cs_viewport_update_notice (self, NULL);
  if (self->document != NULL) {
    cs_fit_tracker_set_wanted (self->fit_tracker, self->view_options.mode == CS_VIEW_FIT);
    update_hud (self);
  }
}

void
cs_viewport_set_subjects (CsViewport *self, guint first, guint second, gboolean focusing)
{
  CsViewOptions *options = &self->view_options;
  gboolean changes_picture = options->isolating || options->focusing || focusing;
  CsFrame *frame = cs_gl_view_edit_frame (self->view);

  options->finding = 0;
  options->isolated[0] = first;
  options->isolated[1] = second;
  options->focusing = frame->has_focus = focusing && first != CS_NO_INDEX;
  if (options->focusing)
    frame->focus = cs_analysis_selection_bounds (get_analysis (self), cs_element_for_actor (first));
  cs_action_map_enable (G_ACTION_MAP (self->actions), "isolate",
                        first != CS_NO_INDEX && (self->traits & CS_TRAIT_OUTLINE) != 0);
  if (options->isolating && first == CS_NO_INDEX)
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "isolate",
                                        g_variant_new_boolean (FALSE));
  else if (changes_picture)
    cs_viewport_repaint (self);
}

/* An isolated pair stays so while the selection is one of the two, or nothing. */
void
cs_viewport_update_selection (CsViewport *self)
{
  const CsAnalysis *analysis = get_analysis (self);
  CsElement selection = cs_selection_get_main (cs_document_get_selection (self->document));
  CsFrame *frame = cs_gl_view_edit_frame (self->view);

  if (selection.actor == CS_NO_INDEX ? !self->view_options.isolating
                                     : selection.actor != self->view_options.isolated[0] &&
                                         selection.actor != self->view_options.isolated[1])
    cs_viewport_set_subjects (self, selection.actor, CS_NO_INDEX, FALSE);
  frame->has_selection =
    analysis != NULL && cs_analysis_get_selection_frame (analysis, selection, &frame->selection);
  if (frame->has_selection && cs_element_get_shape (selection) != CS_NO_INDEX)
    cs_view_options_explode (&self->view_options, analysis, &frame->selection);
  frame->has_selection &=
    cs_selection_get_plane (cs_document_get_selection (self->document)) == CS_NO_INDEX &&
    self->view_options.finding == 0;
  if (self->marks_several ||
      cs_selection_get_elements (cs_document_get_selection (self->document))->len > 1 ||
      cs_selection_get_plane (cs_document_get_selection (self->document)) != CS_NO_INDEX)
    cs_viewport_repaint (self);
  update_hud (self);
  cs_box_card_update (self->box_card, self->document);
  if (!gtk_widget_get_visible (self->edit_bar))
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->box_card), FALSE);

  /* Handles on a box that cannot be seen would seem to belong to the part. */
  if (self->traits & CS_TRAIT_MANY_PARTS && self->view_options.mode == CS_VIEW_PART &&
      cs_element_get_shape (selection) != CS_NO_INDEX)
    set_mode (self, CS_VIEW_OVERLAY);
}

static void
on_document_changed (CsViewport *self)
{
  CsReview *review = cs_document_get_review (self->document);
  gboolean loses_finding =
    self->view_options.finding > 0 && (review == NULL || review->verdict != self->review->verdict);

  g_clear_pointer (&self->review, cs_review_unref);
  self->review = review != NULL ? cs_review_ref (review) : NULL;
  if (loses_finding)
    cs_viewport_set_subjects (self, cs_selection_get_main (cs_document_get_selection (self->document)).actor,
                              CS_NO_INDEX, FALSE);
  self->view_options.tolerance = cs_document_get_tolerance (self->document);
  cs_viewport_repaint (self);
  cs_viewport_update_selection (self);
}

/* While nothing is open, the notice says whether something is about to be. */
static void
on_loading_changed (CsViewport *self)
{
  if (get_analysis (self) == NULL)
    cs_viewport_update_notice (self, NULL);
}

/* Flipping through parts keeps the view and its direction, so that they can be compared. */
static void
on_document_loaded (CsViewport *self, gboolean fresh)
{
  const CsAnalysis *analysis = get_analysis (self);
  CsCamera camera = cs_gl_view_get_camera (self->view);
  g_autoptr (GArray) extents = NULL;

  /* The selection outlives a reload only if the actors are the same. */
  if (cs_selection_get_main (cs_document_get_selection (self->document)).actor == CS_NO_INDEX)
    cs_viewport_set_subjects (self, CS_NO_INDEX, CS_NO_INDEX, FALSE);
  if (!fresh)
    return;
  cs_gl_view_set_picture (self->view, cs_picture_new ());
  if (((analysis->scene->caps.traits ^ self->traits) & VIEW_TRAITS) != 0 ||
      (self->view_options.mode == CS_VIEW_BSP && cs_document_get_surfaces (self->document)->bsp == NULL)) {

    self->view_options.mode = cs_view_mode_default (analysis->scene);
    gtk_button_set_label (self->part_button,
                          cs_scene_has (analysis->scene, CS_TRAIT_BUILDING_PARTS) ? _ ("Part") : _ ("Mesh"));
    g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "mode")),
      g_variant_new_string (cs_view_mode_name (self->view_options.mode)));
  }
  self->traits = analysis->scene->caps.traits;
  if (!(self->traits & CS_TRAIT_SINGLE_PART) && self->view_options.is_exploded)
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "exploded",
                                        g_variant_new_boolean (FALSE));
  camera.up = analysis->scene->caps.units.up;
  cs_gl_view_set_camera (self->view, camera, FALSE);
  extents = cs_view_options_list_extents (&self->view_options, analysis);
  cs_gl_view_frame_bounds (self->view, extents, FALSE);
  cs_section_bar_set_bounds (self->section_bar, analysis->bounds, analysis->scene->caps.units.name);
}

/* Among many actors, the first click takes the actor and the next one its shape. */
static void
on_view_clicked (CsViewport *self, double x, double y, gboolean extends)
{
  CsElement picked;

  if (get_analysis (self) == NULL || cs_viewport_place (self, x, y))
    return;
  picked = cs_pick_shape (get_analysis (self), &self->view_options, cs_gl_view_get_ray (self->view, x, y));
  if (self->traits & (CS_TRAIT_ENTITIES | CS_TRAIT_MANY_PARTS) && !(self->traits & CS_TRAIT_ONE_SUBJECT) &&
      cs_element_get_connector (picked) == CS_NO_INDEX &&
      picked.actor != cs_selection_get_main (cs_document_get_selection (self->document)).actor)
    picked = cs_element_for_actor (picked.actor);
  if (extends) {
    cs_selection_toggle (cs_document_get_selection (self->document), picked);
    return;
  }
  cs_selection_set (cs_document_get_selection (self->document), picked);
  if (self->traits & CS_TRAIT_VOLUMES)
    cs_selection_set_plane (
      cs_document_get_selection (self->document),
      cs_pick_plane (get_analysis (self), picked, cs_gl_view_get_ray (self->view, x, y)));
}

static void
on_camera_changed (CsViewport *self)
{
  cs_compass_set_camera (self->compass, &cs_gl_view_get_frame (self->view)->camera);
}

static gboolean
on_repaint_due (gpointer user_data)
{
  CsViewport *self = user_data;

  self->repaint_source = 0;
  gtk_widget_set_visible (GTK_WIDGET (self->view), self->gl_problem == NULL);
  cs_viewport_repaint (self);
  return G_SOURCE_REMOVE;
}

/* For when GTK is in the middle of realizing, and widgets must not be shown or hidden. */
static void
repaint_soon (CsViewport *self)
{
  if (self->repaint_source == 0)
    self->repaint_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_repaint_due, self, NULL);
}

static void
on_view_unavailable (CsViewport *self, const char *reason)
{
  g_free (self->gl_problem);
  self->gl_problem =
    g_strdup_printf (_ ("%s\nThe list, the diagnostics and the .ldr exports still work."), reason);
  repaint_soon (self);
}

static void
on_section_changed (CsViewport *self)
{
  self->view_options.section = cs_gl_view_edit_frame (self->view)->section =
    cs_section_bar_get_plane (self->section_bar);
  if (self->view_options.has_section && self->document != NULL)
    cs_viewport_repaint (self);
}

/* Names the box under the pointer. In a model that is shown as parts, finding it would take too long. */
static gboolean
on_view_query_tooltip (CsViewport *self, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  CsViewOptions options = self->view_options;
  g_autofree char *text = NULL;

  if (self->has_suggestion) {
    gtk_tooltip_set_text (tooltip, cs_connector_label (&self->suggestion));
    return TRUE;
  }
  if (get_analysis (self) == NULL || is_keyboard || options.mode == CS_VIEW_PART)
    return FALSE;
  options.mode = CS_VIEW_COLLIDER;
  options.connectors = FALSE;
  text = cs_describe_box (get_analysis (self)->scene, cs_pick_shape (get_analysis (self), &options,
                                                                     cs_gl_view_get_ray (self->view, x, y)));
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_style_changed (CsViewport *self)
{
  self->view_options.theme = cs_theme (cs_style_is_dark ());
  if (self->document != NULL)
    cs_viewport_repaint (self);
}

static void
cs_viewport_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boxed (value, CS_VIEWPORT (object)->view_options.hidden);
}

static void
cs_viewport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  CsViewport *self = CS_VIEWPORT (object);

  g_clear_pointer (&self->view_options.hidden, g_bytes_unref);
  self->view_options.hidden = g_value_dup_boxed (value);
  if (self->document != NULL)
    cs_viewport_repaint (self);
}

static void
cs_viewport_dispose (GObject *object)
{
  CsViewport *self = CS_VIEWPORT (object);

  g_clear_handle_id (&self->repaint_source, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_VIEWPORT);
  g_clear_object (&self->document);
  g_clear_object (&self->probe);
  g_clear_pointer (&self->suggester, cs_suggester_free);
  g_clear_object (&self->fit_tracker);
  g_clear_pointer (&self->review, cs_review_unref);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->gl_problem, g_free);
  g_clear_pointer (&self->view_options.hidden, g_bytes_unref);
  G_OBJECT_CLASS (cs_viewport_parent_class)->dispose (object);
}

static void
cs_viewport_class_init (CsViewportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_viewport_dispose;
  G_OBJECT_CLASS (klass)->get_property = cs_viewport_get_property;
  G_OBJECT_CLASS (klass)->set_property = cs_viewport_set_property;
  g_object_class_install_property (
    G_OBJECT_CLASS (klass), PROP_HIDDEN,
    g_param_spec_boxed ("hidden", NULL, NULL, G_TYPE_BYTES, G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  g_type_ensure (CS_TYPE_BOX_CARD);
  g_type_ensure (CS_TYPE_COMPASS);
  g_type_ensure (CS_TYPE_GL_VIEW);
  g_type_ensure (CS_TYPE_HANDLE_LAYER);
  g_type_ensure (CS_TYPE_HUD);

  g_type_ensure (CS_TYPE_SECTION_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("viewport.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsViewport, view);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, hud);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, box_card);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, compass);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, section_bar);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, connectors_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, isolate_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, probe_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, compare_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, edit_bar);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, snap_menu);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, handles);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, toolbar);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, part_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, fit_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, bsp_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, planes_button);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, opacity_box);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, opacity);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, notice);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, notice_title);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, notice_text);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, stress_button);
  gtk_widget_class_bind_template_callback (widget_class, on_view_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_view_query_tooltip);
  gtk_widget_class_bind_template_callback (widget_class, on_camera_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_view_unavailable);
  gtk_widget_class_bind_template_callback (widget_class, on_opacity_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_section_changed);
}

static void
cs_viewport_init (CsViewport *self)
{
  self->view_options =
    (CsViewOptions){ .mode = CS_VIEW_OVERLAY, .grid = TRUE, .theme = cs_theme (cs_style_is_dark ()) };
  self->traits = CS_TRAIT_SINGLE_PART;
  self->actions = cs_viewport_actions_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_value (self->opacity, CS_DEFAULT_OPACITY);
  cs_style_watch (G_CALLBACK (on_style_changed), self);
}

void
cs_viewport_set_document (CsViewport *self, CsDocument *document, CsProbe *probe)
{
  self->document = g_object_ref (document);
  self->probe = g_object_ref (probe);
  self->fit_tracker = cs_fit_tracker_new (document);
  g_signal_connect_object (self->fit_tracker, "notify::fit-map", G_CALLBACK (cs_viewport_repaint), self,
                           G_CONNECT_SWAPPED);

  cs_viewport_add_probe_input (self);
  cs_viewport_add_editing (self);
  cs_viewport_add_placing (self);
  g_signal_connect_object (probe, "changed", G_CALLBACK (update_hud), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_loader (document), "notify::loading",
                           G_CALLBACK (on_loading_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_document_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (cs_document_get_selection (document), "changed",
                           G_CALLBACK (cs_viewport_update_selection), self, G_CONNECT_SWAPPED);
  on_document_changed (self);
}

GActionGroup *
cs_viewport_get_actions (CsViewport *self)
{
  return G_ACTION_GROUP (self->actions);
}

CsGlView *
cs_viewport_get_view (CsViewport *self)
{
  return self->view;
}

GtkAdjustment *
cs_viewport_get_opacity (CsViewport *self)
{
  return self->opacity;
}

void
cs_viewport_reveal_selection (CsViewport *self, guint partner)
{
  CsElement selection = cs_selection_get_main (cs_document_get_selection (self->document));

  cs_viewport_set_subjects (self, selection.actor, partner, (self->traits & CS_TRAIT_MANY_PARTS) != 0);
  if (self->view_options.mode == CS_VIEW_PART && cs_element_get_shape (selection) != CS_NO_INDEX &&
      self->traits & CS_TRAIT_BUILDING_PARTS)
    set_mode (self, CS_VIEW_OVERLAY);
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "frame-selection", NULL);
}

void
cs_viewport_reveal_finding (CsViewport *self, guint index)
{
  const CsFinding *finding = cs_verdict_get_finding (self->review->verdict, index);

  cs_viewport_set_subjects (self, finding->part, finding->other, TRUE);
  self->view_options.finding = index + 1;
  cs_gl_view_edit_frame (self->view)->focus = cs_finding_get_focus (finding, self->review->verdict->build);
  cs_viewport_repaint (self);
  cs_viewport_update_selection (self);
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "frame-selection", NULL);
}

CsViewportState
cs_viewport_save (CsViewport *self)
{
  const CsViewOptions *options = &self->view_options;

  return (CsViewportState){ cs_gl_view_get_camera (self->view),
                            options->mode,
                            { options->isolated[0], options->isolated[1] },
                            options->isolating,
                            options->focusing };
}

void
cs_viewport_restore (CsViewport *self, const CsViewportState *state)
{
  CsCamera camera = state->camera;

  camera.orthographic = cs_gl_view_get_camera (self->view).orthographic;
  cs_gl_view_set_camera (self->view, camera, FALSE);
  set_mode (self, state->mode);
  cs_viewport_set_subjects (self, state->subjects[0], state->subjects[1], state->focusing);
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "isolate",
                                      g_variant_new_boolean (state->isolating));
}

void
cs_viewport_set_editing (CsViewport *self, gboolean editing)
{
  if (editing && self->view_options.is_exploded)
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "exploded",
                                        g_variant_new_boolean (FALSE));
  cs_viewport_stop_placing (self);
  gtk_widget_set_visible (self->edit_bar, editing);
  update_tools (self);
  gtk_widget_set_visible (GTK_WIDGET (self->handles), editing);
  if (editing && self->view_options.mode == CS_VIEW_PART && (self->traits & CS_TRAIT_SINGLE_PART) != 0)
    set_mode (self, CS_VIEW_OVERLAY);
  cs_viewport_update_selection (self);
}
