/* The drawing itself, and the camera that the pointer and the keys move.
 *
 * Signals:
 *   clicked (double x, double y, gboolean extends)  The last is whether Ctrl or Shift was held.
 *   camera-changed ()
 *   unavailable (const char *reason)  OpenGL cannot be used. */
#pragma once

#include "src/render/renderer.h"

#include <gtk/gtk.h>

#define CS_TYPE_GL_VIEW (cs_gl_view_get_type ())
G_DECLARE_FINAL_TYPE (CsGlView, cs_gl_view, CS, GL_VIEW, GtkGLArea)

/* Takes over @picture. */
void cs_gl_view_set_picture (CsGlView *self, CsPicture *picture);

const CsFrame *cs_gl_view_get_frame (CsGlView *self);

/* For changing theme, opacity, section or selection. It queues a redraw. */
CsFrame *cs_gl_view_edit_frame (CsGlView *self);

/* Where the camera is, or where it will be once it has stopped gliding. */
CsCamera cs_gl_view_get_camera (CsGlView *self);
void cs_gl_view_set_camera (CsGlView *self, CsCamera camera, gboolean glide);

/* Fits an array of CsAabb into the view, also if the view has no size yet or changes it, until the camera is
 * moved. It keeps a reference. */
void cs_gl_view_frame_bounds (CsGlView *self, GArray *boxes, gboolean glide);

/* The ray through a point of the widget. */
CsRay cs_gl_view_get_ray (CsGlView *self, double x, double y);

gboolean cs_gl_view_can_draw (CsGlView *self);

/* Whether what is on the screen is still to be replaced or refined. */
gboolean cs_gl_view_is_drawing (CsGlView *self);

/* Draws a frame and reads it back. */
CsImage *cs_gl_view_capture (CsGlView *self, GError **error);
