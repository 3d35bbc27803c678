/* The health of a whole scene, from that of its actors. */
#include "collision/health/actor-health.h"
#include "collision/scene/parts.h"
#include "collision/scene/range.h"

#include <glib/gi18n-lib.h>

static gboolean
has_same_files (const CsActor *a, const CsActor *b)
{
  return a->collider == b->collider && a->connectors == b->connectors;
}

static void
retain_actor (gpointer item)
{
  const CsActorHealth *actor = item;

  if (actor->shapes != NULL)
    g_atomic_rc_box_acquire (actor->shapes);
}

static void
release_actor (gpointer item)
{
  const CsActorHealth *actor = item;

  if (actor->shapes != NULL)
    g_atomic_rc_box_release_full (actor->shapes, NULL);
}

static const CsItemType actor_health_type = { sizeof (CsActorHealth), retain_actor, release_actor };

/* What @actor has in common with those that it leads or follows, or NULL if it stands alone. That is its
 * mesh, but a segment is judged otherwise than the same part by itself, so it has another key. */
static gconstpointer
sharing_key (const CsScene *scene, guint index)
{
  const CsActor *actor = cs_scene_get_actor (scene, index);

  if (actor->mesh == NULL || actor->body.type != CS_BODY_NONE || (!actor->is_part && actor->collider != NULL))
    return NULL;
  return cs_scene_get_flexible (scene, actor) != NULL ? (gconstpointer) actor->mesh->source : actor->mesh;
}

/* The result for the actor at @index: that of its @leader if the two are alike, and else its own, whose
 * diagnostics go to @found. The caller releases it. */
static CsActorHealth
check_or_share (const CsHealthReport *report, const CsScene *scene, const CsSceneWorld *runtime, guint index,
                guint leader, CsDiagnostics *found)
{
  CsHydration hydration = cs_scene_world_get_hydration (runtime, index);
  CsActorHealth result;

  if (leader != CS_NO_INDEX &&
      has_same_files (cs_scene_get_actor (scene, leader), cs_scene_get_actor (scene, index)) &&
      cs_scene_world_get_hydration (runtime, leader) == hydration) {
    const CsActorHealth *first = cs_health_report_get (report, leader);

    result = (CsActorHealth){ .health = first->health, .shapes = first->shapes };
    retain_actor (&result);
  } else {
    result = cs_actor_health_check (scene, index, hydration, found);
  }
  result.leader = leader;
  return result;
}

/* Once, however many actors were made from the file. */
static void
report_stale (const CsScene *scene, const CsSceneWorld *runtime, CsDiagnostics *found)
{
  for (guint i = 0; runtime->changed_file != NULL && i < scene->actors.len; i++) {
    if (cs_scene_world_get_hydration (runtime, i) == CS_HYDRATION_STALE) {
      CsDiagnostic *diagnostic =
        cs_diagnostics_add (found, CS_CODE_STALE, runtime->changed_file, 0,
                            _ ("The file has changed, moved or gone since it was loaded"));

      diagnostic->element.actor = i;
      diagnostic->actor_name = g_strdup (cs_scene_get_actor (scene, i)->name);
      return;
    }
  }
}

/* No library has a collider for a hose in each of its bends, so the lack of one is a note and not an error.
 */
static void
report_flexible (const CsScene *scene, const CsSceneWorld *runtime, CsDiagnostics *found)
{
  for (guint i = 0; i < scene->n_groups; i++) {
    const CsGroup *group = &scene->groups[i];
    CsDiagnostic *diagnostic;

    if (!group->is_flexible || cs_count_parts (scene, runtime, group).unchecked == 0)
      continue;
    if (cs_scene_report_shapeless (scene, group, found))
      continue;
    diagnostic = cs_diagnostics_add (
      found, CS_CODE_FLEXIBLE_UNCHECKED, group->file, group->line,
      _ ("The flexible part %s is not fully checked, since it has segments with no collider"), group->name);
    diagnostic->actor_name = g_strdup (group->name);
    if (group->n_actors > 0)
      diagnostic->element.actor = group->first_actor;
  }
}

CsHealthReport *
cs_health_check (const CsScene *scene, const CsSceneWorld *runtime)
{
  CsHealthReport *report = g_new0 (CsHealthReport, 1);
  g_autoptr (GHashTable) leaders = g_hash_table_new (NULL, NULL); /* By sharing key: an index, plus one */

  report->actors = cs_paged_array_sized (&actor_health_type, scene->actors.len);
  report->diagnostics = g_atomic_rc_box_new0 (CsDiagnostics);
  cs_diagnostics_extend (report->diagnostics, &scene->problems);
  report_flexible (scene, runtime, report->diagnostics);
  cs_scene_report_out_of_range (scene, report->diagnostics);
  if (cs_scene_has (scene, CS_TRAIT_MANY_PARTS) && scene->actors.len + scene->n_scenery == 0 &&
      cs_diagnostics_count (&scene->problems, CS_SEVERITY_ERROR) == 0)
    cs_scene_report_empty (scene, report->diagnostics);
  report->n_general = report->diagnostics->len;
  report_stale (scene, runtime, report->diagnostics);
  report->has_stale = runtime->changed_file != NULL;

  for (guint i = 0; i < scene->actors.len; i++) {
    gconstpointer key = sharing_key (scene, i);
    guint known = key != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (leaders, key)) : 0;
    CsActorHealth result =
      check_or_share (report, scene, runtime, i, known > 0 ? known - 1 : CS_NO_INDEX, report->diagnostics);

    if (known > 0)
      ((CsActorHealth *) cs_paged_array_fill (&report->actors, result.leader))->n_followers++;
    else if (key != NULL)
      g_hash_table_insert (leaders, (gpointer) key, GUINT_TO_POINTER (i + 1));
    report->counts[result.health]++;
    *(CsActorHealth *) cs_paged_array_fill (&report->actors, i) = result;
  }
  return report;
}

