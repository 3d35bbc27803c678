/* RFC 4180, with a row for each part. Scripts read it, so the headings, healths and codes are never
 * translated. */
#include "collision/math/decimal.h"
#include "src/library/csv.h"
#include "src/library/report-private.h"

#include <string.h>

/* Each code once, with its first message: a cell holds only so much. */
static void
append_diagnostics (GString *out, const CsDiagnostics *diagnostics)
{
  g_autoptr (GString) codes = g_string_new (NULL);
  g_autoptr (GString) messages = g_string_new (NULL);

  for (CsCode code = 0; code < CS_N_CODES; code++) {
    const CsDiagnostic *first = cs_diagnostics_find (diagnostics, code);

    if (first == NULL)
      continue;
    g_string_append_printf (codes, "%s%s", codes->len > 0 ? " " : "", cs_code_name (code));
    g_string_append_printf (messages, "%s%s", messages->len > 0 ? " | " : "", first->message);
  }
  g_string_append_printf (out, "%u,%u,%u,", cs_diagnostics_count (diagnostics, CS_SEVERITY_ERROR),
                          cs_diagnostics_count (diagnostics, CS_SEVERITY_WARNING),
                          cs_diagnostics_count (diagnostics, CS_SEVERITY_INFO));
  cs_csv_append_cell (out, codes->str);
  cs_csv_append_cell (out, messages->str);
}

void
cs_report_append_csv (GString *out, const CsReportRow *rows, guint n_rows)
{
  g_string_append (out, CS_CSV_START
                   "name,description,health,boxes,errors,warnings,notes,codes,messages,part_file,"
                   "collider_file,reach,breach,walls\r\n");
  for (const CsReportRow *row = rows; row < rows + n_rows; row++) {
    g_autofree char *description = cs_part_dup_description (row->part);

    cs_csv_append_cell (out, row->part->name);
    cs_csv_append_cell (out, description);
    g_string_append_printf (out, "%s,%u,", cs_health_name (row->report->health), row->report->n_boxes);
    append_diagnostics (out, &row->report->diagnostics);
    cs_csv_append_cell (out, row->part->files[CS_ATTACHMENT_GEOMETRY] != NULL
                               ? row->part->files[CS_ATTACHMENT_GEOMETRY]->path
                               : NULL);
    cs_csv_append_cell (out, row->part->files[CS_ATTACHMENT_COLLIDER] != NULL
                               ? row->part->files[CS_ATTACHMENT_COLLIDER]->path
                               : NULL);
    if (cs_part_report_is_scored (row->report))
      g_string_append_printf (out, "%s,%s,%s\r\n", cs_decimal (row->report->fit.reach, 3).text,
                              cs_decimal (row->report->fit.breach, 3).text,
                              cs_decimal (row->report->fit.walls, 3).text);
    else
      g_string_append (out, ",,\r\n");
  }
}
