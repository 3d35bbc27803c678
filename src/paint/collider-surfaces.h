/* A cache of the surfaces that a model's colliders are drawn with. All placements of a part share one, and
 * are drawn as its instances. */
#pragma once

#include "collision/analysis/analysis.h"
#include "src/render/surface.h"

typedef struct CsColliderSurfaces CsColliderSurfaces;

CsColliderSurfaces *cs_collider_surfaces_new (void);
void cs_collider_surfaces_free (CsColliderSurfaces *cache);

/* The boxes of @actor in their health colours, in the actor's own space. The cache owns the result. It is
 * NULL for a collider that has to be drawn shape by shape. */
CsSurface *cs_collider_surfaces_get (CsColliderSurfaces *cache, const CsAnalysis *analysis, guint actor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsColliderSurfaces, cs_collider_surfaces_free)
