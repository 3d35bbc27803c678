/* Shapes as JSON, in the world's coordinates. */
#pragma once

#include "collision/shapes/shape.h"
#include "importers/syntax/json-writer.h"

/* Writes @shape, transformed by @placement, as the next element of the open array. */
void cs_json_shape (CsJson *json, const CsShape *shape, const CsTransform *placement);
