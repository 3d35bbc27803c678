/* Checks a Wavefront OBJ before Assimp reads it. */
#pragma once

#include "importers/io/text.h"

/* The vertices and faces of @text, with a new object wherever the engine begins a primitive: at "o" and
 * "usemtl", and not at "g". Assimp passes over a broken line in silence, so this fails for one, and names it.
 */
GBytes *cs_obj_prepare (CsText text, GError **error);
