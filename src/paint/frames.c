#include "src/paint/frames.h"

#include "collision/shapes/shape-edit.h"

/* As a share of the grid's spacing. */
#define THINNEST_BOX 0.0025f

static CsTransform
thicken (CsBox box, float least)
{
  box.half_extents = cs_vec3 (box.half_extents.x != 0 ? box.half_extents.x : least,
                              box.half_extents.y != 0 ? box.half_extents.y : least,
                              box.half_extents.z != 0 ? box.half_extents.z : least);
  return cs_box_frame (&box);
}

CsTransform
cs_box_get_visible_frame (CsBox box, CsUnits units)
{
  return thicken (box, units.grid * THINNEST_BOX);
}

gboolean
cs_analysis_get_shape_frame (const CsAnalysis *analysis, guint actor, guint shape, CsTransform *frame)
{
  CsTransform placement;
  CsShape scaled = cs_actor_get_shape (cs_analysis_get_actor (analysis, actor), shape, &placement);
  float least =
    analysis->scene->caps.units.grid * (scaled.type == CS_SHAPE_BOX ? THINNEST_BOX : 10 * THINNEST_BOX);
  CsBox box = scaled.type == CS_SHAPE_BOX ? scaled.box : cs_shape_envelope (&scaled, least);

  if (scaled.type == CS_SHAPE_CONVEX && cs_shape_faults (&scaled) != CS_FAULT_NONE)
    return FALSE;
  if (scaled.type == CS_SHAPE_MESH && (cs_scene_world_get_collider (analysis->runtime, actor) == NULL ||
                                       cs_shape_faults (&scaled) != CS_FAULT_NONE))
    return FALSE;
  *frame = thicken (box, least);
  *frame = cs_transform_compose (&placement, frame);
  return cs_transform_is_finite (frame);
}

gboolean
cs_analysis_get_marker_frame (const CsAnalysis *analysis, guint actor, CsTransform *frame)
{
  const CsActor *owner = cs_analysis_get_actor (analysis, actor);
  float grid = analysis->scene->caps.units.grid;

  if (!cs_scene_has (analysis->scene, CS_TRAIT_MARKERS) ||
      cs_health_report_get (analysis->health, actor)->health < CS_HEALTH_INACTIVE)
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
