/* Turns linked LDraw geometry into a mesh. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/ldraw/node.h"

/* -Y is up, a unit is 0.4 mm, and studs are 20 apart. */
#define CS_LDRAW_UNITS ((CsUnits){ { 0, -1, 0 }, 0.0004f, 20, "LDU" })

/* @node with every subfile expanded, and their problems. Beyond CS_MAX_PART_ELEMENTS it is empty, and says
 * so. */
CsMesh *cs_ldraw_mesh_new (const CsLdrawNode *node, const CsPaletteChain *colors, CsDetail detail);

/* Only the faces and lines of the node's own block. */
CsMesh *cs_ldraw_mesh_new_loose (const CsLdrawNode *node, const CsPaletteChain *colors);

/* Adds the files of @node, at any depth, to the scene's sources. */
void cs_ldraw_add_sources (CsScene *scene, const CsLdrawNode *node);
