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

typedef struct {
  CsVec3 points[3];
  CsVec3 normal; /* Of unit length, out of its part */
} CsTriangle;

typedef void (*CsNearFunc) (const CsTriangle *fixed, const CsTriangle *moving, gpointer user_data);

/* Returns whether to go on. */
typedef gboolean (*CsCrossingFunc) (const CsCrossing *crossing, gpointer user_data);

typedef struct {
  /* Visits each crossing, in an order that depends on nothing but @pair. */
  void (*visit_all) (const CsPlasticPair *pair, CsCrossingFunc func, gpointer user_data);

  /* Whether the surfaces come within about @gap of each other. */
  gboolean (*touch) (const CsPlasticPair *pair, float gap);

  /* Visits each pair of triangles that come within @gap of each other, and some that do not. */
  void (*visit_near) (const CsPlasticPair *pair, float gap, CsNearFunc func, gpointer user_data);
} CsCrossingSearch;

extern const CsCrossingSearch cs_crossing_search_avx2;

/* The fastest that this processor runs. */
const CsCrossingSearch *cs_crossing_search (void);
