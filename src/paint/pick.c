#include "src/paint/pick.h"

#include "collision/scene/level.h"
#include "collision/shapes/volume.h"
#include "src/paint/glyphs.h"

typedef struct {
  CsRay ray;
  float distance;
  CsElement nearest;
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
try_primitive (Pick *pick, const CsPrimitive *primitive, CsElement selection)
{
  CsHit hit;

  if (cs_primitive_cast_ray (primitive, pick->ray, pick->distance, &hit)) {
    pick->distance = hit.distance;
    pick->nearest = selection;
  }
}

static gboolean
may_meet (const Pick *pick, CsAabb bounds)
{
  CsPrimitive box = { .type = CS_PRIMITIVE_BOX,
                      .frame = cs_aabb_frame (cs_aabb_grow (bounds, 0.01f), &CS_TRANSFORM_IDENTITY) };
  CsHit hit;

  return !cs_aabb_is_empty (bounds) && cs_primitive_cast_ray (&box, pick->ray, pick->distance, &hit);
}

/* Invalid and disabled shapes are tested one by one: they are drawn but are in no runtime collider, and they
 * are the ones that people want to click. */
static void
pick_boxes (Pick *pick, const CsAnalysis *analysis, const CsViewOptions *view_options)
{
  gboolean shows_all = !view_options->is_exploded && !view_options->isolating && view_options->hidden == NULL;
  CsWorldHit hit;

  if (shows_all && cs_world_cast_ray (analysis->runtime->world, pick->ray, pick->distance, &hit)) {
    pick->distance = hit.hit.distance;
    pick->nearest = cs_element_for_shape (hit.item, hit.shape);
  }
  for (guint actor = 0; actor < analysis->scene->actors.len; actor++) {
    const CsColliderDesc *desc = cs_analysis_get_actor (analysis, actor)->collider;
    const CsActorHealth *health = cs_health_report_get (analysis->health, actor);

    gboolean is_loose =
      view_options->is_exploded ||
      (!shows_all && may_meet (pick, cs_world_get_item (analysis->runtime->world, actor)->bounds)) ||
      cs_scene_world_get_collider (analysis->runtime, actor) == NULL;

    if (!cs_view_options_show (view_options, actor) || (!is_loose && health->health != CS_HEALTH_ERROR))
      continue;
    for (guint shape = 0; desc != NULL && shape < desc->n_shapes; shape++) {
      CsPrimitive box = { .type = CS_PRIMITIVE_BOX };

      if ((is_loose || health->shapes[shape] == CS_HEALTH_ERROR) &&
          cs_analysis_get_shape_frame (analysis, actor, shape, &box.frame)) {
        cs_view_options_explode (view_options, analysis, &box.frame);
        try_primitive (pick, &box, cs_element_for_shape (actor, shape));
      }
    }
  }
}

static const CsConvex *
get_volume (const CsAnalysis *analysis, guint shape)
{
  const CsColliderDesc *desc =
    analysis->scene->actors.len > 0 ? cs_analysis_get_actor (analysis, 0)->collider : NULL;

  return desc != NULL && shape < desc->n_shapes && cs_shape_is_volume (&desc->shapes[shape])
           ? &desc->shapes[shape].convex
           : NULL;
}

/* An open volume goes on beyond what is drawn of it, so the drawn part is tested and not the runtime
 * collider. */
static void
pick_volumes (Pick *pick, const CsAnalysis *analysis)
{
  const CsActor *actor = cs_analysis_get_actor (analysis, 0);
  CsTransform inverse;
  CsRay ray;

  if (!cs_transform_invert (&actor->transform, &inverse))
    return;
  ray = (CsRay){ cs_transform_point (&inverse, pick->ray.origin),
                 cs_transform_vector (&inverse, pick->ray.direction) };
  for (guint shape = 0; shape < actor->collider->n_shapes; shape++) {
    float distance;

    if (cs_collider_desc_is_usable (actor->collider, shape) &&
        cs_volume_cast_ray (get_volume (analysis, shape), ray, &distance, &(guint){ 0 }) &&
        distance < pick->distance) {
      pick->distance = distance;
      pick->nearest = cs_element_for_shape (0, shape);
    }
  }
}

guint
cs_pick_plane (const CsAnalysis *analysis, CsElement picked, CsRay ray)
{
  const CsConvex *volume = picked.actor == 0 ? get_volume (analysis, cs_element_get_shape (picked)) : NULL;
  guint plane = CS_NO_INDEX;

  return volume != NULL && cs_volume_cast_ray (volume, ray, &(float){ 0 }, &plane) ? plane : CS_NO_INDEX;
}

static void
pick_markers (Pick *pick, const CsAnalysis *analysis, const CsViewOptions *view_options)
{
  for (guint actor = 0; actor < analysis->scene->actors.len; actor++) {
    CsPrimitive box = { .type = CS_PRIMITIVE_BOX };

    if (cs_view_options_show (view_options, actor) &&
        cs_analysis_get_marker_frame (analysis, actor, &box.frame))
      try_primitive (pick, &box, cs_element_for_actor (actor));
  }
}

static void
pick_mesh (Pick *pick, const CsActor *actor, guint index)
{
  const CsMesh *mesh = actor->mesh;
  if (mesh->n_faces == 0 || !may_meet (pick, cs_aabb_transform (mesh->bounds, &actor->transform)))
    return;
  for (guint i = 0; i < mesh->n_faces; i++) {
    const CsVec3 *points = mesh->faces[i].points;
    CsPrimitive triangle = cs_primitive_triangle (points[0], points[1], points[2]);

    triangle = cs_primitive_place (&triangle, &actor->transform);
    try_primitive (pick, &triangle, cs_element_for_actor (index));
  }
}

static void
pick_connectors (Pick *pick, const CsAnalysis *analysis, const CsViewOptions *view_options)
{
  for (guint i = 0; i < analysis->scene->actors.len; i++) {
    const CsActor *actor = cs_analysis_get_actor (analysis, i);

    if (actor->connectors == NULL || !cs_view_options_show (view_options, i) ||
        (actor->mesh->n_triangles > 0 &&
         !may_meet (pick, cs_aabb_grow (cs_aabb_transform (actor->mesh->bounds, &actor->transform), 20))))
      continue;
    for (guint k = 0; k < actor->connectors->len; k++) {
      CsConnector placed = cs_connector_placed (actor->connectors->items[k], &actor->transform);

      try_primitive (pick, &(CsPrimitive){ .type = CS_PRIMITIVE_BOX, .frame = cs_glyph_frame (&placed) },
                     cs_element_for_connector (i, k));
    }
  }
}

static void
pick_solids (Pick *pick, const CsAnalysis *analysis, const CsViewOptions *view_options)
{
  /* A marker shows through the shapes around it, so it comes before them. */
  if (view_options->mode != CS_VIEW_PART)
    pick_markers (pick, analysis, view_options);
  if (view_options->mode != CS_VIEW_PART && get_volume (analysis, 0) != NULL)
    pick_volumes (pick, analysis);
  else if (view_options->mode != CS_VIEW_PART && pick->nearest.actor == CS_NO_INDEX)
    pick_boxes (pick, analysis, view_options);

  /* A part on its own needs no selecting. */
  if (pick->nearest.actor != CS_NO_INDEX || view_options->mode == CS_VIEW_COLLIDER ||
      cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART))
    return;
  for (guint i = 0; i < analysis->scene->actors.len; i++) {
    if (cs_analysis_get_actor (analysis, i)->mesh != NULL && cs_view_options_show (view_options, i))
      pick_mesh (pick, cs_analysis_get_actor (analysis, i), i);
  }
}

