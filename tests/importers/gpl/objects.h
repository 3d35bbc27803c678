/* Trackside objects made on the spot. */
#pragma once

#include "tests/importers/support.h"

#define ASE_HEAD "*3DSMAX_ASCIIEXPORT 200\n"

/* One material that has an image, and one for clippers. */
#define ASE_MATERIALS                                                                                     \
  "*MATERIAL_LIST { *MATERIAL_COUNT 1 *MATERIAL 0 { *NUMSUBMTLS 2\n"                                      \
  "*SUBMATERIAL 0 { *MATERIAL_DIFFUSE 0.8 0.7 0.3 *MAP_DIFFUSE { *BITMAP \"C:\\maps {1}\\hay.bmp\" } }\n" \
  "*SUBMATERIAL 1 { *MAP_DIFFUSE { *BITMAP \"CLIPPER.tga\" } } } }\n"

/* A pyramid on the ground, 2 m by 1 m and 1 m high, on lines 5 to 8. */
#define ASE_PYRAMID                                                                                      \
  ASE_HEAD ASE_MATERIALS                                                                                 \
    "*GEOMOBJECT { *NODE_NAME \"Bale\" *MESH { *MESH_NUMVERTEX 5 *MESH_VERTEX_LIST { *MESH_VERTEX 0 -1 " \
    "-0,5 0\n"                                                                                           \
    "*MESH_VERTEX 1 1 -0.5 0 *MESH_VERTEX 2 1 0.5 0 *MESH_VERTEX 3 -1 0.5 0 *MESH_VERTEX 4 0 0 1 }\n"    \
    "*MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 4 *MESH_FACE 1: A: 1 B: 2 C: 4 *MESH_SMOOTHING 1,2 "   \
    "*MESH_MTLID 4\n"                                                                                    \
    "*MESH_FACE 2: A: 2 B: 3 C: 4 *MESH_FACE 3: A: 3 B: 0 C: 4 } } *MATERIAL_REF 0 }\n"

/* Five planes around it, with no bottom. @sign is that of d. */
#define ASE_BALE(sign)                                                              \
  "*COLLISION_VOLUMES 1\n*COLLISION_PLANES 5\n*COLLISION_PLANE 3 1 0 0 " sign "1\n" \
  "*COLLISION_PLANE 3 -1 0 0 " sign "1\n*COLLISION_PLANE 3 0 1 0 " sign "0.5\n"     \
  "*COLLISION_PLANE 3 0 -1 0 " sign "0.5\n*COLLISION_PLANE 17 0 0 1 " sign "1\n"
