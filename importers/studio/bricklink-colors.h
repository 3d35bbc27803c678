/* BrickLink's colour numbers, which differ from LDraw's. */
#pragma once

#include "importers/ldraw/color.h"

/* BrickLink's numbers are moved out of the way of LDraw's, since its 24 is a colour like any other. Only 16
 * keeps LDraw's meaning: custom parts are embedded with it, and nothing is printed in transparent neon green.
 */
#define CS_BRICKLINK_OFFSET 0x40000000u

/* Defines them all in @palette. Those that LDraw has too get the paint that @ldraw gives them. */
void cs_palette_define_bricklink (CsPalette *palette, const CsPaletteChain *ldraw);
