/* The shader programs in ui/shaders, for OpenGL 3.3 core and OpenGL ES 3.0 alike. */
#pragma once

#include <epoxy/gl.h>
#include <gio/gio.h>

/* The uniforms. Every program has them, though it may not use them all. common.glsl says what they mean. */
typedef enum {
  CS_UNIFORM_CLIP_FROM_WORLD,
  CS_UNIFORM_VIEW_AXES,
  CS_UNIFORM_EYE,
  CS_UNIFORM_SECTION,
  CS_UNIFORM_TINT,
  CS_UNIFORM_OPACITY,
  CS_UNIFORM_OUTLINE,
  CS_UNIFORM_VARIANT,
  CS_N_UNIFORMS,
} CsUniform;

typedef struct {
  GLuint id;
  GLint uniforms[CS_N_UNIFORMS];
} CsProgram;

/* Builds NAME.glsl for the current context; with @cuts, so that it obeys the section plane. Returns FALSE,
 * with the driver's log in @error, if it cannot. */
gboolean cs_program_init (CsProgram *program, const char *name, gboolean cuts, GError **error);
void cs_program_clear (CsProgram *program);

/* Whether the current context is a software renderer. */
gboolean cs_gl_is_software (void);
