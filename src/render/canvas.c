#include "src/render/canvas.h"

#include <glib/gi18n-lib.h>

enum {
  SAMPLED,
  RESOLVED
};

static void
attach (GLuint renderbuffer, GLenum attachment, GLenum format, int samples, int width, int height)
{
  glBindRenderbuffer (GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorageMultisample (GL_RENDERBUFFER, samples, format, width, height);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static gboolean
allocate (CsCanvas *canvas, int width, int height, gboolean smooth)
{
  GLint samples = 0;

  glGetIntegerv (GL_MAX_SAMPLES, &samples);
  samples = smooth ? MIN (samples, 4) : 0;
  glGenFramebuffers (G_N_ELEMENTS (canvas->framebuffers), canvas->framebuffers);
  glGenRenderbuffers (G_N_ELEMENTS (canvas->renderbuffers), canvas->renderbuffers);

  glBindFramebuffer (GL_FRAMEBUFFER, canvas->framebuffers[RESOLVED]);
  attach (canvas->renderbuffers[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, width, height);
  if (glCheckFramebufferStatus (GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    return FALSE;

  glBindFramebuffer (GL_FRAMEBUFFER, canvas->framebuffers[SAMPLED]);
  attach (canvas->renderbuffers[1], GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, width, height);
  attach (canvas->renderbuffers[2], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, width, height);
  return glCheckFramebufferStatus (GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

gboolean
cs_canvas_begin (CsCanvas *canvas, int width, int height, gboolean smooth, GError **error)
{
  if (width != canvas->width || height != canvas->height) {
    cs_canvas_clear (canvas);
    if (!allocate (canvas, width, height, smooth)) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("The graphics driver cannot draw %d × %d pixels"),
                   width, height);
      return FALSE;
    }
    canvas->width = width;
    canvas->height = height;
  }
  cs_canvas_bind (canvas);
  return TRUE;
}

void
cs_canvas_bind (const CsCanvas *canvas)
{
  glBindFramebuffer (GL_FRAMEBUFFER, canvas->framebuffers[SAMPLED]);
  glViewport (0, 0, canvas->width, canvas->height);
}

static void
copy (const CsCanvas *canvas, GLuint from, GLuint to, int width, int height)
{
  glBindFramebuffer (GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer (0, 0, canvas->width, canvas->height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                     GL_NEAREST);
  glBindFramebuffer (GL_FRAMEBUFFER, to);
}

/* OpenGL ES resolves only between equal formats, and GTK's is not ours to choose: hence the two steps. */
void
cs_canvas_end (CsCanvas *canvas)
{
  copy (canvas, canvas->framebuffers[SAMPLED], canvas->framebuffers[RESOLVED], canvas->width, canvas->height);
  canvas->has_image = TRUE;
}

void
cs_canvas_present (const CsCanvas *canvas, GLuint framebuffer, int width, int height)
{
  copy (canvas, canvas->framebuffers[RESOLVED], framebuffer, width, height);
}

CsImage *
cs_canvas_read (const CsCanvas *canvas)
{
  CsImage *image = g_new (CsImage, 1);

  *image = (CsImage){ canvas->width, canvas->height,
                      g_malloc_n ((gsize) canvas->width * (gsize) canvas->height, 4) };
  glBindFramebuffer (GL_READ_FRAMEBUFFER, canvas->framebuffers[RESOLVED]);
  glReadPixels (0, 0, canvas->width, canvas->height, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
  return image;
}

void
cs_canvas_clear (CsCanvas *canvas)
{
  glDeleteFramebuffers (G_N_ELEMENTS (canvas->framebuffers), canvas->framebuffers);
  glDeleteRenderbuffers (G_N_ELEMENTS (canvas->renderbuffers), canvas->renderbuffers);
  *canvas = (CsCanvas){ 0 };
}
