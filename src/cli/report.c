#include "src/library/report.h"
#include "src/cli/command.h"

#include <glib/gi18n-lib.h>

static void
print_summary (const CsRequest *request, const CsReport *report)
{
  CsJson json;

  if (!request->json) {
    cs_print_line (stdout, _ ("Checked: %u. Errors: %u. The report is in %s"), report->n_parts,
                   report->n_errors, report->path);
    return;
  }
  json = cs_json_begin (cs_print_json);
  cs_json_count (&json, "checked", report->n_parts);
  cs_json_count (&json, "errors", report->n_errors);
  cs_json_finish (&json);
}

CsExit
cs_command_report (const CsRequest *request, GError **error)
{
  g_autoptr (CsCatalog) catalog =
    cs_report_check_path (request->output, error) ? cs_request_open_catalog (request, error) : NULL;
  g_autoptr (GArray) parts = catalog != NULL ? cs_request_find_parts (request, catalog) : NULL;
  CsReport report = {
    .path = request->output,
    .max_pictures = (guint) request->max_pictures,
  };
  g_autoptr (CsUsage) usage = NULL;
  CsProgress progress = { 0 };
  CsMeter *meter;
  gboolean written;

  if (parts != NULL && request->used_in != NULL) {
    report.usage = usage = cs_request_open_usage (request, catalog, error);
    if (usage == NULL)
      return CS_EXIT_FAILURE;
    cs_usage_select (usage, catalog, parts);
  }
  if (parts == NULL || (parts->len == 0 && !cs_refuse (error, _ ("No part matches"))))
    return CS_EXIT_FAILURE;
  catalog->options = cs_request_get_format_options (request);
  meter = cs_meter_new (_ ("Writing the report"), &progress);
  written = cs_report_write (&report, catalog, parts, cs_request_work (request, &progress), error);
  cs_meter_free (meter);
  if (report.picture_problem != NULL)
    cs_print_line (stderr, _ ("colliderscope-cli: The report has no pictures. %s"), report.picture_problem);
  g_free (report.picture_problem);
  if (!written)
    return CS_EXIT_FAILURE;
  print_summary (request, &report);
  return report.n_errors > 0 || (usage != NULL && usage->problems.len > 0) ? CS_EXIT_FINDINGS : CS_EXIT_CLEAN;
}
