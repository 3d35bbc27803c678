/* A camera that orbits a target. Positions on the screen run from -1 to 1, with Y up; @aspect is the view's
 * width over its height. */
#pragma once

#include "collision/math/aabb.h"

typedef enum {
  CS_VIEWPOINT_HOME,
  CS_VIEWPOINT_FRONT,
  CS_VIEWPOINT_BACK,
  CS_VIEWPOINT_LEFT,
  CS_VIEWPOINT_RIGHT,
  CS_VIEWPOINT_TOP,
  CS_VIEWPOINT_BOTTOM,
} CsViewpoint;

/* In perspective, what is nearer than this share of the distance may be cut away. */
#define CS_CAMERA_NEAREST 0.02f

typedef struct {
  CsVec3 up; /* The scene's up direction, along Y or Z */
  CsVec3 target;
  float distance;
  float yaw; /* In degrees, as is @pitch. With both at 0 it faces the front, with X to the right */
  float pitch;
  gboolean orthographic;
} CsCamera;

/* A camera at the home viewpoint, looking at the origin. */
CsCamera cs_camera_new (CsVec3 up);

/* The transform from the camera to the world. Its axes are right, up and back, and its origin is the eye. */
CsTransform cs_camera_pose (const CsCamera *camera);

/* Half the height of what is seen at the target's distance. */
float cs_camera_half_height (const CsCamera *camera);

/* World to clip space, column by column, with a depth range that just holds @bounds. */
void cs_camera_matrix (const CsCamera *camera, float aspect, CsAabb bounds, float matrix[16]);

/* The ray through a position on the screen, with a unit direction. It starts before all that is seen of
 * @bounds. */
CsRay cs_camera_ray (const CsCamera *camera, float aspect, CsAabb bounds, float x, float y);

void cs_camera_set_viewpoint (CsCamera *camera, CsViewpoint viewpoint);
void cs_camera_orbit (CsCamera *camera, float yaw, float pitch);

/* Drags the scene across the screen by @dx and @dy, in screen positions. */
void cs_camera_pan (CsCamera *camera, float aspect, float dx, float dy);

/* Multiplies the distance by @factor, and keeps what is at a position on the screen in its place. */
void cs_camera_zoom (CsCamera *camera, float aspect, float x, float y, float factor);

/* Keeps the direction, and fits @bounds into the view with a margin. */
void cs_camera_frame (CsCamera *camera, float aspect, CsAabb bounds);

/* Like cs_camera_frame() for many boxes, which fit more tightly than the one box around them all. */
void cs_camera_frame_all (CsCamera *camera, float aspect, const CsAabb *boxes, guint n_boxes);

/* The camera at @t, from 0 to 1, on the way between two. */
CsCamera cs_camera_blend (const CsCamera *from, const CsCamera *to, float t);
