/* What the picture of a trackside object has beyond its meshes and volumes. */
#pragma once

#include "collision/bsp/bsp.h"
#include "collision/shapes/shape.h"
#include "src/render/picture.h"

/* The polygons of the tree with their outlines, each in the colour of its depth. */
CsSurface *cs_depth_surface_new (const CsBsp *bsp);

/* Blue at the root and red at the deepest level, for a @share from 0 to 1. */
CsColor cs_depth_color (float share);

/* The outlines of the clippers. */
void cs_picture_add_clippers (CsPicture *picture, const CsSoup *soup, CsColor color);

/* Hatches the sides at which @volume is cut off for drawing. */
void cs_picture_add_open_sides (CsPicture *picture, const CsConvex *volume, const CsTransform *placement,
                                CsColor color);

/* Marks the face that lies in one of its planes. */
void cs_picture_add_face (CsPicture *picture, const CsConvex *volume, guint plane, CsColor color);
