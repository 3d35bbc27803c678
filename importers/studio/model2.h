/* An .io's model2.ldr repeats its model.ldr line for line, but with BrickLink's numbers for the parts and the
 * colours. It also has the parts' geometry as Studio drew it, which a library may lack or have with another
 * origin. */
#pragma once

#include "importers/ldraw/loader.h"

/* Makes @model2 the companion of @model: tells each name which block it means, and gives @model the colours
 * that @ldraw does not define. */
void cs_model2_pair (CsLdrawFile *model, CsLdrawFile *model2, const CsPaletteChain *ldraw);

/* Gives the pairing and the colours of @model to @edited, a later version of it whose lines no longer match
 * those of model2.ldr. */
void cs_model2_hand_on (CsLdrawFile *model, CsLdrawFile *edited);

/* A line of model2.ldr may name another part than its twin, since BrickLink numbers it otherwise, or since
 * model.ldr has been edited outside Studio. The pairing holds if the library's part
 * is the same shape. This drops the other pairings, and those for which no library has the
 * part while model.ldr places the other number too. @root is @model as it was linked. Returns whether it has
 * to be linked again. */
gboolean cs_model2_unpair_doubtful (CsLdrawFile *model, const CsLdrawFile *model2, const CsLdrawNode *root,
                                    CsLdrawLoader *loader);
