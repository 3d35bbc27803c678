/* A cache of the surfaces that collision shapes are drawn with. Shapes that differ only in size share a
 * surface, which is stretched to fit. */
#pragma once

#include "collision/shapes/shape.h"
#include "src/render/surface.h"

typedef struct CsShapeSurfaces CsShapeSurfaces;

CsShapeSurfaces *cs_shape_surfaces_new (void);
void cs_shape_surfaces_free (CsShapeSurfaces *shape_surfaces);

/* A surface that fills the cube from -1 to 1 as @shape fills its envelope. A static mesh gives the cube
 * itself. It belongs to @shape_surfaces. */
CsSurface *cs_shape_surfaces_get (CsShapeSurfaces *shape_surfaces, const CsShape *shape);

/* The surface for markers: a diamond within the cube from -1 to 1. It belongs to @shape_surfaces. */
CsSurface *cs_shape_surfaces_get_marker (CsShapeSurfaces *shape_surfaces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsShapeSurfaces, cs_shape_surfaces_free)
