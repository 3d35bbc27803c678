#include "collision/query/kernels.h"

static guint
overlapping_lanes (const CsTreeNode *node, const CsAabb *bounds)
{
  guint lanes = 0;

  for (guint lane = 0; lane < CS_TREE_WIDTH; lane++)
    lanes |= (guint) cs_aabb_overlaps (cs_tree_node_lane (node, lane), *bounds) << lane;
  return lanes;
}

/* Two boxes have six edge directions. The cross products of the 15 pairs of those are the three face normals
 * of each and the nine edge-to-edge axes, for sheared boxes too. */
static float
box_depth (const CsTransform *a, const CsTransform *b)
{
  const CsVec3 edges[] = { a->axes[0], a->axes[1], a->axes[2], b->axes[0], b->axes[1], b->axes[2] };
  CsVec3 offset = cs_vec3_sub (b->origin, a->origin);
  float depth = INFINITY;

  for (int i = 0; i < 6; i++) {
    for (int j = i + 1; j < 6; j++) {
      CsVec3 axis = cs_vec3_cross (edges[i], edges[j]);
      float squared = cs_vec3_dot (axis, axis);
      float overlap = -fabsf (cs_vec3_dot (axis, offset));

      if (!(squared > CS_SHORTEST_AXIS && squared < INFINITY))
        continue;
      for (int k = 0; k < 6; k++)
        overlap += fabsf (cs_vec3_dot (axis, edges[k]));
      overlap /= sqrtf (squared);
      depth = MIN (overlap, depth);
    }
  }
  return depth;
}

const CsKernels *
cs_kernels_portable (void)
{
  static const CsKernels kernels = { "portable", overlapping_lanes, box_depth };

  return &kernels;
}

const CsKernels *
cs_kernels (void)
{
  static const CsKernels *chosen;
  const CsKernels *kernels = g_atomic_pointer_get (&chosen);

  /* Threads that get here together all choose the same. */
  if (G_UNLIKELY (kernels == NULL)) {
    kernels = g_getenv ("COLLIDERSCOPE_PORTABLE") == NULL ? cs_kernels_avx2 () : NULL;
    if (kernels == NULL)
      kernels = cs_kernels_portable ();
    g_atomic_pointer_set (&chosen, kernels);
  }
  return kernels;
}
