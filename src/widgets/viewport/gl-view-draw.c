/* When the view draws. A slow frame is drawn in slices between the main loop's other work, while the last
 * complete one stays on the screen. A draft comes first, and is refined once the camera is at rest. */
#include "src/render/program.h"
#include "src/widgets/viewport/gl-view-private.h"

#include <glib/gi18n-lib.h>

#define SLICE (20 * G_TIME_SPAN_MILLISECOND)
#define REST_MS 200

/* A frame that takes longer than the first is drafted while the camera moves. One that takes longer than the
 * second is drafted after any change. */
#define SLOW_FRAME (70 * G_TIME_SPAN_MILLISECOND)
#define VERY_SLOW_FRAME (400 * G_TIME_SPAN_MILLISECOND)

void
cs_gl_view_redraw (CsGlView *self, gboolean is_moving)
{
  gboolean is_slow = self->fine_time > (is_moving ? SLOW_FRAME : VERY_SLOW_FRAME);

  g_clear_handle_id (&self->rest_source, g_source_remove);
  self->frame.draft = self->picture->has_coarser && (is_slow || (self->frame.draft && self->is_outdated));
  self->is_outdated = TRUE;
  gtk_gl_area_queue_render (GTK_GL_AREA (self));
}

static gboolean
on_rested (gpointer user_data)
{
  CsGlView *self = user_data;

  if (self->dragging)
    return G_SOURCE_CONTINUE;
  self->rest_source = 0;
  self->frame.draft = FALSE;
  self->is_outdated = TRUE;
  gtk_gl_area_queue_render (GTK_GL_AREA (self));
  return G_SOURCE_REMOVE;
}

static void
measure_frame (CsGlView *self)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  int width = MAX (gtk_widget_get_width (GTK_WIDGET (self)), 1) * scale,
      height = MAX (gtk_widget_get_height (GTK_WIDGET (self)), 1) * scale;

  self->is_outdated |= width != self->frame.width || height != self->frame.height;
  self->frame.width = width;
  self->frame.height = height;
  self->frame.scale = (float) scale;
}

static gboolean
begin_frame (CsGlView *self, GError **error)
{
  if (!self->picture_sent)
    cs_renderer_set_picture (self->renderer, self->picture);
  self->picture_sent = TRUE;
  self->is_outdated = FALSE;
  self->is_draft = self->frame.draft;
  self->time_spent = 0;
  self->is_unfinished = cs_renderer_begin (self->renderer, &self->frame, error);
  return self->is_unfinished;
}

/* Waiting for the driver would stall a graphics card, so only frames that may need a draft are timed in full.
 */
static void
draw_slice (CsGlView *self, gint64 start)
{
  self->is_unfinished = !cs_renderer_resume (self->renderer, start + SLICE);
  if (!self->is_unfinished && !self->is_draft && self->picture->has_coarser && self->fine_time > SLOW_FRAME)
    glFinish ();
  self->time_spent += g_get_monotonic_time () - start;
  if (!self->is_draft)
    self->fine_time = self->is_unfinished ? MAX (self->fine_time, self->time_spent) : self->time_spent;
  if (!self->is_unfinished && self->is_draft && !self->is_outdated && self->rest_source == 0)
    self->rest_source = g_timeout_add (REST_MS, on_rested, self);
}

static gboolean
on_slice_due (gpointer user_data)
{
  CsGlView *self = user_data;

  gtk_gl_area_make_current (GTK_GL_AREA (self));
  if (self->is_unfinished)
    draw_slice (self, g_get_monotonic_time ());
  if (self->is_unfinished)
    return G_SOURCE_CONTINUE;
  self->slice_source = 0;
  gtk_gl_area_queue_render (GTK_GL_AREA (self));
  return G_SOURCE_REMOVE;
}

/* GTK may hand over another texture each time, so the image is presented even if nothing has changed. A frame
 * is given up only for a draft: otherwise a moving camera would never see one finished. */
gboolean
cs_gl_view_render (GtkGLArea *area, GdkGLContext *context)
{
  CsGlView *self = CS_GL_VIEW (area);
  g_autoptr (GError) error = NULL;
  gint64 start = g_get_monotonic_time ();
  gboolean is_new = !self->picture_sent;
  GLint target = 0;

  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &target);
  measure_frame (self);
  if (self->is_outdated && (!self->is_unfinished || (self->frame.draft && !self->is_draft))) {
    if (!begin_frame (self, &error)) {
      gtk_gl_area_set_error (area, error);
      return TRUE;
    }
    /* A large picture's first slice does not share a turn of the main loop with GTK's layout. */
    if (!is_new || !self->picture->has_coarser)
      draw_slice (self, start);
  }
  if (self->is_unfinished && self->slice_source == 0)
    self->slice_source = g_idle_add (on_slice_due, self);
  cs_renderer_present (self->renderer, (guint) target, self->frame.width, self->frame.height);
  return TRUE;
}

void
cs_gl_view_stop_drawing (CsGlView *self)
{
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_handle_id (&self->slice_source, g_source_remove);
  self->is_unfinished = FALSE;
}

/* Until it has been timed, a picture that can be drafted is taken to be slow. */
void
cs_gl_view_set_picture (CsGlView *self, CsPicture *picture)
{
  if (picture->has_coarser && (!self->picture->has_coarser || picture->n_drawn > 2 * self->picture->n_drawn))
    self->fine_time = VERY_SLOW_FRAME + 1;
  cs_picture_free (self->picture);
  self->picture = picture;
  self->picture_sent = FALSE;
  cs_gl_view_redraw (self, FALSE);
}

gboolean
cs_gl_view_is_drawing (CsGlView *self)
{
  return self->renderer != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)) &&
         (self->is_outdated || self->is_unfinished || self->rest_source != 0);
}

CsImage *
cs_gl_view_capture (CsGlView *self, GError **error)
{
  if (self->renderer == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("OpenGL is not available"));
    return NULL;
  }
  cs_gl_view_stop_drawing (self);
  gtk_gl_area_make_current (GTK_GL_AREA (self));
  gtk_gl_area_queue_render (GTK_GL_AREA (self));
  measure_frame (self);
  self->frame.draft = FALSE;
  if (!begin_frame (self, error))
    return NULL;
  self->is_unfinished = !cs_renderer_resume (self->renderer, G_MAXINT64);
  return cs_renderer_read (self->renderer);
}
