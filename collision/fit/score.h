/* How well a collider fits its part. Lengths are in LDU. */
#pragma once

#include "collision/base/progress.h"
#include "collision/scene/collider-desc.h"

/* Surface within this distance of a box counts as covered. It is twice Studio's inset, which leaves room for
 * the corners. */
#define CS_FIT_REACH 3.0f

/* A point is in open air if at least this many of the CS_SKY_RAYS rays from it miss the part. */
#define CS_OPEN_AIR_RAYS 4

typedef struct {
  float reach;  /* The share of the exposed surface that is within CS_FIT_REACH of a box */
  float breach; /* The share of the boxes' probes that are in open air */
  guint n_boxes;
} CsFitScore;

/* A box's probes are the centres of its six faces, then its eight corners. */
#define CS_N_PROBES 14
CsVec3 cs_box_probe (const CsBox *box, guint probe);

/* Scores the usable boxes of @desc. If @in_air is not NULL, it gets for each shape whether any of its probes
 * is in open air; without it, a large collider is judged by a sample of its boxes. */
CsFitScore cs_fit_score (const CsMesh *mesh, const CsColliderDesc *desc, gboolean *in_air,
                         const CsProgress *progress);
