/* The surface that a collider should come close to: the part's outside, as far as rays can find it. */
#pragma once

#include "collision/base/progress.h"
#include "collision/fit/symmetry.h"
#include "collision/surface/samples.h"
#include "collision/surface/shell.h"

typedef struct {
  CsSample *samples; /* Their normals point into the air */
  float *thickness;  /* For each sample, the thickness of the plastic behind it, in LDU */
  guint n_samples;
  float sample_area; /* The area that each sample stands for, in square LDU */
} CsSurfaceSamples;

/* Takes about one sample for each @sample_area of surface, more on a small part and fewer on a huge one.
 * Only one sector of @symmetry gets any. Faces inside the plastic get none, and neither do sheets with air on
 * both sides. */
CsSurfaceSamples cs_surface_samples_find (const CsMesh *mesh, const CsShell *shell,
                                          const CsSymmetry *symmetry, float sample_area,
                                          const CsProgress *progress);
void cs_surface_samples_clear (CsSurfaceSamples *outside);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsSurfaceSamples, cs_surface_samples_clear)
