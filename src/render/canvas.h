/* What the renderer draws on: a multisampled framebuffer, and a plain one that it is resolved into. */
#pragma once

#include "src/render/image.h"

#include <epoxy/gl.h>

/* Starts out as all zeros. */
typedef struct {
  GLuint framebuffers[2];
  GLuint renderbuffers[3];
  int width;
  int height;
  gboolean has_image; /* A frame has been resolved at this size */
} CsCanvas;

/* Binds the canvas for drawing at this size. Fails if the driver cannot provide it. @smooth, for
 * anti-aliasing, must be the same every time. */
gboolean cs_canvas_begin (CsCanvas *canvas, int width, int height, gboolean smooth, GError **error);
void cs_canvas_bind (const CsCanvas *canvas);
void cs_canvas_end (CsCanvas *canvas);

/* Stretches the resolved image over @framebuffer, and leaves that bound. */
void cs_canvas_present (const CsCanvas *canvas, GLuint framebuffer, int width, int height);
CsImage *cs_canvas_read (const CsCanvas *canvas);
void cs_canvas_clear (CsCanvas *canvas);
