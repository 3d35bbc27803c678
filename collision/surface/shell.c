#include "collision/surface/shell.h"

#include "collision/surface/search.h"

static void
fill_leaves (CsShellLeaves *leaves, const CsTreeNode *node, const CsMesh *mesh)
{
  for (guint lane = 0; lane < CS_TREE_WIDTH; lane++) {
    if (node->children[lane] >= 0)
      continue;
    leaves->lanes |= 1u << lane;
    for (int corner = 0; corner < 3; corner++) {
      for (int axis = 0; axis < 3; axis++)
        leaves->corners[corner][axis][lane] =
          cs_vec3_get (mesh->faces[~node->children[lane]].points[corner], axis);
    }
  }
}

CsShell
cs_shell_new (const CsMesh *mesh)
{
  g_autofree CsAabb *bounds = g_new (CsAabb, mesh->n_faces);
  CsShell shell;

  for (guint i = 0; i < mesh->n_faces; i++) {
    float area = cs_vec3_length (cs_face_cross (&mesh->faces[i]));

    bounds[i] = area > 0 && isfinite (area) ? cs_faces_bounds (&mesh->faces[i], 1, &CS_TRANSFORM_IDENTITY)
                                            : CS_AABB_EMPTY;
  }
  shell.tree = cs_tree_build (bounds, mesh->n_faces);
  shell.bounds = cs_tree_bounds (&shell.tree);
  shell.leaves = g_new0 (CsShellLeaves, shell.tree.n_nodes);
  for (guint i = 0; i < shell.tree.n_nodes; i++)
    fill_leaves (&shell.leaves[i], &shell.tree.nodes[i], mesh);
  return shell;
}

void
cs_shell_clear (CsShell *shell)
{
  cs_tree_clear (&shell->tree);
  g_clear_pointer (&shell->leaves, g_free);
}

/* A Fibonacci spiral about Y, in an order that jumps about. The turns come from a recurrence rather than from
 * sinf(), whose last bit differs between systems. */
static void
fill_sky (CsSky *sky)
{
  const double golden_cos = -0.7373688780783197, golden_sin = 0.6754902942615238;
  double x = 0.8, z = 0.6;

  for (guint i = 0; i < CS_SKY_RAYS; i++) {
    double y = 1 - (2 * i + 1.0) / CS_SKY_RAYS, radius = sqrt (1 - y * y);
    double next_x = x * golden_cos - z * golden_sin;
    const double direction[] = { radius * x, y, radius * z };
    guint index = i * 11 % CS_SKY_RAYS;

    for (int axis = 0; axis < 3; axis++)
      sky->groups[index / CS_TREE_WIDTH][axis][index % CS_TREE_WIDTH] = (float) direction[axis];
    z = x * golden_sin + z * golden_cos;
    x = next_x;
  }
}

const CsSky *
cs_sky (void)
{
  static CsSky sky;
  static gsize filled;

  if (g_once_init_enter (&filled)) {
    fill_sky (&sky);
    g_once_init_leave (&filled, 1);
  }
  return &sky;
}

CsVec3
cs_sky_direction (guint index)
{
  const float (*group)[CS_TREE_WIDTH] = cs_sky ()->groups[index / CS_TREE_WIDTH];
  guint lane = index % CS_TREE_WIDTH;

  return cs_vec3 (group[0][lane], group[1][lane], group[2][lane]);
}

gboolean
cs_shell_is_outside (const CsShell *shell, CsVec3 point, guint n_needed, guint n_rays)
{
  CsSkyRays rays = cs_sky_first_rays (n_rays);

  return cs_sky_rays_count (cs_shell_search ()->find_escapes (shell, point, rays, n_needed)) == n_needed;
}

gboolean
cs_shell_is_behind_faces (const CsShell *shell, CsVec3 point, CsSkyRays rays, guint count)
{
  const CsShellSearch *search = cs_shell_search ();

  for (; count > 0 && rays != 0; count--, rays &= rays - 1) {
    float distance =
      search->cast_signed (shell, (CsRay){ point, cs_sky_direction ((guint) __builtin_ctzll (rays)) });

    if (distance < 0 || isinf (distance))
      return FALSE;
  }
  return TRUE;
}

static float
measure_extent_below (const CsShell *shell, gint32 index, CsVec3 direction, float best)
{
  const CsTreeNode *node = &shell->tree.nodes[index];
  const CsShellLeaves *leaves = &shell->leaves[index];

  for (guint lane = 0; lane < CS_TREE_WIDTH; lane++) {
    CsAabb box = cs_tree_node_lane (node, lane);

    if (cs_aabb_is_empty (box) || cs_vec3_dot (cs_aabb_center (box), direction) +
                                      cs_vec3_dot (cs_aabb_half (box), cs_vec3_abs (direction)) <=
                                    best)
      continue;
    if (!(leaves->lanes >> lane & 1))
      best = measure_extent_below (shell, node->children[lane], direction, best);
    for (int i = 0; i < 3 && leaves->lanes >> lane & 1; i++)
      best = fmaxf (best, cs_vec3_dot (direction, cs_shell_leaves_get_corner (leaves, lane, i)));
  }
  return best;
}

float
cs_shell_measure_extent (const CsShell *shell, CsVec3 direction)
{
  return shell->tree.n_nodes > 0 ? measure_extent_below (shell, 0, direction, -INFINITY) : -INFINITY;
}
