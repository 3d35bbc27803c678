#include "src/widgets/dialogs/comparison.h"

#include "src/widgets/common/util.h"
#include "src/widgets/viewport/gl-view.h"

#include <glib/gi18n-lib.h>

struct _CsComparison {
  GtkBox parent_instance;

  CsGlView *first_view;
  GtkWidget *first_caption;
  GtkLabel *first_title;
  GtkLabel *first_score;
  GtkWidget *second_page;
  CsGlView *second_view;
  GtkLabel *second_title;
  GtkLabel *second_score;

  CsDrawable sides[2];
  CsDifference *difference;
  CsViewMode mode;
  gboolean shows_connectors;
  char *framed[2]; /* The names of the parts that the camera was last set up for */
  gboolean following;
};

G_DEFINE_FINAL_TYPE (CsComparison, cs_comparison, GTK_TYPE_BOX)

static CsGlView *
view_of (const CsComparison *self, guint index)
{
  return index == 0 ? self->first_view : self->second_view;
}

static void
on_camera_changed (CsComparison *self, CsGlView *moved)
{
  if (self->following)
    return;
  self->following = TRUE;
  cs_gl_view_set_camera (view_of (self, moved == self->first_view), cs_gl_view_get_frame (moved)->camera,
                         FALSE);
  self->following = FALSE;
}

/* Both views take in both sides, so that sizes can be compared. */
static void
frame (CsComparison *self, CsVec3 up)
{
  g_autoptr (GArray) extents = g_array_new (FALSE, FALSE, sizeof (CsAabb));

  for (guint i = 0; i < 2; i++) {
    if (self->sides[i].analysis != NULL)
      g_array_append_val (extents, self->sides[i].analysis->bounds);
  }
  self->following = TRUE;
  for (guint i = 0; i < 2; i++) {
    CsCamera camera = cs_gl_view_get_camera (view_of (self, i));

    camera.up = up;
    cs_gl_view_set_camera (view_of (self, i), camera, FALSE);
    cs_gl_view_frame_bounds (view_of (self, i), extents, FALSE);
  }
  self->following = FALSE;
}

static void
repaint (CsComparison *self)
{
  CsViewOptions view_options = { .mode = self->mode,
                                 .connectors = self->shows_connectors,
                                 .theme = cs_theme (cs_style_is_dark ()) };

  for (guint i = 0; i < 2; i++) {
    CsPicture *picture = NULL;

    if (self->difference != NULL && i == 0)
      picture = cs_difference_paint (self->difference, self->mode);
    else if (self->difference == NULL && self->sides[i].surfaces != NULL)
      picture = cs_paint_scene (&self->sides[i], view_options);
    cs_gl_view_edit_frame (view_of (self, i))->theme = view_options.theme;
    cs_gl_view_set_picture (view_of (self, i), picture != NULL ? picture : cs_picture_new ());
  }
}

static void
cs_comparison_dispose (GObject *object)
{
  CsComparison *self = CS_COMPARISON (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), CS_TYPE_COMPARISON);
  for (guint i = 0; i < 2; i++) {
    cs_drawable_clear (&self->sides[i]);
    g_clear_pointer (&self->framed[i], g_free);
  }
  g_clear_pointer (&self->difference, cs_difference_unref);
  G_OBJECT_CLASS (cs_comparison_parent_class)->dispose (object);
}

static void
cs_comparison_class_init (CsComparisonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = cs_comparison_dispose;
  g_type_ensure (CS_TYPE_GL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, CS_RESOURCE ("comparison.ui"));
  gtk_widget_class_bind_template_child (widget_class, CsComparison, first_view);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, first_caption);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, first_title);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, first_score);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, second_page);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, second_view);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, second_title);
  gtk_widget_class_bind_template_child (widget_class, CsComparison, second_score);
  gtk_widget_class_bind_template_callback (widget_class, on_camera_changed);
}

static void
cs_comparison_init (CsComparison *self)
{
  self->mode = CS_VIEW_OVERLAY;
  gtk_widget_init_template (GTK_WIDGET (self));
  cs_style_watch (G_CALLBACK (repaint), self);
  repaint (self);
}

static char *
describe_side (const CsComparison *self, const CsDrawable *side)
{
  const CsColliderDesc *collider = cs_analysis_get_actor (side->analysis, 0)->collider;

  if (self->shows_connectors)
    return cs_connector_set_summarize (cs_analysis_get_actor (side->analysis, 0)->connectors);
  if (collider == NULL || collider->n_shapes == 0)
    return g_strdup (_ ("No boxes"));
  if (side->fit == NULL || side->fit->fit == NULL)
    return g_strdup (_ ("Part: no geometry to fit"));
  return cs_format_score (side->fit->fit->score);
}

void
cs_comparison_set_side (CsComparison *self, guint index, const char *title, const CsDrawable *side)
{
  g_autofree char *score = side != NULL ? describe_side (self, side) : NULL;

  cs_drawable_clear (&self->sides[index]);
  if (side != NULL)
    self->sides[index] =
      (CsDrawable){ cs_analysis_ref (side->analysis), cs_scene_surfaces_ref (side->surfaces),
                    side->fit != NULL ? cs_fit_map_ref (side->fit) : NULL, NULL };
  cs_label_show (index == 0 ? self->first_title : self->second_title, title);
  cs_label_show (index == 0 ? self->first_score : self->second_score, score);
  repaint (self);
  if (side == NULL || g_strcmp0 (side->analysis->scene->name, self->framed[index]) == 0)
    return;
  g_free (self->framed[index]);
  self->framed[index] = g_strdup (side->analysis->scene->name);
  frame (self, side->analysis->scene->caps.units.up);
}

void
cs_comparison_set_difference (CsComparison *self, CsDifference *difference)
{
  g_clear_pointer (&self->difference, cs_difference_unref);
  self->difference = difference != NULL ? cs_difference_ref (difference) : NULL;
  gtk_widget_set_visible (self->first_caption, difference == NULL);
  gtk_widget_set_visible (self->second_page, difference == NULL);
  repaint (self);
}

void
cs_comparison_set_mode (CsComparison *self, CsViewMode mode)
{
  self->mode = mode;
  repaint (self);
}

void
cs_comparison_show_connectors (CsComparison *self)
{
  self->shows_connectors = TRUE;
  cs_comparison_set_mode (self, CS_VIEW_PART);
}
