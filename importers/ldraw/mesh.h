/* Turns linked LDraw geometry into a mesh. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/ldraw/caps.h"
#include "importers/ldraw/node.h"

/* A new mesh of @node with every subfile expanded, and with their problems. Beyond CS_MAX_PART_ELEMENTS it is
 * empty, and has a problem that says so. */
CsMesh *cs_ldraw_mesh_new (const CsLdrawNode *node, const CsPaletteChain *colors, CsDetail detail);

/* A new mesh of only the faces and lines of the node's own block, without its subfiles. */
CsMesh *cs_ldraw_mesh_new_loose (const CsLdrawNode *node, const CsPaletteChain *colors);

/* See cs_mesh_measure_likeness(). */
double cs_ldraw_measure_likeness (const CsLdrawNode *a, const CsLdrawNode *b, float play);

/* Adds the files of @node, at any depth, to the scene's sources. */
void cs_ldraw_add_sources (CsScene *scene, const CsLdrawNode *node);
