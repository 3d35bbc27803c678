/* Renders a whole scene to an image, from the home viewpoint. */
#pragma once

#include "src/render/paint.h"
#include "src/render/renderer.h"

/* @width and @height are in device pixels. @scale is the number of those to a logical pixel, and sets the
 * width of lines. */
CsImage *cs_scene_image_draw (CsRenderer *renderer, const CsDrawable *drawable, CsViewOptions view_options,
                              int width, int height, float scale, GError **error);
