/* One picture of a whole analysis, from the home viewpoint. */
#pragma once

#include "src/render/paint.h"
#include "src/render/renderer.h"

/* @scale is the device pixels to a logical one, which sets the width of lines. */
CsImage *cs_scene_image_draw (CsRenderer *renderer, const CsDrawable *drawable, CsViewOptions view_options,
                              int width, int height, float scale, GError **error);
