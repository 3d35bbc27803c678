#include "src/render/smooth.h"

/* Cosines of the sharpest bends that are smoothed, without and with a contour line. LDraw's usual cylinder
 * bends by 22.5 degrees, and its shallowest common slope by 26. */
#define UNMARKED_BEND 0.91f
#define CONTOUR_BEND 0.3f

/* Points weld on a grid of this many cells along the mesh's longest side. */
#define WELD_CELLS 30000.0f

/* Side.corner until a face that has the side is visited. */
#define NO_CORNER G_MAXUINT

typedef enum {
  SIDE_UNUSED,
  SIDE_PLAIN,
  SIDE_HARD,
  SIDE_CONTOUR,
} SideKind;

typedef struct {
  guint64 key;
  guint corner; /* Where the side starts in the first face that has it */
  SideKind kind;
} Side;

typedef struct {
  Side *sides; /* Open addressing; never more than two thirds full */
  gsize mask;
  CsVec3 origin;
  float scale;
  guint64 *cells; /* For each corner */
  guint *groups;
  CsVec3 *face_normals;
} Smoother;

static guint64
cell_of (const Smoother *smoother, CsVec3 point)
{
  CsVec3 cell = cs_vec3_scale (cs_vec3_sub (point, smoother->origin), smoother->scale);
  guint64 key = 0;

  /* An odd offset keeps round coordinates away from the cells' borders. */
  for (int axis = 0; axis < 3; axis++) {
    float along = cs_vec3_get (cell, axis) + 0.37f;

    key = key << 16 | (along > 0 ? (guint64) MIN (along, 65535.0f) : 0);
  }
  return key;
}

static Side *
find_side (Smoother *smoother, guint64 a, guint64 b)
{
  guint64 key = MIN (a, b) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  gsize slot;

  key = ((key ^ key >> 32) + MAX (a, b)) * G_GUINT64_CONSTANT (0xbf58476d1ce4e5b9);
  slot = (gsize) (key >> 32) & smoother->mask;
  while (smoother->sides[slot].kind != SIDE_UNUSED && smoother->sides[slot].key != key)
    slot = (slot + 1) & smoother->mask;
  if (smoother->sides[slot].kind == SIDE_UNUSED)
    smoother->sides[slot] = (Side){ key, NO_CORNER, SIDE_PLAIN };
  return &smoother->sides[slot];
}

static void
mark_side (Smoother *smoother, const CsVec3 points[2], SideKind kind)
{
  find_side (smoother, cell_of (smoother, points[0]), cell_of (smoother, points[1]))->kind = kind;
}

static guint
leader_of (guint *groups, guint corner)
{
  while (groups[corner] != corner)
    corner = groups[corner] = groups[groups[corner]];
  return corner;
}

static void
join (guint *groups, guint a, guint b)
{
  a = leader_of (groups, a);
  b = leader_of (groups, b);
  groups[MAX (a, b)] = MIN (a, b);
}

static guint
next_corner (guint corner)
{
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static void
visit_side (Smoother *smoother, guint corner)
{
  guint end = next_corner (corner);
  Side *side = find_side (smoother, smoother->cells[corner], smoother->cells[end]);
  guint other = side->corner;
  gboolean same_way;
  float bend;

  if (other == NO_CORNER) {
    side->corner = corner;
    return;
  }

  /* Neighbours that are wound alike run along their shared side in opposite directions. */
  same_way = smoother->cells[other] == smoother->cells[corner];
  bend = cs_vec3_dot (smoother->face_normals[corner / 3], smoother->face_normals[other / 3]);
  if (side->kind == SIDE_HARD ||
      (same_way ? -bend : bend) < (side->kind == SIDE_CONTOUR ? CONTOUR_BEND : UNMARKED_BEND))
    return;
  join (smoother->groups, corner, same_way ? other : next_corner (other));
  join (smoother->groups, end, same_way ? next_corner (other) : other);
}

/* Each face counts by a measure of its angle at the corner, so that how a quad was split does not show. */
static void
sum_normals (const CsMesh *mesh, const CsVec3 *face_normals, CsSmoothing *smoothing)
{
  for (guint corner = 0; corner < 3 * mesh->n_faces; corner++) {
    const CsVec3 *points = mesh->faces[corner / 3].points;
    CsVec3 along = cs_vec3_sub (points[(corner + 1) % 3], points[corner % 3]);
    CsVec3 back = cs_vec3_sub (points[(corner + 2) % 3], points[corner % 3]);
    float lengths = sqrtf (cs_vec3_dot (along, along) * cs_vec3_dot (back, back));
    float weight = lengths > 0 ? 1.001f - cs_vec3_dot (along, back) / lengths : 0;
    guint leader = smoothing->groups[corner] = leader_of (smoothing->groups, corner);
    CsVec3 *sum = &smoothing->normals[leader];

    *sum = cs_vec3_mul_add (*sum, face_normals[corner / 3],
                            cs_vec3_dot (*sum, face_normals[corner / 3]) < 0 ? -weight : weight);
  }
  for (guint corner = 0; corner < 3 * mesh->n_faces; corner++) {
    if (smoothing->groups[corner] == corner)
      smoothing->normals[corner] = cs_vec3_normalize (smoothing->normals[corner]);
  }
}

CsSmoothing
cs_smoothing_new (const CsMesh *mesh)
{
  gsize n_corners = 3 * (gsize) mesh->n_faces;
  gsize n_slots =
    (gsize) 1 << g_bit_storage ((gulong) (3 * (n_corners + mesh->n_edges + mesh->n_contours) / 2 + 1));
  CsSmoothing smoothing = { g_new (guint, n_corners), g_new0 (CsVec3, n_corners) };
  g_autofree Side *sides = g_new0 (Side, n_slots);
  g_autofree guint64 *cells = g_new (guint64, n_corners);
  g_autofree CsVec3 *face_normals = g_new (CsVec3, mesh->n_faces);
  float size = 2 * cs_vec3_largest (cs_aabb_half (mesh->bounds));
  Smoother smoother = {
    sides, n_slots - 1,      mesh->bounds.min, size > 0 ? WELD_CELLS / size : 0,
    cells, smoothing.groups, face_normals,
  };

  for (guint i = 0; i < mesh->n_contours; i++)
    mark_side (&smoother, mesh->contours[i].points, SIDE_CONTOUR);
  for (guint i = 0; i < mesh->n_edges; i++)
    mark_side (&smoother, mesh->edges[i].points, SIDE_HARD);

  for (guint face = 0; face < mesh->n_faces; face++) {
    const CsVec3 *p = mesh->faces[face].points;

    face_normals[face] = cs_vec3_normalize (cs_face_cross (&mesh->faces[face]));
    for (guint k = 0; k < 3; k++) {
      cells[3 * face + k] = cell_of (&smoother, p[k]);
      smoothing.groups[3 * face + k] = 3 * face + k;
    }
    for (guint k = 0; k < 3; k++)
      visit_side (&smoother, 3 * face + k);
  }
  sum_normals (mesh, face_normals, &smoothing);
  return smoothing;
}

void
cs_smoothing_clear (CsSmoothing *smoothing)
{
  g_clear_pointer (&smoothing->groups, g_free);
  g_clear_pointer (&smoothing->normals, g_free);
}
