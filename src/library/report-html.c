/* One page that needs no other file and runs no script. Every string goes through append_text(). */
#include "src/library/report-private.h"
#include "src/library/thumbnailer.h"
#include "src/render/theme.h"

#include <glib/gi18n-lib.h>

#define MAX_DIAGNOSTICS_OF_PART 5

static const char *const health_signs[CS_N_HEALTHS] = { "○", "✔", "◇", "⊖", "▲", "✖" };

static void
append_text (GString *out, const char *before, const char *text, const char *after)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *escaped = g_markup_escape_text (valid, -1);

  g_string_append (out, before);
  g_string_append (out, escaped);
  g_string_append (out, after);
}

static void
append_head (GString *out)
{
  g_autoptr (GBytes) style = g_resources_lookup_data ("/org/colliderscope/Colliderscope/report.css", 0, NULL);

  /* Translators: the code of your language, for a web page. */
  append_text (out, "<!DOCTYPE html>\n<html lang=\"", C_ ("language code", "en"), "\">\n");
  g_string_append (out, "<head>\n<meta charset=\"utf-8\"/>\n"
                        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
                        "<meta http-equiv=\"Content-Security-Policy\" "
                        "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\"/>\n");
  append_text (out, "<title>", _ ("Collider Health"), "</title>\n<style>\n");
  g_string_append (out, g_bytes_get_data (style, NULL));
  for (CsHealth health = 0; health < CS_N_HEALTHS; health++)
    g_string_append_printf (out, ".%s { color: #%06x; }\n", cs_health_name (health),
                            cs_health_color (health) >> 8);
  g_string_append (out, "</style>\n</head>\n");
}

/* A health always has a word beside its colour, for readers who cannot tell the colours apart. */
static void
append_health (GString *out, CsHealth health, const char *word)
{
  g_string_append_printf (out, "<span class=\"%s\" aria-hidden=\"true\">%s</span>", cs_health_name (health),
                          health_signs[health]);
  append_text (out, "&#160;", word, "");
}

static void
append_headings (GString *out, const char *const *headings)
{
  g_string_append (out, "<table>\n<tr>");
  for (; *headings != NULL; headings++)
    append_text (out, "<th>", *headings, "</th>");
  g_string_append (out, "</tr>\n");
}

static void
append_summary (GString *out, const CsReportRow *rows, guint n_rows)
{
  guint n_parts[CS_N_CODES] = { 0 };

  for (const CsReportRow *row = rows; row < rows + n_rows; row++) {
    for (CsCode code = 0; code < CS_N_CODES; code++)
      n_parts[code] += cs_diagnostics_find (&row->report->diagnostics, code) != NULL;
  }
  append_headings (out, (const char *[]){ _ ("Diagnostic"), _ ("Code"), _ ("Assets"), NULL });
  for (CsCode code = 0; code < CS_N_CODES; code++) {
    if (n_parts[code] == 0)
      continue;
    g_string_append (out, "<tr><td>");
    append_health (out, cs_code_health (code, cs_code_severity (code)), cs_code_title (code));
    g_string_append_printf (out, "</td><td><code>%s</code></td><td class=\"count\">%u</td></tr>\n",
                            cs_code_name (code), n_parts[code]);
  }
  g_string_append (out, "</table>\n");
}

