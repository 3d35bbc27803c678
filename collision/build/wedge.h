/* Finds a plate or a tile that is clamped on its edge between the studs of another part. */
#pragma once

#include "collision/build/contact.h"

/* @pair is that of the two types. Either may be the one that is wedged. */
CsWedged cs_find_wedged (const CsPartType *fixed, const CsPartType *moving, const CsPlasticPair *pair,
                         const CsRules *rules);

/* Whether it is @flat that is wedged in @base. */
gboolean cs_is_wedged_in (const CsPlacedPart *flat, const CsPlacedPart *base, const CsRules *rules);
