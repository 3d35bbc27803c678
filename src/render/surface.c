#include "src/render/surface.h"

#include "collision/base/grow.h"
#include "src/render/smooth.h"

#include <string.h>

static CsFaceKind
kind_of (const CsFace *face)
{
  guint alpha = face->color & 0xff;

  if (alpha > 0 && alpha < 0xff)
    return CS_FACES_TRANSLUCENT;
  return face->two_sided ? CS_FACES_TWO_SIDED : CS_FACES_ONE_SIDED;
}

static gint8
pack_unit (float value)
{
  return (gint8) (isfinite (value) ? lrintf (127 * value) : 0);
}

static void
add_faces (CsSurface *surface, const CsMesh *mesh)
{
  g_auto (CsSmoothing) smoothing = cs_smoothing_new (mesh);
  g_autofree guint32 *latest =
    g_new0 (guint32, 3 * (gsize) mesh->n_faces); /* Each group's vertex, plus one */
  guint n_indices = 0;

  surface->vertices = g_new (CsFaceVertex, 3 * (gsize) mesh->n_faces);
  surface->indices = g_new (guint32, 3 * (gsize) mesh->n_faces);

  for (CsFaceKind kind = 0; kind < CS_N_FACE_KINDS; kind++) {
    for (guint corner = 0; corner < 3 * mesh->n_faces; corner++) {
      const CsFace *face = &mesh->faces[corner / 3];
      guint group = smoothing.groups[corner];
      CsVec3 n = smoothing.normals[group];
      CsRgba color = cs_rgba (face->color);

      if (kind_of (face) != kind)
        continue;
      if (latest[group] == 0 ||
          memcmp (&surface->vertices[latest[group] - 1].color, &color, sizeof color) != 0) {
        surface->vertices[surface->n_vertices++] = (CsFaceVertex){
          mesh->faces[group / 3].points[group % 3],
          { pack_unit (n.x), pack_unit (n.y), pack_unit (n.z), 0 },
          color,
        };
        latest[group] = surface->n_vertices;
      }
      surface->indices[n_indices++] = latest[group] - 1;
    }
    surface->starts[kind + 1] = n_indices;
  }
  surface->vertices = g_renew (CsFaceVertex, surface->vertices, surface->n_vertices);
}

/* The lengths suit LDraw's bricks, whose Y points down. For other meshes the regions are as valid, but seldom
 * hidden. */
static CsRegion
region_of (CsAabb triangle, CsAabb all)
{
  const float stud_height = 4.01f, wall = 5.9f;

  if (triangle.max.y < all.min.y + stud_height && triangle.min.y < all.min.y + stud_height / 2)
    return CS_REGION_STUDS;
  return triangle.min.y > all.min.y + 0.9f * stud_height && triangle.min.x > all.min.x + wall &&
             triangle.max.x < all.max.x - wall && triangle.min.z > all.min.z + wall &&
             triangle.max.z < all.max.z - wall
           ? CS_REGION_TUBES
           : CS_REGION_WALLS;
}

static void
sort_into_regions (CsSurface *surface)
{
  const guint end = surface->starts[CS_FACES_TWO_SIDED];
  g_autofree guint32 *unsorted = g_memdup2 (surface->indices, end * sizeof *unsorted);
  g_autofree CsRegion *regions = g_new (CsRegion, end / 3);
  guint n_sorted = 0;

  for (CsRegion region = 0; region < CS_N_REGIONS; region++)
    surface->region_bounds[region] = CS_AABB_EMPTY;
  for (guint i = 0; i < end / 3; i++) {
    CsAabb bounds = CS_AABB_EMPTY;

    for (guint k = 0; k < 3; k++)
      bounds = cs_aabb_add_point (bounds, surface->vertices[unsorted[3 * i + k]].position);
    regions[i] = region_of (bounds, surface->bounds);
    surface->region_bounds[regions[i]] = cs_aabb_union (surface->region_bounds[regions[i]], bounds);
  }
  for (CsRegion region = 0; region < CS_N_REGIONS; region++) {
    for (guint i = 0; i < end / 3; i++) {
      for (guint k = 0; k < 3 && regions[i] == region; k++)
        surface->indices[n_sorted++] = unsorted[3 * i + k];
    }
    surface->region_starts[region + 1] = n_sorted;
  }
}

