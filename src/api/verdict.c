#include "src/api/verdict.h"

#include "collision/verify/fix.h"
#include "importers/check/check.h"
#include "importers/check/verdict-json.h"
#include "src/api/build.h"

#include <glib/gi18n-lib.h>

static bool
read_loads (const ColliderscopeLoad *loads, size_t n_loads, const GArray *ids, CsLoading *loading,
            ColliderscopeError **error)
{
  for (size_t i = 0; i < n_loads; i++) {
    if (!CS_REQUIRE (loads, error))
      return false;
    if (n_loads > CS_MAX_LOADS || !(loads[i].grams >= 0 && loads[i].grams <= CS_MAX_LOAD_GRAMS))
      return cs_fail (error, COLLIDERSCOPE_ERROR_INVALID,
                      _ ("There may be %d loads, of 0 to 100000 grams each"), CS_MAX_LOADS);
    loading->loads[i].actor = cs_find_id (ids, loads[i].id);
    loading->loads[i].grams = (float) loads[i].grams;
    if (loading->loads[i].actor == CS_NO_INDEX)
      return cs_fail_unknown_id (error, loads[i].id);
    loading->n_loads++;
  }
  return true;
}

static ColliderscopeIds
list_parts (const GArray *actors, const GArray *ids)
{
  g_autoptr (GArray) sorted = g_array_copy ((GArray *) actors);
  ColliderscopeId *items = g_new (ColliderscopeId, sorted->len);

  g_array_sort (sorted, cs_compare_indices);
  for (guint i = 0; i < sorted->len; i++)
    items[i] = g_array_index (ids, ColliderscopeId, g_array_index (sorted, guint, i));
  return (ColliderscopeIds){ items, sorted->len };
}

static ColliderscopeFinding *
list_findings (const CsReview *review, const GArray *ids)
{
  static const ColliderscopeSeverity severities[] = { [CS_SEVERITY_INFO] = COLLIDERSCOPE_SEVERITY_INFO,
                                                      [CS_SEVERITY_WARNING] = COLLIDERSCOPE_SEVERITY_WARNING,
                                                      [CS_SEVERITY_ERROR] = COLLIDERSCOPE_SEVERITY_ERROR };
  ColliderscopeFinding *findings = g_new0 (ColliderscopeFinding, review->diagnostics.len + 1);

  for (guint i = 0; i < review->diagnostics.len; i++) {
    const CsDiagnostic *told = review->diagnostics.items[i];
    const CsFinding *found =
      i < review->verdict->findings->len ? cs_verdict_get_finding (review->verdict, i) : NULL;

    findings[i] =
      (ColliderscopeFinding){ cs_code_name (found != NULL ? found->code : told->code),
                              told->message,
                              told->file,
                              told->line,
                              severities[told->severity],
                              found != NULL ? list_parts (found->actors, ids) : (ColliderscopeIds){ 0 } };
  }
  return findings;
}

static void
clear_verdict (gpointer data)
{
  ColliderscopeVerdict *verdict = data;

  for (guint i = 0; i < verdict->review->diagnostics.len; i++)
    g_free ((gpointer) verdict->findings[i].parts.items);
  g_free (verdict->findings);
  g_free (verdict->headline);
  cs_review_unref (verdict->review);
}

ColliderscopeVerdict *
colliderscope_build_verify (ColliderscopeBuild *build, const ColliderscopeLoad *loads, size_t n_loads,
                            ColliderscopeTask *task, ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  g_autoptr (GArray) ids = CS_REQUIRE (build, error) ? cs_api_list_ids (build) : NULL;
  g_autoptr (CsReview) review = NULL;
  ColliderscopeVerdict *verdict;
  CsLoading loading = { 0 };
  gint64 start;

  if (ids == NULL || !read_loads (loads, n_loads, ids, &loading, error) ||
      cs_api_get_model (build, task, error) == NULL)
    return NULL;
  start = g_get_monotonic_time ();
  review = cs_check_loaded_model (build->model, NULL, &loading, cs_task_get_work (task));
  if (!cs_task_goes_on (task, error))
    return NULL;
  verdict = cs_result_new (sizeof *verdict, clear_verdict);
  *verdict = (ColliderscopeVerdict){ cs_review_ref (review),
                                     (double) (g_get_monotonic_time () - start) / G_TIME_SPAN_SECOND,
                                     cs_review_dup_headline (review), list_findings (review, ids) };
  return verdict;
}

