#include "src/cli/review.h"

#include "collision/scene/parts.h"
#include "collision/verify/describe.h"
#include "importers/check/check.h"

#include <glib/gi18n-lib.h>

/* The text lists this many assemblies, the largest first. */
#define MAX_LISTED_ASSEMBLIES 20u

static gboolean
parse_loads (char *const *texts, const CsScene *scene, CsLoading *loading, GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++) {
    g_auto (GStrv) halves = g_strsplit (*texts, "=", 2);
    CsText rest = cs_text_from_string (g_strv_length (halves) == 2 ? halves[1] : "");
    guint64 actor;
    float grams;

    if (cs_text_take_floats (&rest, &grams, 1) != 1 || rest.len > 0 ||
        !(grams >= 0 && grams <= CS_MAX_LOAD_GRAMS) || loading->n_loads == CS_MAX_LOADS ||
        !g_ascii_string_to_unsigned (halves[0], 10, 0, G_MAXUINT, &actor, NULL) ||
        actor >= scene->actors.len) {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--load must be like 5=200: one of the model's %u actors, counted from 0, and up to "
                      "100000 grams. It may be given %d times"),
                   scene->actors.len, CS_MAX_LOADS);
      return FALSE;
    }
    loading->loads[loading->n_loads].actor = (guint) actor;
    loading->loads[loading->n_loads++].grams = grams;
  }
  return TRUE;
}

CsReview *
cs_request_review (const CsRequest *request, CsImport import, const char *model, double *seconds,
                   GError **error)
{
  g_autoptr (CsScene) scene = NULL;
  CsReview *review;
  CsProgress progress = { 0 };
  CsLoading loading = { 0 };
  gint64 start;
  CsMeter *meter;

  import.to_verify = TRUE;
  scene = cs_request_import (request, import, model, error);
  if (scene == NULL)
    return NULL;
  if (!cs_scene_has (scene, CS_TRAIT_MANY_PARTS)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("“%s” is not a model of building parts. Use “check” for it"), scene->name);
    return NULL;
  }
  if (!parse_loads (request->loads, scene, &loading, error))
    return NULL;
  start = g_get_monotonic_time ();
  meter = cs_meter_new (_ ("Checking the build"), &progress);
  review = cs_check_loaded_model (scene, NULL, &loading, cs_request_work (request, &progress));
  cs_meter_free (meter);
  *seconds = (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_SECOND;
  return review;
}

static void
print_assemblies (const CsVerdict *verdict)
{
  guint count = cs_verdict_count_assemblies (verdict);

  for (guint i = 0; count > 1 && i < MIN (count, MAX_LISTED_ASSEMBLIES); i++) {
    const GArray *assembly = g_ptr_array_index (verdict->assemblies, i);
    g_autofree char *name = cs_scene_name_assembly (verdict->build->scene, assembly);

    cs_print_line (stdout, "%7u  %s", cs_scene_count_parts_of (verdict->build->scene, assembly), name);
  }
  if (count > MAX_LISTED_ASSEMBLIES) {
    fputs ("         ", stdout);
    cs_print_line (stdout, _ ("And %u more"), count - MAX_LISTED_ASSEMBLIES);
  }
}

static void
print_finding (const CsDiagnostic *diagnostic)
{
  cs_print_diagnostic (stdout, diagnostic);
  if (diagnostic->detail != NULL)
    cs_print_line (stdout, "  %s", diagnostic->detail);
}

/* Every real model has dozens of tight fits, so those are only counted. */
void
cs_print_review (const CsReview *review)
{
  g_autofree char *headline = cs_review_dup_headline (review);
  g_autofree char *summary = cs_review_summarize (review);
  g_autofree char *gaps = cs_review_describe_gaps (review);
  g_autofree char *statics = cs_statics_describe (review->verdict->statics);
  guint n_findings = review->verdict->findings->len, n_notes = 0;

  for (guint i = n_findings; i < review->diagnostics.len; i++) {
    /* That one is among the gaps. */
    if (review->diagnostics.items[i]->code != CS_CODE_OTHER_LIBRARY)
      cs_print_diagnostic (stdout, review->diagnostics.items[i]);
  }
  for (guint i = 0; i < n_findings; i++) {
    if (cs_review_is_open (review, i))
      print_finding (review->diagnostics.items[i]);
    else
      n_notes += review->notes[i] == NULL;
  }
  cs_print_line (stdout, "%s: %s. %s", review->scene->name, headline, summary);
  print_assemblies (review->verdict);
  cs_print_line (stdout, "%s", statics);
  if (n_notes > 0)
    cs_print_line (stdout, _ ("Tight fits that a real build forgives: %u. A report or --json lists them."),
                   n_notes);
  if (gaps != NULL)
    cs_print_line (stdout, "%s", gaps);
  cs_print_line (stdout, "%s", cs_review_get_limits ());
}

CsExit
cs_request_judge (const CsRequest *request, const CsReview *review)
{
  return cs_diagnostics_count (&review->diagnostics, CS_SEVERITY_ERROR) > 0 ||
             (request->strict && cs_diagnostics_count (&review->diagnostics, CS_SEVERITY_WARNING) > 0)
           ? CS_EXIT_FINDINGS
           : CS_EXIT_CLEAN;
}
