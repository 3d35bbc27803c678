/* Finds a part's connectors from its triangles alone, so it makes no difference whether they were drawn with
 * primitives. The mesh need not be watertight, and its winding is not used. */
#pragma once

#include "collision/joints/connector.h"
#include "collision/shapes/mesh.h"

/* A sorted array of CsConnector: the studs, sockets, posts, pins, axles, bars, clips and holes of @mesh. */
GArray *cs_detect_connectors (const CsMesh *mesh);