ColliderscopeOutcome
colliderscope_verdict_get_outcome (const ColliderscopeVerdict *verdict)
{
  static const ColliderscopeOutcome outcomes[] = { [CS_HEALTH_SOLID] = COLLIDERSCOPE_BUILDABLE,
                                                   [CS_HEALTH_NONE] = COLLIDERSCOPE_INCOMPLETE,
                                                   [CS_HEALTH_WARNING] = COLLIDERSCOPE_DOUBTFUL,
                                                   [CS_HEALTH_ERROR] = COLLIDERSCOPE_IMPOSSIBLE };

  return verdict != NULL ? outcomes[verdict->review->health] : COLLIDERSCOPE_INCOMPLETE;
}

const char *
colliderscope_verdict_get_headline (const ColliderscopeVerdict *verdict)
{
  return verdict != NULL ? verdict->headline : NULL;
}

double
colliderscope_verdict_get_grams (const ColliderscopeVerdict *verdict)
{
  return verdict != NULL ? verdict->review->verdict->statics->total.grams : NAN;
}

double
colliderscope_verdict_get_utilisation (const ColliderscopeVerdict *verdict)
{
  return verdict != NULL ? verdict->review->verdict->statics->utilisation : NAN;
}

const ColliderscopeFinding *
colliderscope_verdict_get_findings (const ColliderscopeVerdict *verdict, size_t *count)
{
  if (count != NULL)
    *count = verdict != NULL ? verdict->review->diagnostics.len : 0;
  return verdict != NULL ? verdict->findings : NULL;
}

char *
colliderscope_verdict_write_json (const ColliderscopeVerdict *verdict)
{
  g_autofree char *text = NULL;
  CsJson json;

  if (verdict == NULL)
    return NULL;
  json = cs_json_begin (NULL);
  cs_json_review (&json, verdict->review, verdict->seconds);
  text = cs_json_finish_text (&json);
  return cs_result_new_text (text);
}

static bool
check_repairable (const CsScene *model, ColliderscopeError **error)
{
  g_autofree char *refusal = cs_format_caps_explain (model->caps, CS_STORES_PLACEMENTS);

  return refusal == NULL || cs_fail (error, COLLIDERSCOPE_ERROR_UNSUPPORTED,
                                     _ ("“%s” cannot be repaired here. %s"), model->name, refusal);
}

/* The repaired text becomes the base. An actor's id is its place before the repairs, from 1. */
static bool
apply_fix (ColliderscopeBuild *build, const CsFix *fix, ColliderscopeTask *task, ColliderscopeError **error)
{
  g_autoptr (CsScene) fixed = cs_fix_apply (fix, build->model);
  g_autoptr (GArray) before = cs_api_list_ids (build);
  g_autoptr (GArray) after = g_array_new (FALSE, FALSE, sizeof (ColliderscopeId));
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = cs_save_bytes (fixed, &(CsOutput){ .path = fixed->file }, &cause);
  g_autoptr (CsScene) base = NULL;

  if (text == NULL || !cs_save_check_bytes (fixed, text, build->parts->index, &cause))
    return cs_fail_with (error, cause);
  base = cs_api_read (build, text, NULL, task, error);
  if (base == NULL)
    return false;
  if (base->actors.len != fixed->actors.len)
    return cs_fail_read_back (error, base);
  for (guint i = 0; i < fixed->actors.len; i++)
    g_array_append_val (after,
                        g_array_index (before, ColliderscopeId, cs_scene_get_actor (fixed, i)->id - 1));
  cs_api_set_base (build, base, text, after);
  return true;
}

ColliderscopeRepair *
colliderscope_build_fix (ColliderscopeBuild *build, size_t *count, ColliderscopeTask *task,
                         ColliderscopeError **error)
{
  CS_LOCK_BUILD (build);
  g_autoptr (CsReview) review = NULL;
  g_autoptr (CsFix) fix = NULL;
  ColliderscopeRepair *repairs;
  CsDiagnostics done;

  if (!CS_REQUIRE (build, error) || !CS_REQUIRE (count, error) ||
      cs_api_get_model (build, task, error) == NULL || !check_repairable (build->model, error))
    return NULL;
  review = cs_check_model (build->model, NULL, cs_task_get_work (task));
  fix = review != NULL ? cs_fix_new (review, cs_verify_standing, cs_task_get_work (task)) : NULL;
  if (!cs_task_goes_on (task, error) || fix == NULL ||
      (fix->done.len > 0 && !apply_fix (build, fix, task, error)))
    return NULL;
  done = fix->done;
  repairs =
    cs_result_new_owning (done.len * sizeof *repairs, g_steal_pointer (&fix), (GDestroyNotify) cs_fix_free);
  for (guint i = 0; i < done.len; i++)
    repairs[i] = (ColliderscopeRepair){ cs_code_name (done.items[i]->code), done.items[i]->message,
                                        done.items[i]->file, done.items[i]->line };
  *count = done.len;
  return repairs;
}
