#include "src/widgets/util.h"
#include "src/widgets/viewport-private.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (CsViewport, cs_viewport, GTK_TYPE_BOX)

static const CsStage *
get_stage (const CsViewport *self)
{
  return self->document != NULL ? cs_document_get_stage (self->document) : NULL;
}

static void
show_notice (CsViewport *self, const char *title, const char *text)
{
  gtk_label_set_text (self->notice_title, title);
  gtk_label_set_text (self->notice_text, text);
  gtk_widget_set_visible (self->notice, TRUE);
}

/* The view is never empty without a word on why. */
static void
update_notice (CsViewport *self, const CsPicture *picture)
{
  if (self->gl_problem != NULL)
    show_notice (self, _("No Preview Without OpenGL"), self->gl_problem);
  else if (picture == NULL)
    show_notice (self, _("Nothing Is Open"), _("Choose a part in the list, or drop a file here."));
  else if (picture->boxes->len > 0 || picture->n_drawn > 0)
    gtk_widget_set_visible (self->notice, FALSE);
  else if (self->look.mode == CS_VIEW_COLLIDER)
    show_notice (self, _("No Collider to Show"), _("This view hides the part itself."));
  else
    show_notice (self, _("No Geometry to Show"),
                          _("See the diagnostics below for what could not be found."));
}

void
cs_viewport_repaint (CsViewport *self)
{
  const CsStage *stage = get_stage (self);
  CsPicture *picture = stage != NULL ? cs_stage_paint (stage, self->look) : NULL;

  update_notice (self, picture);
  gtk_widget_set_sensitive (self->toolbar, stage != NULL && self->gl_problem == NULL);
  gtk_widget_set_sensitive (self->opacity_box, self->look.mode == CS_VIEW_OVERLAY);
  gtk_widget_set_visible (GTK_WIDGET (self->compass), stage != NULL && self->gl_problem == NULL);
  cs_gl_view_edit_frame (self->view)->theme = self->look.theme;
  if (picture != NULL)
    cs_gl_view_set_picture (self->view, picture);
}

static void
update_selection (CsViewport *self)
{
  const CsStage *stage = get_stage (self);
  CsSelection selection = cs_document_get_selection (self->document);
  CsFrame *frame = cs_gl_view_edit_frame (self->view);

  frame->has_selection = stage != NULL && cs_stage_get_selection_frame (stage, selection, &frame->selection);
  cs_hud_update (self->hud, self->document);
  cs_box_card_update (self->box_card, self->document);
}

static void
on_document_changed (CsViewport *self)
{
  cs_viewport_repaint (self);
  update_selection (self);
}

/* Flipping through parts keeps the direction of view, so that they can be compared. */
static void
on_document_loaded (CsViewport *self, gboolean fresh)
{
  const CsStage *stage = get_stage (self);
  CsCamera camera = cs_gl_view_get_camera (self->view);

  if (!fresh)
    return;
  camera.up = stage->scene->units.up;
  cs_gl_view_set_camera (self->view, camera, FALSE);
  cs_gl_view_frame_bounds (self->view, stage->bounds, FALSE);
  cs_section_bar_set_bounds (self->section_bar, stage->bounds, stage->scene->units.name);
}

static void
on_view_clicked (CsViewport *self, double x, double y)
{
  const CsFrame *frame = cs_gl_view_get_frame (self->view);

  if (get_stage (self) != NULL)
    cs_document_select (self->document, cs_stage_pick (get_stage (self), self->look.mode,
                                                       cs_gl_view_get_ray (self->view, x, y),
                                                       frame->has_section ? &frame->section : NULL));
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

/* For when GTK is in the middle of styling or realizing, and widgets must not be shown or hidden. */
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
    g_strdup_printf (_("%s\nThe list, the diagnostics and the .ldr exports still work."), reason);
  repaint_soon (self);
}

static void
on_opacity_changed (CsViewport *self)
{
  cs_gl_view_edit_frame (self->view)->opacity = (float) gtk_adjustment_get_value (self->opacity);
}

static void
on_section_changed (CsViewport *self)
{
  cs_gl_view_edit_frame (self->view)->section = cs_section_bar_get_plane (self->section_bar);
}

static void
cs_viewport_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  CsViewport *self = CS_VIEWPORT (widget);

  GTK_WIDGET_CLASS (cs_viewport_parent_class)->css_changed (widget, change);
  if (cs_widget_is_dark (widget) != self->dark) {
    self->dark = !self->dark;
    self->look.theme = cs_theme (self->dark);
    repaint_soon (self);
  }
}

static void
cs_viewport_dispose (GObject *object)
{
  CsViewport *self = CS_VIEWPORT (object);

  g_clear_handle_id (&self->repaint_source, g_source_remove);
  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_VIEWPORT);
  g_clear_object (&self->document);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->gl_problem, g_free);
  G_OBJECT_CLASS (cs_viewport_parent_class)->dispose (object);
}

static void
cs_viewport_class_init (CsViewportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_viewport_dispose;
  widget_class->css_changed = cs_viewport_css_changed;

  g_type_ensure (CS_TYPE_BOX_CARD);
  g_type_ensure (CS_TYPE_COMPASS);
  g_type_ensure (CS_TYPE_GL_VIEW);
  g_type_ensure (CS_TYPE_HUD);
  g_type_ensure (CS_TYPE_SECTION_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("viewport.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsViewport, view);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, hud);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, box_card);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, compass);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, section_bar);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, toolbar);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, opacity_box);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, opacity);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, notice);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, notice_title);
  gtk_widget_class_bind_template_child (widget_class, CsViewport, notice_text);
  gtk_widget_class_bind_template_callback (widget_class, on_view_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_camera_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_view_unavailable);
  gtk_widget_class_bind_template_callback (widget_class, on_opacity_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_section_changed);
}

static void
cs_viewport_init (CsViewport *self)
{
  self->look = (CsLook){ CS_VIEW_OVERLAY, TRUE, cs_theme (FALSE) };
  self->actions = cs_viewport_actions_new (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_adjustment_set_value (self->opacity, CS_DEFAULT_OPACITY);
}

void
cs_viewport_set_document (CsViewport *self, CsDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "loaded", G_CALLBACK (on_document_loaded), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "changed", G_CALLBACK (on_document_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (update_selection), self,
                           G_CONNECT_SWAPPED);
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

void
cs_viewport_reveal_selection (CsViewport *self)
{
  if (self->look.mode == CS_VIEW_PART && cs_document_get_selection (self->document).shape != CS_NO_INDEX)
    g_action_group_change_action_state (G_ACTION_GROUP (self->actions), "mode",
                                        g_variant_new_string ("overlay"));
  g_action_group_activate_action (G_ACTION_GROUP (self->actions), "frame-selection", NULL);
}
