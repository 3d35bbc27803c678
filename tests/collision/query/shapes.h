/* Random shapes, with the awkward cases far more often than chance would give them. */
#pragma once

#include "collision/query/pair.h"
#include "tests/support.h"

#define N_SHAPE_TYPES (CS_SHAPE_MESH + 1)

/* A collider of @n_shapes shapes of @type, within about @spread of its origin. With @on_grid every number is
 * a small multiple of a half, which makes for parallel edges, shared planes and exact touching. */
CsCollider *random_collider (GRand *rand, CsShapeType type, guint n_shapes, float spread, gboolean on_grid);

/* Rigid, mirrored, stretched, sheared or flattened; or, with @on_grid, by quarter turns. */
CsTransform random_placement (GRand *rand, float reach, gboolean on_grid);

/* The greatest value of @direction . x on the primitive, worked out without the code under test. */
double reach_along (const CsPrimitive *primitive, CsVec3 direction);
