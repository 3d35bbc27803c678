#include "collision/analysis/analysis.h"

#include "collision/shapes/shape-edit.h"
#include "src/render/volume-marks.h"

#include <glib/gi18n-lib.h>

static void
add_extent (CsStage *stage, CsAabb bounds)
{
  if (cs_aabb_is_finite (bounds)) {
    g_array_append_val (stage->extents, bounds);
    stage->bounds = cs_aabb_union (stage->bounds, bounds);
  }
}

static void
measure (CsStage *stage)
{
  const CsScene *scene = stage->scene;

  g_clear_pointer (&stage->extents, g_array_unref);
  stage->extents = g_array_new (FALSE, FALSE, sizeof (CsAabb));
  stage->bounds = CS_AABB_EMPTY;
  for (guint i = 0; i < scene->n_actors; i++) {
    const CsActor *actor = &scene->actors[i];

    if (scene->kind == CS_SCENE_LEVEL && stage->health->actors[i].health >= CS_HEALTH_INACTIVE)
      add_extent (stage, cs_aabb_around (actor->transform.origin, cs_vec3_splat (scene->units.grid / 2)));

    /* A model's parts are not worth going through their shapes for, to find the invalid ones. */
    if (scene->kind != CS_SCENE_MODEL || actor->mesh == NULL)
      add_extent (stage, cs_actor_bounds (actor));
    else
      add_extent (stage, cs_aabb_union (stage->world->bounds[i],
                                        cs_aabb_transform (actor->mesh->bounds, &actor->transform)));
  }
  for (guint i = 0; i < scene->n_scenery; i++)
    add_extent (stage, cs_aabb_transform (scene->scenery[i].mesh->bounds, &scene->scenery[i].transform));
  if (stage->extents->len == 0)
    add_extent (stage, cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (scene->units.grid)));
}

static CsStage *
build (CsScene *scene, const CsStage *previous, CsWork work)
{
  g_autoptr (CsStage) stage = g_atomic_rc_box_new0 (CsStage);
  CsClashes *clashes;

  stage->scene = scene;
  stage->world = cs_world_new (scene);
  if (previous != NULL)
    cs_world_reuse (stage->world, previous->world);
  cs_world_hydrate (stage->world, work);
  clashes = cs_clashes_find (stage->world, 0, work);
  if (clashes == NULL)
    return NULL;
  stage->marks = cs_clash_marks_new (clashes, scene, stage->world, work.progress);
  if (clashes->overflowed && previous == NULL)
    cs_diagnostics_add (&scene->problems, CS_CODE_LIMIT_EXCEEDED, scene->file, 0,
                        _ ("More than %u pairs of parts overlap, which is the limit, so none is listed"),
                        CS_MAX_CLASHES);
  stage->surfaces = cs_surface_table_new (scene, previous != NULL ? previous->surfaces : NULL, work);
  if (stage->surfaces == NULL)
    return NULL;
  if (scene->object != NULL && scene->object->bsp != NULL)
    stage->depths = previous != NULL && previous->scene->object == scene->object
                      ? cs_surface_ref (previous->depths)
                      : cs_depth_surface_new (scene->object->bsp);
  stage->health = cs_health_check (scene, stage->world);
  measure (stage);
  return g_steal_pointer (&stage);
}

CsStage *
cs_stage_new (CsScene *scene, CsWork work)
{
  return build (scene, NULL, work);
}

CsStage *
cs_stage_new_after (const CsStage *previous, CsScene *scene)
{
  CsStage *stage = build (scene, previous, (CsWork){ 0 });

  if (previous->fit != NULL)
    stage->fit = cs_fit_map_ref (previous->fit);
  if (previous->world->changed_file != NULL)
    cs_stage_mark_stale (stage, previous->world->changed_file);
  return stage;
}

void
cs_stage_move (CsStage *stage, guint actor, const CsTransform *transform)
{
  stage->scene->actors[actor].transform = *transform;
  cs_world_move (stage->world, actor, transform);
  cs_clash_marks_update (stage->marks, stage->scene, stage->world, actor);
  measure (stage);
}

