/* How alike two surfaces are, however they are divided into triangles. */
#pragma once

#include "collision/shapes/mesh.h"

/* The share of the area of @a that lies within @play of @b, or of @b within @play of @a, whichever is less.
 * It is judged by the middles of the faces, and of a large mesh by an even sample of them. */
double cs_mesh_measure_likeness (const CsMesh *a, const CsMesh *b, float play);
