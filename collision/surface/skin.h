/* A part's triangles as a collider, and which way they face. Lengths are in LDU. */
#pragma once

#include "collision/query/collider.h"

/* The triangles of @mesh, to measure gaps to and to cast shapes at. NULL if it has none. */
CsCollider *cs_skin_new (const CsMesh *mesh);

/* Whether any face of @mesh is two-sided, so that its winding says nothing. */
gboolean cs_mesh_has_two_sided (const CsMesh *mesh);

/* A bit for each face of @mesh, from the lowest of the first byte on. It is set if the face is two-sided and
 * has its front to the inside. That takes a dozen rays for each such face. */
GBytes *cs_mesh_find_inward_faces (const CsMesh *mesh);
