#include "collision/analysis/clash-report.h"
#include "collision/analysis/explain.h"
#include "collision/health/health.h"
#include "collision/math/decimal.h"
#include "collision/query/clash-clearance.h"
#include "collision/scene/parts.h"
#include "src/cli/command.h"
#include "src/cli/review.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const CsScene *scene;
  const CsSceneWorld *runtime;
  const GArray *pairs;
  const float *clearances;
  CsPartCounts counts;
  double seconds;
  const CsVerdict *verdict; /* NULL without --explain */
} Result;

static void
write_truth (CsJson *json, const Result *result, const CsClash *clash)
{
  CsClashTruth truth = cs_clash_get_truth (clash, result->verdict);
  CsElement box;

  if (truth == CS_CLASH_UNKNOWN)
    cs_json_null (json, "real");
  else
    cs_json_bool (json, "real", truth == CS_CLASH_REAL);
  if (truth != CS_CLASH_FALSE)
    return;
  box = cs_clash_blame_box (clash, result->verdict, result->runtime->world);
  cs_json_begin_object (json, "box");
  cs_json_count (json, "actor", box.actor);
  cs_json_count (json, "shape", box.index);
  cs_json_end_object (json);
}

static void
write_pair (CsJson *json, const Result *result, guint index)
{
  const CsClash *clash = &g_array_index (result->pairs, CsClash, index);
  CsContact contact = cs_clash_contact (clash, result->runtime->world);

  cs_json_begin_object (json, NULL);
  cs_json_count (json, "a", clash->items[0]);
  cs_json_count (json, "b", clash->items[1]);
  cs_json_number (json, "depth", clash->deepest.depth);
  cs_json_number (json, "clearance", result->clearances[index]);
  cs_json_vector (json, "normal", contact.normal);
  cs_json_vector (json, "point", contact.point);
  cs_json_begin_array (json, "names");
  for (int i = 0; i < 2; i++)
    cs_json_string (json, NULL, cs_scene_get_actor (result->scene, clash->items[i])->name);
  cs_json_end_array (json);
  cs_json_begin_array (json, "origins");
  for (int i = 0; i < 2; i++)
    cs_json_string (
      json, NULL,
      cs_origin_name (cs_scene_get_actor (result->scene, clash->items[i])->collider->base.origin));
  cs_json_end_array (json);
  cs_json_begin_array (json, "lines");
  for (int i = 0; i < 2; i++)
    cs_json_count (json, NULL, cs_scene_get_actor (result->scene, clash->items[i])->line);
  cs_json_end_array (json);
  if (result->verdict != NULL)
    write_truth (json, result, clash);
  cs_json_end_object (json);
}

static void
write_missed (CsJson *json, const Result *result)
{
  g_autoptr (GArray) missed = cs_list_missed_overlaps (result->verdict, result->runtime->world);

  cs_json_begin_array (json, "missed");
  for (guint i = 0; i < missed->len; i++) {
    cs_json_begin_object (json, NULL);
    cs_json_count (json, "a", g_array_index (missed, CsActorPair, i).actors[0]);
    cs_json_count (json, "b", g_array_index (missed, CsActorPair, i).actors[1]);
    cs_json_end_object (json);
  }
  cs_json_end_array (json);
}

static void
print_json (const Result *result)
{
  CsJson json = cs_json_begin (cs_print_json);

  cs_json_count (&json, "actors", result->scene->actors.len);
  cs_json_count (&json, "parts", result->counts.parts);
  cs_json_count (&json, "checked", result->counts.checked);
  cs_json_count (&json, "unchecked", result->counts.unchecked);
  cs_json_count (&json, "flexible", result->counts.flexible);
  cs_json_count (&json, "borrowed", result->counts.borrowed);
  cs_json_count (&json, "generated", result->counts.generated);
  cs_json_number (&json, "seconds", (float) result->seconds);
  cs_json_begin_array (&json, "pairs");
  for (guint i = 0; i < result->pairs->len; i++)
    write_pair (&json, result, i);
  cs_json_end_array (&json);
  if (result->verdict != NULL)
    write_missed (&json, result);
  cs_json_finish (&json);
}

static void
print_explanation (const Result *result)
{
  g_auto (CsDiagnostics) diagnostics = { 0 };
  guint counts[CS_N_CODES] = { 0 };

  cs_explain_clashes (result->pairs, result->verdict, result->scene, result->runtime->world, &diagnostics);
  for (guint i = 0; i < diagnostics.len; i++) {
    cs_print_diagnostic (stdout, diagnostics.items[i]);
    counts[diagnostics.items[i]->code] +=
      diagnostics.items[i]->code != CS_CODE_CLASH ||
      cs_clash_get_truth (
        &(CsClash){ .items = { diagnostics.items[i]->element.actor, diagnostics.items[i]->other_actor } },
        result->verdict) == CS_CLASH_REAL;
  }
  cs_print_line (stdout,
                 _ ("Real overlaps: %u. False alarms: %u. Missed overlaps: %u. Parts with no collider: %u. "
                    "With no known shape: %u."),
                 counts[CS_CODE_CLASH], counts[CS_CODE_FALSE_ALARM], counts[CS_CODE_OVERLAP_MISSED],
                 result->counts.unchecked, result->verdict->n_unchecked);
}

