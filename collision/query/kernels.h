/* The two innermost loops, in plain C and with vector instructions. Both implementations do the same
 * operations in the same order, so they give the same bits. */
#pragma once

#include "collision/query/tree.h"

typedef struct {
  const char *name;

  /* A bit for each lane of @node whose bounds overlap @bounds. */
  guint (*overlapping_lanes) (const CsTreeNode *node, const CsAabb *bounds);

  /* The least overlap of two boxes along their 15 separating axes. Each is the cube from -1 to 1 under a
   * transform. Negative when they are apart, zero when they touch, and infinite if they are too degenerate to
   * have an axis. */
  float (*box_depth) (const CsTransform *a, const CsTransform *b);
} CsKernels;

/* The quickest that this processor has, or the portable ones if COLLIDERSCOPE_PORTABLE is set. */
const CsKernels *cs_kernels (void);

const CsKernels *cs_kernels_portable (void);

/* NULL unless the processor has AVX2. */
const CsKernels *cs_kernels_avx2 (void);

/* A separating axis is tested only if its squared length is between this and infinity. The cross product of
 * two nearly parallel edges is mostly rounding, but that does no harm: no direction shows less overlap than
 * the best one. */
#define CS_SHORTEST_AXIS 1e-32f
