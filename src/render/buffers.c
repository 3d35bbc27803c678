#include "src/render/buffers.h"

#include "collision/shapes/shape.h"
#include "src/render/program.h"
#include "src/render/runs.h"

/* How many triangles or lines a software renderer is given at a time. */
#define PACE 20000u
#define BOX_PACE (PACE / CS_BOX_COST)

/* Hidden parts are found in one go, which for more placements than this would hold up the window. */
#define MAX_OCCLUDED 15000u

/* The attribute locations, as in common.glsl. Faces and contours give the three extra ones meanings of their
 * own. */
enum {
  AT_POSITION,
  AT_COLOR,
  AT_EXTRA,
  AT_AXES = AT_EXTRA + 3,
  AT_FILL = AT_AXES + 4,
  AT_EDGE,
  AT_BOX_ORIGIN,
};

/* A vertex array object with its buffers. */
typedef struct {
  GLuint array;
  GLuint vertices;
  GLuint indices;
  guint n_vertices;
} Geometry;

typedef struct {
  CsSurface *surface;
  Geometry faces;
  Geometry edges;
  Geometry contours;
  Geometry boxes;
} Upload;

struct CsBuffers {
  GHashTable *uploads; /* Upload, by CsSurface */
  GPtrArray *batches;
  GArray *runs; /* CsRun: the instanced draws of this frame */
  GLuint run_instances;
  GLuint instances; /* A buffer of CsInstance: the identity, then the picture's boxes */
  GLuint other_instances;
  guint n_boxes;
  Geometry cube;
  Geometry lines;
  CsAabb bounds;

  gboolean is_software;
  gboolean seeks_hidden; /* Finding what is hidden takes less time than drawing it would */
  guint64 n_queued;      /* Triangles and lines since the fence */
  GLsync fence;

  gint64 deadline;
  gboolean is_late;
  guint n_calls; /* The draw calls that this slice has come to */
  guint n_done;  /* Those that have been carried out in this frame */
};

static void
point_at (GLuint attribute, int size, GLenum type, gsize stride, gsize offset, GLuint divisor)
{
  glEnableVertexAttribArray (attribute);
  glVertexAttribPointer (attribute, size, type, type != GL_FLOAT, (GLsizei) stride,
                         GSIZE_TO_POINTER (offset));
  glVertexAttribDivisor (attribute, divisor);
}

/* Every kind of vertex starts with its position. Leaves the array bound, for more attributes. */
static Geometry
geometry_new (gconstpointer vertices, guint n_vertices, gsize stride, gsize color_offset)
{
  Geometry geometry = { .n_vertices = n_vertices };

  glGenVertexArrays (1, &geometry.array);
  glGenBuffers (1, &geometry.vertices);
  glBindVertexArray (geometry.array);
  glBindBuffer (GL_ARRAY_BUFFER, geometry.vertices);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (n_vertices * stride), vertices, GL_STATIC_DRAW);
  point_at (AT_POSITION, 3, GL_FLOAT, stride, 0, 0);
  point_at (AT_COLOR, 4, GL_UNSIGNED_BYTE, stride, color_offset, 0);
  return geometry;
}

static Geometry
lines_new (const CsEdgeVertex *vertices, guint n_vertices)
{
  return geometry_new (vertices, n_vertices, sizeof *vertices, offsetof (CsEdgeVertex, color));
}

static void
geometry_add_indices (Geometry *geometry, const guint32 *indices, guint n_indices)
{
  glGenBuffers (1, &geometry->indices);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, geometry->indices);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr) (n_indices * sizeof *indices), indices, GL_STATIC_DRAW);
}

static void
geometry_clear (Geometry *geometry)
{
  glDeleteVertexArrays (1, &geometry->array);
  glDeleteBuffers (1, &geometry->vertices);
  glDeleteBuffers (1, &geometry->indices);
  *geometry = (Geometry){ 0 };
}

/* Three squares for each box, one facing each axis; see box.glsl. The first squares of all come first, since
 * caps need no others. */
static Geometry
boxes_new (const CsBoxVertex *vertices, guint n_boxes)
{
  static const guint32 square[] = { 0, 1, 2, 2, 1, 3 };
  g_autofree guint32 *indices = g_new (guint32, (gsize) 18 * n_boxes);
  Geometry geometry =
    geometry_new (vertices, CS_BOX_VERTICES * n_boxes, sizeof *vertices, offsetof (CsBoxVertex, color));

  for (guint i = 0; i < 4; i++)
    point_at (i < 3 ? AT_EXTRA + i : AT_BOX_ORIGIN, 3, GL_FLOAT, sizeof *vertices,
              offsetof (CsBoxVertex, frame) + i * sizeof (CsVec3), 0);
  for (guint i = 0; i < 18 * n_boxes; i++)
    indices[i] = CS_BOX_VERTICES * (i / 6 % n_boxes) + 4 * (i / 6 / n_boxes) + square[i % 6];
  geometry_add_indices (&geometry, indices, 18 * n_boxes);
  return geometry;
}

