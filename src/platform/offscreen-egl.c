#include "src/platform/offscreen.h"

#include <epoxy/egl.h>
#include <glib/gi18n-lib.h>

struct CsOffscreen {
  EGLDisplay display;
  EGLContext context;
  EGLenum api;
};

static EGLDisplay
open_display (void)
{
  EGLDisplay display;

  if (!epoxy_has_egl ())
    return EGL_NO_DISPLAY;
  if (epoxy_has_egl_extension (EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
    display = eglGetPlatformDisplayEXT (EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
  else
    display = eglGetDisplay (EGL_DEFAULT_DISPLAY);
  return display != EGL_NO_DISPLAY && eglInitialize (display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

static EGLContext
create_context (EGLDisplay display, CsGlApis api)
{
  static const EGLint desktop[] = {
    EGL_CONTEXT_MAJOR_VERSION,
    3,
    EGL_CONTEXT_MINOR_VERSION,
    3,
    EGL_CONTEXT_OPENGL_PROFILE_MASK,
    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
    EGL_NONE,
  };
  static const EGLint es[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };

  if (!eglBindAPI (api == CS_GL_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
    return EGL_NO_CONTEXT;
  return eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, api == CS_GL_ES ? es : desktop);
}

CsOffscreen *
cs_offscreen_new (CsGlApis apis, GError **error)
{
  g_autoptr (CsOffscreen) offscreen = g_new0 (CsOffscreen, 1);

  offscreen->display = open_display ();
  if (offscreen->display != EGL_NO_DISPLAY && apis & CS_GL_DESKTOP)
    offscreen->context = create_context (offscreen->display, CS_GL_DESKTOP);
  if (offscreen->display != EGL_NO_DISPLAY && apis & CS_GL_ES && offscreen->context == EGL_NO_CONTEXT)
    offscreen->context = create_context (offscreen->display, CS_GL_ES);

  if (offscreen->context != EGL_NO_CONTEXT &&
      eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context)) {
    offscreen->api = eglQueryAPI ();
    return g_steal_pointer (&offscreen);
  }
  g_set_error_literal (
    error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
    _ ("Drawing needs an EGL driver with OpenGL 3.3 or OpenGL ES 3.0, such as Mesa's, and none was found"));
  return NULL;
}

void
cs_offscreen_leave (CsOffscreen *offscreen)
{
  eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglReleaseThread ();
}

void
cs_offscreen_enter (CsOffscreen *offscreen)
{
  eglBindAPI (offscreen->api);
  eglMakeCurrent (offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context);
}

/* The display stays open: it is one for the whole process, and someone else may be using it. */
void
cs_offscreen_free (CsOffscreen *offscreen)
{
  if (offscreen->context != EGL_NO_CONTEXT) {
    eglDestroyContext (offscreen->display, offscreen->context);
    cs_offscreen_leave (offscreen);
  }
  g_free (offscreen);
}
