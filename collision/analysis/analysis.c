#include "collision/analysis/analysis.h"
#include "collision/analysis/fit-report.h"

#define BLOCK_ACTORS 64u

/* Once more than one actor in this many has changed, starting afresh on all threads is quicker. */
#define MAX_CHANGED_SHARE 3u

#define BACKDROP_RATIO 12

/* The boxes that an actor takes up: its marker's, if it may have one, and its own. */
typedef struct {
  CsAabb boxes[2];
  guint count;
} Extents;

static void
add_if_finite (Extents *extents, CsAabb box)
{
  if (cs_aabb_is_finite (box))
    extents->boxes[extents->count++] = box;
}

static Extents
measure_actor (const CsAnalysis *analysis, guint index)
{
  const CsScene *scene = analysis->scene;
  const CsActor *actor = cs_scene_get_actor (scene, index);
  Extents extents = { .count = 0 };

  if (cs_scene_has (scene, CS_TRAIT_MARKERS) &&
      cs_health_report_get (analysis->health, index)->health >= CS_HEALTH_INACTIVE)
    add_if_finite (&extents,
                   cs_aabb_around (actor->transform.origin, cs_vec3_splat (scene->caps.units.grid / 2)));

  /* Among thousands of parts, it is not worth going through the shapes to take in the invalid ones. */
  if (cs_scene_has (scene, CS_TRAIT_MANY_PARTS) && actor->mesh != NULL)
    add_if_finite (&extents, cs_aabb_union (cs_world_get_item (analysis->runtime->world, index)->bounds,
                                            cs_aabb_transform (actor->mesh->bounds, &actor->transform)));
  else
    add_if_finite (&extents, cs_actor_bounds (actor));
  return extents;
}

static Extents
measure_scenery (const CsScenery *scenery)
{
  Extents extents = { .count = 0 };

  add_if_finite (&extents, cs_aabb_transform (scenery->mesh->bounds, &scenery->transform));
  return extents;
}

static CsAabb
include (CsAabb bounds, Extents extents)
{
  for (guint i = 0; i < extents.count; i++)
    bounds = cs_aabb_union (bounds, extents.boxes[i]);
  return bounds;
}

/* The blocks of actors, and a last one for the scenery. */
static guint
count_blocks (const CsScene *scene)
{
  return (scene->actors.len + BLOCK_ACTORS - 1) / BLOCK_ACTORS + 1;
}

static void
measure_block (CsAnalysis *analysis, guint block)
{
  const CsScene *scene = analysis->scene;
  CsAabb bounds = CS_AABB_EMPTY;

  for (guint i = block * BLOCK_ACTORS; i < MIN ((block + 1) * BLOCK_ACTORS, scene->actors.len); i++)
    bounds = include (bounds, measure_actor (analysis, i));
  for (guint i = 0; block == count_blocks (scene) - 1 && i < scene->n_scenery; i++)
    bounds = include (bounds, measure_scenery (&scene->scenery[i]));
  analysis->block_bounds[block] = bounds;
}

/* With @before, only the blocks of the @changed actors are measured again. Both may be NULL. */
static void
measure (CsAnalysis *analysis, const CsAnalysis *before, const GArray *changed)
{
  guint n_blocks = count_blocks (analysis->scene), latest = CS_NO_INDEX;
  CsAabb bounds = CS_AABB_EMPTY;

  analysis->block_bounds =
    changed != NULL ? g_memdup2 (before->block_bounds, n_blocks * sizeof (CsAabb)) : g_new (CsAabb, n_blocks);
  for (guint i = 0; i < (changed != NULL ? changed->len : n_blocks); i++) {
    guint block = changed != NULL ? g_array_index (changed, guint, i) / BLOCK_ACTORS : i;

    if (block != latest)
      measure_block (analysis, block);
    latest = block;
  }

  for (guint i = 0; i < n_blocks; i++)
    bounds = cs_aabb_union (bounds, analysis->block_bounds[i]);
  analysis->bounds = cs_aabb_is_finite (bounds)
                       ? bounds
                       : cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (analysis->scene->caps.units.grid));
}

