/* Connectors for the parts that have no .conn file. Any thread may call these. */
#pragma once

#include "collision/scene/actor.h"
#include "importers/ldraw/loader.h"

/* A new set of what cs_detect_connectors() finds in @mesh, a part's mesh with its faces. It is cached by the
 * content of the part's files. */
CsConnectorSet *cs_connectors_from_geometry (const CsMesh *mesh);

/* Appends to @connectors, an array of CsConnector, those of the geometry of @mesh of each kind that it has
 * none of. */
void cs_connectors_complete (GArray *connectors, const CsMesh *mesh);

/* Gives connectors to @part, which has the mesh of @node, unless it has some: those of the shadow library,
 * and from its geometry each kind of which that has none. */
void cs_ldraw_fill_connectors (const CsLdrawLoader *loader, const CsLdrawNode *node, CsActor *part);

/* A new mesh of @node in @detail. It has its faces even with CS_DETAIL_MEASURE if they are needed to
 * check the studs of @connectors, which may be NULL. */
CsMesh *cs_ldraw_part_mesh_new (const CsLdrawNode *node, const CsPaletteChain *colors, CsDetail detail,
                                const CsConnectorSet *connectors);
