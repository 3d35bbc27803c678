/* Studio's .io: a zip of the model, the geometry of its parts, and perhaps a library of custom ones. */
#pragma once

#include "importers/format/format.h"

extern const CsFormat cs_studio_format;

/* The model.ldr of the .io at @path. If the format is given CsImport.contents, it reads them in its place. */
GBytes *cs_studio_read_text (const char *path, const char *password, GError **error);
