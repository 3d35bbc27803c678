/* How a collider fits its part, in the form that showing it takes. */
#pragma once

#include "collision/fit/score.h"
#include "src/render/surface.h"

/* Counted by reference, and never changed. */
typedef struct {
  CsColliderDesc *desc; /* What it was made for; may be NULL */
  CsFitScore score;
  gboolean *in_air; /* For each of its shapes */
  guint n_in_air;
  CsSurface *surface; /* The part, coloured by its distance to the nearest box */
} CsFitMap;

/* Returns NULL if cancelled. */
CsFitMap *cs_fit_map_new (const CsMesh *mesh, CsColliderDesc *desc, const CsProgress *progress);
CsFitMap *cs_fit_map_ref (CsFitMap *map);
void cs_fit_map_unref (CsFitMap *map);

/* Distances from here on all have one colour. In LDU. */
#define CS_FIT_FAR 9.0f

/* Blues within reach, and beyond it from yellow to red. */
CsColor cs_fit_color (float distance);

#define CS_COLOR_IN_AIR 0xd926c9ffu

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFitMap, cs_fit_map_unref)
