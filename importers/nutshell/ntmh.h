/* NutshellEngine's meshes (.ntmh), and its models (.ntmd), which list them. Reading always gives a
 * mesh, and errors are added to its problems. */
#pragma once

#include "collision/scene/scene.h"

CsMesh *cs_ntmh_read (const char *path);

/* Adds a CsMesh for each primitive, and the files that they name to the sources of @level. */
void cs_ntmd_read (const char *path, CsScene *level, GPtrArray *primitives);
