/* The stress view: parts in the colours of their load, with the weakest joint, the centre of mass and the
 * footprint. */
#pragma once

#include "collision/statics/statics.h"
#include "src/render/picture.h"

#define CS_N_STRESS_BANDS 5

/* The bands of the legend, from the least load up. The last is for what is not known. */
CsColor cs_stress_band_color (guint band);
const char *cs_stress_band_label (guint band);

CsPaint cs_stress_paint (const CsStatics *statics, guint actor);
void cs_picture_add_statics (CsPicture *picture, const CsStatics *statics);
