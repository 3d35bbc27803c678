#include "src/render/renderer.h"

#include "src/render/buffers.h"
#include "src/render/canvas.h"
#include "src/render/program.h"

#include <glib/gi18n-lib.h>

/* How far a part's outline may be off, in logical pixels. */
#define FINE_ERROR 1.6f
#define DRAFT_ERROR 8.0f

#define FADED_OPACITY 0.09f
#define HIDDEN_OPACITY 0.22f

#define NO_TINT 0x00000000u
#define NO_SECTION ((CsPlane){ { 0, 0, 0 }, -1 })

/* The values of each shader's `variant`. */
typedef enum {
  FACE_SOLID = 0,
  FACE_GHOST = 1,
  FACE_CUT_OPEN = 2,
  LINE_EDGE = 0,
  LINE_CONTOUR = 1,
  BOX_SIDES = 0,
  BOX_CAPS = 1,
  BOX_ON_TOP = 2,
} Variant;

struct CsRenderer {
  CsProgram faces;
  CsProgram lines;
  CsProgram boxes;
  gboolean cuts; /* The programs are built for a section */
  CsBuffers *buffers;
  GArray *marks;
  float ink;            /* How strongly the edges of see-through parts are drawn */
  CsCanvas canvases[2]; /* Fine and draft */
  CsFrame frame;        /* The one that is being drawn, or else the last */
  gboolean shows_draft; /* The last complete frame was one */
};

static void
clear_programs (CsRenderer *renderer)
{
  cs_program_clear (&renderer->faces);
  cs_program_clear (&renderer->lines);
  cs_program_clear (&renderer->boxes);
}

static gboolean
build_programs (CsRenderer *renderer, gboolean cuts, GError **error)
{
  clear_programs (renderer);
  renderer->cuts = cuts;
  return cs_program_init (&renderer->faces, "face", cuts, error) &&
         cs_program_init (&renderer->lines, "line", cuts, error) &&
         cs_program_init (&renderer->boxes, "box", cuts, error);
}

CsRenderer *
cs_renderer_new (GError **error)
{
  g_autoptr (CsRenderer) renderer = NULL;

  if (epoxy_gl_version () < (epoxy_is_desktop_gl () ? 33 : 30)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("Drawing needs OpenGL 3.3 or OpenGL ES 3.0, and the graphics driver offers %s"),
                 (const char *) glGetString (GL_VERSION));
    return NULL;
  }
  renderer = g_new0 (CsRenderer, 1);
  renderer->buffers = cs_buffers_new ();
  return build_programs (renderer, FALSE, error) ? g_steal_pointer (&renderer) : NULL;
}

void
cs_renderer_free (CsRenderer *renderer)
{
  clear_programs (renderer);
  cs_buffers_free (renderer->buffers);
  g_clear_pointer (&renderer->marks, g_array_unref);
  cs_canvas_clear (&renderer->canvases[0]);
  cs_canvas_clear (&renderer->canvases[1]);
  g_free (renderer);
}

/* Edges recede where there are boxes to be seen through them, and the more so the more of them there are. */
static float
choose_ink (const CsPicture *picture)
{
  gboolean has_boxes = picture->boxes->len + picture->marks->len > 0;
  guint n_vertices = 0;

  for (guint i = 0; i < picture->batches->len; i++) {
    const CsBatch *batch = g_ptr_array_index (picture->batches, i);

    has_boxes |= batch->surface->n_boxes > 0;
    n_vertices = MAX (n_vertices, batch->finish == CS_FINISH_GHOST ? batch->surface->n_edge_vertices : 0);
  }
  return has_boxes ? CLAMP (14 / sqrtf ((float) n_vertices), 0.25f, 0.6f) : 1;
}

void
cs_renderer_set_picture (CsRenderer *renderer, const CsPicture *picture)
{
  cs_buffers_load (renderer->buffers, picture);
  g_clear_pointer (&renderer->marks, g_array_unref);
  renderer->marks = g_array_ref (picture->marks);
  renderer->ink = choose_ink (picture);
}

