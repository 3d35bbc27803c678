/* Studio's .io: a zip of the model, the geometry of its parts, and perhaps a library of custom ones. */
#pragma once

#include "importers/format/format.h"

extern const CsFormat cs_studio_format;
