#include "src/render/camera.h"

/* The tangent of half the vertical field of view, 30 degrees. */
#define SPREAD 0.26795f

/* The share of the view that framed bounds fill. */
#define FILL 0.86f

#define MIN_DISTANCE 1e-3f
#define MAX_DISTANCE 1e12f

CsCamera
cs_camera_new (CsVec3 up)
{
  CsCamera camera = { .up = up, .distance = 100 };

  cs_camera_set_viewpoint (&camera, CS_VIEWPOINT_HOME);
  return camera;
}

void
cs_camera_set_viewpoint (CsCamera *camera, CsViewpoint viewpoint)
{
  static const float angles[][2] = {
    [CS_VIEWPOINT_HOME] = { 35, 25 },   [CS_VIEWPOINT_FRONT] = { 0, 0 },  [CS_VIEWPOINT_BACK] = { 180, 0 },
    [CS_VIEWPOINT_LEFT] = { -90, 0 },   [CS_VIEWPOINT_RIGHT] = { 90, 0 }, [CS_VIEWPOINT_TOP] = { 0, 90 },
    [CS_VIEWPOINT_BOTTOM] = { 0, -90 },
  };

  camera->yaw = angles[viewpoint][0];
  camera->pitch = angles[viewpoint][1];
}

CsTransform
cs_camera_pose (const CsCamera *camera)
{
  CsVec3 x = cs_vec3_unit (0);
  CsTransform level = { .axes = { x, camera->up, cs_vec3_cross (x, camera->up) } };
  CsTransform turn = cs_transform_rotation (cs_vec3_unit (1), camera->yaw);
  CsTransform tilt = cs_transform_rotation (x, -camera->pitch);
  CsTransform pose = cs_transform_compose (&turn, &tilt);

  pose = cs_transform_compose (&level, &pose);
  pose.origin = cs_vec3_mul_add (camera->target, pose.axes[2], camera->distance);
  return pose;
}

float
cs_camera_half_height (const CsCamera *camera)
{
  return camera->distance * SPREAD;
}

static void
depth_range (const CsCamera *camera, const CsTransform *pose, CsAabb bounds, float *near_depth,
             float *far_depth)
{
  gboolean empty = cs_aabb_is_empty (bounds);
  float middle = empty ? camera->distance
                       : cs_vec3_dot (cs_vec3_sub (pose->origin, cs_aabb_center (bounds)), pose->axes[2]);
  float reach = empty ? 0 : cs_vec3_dot (cs_aabb_half (bounds), cs_vec3_abs (pose->axes[2]));

  reach = 1.02f * reach + CS_CAMERA_NEAREST * camera->distance;
  *near_depth = middle - reach;
  *far_depth = middle + reach;
  if (!camera->orthographic) {
    *near_depth = fmaxf (*near_depth, 0.02f * camera->distance);
    *far_depth = fmaxf (*far_depth, 2 * *near_depth);
  }
}

/* Sets a row of @matrix to @factor times the coordinate along @axis from @eye, plus @offset. */
static void
set_row (float matrix[16], int row, CsVec3 axis, CsVec3 eye, float factor, float offset)
{
  for (int column = 0; column < 3; column++)
    matrix[4 * column + row] = factor * cs_vec3_get (axis, column);
  matrix[12 + row] = offset - factor * cs_vec3_dot (axis, eye);
}

void
cs_camera_matrix (const CsCamera *camera, float aspect, CsAabb bounds, float matrix[16])
{
  CsTransform pose = cs_camera_pose (camera);
  float scale = 1 / (camera->orthographic ? cs_camera_half_height (camera) : SPREAD);
  float n, f;

  depth_range (camera, &pose, bounds, &n, &f);
  set_row (matrix, 0, pose.axes[0], pose.origin, scale / aspect, 0);
  set_row (matrix, 1, pose.axes[1], pose.origin, scale, 0);
  if (camera->orthographic) {
    set_row (matrix, 2, pose.axes[2], pose.origin, 2 / (n - f), (n + f) / (n - f));
    set_row (matrix, 3, pose.axes[2], pose.origin, 0, 1);
  } else {
    set_row (matrix, 2, pose.axes[2], pose.origin, (n + f) / (n - f), 2 * n * f / (n - f));
    set_row (matrix, 3, pose.axes[2], pose.origin, -1, 0);
  }
}

/* From the target to the point at its depth that is seen at a position on the screen. */
static CsVec3
offset_at (const CsCamera *camera, float aspect, float x, float y)
{
  CsTransform pose = cs_camera_pose (camera);

  return cs_transform_vector (&pose,
                              cs_vec3_scale (cs_vec3 (x * aspect, y, 0), cs_camera_half_height (camera)));
}

