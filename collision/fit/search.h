/* The tree searches in which fitting spends its time. */
#pragma once

#include "collision/fit/shell.h"
#include "collision/shapes/shape.h"

/* A box whose faces move outwards. Vectors are along the box's own axes. */
typedef struct {
  CsBox box;
  CsVec3 speeds[2]; /* Of the three faces on the negative sides, and of those on the positive; none below 0 */
  CsVec3 margin;    /* The radii of an ellipsoid, which is carried round the box and must stay clear too */
} CsSwell;

typedef struct {
  float time;       /* If the margin is entered already: minus the depth */
  CsVec3 direction; /* Towards the triangle, along the box's axes */
} CsObstacle;

typedef struct {
  /* Whether @ray meets no triangle. */
  gboolean (*escapes) (const CsShell *shell, CsRay ray);

  /* How far @ray runs before it meets one; infinite if it never does. */
  float (*cast) (const CsShell *shell, CsRay ray);

  /* What @swell meets first, or @limit if nothing comes before that. */
  CsObstacle (*swell) (const CsShell *shell, const CsSwell *swell, CsObstacle limit);

  /* Stores the items of a tree of points that are within @reach of @box, and returns their number. */
  guint (*gather) (const CsTree *points, const CsBox *box, float reach, guint *items);
} CsFitSearch;

/* The kind that matches cs_kernels(). */
const CsFitSearch *cs_fit_search (void);

extern const CsFitSearch cs_fit_search_portable;

/* Only where CS_HAVE_AVX2 is defined. */
extern const CsFitSearch cs_fit_search_avx2;
