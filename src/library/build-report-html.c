/* A section for each model: the verdict, the findings by kind, the assemblies and the parts. */
#include "collision/scene/parts.h"
#include "collision/statics/statics.h"
#include "collision/verify/describe.h"
#include "src/library/build-report-private.h"
#include "src/library/html.h"
#include "src/paint/stress.h"

#include <glib/gi18n-lib.h>

static void
open_section (GString *out, const char *title, guint count, gboolean is_open)
{
  g_string_append (out, is_open ? "<details open=\"open\">" : "<details>");
  cs_html_append_text (out, "<summary>", title, "");
  g_string_append_printf (out, " <small>%u</small></summary>\n", count);
}

static void
append_case (GString *out, const CsDiagnostic *diagnostic, GBytes *const *pictures)
{
  g_autofree char *place = cs_diagnostic_dup_place (diagnostic);

  g_string_append (out, "<tr><td>");
  if (diagnostic->finding != CS_NO_INDEX && pictures[diagnostic->finding] != NULL)
    cs_html_append_image (out, pictures[diagnostic->finding], diagnostic->message, CS_FINDING_PICTURE_WIDTH,
                          CS_FINDING_PICTURE_HEIGHT);
  g_string_append (out, "</td><td class=\"asset\">");
  cs_html_append_health (out, cs_severity_health (diagnostic->severity), diagnostic->message);
  if (diagnostic->detail != NULL)
    cs_html_append_text (out, "<p>", diagnostic->detail, "</p>");
  if (place != NULL)
    cs_html_append_text (out, "<p><code>", place, "</code></p>");
  g_string_append (out, "</td></tr>\n");
}

static void
append_group (GString *out, const CsReview *review, CsCode code, GBytes *const *pictures)
{
  guint count = 0;

  for (guint i = 0; i < review->diagnostics.len; i++)
    count += review->diagnostics.items[i]->code == code;
  if (count == 0)
    return;
  open_section (out, cs_code_title (code), count, cs_code_severity (code) != CS_SEVERITY_INFO);
  g_string_append (out, "<table>\n");
  for (guint i = 0; i < review->diagnostics.len; i++) {
    if (review->diagnostics.items[i]->code == code)
      append_case (out, review->diagnostics.items[i], pictures);
  }
  g_string_append (out, "</table>\n</details>\n");
}

static void
append_assemblies (GString *out, const CsVerdict *verdict)
{
  guint count = cs_verdict_count_assemblies (verdict);

  open_section (out, _ ("Assemblies"), count, FALSE);
  cs_html_append_headings (out, (const char *[]){ _ ("Parts"), _ ("Assembly"), NULL });
  for (guint i = 0; i < count; i++) {
    const GArray *assembly = g_ptr_array_index (verdict->assemblies, i);
    g_autofree char *name = cs_scene_name_assembly (verdict->build->scene, assembly);

    g_string_append_printf (out, "<tr><td class=\"count\">%u</td>",
                            cs_scene_count_parts_of (verdict->build->scene, assembly));
    cs_html_append_text (out, "<td class=\"asset\">", name, "</td></tr>\n");
  }
  g_string_append (out, "</table>\n</details>\n");
}

static void
append_parts (GString *out, const CsReview *review)
{
  g_autoptr (GArray) lots = cs_scene_list_lots (review->scene);

  open_section (out, _ ("Parts list"), review->verdict->n_parts, TRUE);
  cs_html_append_headings (
    out, (const char *[]){ _ ("Quantity"), _ ("Part"), _ ("Description"), _ ("Colour"), NULL });
  for (guint i = 0; i < lots->len; i++) {
    const CsLot *lot = &g_array_index (lots, CsLot, i);
    g_autofree char *title = cs_actor_dup_title (review->scene, lot->example);

    g_string_append_printf (out, "<tr><td class=\"count\">%u</td>", lot->count);
    cs_html_append_text (out, "<td><code>", lot->name, "</code></td>");
    cs_html_append_text (out, "<td class=\"asset\">", title, "</td>");
    g_string_append_printf (out,
                            "<td class=\"color\"><span style=\"color: #%06x\" aria-hidden=\"true\">■</span>",
                            lot->example->paint.fill >> 8);
    cs_html_append_text (out, " ",
                         lot->example->color_name != NULL ? lot->example->color_name : _ ("None chosen (16)"),
                         "</td></tr>\n");
  }
  g_string_append (out, "</table>\n</details>\n");
}

static void
append_stress (GString *out, GBytes *picture)
{
  g_string_append (out, "<p>");
  cs_html_append_image (out, picture, _ ("The Load on the Studs"), CS_STRESS_PICTURE_WIDTH,
                        CS_STRESS_PICTURE_HEIGHT);
  g_string_append (out, "</p>\n<p>");
  for (guint i = 0; i < CS_N_STRESS_BANDS; i++) {
    g_string_append_printf (out, "<span style=\"color: #%06x\" aria-hidden=\"true\">■</span>",
                            cs_stress_band_color (i) >> 8);
    cs_html_append_text (out, " ", cs_stress_band_label (i), " ");
  }
  g_string_append (out, "</p>\n");
}

static void
append_headline (GString *out, const char *model, CsHealth health, const char *headline)
{
  cs_html_append_text (out, "<h2>", model, "</h2>\n<p class=\"verdict\">");
  cs_html_append_health (out, health, headline);
  g_string_append (out, "</p>\n");
}

void
cs_build_html_append (GString *out, const CsReview *review, GBytes *const *pictures, GBytes *stress)
{
  g_autofree char *headline = cs_review_dup_headline (review);
  g_autofree char *summary = cs_review_summarize (review);
  g_autofree char *statics = cs_statics_describe (review->verdict->statics);
  g_autofree char *gaps = cs_review_describe_gaps (review);

  append_headline (out, review->scene->name, review->health, headline);
  cs_html_append_text (out, "<p>", summary, "</p>\n");
  cs_html_append_text (out, "<p>", statics, "</p>\n");
  if (stress != NULL)
    append_stress (out, stress);
  if (gaps != NULL)
    cs_html_append_text (out, "<p>", gaps, "</p>\n");
  cs_html_append_text (out, "<p>", cs_review_get_limits (), "</p>\n");
  for (CsCode code = 0; code < CS_N_CODES; code++)
    append_group (out, review, code, pictures);
  append_assemblies (out, review->verdict);
  append_parts (out, review);
}

void
cs_build_html_append_failure (GString *out, const char *model, const char *message)
{
  append_headline (out, model, CS_HEALTH_ERROR, _ ("Nothing was checked"));
  cs_html_append_text (out, "<p>", message, "</p>\n");
}