static float
measure_triangle (const CsSurface *surface, guint first)
{
  const CsVec3 a = surface->vertices[surface->indices[first]].position;

  return cs_vec3_length (
           cs_vec3_cross (cs_vec3_sub (surface->vertices[surface->indices[first + 1]].position, a),
                          cs_vec3_sub (surface->vertices[surface->indices[first + 2]].position, a))) /
         2;
}

/* The triangles of twice the average size hide nearly as much as all of them. */
static void
add_occluders (CsSurface *surface)
{
  const guint end = surface->starts[CS_FACES_TRANSLUCENT];
  float total = 0;

  for (guint i = 0; i < end; i += 3)
    total += measure_triangle (surface, i);
  for (guint i = 0; i < end; i += 3) {
    if (measure_triangle (surface, i) * (float) end / 3 >= 2 * total) {
      surface->occluders = CS_GROW (surface->occluders, surface->n_occluders);
      surface->occluders[surface->n_occluders++] = i;
    }
  }
}

static void
add_lines (CsSurface *surface, const CsMesh *mesh)
{
  surface->n_edge_vertices = 2 * mesh->n_edges;
  surface->edges = g_new (CsEdgeVertex, surface->n_edge_vertices);
  for (guint i = 0; i < surface->n_edge_vertices; i++)
    surface->edges[i] =
      (CsEdgeVertex){ mesh->edges[i / 2].points[i % 2], cs_rgba (mesh->edges[i / 2].color) };

  surface->n_contour_vertices = 2 * mesh->n_contours;
  surface->contours = g_new (CsContourVertex, surface->n_contour_vertices);
  for (guint i = 0; i < surface->n_contour_vertices; i++) {
    const CsContour *contour = &mesh->contours[i / 2];

    surface->contours[i] = (CsContourVertex){
      contour->points[i % 2],
      cs_rgba (contour->color),
      contour->points[1 - i % 2],
      { contour->controls[0], contour->controls[1] },
    };
  }
}

CsSurface *
cs_surface_new (const CsMesh *mesh)
{
  CsSurface *surface = g_atomic_rc_box_new0 (CsSurface);

  surface->bounds = mesh->bounds;
  for (guint i = 0; i < 2 * mesh->n_edges; i++)
    surface->bounds = cs_aabb_add_point (surface->bounds, mesh->edges[i / 2].points[i % 2]);
  if (mesh->n_faces > 0)
    add_faces (surface, mesh);
  sort_into_regions (surface);
  add_occluders (surface);
  add_lines (surface, mesh);
  return surface;
}

CsSurface *
cs_surface_new_for_boxes (guint most)
{
  CsSurface *surface = g_atomic_rc_box_new0 (CsSurface);

  surface->bounds = CS_AABB_EMPTY;
  surface->boxes = g_new (CsBoxVertex, (gsize) CS_BOX_VERTICES * most);
  return surface;
}

void
cs_surface_add_box (CsSurface *surface, const CsTransform *frame, CsColor color)
{
  CsBoxVertex *vertices = &surface->boxes[(gsize) CS_BOX_VERTICES * surface->n_boxes++];

  for (guint i = 0; i < CS_BOX_VERTICES; i++)
    vertices[i] =
      (CsBoxVertex){ { i & 1 ? 1 : -1, i & 2 ? 1 : -1, (float) (i >> 2) }, cs_rgba (color), *frame };
  surface->bounds = cs_aabb_union (
    surface->bounds, cs_aabb_around (frame->origin, cs_transform_extent (frame, cs_vec3_splat (1))));
}

CsSurface *
cs_surface_ref (CsSurface *surface)
{
  return g_atomic_rc_box_acquire (surface);
}

static void
clear_surface (gpointer data)
{
  CsSurface *surface = data;

  g_clear_pointer (&surface->coarser, cs_surface_unref);
  g_free (surface->vertices);
  g_free (surface->indices);
  g_free (surface->occluders);
  g_free (surface->edges);
  g_free (surface->contours);
  g_free (surface->boxes);
}

void
cs_surface_unref (CsSurface *surface)
{
  g_atomic_rc_box_release_full (surface, clear_surface);
}
