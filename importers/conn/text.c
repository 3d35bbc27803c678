/* A line has a record's kind, subtype, frame and fields in the order of the binary form. */
#include "importers/conn/text.h"

#include "importers/conn/record.h"
#include "importers/io/limits.h"

#include <glib/gi18n-lib.h>

/* The length of a rod, a rail or a slider is in units of this many LDU. */
#define LENGTH_UNIT 25.0f

/* The fields of each kind: b is a byte, i 16 bits, f a float, and l a float that is a length. */
static const char *const layouts[CS_N_RECORD_KINDS] = {
  [CS_RECORD_AXLE] = "bblbb",   [CS_RECORD_BALL] = "",       [CS_RECORD_HOLE_GRID] = "ii",
  [CS_RECORD_STUD_GRID] = "ii", [CS_RECORD_FIXED] = "i",     [CS_RECORD_HINGE] = "ffffb",
  [CS_RECORD_RAIL] = "l",       [CS_RECORD_SLIDER] = "bblb",
};

static gboolean
take_i16 (CsText *text, gint64 *value)
{
  return cs_text_take_integer (text, value) && *value >= G_MININT16 && *value <= G_MAXINT16;
}

static gboolean
read_fields (CsText *text, const char *layout, guint8 *at)
{
  for (; *layout != '\0'; layout++) {
    gboolean is_float = *layout == 'f' || *layout == 'l';
    gint64 whole = 0;
    float number = 0;

    if (*layout == 'b' && cs_text_take_word (text, "true"))
      whole = 1;
    else if (!(*layout == 'b' && cs_text_take_word (text, "false")) &&
             (is_float ? cs_text_take_floats (text, &number, 1) != 1 : !take_i16 (text, &whole)))
      return FALSE;
    if (is_float)
      cs_put_f32 (at, *layout == 'l' ? number * LENGTH_UNIT : number);
    else if (*layout == 'i')
      cs_put_i16 (at, (int) whole);
    else
      *at = whole != 0;
    at += is_float ? 4 : *layout == 'i' ? 2 : 1;
  }
  return TRUE;
}

/* They are written as "code:cover,code:cover,...". */
static gboolean
read_nodes (CsText text, GByteArray *file, int last_row, int last_column)
{
  g_autofree char *spaced = g_strdelimit (g_strndup (text.data, text.len), ":,", ' ');
  CsText rest = cs_text_from_string (spaced);
  gint64 n_nodes = ((gint64) last_row + 1) * (last_column + 1), value;

  if (last_row < 0 || last_column < 0 || n_nodes > CS_MAX_CONNECTORS)
    return FALSE;
  for (gint64 i = 0; i < 2 * n_nodes; i++) {
    guint8 bytes[2];

    if (!take_i16 (&rest, &value))
      return FALSE;
    cs_put_i16 (bytes, (int) value);
    g_byte_array_append (file, bytes, sizeof bytes);
  }
  return cs_text_trim (rest).len == 0;
}

static gboolean
read_line (CsText rest, GByteArray *file)
{
  gint64 kind, subtype;
  float v[12];
  guint8 *record;

  if (!take_i16 (&rest, &kind) || kind < 0 || kind >= CS_N_RECORD_KINDS || layouts[kind] == NULL ||
      !take_i16 (&rest, &subtype) || cs_text_take_floats (&rest, v, G_N_ELEMENTS (v)) != G_N_ELEMENTS (v))
    return FALSE;
  record =
    cs_record_append (file, (CsRecordKind) kind, (int) subtype,
                      &(CsTransform){ { { v[0], v[1], v[2] }, { v[3], v[4], v[5] }, { v[6], v[7], v[8] } },
                                      { v[9], v[10], v[11] } },
                      cs_record_base_size ((CsRecordKind) kind));
  return read_fields (&rest, layouts[kind], record + CS_AT_FIELDS) &&
         (!cs_record_is_grid ((CsRecordKind) kind) ||
          read_nodes (rest, file, cs_get_i16 (record + CS_AT_LAST_ROW),
                      cs_get_i16 (record + CS_AT_LAST_COLUMN)));
}

GBytes *
cs_conn_from_part_designer (CsText part, const char *path, GError **error)
{
  g_autoptr (GByteArray) file = g_byte_array_new ();
  CsLines lines = cs_lines_begin (part);

  for (CsText line; cs_lines_next (&lines, &line);) {
    if (cs_text_take_word (&line, "0") && cs_text_take_word (&line, "PE_CONN") && !read_line (line, file)) {
      g_autofree char *name = g_filename_display_basename (path);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("%s, line %u: Expected a connector's kind, its subtype, twelve numbers and the fields "
                      "of that kind"),
                   name, lines.number);
      return NULL;
    }
  }
  return g_byte_array_free_to_bytes (g_steal_pointer (&file));
}
