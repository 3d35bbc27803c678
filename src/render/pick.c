#include "src/render/pick.h"

#include "collision/scene/level.h"
#include "collision/shapes/volume.h"

typedef struct {
  CsRay ray;
  float distance;
  CsSelection nearest;
} Pick;

static void
cut_ray (Pick *pick, CsPlane section)
{
  float height = cs_plane_distance (section, pick->ray.origin);
  float slope = cs_vec3_dot (section.normal, pick->ray.direction);

  if (height > 0 && slope < 0)
    pick->ray.origin = cs_ray_at (pick->ray, -height / slope);
  else if (height > 0)
    pick->distance = -1;
  else if (slope > 0)
    pick->distance = -height / slope;
}

static void
try_primitive (Pick *pick, const CsPrimitive *primitive, CsSelection selection)
{
  CsHit hit;

  if (cs_primitive_cast_ray (primitive, pick->ray, pick->distance, &hit)) {
    pick->distance = hit.distance;
    pick->nearest = selection;
  }
}

/* Invalid and disabled shapes are drawn but are in no runtime collider, and they are the ones that people
 * want to click. */
static void
pick_boxes (Pick *pick, const CsStage *stage, const CsLook *look)
{
  CsWorldHit hit;

  if (!look->isolating && cs_world_cast_ray (stage->world, pick->ray, pick->distance, &hit)) {
    pick->distance = hit.hit.distance;
    pick->nearest = (CsSelection){ hit.actor, hit.shape };
  }
  for (guint actor = 0; actor < stage->scene->n_actors; actor++) {
    const CsColliderDesc *desc = stage->scene->actors[actor].collider;
    const CsActorHealth *health = &stage->health->actors[actor];

    gboolean is_loose = look->isolating || stage->world->placements[actor].collider == NULL;

    if (!cs_look_shows (look, actor) || (!is_loose && health->health != CS_HEALTH_ERROR))
      continue;
    for (guint shape = 0; desc != NULL && shape < desc->n_shapes; shape++) {
      CsPrimitive box = { .type = CS_PRIMITIVE_BOX };

      if ((is_loose || health->shapes[shape] == CS_HEALTH_ERROR) &&
          cs_stage_get_shape_frame (stage, actor, shape, &box.frame))
        try_primitive (pick, &box, (CsSelection){ actor, shape });
    }
  }
}

static const CsConvex *
get_volume (const CsStage *stage, guint shape)
{
  const CsColliderDesc *desc = stage->scene->n_actors > 0 ? stage->scene->actors[0].collider : NULL;

  return desc != NULL && shape < desc->n_shapes && cs_shape_is_volume (&desc->shapes[shape])
           ? &desc->shapes[shape].convex
           : NULL;
}

/* An open volume goes on beyond what is drawn of it, so the world is not asked. */
static void
pick_volumes (Pick *pick, const CsStage *stage)
{
  const CsActor *actor = &stage->scene->actors[0];
  CsTransform inverse;
  CsRay ray;

  if (!cs_transform_invert (&actor->transform, &inverse))
    return;
  ray = (CsRay){ cs_transform_point (&inverse, pick->ray.origin),
                 cs_transform_vector (&inverse, pick->ray.direction) };
  for (guint shape = 0; shape < actor->collider->n_shapes; shape++) {
    float distance;

    if (cs_collider_desc_is_usable (actor->collider, shape) &&
        cs_volume_cast_ray (get_volume (stage, shape), ray, &distance, &(guint){ 0 }) &&
        distance < pick->distance) {
      pick->distance = distance;
      pick->nearest = (CsSelection){ 0, shape };
    }
  }
}

guint
cs_stage_pick_plane (const CsStage *stage, CsSelection picked, CsRay ray)
{
  const CsConvex *volume = picked.actor == 0 ? get_volume (stage, picked.shape) : NULL;
  guint plane = CS_NO_INDEX;

  return volume != NULL && cs_volume_cast_ray (volume, ray, &(float){ 0 }, &plane) ? plane : CS_NO_INDEX;
}

