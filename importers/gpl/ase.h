/* The .ase format: 3ds Max's ASCII export, with the collision volumes of Grand Prix Legends at its end.
 * docs/objects.md describes both. */
#pragma once

#include "importers/format/format.h"

extern const CsFormat cs_ase_format;

/* The file that @scene was read from, with its volumes as they are now. */
GBytes *cs_ase_write (const CsScene *scene, CsOutput *output, GError **error);
