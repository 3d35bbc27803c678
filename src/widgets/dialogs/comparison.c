#include "src/widgets/dialogs/comparison.h"

#include "src/widgets/common/util.h"
#include "src/widgets/viewport/gl-view.h"

#include <glib/gi18n-lib.h>

struct _CsComparison {
  GtkBox parent_instance;

  GtkLabel *existing_score;
  GtkLabel *generated_score;
  CsGlView *existing_view;
  CsGlView *generated_view;

  CsGeneration *generation;
  CsViewMode mode;
  char *framed; /* The name of the part that the camera was last set up for */
  gboolean following;
};

G_DEFINE_FINAL_TYPE (CsComparison, cs_comparison, GTK_TYPE_BOX)

static CsGlView *
view_of (const CsComparison *self, CsSide side)
{
  return side == CS_SIDE_EXISTING ? self->existing_view : self->generated_view;
}

static void
on_camera_changed (CsComparison *self, CsGlView *moved)
{
  if (self->following)
    return;
  self->following = TRUE;
  cs_gl_view_set_camera (view_of (self, moved == self->existing_view), cs_gl_view_get_frame (moved)->camera,
                         FALSE);
  self->following = FALSE;
}

/* Both views are framed on the existing collider's side, since only that one may stick out of the part. */
static void
frame (CsComparison *self, const CsAnalysis *analysis)
{
  g_autoptr (GArray) extents = cs_analysis_list_extents (analysis);

  g_free (self->framed);
  self->framed = g_strdup (analysis->scene->name);
  self->following = TRUE;
  for (CsSide side = 0; side < 2; side++) {
    CsCamera camera = cs_gl_view_get_camera (view_of (self, side));

    camera.up = analysis->scene->caps.units.up;
    cs_gl_view_set_camera (view_of (self, side), camera, FALSE);
    cs_gl_view_frame_bounds (view_of (self, side), extents, FALSE);
  }
  self->following = FALSE;
}

static void
repaint (CsComparison *self)
{
  CsViewOptions view_options = { .mode = self->mode,
                                 .theme = cs_theme (cs_widget_is_dark (GTK_WIDGET (self))) };

  for (CsSide side = 0; side < 2; side++) {
    const CsDrawable *preview = cs_generation_get_preview (self->generation, side);

    cs_gl_view_edit_frame (view_of (self, side))->theme = view_options.theme;
    cs_gl_view_set_picture (view_of (self, side),
                            preview != NULL ? cs_paint_scene (preview, view_options) : cs_picture_new ());
    if (preview != NULL && g_strcmp0 (preview->analysis->scene->name, self->framed) != 0)
      frame (self, preview->analysis);
  }
}

static void
cs_comparison_dispose (GObject *object)
{
  CsComparison *self = CS_COMPARISON (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_COMPARISON);
  if (self->generation != NULL)
    g_signal_handlers_disconnect_by_data (self->generation, self);
  g_clear_object (&self->generation);
  g_clear_pointer (&self->framed, g_free);
  G_OBJECT_CLASS (cs_comparison_parent_class)->dispose (object);
}

static void
cs_comparison_class_init (CsComparisonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_comparison_dispose;
  g_type_ensure (CS_TYPE_GL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("comparison.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsComparison, existing_score);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, generated_score);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, existing_view);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, generated_view);
  gtk_widget_class_bind_template_callback (widget_class, on_camera_changed);
}

static void
cs_comparison_init (CsComparison *self)
{
  self->mode = CS_VIEW_OVERLAY;
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
cs_comparison_set_generation (CsComparison *self, CsGeneration *generation)
{
  self->generation = g_object_ref (generation);
  g_signal_connect_swapped (generation, "notify::preview", G_CALLBACK (repaint), self);
  repaint (self);
}

void
cs_comparison_set_mode (CsComparison *self, CsViewMode mode)
{
  self->mode = mode;
  repaint (self);
}

void
cs_comparison_set_proposal (CsComparison *self, const CsProposal *proposal)
{
  gboolean is_due = proposal->generated == NULL && proposal->problem == NULL;

  for (CsSide side = 0; side < 2; side++) {
    g_autofree char *score = cs_format_score (proposal->scores[side]);

    gtk_label_set_text (side == CS_SIDE_EXISTING ? self->existing_score : self->generated_score,
                        is_due                               ? "…"
                        : proposal->scores[side].n_boxes > 0 ? score
                                                             : _ ("No boxes"));
  }
}
