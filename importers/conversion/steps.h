/* The steps from a mesh to a part, in their order. Lengths are in LDU. */
#pragma once

#include "collision/base/progress.h"
#include "collision/joints/connector.h"
#include "collision/surface/welded.h"

/* repeats.c: of triangles that have the same corners, only one stays. */
void cs_welded_mesh_remove_repeats (CsWeldedMesh *mesh);

/* reduce.c: leaves out the triangles of a dense mesh that add least to its shape. Returns how far the surface
 * has moved. */
float cs_welded_mesh_reduce (CsWeldedMesh *mesh, const CsProgress *progress);

/* winding.c: makes each triangle run anticlockwise from outside. */
void cs_welded_mesh_wind (CsWeldedMesh *mesh);

/* origin.c: where LDraw would have the origin of a part with these @bounds and @connectors. */
CsVec3 cs_find_part_origin (CsAabb bounds, CsConnectors connectors);

/* part-text.c: a new mesh with the faces, the edge lines and the conditional lines of @welded. */
CsMesh *cs_welded_mesh_outline (const CsWeldedMesh *welded);
