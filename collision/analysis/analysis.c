#include "collision/analysis/analysis.h"

#include "collision/shapes/shape-edit.h"
#include "src/render/volume-marks.h"

#include <glib/gi18n-lib.h>

static void
add_extent (CsAnalysis *analysis, CsAabb bounds)
{
  if (cs_aabb_is_finite (bounds)) {
    g_array_append_val (analysis->extents, bounds);
    analysis->bounds = cs_aabb_union (analysis->bounds, bounds);
  }
}

static void
measure (CsAnalysis *analysis)
{
  const CsScene *scene = analysis->scene;

  g_clear_pointer (&analysis->extents, g_array_unref);
  analysis->extents = g_array_new (FALSE, FALSE, sizeof (CsAabb));
  analysis->bounds = CS_AABB_EMPTY;
  for (guint i = 0; i < scene->n_actors; i++) {
    const CsActor *actor = &scene->actors[i];

    if (scene->kind == CS_SCENE_LEVEL && analysis->health->actors[i].health >= CS_HEALTH_INACTIVE)
      add_extent (analysis, cs_aabb_around (actor->transform.origin, cs_vec3_splat (scene->units.grid / 2)));

    /* A model's parts are not worth going through their shapes for, to find the invalid ones. */
    if (scene->kind != CS_SCENE_MODEL || actor->mesh == NULL)
      add_extent (analysis, cs_actor_bounds (actor));
    else
      add_extent (analysis, cs_aabb_union (analysis->world->bounds[i],
                                           cs_aabb_transform (actor->mesh->bounds, &actor->transform)));
  }
  for (guint i = 0; i < scene->n_scenery; i++)
    add_extent (analysis, cs_aabb_transform (scene->scenery[i].mesh->bounds, &scene->scenery[i].transform));
  if (analysis->extents->len == 0)
    add_extent (analysis, cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (scene->units.grid)));
}

static CsAnalysis *
build (CsScene *scene, const CsAnalysis *previous, CsWork work)
{
  g_autoptr (CsAnalysis) analysis = g_atomic_rc_box_new0 (CsAnalysis);
  CsClashes *clashes;

  analysis->scene = scene;
  analysis->world = cs_world_new (scene);
  if (previous != NULL)
    cs_world_reuse (analysis->world, previous->world);
  cs_world_hydrate (analysis->world, work);
  clashes = cs_clashes_find (analysis->world, 0, work);
  if (clashes == NULL)
    return NULL;
  analysis->marks = cs_clash_report_new (clashes, scene, analysis->world, work.progress);
  if (clashes->overflowed && previous == NULL)
    cs_diagnostics_add (&scene->problems, CS_CODE_LIMIT_EXCEEDED, scene->file, 0,
                        _ ("More than %u pairs of parts overlap, which is the limit, so none is listed"),
                        CS_MAX_CLASHES);
  analysis->surfaces = cs_surface_table_new (scene, previous != NULL ? previous->surfaces : NULL, work);
  if (analysis->surfaces == NULL)
    return NULL;
  if (scene->bsp_model != NULL && scene->bsp_model->bsp != NULL)
    analysis->depths = previous != NULL && previous->scene->bsp_model == scene->bsp_model
                         ? cs_surface_ref (previous->depths)
                         : cs_depth_surface_new (scene->bsp_model->bsp);
  analysis->health = cs_health_check (scene, analysis->world);
  measure (analysis);
  return g_steal_pointer (&analysis);
}

CsAnalysis *
cs_analysis_new (CsScene *scene, CsWork work)
{
  return build (scene, NULL, work);
}

CsAnalysis *
cs_analysis_new_after (const CsAnalysis *previous, CsScene *scene)
{
  CsAnalysis *analysis = build (scene, previous, (CsWork){ 0 });

  if (previous->fit != NULL)
    analysis->fit = cs_fit_map_ref (previous->fit);
  if (previous->world->changed_file != NULL)
    cs_analysis_mark_stale (analysis, previous->world->changed_file);
  return analysis;
}

