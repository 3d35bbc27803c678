#include "src/render/buffers.h"

#include "collision/shapes/shape.h"
#include "src/render/program.h"

/* How many triangles or lines a software renderer is given at a time. */
#define PACE 60000u

/* The attribute locations, as in common.glsl. Faces and contours give the three extra ones meanings of their
 * own. */
enum {
  AT_POSITION,
  AT_COLOR,
  AT_EXTRA,
  AT_AXES = AT_EXTRA + 3,
  AT_FILL = AT_AXES + 4,
  AT_EDGE,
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
} Upload;

typedef struct {
  const Upload *upload;
  CsFinish finish;
  gboolean mirrored;
  guint first;
  guint count;
} Run;

struct CsBuffers {
  GHashTable *uploads; /* Upload, by CsSurface */
  GPtrArray *batches;
  GArray *runs; /* Run: the instanced draws of this frame */
  GLuint run_instances;
  GLuint instances; /* A buffer of CsInstance: the identity, then the picture's boxes */
  GLuint other_instances;
  guint n_boxes;
  Geometry squares;
  Geometry lines;
  CsAabb bounds;

  gboolean is_software;
  guint64 n_queued; /* Triangles and lines since the fence */
  GLsync fence;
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
  geometry_clear (&buffers->squares);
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
}

typedef struct {
  CsTransform pose;
  float half_height; /* Half the view's height at the eye */
  float spread;      /* How much half the view's height grows with each unit of depth */
  float aspect;
  float tolerance;
} Sight;

/* The coarsest level of @surface that is fine enough for this instance, or NULL if it is out of sight. */
static CsSurface *
choose_surface (const Sight *sight, CsSurface *surface, const CsTransform *placement)
{
  CsVec3 center =
    cs_vec3_sub (cs_transform_point (placement, cs_aabb_center (surface->bounds)), sight->pose.origin);
  CsVec3 seen = cs_transform_transposed (&sight->pose, center);
  float radius = cs_vec3_length (cs_transform_extent (placement, cs_aabb_half (surface->bounds)));
  float widest = sight->half_height + sight->spread * (radius - seen.z);
  float scale = cs_vec3_largest (cs_ellipsoid_extent (placement));
  float allowed = 2 * sight->tolerance * (sight->half_height - sight->spread * seen.z) / scale;

  if (fabsf (seen.y) - radius > widest || fabsf (seen.x) - radius > widest * sight->aspect)
    return NULL;
  while (surface->coarser != NULL && surface->coarser->error <= allowed)
    surface = surface->coarser;
  return surface;
}

static void
add_runs (CsBuffers *buffers, const CsBatch *batch, const Sight *sight, GArray *instances)
{
  g_autofree CsSurface **chosen = g_new (CsSurface *, batch->instances->len);

  for (guint i = 0; i < batch->instances->len; i++)
    chosen[i] =
      choose_surface (sight, batch->surface, &g_array_index (batch->instances, CsInstance, i).transform);

  for (CsSurface *level = batch->surface; level != NULL; level = level->coarser) {
    Run run = { NULL, batch->finish, batch->mirrored, instances->len, 0 };

    for (guint i = 0; i < batch->instances->len; i++) {
      if (chosen[i] == level)
        g_array_append_val (instances, g_array_index (batch->instances, CsInstance, i));
    }
    run.count = instances->len - run.first;
    if (run.count == 0)
      continue;
    if (!g_hash_table_contains (buffers->uploads, level))
      g_hash_table_insert (buffers->uploads, level, upload_new (level));
    run.upload = g_hash_table_lookup (buffers->uploads, level);

    /* In pieces, so that pace() can wait between them. */
    for (guint most = 1 + PACE / (1 + level->starts[CS_N_FACE_KINDS] / 3); run.first < instances->len;
         run.first += run.count) {
      run.count = MIN (instances->len - run.first, most);
      g_array_append_val (buffers->runs, run);
    }
  }
}

void
cs_buffers_choose (CsBuffers *buffers, const CsCamera *camera, float aspect, float tolerance)
{
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (CsInstance));
  float half_height = cs_camera_half_height (camera);
  const Sight sight = {
    cs_camera_pose (camera),
    camera->orthographic ? half_height : 0,
    camera->orthographic ? 0 : half_height / camera->distance,
    aspect,
    tolerance,
  };

  g_array_set_size (buffers->runs, 0);
  for (guint i = 0; i < buffers->batches->len; i++)
    add_runs (buffers, g_ptr_array_index (buffers->batches, i), &sight, instances);
  glBindBuffer (GL_ARRAY_BUFFER, buffers->run_instances);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (instances->len * sizeof (CsInstance)), instances->data,
                GL_STREAM_DRAW);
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
    const Run *run = &g_array_index (buffers->runs, Run, i);
    const guint *starts = run->upload->surface->starts;

    if (run->finish != finish)
      continue;
    glFrontFace (run->mirrored ? GL_CW : GL_CCW);
    draw_triangles (&run->upload->faces, starts[kind], starts[kind + 1], buffers->run_instances, run->first,
                    run->count);
    pace (buffers, (guint64) run->count * (starts[kind + 1] - starts[kind]) / 3);
  }
}

static void
draw_run_lines (CsBuffers *buffers, CsFinish finish, gboolean contours)
{
  for (guint i = 0; i < buffers->runs->len; i++) {
    const Run *run = &g_array_index (buffers->runs, Run, i);

    const Geometry *lines = contours ? &run->upload->contours : &run->upload->edges;

    if (run->finish != finish)
      continue;
    draw_lines (lines, buffers->run_instances, run->first, run->count);
    pace (buffers, (guint64) run->count * lines->n_vertices / 2);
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
