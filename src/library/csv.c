#include "src/library/csv.h"

#include <string.h>

/* A spreadsheet runs a cell that starts with one of these, as the "=Brick" of an LDraw alias does, unless an
 * apostrophe comes first. Where the list separator is a semicolon, it also starts a cell after each of those,
 * quoted or not. */
void
cs_csv_append_cell (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  gboolean may_start_cell = TRUE;

  g_string_append_c (out, '"');
  for (const char *p = valid; *p != '\0'; p++) {
    if (may_start_cell && strchr ("=+-@", *p) != NULL)
      g_string_append_c (out, '\'');
    if (*p == '"')
      g_string_append_c (out, '"');
    g_string_append_c (out, g_ascii_iscntrl (*p) ? ' ' : *p);
    may_start_cell = *p == ';' || (may_start_cell && (*p == ' ' || *p == '"' || g_ascii_iscntrl (*p)));
  }
  g_string_append (out, "\",");
}