CsRay
cs_camera_ray (const CsCamera *camera, float aspect, CsAabb bounds, float x, float y)
{
  CsTransform pose = cs_camera_pose (camera);
  CsVec3 offset = offset_at (camera, aspect, x, y);
  float n, f;

  depth_range (camera, &pose, bounds, &n, &f);
  if (camera->orthographic)
    return (CsRay){ cs_vec3_mul_add (cs_vec3_add (pose.origin, offset), pose.axes[2], -n),
                    cs_vec3_neg (pose.axes[2]) };
  offset = cs_vec3_mul_add (offset, pose.axes[2], -camera->distance);
  return (CsRay){ cs_vec3_mul_add (pose.origin, offset, n / camera->distance), cs_vec3_normalize (offset) };
}

void
cs_camera_orbit (CsCamera *camera, float yaw, float pitch)
{
  camera->yaw = remainderf (camera->yaw + yaw, 360);
  camera->pitch = CLAMP (camera->pitch + pitch, -90, 90);
}

void
cs_camera_pan (CsCamera *camera, float aspect, float dx, float dy)
{
  camera->target = cs_vec3_sub (camera->target, offset_at (camera, aspect, dx, dy));
}

void
cs_camera_zoom (CsCamera *camera, float aspect, float x, float y, float factor)
{
  float distance = CLAMP (camera->distance * factor, MIN_DISTANCE, MAX_DISTANCE);

  camera->target =
    cs_vec3_mul_add (camera->target, offset_at (camera, aspect, x, y), 1 - distance / camera->distance);
  camera->distance = distance;
}

void
cs_camera_frame (CsCamera *camera, float aspect, CsAabb bounds)
{
  CsTransform pose = cs_camera_pose (camera);
  CsVec3 half = cs_aabb_half (bounds);
  float distance = MIN_DISTANCE;

  if (!cs_aabb_is_finite (bounds))
    return;
  for (int i = 0; i < 8; i++) {
    CsVec3 corner = cs_vec3 (i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z);
    CsVec3 seen = cs_transform_transposed (&pose, corner);
    float needed = fmaxf (fabsf (seen.x) / aspect, fabsf (seen.y)) / (FILL * SPREAD);

    distance = fmaxf (distance, needed + (camera->orthographic ? 0 : seen.z));
  }
  camera->target = cs_aabb_center (bounds);
  camera->distance = fminf (distance, MAX_DISTANCE);
}

/* The greatest value of @direction . x within the boxes. */
static float
reach (const CsAabb *boxes, guint n_boxes, CsVec3 direction)
{
  float most = -INFINITY;

  for (guint i = 0; i < n_boxes; i++)
    most = fmaxf (most, cs_vec3_dot (cs_aabb_center (boxes[i]), direction) +
                          cs_vec3_dot (cs_aabb_half (boxes[i]), cs_vec3_abs (direction)));
  return most;
}

/* Each side plane of the view frustum is pushed in until it touches the boxes, and the eye goes where
 * opposite planes meet. */
void
cs_camera_frame_all (CsCamera *camera, float aspect, const CsAabb *boxes, guint n_boxes)
{
  CsTransform pose = cs_camera_pose (camera);
  CsVec3 back = pose.axes[2], lean = cs_vec3_scale (back, camera->orthographic ? 0 : 1);
  float depth = (reach (boxes, n_boxes, back) - reach (boxes, n_boxes, cs_vec3_neg (back))) / 2;
  float distance = MIN_DISTANCE, middle[2];

  if (n_boxes < 2) {
    cs_camera_frame (camera, aspect, n_boxes > 0 ? boxes[0] : CS_AABB_EMPTY);
    return;
  }
  for (int i = 0; i < 2; i++) {
    float slope = FILL * SPREAD * (i == 0 ? aspect : 1);
    float high = reach (boxes, n_boxes, cs_vec3_mul_add (lean, pose.axes[i], 1 / slope));
    float low = reach (boxes, n_boxes, cs_vec3_mul_add (lean, pose.axes[i], -1 / slope));

    middle[i] = slope * (high - low) / 2;
    distance = fmaxf (distance, (high + low) / 2 - (camera->orthographic ? 0 : depth));
  }
  camera->target = cs_transform_vector (&pose, cs_vec3 (middle[0], middle[1], depth));
  camera->distance = fminf (distance, MAX_DISTANCE);
}

CsCamera
cs_camera_blend (const CsCamera *from, const CsCamera *to, float t)
{
  CsCamera camera = *to;

  if (t >= 1)
    return camera;
  camera.target = cs_vec3_mul_add (from->target, cs_vec3_sub (to->target, from->target), t);
  camera.distance = from->distance + t * (to->distance - from->distance);
  camera.yaw = from->yaw + t * remainderf (to->yaw - from->yaw, 360);
  camera.pitch = from->pitch + t * (to->pitch - from->pitch);
  return camera;
}
