/* Where the surfaces of two parts meet. */
#pragma once

#include "collision/plastic/plastic.h"

/* A triangle that reaches no farther than this behind another, in LDU, only touches it. */
#define CS_TOUCH_DEPTH 0.12f

/* A line along which a triangle of each part meets the other, while each reaches behind the other's plane.
 * Next to it is a wedge that is behind both. Faces that only lie against each other have none, but two bricks
 * that are pushed into each other side by side have, though no triangle passes through another. */
typedef struct {
  CsVec3 ends[2];
  CsVec3 normals[2]; /* Unit vectors out of the fixed part, and out of the moving one */
} CsCrossing;

/* Returns whether to go on. */
typedef gboolean (*CsCrossingFunc) (const CsCrossing *crossing, gpointer user_data);

typedef struct {
  /* Visits each crossing, in an order that depends on nothing but @pair. */
  void (*visit_all) (const CsPlasticPair *pair, CsCrossingFunc func, gpointer user_data);

  /* Whether the surfaces come within about @gap of each other. */
  gboolean (*touch) (const CsPlasticPair *pair, float gap);
} CsCrossingSearch;

extern const CsCrossingSearch cs_crossing_search_avx2;

/* The fastest that this processor runs. */
const CsCrossingSearch *cs_crossing_search (void);