/* Scores the part, and adds the result to the health, which must be newly made. @before may be NULL. */
static void
add_fit (CsAnalysis *analysis, const CsAnalysis *before, const CsProgress *progress)
{
  const CsActor *part = cs_analysis_get_actor (analysis, 0);
  const CsFit *known =
    before != NULL && cs_analysis_get_actor (before, 0)->mesh == part->mesh ? before->fit : NULL;

  analysis->scores_fit = TRUE;
  if (cs_actor_can_be_scored (part))
    analysis->fit = known != NULL ? cs_fit_update (known, part->collider)
                                  : cs_fit_new (part->mesh, part->collider, progress);
  if (analysis->fit != NULL)
    cs_health_report_add_fit (analysis->health, analysis->scene, analysis->fit);
}

CsAnalysis *
cs_analysis_new (CsScene *scene, CsWork work)
{
  g_autoptr (CsAnalysis) analysis = g_atomic_rc_box_new0 (CsAnalysis);

  analysis->scene = cs_scene_ref (scene);
  analysis->runtime = cs_scene_world_new (scene, work);
  if (analysis->runtime != NULL)
    analysis->clashes = cs_clash_report_new (scene, analysis->runtime, work);
  if (analysis->clashes == NULL)
    return NULL;

  analysis->health = cs_health_check (scene, analysis->runtime);
  measure (analysis, NULL, NULL);
  return g_steal_pointer (&analysis);
}

CsAnalysis *
cs_analysis_new_with_fit (CsScene *scene, CsWork work)
{
  g_autoptr (CsAnalysis) analysis = cs_analysis_new (scene, work);

  if (analysis != NULL && cs_scene_has (scene, CS_TRAIT_SINGLE_PART))
    add_fit (analysis, NULL, work.progress);
  return cs_progress_is_cancelled (work.progress) ? NULL : g_steal_pointer (&analysis);
}

CsAnalysis *
cs_analysis_update (const CsAnalysis *before, CsScene *scene)
{
  CsAnalysis *analysis = g_atomic_rc_box_new0 (CsAnalysis);
  g_auto (CsSceneDiff) diff = cs_scene_diff (before->scene, scene);

  if (diff.actors != NULL && diff.actors->len > MAX (scene->actors.len / MAX_CHANGED_SHARE, BLOCK_ACTORS))
    cs_scene_diff_clear (&diff);

  analysis->scene = cs_scene_ref (scene);
  analysis->runtime = cs_scene_world_update (before->runtime, &diff);
  analysis->clashes = cs_clash_report_update (before->clashes, &diff, analysis->runtime);
  if (before->scores_fit && cs_scene_has (scene, CS_TRAIT_SINGLE_PART)) {
    analysis->health = cs_health_check (scene, analysis->runtime);
    add_fit (analysis, before, NULL);
  } else {
    analysis->health = cs_health_update (before->health, &diff, analysis->runtime);
  }
  measure (analysis, before, analysis->health->is_incremental ? diff.actors : NULL);
  return analysis;
}

CsAnalysis *
cs_analysis_new_stale (const CsAnalysis *before, const char *path)
{
  CsAnalysis *analysis = g_atomic_rc_box_new0 (CsAnalysis);

  analysis->scene = cs_scene_ref (before->scene);
  analysis->runtime = cs_scene_world_new_stale (before->runtime, before->scene, path);
  analysis->clashes = cs_clash_report_ref (before->clashes);
  analysis->health = cs_health_check (analysis->scene, analysis->runtime);
  if (before->scores_fit)
    add_fit (analysis, before, NULL);
  measure (analysis, NULL, NULL);
  return analysis;
}

