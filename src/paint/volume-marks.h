/* What is drawn for a trackside object besides its meshes and volumes: its BSP tree, its clippers, and marks
 * on the volumes' faces. */
#pragma once

#include "collision/bsp/bsp.h"
#include "collision/shapes/shape.h"
#include "src/render/picture.h"

/* A new surface of the polygons of the tree with their outlines, each in the colour of its depth. */
CsSurface *cs_depth_surface_new (const CsBsp *bsp);

/* Blue at the root and red at the deepest level, for a @share from 0 to 1. */
CsColor cs_depth_color (float share);

/* Adds the outlines of the clipper polygons of @soup. */
void cs_picture_add_clippers (CsPicture *picture, const CsSoup *soup, CsColor color);

/* Hatches the sides at which @volume is cut off for drawing. */
void cs_picture_add_open_sides (CsPicture *picture, const CsConvex *volume, const CsTransform *placement,
                                CsColor color);

/* Highlights the face of @volume that lies in its plane at index @plane. */
void cs_picture_add_face (CsPicture *picture, const CsConvex *volume, guint plane, CsColor color);
