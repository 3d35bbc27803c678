/* BrickLink's colour numbers, which differ from LDraw's. */
#pragma once

#include "importers/ldraw/color.h"

/* BrickLink's 16 and 24 are colours like any other, so its numbers are moved out of the way of LDraw's. */
#define CS_BRICKLINK_OFFSET 0x40000000u

/* Defines them all in @palette. Those that LDraw has too get the paint that @ldraw gives them. */
void cs_palette_define_bricklink (CsPalette *palette, const CsPaletteChain *ldraw);
