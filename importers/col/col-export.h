/* Exports any scene as one .col file. */
#pragma once

#include "collision/scene/scene.h"
#include "importers/format/output.h"

/* A part gives its own file, byte for byte. A model with box.dat lines gives those, which undoes the .ldr
 * preview. Anything else gives the boxes of all its actors. Fails if that leaves nothing. */
GBytes *cs_col_export (const CsScene *scene, CsOutput *output, GError **error);