CsStage *
cs_stage_ref (CsStage *stage)
{
  return g_atomic_rc_box_acquire (stage);
}

static void
clear_stage (gpointer data)
{
  CsStage *stage = data;

  g_clear_pointer (&stage->surfaces, g_hash_table_unref);
  g_clear_pointer (&stage->health, cs_health_report_free);
  g_clear_pointer (&stage->marks, cs_clash_marks_free);
  g_clear_pointer (&stage->extents, g_array_unref);
  g_clear_pointer (&stage->fit, cs_fit_map_unref);
  g_clear_pointer (&stage->depths, cs_surface_unref);
  cs_world_free (stage->world);
  cs_scene_unref (stage->scene);
}

void
cs_stage_unref (CsStage *stage)
{
  g_atomic_rc_box_release_full (stage, clear_stage);
}

gboolean
cs_stage_can_show_fit (const CsStage *stage)
{
  return stage->scene->kind == CS_SCENE_PART && stage->scene->actors[0].mesh->n_faces > 0;
}

gboolean
cs_stage_has_current_fit (const CsStage *stage)
{
  return stage->fit != NULL && stage->fit->desc == stage->scene->actors[0].collider;
}

void
cs_stage_mark_stale (CsStage *stage, const char *path)
{
  const CsScene *scene = stage->scene;
  gboolean traced = scene->kind == CS_SCENE_LEVEL && !g_str_equal (path, scene->file);

  for (guint i = 0; i < scene->n_actors; i++)
    traced |= cs_actor_uses_file (&scene->actors[i], path);

  /* A subfile may be inside any of them. */
  for (guint i = 0; i < scene->n_actors; i++) {
    if (!traced || cs_actor_uses_file (&scene->actors[i], path))
      cs_world_mark_stale (stage->world, i, path);
  }
  cs_health_report_free (stage->health);
  stage->health = cs_health_check (scene, stage->world);
}

gboolean
cs_stage_get_shape_frame (const CsStage *stage, guint actor, guint shape, CsTransform *frame)
{
  CsTransform placement;
  CsShape scaled = cs_actor_get_shape (&stage->scene->actors[actor], shape, &placement);
  float least = stage->scene->units.grid / (scaled.type == CS_SHAPE_BOX ? 400 : 40);
  CsBox box = scaled.type == CS_SHAPE_BOX ? scaled.box : cs_shape_envelope (&scaled, least);

  if (scaled.type == CS_SHAPE_CONVEX && cs_shape_faults (&scaled) != CS_FAULT_NONE)
    return FALSE;
  if (scaled.type == CS_SHAPE_MESH &&
      (stage->world->placements[actor].collider == NULL || cs_shape_faults (&scaled) != CS_FAULT_NONE))
    return FALSE;
  box.half_extents = cs_vec3 (box.half_extents.x != 0 ? box.half_extents.x : least,
                              box.half_extents.y != 0 ? box.half_extents.y : least,
                              box.half_extents.z != 0 ? box.half_extents.z : least);

  *frame = cs_box_frame (&box);
  *frame = cs_transform_compose (&placement, frame);
  return cs_transform_is_finite (frame);
}

gboolean
cs_stage_get_marker_frame (const CsStage *stage, guint actor, CsTransform *frame)
{
  const CsActor *owner = &stage->scene->actors[actor];
  float grid = stage->scene->units.grid;

  if (stage->scene->kind != CS_SCENE_LEVEL || stage->health->actors[actor].health < CS_HEALTH_INACTIVE)
    return FALSE;
  for (guint i = 0; owner->collider != NULL && i < owner->collider->n_shapes; i++) {
    if (cs_collider_desc_is_usable (owner->collider, i) &&
        cs_stage_get_shape_frame (stage, actor, i, frame) && cs_transform_determinant (frame) != 0)
      return FALSE;
  }
  *frame =
    cs_aabb_frame (cs_aabb_around (owner->transform.origin,
                                   cs_vec3_splat (CLAMP (cs_vec3_largest (cs_aabb_half (stage->bounds)) / 24,
                                                         0.4f * grid, 2 * grid))),
                   &CS_TRANSFORM_IDENTITY);
  return cs_transform_is_finite (frame);
}
