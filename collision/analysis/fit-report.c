#include "collision/analysis/fit-report.h"

#include "collision/math/decimal.h"

#include <glib/gi18n-lib.h>

gboolean
cs_actor_can_be_scored (const CsActor *actor)
{
  return actor->is_part && actor->collider != NULL && actor->mesh != NULL && actor->mesh->n_triangles > 0 &&
         actor->mesh->source->whole;
}

static void
complete (CsDiagnostic *diagnostic, const CsActor *part, CsElement element, float magnitude)
{
  diagnostic->actor_name = g_strdup (part->name);
  diagnostic->element = element;
  diagnostic->magnitude = magnitude;
  diagnostic->repair = CS_REPAIR_GENERATE;
}

/* A box that cannot be read or used leaves its wall open too, but has a diagnostic already. */
void
cs_fit_diagnose (CsFitScore score, const CsActor *part, guint index, CsDiagnostics *found)
{
  const CsColliderDesc *desc = part->collider;

  if (score.n_boxes > 0 && score.reach < CS_FIT_LOOSE)
    complete (cs_diagnostics_add (
                found, CS_CODE_LOOSE_FIT, desc->base.file, 0,
                _ ("The collider leaves %u%% of the part's surface bare, so other parts can sink in there"),
                100 - cs_share_percent (score.reach)),
              part, cs_element_for_shape (index, CS_NO_INDEX), 1 - score.reach);
  else if (score.has_open_wall && score.n_boxes == desc->n_shapes && desc->base.problems.len == 0)
    complete (
      cs_diagnostics_add (found, CS_CODE_WALL_OPEN, desc->base.file, 0,
                          _ ("The wall at (%s) has no box in most of it, so a thin part can pass through"),
                          cs_decimal_triple (score.open_wall, 0, ", ").text),
      part, cs_element_for_shape (index, CS_NO_INDEX), 1 - score.walls);
  if (score.n_in_air > 0)
    complete (
      cs_diagnostics_add (
        found, CS_CODE_BOX_IN_AIR, desc->base.file, desc->shapes[score.worst_in_air].line,
        g_dngettext (GETTEXT_PACKAGE, "%u box stands in open air, where it blocks parts that would fit",
                     "%u boxes stand in open air, where they block parts that would fit", score.n_in_air),
        score.n_in_air),
      part, cs_element_for_shape (index, score.worst_in_air), (float) score.n_in_air / (float) score.n_boxes);
}

void
cs_health_report_add_fit (CsHealthReport *report, const CsScene *scene, const CsFit *fit)
{
  CsActorHealth *actor = cs_paged_array_fill (&report->actors, 0);
  guint n_before = report->diagnostics->len;

  cs_fit_diagnose (fit->score, cs_scene_get_actor (scene, 0), 0, report->diagnostics);
  if (report->diagnostics->len == n_before)
    return;
  for (guint i = 0; i < fit->desc->n_shapes; i++) {
    if (fit->boxes[i].in_air)
      actor->shapes[i] = MAX (actor->shapes[i], CS_HEALTH_WARNING);
  }
  report->counts[actor->health]--;
  actor->health = MAX (actor->health, CS_HEALTH_WARNING);
  actor->is_listed = TRUE;
  report->counts[actor->health]++;
}
