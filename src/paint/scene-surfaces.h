/* The meshes of a scene, prepared for drawing. Making them needs no OpenGL context. */
#pragma once

#include "collision/scene/scene.h"
#include "src/render/surface.h"

/* Counted by reference, and never changed. */
typedef struct {
  GHashTable *by_mesh; /* From CsMesh to CsSurface. It holds a reference to both */
  CsSurface *bsp;      /* The scene's BSP tree, coloured by depth; NULL if it has none */
} CsSceneSurfaces;

/* A scene with very many triangles gets coarser surfaces too. Returns NULL if cancelled. */
CsSceneSurfaces *cs_scene_surfaces_new (const CsScene *scene, CsWork work);

/* The surfaces for the later scene of @diff. If that has no new meshes, the result is a new reference to
 * @before. */
CsSceneSurfaces *cs_scene_surfaces_update (CsSceneSurfaces *before, const CsSceneDiff *diff);

CsSceneSurfaces *cs_scene_surfaces_ref (CsSceneSurfaces *surfaces);
void cs_scene_surfaces_unref (CsSceneSurfaces *surfaces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CsSceneSurfaces, cs_scene_surfaces_unref)
