#include "src/render/program.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static GBytes *
load_source (const char *name)
{
  g_autofree char *path = g_strdup_printf ("/org/colliderscope/Colliderscope/shaders/%s.glsl", name);
  GBytes *source = g_resources_lookup_data (path, 0, NULL);

  g_assert (source != NULL);
  return source;
}

static void
attach_shader (GLuint program, GLenum stage, const char *name, gboolean cuts, GString *log)
{
  g_autoptr (GBytes) common = load_source ("common");
  g_autoptr (GBytes) own = load_source (name);
  const char *sources[] = {
    epoxy_is_desktop_gl () ? "#version 330 core\n"
                           : "#version 300 es\nprecision highp float;\nprecision highp int;\n",
    stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n" : "#define VARYING in\n",
    cuts ? "#define CUTS\n" : "",
    g_bytes_get_data (common, NULL),
    g_bytes_get_data (own, NULL),
  };
  GLuint shader = glCreateShader (stage);
  char message[1024] = "";

  glShaderSource (shader, G_N_ELEMENTS (sources), sources, NULL);
  glCompileShader (shader);
  glGetShaderInfoLog (shader, sizeof message, NULL, message);
  g_string_append (log, message);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

gboolean
cs_program_init (CsProgram *program, const char *name, gboolean cuts, GError **error)
{
  static const char *const uniform_names[CS_N_UNIFORMS] = {
    "clip_from_world", "view_axes", "eye", "section", "tint", "opacity", "outline", "variant",
  };
  g_autoptr (GString) log = g_string_new (NULL);
  char message[1024] = "";
  GLint linked = GL_FALSE;

  program->id = glCreateProgram ();
  attach_shader (program->id, GL_VERTEX_SHADER, name, cuts, log);
  attach_shader (program->id, GL_FRAGMENT_SHADER, name, cuts, log);
  glLinkProgram (program->id);
  glGetProgramiv (program->id, GL_LINK_STATUS, &linked);
  if (!linked) {
    glGetProgramInfoLog (program->id, sizeof message, NULL, message);
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("The graphics driver rejected the “%s” shader: %s%s"), name, log->str, message);
    return FALSE;
  }
  for (CsUniform i = 0; i < CS_N_UNIFORMS; i++)
    program->uniforms[i] = glGetUniformLocation (program->id, uniform_names[i]);
  return TRUE;
}

void
cs_program_clear (CsProgram *program)
{
  glDeleteProgram (program->id);
  program->id = 0;
}

gboolean
cs_gl_is_software (void)
{
  const char *name = (const char *) glGetString (GL_RENDERER);

  return name != NULL && (strstr (name, "llvmpipe") != NULL || strstr (name, "softpipe") != NULL);
}
