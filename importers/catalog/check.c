#include "importers/catalog/check.h"

#include "collision/analysis/fit-report.h"
#include "importers/catalog/score-cache.h"
#include "importers/formats.h"
#include "importers/io/problem.h"
#include "importers/parts/part.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const CsCatalog *catalog;
  const GArray *parts;
  CsLdrawLoader *loader;
  CsLdrawLoader *face_loader; /* This and the cache are NULL unless colliders are scored */
  CsScoreCache *scores;
  const CsProgress *progress;
  CsCheckDepth depth;
  const CsCheckFuncs *funcs;
  gpointer user_data;
} Check;

CsHealthReport *
cs_check_scene (const CsScene *scene)
{
  g_autoptr (CsSceneWorld) runtime = cs_scene_world_new (scene, (CsWork){ .n_threads = 1 });

  return cs_health_check (scene, runtime);
}

/* The health of a whole file. A mesh or a scene with no faults and no colliders is CS_HEALTH_NONE. */
static CsHealth
sum_up (const CsHealthReport *health)
{
  if (cs_diagnostics_count (health->diagnostics, CS_SEVERITY_ERROR) > 0)
    return CS_HEALTH_ERROR;
  if (cs_diagnostics_count (health->diagnostics, CS_SEVERITY_WARNING) > 0)
    return CS_HEALTH_WARNING;
  for (CsHealth state = CS_HEALTH_SOLID; state < CS_N_HEALTHS; state++) {
    if (health->counts[state] > 0)
      return state;
  }
  return CS_HEALTH_NONE;
}

/* Scores @part, which was loaded without its faces as @measured. They are read only if the cache lacks the
 * score. Returns FALSE if cancelled. */
static gboolean
add_fit (const Check *check, const CsPart *part, const CsActor *measured, CsPartReport *report)
{
  guint n_before = report->diagnostics.len;

  if (!cs_actor_can_be_scored (measured) || measured->collider->n_shapes == 0)
    return TRUE;
  if (!cs_score_cache_look_up (check->scores, measured, &report->fit)) {
    const CsPart geometry = { .name = part->name,
                              .files[CS_ATTACHMENT_GEOMETRY] = part->files[CS_ATTACHMENT_GEOMETRY] };
    g_autoptr (CsScene) scene = cs_ldraw_part_load (check->face_loader, &geometry, NULL);
    const CsMesh *mesh = scene != NULL ? cs_scene_get_actor (scene, 0)->mesh : NULL;
    g_autoptr (CsFit) fit = mesh != NULL ? cs_fit_new (mesh, measured->collider, check->progress) : NULL;

    if (fit == NULL)
      return FALSE;
    report->fit = fit->score;

    /* A file may have changed between the two readings. */
    if (mesh->source->content_hash == measured->mesh->source->content_hash)
      cs_score_cache_store (check->scores, measured, fit->score);
  }
  cs_fit_diagnose (report->fit, measured, 0, &report->diagnostics);
  if (report->diagnostics.len > n_before)
    report->health = MAX (report->health, CS_HEALTH_WARNING);
  return TRUE;
}

static void
check_part (const Check *check, guint position, CsCheckDepth depth)
{
  const CsPart *part = &check->catalog->parts[position];
  g_autoptr (GError) error = NULL;
  g_autoptr (CsScene) scene =
    cs_part_is_game_file (part)
      ? cs_import_file ((CsImport){ .index = check->catalog->index, .options = check->catalog->options },
                        part->files[CS_ATTACHMENT_GEOMETRY]->path, &error)
      : cs_ldraw_part_load (check->loader, part, NULL);
  g_autoptr (CsHealthReport) health = scene != NULL ? cs_check_scene (scene) : NULL;
  CsPartReport report = { .health = CS_HEALTH_ERROR };

  if (health != NULL) {
    report.health = sum_up (health);
    report.n_boxes = (guint) cs_scene_count_shapes (scene);
    cs_diagnostics_extend (&report.diagnostics, health->diagnostics);
    if (depth == CS_CHECK_FIT && !cs_part_is_game_file (part) &&
        !add_fit (check, part, cs_scene_get_actor (scene, 0), &report)) {
      cs_diagnostics_clear (&report.diagnostics);
      return;
    }
  } else if (error != NULL) {
    cs_problem_add_error (&report.diagnostics, part->files[CS_ATTACHMENT_GEOMETRY]->path, error);
  } else {
    return;
  }
  check->funcs->report (position, depth, report, check->user_data);
}

static void
check_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Check *check = user_data;

  for (guint i = begin, urgent; i < end; i++) {
    while (check->funcs->take_urgent != NULL &&
           (urgent = check->funcs->take_urgent (check->user_data)) != G_MAXUINT)
      check_part (check, urgent, CS_CHECK_FIT);
    check_part (check, check->parts != NULL ? g_array_index (check->parts, guint, i) : i, check->depth);
  }
}

gboolean
cs_check_parts (const CsCatalog *catalog, const GArray *parts, CsCheckDepth depth, CsWork work,
                const CsCheckFuncs *funcs, gpointer user_data)
{
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (catalog->index, CS_DETAIL_MEASURE, work.progress);
  gboolean may_score = depth == CS_CHECK_FIT || funcs->take_urgent != NULL;
  g_autoptr (CsLdrawLoader) face_loader =
    may_score ? cs_ldraw_loader_new (catalog->index, CS_DETAIL_FACES, work.progress) : NULL;
  g_autoptr (CsScoreCache) scores = may_score ? cs_score_cache_open () : NULL;
  Check check = { catalog, parts, loader, face_loader, scores, work.progress, depth, funcs, user_data };

  return cs_parallel_for (work, parts != NULL ? parts->len : catalog->n_parts, 8, check_range, &check);
}

static void
keep_report (guint part, CsCheckDepth depth, CsPartReport report, gpointer user_data)
{
  CsPartReport *reports = user_data;

  reports[part] = report;
}

CsPartReport *
cs_check_catalog (const CsCatalog *catalog, const GArray *parts, CsCheckDepth depth, CsWork work)
{
  CsPartReport *reports = g_new0 (CsPartReport, catalog->n_parts);

  cs_check_parts (catalog, parts, depth, work, &(CsCheckFuncs){ .report = keep_report }, reports);
  return reports;
}

void
cs_part_reports_free (CsPartReport *reports, guint n_reports)
{
  for (guint i = 0; i < n_reports; i++)
    cs_diagnostics_clear (&reports[i].diagnostics);
  g_free (reports);
}

const char *
cs_part_health_label (const CsPart *part, CsHealth health)
{
  if (cs_part_is_game_file (part))
    return health == CS_HEALTH_NONE ? C_ ("health", "Fine") : cs_health_label (health);
  return part->files[CS_ATTACHMENT_COLLIDER] != NULL ? cs_health_label (health) : _ ("Missing");
}