static Upload *
upload_new (CsSurface *surface)
{
  Upload *upload = g_new (Upload, 1);

  upload->surface = cs_surface_ref (surface);
  upload->faces = geometry_new (surface->vertices, surface->n_vertices, sizeof (CsFaceVertex),
                                offsetof (CsFaceVertex, color));
  point_at (AT_EXTRA, 4, GL_BYTE, sizeof (CsFaceVertex), offsetof (CsFaceVertex, normal), 0);
  geometry_add_indices (&upload->faces, surface->indices, surface->starts[CS_N_FACE_KINDS]);

  upload->edges = lines_new (surface->edges, surface->n_edge_vertices);

  upload->contours = geometry_new (surface->contours, surface->n_contour_vertices, sizeof (CsContourVertex),
                                   offsetof (CsContourVertex, color));
  for (guint i = 0; i < 3; i++)
    point_at (AT_EXTRA + i, 3, GL_FLOAT, sizeof (CsContourVertex),
              offsetof (CsContourVertex, other_end) + i * sizeof (CsVec3), 0);
  upload->boxes = boxes_new (surface->boxes, surface->n_boxes);
  return upload;
}

static void
upload_free (gpointer data)
{
  Upload *upload = data;

  geometry_clear (&upload->faces);
  geometry_clear (&upload->edges);
  geometry_clear (&upload->contours);
  geometry_clear (&upload->boxes);
  cs_surface_unref (upload->surface);
  g_free (upload);
}

static Geometry
cube_new (void)
{
  g_autoptr (CsSurface) cube = cs_surface_new_for_boxes (1);

  cs_surface_add_box (cube, &CS_TRANSFORM_IDENTITY, CS_COLOR_INHERIT_FILL);
  return boxes_new (cube->boxes, 1);
}

CsBuffers *
cs_buffers_new (void)
{
  CsBuffers *buffers = g_new0 (CsBuffers, 1);

  buffers->uploads = g_hash_table_new_full (NULL, NULL, NULL, upload_free);
  buffers->runs = g_array_new (FALSE, FALSE, sizeof (CsRun));
  buffers->cube = cube_new ();
  buffers->bounds = CS_AABB_EMPTY;
  buffers->is_software = cs_gl_is_software ();
  buffers->batches = g_ptr_array_new ();
  glGenBuffers (1, &buffers->run_instances);
  glGenBuffers (1, &buffers->instances);
  glGenBuffers (1, &buffers->other_instances);
  return buffers;
}

void
cs_buffers_free (CsBuffers *buffers)
{
  g_hash_table_unref (buffers->uploads);
  g_array_unref (buffers->runs);
  glDeleteSync (buffers->fence);
  geometry_clear (&buffers->cube);
  geometry_clear (&buffers->lines);
  g_ptr_array_unref (buffers->batches);
  glDeleteBuffers (1, &buffers->run_instances);
  glDeleteBuffers (1, &buffers->instances);
  glDeleteBuffers (1, &buffers->other_instances);
  g_free (buffers);
}

static void
keep_uploads (GHashTable *kept, GHashTable *previous, CsSurface *surface)
{
  for (; surface != NULL; surface = surface->coarser) {
    Upload *upload = g_hash_table_lookup (previous, surface);

    if (g_hash_table_steal (previous, surface))
      g_hash_table_insert (kept, surface, upload);
  }
}

