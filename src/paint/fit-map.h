/* The data for the fit view: a heat map of how far a part's surface is from its collider. */
#pragma once

#include "collision/fit/score.h"
#include "src/render/surface.h"

/* Counted by reference, and never changed. */
typedef struct {
  CsColliderDesc *desc; /* A reference to the collider that it was made for; may be NULL */
  CsFit *fit;           /* NULL if @desc is */
  CsSurface *surface;   /* The part, coloured by its distance to the nearest box */
} CsFitMap;

/* Returns NULL if cancelled. */
CsFitMap *cs_fit_map_new (const CsMesh *mesh, CsColliderDesc *desc, const CsProgress *progress);
CsFitMap *cs_fit_map_ref (CsFitMap *map);
void cs_fit_map_unref (CsFitMap *map);

/* Distances of this many LDU and more all have one colour. */
#define CS_FIT_FAR 9.0f

/* The colour for a @distance in LDU: blues up to CS_FIT_REACH, and beyond it from yellow to red. */
CsColor cs_fit_color (float distance);

#define CS_COLOR_IN_AIR 0xd926c9ffu

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsFitMap, cs_fit_map_unref)
