/* Studio's .io: a zip of the model, the geometry of its parts, and perhaps a library of custom ones. */
#pragma once

#include "importers/formats.h"

CsScene *cs_studio_read (CsImport import, const char *path, GError **error);
