#include "src/platform/offscreen.h"

#include <epoxy/wgl.h>
#include <glib/gi18n-lib.h>

/* Windows gives a context only to a window, so there is one that is never shown. */
struct CsOffscreen {
  HWND window;
  HDC device;
  HGLRC context;
};

/* A window ends with the thread that made it, and a context goes from worker to worker. So one thread makes
 * the window and waits until the program ends, and all contexts share it. */
static gpointer
keep_window (gpointer queue)
{
  const PIXELFORMATDESCRIPTOR format = { .nSize = sizeof format,
                                         .nVersion = 1,
                                         .cColorBits = 32,
                                         .dwFlags =
                                           PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER };
  HWND window = CreateWindowW (L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
  HDC device = GetDC (window);
  MSG message;

  SetPixelFormat (device, ChoosePixelFormat (device, &format), &format);
  ReleaseDC (window, device);
  g_async_queue_push (queue, &window);
  while (GetMessageW (&message, NULL, 0, 0) > 0)
    DispatchMessageW (&message);
  return NULL;
}

static gpointer
open_window (gpointer unused)
{
  GAsyncQueue *queue = g_async_queue_new ();

  g_thread_unref (g_thread_new ("cs-offscreen", keep_window, queue));
  return *(HWND *) g_async_queue_pop (queue);
}

/* Epoxy has a table of functions for each thread, and a new thread's is empty. */
static void
fill_dispatch_table (void)
{
  epoxy_handle_external_wglMakeCurrent ();
}

/* Only a context of the old kind can be asked for one of the new. */
static HGLRC
create_context (HDC device)
{
  static const int attributes[] = {
    WGL_CONTEXT_MAJOR_VERSION_ARB,    3, WGL_CONTEXT_MINOR_VERSION_ARB, 3, WGL_CONTEXT_PROFILE_MASK_ARB,
    WGL_CONTEXT_CORE_PROFILE_BIT_ARB, 0
  };
  HGLRC old = wglCreateContext (device), context = NULL;

  if (old == NULL)
    return NULL;
  if (wglMakeCurrent (device, old) && wglGetProcAddress ("wglCreateContextAttribsARB") != NULL)
    context = wglCreateContextAttribsARB (device, NULL, attributes);
  wglMakeCurrent (NULL, NULL);
  wglDeleteContext (old);
  return context;
}

CsOffscreen *
cs_offscreen_new (CsGlApis apis, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (CsOffscreen) offscreen = g_new0 (CsOffscreen, 1);

  fill_dispatch_table ();
  offscreen->window = g_once (&once, open_window, NULL);
  offscreen->device = offscreen->window != NULL ? GetDC (offscreen->window) : NULL;
  if (offscreen->device != NULL && apis & CS_GL_DESKTOP)
    offscreen->context = create_context (offscreen->device);
  if (offscreen->context != NULL && wglMakeCurrent (offscreen->device, offscreen->context))
    return g_steal_pointer (&offscreen);
  g_set_error_literal (
    error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
    _ ("Drawing needs OpenGL 3.3. Install the driver from the maker of the graphics card; a remote desktop "
       "or a virtual machine often has none"));
  return NULL;
}

void
cs_offscreen_leave (CsOffscreen *offscreen)
{
  wglMakeCurrent (NULL, NULL);
}

void
cs_offscreen_enter (CsOffscreen *offscreen)
{
  fill_dispatch_table ();
  wglMakeCurrent (offscreen->device, offscreen->context);
}

void
cs_offscreen_free (CsOffscreen *offscreen)
{
  if (offscreen->context != NULL) {
    fill_dispatch_table ();
    cs_offscreen_leave (offscreen);
    wglDeleteContext (offscreen->context);
  }
  if (offscreen->device != NULL)
    ReleaseDC (offscreen->window, offscreen->device);
  g_free (offscreen);
}
