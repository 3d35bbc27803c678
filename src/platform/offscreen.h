/* An OpenGL context with no window and no display server, through surfaceless EGL. */
#pragma once

#include <gio/gio.h>

typedef enum {
  CS_GL_DESKTOP = 1 << 0,
  CS_GL_ES = 1 << 1,
  CS_GL_ANY = CS_GL_DESKTOP | CS_GL_ES,
} CsGlApis;

typedef struct CsOffscreen CsOffscreen;

/* The context is current on this thread until it is left or freed. */
CsOffscreen *cs_offscreen_new (CsGlApis apis, GError **error);
void cs_offscreen_free (CsOffscreen *offscreen);

/* Another thread may use the context once this one has left it. */
void cs_offscreen_leave (CsOffscreen *offscreen);
void cs_offscreen_enter (CsOffscreen *offscreen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsOffscreen, cs_offscreen_free)
