#include "collision/surface/welded.h"

#include <stdlib.h>

#define TOLERANCE 0.003f
#define CELL 0.04f

/* An open hash table of the indices of points plus one, by their cells. */
typedef struct {
  guint *slots;
  gsize mask;
} Table;

/* Round numbers lie in the middle of a cell, so few corners have to look into two. */
static gsize
hash_cell (CsVec3 point)
{
  guint64 hash = 0;

  for (int axis = 0; axis < 3; axis++)
    hash =
      (hash ^ (guint64) llrintf (cs_vec3_get (point, axis) / CELL)) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return (gsize) (hash >> 32);
}

static guint
find_point (CsWeldedMesh *mesh, Table table, CsVec3 point)
{
  gsize slot;

  for (int i = 0; i < 8; i++) {
    CsVec3 nudge = cs_vec3 (i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);

    for (slot = hash_cell (cs_vec3_mul_add (point, nudge, TOLERANCE)) & table.mask; table.slots[slot] != 0;
         slot = (slot + 1) & table.mask) {
      if (cs_vec3_largest (cs_vec3_abs (cs_vec3_sub (mesh->points[table.slots[slot] - 1], point))) <=
          TOLERANCE)
        return table.slots[slot] - 1;
    }
  }
  slot = hash_cell (point) & table.mask;
  while (table.slots[slot] != 0)
    slot = (slot + 1) & table.mask;
  mesh->points[mesh->n_points++] = point;
  table.slots[slot] = mesh->n_points;
  return mesh->n_points - 1;
}

CsWeldedMesh
cs_welded_mesh_new (const CsMesh *mesh, const CsTransform *placement)
{
  gsize n_corners = 3 * (gsize) mesh->n_faces, size = (gsize) 2 << g_bit_storage ((gulong) n_corners);
  g_autofree guint *slots = g_new0 (guint, size);
  CsWeldedMesh welded = { g_new0 (CsVec3, n_corners), g_new (guint, n_corners), 0, 0 };

  for (guint i = 0; i < mesh->n_faces; i++) {
    guint *corners = &welded.corners[3 * (gsize) welded.n_triangles];

    for (int k = 0; k < 3; k++)
      corners[k] = find_point (&welded, (Table){ slots, size - 1 },
                               cs_transform_point (placement, mesh->faces[i].points[k]));
    welded.n_triangles += corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0];
  }
  return welded;
}

void
cs_welded_mesh_clear (CsWeldedMesh *mesh)
{
  g_clear_pointer (&mesh->points, g_free);
  g_clear_pointer (&mesh->corners, g_free);
}

CsVec3
cs_welded_mesh_cross (const CsWeldedMesh *mesh, guint triangle)
{
  CsVec3 first = cs_welded_mesh_get_point (mesh, 3 * triangle);

  return cs_vec3_cross (cs_vec3_sub (cs_welded_mesh_get_point (mesh, 3 * triangle + 1), first),
                        cs_vec3_sub (cs_welded_mesh_get_point (mesh, 3 * triangle + 2), first));
}

typedef struct {
  guint64 ends;
  guint side;
} Side;

static int
compare_sides (const void *a, const void *b)
{
  const Side *first = a, *second = b;

  return (first->ends > second->ends) - (first->ends < second->ends);
}

guint *
cs_welded_mesh_pair_sides (const CsWeldedMesh *mesh)
{
  guint n_sides = 3 * mesh->n_triangles;
  g_autofree Side *sides = g_new (Side, n_sides + 1);
  guint *partners = g_new (guint, n_sides + 1);

  for (guint i = 0; i < n_sides; i++) {
    guint from = mesh->corners[i], to = mesh->corners[cs_side_next (i, 1)];

    sides[i] = (Side){ (guint64) MIN (from, to) << 32 | MAX (from, to), i };
    partners[i] = CS_NO_INDEX;
  }
  qsort (sides, n_sides, sizeof *sides, compare_sides);
  for (guint first = 0, end = 0; first < n_sides; first = end) {
    while (end < n_sides && sides[end].ends == sides[first].ends)
      end++;
    if (end - first == 2) {
      partners[sides[first].side] = sides[first + 1].side;
      partners[sides[first + 1].side] = sides[first].side;
    }
  }
  return partners;
}
