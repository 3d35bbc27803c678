#include "src/render/stage.h"

#include "src/render/grid.h"

#include <string.h>

static const char *const mode_names[] = { "part", "collider", "overlay" };

const char *
cs_view_mode_name (CsViewMode mode)
{
  return mode_names[mode];
}

gboolean
cs_view_mode_parse (const char *name, CsViewMode *mode)
{
  for (guint i = 0; i < G_N_ELEMENTS (mode_names); i++) {
    if (strcmp (name, mode_names[i]) == 0) {
      *mode = (CsViewMode) i;
      return TRUE;
    }
  }
  return FALSE;
}

static CsAabb
measure (const CsScene *scene, const CsWorld *world)
{
  CsAabb total = cs_tree_bounds (&world->tree);

  for (guint i = 0; i < scene->n_actors; i++) {
    const CsActor *actor = &scene->actors[i];
    CsAabb bounds = scene->kind == CS_SCENE_PART || actor->mesh == NULL
                      ? cs_actor_bounds (actor)
                      : cs_aabb_transform (actor->mesh->bounds, &actor->transform);

    if (cs_aabb_is_finite (bounds))
      total = cs_aabb_union (total, bounds);
  }
  return cs_aabb_is_empty (total) ? cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (scene->units.grid))
                                  : total;
}

CsStage *
cs_stage_new (CsScene *scene, CsWork work)
{
  g_autoptr (CsStage) stage = g_atomic_rc_box_new0 (CsStage);

  stage->scene = scene;
  stage->world = cs_world_new (scene);
  cs_world_hydrate (stage->world, scene, work);
  stage->surfaces = cs_surface_table_new (scene, work);
  if (stage->surfaces == NULL)
    return NULL;
  stage->health = cs_health_check (scene, stage->world);
  stage->bounds = measure (scene, stage->world);
  return g_steal_pointer (&stage);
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
  cs_world_free (stage->world);
  cs_scene_free (stage->scene);
}

void
cs_stage_unref (CsStage *stage)
{
  g_atomic_rc_box_release_full (stage, clear_stage);
}

void
cs_stage_mark_stale (CsStage *stage, const char *path)
{
  const CsScene *scene = stage->scene;
  gboolean traced = FALSE;

  for (guint i = 0; i < scene->n_actors; i++)
    traced |= cs_actor_uses_file (&scene->actors[i], path);

  /* A subfile may be inside any of them. */
  for (guint i = 0; i < scene->n_actors; i++) {
    if (!traced || cs_actor_uses_file (&scene->actors[i], path))
      cs_world_mark_stale (stage->world, i);
  }
  cs_health_report_free (stage->health);
  stage->health = cs_health_check (scene, stage->world);
}

gboolean
cs_stage_get_box_frame (const CsStage *stage, guint actor, guint shape, CsTransform *frame)
{
  const CsActor *owner = &stage->scene->actors[actor];
  const CsShape *authored = &owner->collider->shapes[shape];
  float least = stage->scene->units.grid / 400;
  CsBox box;

  if (authored->type != CS_SHAPE_BOX)
    return FALSE;
  box = authored->box;
  box.half_extents = cs_vec3 (box.half_extents.x != 0 ? box.half_extents.x : least,
                              box.half_extents.y != 0 ? box.half_extents.y : least,
                              box.half_extents.z != 0 ? box.half_extents.z : least);
  *frame = cs_box_frame (&box);
  *frame = cs_transform_compose (&owner->transform, frame);
  return cs_transform_is_finite (frame);
}

static void
paint_collider (const CsStage *stage, guint actor, CsPicture *picture)
{
  const CsColliderDesc *desc = stage->scene->actors[actor].collider;
  CsTransform frame;

  for (guint i = 0; desc != NULL && i < desc->n_shapes; i++) {
    if (cs_stage_get_box_frame (stage, actor, i, &frame))
      cs_picture_add_box (picture, &frame, cs_health_color (stage->health->actors[actor].shapes[i]));
  }
}

CsPicture *
cs_stage_paint (const CsStage *stage, CsLook look)
{
  CsPicture *picture = cs_picture_new ();

  for (guint i = 0; i < stage->scene->n_actors; i++) {
    const CsActor *actor = &stage->scene->actors[i];

    if (look.mode != CS_VIEW_COLLIDER && actor->mesh != NULL)
      cs_picture_add_surface (picture, g_hash_table_lookup (stage->surfaces, actor->mesh),
                              actor->mesh->bounds, &actor->transform, actor->paint,
                              look.mode == CS_VIEW_OVERLAY);
    if (look.mode != CS_VIEW_PART)
      paint_collider (stage, i, picture);
  }
  if (look.grid)
    cs_grid_paint (picture, stage->bounds, stage->scene->units, look.theme);
  return picture;
}