void
cs_buffers_load (CsBuffers *buffers, const CsPicture *picture)
{
  g_autoptr (GHashTable) previous = buffers->uploads;

  buffers->uploads = g_hash_table_new_full (NULL, NULL, NULL, upload_free);
  g_array_set_size (buffers->runs, 0);
  g_ptr_array_unref (buffers->batches);
  buffers->batches = g_ptr_array_ref (picture->batches);
  for (guint i = 0; i < picture->batches->len; i++)
    keep_uploads (buffers->uploads, previous,
                  ((const CsBatch *) g_ptr_array_index (picture->batches, i))->surface);

  glBindBuffer (GL_ARRAY_BUFFER, buffers->instances);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) ((1 + picture->boxes->len) * sizeof (CsInstance)), NULL,
                GL_STATIC_DRAW);
  glBufferSubData (GL_ARRAY_BUFFER, 0, sizeof (CsInstance),
                   &(CsInstance){ .transform = CS_TRANSFORM_IDENTITY });
  if (picture->boxes->len > 0)
    glBufferSubData (GL_ARRAY_BUFFER, sizeof (CsInstance),
                     (GLsizeiptr) (picture->boxes->len * sizeof (CsInstance)), picture->boxes->data);

  geometry_clear (&buffers->lines);
  buffers->lines = lines_new (&g_array_index (picture->lines, CsEdgeVertex, 0), picture->lines->len);
  buffers->n_boxes = picture->boxes->len;
  buffers->bounds = picture->bounds;
  buffers->seeks_hidden = buffers->is_software && picture->has_coarser && picture->n_drawn <= MAX_OCCLUDED;
}

void
cs_buffers_choose (CsBuffers *buffers, const CsSight *sight, int width, int height, gboolean is_cut)
{
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (CsInstance));
  g_autoptr (CsOcclusion) occlusion = buffers->seeks_hidden && !is_cut && cs_aabb_is_empty (sight->focus)
                                        ? cs_occlusion_new (sight, width, height)
                                        : NULL;

  g_array_set_size (buffers->runs, 0);
  for (guint i = 0; i < buffers->batches->len && occlusion != NULL; i++)
    cs_occlusion_add_batch (occlusion, g_ptr_array_index (buffers->batches, i));
  for (guint i = 0; i < buffers->batches->len; i++)
    cs_runs_add_batch (buffers->runs, instances, g_ptr_array_index (buffers->batches, i), sight, occlusion,
                       PACE);

  glBindBuffer (GL_ARRAY_BUFFER, buffers->run_instances);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (instances->len * sizeof (CsInstance)), instances->data,
                GL_STREAM_DRAW);
  buffers->n_done = 0;
}

void
cs_buffers_begin_slice (CsBuffers *buffers, gint64 deadline)
{
  buffers->deadline = deadline;
  buffers->is_late = FALSE;
  buffers->n_calls = 0;
}

gboolean
cs_buffers_end_slice (CsBuffers *buffers)
{
  return buffers->n_done == buffers->n_calls;
}

/* Whether the next draw call falls to this slice. */
static gboolean
take_turn (CsBuffers *buffers)
{
  if (buffers->n_calls++ < buffers->n_done || buffers->is_late)
    return FALSE;
  buffers->n_done++;
  return TRUE;
}

static const Upload *
get_upload (CsBuffers *buffers, CsSurface *surface)
{
  if (!g_hash_table_contains (buffers->uploads, surface))
    g_hash_table_insert (buffers->uploads, surface, upload_new (surface));
  return g_hash_table_lookup (buffers->uploads, surface);
}

CsAabb
cs_buffers_get_bounds (const CsBuffers *buffers)
{
  return buffers->bounds;
}

/* Neither OpenGL 3.3 nor ES 3.0 can start a draw at a later instance, so the attributes move instead. */
static void
bind (const Geometry *geometry, GLuint instances, guint first)
{
  gsize start = first * sizeof (CsInstance);

  glBindVertexArray (geometry->array);
  glBindBuffer (GL_ARRAY_BUFFER, instances);
  for (guint i = 0; i < 4; i++)
    point_at (AT_AXES + i, 3, GL_FLOAT, sizeof (CsInstance), start + i * sizeof (CsVec3), 1);
  point_at (AT_FILL, 4, GL_UNSIGNED_BYTE, sizeof (CsInstance), start + offsetof (CsInstance, fill), 1);
  point_at (AT_EDGE, 4, GL_UNSIGNED_BYTE, sizeof (CsInstance), start + offsetof (CsInstance, edge), 1);
}

/* Software renderers queue what they are given until it fills hundreds of megabytes. Waiting now and then
 * keeps that small, and in their processor's cache. */
