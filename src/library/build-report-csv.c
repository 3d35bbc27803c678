/* A row for each finding, and for each problem with reading. Scripts read it, so the headings, the codes and
 * the severities are never translated. */
#include "collision/math/decimal.h"
#include "collision/scene/parts.h"
#include "collision/verify/describe.h"
#include "src/library/build-report-private.h"
#include "src/library/csv.h"

/* The cells that only a finding has. */
#define NO_FINDING ",,,,,,,,,,,,\r\n"

void
cs_build_csv_begin (GString *out)
{
  g_string_append (out,
                   CS_CSV_START "model,code,severity,message,file,line,accepted,note,part,description,color,"
                                "submodel,other_part,step,places,clearance,move_x,move_y,move_z\r\n");
}

static void
append_start (GString *out, const char *model, CsCode code, const CsDiagnostic *diagnostic)
{
  cs_csv_append_cell (out, model);
  g_string_append_printf (
    out, "%s,%s,", cs_code_name (code),
    cs_severity_name (code == diagnostic->code ? diagnostic->severity : cs_code_severity (code)));
  cs_csv_append_cell (out, diagnostic->message);
  cs_csv_append_cell (out, diagnostic->file);
  if (diagnostic->line > 0)
    g_string_append_printf (out, "%u", diagnostic->line);
  g_string_append_c (out, ',');
}

static void
append_finding (GString *out, const CsReview *review, guint index)
{
  const CsFinding *finding = cs_verdict_get_finding (review->verdict, index);
  const CsActor *part = cs_scene_get_actor (review->scene, finding->part);
  CsFindingPlace place = cs_finding_get_place (finding, review->scene);
  g_autofree char *title = cs_actor_dup_title (review->scene, part);

  append_start (out, review->scene->name, finding->code, review->diagnostics.items[index]);
  g_string_append (out, review->notes[index] != NULL ? "true," : "false,");
  cs_csv_append_cell (out, review->notes[index]);
  cs_csv_append_cell (out, part->name);
  cs_csv_append_cell (out, title);
  cs_csv_append_cell (out, part->color_name);
  cs_csv_append_cell (out, place.submodel > 0 ? review->scene->groups[place.submodel - 1].name : NULL);
  cs_csv_append_cell (
    out, finding->other != CS_NO_INDEX ? cs_scene_get_actor (review->scene, finding->other)->name : NULL);
  g_string_append_printf (out, "%u,%u,", place.step, finding->n_places);
  if (cs_finding_has_parting (finding))
    g_string_append_printf (out, "%s,%s\r\n", cs_decimal (cs_vec3_length (finding->parting), 2).text,
                            cs_decimal_triple (finding->parting, 2, ",").text);
  else
    g_string_append (out, ",,,\r\n");
}

void
cs_build_csv_append (GString *out, const CsReview *review)
{
  for (guint i = 0; i < review->diagnostics.len; i++) {
    const CsDiagnostic *diagnostic = review->diagnostics.items[i];

    if (diagnostic->finding != CS_NO_INDEX) {
      append_finding (out, review, diagnostic->finding);
    } else {
      append_start (out, review->scene->name, diagnostic->code, diagnostic);
      g_string_append (out, NO_FINDING);
    }
  }
}

void
cs_build_csv_append_failure (GString *out, const char *model, const char *message)
{
  g_auto (CsDiagnostics) failures = { 0 };

  append_start (out, model, CS_CODE_PARSE_ERROR,
                cs_diagnostics_add (&failures, CS_CODE_PARSE_ERROR, model, 0, "%s", message));
  g_string_append (out, NO_FINDING);
}
