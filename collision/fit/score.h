/* How well a collider fits its part. Lengths are in LDU. */
#pragma once

#include "collision/base/progress.h"
#include "collision/scene/collider-desc.h"

/* Surface within this distance of a box counts as covered. It is twice Studio's inset, which leaves room for
 * the corners. */
#define CS_FIT_REACH 3.0f

/* A collider that reaches less than this share of its part's surface is loose. */
#define CS_FIT_LOOSE 0.5f

/* A point is in open air if at least this many of the CS_SKY_RAYS rays from it miss the part. */
#define CS_OPEN_AIR_RAYS 4

typedef struct {
  float reach;  /* The share of the exposed surface that is within CS_FIT_REACH of a box */
  float breach; /* The share of the boxes' probes that are in open air */
  guint n_boxes;
  guint n_in_air;     /* Boxes that are well out in open air, though within the part's bounds */
  guint worst_in_air; /* The index of the one of those with the most probes in open air */
} CsFitScore;

/* The reach as lists show it. It is rounded down, so that a loose fit never reads as 50%. */
static inline guint
cs_fit_percent (CsFitScore score)
{
  return (guint) (100 * score.reach);
}

/* A box's probes are the centres of its six faces, then its eight corners. */
#define CS_N_PROBES 14
CsVec3 cs_box_probe (const CsBox *box, guint probe);

typedef struct {
  guint8 n_breaches; /* Probes in open air */
  guint8 in_air;     /* Whether it is among CsFitScore.n_in_air */
} CsBoxFit;

typedef struct CsPartSurface CsPartSurface;

/* A collider's score, with what is needed to score an edited copy quickly. Counted by reference, and never
 * changed. */
typedef struct {
  CsFitScore score;
  CsColliderDesc *desc;
  CsBoxFit *boxes; /* One for each shape of @desc */
  CsPartSurface *surface;
} CsFit;

/* Scores the usable boxes of @desc. Returns NULL if cancelled. */
CsFit *cs_fit_new (const CsMesh *mesh, CsColliderDesc *desc, const CsProgress *progress);

/* Scores @desc against the same part as @before. Only the boxes that differ are probed. */
CsFit *cs_fit_update (const CsFit *before, CsColliderDesc *desc);

void cs_fit_unref (CsFit *fit);

/* The score alone; all zeros if cancelled. */
CsFitScore cs_fit_score (const CsMesh *mesh, const CsColliderDesc *desc, const CsProgress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFit, cs_fit_unref)
