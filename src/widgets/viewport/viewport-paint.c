/* Getting a picture of the document onto the view. */
#include "src/widgets/viewport/viewport-private.h"

#include <glib/gi18n-lib.h>

/* Up to this many actors, a picture takes less time than a frame. */
#define MAX_ACTORS_AT_ONCE 1000

static void
show_notice (CsViewport *self, const char *title, const char *text)
{
  gtk_label_set_text (self->notice_title, title);
  gtk_label_set_text (self->notice_text, text);
  gtk_widget_set_visible (self->notice, TRUE);
}

/* The view is never empty without a word on why. */
void
cs_viewport_update_notice (CsViewport *self, const CsPicture *picture)
{
  if (self->gl_problem != NULL)
    show_notice (self, _ ("No Preview Without OpenGL"), self->gl_problem);
  else if (picture == NULL && self->document != NULL &&
           cs_loader_has_target (cs_document_get_loader (self->document)))
    show_notice (self, _ ("Opening…"), _ ("The libraries are read first."));
  else if (picture == NULL)
    show_notice (
      self, _ ("Nothing Is Open"),
      _ ("Choose a part in the list, drop a file here, or press Ctrl+O to open a model or a scene."));
  else if (picture->boxes->len + picture->marks->len > 0 || picture->n_drawn > 0)
    gtk_widget_set_visible (self->notice, FALSE);
  else if (self->view_options.hidden != NULL)
    show_notice (self, _ ("Everything Is Hidden"), _ ("Press Alt+H to show it all again."));
  else if (cs_scene_has (cs_document_get_analysis (self->document)->scene, CS_TRAIT_ENTITIES) &&
           !cs_document_get_analysis (self->document)->scene->unreadable)
    show_notice (self, _ ("Nothing to Draw"),
                 self->view_options.mode == CS_VIEW_COLLIDER
                   ? _ ("No actor has a collider, and this view hides meshes.")
                   : _ ("No actor has a collider or a mesh that can be shown."));
  else if (cs_document_get_analysis (self->document)->scene->unreadable)
    show_notice (self, _ ("The Scene Cannot Be Read"), _ ("See the diagnostics for the cause."));
  else if (self->view_options.mode == CS_VIEW_COLLIDER)
    show_notice (self, _ ("No Collider to Show"), _ ("This view hides the part itself."));
  else
    show_notice (self, _ ("No Geometry to Show"), _ ("See the diagnostics for what could not be found."));
}

/* Takes over @picture. */
static void
show_picture (CsViewport *self, CsPicture *picture)
{
  cs_viewport_update_notice (self, picture);
  cs_viewport_mark_selected (self, picture);
  cs_viewport_mark_suggestion (self, picture);
  cs_gl_view_set_picture (self->view, picture);
}

/* It holds a reference to all that it reads. */
typedef struct {
  CsDrawable drawable;
  CsViewOptions view_options;
  CsPicture *picture;
} Painting;

static void
run_painting (gpointer data, CsWork work)
{
  Painting *painting = data;

  painting->picture = cs_paint_scene (&painting->drawable, painting->view_options);
}

/* A picture that is already out of date is shown all the same, or a long drag would never get one. */
static void
finish_painting (gpointer owner, CsJob *job, gpointer data)
{
  CsViewport *self = owner;
  Painting *painting = data;

  self->is_painting = FALSE;
  if (self->document == NULL)
    return;
  if (cs_scene_get_original (painting->drawable.analysis->scene) ==
      cs_scene_get_original (cs_document_get_analysis (self->document)->scene))
    show_picture (self, g_steal_pointer (&painting->picture));
  if (self->is_picture_stale)
    cs_viewport_paint (self);
}

static void
free_painting (gpointer data)
{
  Painting *painting = data;

  cs_drawable_clear (&painting->drawable);
  g_clear_pointer (&painting->view_options.hidden, g_bytes_unref);
  g_clear_pointer (&painting->picture, cs_picture_free);
  g_free (painting);
}

void
cs_viewport_paint (CsViewport *self)
{
  static const CsJobFuncs funcs = { run_painting, finish_painting, free_painting };
  CsDrawable drawable = { cs_document_get_analysis (self->document),
                          cs_document_get_surfaces (self->document),
                          cs_fit_tracker_get_fit_map (self->fit_tracker),
                          cs_document_get_review (self->document) };
  Painting painting = { .view_options = self->view_options };

  /* The document may have moved on before the viewport has been told. */
  if (drawable.review != self->review)
    painting.view_options.finding = 0;
  painting.view_options.fade_unchecked &= !cs_document_shows_review (self->document);
  self->is_picture_stale = self->is_painting;
  if (drawable.analysis->scene->actors.len <= MAX_ACTORS_AT_ONCE) {
    show_picture (self, cs_paint_scene (&drawable, painting.view_options));
  } else if (!self->is_painting) {
    painting.drawable =
      (CsDrawable){ cs_analysis_ref (drawable.analysis), cs_scene_surfaces_ref (drawable.surfaces), NULL,
                    drawable.review != NULL ? cs_review_ref (drawable.review) : NULL };
    if (painting.view_options.hidden != NULL)
      g_bytes_ref (painting.view_options.hidden);
    self->is_painting = TRUE;
    cs_job_start (cs_document_get_jobs (self->document), _ ("Preparing the view"), &funcs, self,
                  g_memdup2 (&painting, sizeof painting));
  }
}

gboolean
cs_viewport_is_drawing (CsViewport *self)
{
  return self->is_painting || cs_gl_view_is_drawing (self->view);
}