static float
channel (CsColor color, int index)
{
  return (float) (color >> (24 - 8 * index) & 0xff) / 255;
}

static void
set_section (const CsProgram *program, CsPlane plane)
{
  glUniform4f (program->uniforms[CS_UNIFORM_SECTION], plane.normal.x, plane.normal.y, plane.normal.z,
               plane.d);
}

static void
set_view (const CsRenderer *renderer, const CsFrame *frame)
{
  const CsProgram *programs[] = { &renderer->faces, &renderer->lines, &renderer->boxes };
  CsTransform pose = cs_camera_pose (&frame->camera);
  CsVec3 eye = frame->camera.orthographic ? pose.axes[2] : pose.origin;
  CsAabb bounds = cs_buffers_get_bounds (renderer->buffers);
  float matrix[16], axes[9];

  if (frame->has_selection)
    bounds = cs_aabb_union (
      bounds, cs_aabb_transform (cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (1)), &frame->selection));
  cs_camera_matrix (&frame->camera, (float) frame->width / (float) frame->height, bounds, matrix);
  for (int i = 0; i < 9; i++)
    axes[i] = cs_vec3_get (pose.axes[i / 3], i % 3);

  for (guint i = 0; i < G_N_ELEMENTS (programs); i++) {
    const GLint *uniforms = programs[i]->uniforms;

    glUseProgram (programs[i]->id);
    glUniformMatrix4fv (uniforms[CS_UNIFORM_CLIP_FROM_WORLD], 1, GL_FALSE, matrix);
    glUniformMatrix3fv (uniforms[CS_UNIFORM_VIEW_AXES], 1, GL_FALSE, axes);
    glUniform4f (uniforms[CS_UNIFORM_EYE], eye.x, eye.y, eye.z, frame->camera.orthographic ? 0 : 1);
    glUniform1f (uniforms[CS_UNIFORM_OUTLINE], 0.8f * frame->scale);
    set_section (programs[i], frame->has_section ? frame->section : NO_SECTION);
  }
}

static void
use (const CsProgram *program, Variant variant, float opacity, CsColor tint)
{
  glUseProgram (program->id);
  glUniform1i (program->uniforms[CS_UNIFORM_VARIANT], (GLint) variant);
  glUniform1f (program->uniforms[CS_UNIFORM_OPACITY], opacity);
  glUniform4f (program->uniforms[CS_UNIFORM_TINT], channel (tint, 0), channel (tint, 1), channel (tint, 2),
               channel (tint, 3));
}

/* A section shows the backs of faces, so nothing is culled under one. */
static void
draw_faces (const CsRenderer *renderer, const CsFrame *frame, CsFinish finish, CsFaceKind kind)
{
  if (kind == CS_FACES_ONE_SIDED && !frame->has_section)
    glEnable (GL_CULL_FACE);
  cs_buffers_draw_faces (renderer->buffers, finish, kind);
  glDisable (GL_CULL_FACE);
}

static void
draw_outlines (const CsRenderer *renderer, CsFinish finish, float opacity, CsColor tint)
{
  if (renderer->frame.draft)
    return;
  use (&renderer->lines, LINE_EDGE, opacity, tint);
  cs_buffers_draw_edges (renderer->buffers, finish);
  use (&renderer->lines, LINE_CONTOUR, opacity, tint);
  cs_buffers_draw_contours (renderer->buffers, finish);
}

