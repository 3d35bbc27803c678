#include "src/paint/handles.h"

/* Sizes in pixels. A knob stands off its face, so that the two of a thin box can be told apart. */
#define ARROW 85.0f
#define RING 70.0f
#define STALK 22.0f
#define GRIP 10.0f

/* An axis that points at the eye more nearly than this cannot be dragged along. */
#define END_ON 0.985f

static float
units_per_pixel (const CsHandles *handles, CsVec3 point)
{
  CsTransform pose = cs_camera_pose (&handles->camera);
  float depth = cs_vec3_dot (cs_vec3_sub (pose.origin, point), pose.axes[2]);

  return 2 * cs_camera_half_height (&handles->camera) / handles->size.y *
         (handles->camera.orthographic ? 1 : depth / handles->camera.distance);
}

static CsPixel
project (const CsHandles *handles, CsVec3 point)
{
  CsTransform pose = cs_camera_pose (&handles->camera);
  CsVec3 seen = cs_vec3_scale (cs_transform_transposed (&pose, cs_vec3_sub (point, pose.origin)),
                               1 / units_per_pixel (handles, point));

  return (CsPixel){ handles->size.x / 2 + seen.x, handles->size.y / 2 - seen.y };
}

static CsRay
ray_through (const CsHandles *handles, CsPixel pixel)
{
  return cs_camera_ray (&handles->camera, handles->size.x / handles->size.y, CS_AABB_EMPTY,
                        2 * pixel.x / handles->size.x - 1, 1 - 2 * pixel.y / handles->size.y);
}

/* Where an arrow or a stalk starts, and which way it points. */
static CsRay
line_of (const CsHandles *handles, int handle)
{
  const CsBox *box = &handles->box;
  CsVec3 outwards;

  if (handles->tool != CS_TOOL_RESIZE)
    return (CsRay){ box->center, box->axes[handle] };
  outwards = cs_vec3_scale (box->axes[handle / 2], handle % 2 ? 1 : -1);
  return (CsRay){ cs_vec3_mul_add (box->center, outwards, cs_vec3_get (box->half_extents, handle / 2)),
                  outwards };
}

static float
facing (const CsHandles *handles, CsRay line)
{
  return -cs_vec3_dot (ray_through (handles, project (handles, line.origin)).direction, line.direction);
}

guint
cs_handles_trace (const CsHandles *handles, int handle, CsPixel points[CS_MAX_HANDLE_POINTS])
{
  CsRay line = line_of (handles, handle);
  float scale = units_per_pixel (handles, line.origin);
  CsVec3 u = cs_vec3_scale (cs_vec3_perpendicular (line.direction), RING * scale),
         v = cs_vec3_cross (line.direction, u);

  if (!(scale > 0) || (handles->tool != CS_TOOL_ROTATE && fabsf (facing (handles, line)) > END_ON))
    return 0;
  if (handles->tool != CS_TOOL_ROTATE) {
    points[0] = project (handles, line.origin);
    points[1] = project (handles, cs_ray_at (line, (handles->tool == CS_TOOL_MOVE ? ARROW : STALK) * scale));
    return 2;
  }
  for (guint i = 0; i < CS_MAX_HANDLE_POINTS; i++) {
    float angle = 2 * (float) G_PI * (float) i / (CS_MAX_HANDLE_POINTS - 1);

    points[i] =
      project (handles, cs_vec3_mul_add (cs_vec3_mul_add (line.origin, u, cosf (angle)), v, sinf (angle)));
  }
  return CS_MAX_HANDLE_POINTS;
}

static float
distance_to_segment (CsPixel pointer, CsPixel a, CsPixel b)
{
  CsVec3 along = { b.x - a.x, b.y - a.y, 0 }, offset = { pointer.x - a.x, pointer.y - a.y, 0 };
  float share = cs_vec3_dot (offset, along) / MAX (cs_vec3_dot (along, along), 1e-6f);

  return cs_vec3_distance (offset, cs_vec3_scale (along, CLAMP (share, 0, 1)));
}

int
cs_handles_find (const CsHandles *handles, CsPixel pointer)
{
  float nearest = GRIP;
  int found = -1;

  for (int handle = 0; handle < cs_handles_count (handles); handle++) {
    CsPixel points[CS_MAX_HANDLE_POINTS];
    guint n_points = cs_handles_trace (handles, handle, points);

    for (guint i = 1; i < n_points; i++) {
      float distance =
        distance_to_segment (pointer, points[handles->tool == CS_TOOL_RESIZE ? i : i - 1], points[i]);

      if (distance < nearest) {
        nearest = distance;
        found = handle;
      }
    }
  }
  return found;
}

/* The point of @line that is nearest to the pointer's ray. */
static float
place_along (const CsHandles *handles, CsRay line, CsPixel pointer)
{
  CsRay ray = ray_through (handles, pointer);
  CsVec3 normal = cs_vec3_cross (ray.direction, cs_vec3_cross (line.direction, ray.direction));

  return cs_vec3_dot (cs_vec3_sub (ray.origin, line.origin), normal) / cs_vec3_dot (line.direction, normal);
}

/* A ring's angle is that of the pointer about the ring's centre on the screen, which works even when the ring
 * is seen edge on. */
float
cs_handles_measure (const CsHandles *handles, int handle, CsPixel from, CsPixel to)
{
  CsRay line = line_of (handles, handle);
  CsPixel middle = project (handles, line.origin);
  float turn;

  if (handles->tool != CS_TOOL_ROTATE)
    return place_along (handles, line, to) - place_along (handles, line, from);
  turn = atan2f (middle.y - to.y, to.x - middle.x) - atan2f (middle.y - from.y, from.x - middle.x);
  return remainderf (turn * 180 / (float) G_PI, 360) * copysignf (1, facing (handles, line));
}
