/* The health of a library as a web page. */
#include "src/library/html.h"
#include "src/library/report-private.h"
#include "src/library/thumbnailer.h"
#include "src/render/theme.h"

#include <glib/gi18n-lib.h>

#define MAX_DIAGNOSTICS_OF_PART 5

static void
append_summary (GString *out, const CsReportRow *rows, guint n_rows)
{
  guint n_parts[CS_N_CODES] = { 0 };

  for (const CsReportRow *row = rows; row < rows + n_rows; row++) {
    for (CsCode code = 0; code < CS_N_CODES; code++)
      n_parts[code] += cs_diagnostics_find (&row->report->diagnostics, code) != NULL;
  }
  cs_html_append_headings (out, (const char *[]){ _ ("Diagnostic"), _ ("Code"), _ ("Assets"), NULL });
  for (CsCode code = 0; code < CS_N_CODES; code++) {
    if (n_parts[code] == 0)
      continue;
    g_string_append (out, "<tr><td>");
    cs_html_append_health (out, cs_code_health (code, cs_code_severity (code)), cs_code_title (code));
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
    cs_html_append_health (out, cs_code_health (diagnostic->code, diagnostic->severity), diagnostic->message);
    if (place != NULL)
      cs_html_append_text (out, " <code>", place, "</code>");
    g_string_append (out, "</p>");
  }
  if (n_listed > MAX_DIAGNOSTICS_OF_PART) {
    g_autofree char *more = g_strdup_printf (_ ("And %u more"), n_listed - MAX_DIAGNOSTICS_OF_PART);

    cs_html_append_text (out, "<p>", more, "</p>");
  }
}

static void
append_row (GString *out, const CsReportRow *row)
{
  g_autofree char *description = cs_part_dup_description (row->part);

  g_string_append (out, "<tr><td>");
  if (row->png != NULL)
    cs_html_append_image (out, row->png, row->part->name, CS_THUMBNAIL_WIDTH, CS_THUMBNAIL_HEIGHT);
  cs_html_append_text (out, "</td><td class=\"asset\"><b>", row->part->name, "</b> ");
  cs_html_append_text (out, "", description, "");
  append_diagnostics (out, row);
  g_string_append_printf (out, "</td><td class=\"count\">%u</td><td class=\"count\">", row->report->n_boxes);
  if (cs_part_report_is_scored (row->report))
    g_string_append_printf (out, "%u%%", cs_share_percent (row->report->fit.reach));
  g_string_append (out, "</td><td>");
  cs_html_append_health (out, row->report->health, cs_part_health_label (row->part, row->report->health));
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
    cs_html_append_text (out, "<summary>", titles[rows[begin].grade], "");
    g_string_append_printf (out, " <small>%u</small></summary>\n", end - begin);
    cs_html_append_headings (out,
                             (const char *[]){ "", _ ("Asset"), _ ("Boxes"), _ ("Fit"), _ ("Health"), NULL });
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

  cs_html_begin (out, _ ("Collider Health"));

  cs_html_append_text (out, "<p>", scope, "</p>\n");
  append_summary (out, rows, n_rows);
  append_sections (out, rows, n_rows);
  cs_html_end (out);
}
