/* An .io's model2.ldr repeats its model.ldr line for line, but with BrickLink's numbers for the parts and the
 * colours. It also has the parts' geometry as Studio drew it, which a library may lack or have with another
 * origin. */
#pragma once

#include "importers/ldraw/file.h"

/* Makes @model2 the companion of @model: tells each name which block it means, and gives @model the colours
 * that @ldraw does not define. */
void cs_model2_pair (CsLdrawFile *model, CsLdrawFile *model2, const CsPaletteChain *ldraw);
