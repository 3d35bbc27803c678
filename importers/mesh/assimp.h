/* Mesh files, through Assimp. */
#pragma once

#include "importers/format/format.h"

/* glTF and OBJ, as a game has them. */
extern const CsFormat cs_assimp_format;

/* All the triangles of an STL, OBJ, glTF or 3MF, where the file places them. The error gives only the cause.
 */
CsMesh *cs_assimp_read_whole (const char *path, GError **error);