/* Whether every changed actor keeps its leader, and none has a say in a diagnostic of the whole scene, as a
 * segment and a part that is out of range do. */
static gboolean
is_local (const CsSceneDiff *diff)
{
  for (guint i = 0; i < diff->actors->len; i++) {
    guint index = g_array_index (diff->actors, guint, i);

    if (sharing_key (diff->before, index) != sharing_key (diff->after, index) ||
        cs_scene_get_flexible (diff->after, cs_scene_get_actor (diff->after, index)) != NULL ||
        cs_actor_is_out_of_range (diff->before, cs_scene_get_actor (diff->before, index)) ||
        cs_actor_is_out_of_range (diff->after, cs_scene_get_actor (diff->after, index)))
      return FALSE;
  }
  return TRUE;
}

/* Checks the changed actors again in @report, and adds their diagnostics to @found. Returns FALSE if that
 * leaves out a follower whose result may depend on it. */
static gboolean
check_changed (CsHealthReport *report, const CsSceneDiff *diff, const CsSceneWorld *runtime,
               CsDiagnostics *found)
{
  g_autoptr (GHashTable) altered_leaders = g_hash_table_new (NULL, NULL);
  guint n_followers_due = 0;

  for (guint i = 0; i < diff->actors->len; i++) {
    guint index = g_array_index (diff->actors, guint, i);
    const CsActorHealth *old = cs_health_report_get (report, index);
    CsActorHealth result = check_or_share (report, diff->after, runtime, index, old->leader, found);

    /* Where all is well before and after, nothing but its files can make a difference to a follower. */
    if (old->n_followers > 0 && (result.is_listed || old->is_listed || result.health != old->health ||
                                 !has_same_files (cs_scene_get_actor (diff->before, index),
                                                  cs_scene_get_actor (diff->after, index)))) {
      g_hash_table_add (altered_leaders, GUINT_TO_POINTER (index));
      n_followers_due += old->n_followers;
    }
    n_followers_due -= g_hash_table_contains (altered_leaders, GUINT_TO_POINTER (old->leader));

    result.n_followers = old->n_followers;
    report->counts[old->health]--;
    report->counts[result.health]++;
    cs_paged_array_set (&report->actors, index, &result);
    release_actor (&result);
  }
  return n_followers_due == 0;
}

/* Those of @before, with @found in place of the diagnostics of the changed actors. */
static CsDiagnostics *
merge_diagnostics (const CsHealthReport *before, const CsSceneDiff *diff, const CsDiagnostics *found)
{
  CsDiagnostics *merged = g_atomic_rc_box_new0 (CsDiagnostics);
  const CsDiagnostics *old = before->diagnostics;
  guint n_old = 0, n_found = 0;

  for (; n_old < before->n_general; n_old++)
    cs_diagnostics_append (merged, old->items[n_old]);
  for (guint i = 0; i <= diff->actors->len; i++) {
    guint changed = i < diff->actors->len ? g_array_index (diff->actors, guint, i) : CS_NO_INDEX;

    for (; n_old < old->len && old->items[n_old]->element.actor <= changed; n_old++) {
      if (old->items[n_old]->element.actor < changed)
        cs_diagnostics_append (merged, old->items[n_old]);
    }
    for (; n_found < found->len && found->items[n_found]->element.actor == changed; n_found++)
      cs_diagnostics_append (merged, found->items[n_found]);
  }
  return merged;
}

CsHealthReport *
cs_health_update (const CsHealthReport *before, const CsSceneDiff *diff, const CsSceneWorld *runtime)
{
  g_autoptr (CsHealthReport) report = NULL;
  g_auto (CsDiagnostics) found = { 0 };
  gboolean was_listed = FALSE;

  if (diff->actors == NULL || runtime->changed_file != NULL || !is_local (diff) || before->has_stale)
    return cs_health_check (diff->after, runtime);

  report = g_memdup2 (before, sizeof *before);
  report->is_incremental = TRUE;
  report->actors = cs_paged_array_copy (&before->actors);
  report->diagnostics = g_atomic_rc_box_acquire (before->diagnostics);
  if (!check_changed (report, diff, runtime, &found))
    return cs_health_check (diff->after, runtime);

  for (guint i = 0; i < diff->actors->len; i++)
    was_listed |= cs_health_report_get (before, g_array_index (diff->actors, guint, i))->is_listed;
  if (was_listed || found.len > 0) {
    g_atomic_rc_box_release_full (report->diagnostics, (GDestroyNotify) cs_diagnostics_clear);
    report->diagnostics = merge_diagnostics (before, diff, &found);
  }
  return g_steal_pointer (&report);
}

void
cs_health_report_free (CsHealthReport *report)
{
  cs_paged_array_clear (&report->actors);
  g_atomic_rc_box_release_full (report->diagnostics, (GDestroyNotify) cs_diagnostics_clear);
  g_free (report);
}
