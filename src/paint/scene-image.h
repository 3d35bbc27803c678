/* Renders a whole scene or one finding to an image. */
#pragma once

#include "src/paint/paint.h"
#include "src/render/renderer.h"

/* @width and @height are in device pixels. @scale is the number of those to a logical pixel, and sets the
 * width of lines. */
CsImage *cs_scene_image_draw (CsRenderer *renderer, const CsDrawable *drawable, CsViewOptions view_options,
                              int width, int height, float scale, GError **error);

/* The finding at @index of the drawable's review, with only its parts, which are solid. */
CsImage *cs_finding_image_draw (CsRenderer *renderer, const CsDrawable *drawable, guint index, int width,
                                int height, float scale, GError **error);
