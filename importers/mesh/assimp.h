/* glTF and OBJ, through Assimp. */
#pragma once

#include "collision/shapes/mesh.h"

/* Adds a CsMesh for each primitive. Only @with_nodes are the transforms of the file's nodes applied. */
gboolean cs_assimp_read (const char *path, gboolean with_nodes, GPtrArray *primitives, GError **error);