static void
append_diagnostics (GString *out, const CsReportRow *row)
{
  const CsDiagnostics *diagnostics = &row->report->diagnostics;
  guint n_listed = 0;

  for (guint i = 0; i < diagnostics->len; i++) {
    const CsDiagnostic *diagnostic = diagnostics->items[i];
    g_autofree char *file = g_filename_display_basename (diagnostic->file != NULL ? diagnostic->file : "");
    g_autofree char *place = diagnostic->line > 0 ? g_strdup_printf ("%s:%u", file, diagnostic->line) : NULL;

    if ((row->grade == CS_GRADE_NO_COLLIDER && diagnostic->code == CS_CODE_COLLIDER_MISSING) ||
        n_listed++ >= MAX_DIAGNOSTICS_OF_PART)
      continue;
    g_string_append (out, "<p>");
    append_health (out, cs_code_health (diagnostic->code, diagnostic->severity), diagnostic->message);
    if (place != NULL)
      append_text (out, " <code>", place, "</code>");
    g_string_append (out, "</p>");
  }
  if (n_listed > MAX_DIAGNOSTICS_OF_PART) {
    g_autofree char *more = g_strdup_printf (_ ("And %u more"), n_listed - MAX_DIAGNOSTICS_OF_PART);

    append_text (out, "<p>", more, "</p>");
  }
}

static void
append_row (GString *out, const CsReportRow *row)
{
  g_autofree char *description = cs_part_dup_description (row->part);

  g_string_append (out, "<tr><td>");
  if (row->png != NULL) {
    g_autofree char *encoded =
      g_base64_encode (g_bytes_get_data (row->png, NULL), g_bytes_get_size (row->png));

    append_text (out, "<img alt=\"", row->part->name, "\"");
    g_string_append_printf (out, " width=\"%d\" height=\"%d\" src=\"data:image/png;base64,%s\"/>",
                            CS_THUMBNAIL_WIDTH, CS_THUMBNAIL_HEIGHT, encoded);
  }
  append_text (out, "</td><td class=\"asset\"><b>", row->part->name, "</b> ");
  append_text (out, "", description, "");
  append_diagnostics (out, row);
  g_string_append_printf (out, "</td><td class=\"count\">%u</td><td class=\"count\">", row->report->n_boxes);
  if (cs_part_report_is_scored (row->report))
    g_string_append_printf (out, "%u%%", cs_fit_percent (row->report->fit));
  g_string_append (out, "</td><td>");
  append_health (out, row->report->health, cs_part_health_label (row->part, row->report->health));
  g_string_append (out, "</td></tr>\n");
}

/* Only the first section is open: the others may have twenty thousand rows. */
static void
append_sections (GString *out, const CsReportRow *rows, guint n_rows)
{
  const char *const titles[CS_N_GRADES] = { _ ("Needs attention"), _ ("No collider"),
                                            _ ("Nothing is wrong") };

  for (guint begin = 0, end = 0; begin < n_rows; begin = end) {
    while (end < n_rows && rows[end].grade == rows[begin].grade)
      end++;
    g_string_append (out, begin == 0 ? "<details open=\"open\">" : "<details>");
    append_text (out, "<summary>", titles[rows[begin].grade], "");
    g_string_append_printf (out, " <small>%u</small></summary>\n", end - begin);
    append_headings (out, (const char *[]){ "", _ ("Asset"), _ ("Boxes"), _ ("Fit"), _ ("Health"), NULL });
    for (guint i = begin; i < end; i++)
      append_row (out, &rows[i]);
    g_string_append (out, "</table>\n</details>\n");
  }
}

void
cs_report_append_html (GString *out, const CsLibraryIndex *index, const CsReportRow *rows, guint n_rows)
{
  g_autofree char *libraries = cs_library_index_describe (index);
  g_autofree char *scope = NULL;
  guint n_pictures = 0;

  for (guint i = 0; i < n_rows; i++)
    n_pictures += rows[i].png != NULL;
  scope =
    g_strdup_printf (_ ("Checked by Colliderscope %s in %s. Assets: %u. With a picture, worst first: %u."),
                     PACKAGE_VERSION, libraries, n_rows, n_pictures);

  append_head (out);
  append_text (out, "<body>\n<h1>", _ ("Collider Health"), "</h1>\n");
  append_text (out, "<p>", scope, "</p>\n");
  append_summary (out, rows, n_rows);
  append_sections (out, rows, n_rows);
  g_string_append (out, "</body>\n</html>\n");
}