static void
pick_markers (Pick *pick, const CsStage *stage, const CsLook *look)
{
  for (guint actor = 0; actor < stage->scene->n_actors; actor++) {
    CsPrimitive box = { .type = CS_PRIMITIVE_BOX };

    if (cs_look_shows (look, actor) && cs_stage_get_marker_frame (stage, actor, &box.frame))
      try_primitive (pick, &box, (CsSelection){ actor, CS_NO_INDEX });
  }
}

static void
pick_mesh (Pick *pick, const CsActor *actor, guint index)
{
  const CsMesh *mesh = actor->mesh;
  CsAabb bounds = cs_aabb_transform (mesh->bounds, &actor->transform);
  CsPrimitive box = { .type = CS_PRIMITIVE_BOX,
                      .frame = cs_aabb_frame (cs_aabb_grow (bounds, 0.01f), &CS_TRANSFORM_IDENTITY) };
  CsHit hit;

  if (mesh->n_faces == 0 || !cs_primitive_cast_ray (&box, pick->ray, pick->distance, &hit))
    return;
  for (guint i = 0; i < mesh->n_faces; i++) {
    const CsVec3 *points = mesh->faces[i].points;
    CsPrimitive triangle = cs_primitive_triangle (points[0], points[1], points[2]);

    triangle = cs_primitive_place (&triangle, &actor->transform);
    try_primitive (pick, &triangle, (CsSelection){ index, CS_NO_INDEX });
  }
}

CsSelection
cs_stage_pick (const CsStage *stage, const CsLook *look, CsRay ray, const CsPlane *section)
{
  Pick pick = { ray, INFINITY, CS_SELECTION_NONE };

  if (section != NULL)
    cut_ray (&pick, *section);
  /* A marker shows through the shapes around it, so it comes before them. */
  if (look->mode != CS_VIEW_PART)
    pick_markers (&pick, stage, look);
  if (look->mode != CS_VIEW_PART && get_volume (stage, 0) != NULL)
    pick_volumes (&pick, stage);
  else if (look->mode != CS_VIEW_PART && pick.nearest.actor == CS_NO_INDEX)
    pick_boxes (&pick, stage, look);

  /* A part on its own needs no selecting. */
  if (pick.nearest.actor != CS_NO_INDEX || look->mode == CS_VIEW_COLLIDER ||
      stage->scene->kind == CS_SCENE_PART)
    return pick.nearest;
  for (guint i = 0; i < stage->scene->n_actors; i++) {
    if (stage->scene->actors[i].mesh != NULL && cs_look_shows (look, i))
      pick_mesh (&pick, &stage->scene->actors[i], i);
  }
  return pick.nearest;
}

gboolean
cs_stage_get_selection_frame (const CsStage *stage, CsSelection selection, CsTransform *frame)
{
  CsActor local;
  CsTransform placement;
  CsAabb bounds;

  if (selection.shape != CS_NO_INDEX)
    return cs_stage_get_shape_frame (stage, selection.actor, selection.shape, frame);
  if (selection.actor == CS_NO_INDEX || stage->scene->kind == CS_SCENE_PART)
    return FALSE;

  if (cs_stage_get_marker_frame (stage, selection.actor, frame))
    return TRUE;
  local = stage->scene->actors[selection.actor];
  placement = local.keeps_form ? local.pose.motion : local.transform;
  local.pose.motion = CS_TRANSFORM_IDENTITY;
  local.transform = local.keeps_form ? cs_pose_transform (&local.pose) : CS_TRANSFORM_IDENTITY;
  bounds = cs_actor_bounds (&local);
  if (cs_aabb_is_empty (bounds))
    bounds = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (stage->scene->units.grid / 4));
  *frame = cs_aabb_frame (cs_aabb_grow (bounds, stage->scene->units.grid / 400), &placement);
  return cs_transform_is_finite (frame);
}

CsAabb
cs_stage_selection_bounds (const CsStage *stage, CsSelection selection)
{
  CsTransform frame;
  CsVec3 half;

  if (!cs_stage_get_selection_frame (stage, selection, &frame))
    return stage->bounds;
  half = cs_transform_extent (&frame, cs_vec3_splat (1));
  return cs_aabb_grow (cs_aabb_around (frame.origin, half),
                       fmaxf (cs_vec3_largest (half) / 3, stage->scene->units.grid / 2));
}
