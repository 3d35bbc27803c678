/* Parts that are made on the spot, of bare triangles with no winding. Lengths are in LDU, and Y is down. */
#pragma once

#include "collision/shapes/mesh.h"

void add_box (CsMesh *mesh, CsVec3 low, CsVec3 high);

/* Turns a closed outline of radii and heights about Y, through @n_sides sixteenths. */
void add_turned (CsMesh *mesh, CsVec3 centre, const float (*outline)[2], int n_corners, int n_sides);
void add_tube (CsMesh *mesh, CsVec3 top, float inner, float outer, float length, int n_sides);

/* The walls of a closed outline in X and Z, between two heights. Its ends are open. */
void add_prism (CsMesh *mesh, const float (*outline)[2], int n_corners, float from, float to);

/* A brick with its studs and tubes, whose top is at the origin. */
CsMesh *brick_new (int columns, int rows);

/* A solid box around the origin. */
CsMesh *block_new (CsVec3 half);
