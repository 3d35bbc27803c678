/* One picture of a whole stage, from the home viewpoint. */
#pragma once

#include "src/render/paint.h"
#include "src/render/renderer.h"

/* @scale is the device pixels to a logical one, which sets the width of lines. */
CsImage *cs_still_draw (CsRenderer *renderer, const CsStage *stage, CsLook look, int width, int height,
                        float scale, GError **error);
