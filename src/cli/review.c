#include "src/cli/review.h"

#include "collision/scene/parts.h"
#include "collision/statics/statics.h"
#include "collision/verify/describe.h"
#include "importers/io/zip.h"
#include "src/api/parts.h"

#include <glib/gi18n-lib.h>

/* The text lists this many assemblies, the largest first. */
#define MAX_LISTED_ASSEMBLIES 20u

typedef struct {
  const CsRequest *request;
  ColliderscopeParts *parts;
} Opening;

gboolean
cs_take_library_error (ColliderscopeError *failure, GError **error)
{
  if (failure->code == COLLIDERSCOPE_ERROR_PASSWORD_NEEDED)
    g_set_error_literal (error, CS_PASSWORD_ERROR, CS_PASSWORD_ERROR_NEEDED, failure->message);
  else if (failure->code == COLLIDERSCOPE_ERROR_PASSWORD_WRONG)
    g_set_error_literal (error, CS_PASSWORD_ERROR, CS_PASSWORD_ERROR_WRONG, failure->message);
  else if (failure->code == COLLIDERSCOPE_ERROR_NOT_A_MODEL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _ ("%s. Use “check” for it"), failure->message);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, failure->message);
  colliderscope_free (failure);
  return FALSE;
}

ColliderscopeParts *
cs_request_open_parts (const CsRequest *request, GError **error)
{
  ColliderscopeError *failure = NULL;
  ColliderscopeParts *parts = colliderscope_parts_open ((const char *const *) request->libraries, &failure);

  if (parts == NULL) {
    cs_take_library_error (failure, error);
    return NULL;
  }
  for (const char *const *warning = colliderscope_parts_get_warnings (parts); *warning != NULL; warning++)
    cs_print_failure (*warning);
  return parts;
}

static gpointer
open_build (const char *model, const char *password, gconstpointer user_data, GError **error)
{
  const Opening *opening = user_data;
  ColliderscopeTask task = { .n_threads = (guint) opening->request->n_threads };
  CsMeter *meter =
    opening->parts->import.fill ? cs_meter_new (_ ("Filling in colliders"), &task.progress) : NULL;
  ColliderscopeError *failure = NULL;
  ColliderscopeBuild *build =
    colliderscope_build_load (opening->parts, model, opening->request->submodel, password, &task, &failure);

  g_clear_pointer (&meter, cs_meter_free);
  if (build == NULL)
    cs_take_library_error (failure, error);
  return build;
}

ColliderscopeBuild *
cs_request_open_build (const CsRequest *request, ColliderscopeParts *parts, const char *model, GError **error)
{
  return cs_open_with_password (open_build, &(Opening){ request, parts }, model, error);
}

static gboolean
parse_loads (char *const *texts, guint n_actors, GArray *loads, GError **error)
{
  for (; texts != NULL && *texts != NULL; texts++) {
    g_auto (GStrv) halves = g_strsplit (*texts, "=", 2);
    CsText rest = cs_text_from_string (g_strv_length (halves) == 2 ? halves[1] : "");
    guint64 actor;
    float grams;

    if (cs_text_take_floats (&rest, &grams, 1) != 1 || rest.len > 0 ||
        !(grams >= 0 && grams <= CS_MAX_LOAD_GRAMS) || loads->len == CS_MAX_LOADS ||
        !g_ascii_string_to_unsigned (halves[0], 10, 0, G_MAXUINT, &actor, NULL) || actor >= n_actors) {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("--load must be like 5=200: one of the model's %u actors, counted from 0, and up to "
                      "100000 grams. It may be given %d times"),
                   n_actors, CS_MAX_LOADS);
      return FALSE;
    }
    g_array_append_vals (loads, &(ColliderscopeLoad){ (ColliderscopeId) actor, grams }, 1);
  }
  return TRUE;
}

ColliderscopeVerdict *
cs_request_verify (const CsRequest *request, ColliderscopeParts *parts, const char *model, GError **error)
{
  g_autoptr (ColliderscopeBuild) build = cs_request_open_build (request, parts, model, error);
  g_autoptr (GArray) loads = g_array_new (FALSE, FALSE, sizeof (ColliderscopeLoad));
  ColliderscopeTask task = { .n_threads = (guint) request->n_threads };
  ColliderscopeError *failure = NULL;
  ColliderscopeVerdict *verdict;
  CsMeter *meter;

  if (build == NULL || !parse_loads (request->loads, (guint) colliderscope_build_count (build), loads, error))
    return NULL;
  meter = cs_meter_new (_ ("Checking the build"), &task.progress);
  verdict =
    colliderscope_build_verify (build, (const ColliderscopeLoad *) loads->data, loads->len, &task, &failure);
  cs_meter_free (meter);
  if (verdict == NULL)
    cs_take_library_error (failure, error);
  return verdict;
}

CsReview *
cs_request_review (const CsRequest *request, CsDetail detail, GError **error)
{
  g_autoptr (ColliderscopeParts) parts = cs_request_open_parts (request, error);
  g_autoptr (ColliderscopeVerdict) verdict = NULL;

  if (parts == NULL)
    return NULL;
  parts->import.detail = detail;
  parts->import.fill = request->fill;
  verdict = cs_request_verify (request, parts, request->operands[0], error);
  return verdict != NULL ? cs_review_ref (verdict->review) : NULL;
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
  if (review->verdict->n_parts > review->verdict->n_unchecked)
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