CsAnalysis *
cs_analysis_ref (CsAnalysis *analysis)
{
  return g_atomic_rc_box_acquire (analysis);
}

static void
clear_analysis (gpointer data)
{
  CsAnalysis *analysis = data;

  g_free (analysis->block_bounds);
  g_clear_pointer (&analysis->fit, cs_fit_unref);
  g_clear_pointer (&analysis->health, cs_health_report_free);
  g_clear_pointer (&analysis->clashes, cs_clash_report_unref);
  g_clear_pointer (&analysis->runtime, cs_scene_world_free);
  cs_scene_unref (analysis->scene);
}

void
cs_analysis_unref (CsAnalysis *analysis)
{
  g_atomic_rc_box_release_full (analysis, clear_analysis);
}

void
cs_analysis_list_diagnostics (const CsAnalysis *analysis, float tolerance, CsDiagnostics *diagnostics)
{
  cs_clash_report_list (analysis->clashes, tolerance, diagnostics);
  cs_diagnostics_extend (diagnostics, analysis->health->diagnostics);
}

static int
compare_floats (gconstpointer a, gconstpointer b)
{
  return (*(const float *) a > *(const float *) b) - (*(const float *) a < *(const float *) b);
}

/* The median of the boxes' centres, axis by axis. There must be a box. */
static CsVec3
find_middle (const GArray *boxes)
{
  g_autofree float *values = g_new (float, boxes->len);
  CsVec3 middle = { 0 };

  for (int axis = 0; axis < 3; axis++) {
    for (guint i = 0; i < boxes->len; i++)
      values[i] = cs_vec3_get (cs_aabb_center (g_array_index (boxes, CsAabb, i)), axis);
    qsort (values, boxes->len, sizeof *values, compare_floats);
    middle = cs_vec3_with (middle, axis, values[boxes->len / 2]);
  }
  return middle;
}

/* How far @box reaches from @middle along any axis. */
static float
measure_reach (const CsAabb *box, const CsVec3 *middle)
{
  return cs_vec3_largest (cs_vec3_max (cs_vec3_sub (box->max, *middle), cs_vec3_sub (*middle, box->min)));
}

static int
compare_reaches (gconstpointer a, gconstpointer b, gpointer middle)
{
  return compare_floats (&(float){ measure_reach (a, middle) }, &(float){ measure_reach (b, middle) });
}

/* A game's floor or sky may be kilometres wide, and a spare actor may be parked far away. Either would leave
 * the level a speck. Such boxes are few, and reach much further from the middle than all the others. */
static void
drop_backdrops (GArray *boxes)
{
  CsVec3 middle = find_middle (boxes);

  g_array_sort_with_data (boxes, compare_reaches, &middle);
  for (guint i = MAX (boxes->len * 3 / 4, 1); i < boxes->len; i++) {
    float nearer = measure_reach (&g_array_index (boxes, CsAabb, i - 1), &middle);

    if (nearer > 0 && measure_reach (&g_array_index (boxes, CsAabb, i), &middle) > BACKDROP_RATIO * nearer)
      g_array_set_size (boxes, i);
  }
}

GArray *
cs_analysis_list_extents (const CsAnalysis *analysis)
{
  const CsScene *scene = analysis->scene;
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (CsAabb));

  for (guint i = 0; i < scene->actors.len + scene->n_scenery; i++) {
    Extents extents = i < scene->actors.len ? measure_actor (analysis, i)
                                            : measure_scenery (&scene->scenery[i - scene->actors.len]);

    g_array_append_vals (boxes, extents.boxes, extents.count);
  }
  if (boxes->len > 1 && cs_scene_has (scene, CS_TRAIT_WIREFRAMES) && !cs_scene_has (scene, CS_TRAIT_VOLUMES))
    drop_backdrops (boxes);
  if (boxes->len == 0)
    g_array_append_vals (boxes, &analysis->bounds, 1);
  return boxes;
}
