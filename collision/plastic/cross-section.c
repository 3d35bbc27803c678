/* The plane cuts the triangles in segments. Those need not form loops, and some lie inside the plastic. So
 * the plane is divided into strips at the segments' ends, and each piece of a strip between two segments is
 * tested by itself. */
#include "collision/plastic/cross-section.h"

#include "collision/base/hash.h"
#include "collision/plastic/penetration.h"

/* Lengths below this, in LDU, are none. */
#define HAIR 0.01f

/* Its points have the plane's own X and Y, and the first has the lesser Y. */
typedef struct {
  CsVec3 ends[2];
} Segment;

/* A segment within one strip. */
typedef struct {
  guint segment;
  float x[2];
} Side;

typedef struct {
  const CsPlastic *plastic;
  CsTransform frame; /* From the plane's space to the part's */
  GArray *segments;
  GHashTable *known; /* From two segments to whether there is plastic between them, plus one */
  CsMesh *mesh;
} Cut;

static void
cut_triangle (Cut *cut, const CsShellLeaves *leaves, guint lane)
{
  CsVec3 corners[3], ends[3];
  guint n_ends = 0;

  for (int i = 0; i < 3; i++)
    corners[i] = cs_transform_transposed (
      &cut->frame, cs_vec3_sub (cs_shell_leaves_get_corner (leaves, lane, i), cut->frame.origin));
  for (int i = 0; i < 3; i++) {
    CsVec3 a = corners[i], b = corners[(i + 1) % 3];

    if ((a.z < 0) != (b.z < 0))
      ends[n_ends++] = cs_vec3_with (cs_vec3_mul_add (a, cs_vec3_sub (b, a), a.z / (a.z - b.z)), 2, 0);
  }
  if (n_ends == 2 && cs_vec3_distance (ends[0], ends[1]) > HAIR)
    g_array_append_vals (cut->segments,
                         &(Segment){ { ends[ends[1].y < ends[0].y], ends[ends[1].y >= ends[0].y] } }, 1);
}

static gboolean
is_plastic_at (const Cut *cut, CsVec3 point)
{
  return cs_plastic_contains (cut->plastic, cs_transform_point (&cut->frame, point));
}

static void
add_outline (const Cut *cut)
{
  for (guint i = 0; i < cut->segments->len; i++) {
    const CsVec3 *ends = g_array_index (cut->segments, Segment, i).ends;
    CsVec3 middle = cs_vec3_scale (cs_vec3_add (ends[0], ends[1]), 0.5f);
    CsVec3 across = cs_vec3_normalize (cs_vec3_cross (cs_vec3_sub (ends[1], ends[0]), cs_vec3_unit (2)));

    if (!is_plastic_at (cut, cs_vec3_mul_add (middle, across, 10 * HAIR)) ||
        !is_plastic_at (cut, cs_vec3_mul_add (middle, across, -10 * HAIR)))
      cs_mesh_add_edge (cut->mesh, cs_transform_point (&cut->frame, ends[0]),
                        cs_transform_point (&cut->frame, ends[1]), CS_COLOR_INHERIT_EDGE);
  }
}

static void
fill_between (Cut *cut, const Side *left, const Side *right, const float y[2])
{
  gpointer key = GSIZE_TO_POINTER (cs_hash_mix (cs_hash_mix (0, left->segment), right->segment));
  CsVec3 corners[4], middle = { 0 };

  if (right->x[0] + right->x[1] - left->x[0] - left->x[1] < 2 * HAIR)
    return;
  for (int i = 0; i < 4; i++) {
    corners[i] = cs_vec3 ((i % 2 ? right : left)->x[i / 2], y[i / 2], 0);
    middle = cs_vec3_mul_add (middle, corners[i], 0.25f);
    corners[i] = cs_transform_point (&cut->frame, corners[i]);
  }

  /* A hair from a face, the test may go either way, so its answer for a thin strip is not kept. */
  if (!g_hash_table_contains (cut->known, key) || y[1] - y[0] > 10 * HAIR)
    g_hash_table_insert (cut->known, key, GINT_TO_POINTER (1 + is_plastic_at (cut, middle)));
  if (GPOINTER_TO_INT (g_hash_table_lookup (cut->known, key)) > 1) {
    cs_mesh_add_triangle (cut->mesh, corners[0], corners[1], corners[2]);
    cs_mesh_add_triangle (cut->mesh, corners[2], corners[1], corners[3]);
  }
}

static int
compare_sides (gconstpointer a, gconstpointer b)
{
  const Side *first = a, *second = b;
  float order = first->x[0] + first->x[1] - second->x[0] - second->x[1];

  return (order > 0) - (order < 0);
}

static void
fill_strip (Cut *cut, const float y[2], GArray *sides)
{
  float middle = (y[0] + y[1]) / 2;

  g_array_set_size (sides, 0);
  for (guint i = 0; i < cut->segments->len; i++) {
    const CsVec3 *ends = g_array_index (cut->segments, Segment, i).ends;
    Side side = { .segment = i };

    if (!(ends[0].y < middle && middle < ends[1].y))
      continue;
    for (int k = 0; k < 2; k++)
      side.x[k] =
        ends[0].x + (ends[1].x - ends[0].x) * CLAMP ((y[k] - ends[0].y) / (ends[1].y - ends[0].y), 0, 1);
    g_array_append_val (sides, side);
  }
  g_array_sort (sides, compare_sides);
  for (guint i = 1; i < sides->len; i++)
    fill_between (cut, &g_array_index (sides, Side, i - 1), &g_array_index (sides, Side, i), y);
}

static int
compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

static void
add_fill (Cut *cut)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (float));
  g_autoptr (GArray) sides = g_array_new (FALSE, FALSE, sizeof (Side));
  float y[2];

  for (guint i = 0; i < 2 * cut->segments->len; i++)
    g_array_append_val (levels, g_array_index (cut->segments, Segment, i / 2).ends[i % 2].y);
  g_array_sort (levels, compare_floats);
  for (guint i = 0; i < levels->len; i++) {
    y[1] = g_array_index (levels, float, i);
    if (i > 0 && y[1] - y[0] <= HAIR)
      continue;
    if (i > 0)
      fill_strip (cut, y, sides);
    y[0] = y[1];
  }
}

CsMesh *
cs_plastic_cut (const CsPlastic *plastic, CsPlane plane)
{
  g_autoptr (GArray) segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  CsVec3 x = cs_vec3_normalize (cs_vec3_perpendicular (plane.normal));
  Cut cut = { plastic,
              { { x, cs_vec3_cross (plane.normal, x), plane.normal },
                cs_vec3_scale (plane.normal, -plane.d) },
              segments,
              known,
              cs_mesh_new () };

  for (guint i = 0; i < plastic->shell.tree.n_nodes; i++) {
    for (guint lanes = plastic->shell.leaves[i].lanes; lanes != 0;)
      cut_triangle (&cut, &plastic->shell.leaves[i], cs_take_lane (&lanes));
  }
  add_outline (&cut);
  add_fill (&cut);
  return cut.mesh;
}