void
cs_analysis_move (CsAnalysis *analysis, guint actor, const CsTransform *transform)
{
  analysis->scene->actors[actor].transform = *transform;
  cs_world_move (analysis->world, actor, transform);
  cs_clash_report_update (analysis->marks, analysis->scene, analysis->world, actor);
  measure (analysis);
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

  g_clear_pointer (&analysis->surfaces, g_hash_table_unref);
  g_clear_pointer (&analysis->health, cs_health_report_free);
  g_clear_pointer (&analysis->marks, cs_clash_report_free);
  g_clear_pointer (&analysis->extents, g_array_unref);
  g_clear_pointer (&analysis->fit, cs_fit_map_unref);
  g_clear_pointer (&analysis->depths, cs_surface_unref);
  cs_world_free (analysis->world);
  cs_scene_unref (analysis->scene);
}

void
cs_analysis_unref (CsAnalysis *analysis)
{
  g_atomic_rc_box_release_full (analysis, clear_analysis);
}

gboolean
cs_analysis_can_show_fit (const CsAnalysis *analysis)
{
  return analysis->scene->kind == CS_SCENE_PART && analysis->scene->actors[0].mesh->n_faces > 0;
}

gboolean
cs_analysis_has_current_fit (const CsAnalysis *analysis)
{
  return analysis->fit != NULL && analysis->fit->desc == analysis->scene->actors[0].collider;
}

void
cs_analysis_mark_stale (CsAnalysis *analysis, const char *path)
{
  const CsScene *scene = analysis->scene;
  gboolean traced = scene->kind == CS_SCENE_LEVEL && !g_str_equal (path, scene->file);

  for (guint i = 0; i < scene->n_actors; i++)
    traced |= cs_actor_uses_file (&scene->actors[i], path);

  /* A subfile may be inside any of them. */
  for (guint i = 0; i < scene->n_actors; i++) {
    if (!traced || cs_actor_uses_file (&scene->actors[i], path))
      cs_world_mark_stale (analysis->world, i, path);
  }
  cs_health_report_free (analysis->health);
  analysis->health = cs_health_check (scene, analysis->world);
}

gboolean
cs_analysis_get_shape_frame (const CsAnalysis *analysis, guint actor, guint shape, CsTransform *frame)
{
  CsTransform placement;
  CsShape scaled = cs_actor_get_shape (&analysis->scene->actors[actor], shape, &placement);
  float least = analysis->scene->units.grid / (scaled.type == CS_SHAPE_BOX ? 400 : 40);
  CsBox box = scaled.type == CS_SHAPE_BOX ? scaled.box : cs_shape_envelope (&scaled, least);

  if (scaled.type == CS_SHAPE_CONVEX && cs_shape_faults (&scaled) != CS_FAULT_NONE)
    return FALSE;
  if (scaled.type == CS_SHAPE_MESH &&
      (analysis->world->placements[actor].collider == NULL || cs_shape_faults (&scaled) != CS_FAULT_NONE))
    return FALSE;
  box.half_extents = cs_vec3 (box.half_extents.x != 0 ? box.half_extents.x : least,
                              box.half_extents.y != 0 ? box.half_extents.y : least,
                              box.half_extents.z != 0 ? box.half_extents.z : least);

  *frame = cs_box_frame (&box);
  *frame = cs_transform_compose (&placement, frame);
  return cs_transform_is_finite (frame);
}

gboolean
cs_analysis_get_marker_frame (const CsAnalysis *analysis, guint actor, CsTransform *frame)
{
  const CsActor *owner = &analysis->scene->actors[actor];
  float grid = analysis->scene->units.grid;

  if (analysis->scene->kind != CS_SCENE_LEVEL || analysis->health->actors[actor].health < CS_HEALTH_INACTIVE)
    return FALSE;
  for (guint i = 0; owner->collider != NULL && i < owner->collider->n_shapes; i++) {
    if (cs_collider_desc_is_usable (owner->collider, i) &&
        cs_analysis_get_shape_frame (analysis, actor, i, frame) && cs_transform_determinant (frame) != 0)
      return FALSE;
  }
  *frame = cs_aabb_frame (
    cs_aabb_around (
      owner->transform.origin,
      cs_vec3_splat (CLAMP (cs_vec3_largest (cs_aabb_half (analysis->bounds)) / 24, 0.4f * grid, 2 * grid))),
    &CS_TRANSFORM_IDENTITY);
  return cs_transform_is_finite (frame);
}
