/* An OpenGL context with no window . Each system has a file of its own for it. */
#pragma once

#include <gio/gio.h>

typedef enum {
  CS_GL_DESKTOP = 1 << 0,
  CS_GL_ES = 1 << 1,
  CS_GL_ANY = CS_GL_DESKTOP | CS_GL_ES,
} CsGlApis;

typedef struct CsOffscreen CsOffscreen;

/* Creates a context with one of @apis. It is current on this thread until cs_offscreen_leave() or
 * cs_offscreen_free(). */
CsOffscreen *cs_offscreen_new (CsGlApis apis, GError **error);
void cs_offscreen_free (CsOffscreen *offscreen);

/* Release the context from this thread, and make it current on this thread. Another thread may enter it once
 * it has been left. */
void cs_offscreen_leave (CsOffscreen *offscreen);
void cs_offscreen_enter (CsOffscreen *offscreen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOffscreen, cs_offscreen_free)