static void
draw_solids (const CsRenderer *renderer, const CsFrame *frame)
{
  use (&renderer->faces, frame->has_section ? FACE_CUT_OPEN : FACE_SOLID, 1, NO_TINT);
  draw_faces (renderer, frame, CS_FINISH_SOLID, CS_FACES_ONE_SIDED);
  use (&renderer->faces, FACE_SOLID, 1, NO_TINT);
  draw_faces (renderer, frame, CS_FINISH_SOLID, CS_FACES_TWO_SIDED);

  use (&renderer->boxes, BOX_SIDES, 1, NO_TINT);
  cs_buffers_draw_boxes (renderer->buffers, 3);
  cs_buffers_draw_placed_boxes (renderer->buffers, 3);
  if (frame->has_section) {
    use (&renderer->boxes, BOX_CAPS, 1, NO_TINT);
    cs_buffers_draw_boxes (renderer->buffers, 1);
    cs_buffers_draw_placed_boxes (renderer->buffers, 1);
  }
}

static void
draw_glass_faces (const CsRenderer *renderer, const CsFrame *frame)
{
  use (&renderer->faces, FACE_SOLID, 1, NO_TINT);
  draw_faces (renderer, frame, CS_FINISH_SOLID, CS_FACES_TRANSLUCENT);
  for (CsFaceKind kind = 0; kind < CS_N_FACE_KINDS; kind++)
    draw_faces (renderer, frame, CS_FINISH_TRANSLUCENT, kind);
  use (&renderer->faces, FACE_GHOST, frame->opacity, NO_TINT);
  for (CsFaceKind kind = 0; kind < CS_N_FACE_KINDS; kind++)
    draw_faces (renderer, frame, CS_FINISH_GHOST, kind);
}

/* Only the nearest see-through surface is blended, which needs no sorting and keeps the boxes behind it
 * clear. Faint edges show what lies between. */
