#include "importers/ldraw/color.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DARK_EDGE 0x333333ffu
#define LIGHT_EDGE 0x808080ffu

typedef struct {
  CsPaint paint;
  char name[];
} Definition;

/* The commonest colours, for libraries that have no LDConfig.ldr. */
static const struct {
  guint32 code;
  CsColor fill;
  const char *name;
} basics[] = {
  { 0, 0x1b2a34ff, "Black" },
  { 1, 0x1e5aa8ff, "Blue" },
  { 2, 0x00852bff, "Green" },
  { 3, 0x069d9fff, "Dark Turquoise" },
  { 4, 0xb40000ff, "Red" },
  { 5, 0xd3359dff, "Dark Pink" },
  { 6, 0x543324ff, "Brown" },
  { 7, 0x8a928dff, "Light Grey" },
  { 8, 0x545955ff, "Dark Grey" },
  { 9, 0x97cbd9ff, "Light Blue" },
  { 10, 0x58ab41ff, "Bright Green" },
  { 11, 0x00aaa4ff, "Light Turquoise" },
  { 12, 0xf06d61ff, "Salmon" },
  { 13, 0xf6a9bbff, "Pink" },
  { 14, 0xfac80aff, "Yellow" },
  { 15, 0xf4f4f4ff, "White" },
  { 19, 0xd7ba8cff, "Tan" },
  { 25, 0xd67923ff, "Orange" },
  { 27, 0xa5ca18ff, "Lime" },
  { 28, 0x897d62ff, "Dark Tan" },
  { 33, 0x0020a080, "Trans Dark Blue" },
  { 34, 0x23784180, "Trans Green" },
  { 36, 0xc91a0980, "Trans Red" },
  { 40, 0x635f5280, "Trans Black" },
  { 46, 0xf5cd2f80, "Trans Yellow" },
  { 47, 0xfcfcfc80, "Trans Clear" },
  { 70, 0x5f3109ff, "Reddish Brown" },
  { 71, 0x969696ff, "Light Bluish Grey" },
  { 72, 0x646464ff, "Dark Bluish Grey" },
  { 320, 0x720012ff, "Dark Red" },
};

static CsColor
opaque (gint64 rgb)
{
  return (CsColor) (rgb & 0xffffff) << 8 | 0xff;
}

CsPaint
cs_paint_with_edge (CsColor fill)
{
  guint brightness = (fill >> 24) + (fill >> 16 & 0xff) + (fill >> 8 & 0xff);

  return (CsPaint){ fill, brightness < 128 ? LIGHT_EDGE : DARK_EDGE };
}

void
cs_palette_set (CsPalette *palette, guint32 code, CsPaint paint, const char *name)
{
  Definition *definition = g_malloc (sizeof *definition + strlen (name) + 1);

  definition->paint = paint;
  g_stpcpy (definition->name, name);
  if (palette->paints == NULL)
    palette->paints = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_hash_table_insert (palette->paints, GUINT_TO_POINTER (code), definition);
}

gboolean
cs_palette_define (CsPalette *palette, CsText definition)
{
  gint64 code = -1, value = -1, edge = -1, alpha = 255;
  g_autofree char *name = g_strdelimit (cs_text_to_utf8 (cs_text_take_field (&definition)), "_", ' ');
  CsPaint paint;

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
  paint = cs_paint_with_edge ((opaque (value) & ~0xffu) | (CsColor) CLAMP (alpha, 1, 255));
  if (edge >= 0)
    paint.edge = opaque (edge);
  cs_palette_set (palette, (guint32) code, paint, name);
  return TRUE;
}

void
cs_palette_clear (CsPalette *palette)
{
  g_clear_pointer (&palette->paints, g_hash_table_unref);
}

/* Direct colours: 0x2RRGGBB is opaque, and 0x3RRGGBB transparent. */
static gboolean
is_direct (guint32 code)
{
  return code >> 24 == 2 || code >> 24 == 3;
}

const char *
cs_palette_look_up (const CsPaletteChain *chain, guint32 code, CsPaint *paint)
{
  for (; chain != NULL; chain = chain->outer) {
    GHashTable *paints = chain->palette->paints;
    const Definition *found = paints != NULL ? g_hash_table_lookup (paints, GUINT_TO_POINTER (code)) : NULL;

    if (found != NULL) {
      *paint = found->paint;
      return found->name;
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS (basics); i++) {
    if (basics[i].code == code) {
      *paint = cs_paint_with_edge (basics[i].fill);
      return basics[i].name;
    }
  }
  return NULL;
}

CsPaint
cs_palette_resolve (const CsPaletteChain *chain, guint32 code, CsPaint inherited)
{
  CsPaint paint = CS_PAINT_DEFAULT;

  if (code == CS_LDRAW_MAIN_COLOR)
    return inherited;
  if (code == CS_LDRAW_EDGE_COLOR)
    return (CsPaint){ inherited.edge, inherited.edge };
  if (is_direct (code))
    return cs_paint_with_edge (opaque (code) & (code >> 24 == 2 ? 0xffffffffu : 0xffffff80u));
  cs_palette_look_up (chain, code, &paint);
  return paint;
}

gboolean
cs_palette_lacks (const CsPaletteChain *chain, guint32 code)
{
  const CsPaletteChain *last = chain;

  while (last->outer != NULL)
    last = last->outer;
  return last->palette->paints != NULL && code != CS_LDRAW_MAIN_COLOR && code != CS_LDRAW_EDGE_COLOR &&
         !is_direct (code) && cs_palette_look_up (chain, code, &(CsPaint){ 0 }) == NULL;
}

char *
cs_palette_dup_name (const CsPaletteChain *chain, guint32 code, const char *inherited)
{
  CsPaint paint;
  const char *name;

  if (code == CS_LDRAW_MAIN_COLOR)
    return g_strdup (inherited);
  if (is_direct (code))
    return g_strdup_printf ("#%06X", code & 0xffffff);
  name = cs_palette_look_up (chain, code, &paint);
  return name != NULL ? g_strdup (name) : g_strdup_printf (_ ("Colour %u"), code);
}
