#include "importers/ldraw/color.h"

#define DARK_EDGE 0x333333ffu
#define LIGHT_EDGE 0x808080ffu

/* The commonest colours, for libraries that have no LDConfig.ldr. */
static const struct {
  guint32 code;
  CsColor fill;
} basics[] = {
  { 0, 0x1b2a34ff },  { 1, 0x1e5aa8ff },  { 2, 0x00852bff },  { 3, 0x069d9fff },  { 4, 0xb40000ff },
  { 5, 0xd3359dff },  { 6, 0x543324ff },  { 7, 0x8a928dff },  { 8, 0x545955ff },  { 9, 0x97cbd9ff },
  { 10, 0x58ab41ff }, { 11, 0x00aaa4ff }, { 12, 0xf06d61ff }, { 13, 0xf6a9bbff }, { 14, 0xfac80aff },
  { 15, 0xf4f4f4ff }, { 19, 0xd7ba8cff }, { 25, 0xd67923ff }, { 27, 0xa5ca18ff }, { 28, 0x897d62ff },
  { 33, 0x0020a080 }, { 34, 0x23784180 }, { 36, 0xc91a0980 }, { 40, 0x635f5280 }, { 46, 0xf5cd2f80 },
  { 47, 0xfcfcfc80 }, { 70, 0x5f3109ff }, { 71, 0x969696ff }, { 72, 0x646464ff }, { 320, 0x720012ff },
};

static CsColor
opaque (gint64 rgb)
{
  return (CsColor) (rgb & 0xffffff) << 8 | 0xff;
}

static CsPaint
with_contrasting_edge (CsColor fill)
{
  guint brightness = (fill >> 24) + (fill >> 16 & 0xff) + (fill >> 8 & 0xff);

  return (CsPaint){ fill, brightness < 128 ? LIGHT_EDGE : DARK_EDGE };
}

static void
set_paint (CsPalette *palette, guint32 code, CsPaint paint)
{
  if (palette->paints == NULL)
    palette->paints = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_hash_table_insert (palette->paints, GUINT_TO_POINTER (code), g_memdup2 (&paint, sizeof paint));
}

void
cs_palette_define_bricklink (CsPalette *palette, const CsPaletteChain *ldraw)
{
  /* BrickLink's number, then LDraw's. */
  static const guint32 pairs[][2] = {
    { 1, 15 },    { 2, 19 },   { 3, 14 },    { 4, 25 },    { 5, 4 },     { 6, 2 },    { 7, 1 },
    { 8, 6 },     { 9, 7 },    { 10, 8 },    { 11, 0 },    { 12, 47 },   { 13, 40 },  { 14, 33 },
    { 15, 43 },   { 17, 36 },  { 18, 38 },   { 19, 46 },   { 20, 34 },   { 21, 334 }, { 22, 383 },
    { 23, 13 },   { 28, 92 },  { 34, 27 },   { 36, 10 },   { 39, 3 },    { 42, 73 },  { 47, 5 },
    { 48, 378 },  { 55, 379 }, { 59, 320 },  { 63, 272 },  { 67, 80 },   { 68, 484 }, { 69, 28 },
    { 71, 26 },   { 80, 288 }, { 85, 72 },   { 86, 71 },   { 88, 70 },   { 89, 85 },  { 90, 78 },
    { 95, 179 },  { 108, 35 }, { 110, 191 }, { 115, 297 }, { 120, 308 }, { 150, 84 }, { 153, 321 },
    { 156, 322 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    set_paint (palette, pairs[i][0], cs_palette_resolve (ldraw, pairs[i][1], CS_PAINT_DEFAULT));
}

gboolean
cs_palette_define (CsPalette *palette, CsText definition)
{
  gint64 code = -1, value = -1, edge = -1, alpha = 255;
  CsPaint paint;

  cs_text_take_field (&definition);

  /* A material's own VALUE and ALPHA describe its speckles, which are not drawn. */
  while (definition.len > 0 && !cs_text_take_word (&definition, "MATERIAL")) {
    if (cs_text_take_word (&definition, "CODE")) {
      cs_text_take_integer (&definition, &code);
    } else if (cs_text_take_word (&definition, "VALUE")) {
      cs_text_take_integer (&definition, &value);
    } else if (cs_text_take_word (&definition, "EDGE")) {
      CsText field = cs_text_trim (definition);
      gboolean is_rgb = field.len > 1 && (field.data[0] == '#' || g_ascii_tolower (field.data[1]) == 'x');

      /* The older syntax names another colour's number; a contrasting edge serves as well. */
      if (is_rgb)
        cs_text_take_integer (&definition, &edge);
    } else if (cs_text_take_word (&definition, "ALPHA")) {
      cs_text_take_integer (&definition, &alpha);
    } else {
      cs_text_take_field (&definition);
    }
  }
  if (code < 0 || code > G_MAXUINT32 || value < 0)
    return FALSE;

  /* An alpha of 0 would stand for an inherited colour. */
  paint = with_contrasting_edge ((opaque (value) & ~0xffu) | (CsColor) CLAMP (alpha, 1, 255));
  if (edge >= 0)
    paint.edge = opaque (edge);
  set_paint (palette, (guint32) code, paint);
  return TRUE;
}

void
cs_palette_clear (CsPalette *palette)
{
  g_clear_pointer (&palette->paints, g_hash_table_unref);
}

CsPaint
cs_palette_resolve (const CsPaletteChain *chain, guint32 code, CsPaint inherited)
{
  if (code == CS_LDRAW_MAIN_COLOR)
    return inherited;
  if (code == CS_LDRAW_EDGE_COLOR)
    return (CsPaint){ inherited.edge, inherited.edge };

  /* Direct colours: 0x2RRGGBB is opaque, and 0x3RRGGBB transparent. */
  if (code >> 24 == 2 || code >> 24 == 3)
    return with_contrasting_edge (opaque (code) & (code >> 24 == 2 ? 0xffffffffu : 0xffffff80u));

  for (; chain != NULL; chain = chain->outer) {
    GHashTable *paints = chain->palette->paints;
    const CsPaint *paint = paints != NULL ? g_hash_table_lookup (paints, GUINT_TO_POINTER (code)) : NULL;

    if (paint != NULL)
      return *paint;
  }
  for (guint i = 0; i < G_N_ELEMENTS (basics); i++) {
    if (basics[i].code == code)
      return with_contrasting_edge (basics[i].fill);
  }
  return CS_PAINT_DEFAULT;
}
