#include "src/platform/offscreen.h"

#define GL_SILENCE_DEPRECATION
#include <OpenGL/OpenGL.h>
#include <glib/gi18n-lib.h>

struct CsOffscreen {
  CGLContextObj context;
};

/* Asking for the core profile of 3.2 gives the newest version that the driver has. */
CsOffscreen *
cs_offscreen_new (CsGlApis apis, GError **error)
{
  static const CGLPixelFormatAttribute attributes[] = { kCGLPFAOpenGLProfile,
                                                        (CGLPixelFormatAttribute) kCGLOGLPVersion_3_2_Core,
                                                        0 };
  g_autoptr (CsOffscreen) offscreen = g_new0 (CsOffscreen, 1);
  CGLPixelFormatObj format = NULL;

  if (apis & CS_GL_DESKTOP && CGLChoosePixelFormat (attributes, &format, &(GLint){ 0 }) == kCGLNoError &&
      format != NULL) {
    CGLCreateContext (format, NULL, &offscreen->context);
    CGLReleasePixelFormat (format);
  }
  if (offscreen->context != NULL && CGLSetCurrentContext (offscreen->context) == kCGLNoError)
    return g_steal_pointer (&offscreen);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("OpenGL is not available"));
  return NULL;
}

void
cs_offscreen_leave (CsOffscreen *offscreen)
{
  CGLSetCurrentContext (NULL);
}

void
cs_offscreen_enter (CsOffscreen *offscreen)
{
  CGLSetCurrentContext (offscreen->context);
}

void
cs_offscreen_free (CsOffscreen *offscreen)
{
  if (offscreen->context != NULL) {
    cs_offscreen_leave (offscreen);
    CGLReleaseContext (offscreen->context);
  }
  g_free (offscreen);
}