CsElement
cs_pick_shape (const CsAnalysis *analysis, const CsViewOptions *view_options, CsRay ray)
{
  Pick pick = { ray, INFINITY, CS_ELEMENT_NONE };
  float farthest;

  if (view_options->has_section)
    cut_ray (&pick, view_options->section);
  farthest = pick.distance;
  pick_solids (&pick, analysis, view_options);
  if (cs_view_options_see_through (view_options, analysis->scene))
    pick.distance = farthest;
  if (view_options->connectors)
    pick_connectors (&pick, analysis, view_options);
  return pick.nearest;
}

gboolean
cs_analysis_get_selection_frame (const CsAnalysis *analysis, CsElement selection, CsTransform *frame)
{
  CsActor local;
  CsTransform placement;
  CsAabb bounds;

  if (cs_element_get_shape (selection) != CS_NO_INDEX)
    return cs_analysis_get_shape_frame (analysis, selection.actor, cs_element_get_shape (selection), frame);
  if (cs_element_get_connector (selection) != CS_NO_INDEX) {
    const CsActor *actor = cs_analysis_get_actor (analysis, selection.actor);
    CsConnector placed = cs_connector_placed (actor->connectors->items[selection.index], &actor->transform);

    *frame = cs_glyph_frame (&placed);
    return TRUE;
  }
  if (selection.actor == CS_NO_INDEX || cs_scene_has (analysis->scene, CS_TRAIT_SINGLE_PART))
    return FALSE;

  if (cs_analysis_get_marker_frame (analysis, selection.actor, frame))
    return TRUE;
  local = *cs_analysis_get_actor (analysis, selection.actor);
  placement = local.scaling != CS_SCALING_AFFINE ? local.world_pose.motion : local.transform;
  local.world_pose.motion = CS_TRANSFORM_IDENTITY;
  local.transform =
    local.scaling != CS_SCALING_AFFINE ? cs_pose_transform (&local.world_pose) : CS_TRANSFORM_IDENTITY;
  bounds = cs_actor_bounds (&local);
  if (cs_aabb_is_empty (bounds))
    bounds = cs_aabb_around (cs_vec3_splat (0), cs_vec3_splat (analysis->scene->caps.units.grid / 4));
  *frame = cs_aabb_frame (cs_aabb_grow (bounds, analysis->scene->caps.units.grid / 400), &placement);
  return cs_transform_is_finite (frame);
}

CsAabb
cs_analysis_selection_bounds (const CsAnalysis *analysis, CsElement selection)
{
  CsTransform frame;
  CsVec3 half;

  if (!cs_analysis_get_selection_frame (analysis, selection, &frame))
    return analysis->bounds;
  half = cs_transform_extent (&frame, cs_vec3_splat (1));
  return cs_aabb_grow (cs_aabb_around (frame.origin, half),
                       fmaxf (cs_vec3_largest (half) / 3, analysis->scene->caps.units.grid / 2));
}