static void
print_text (const Result *result)
{
  const CsPartCounts *counts = &result->counts;
  g_autofree gboolean *is_repeated = cs_scene_find_repeated_clashes (result->scene, result->pairs);
  g_auto (CsDiagnostics) diagnostics = { 0 };

  for (guint i = 0; i < result->pairs->len; i++) {
    const CsClash *clash = &g_array_index (result->pairs, CsClash, i);

    if (is_repeated[i])
      continue;
    cs_clash_describe (clash, result->scene, result->runtime->world, &diagnostics);
    cs_print_diagnostic (stdout, diagnostics.items[diagnostics.len - 1]);
    if (result->clearances[i] > 1.01f * clash->deepest.depth)
      cs_print_line (stdout, _ ("  It takes a move of %s %s to part them."),
                     cs_decimal (result->clearances[i], 2).text, result->scene->caps.units.name);
  }

  if (diagnostics.len > 0)
    putchar ('\n');
  cs_print_line (stdout, _ ("Clashes: %u. Parts checked: %u. Unchecked, for want of a collider: %u."),
                 diagnostics.len, counts->checked, counts->unchecked);
  if (counts->borrowed + counts->generated > 0)
    cs_print_line (stdout, _ ("Colliders filled in: %u generated, and %u taken from related parts."),
                   counts->generated, counts->borrowed);
}

/* "No clashes" would read as a clean bill. */
static void
explain_nothing_checked (const CsRequest *request, const Result *result)
{
  FILE *stream = request->json ? stderr : stdout;
  guint n_parts = result->counts.parts;

  if (n_parts == 0 || !cs_scene_has (result->scene, CS_TRAIT_MANY_PARTS)) {
    cs_print_line (stream, _ ("Nothing was checked: “%s” has no collider that is in use."),
                   result->scene->name);
    return;
  }
  cs_print_line (
    stream,
    g_dngettext (GETTEXT_PACKAGE, "Nothing was checked: no library has a collider for its %u part.",
                 "Nothing was checked: no library has a collider for any of the %u parts.", n_parts),
    n_parts);
  if (!request->fill)
    cs_print_line (
      stream, "%s",
      _ ("Add --generate to make them from the parts' shapes, or --library with Studio's folder."));
}

/* A pair whose clearance is not known stays. */
static void
apply_tolerance (GArray *pairs, float *clearances, float tolerance)
{
  guint n_kept = 0;

  for (guint i = 0; i < pairs->len; i++) {
    if (g_array_index (pairs, CsClash, i).deepest.depth < tolerance && clearances[i] <= tolerance)
      continue;
    clearances[n_kept] = clearances[i];
    g_array_index (pairs, CsClash, n_kept++) = g_array_index (pairs, CsClash, i);
  }
  g_array_set_size (pairs, n_kept);
}

/* With --explain it also sets @review. */
static CsScene *
load (const CsRequest *request, CsReview **review, GError **error)
{
  if (!request->explain)
    return cs_request_load (request, CS_DETAIL_MEASURE, error);
  *review = cs_request_review (request, CS_DETAIL_FACES, error);
  return *review != NULL ? cs_scene_ref ((*review)->verdict->build->scene) : NULL;
}

CsExit
cs_command_collide (const CsRequest *request, GError **error)
{
  g_autoptr (CsScene) scene = NULL;
  g_autoptr (CsSceneWorld) runtime = NULL;
  g_autoptr (CsClashes) clashes = NULL;
  g_autoptr (CsHealthReport) health = NULL;
  g_autoptr (CsReview) review = NULL;
  Result result;
  g_autofree float *clearances = NULL;
  CsExit losses;
  float tolerance;
  gint64 start;

  if (cs_request_get_tolerance (request, &tolerance, error))
    scene = load (request, &review, error);
  if (scene == NULL)
    return CS_EXIT_FAILURE;

  start = g_get_monotonic_time ();
  runtime = cs_scene_world_new (scene, cs_request_work (request, NULL));
  clashes = cs_scene_world_find_clashes (runtime, 0, cs_request_work (request, NULL));
  if (tolerance > 0 && clashes->overflowed) {
    cs_clashes_free (clashes);
    clashes = cs_scene_world_find_clashes (runtime, tolerance, cs_request_work (request, NULL));
  }
  result = (Result){ scene,
                     runtime,
                     clashes->pairs,
                     NULL,
                     { 0 },
                     (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_SECOND,
                     review != NULL ? review->verdict : NULL };
  if (clashes->overflowed) {
    g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
      _ ("More than %u pairs of parts overlap in “%s”, which is the limit. Are they all in one place?"),
      CS_MAX_CLASHES, scene->name);
    return CS_EXIT_FAILURE;
  }

  result.clearances = clearances =
    cs_clashes_measure_clearances (clashes->pairs, runtime->world, cs_request_work (request, NULL));
  apply_tolerance (clashes->pairs, clearances, tolerance);
  result.counts = cs_count_parts (scene, runtime, NULL);
  health = cs_health_check (scene, runtime);
  losses = cs_print_read_problems (health->diagnostics, FALSE);
  if (cs_world_count_colliders (runtime->world) == 0)
    explain_nothing_checked (request, &result);
  else if (!request->json && review != NULL)
    print_explanation (&result);
  else if (!request->json)
    print_text (&result);
  if (request->json)
    print_json (&result);
  return clashes->pairs->len > 0 ||
             (cs_scene_has (scene, CS_TRAIT_MANY_PARTS) && scene->actors.len == 0 && losses == CS_EXIT_CLEAN)
           ? CS_EXIT_FINDINGS
           : losses;
}
