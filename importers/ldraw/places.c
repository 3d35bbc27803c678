#include "importers/ldraw/places.h"

#include "importers/ldraw/geometry-lines.h"

CsLdrawPlaces
cs_ldraw_places_new (void)
{
  return (CsLdrawPlaces){ g_array_new (FALSE, FALSE, sizeof (CsLdrawPlace)),
                          g_array_new (FALSE, FALSE, sizeof (CsText)), 0 };
}

void
cs_ldraw_places_clear (CsLdrawPlaces *places)
{
  g_array_unref (places->items);
  g_array_unref (places->metas);
}

static gboolean
starts_with (CsText rest, const char *first, const char *second)
{
  return cs_text_take_word (&rest, first) && cs_text_take_word (&rest, second);
}

void
cs_ldraw_places_read_meta (CsLdrawPlaces *places, const CsLines *lines, CsText rest)
{
  static const char *const about_next[][2] = {
    { "BFC", "INVERTNEXT" }, { "!LDCAD", "GROUP_NXT" }, { "!LEOCAD", "PIECE" }, { "!LPUB", "NAME" },
    { "LPUB", "NAME" },      { "MLCAD", "BTG" },        { "!TEXMAP", "NEXT" },
  };

  for (guint i = 0; places != NULL && i < G_N_ELEMENTS (about_next); i++) {
    if (starts_with (rest, about_next[i][0], about_next[i][1]))
      g_array_append_val (places->metas, lines->whole);
  }

  /* A hidden part and a marker are lines of type 0, but can be in a group. */
  if (starts_with (rest, "MLCAD", "HIDE") || starts_with (rest, "!LDCAD", "MARKER"))
    cs_ldraw_places_pass_over (places);
}

void
cs_ldraw_places_pass_over (CsLdrawPlaces *places)
{
  if (places != NULL)
    places->n_used = places->metas->len;
}

void
cs_ldraw_places_read_drawing (CsLdrawPlaces *places, const CsLines *lines, CsText drawing, CsPlaceKind kind,
                              guint texture)
{
  CsLdrawPlace place;

  if (places == NULL)
    return;
  place = (CsLdrawPlace){ .line = lines->number,
                          .kind = kind,
                          .whole = lines->whole,
                          .first_meta = places->n_used,
                          .n_metas = places->metas->len - places->n_used,
                          .texture = texture };
  places->n_used = places->metas->len;
  if (cs_ldraw_read_placement (drawing, &place.transform, &place.numbers))
    g_array_append_val (places->items, place);
}
