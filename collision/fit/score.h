/* How well a collider fits its part. Lengths are in LDU. */
#pragma once

#include "collision/base/progress.h"
#include "collision/fit/part-surface.h"
#include "collision/scene/collider-desc.h"

/* Surface within this distance of a box counts as covered. It is twice Studio's inset, which leaves room for
 * the corners. */
#define CS_FIT_REACH 3.0f

/* A collider that reaches less than this share of its part's surface is loose. */
#define CS_FIT_LOOSE 0.5f

typedef struct {
  float reach;  /* The share of the exposed surface that is within CS_FIT_REACH of a box */
  float walls;  /* The share of the walls that have a box inside them, straight behind the surface */
  float breach; /* The share of the boxes' probes that are in open air */
  guint n_boxes;
  guint n_in_air;     /* Boxes that are well out in open air, though within the part's bounds */
  guint worst_in_air; /* The index of the one of those with the most probes in open air */

  gboolean has_open_wall; /* A flat wall has no box in most of it */
  CsVec3 open_wall;       /* The middle of the largest such gap */
} CsFitScore;

/* A share as it is shown. It is rounded down, so that a loose fit never reads as 50%. */
static inline guint
cs_share_percent (float share)
{
  return (guint) (100 * share);
}

/* A box's probes are the centres of its six faces, then its eight corners. */
#define CS_N_PROBES 14
CsVec3 cs_box_probe (const CsBox *box, guint probe);

typedef struct {
  guint8 n_breaches; /* Probes in open air */
  guint8 in_air;     /* Whether it is among CsFitScore.n_in_air */
} CsBoxFit;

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
