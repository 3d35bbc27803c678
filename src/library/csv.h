/* The pieces of a report's spreadsheet, as RFC 4180 has them. */
#pragma once

#include <glib.h>

/* Without the byte order mark, Excel takes the file for the system's code page. */
#define CS_CSV_START "\xef\xbb\xbf"

/* Appends @text, which may be NULL, and a comma. No spreadsheet takes it for a formula. */
void cs_csv_append_cell (GString *out, const char *text);
