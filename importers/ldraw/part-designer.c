#include "importers/ldraw/part-designer.h"

#include "importers/ldraw/file.h"

/* Whether @rest, which follows a "0" before the first line that draws, is said by the new header. */
static gboolean
is_replaced (CsText rest, const char *description)
{
  g_autofree char *text = cs_text_to_utf8 (cs_text_trim (rest));

  return g_str_has_prefix (text, "FILE ") || g_str_equal (text, description) ||
         cs_text_take_word (&rest, "Description:") || cs_text_take_word (&rest, "Name:") ||
         (cs_text_take_word (&rest, "Author:") && rest.len == 0);
}

GBytes *
cs_part_designer_to_dat (GBytes *raw, const char *name)
{
  g_autoptr (GBytes) decoded = cs_text_decode (g_bytes_ref (raw));
  CsText text = cs_text_from_bytes (decoded);
  g_autoptr (CsLdrawFile) file =
    cs_ldraw_file_read (text, name, (CsLdrawReading){ .detail = CS_DETAIL_MEASURE });
  const char *description = file->blocks->description, *end = cs_text_line_end (text);
  g_autofree char *stem = cs_name_with_suffix (name, "");
  CsLines lines = cs_lines_begin (text);
  GString *out = g_string_new (NULL);
  gboolean in_header = TRUE, lacks_type = file->blocks->type == CS_LDRAW_UNTYPED;

  /* The blocks that follow are found only in a file that starts as an MPD does. */
  if (file->n_blocks > 1)
    g_string_append_printf (out, "0 FILE %s%s", name, end);
  g_string_append_printf (out, "0 %s%s0 Name: %s%s", *description != '\0' ? description : stem, end, name,
                          end);
  for (CsText line; cs_lines_next (&lines, &line);) {
    gboolean is_meta = cs_text_take_word (&line, "0");

    in_header &= is_meta;
    if (is_meta && ((in_header && is_replaced (line, description)) ||
                    (file->n_blocks == 1 && cs_text_take_word (&line, "NOFILE"))))
      continue;
    if (lacks_type && !(is_meta && cs_text_take_word (&line, "Author:"))) {
      g_string_append_printf (out, "0 !LDRAW_ORG Unofficial_Part%s", end);
      lacks_type = FALSE;
    }
    g_string_append_len (out, lines.whole.data, (gssize) lines.whole.len);
  }
  return g_string_free_to_bytes (out);
}
