/* The searches through a shell, in which fitting and checking spend their time. */
#pragma once

#include "collision/shapes/shape.h"
#include "collision/surface/shell.h"

/* A growing box, whose faces move outwards. Vectors are along the box's own axes. */
typedef struct {
  CsBox box;
  CsVec3 speeds[2]; /* Of the three faces on the negative sides, and of those on the positive; none below 0 */
  CsVec3 margin;    /* The box is padded with an ellipsoid of these radii, which must stay clear too */
} CsBoxExpansion;

typedef struct {
  float time; /* When the box meets the triangle; minus the depth if that is within the margin already */
  CsVec3 direction; /* Towards the triangle, along the box's axes */
} CsObstacle;

typedef struct {
  /* Whether @ray meets no triangle. */
  gboolean (*escapes) (const CsShell *shell, CsRay ray);

  /* Up to @n_needed of @rays that meet no triangle on their way from @point. If there are fewer than that, it
   * may not find them all. */
  CsSkyRays (*find_escapes) (const CsShell *shell, CsVec3 point, CsSkyRays rays, guint n_needed);

  /* How far @ray runs before it meets a triangle; infinite if it never does. */
  float (*cast) (const CsShell *shell, CsRay ray);

  /* Likewise, but negative if it meets the triangle from the front. */
  float (*cast_signed) (const CsShell *shell, CsRay ray);

  /* The first triangle that the growing box meets, or @limit if it meets none before that one's time. */
  CsObstacle (*swell) (const CsShell *shell, const CsBoxExpansion *swell, CsObstacle limit);

  /* Stores in @items the items of a tree of points that are within @reach of @box, and returns their
   * number. */
  guint (*gather) (const CsTree *points, const CsBox *box, float reach, guint *items);
} CsShellSearch;

/* The portable or the AVX2 implementation, whichever cs_kernels() uses. */
const CsShellSearch *cs_shell_search (void);

/* Only where CS_HAVE_AVX2 is defined. */
extern const CsShellSearch cs_shell_search_avx2;
