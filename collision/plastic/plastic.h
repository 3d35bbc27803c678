/* The plastic of a part: the space that its triangles enclose. They need not be watertight, and may include
 * faces inside the part, as LDraw's do. Lengths are in LDU. */
#pragma once

#include "collision/surface/shell.h"

typedef struct {
  CsShell shell; /* Its triangles, each with its front to the outside */
  CsVec3 centre; /* Of its surface */
} CsPlastic;

/* @mesh must have its faces. @inward is from cs_mesh_find_inward_faces(), or NULL if no face is two-sided. */
CsPlastic cs_plastic_new (const CsMesh *mesh, const guint8 *inward);
void cs_plastic_clear (CsPlastic *plastic);

static inline gboolean
cs_plastic_is_empty (const CsPlastic *plastic)
{
  return plastic->shell.tree.n_nodes == 0;
}

/* Two parts as they lie to each other. Points and directions are in the space of the fixed one. */
typedef struct {
  const CsPlastic *fixed;
  const CsPlastic *moving;
  CsTransform placement; /* Of the moving part */
  CsTransform inverse;
} CsPlasticPair;

/* Sets @pair for two parts that these transforms place in the world. Returns FALSE if either is flattened. */
gboolean cs_plastic_pair_init (CsPlasticPair *pair, const CsPlastic *fixed, const CsTransform *fixed_place,
                               const CsPlastic *moving, const CsTransform *moving_place);

/* The same pair once its moving part has moved by @offset. */
CsPlasticPair cs_plastic_pair_moved (CsPlasticPair pair, CsVec3 offset);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsPlastic, cs_plastic_clear)
