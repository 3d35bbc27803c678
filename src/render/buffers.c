#include "src/render/buffers.h"

#include <epoxy/gl.h>

/* As in common.glsl. Faces and contours give the three extra ones meanings of their own. */
enum {
  AT_POSITION,
  AT_COLOR,
  AT_EXTRA,
  AT_AXES = AT_EXTRA + 3,
  AT_FILL = AT_AXES + 4,
  AT_EDGE,
};

/* A vertex array with its buffers, which holds no more than a name until it has data. */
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
} Upload;

typedef struct {
  const Upload *upload;
  CsFinish finish;
  gboolean mirrored;
  guint first;
  guint count;
} Run;

struct CsBuffers {
  GHashTable *uploads; /* By surface */
  GArray *runs;
  GLuint instances; /* One that changes nothing, then the boxes, then the runs' */
  GLuint other_instances;
  guint n_boxes;
  Geometry squares;
  Geometry lines;
  CsAabb bounds;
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
  return upload;
}

static void
upload_free (gpointer data)
{
  Upload *upload = data;

  geometry_clear (&upload->faces);
  geometry_clear (&upload->edges);
  geometry_clear (&upload->contours);
  cs_surface_unref (upload->surface);
  g_free (upload);
}

/* Three squares, one facing each axis; see box.glsl. */
static Geometry
squares_new (void)
{
  static const guint32 square[] = { 0, 1, 2, 2, 1, 3 };
  CsEdgeVertex corners[12];
  guint32 indices[18];
  Geometry geometry;

  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    corners[i] = (CsEdgeVertex){ .position = { i & 1 ? 1 : -1, i & 2 ? 1 : -1, (float) (i >> 2) } };
  for (guint i = 0; i < G_N_ELEMENTS (indices); i++)
    indices[i] = 4 * (i / 6) + square[i % 6];
  geometry = lines_new (corners, G_N_ELEMENTS (corners));
  geometry_add_indices (&geometry, indices, G_N_ELEMENTS (indices));
  return geometry;
}

CsBuffers *
cs_buffers_new (void)
{
  CsBuffers *buffers = g_new0 (CsBuffers, 1);

  buffers->uploads = g_hash_table_new_full (NULL, NULL, NULL, upload_free);
  buffers->runs = g_array_new (FALSE, FALSE, sizeof (Run));
  buffers->squares = squares_new ();
  buffers->bounds = CS_AABB_EMPTY;
  glGenBuffers (1, &buffers->instances);
  glGenBuffers (1, &buffers->other_instances);
  return buffers;
}

void
cs_buffers_free (CsBuffers *buffers)
{
  g_hash_table_unref (buffers->uploads);
  g_array_unref (buffers->runs);
  geometry_clear (&buffers->squares);
  geometry_clear (&buffers->lines);
  glDeleteBuffers (1, &buffers->instances);
  glDeleteBuffers (1, &buffers->other_instances);
  g_free (buffers);
}

static const Upload *
keep_upload (GHashTable *kept, GHashTable *previous, CsSurface *surface)
{
  Upload *upload = g_hash_table_lookup (kept, surface);

  if (upload != NULL)
    return upload;
  upload = g_hash_table_lookup (previous, surface);
  g_hash_table_steal (previous, surface);
  if (upload == NULL)
    upload = upload_new (surface);
  g_hash_table_insert (kept, surface, upload);
  return upload;
}

static void
put_instances (guint first, gconstpointer instances, guint count)
{
  if (count > 0)
    glBufferSubData (GL_ARRAY_BUFFER, (GLintptr) (first * sizeof (CsInstance)),
                     (GLsizeiptr) (count * sizeof (CsInstance)), instances);
}

void
cs_buffers_load (CsBuffers *buffers, const CsPicture *picture)
{
  g_autoptr (GHashTable) previous = buffers->uploads;
  guint total = 1 + picture->boxes->len;

  buffers->uploads = g_hash_table_new_full (NULL, NULL, NULL, upload_free);
  g_array_set_size (buffers->runs, 0);
  for (guint i = 0; i < picture->batches->len; i++) {
    const CsBatch *batch = g_ptr_array_index (picture->batches, i);
    Run run = { keep_upload (buffers->uploads, previous, batch->surface), batch->finish, batch->mirrored,
                total, batch->instances->len };

    g_array_append_val (buffers->runs, run);
    total += run.count;
  }

  glBindBuffer (GL_ARRAY_BUFFER, buffers->instances);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (total * sizeof (CsInstance)), NULL, GL_STATIC_DRAW);
  put_instances (0, &(CsInstance){ .transform = CS_TRANSFORM_IDENTITY }, 1);
  put_instances (1, picture->boxes->data, picture->boxes->len);
  for (guint i = 0; i < picture->batches->len; i++) {
    const CsBatch *batch = g_ptr_array_index (picture->batches, i);

    put_instances (g_array_index (buffers->runs, Run, i).first, batch->instances->data,
                   batch->instances->len);
  }

  geometry_clear (&buffers->lines);
  buffers->lines = lines_new (&g_array_index (picture->lines, CsEdgeVertex, 0), picture->lines->len);
  buffers->n_boxes = picture->boxes->len;
  buffers->bounds = picture->bounds;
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
cs_buffers_draw_faces (const CsBuffers *buffers, CsFinish finish, CsFaceKind kind)
{
  for (guint i = 0; i < buffers->runs->len; i++) {
    const Run *run = &g_array_index (buffers->runs, Run, i);
    const guint *starts = run->upload->surface->starts;

    if (run->finish != finish)
      continue;
    glFrontFace (run->mirrored ? GL_CW : GL_CCW);
    draw_triangles (&run->upload->faces, starts[kind], starts[kind + 1], buffers->instances, run->first,
                    run->count);
  }
}

static void
draw_run_lines (const CsBuffers *buffers, CsFinish finish, gboolean contours)
{
  for (guint i = 0; i < buffers->runs->len; i++) {
    const Run *run = &g_array_index (buffers->runs, Run, i);

    if (run->finish == finish)
      draw_lines (contours ? &run->upload->contours : &run->upload->edges, buffers->instances, run->first,
                  run->count);
  }
}

void
cs_buffers_draw_edges (const CsBuffers *buffers, CsFinish finish)
{
  draw_run_lines (buffers, finish, FALSE);
}

void
cs_buffers_draw_contours (const CsBuffers *buffers, CsFinish finish)
{
  draw_run_lines (buffers, finish, TRUE);
}

void
cs_buffers_draw_boxes (const CsBuffers *buffers, int n_squares)
{
  draw_triangles (&buffers->squares, 0, 6 * (guint) n_squares, buffers->instances, 1, buffers->n_boxes);
}

void
cs_buffers_draw_other_boxes (const CsBuffers *buffers, const CsInstance *boxes, guint n_boxes)
{
  glBindBuffer (GL_ARRAY_BUFFER, buffers->other_instances);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (n_boxes * sizeof *boxes), boxes, GL_STREAM_DRAW);
  draw_triangles (&buffers->squares, 0, 18, buffers->other_instances, 0, n_boxes);
}

void
cs_buffers_draw_lines (const CsBuffers *buffers)
{
  draw_lines (&buffers->lines, buffers->instances, 0, 1);
}
