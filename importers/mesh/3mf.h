/* 3MF, as CAD programs and slicers write it. Assimp 5.2 does not follow a component into another file of the
 * archive, where Bambu Studio and OrcaSlicer keep every mesh, and it takes supports for plastic. */
#pragma once

#include "collision/shapes/mesh.h"

/* All that the file builds, as one mesh in the file's own unit. Sets @millimetres to the length of that. */
CsMesh *cs_3mf_read (const char *path, float *millimetres, GError **error);
