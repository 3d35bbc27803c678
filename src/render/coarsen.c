#include "src/render/coarsen.h"

#include "collision/base/grow.h"

typedef struct {
  guint32 key; /* 0 while the slot is free */
  float weight;
  CsVec3 point;
} Cell;

typedef struct {
  Cell *cells; /* Open addressing */
  guint n_bits;
  CsVec3 origin;
  float scale;
} Grid;

static Cell *
cell_at (const Grid *grid, CsVec3 point)
{
  CsVec3 place = cs_vec3_scale (cs_vec3_sub (point, grid->origin), grid->scale);
  guint32 key = 1, slot;

  for (int axis = 0; axis < 3; axis++) {
    float along = cs_vec3_get (place, axis) + 0.37f;

    key = key << 10 | (along > 0 ? (guint32) MIN (along, 1023.0f) : 0);
  }
  slot = key * 0x9e3779b1u >> (32 - grid->n_bits);
  while (grid->cells[slot].key != 0 && grid->cells[slot].key != key)
    slot = (slot + 1) & ((1u << grid->n_bits) - 1);
  if (grid->cells[slot].key == 0)
    grid->cells[slot] = (Cell){ key, 0, point };
  return &grid->cells[slot];
}

/* A cell takes the corner of its largest face, so that the sides of a brick stay where they are. */
static void
choose_points (const Grid *grid, const CsMesh *mesh)
{
  for (guint i = 0; i < mesh->n_faces; i++) {
    const CsVec3 *p = mesh->faces[i].points;
    CsVec3 normal = cs_face_cross (&mesh->faces[i]);

    for (int k = 0; k < 3; k++) {
      Cell *cell = cell_at (grid, p[k]);

      if (cs_vec3_dot (normal, normal) > cell->weight)
        *cell = (Cell){ cell->key, cs_vec3_dot (normal, normal), p[k] };
    }
  }
}

/* Returns FALSE if two of the points fall together. */
static gboolean
snap (const Grid *grid, CsVec3 *points, int n_points)
{
  for (int i = 0; i < n_points; i++) {
    points[i] = cell_at (grid, points[i])->point;
    for (int k = 0; k < i; k++) {
      if (cs_vec3_equal (points[i], points[k]))
        return FALSE;
    }
  }
  return TRUE;
}

CsMesh *
cs_mesh_coarsen (const CsMesh *mesh, float cell)
{
  guint n_bits = g_bit_storage (4 * mesh->n_faces + 3 * mesh->n_edges + 1);
  g_autofree Cell *cells = g_new0 (Cell, (gsize) 1 << n_bits);
  const Grid grid = { cells, n_bits, mesh->bounds.min,
                      1 / fmaxf (cell, cs_vec3_largest (cs_aabb_half (mesh->bounds)) / 500) };
  CsMesh *coarse = cs_mesh_new ();

  choose_points (&grid, mesh);
  for (guint i = 0; i < mesh->n_faces; i++) {
    CsFace face = mesh->faces[i];

    if (snap (&grid, face.points, 3)) {
      coarse->faces = CS_GROW (coarse->faces, coarse->n_faces);
      coarse->faces[coarse->n_faces++] = face;
    }
  }

  /* Lines cost more than faces, and short ones would only blacken the picture. */
  for (guint i = 0; i < mesh->n_edges; i++) {
    CsEdge edge = mesh->edges[i];

    if (cs_vec3_distance (edge.points[0], edge.points[1]) >= 2 * cell && snap (&grid, edge.points, 2))
      cs_mesh_add_edge (coarse, edge.points[0], edge.points[1], edge.color);
  }
  coarse->n_triangles = coarse->n_faces;
  coarse->bounds = mesh->bounds;
  return coarse;
}
