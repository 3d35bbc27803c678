/* glTF and OBJ, through Assimp. */
#pragma once

#include "importers/format/format.h"

extern const CsFormat cs_assimp_format;
