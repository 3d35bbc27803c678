/* Draws pictures, for the window and the command line alike. Every function needs the OpenGL context that was
 * current when the renderer was made. */
#pragma once

#include "src/render/camera.h"
#include "src/render/image.h"
#include "src/render/picture.h"
#include "src/render/theme.h"

#define CS_DEFAULT_OPACITY 0.25f

/* The settings of one frame. Unlike the picture, they are cheap to change from one frame to the next. */
typedef struct {
  int width; /* In device pixels */
  int height;
  float scale; /* Device pixels to a logical one */
  CsCamera camera;
  CsTheme theme;
  float opacity; /* Of see-through parts */

  gboolean draft; /* For a moving camera: far coarser parts, with no edges and no anti-aliasing */

  gboolean has_section;
  CsPlane section; /* What is in front of it is cut away */

  gboolean has_selection;
  CsTransform selection; /* The frame of a box, shown through whatever hides it */

  gboolean has_focus;
  CsAabb focus; /* What stands in front of it fades */
} CsFrame;

typedef struct CsRenderer CsRenderer;

CsRenderer *cs_renderer_new (GError **error);
void cs_renderer_free (CsRenderer *renderer);

/* Sets what later frames draw. @picture may be freed afterwards. */
void cs_renderer_set_picture (CsRenderer *renderer, const CsPicture *picture);

/* Draws into a framebuffer of the renderer's own. */
gboolean cs_renderer_draw (CsRenderer *renderer, const CsFrame *frame, GError **error);

/* Likewise, a slice at a time. After cs_renderer_begin(), call cs_renderer_resume() until it returns TRUE.
 * Each call ends soon after @deadline, a monotonic time. A new picture ends the frame that has begun. */
gboolean cs_renderer_begin (CsRenderer *renderer, const CsFrame *frame, GError **error);
gboolean cs_renderer_resume (CsRenderer *renderer, gint64 deadline);

/* Stretches the last complete frame over the OpenGL framebuffer of that name. With none, it is cleared. */
void cs_renderer_present (const CsRenderer *renderer, guint framebuffer, int width, int height);

/* Reads the last frame back into a new image. */
CsImage *cs_renderer_read (const CsRenderer *renderer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsRenderer, cs_renderer_free)
