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

void cs_palette_set (CsPalette *palette, guint32 code, CsPaint paint, const char *name);
void cs_palette_clear (CsPalette *palette);

/* The paint for @code where the current one is @inherited. Numbers that nobody defines are grey. */
CsPaint cs_palette_resolve (const CsPaletteChain *chain, guint32 code, CsPaint inherited);

/* The name of the colour that @chain or the built-in list defines as @code, or NULL. Only then is @paint set.
 */
const char *cs_palette_look_up (const CsPaletteChain *chain, guint32 code, CsPaint *paint);

/* Whether no colour has the number @code. Without LDConfig.ldr there is no telling, so none is then lacking.
 */
gboolean cs_palette_lacks (const CsPaletteChain *chain, guint32 code);

/* What to call @code where the current colour is called @inherited. That may be NULL, and so may the result.
 */
char *cs_palette_dup_name (const CsPaletteChain *chain, guint32 code, const char *inherited);

/* @fill, with an edge colour that shows against it. */
CsPaint cs_paint_with_edge (CsColor fill);