static void
pace (CsBuffers *buffers, guint64 n_primitives)
{
  buffers->n_queued += n_primitives;
  if (buffers->is_software && buffers->n_queued > PACE) {
    if (buffers->fence != NULL)
      glClientWaitSync (buffers->fence, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync (buffers->fence);
    buffers->fence = glFenceSync (GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush ();
    buffers->n_queued = 0;
  }
  buffers->is_late = g_get_monotonic_time () > buffers->deadline;
}

static void
draw_triangles (const Geometry *geometry, guint begin, guint end, GLuint instances, guint first, guint count)
{
  if (begin == end || count == 0)
    return;
  bind (geometry, instances, first);
  glDrawElementsInstanced (GL_TRIANGLES, (GLsizei) (end - begin), GL_UNSIGNED_INT,
                           GSIZE_TO_POINTER (begin * sizeof (guint32)), (GLsizei) count);
}

static void
draw_lines (const Geometry *geometry, GLuint instances, guint first, guint count)
{
  if (geometry->n_vertices == 0)
    return;
  bind (geometry, instances, first);
  glDrawArraysInstanced (GL_LINES, 0, (GLsizei) geometry->n_vertices, (GLsizei) count);
}

void
cs_buffers_draw_faces (CsBuffers *buffers, CsFinish finish, CsFaceKind kind)
{
  for (guint i = 0; i < buffers->runs->len; i++) {
    const CsRun *run = &g_array_index (buffers->runs, CsRun, i);
    const guint first = kind == CS_FACES_ONE_SIDED ? run->begin : run->surface->starts[kind],
                last = kind == CS_FACES_ONE_SIDED ? run->end : run->surface->starts[kind + 1];

    /* One baseplate may have more triangles than a slice has time for. */
    for (guint begin = first; run->finish == finish && begin < last; begin += 3 * PACE) {
      guint end = MIN (begin + 3 * PACE, last);

      if (!take_turn (buffers))
        continue;
      glFrontFace (run->mirrored ? GL_CW : GL_CCW);
      draw_triangles (&get_upload (buffers, run->surface)->faces, begin, end, buffers->run_instances,
                      run->first, run->count);
      pace (buffers, (guint64) run->count * (end - begin) / 3);
    }
  }
}

static void
draw_run_lines (CsBuffers *buffers, CsFinish finish, gboolean contours)
{
  for (guint i = 0; i < buffers->runs->len; i++) {
    const CsRun *run = &g_array_index (buffers->runs, CsRun, i);
    guint n_vertices = contours ? run->surface->n_contour_vertices : run->surface->n_edge_vertices;
    const Upload *upload;

    if (run->finish != finish || n_vertices == 0 || !take_turn (buffers))
      continue;
    upload = get_upload (buffers, run->surface);
    draw_lines (contours ? &upload->contours : &upload->edges, buffers->run_instances, run->first,
                run->count);
    pace (buffers, (guint64) run->count * n_vertices / 2);
  }
}

void
cs_buffers_draw_edges (CsBuffers *buffers, CsFinish finish)
{
  draw_run_lines (buffers, finish, FALSE);
}

void
cs_buffers_draw_contours (CsBuffers *buffers, CsFinish finish)
{
  draw_run_lines (buffers, finish, TRUE);
}

void
cs_buffers_draw_boxes (CsBuffers *buffers, guint n_squares)
{
  for (guint first = 0; first < buffers->n_boxes; first += BOX_PACE) {
    guint count = MIN (BOX_PACE, buffers->n_boxes - first);

    if (!take_turn (buffers))
      continue;
    draw_triangles (&buffers->cube, 0, 6 * n_squares, buffers->instances, 1 + first, count);
    pace (buffers, (guint64) count * CS_BOX_COST);
  }
}

void
cs_buffers_draw_placed_boxes (CsBuffers *buffers, guint n_squares)
{
  for (guint i = 0; i < buffers->runs->len; i++) {
    const CsRun *run = &g_array_index (buffers->runs, CsRun, i);
    guint n_boxes = run->surface->n_boxes;

    if (run->finish == CS_FINISH_FADED || n_boxes == 0 || !take_turn (buffers))
      continue;
    draw_triangles (&get_upload (buffers, run->surface)->boxes, 0, 6 * n_squares * n_boxes,
                    buffers->run_instances, run->first, run->count);
    pace (buffers, (guint64) run->count * n_boxes * CS_BOX_COST);
  }
}

void
cs_buffers_draw_other_boxes (CsBuffers *buffers, const CsInstance *boxes, guint n_boxes)
{
  for (guint first = 0; first < n_boxes; first += BOX_PACE) {
    guint count = MIN (BOX_PACE, n_boxes - first);

    if (!take_turn (buffers))
      continue;
    glBindBuffer (GL_ARRAY_BUFFER, buffers->other_instances);
    glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (count * sizeof *boxes), &boxes[first], GL_STREAM_DRAW);
    draw_triangles (&buffers->cube, 0, 18, buffers->other_instances, 0, count);
    pace (buffers, (guint64) count * CS_BOX_COST);
  }
}

void
cs_buffers_draw_lines (CsBuffers *buffers)
{
  if (take_turn (buffers))
    draw_lines (&buffers->lines, buffers->instances, 0, 1);
}
