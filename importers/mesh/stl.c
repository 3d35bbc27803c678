#include "importers/mesh/stl.h"

#include "importers/format/mesh-loader.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define AT_COUNT 80
#define HEADER_BYTES 84
#define TRIANGLE_BYTES 50

static GBytes *
fail (guint line, const char *problem, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("Line %u: %s"), line, problem);
  return NULL;
}

/* Only the corners are kept. A line may have any number of keywords. */
static GBytes *
prepare_text (CsText text, GError **error)
{
  g_autoptr (GString) out = g_string_new ("solid part\n");
  CsLines lines = cs_lines_begin (text);
  guint n_corners = 0;
  gboolean has_ended = FALSE;

  for (CsText line; cs_lines_next (&lines, &line);) {
    while (line.len > 0 && !cs_text_take_word (&line, "solid")) {
      float xyz[3];

      if ((has_ended = cs_text_take_word (&line, "endsolid")))
        break;
      if (cs_text_take_word (&line, "endfacet")) {
        if (n_corners != 3)
          return fail (lines.number, _ ("A facet needs three vertices"), error);
        n_corners = 0;
        g_string_append (out, "endloop\nendfacet\n");
      } else if (cs_text_take_word (&line, "vertex")) {
        if (cs_text_take_floats (&line, xyz, 3) != 3 || !isfinite (xyz[0] + xyz[1] + xyz[2]))
          return fail (lines.number, _ ("A vertex needs three finite numbers"), error);
        g_string_append (out, n_corners++ == 0 ? "facet normal 0 0 0\nouter loop\nvertex" : "vertex");
        for (int i = 0; i < 3; i++) {
          char number[G_ASCII_DTOSTR_BUF_SIZE];

          g_string_append (g_string_append_c (out, ' '),
                           g_ascii_formatd (number, sizeof number, "%.9g", xyz[i]));
        }
        g_string_append_c (out, '\n');
      } else {
        cs_text_take_field (&line);
      }
    }
  }
  if (!has_ended || n_corners > 0)
    return fail (MAX (lines.number, 1), _ ("The file ends before “endsolid”, so it is cut short"), error);
  g_string_append (out, "endsolid part\n");
  return g_string_free_to_bytes (g_steal_pointer (&out));
}

GBytes *
cs_stl_prepare (GBytes *raw, GError **error)
{
  CsText all = cs_text_from_bytes (raw);
  g_autoptr (GBytes) decoded = NULL;
  guint32 count = 0;
  guint64 size;
  CsText text, start;

  if (all.len >= HEADER_BYTES)
    memcpy (&count, all.data + AT_COUNT, sizeof count);
  count = GUINT32_FROM_LE (count);
  size = HEADER_BYTES + (guint64) count * TRIANGLE_BYTES;

  /* A binary file may start with "solid" too. One with a count that is 0 or too low would lose triangles. */
  if (count > 0 && size <= all.len && all.len - size < TRIANGLE_BYTES)
    return cs_mesh_check_triangles (count, error) ? g_bytes_new_from_bytes (raw, 0, size) : NULL;
  decoded = cs_text_decode (g_bytes_ref (raw));
  start = text = cs_text_from_bytes (decoded);
  start = cs_text_trim (start);
  if (start.len >= 5 && g_ascii_strncasecmp (start.data, "solid", 5) == 0 &&
      memchr (text.data, '\0', MIN (text.len, 2 * HEADER_BYTES)) == NULL)
    return prepare_text (text, error);
  if (all.len < HEADER_BYTES + TRIANGLE_BYTES)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("It is too short to hold a triangle"));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("It is damaged, or is no STL: it announces %u triangles, and has room for %u"), count,
                 (guint) ((all.len - HEADER_BYTES) / TRIANGLE_BYTES));
  return NULL;
}
