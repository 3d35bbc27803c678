/* LDraw's colour numbers. */
#pragma once

#include "collision/shapes/mesh.h"
#include "importers/io/text.h"

#define CS_LDRAW_MAIN_COLOR 16
#define CS_LDRAW_EDGE_COLOR 24

/* The colours that one file defines. Starts out as all zeros. */
typedef struct {
  GHashTable *paints;
} CsPalette;

/* Palettes from the innermost file outwards; LDConfig.ldr's comes last. */
typedef struct CsPaletteChain CsPaletteChain;
struct CsPaletteChain {
  const CsPalette *palette;
  const CsPaletteChain *outer;
};

/* Adds what follows "0 !COLOUR". Returns FALSE if it lacks a code or a value. */
gboolean cs_palette_define (CsPalette *palette, CsText definition);

/* Defines BrickLink's numbers for the common colours, with the paints that @ldraw has for them. */
void cs_palette_define_bricklink (CsPalette *palette, const CsPaletteChain *ldraw);
void cs_palette_clear (CsPalette *palette);

/* The paint for @code where the current one is @inherited. Numbers that nobody defines are grey. */
CsPaint cs_palette_resolve (const CsPaletteChain *chain, guint32 code, CsPaint inherited);
