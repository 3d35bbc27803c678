#include "src/render/sight.h"

#include "collision/shapes/shape.h"

CsSight
cs_sight_new (const CsCamera *camera, float aspect, float tolerance, CsAabb focus)
{
  float half_height = cs_camera_half_height (camera);

  return (CsSight){ cs_camera_pose (camera),
                    camera->orthographic ? half_height : 0,
                    camera->orthographic ? 0 : half_height / camera->distance,
                    camera->orthographic ? -INFINITY : CS_CAMERA_NEAREST * camera->distance,
                    aspect,
                    tolerance,
                    focus };
}

CsSurface *
cs_sight_choose_surface (const CsSight *sight, CsSurface *surface, const CsTransform *placement)
{
  CsVec3 center =
    cs_vec3_sub (cs_transform_point (placement, cs_aabb_center (surface->bounds)), sight->pose.origin);
  CsVec3 seen = cs_transform_transposed (&sight->pose, center);
  float radius = cs_vec3_length (cs_transform_extent (placement, cs_aabb_half (surface->bounds)));
  float widest = cs_sight_half_height (sight, radius - seen.z);
  float scale = cs_vec3_largest (cs_ellipsoid_extent (placement));
  float allowed = 2 * sight->tolerance * cs_sight_half_height (sight, -seen.z) / scale;

  if (fabsf (seen.y) - radius > widest || fabsf (seen.x) - radius > widest * sight->aspect)
    return NULL;
  while (surface->coarser != NULL && surface->coarser->error <= allowed)
    surface = surface->coarser;
  return surface;
}

gboolean
cs_sight_hides_focus (const CsSight *sight, CsAabb bounds)
{
  CsVec3 start = cs_aabb_center (sight->focus), reach = cs_vec3_scale (cs_aabb_half (sight->focus), 0.7f);
  float enter = 0, leave = INFINITY;

  for (int axis = 0; axis < 3; axis++) {
    float speed = cs_vec3_get (sight->pose.axes[2], axis);
    float low = (cs_vec3_get (cs_vec3_sub (bounds.min, reach), axis) - cs_vec3_get (start, axis)) / speed;
    float high = (cs_vec3_get (cs_vec3_add (bounds.max, reach), axis) - cs_vec3_get (start, axis)) / speed;

    enter = fmaxf (enter, fminf (low, high));
    leave = fminf (leave, fmaxf (low, high));
  }
  return enter < leave;
}