static void
draw_glass (const CsRenderer *renderer, const CsFrame *frame)
{
  draw_outlines (renderer, CS_FINISH_TRANSLUCENT, 0.5f, NO_TINT);
  draw_outlines (renderer, CS_FINISH_GHOST, 0.25f * renderer->ink, frame->theme.ink);

  glDepthMask (GL_TRUE);
  glColorMask (GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  draw_glass_faces (renderer, frame);
  glDepthMask (GL_FALSE);
  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  draw_glass_faces (renderer, frame);

  draw_outlines (renderer, CS_FINISH_TRANSLUCENT, 0.7f, NO_TINT);
  draw_outlines (renderer, CS_FINISH_GHOST, 0.85f * renderer->ink, frame->theme.ink);
}

/* As with glass, only the nearest surface is blended. */
static void
draw_faded (const CsRenderer *renderer, const CsFrame *frame)
{
  use (&renderer->faces, FACE_GHOST, FADED_OPACITY, NO_TINT);
  for (GLboolean is_colored = GL_FALSE; is_colored <= GL_TRUE && frame->has_focus; is_colored++) {
    glDepthMask (!is_colored);
    glColorMask (is_colored, is_colored, is_colored, is_colored);
    for (CsFaceKind kind = 0; kind < CS_N_FACE_KINDS; kind++)
      draw_faces (renderer, frame, CS_FINISH_FADED, kind);
  }
}

/* It comes before the glass, which then does not count as hiding it. */
static void
draw_showing_through (const CsRenderer *renderer, const CsFrame *frame)
{
  glDepthFunc (GL_GREATER);
  use (&renderer->faces, FACE_GHOST, HIDDEN_OPACITY, NO_TINT);
  draw_faces (renderer, frame, CS_FINISH_SHOWS_THROUGH, CS_FACES_TWO_SIDED);
  glDepthFunc (GL_LEQUAL);
  glDepthMask (GL_TRUE);
  use (&renderer->faces, FACE_SOLID, 1, NO_TINT);
  draw_faces (renderer, frame, CS_FINISH_SHOWS_THROUGH, CS_FACES_TWO_SIDED);
  glDepthMask (GL_FALSE);
}

static void
draw_on_top (const CsRenderer *renderer, const CsFrame *frame)
{
  CsRgba color = cs_rgba (frame->theme.selection);

  glDisable (GL_DEPTH_TEST);
  use (&renderer->boxes, BOX_ON_TOP, 0.14f, NO_TINT);
  if (renderer->marks != NULL)
    cs_buffers_draw_other_boxes (renderer->buffers, &g_array_index (renderer->marks, CsInstance, 0),
                                 renderer->marks->len);
  if (!frame->has_selection)
    return;
  glUniform1f (renderer->boxes.uniforms[CS_UNIFORM_OUTLINE], 2 * frame->scale);
  set_section (&renderer->boxes, NO_SECTION);
  cs_buffers_draw_other_boxes (renderer->buffers, &(CsInstance){ frame->selection, color, color }, 1);
}

static void
clear (CsColor background)
{
  glDepthMask (GL_TRUE);
  glClearColor (channel (background, 0), channel (background, 1), channel (background, 2), 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

gboolean
cs_renderer_begin (CsRenderer *renderer, const CsFrame *frame, GError **error)
{
  const CsSight sight =
    cs_sight_new (&frame->camera, (float) frame->width / (float) frame->height,
                  (frame->draft ? DRAFT_ERROR : FINE_ERROR) * frame->scale / (float) frame->height,
                  frame->has_focus ? frame->focus : CS_AABB_EMPTY);

  if (frame->has_section != renderer->cuts && !build_programs (renderer, frame->has_section, error))
    return FALSE;
  renderer->frame = *frame;
  if (!cs_canvas_begin (&renderer->canvases[frame->draft != FALSE], frame->width, frame->height,
                        !frame->draft, error))
    return FALSE;
  cs_buffers_choose (renderer->buffers, &sight, frame->width, frame->height, frame->has_section);
  clear (frame->theme.background);
  return TRUE;
}

gboolean
cs_renderer_resume (CsRenderer *renderer, gint64 deadline)
{
  const CsFrame *frame = &renderer->frame;
  CsCanvas *canvas = &renderer->canvases[frame->draft != FALSE];

  cs_canvas_bind (canvas);
  cs_buffers_begin_slice (renderer->buffers, deadline);
  set_view (renderer, frame);
  glDepthMask (GL_TRUE);

  /* Faces step back a little, so that the lines on them win. */
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glEnable (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (1, 2);
  glDisable (GL_BLEND);
  draw_solids (renderer, frame);

  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDepthMask (GL_FALSE);
  draw_outlines (renderer, CS_FINISH_SOLID, 1, NO_TINT);
  use (&renderer->lines, LINE_EDGE, 1, NO_TINT);
  set_section (&renderer->lines, NO_SECTION);
  cs_buffers_draw_lines (renderer->buffers);
  set_section (&renderer->lines, frame->has_section ? frame->section : NO_SECTION);
  draw_showing_through (renderer, frame);
  draw_glass (renderer, frame);
  draw_faded (renderer, frame);
  draw_on_top (renderer, frame);
  if (!cs_buffers_end_slice (renderer->buffers))
    return FALSE;
  cs_canvas_end (canvas);
  renderer->shows_draft = frame->draft != FALSE;
  return TRUE;
}

gboolean
cs_renderer_draw (CsRenderer *renderer, const CsFrame *frame, GError **error)
{
  return cs_renderer_begin (renderer, frame, error) && cs_renderer_resume (renderer, G_MAXINT64);
}

/* A canvas loses its image when its size changes, and then the other one's is better than none. */
void
cs_renderer_present (const CsRenderer *renderer, guint framebuffer, int width, int height)
{
  const CsCanvas *canvas = &renderer->canvases[renderer->shows_draft];

  if (!canvas->has_image)
    canvas = &renderer->canvases[!renderer->shows_draft];
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  if (canvas->has_image)
    cs_canvas_present (canvas, framebuffer, width, height);
  else
    clear (renderer->frame.theme.background);
}

CsImage *
cs_renderer_read (const CsRenderer *renderer)
{
  return cs_canvas_read (&renderer->canvases[renderer->shows_draft]);
}
