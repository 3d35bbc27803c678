#include "importers/check/verdict-json.h"
#include "src/api/parts.h"
#include "src/cli/review.h"
#include "src/library/build-report.h"
#include "src/library/report.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const CsRequest *request;
  ColliderscopeParts *parts;
  CsBuildReport *report; /* May be NULL */
  CsJson json;
  gboolean has_many;
} Run;

static void
add_to_report (const Run *run, CsReview *review)
{
  CsProgress progress = { 0 };
  CsMeter *meter = cs_meter_new (_ ("Writing the report"), &progress);

  cs_build_report_add (run->report, review, cs_request_work (run->request, &progress));
  cs_meter_free (meter);
}

static CsExit
tell_verdict (Run *run, const ColliderscopeVerdict *verdict)
{
  CsReview *review = verdict->review;

  if (run->request->json)
    cs_json_review (&run->json, review, verdict->seconds);
  else
    cs_print_review (review);
  if (run->report != NULL)
    add_to_report (run, review);
  return cs_request_judge (run->request, review);
}

static CsExit
verify_one (Run *run, GError **error)
{
  g_autoptr (ColliderscopeVerdict) verdict =
    cs_request_verify (run->request, run->parts, run->request->operands[0], error);
  CsExit status;

  if (verdict == NULL)
    return CS_EXIT_FAILURE;
  if (run->request->json)
    run->json = cs_json_begin (cs_print_json);
  status = tell_verdict (run, verdict);
  if (run->request->json)
    cs_json_finish (&run->json);
  return status;
}

/* A model that cannot be opened does not stop the others. */
static CsExit
verify_next (Run *run, const char *model)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (ColliderscopeVerdict) verdict = cs_request_verify (run->request, run->parts, model, &error);

  if (verdict != NULL)
    return tell_verdict (run, verdict);
  cs_print_failure (error->message);
  if (run->report != NULL)
    cs_build_report_add_failure (run->report, model, error->message);
  if (run->request->json) {
    cs_json_string (&run->json, "file", model);
    cs_json_string (&run->json, "error", error->message);
  }
  return CS_EXIT_FAILURE;
}

static CsExit
verify_many (Run *run, GError **error)
{
  guint counts[CS_EXIT_FAILURE + 1] = { 0 };

  if (run->request->json) {
    run->json = cs_json_begin (cs_print_json);
    cs_json_begin_array (&run->json, "models");
  }
  for (char *const *model = run->request->operands; *model != NULL; model++) {
    if (run->request->json)
      cs_json_begin_object (&run->json, NULL);
    counts[verify_next (run, *model)]++;
    if (run->request->json)
      cs_json_end_object (&run->json);
    else
      putchar ('\n');
  }
  if (run->request->json) {
    cs_json_end_array (&run->json);
    cs_json_finish (&run->json);
  } else {
    cs_print_line (stdout,
                   run->request->strict ? _ ("Models checked: %u. With errors or warnings: %u.")
                                        : _ ("Models checked: %u. With errors: %u."),
                   counts[CS_EXIT_CLEAN] + counts[CS_EXIT_FINDINGS], counts[CS_EXIT_FINDINGS]);
  }
  if (counts[CS_EXIT_FAILURE] == 0)
    return counts[CS_EXIT_FINDINGS] > 0 ? CS_EXIT_FINDINGS : CS_EXIT_CLEAN;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Models that could not be opened: %u"),
               counts[CS_EXIT_FAILURE]);
  return CS_EXIT_FAILURE;
}

static gboolean
write_report (CsBuildReport *report, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (cs_build_report_get_picture_problem (report) != NULL)
    cs_print_line (stderr, _ ("colliderscope-cli: The report has no pictures. %s"),
                   cs_build_report_get_picture_problem (report));
  if (cs_build_report_write (report, &failure))
    return TRUE;
  g_clear_error (error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

CsExit
cs_command_verify (const CsRequest *request, GError **error)
{
  g_autoptr (ColliderscopeParts) parts = NULL;
  g_autoptr (CsBuildReport) report = NULL;
  Run run = { request, .has_many = request->operands[1] != NULL };
  CsExit status;

  if (request->output == NULL || cs_report_check_path (request->output, error))
    run.parts = parts = cs_request_open_parts (request, error);
  if (parts == NULL)
    return CS_EXIT_FAILURE;
  if (request->output != NULL)
    run.report = report = cs_build_report_new (request->output, (guint) request->max_pictures);
  if (report != NULL && cs_build_report_has_pictures (report))
    parts->import.detail = CS_DETAIL_FULL;
  status = run.has_many ? verify_many (&run, error) : verify_one (&run, error);
  if (report != NULL && (run.has_many || status != CS_EXIT_FAILURE) && !write_report (report, error))
    return CS_EXIT_FAILURE;
  return status;
}
