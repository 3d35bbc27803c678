/* The floor grid and the axes. */
#pragma once

#include "src/render/picture.h"
#include "src/render/theme.h"

/* Draws a grid just under @bounds, and the three positive axes from the origin. */
void cs_grid_paint (CsPicture *picture, CsAabb bounds, CsUnits units, CsTheme theme);
