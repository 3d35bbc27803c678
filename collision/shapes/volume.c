#include "collision/shapes/volume.h"

#include "collision/shapes/hull.h"
#include "collision/shapes/shape-edit.h"

#include <string.h>

/* A normal that was rounded to three decimals is off by up to 0.0009. */
#define NORMAL_TOLERANCE 0.002f

CsShape
cs_volume_new (void)
{
  return (CsShape){ .type = CS_SHAPE_CONVEX, .convex = { .limit = CS_AABB_EMPTY, .is_volume = TRUE } };
}

void
cs_volume_add_plane (CsConvex *volume, CsPlane plane, int surface)
{
  volume->planes = g_renew (CsPlane, volume->planes, volume->n_planes + 1);
  volume->surfaces = g_renew (int, volume->surfaces, volume->n_planes + 1);
  volume->planes[volume->n_planes] = plane;
  volume->surfaces[volume->n_planes++] = surface;
}

void
cs_volume_remove_plane (CsConvex *volume, guint index)
{
  guint n_after = --volume->n_planes - index;

  memmove (volume->planes + index, volume->planes + index + 1, n_after * sizeof *volume->planes);
  memmove (volume->surfaces + index, volume->surfaces + index + 1, n_after * sizeof *volume->surfaces);
}

static CsPlane
unit_plane (CsPlane plane)
{
  float length = cs_vec3_length (plane.normal);

  return (CsPlane){ cs_vec3_scale (plane.normal, 1 / length), plane.d / length };
}

CsShape
cs_volume_from_frame (const CsTransform *frame)
{
  CsShape volume = cs_volume_new ();

  for (int face = 0; face < 6; face++) {
    CsPlane side = { cs_vec3_scale (cs_vec3_unit (face / 2), face % 2 ? -1 : 1), -1 };

    cs_volume_add_plane (&volume.convex, unit_plane (cs_transform_plane (frame, side)), CS_SURFACE_HARD);
  }
  return volume;
}

void
cs_volume_adopt (CsShape *shape)
{
  CsBox envelope = cs_shape_envelope (shape, 1);
  CsTransform frame = cs_box_frame (&envelope);
  CsShape volume;

  if (cs_shape_is_volume (shape))
    return;
  volume = shape->type == CS_SHAPE_CONVEX ? cs_volume_new () : cs_volume_from_frame (&frame);
  for (guint i = 0; shape->type == CS_SHAPE_CONVEX && i < shape->convex.n_planes; i++)
    cs_volume_add_plane (&volume.convex, shape->convex.planes[i], CS_SURFACE_HARD);
  volume.line = shape->line;
  cs_shape_clear (shape);
  *shape = volume;
}

static CsHull *
hull_within (const CsConvex *volume, CsAabb limit)
{
  CsShape clipped = { .type = CS_SHAPE_CONVEX, .convex = *volume };

  clipped.convex.limit = limit;
  return cs_shape_faults (&clipped) == CS_FAULT_NONE ? cs_hull_new (&clipped.convex) : NULL;
}

static float
furthest_plane (const CsConvex *volume, CsVec3 point)
{
  float furthest = 0;

  for (guint i = 0; i < volume->n_planes; i++)
    furthest = fmaxf (furthest, fabsf (cs_plane_distance (unit_plane (volume->planes[i]), point)));
  return fminf (furthest, 1e9f);
}

void
cs_volume_update_hull (CsConvex *volume, CsAabb object)
{
  float size = fmaxf (2 * cs_vec3_largest (cs_aabb_half (object)), CS_LEAST_SIZE);
  float reach =
    fmaxf (fmaxf (CS_VOLUME_REACH, 100 * size), 4 * furthest_plane (volume, cs_aabb_center (object)));
  CsAabb far = cs_aabb_grow (object, reach), corners = CS_AABB_EMPTY;
  g_autoptr (CsHull) hull = hull_within (volume, far);

  volume->limit = CS_AABB_EMPTY;
  volume->reach = 0;
  if (hull == NULL)
    return;
  for (guint i = 0; i < hull->n_points; i++) {
    if (cs_aabb_protrusion (cs_aabb_grow (far, -reach / 1000), (CsAabb){ hull->points[i], hull->points[i] }) >
        0)
      volume->reach = reach;
    else
      corners = cs_aabb_add_point (corners, hull->points[i]);
  }
  if (volume->reach == 0) {
    volume->limit = cs_aabb_grow (corners, size / 1000);
    return;
  }

  /* An open volume is drawn until a little past its corners and its object, or further if it begins further
   * out. */
  for (int doublings = 0; cs_aabb_is_empty (volume->limit) && doublings < 32; doublings++) {
    CsAabb limit = cs_aabb_grow (cs_aabb_union (corners, object), ldexpf (size / 4, doublings));
    g_autoptr (CsHull) drawn = hull_within (volume, limit);

    if (drawn != NULL)
      volume->limit = limit;
  }
}

static void
negate (CsConvex *volume)
{
  for (guint i = 0; i < volume->n_planes; i++)
    volume->planes[i].d = -volume->planes[i].d;
  volume->negated = !volume->negated;
}

void
cs_volume_update_sign (CsConvex *volume, CsAabb object)
{
  cs_volume_update_hull (volume, object);
  if (!cs_aabb_is_empty (volume->limit))
    return;
  negate (volume);
  cs_volume_update_hull (volume, object);
  if (cs_aabb_is_empty (volume->limit))
    negate (volume);
}

static gboolean
has_unit_normal (CsPlane plane)
{
  return fabsf (cs_vec3_length (plane.normal) - 1) <= NORMAL_TOLERANCE;
}

guint
cs_volume_find_odd_normal (const CsConvex *volume)
{
  for (guint i = 0; i < volume->n_planes; i++) {
    if (!has_unit_normal (volume->planes[i]))
      return i;
  }
  return CS_NO_INDEX;
}

void
cs_volume_normalize (CsConvex *volume)
{
  for (guint i = 0; i < volume->n_planes; i++) {
    if (!has_unit_normal (volume->planes[i]) && isfinite (unit_plane (volume->planes[i]).d))
      volume->planes[i] = unit_plane (volume->planes[i]);
  }
}

CsPlane
cs_volume_suggest_plane (const CsConvex *volume, CsAabb object)
{
  g_autoptr (CsHull) hull = hull_within (volume, volume->limit);
  CsVec3 middle = cs_aabb_center (volume->limit), corner = middle, normal;

  if (hull == NULL)
    return (CsPlane){ { 0, 0, 1 }, -object.max.z };
  normal = hull->faces[hull->n_faces - 1].plane.normal;
  if (hull->faces[hull->n_faces - 1].index >= volume->n_planes)
    return (CsPlane){ normal, -fmaxf (cs_vec3_dot (normal, object.min), cs_vec3_dot (normal, object.max)) };
  for (guint i = 0; i < hull->n_points; i++) {
    if (cs_vec3_distance (hull->points[i], middle) >= cs_vec3_distance (corner, middle))
      corner = hull->points[i];
  }
  normal = cs_vec3_normalize (cs_vec3_sub (corner, middle));
  return (CsPlane){ normal, 0.2f * cs_vec3_distance (corner, middle) - cs_vec3_dot (normal, corner) };
}

CsVec3
cs_volume_face_center (const CsConvex *volume, guint plane)
{
  g_autoptr (CsHull) hull = hull_within (volume, volume->limit);
  CsVec3 middle = hull != NULL ? cs_aabb_center (volume->limit) : cs_vec3_splat (0);
  CsPlane unit = unit_plane (volume->planes[plane]);

  for (guint i = 0; hull != NULL && i < hull->n_faces; i++) {
    if (hull->faces[i].index == plane)
      return cs_hull_face_center (hull, &hull->faces[i]);
  }
  return cs_vec3_mul_add (middle, unit.normal, -cs_plane_distance (unit, middle));
}

gboolean
cs_volume_cast_ray (const CsConvex *volume, CsRay ray, float *distance, guint *plane)
{
  float enters = -INFINITY, leaves = INFINITY;

  for (guint i = 0; i < volume->n_planes + 6; i++) {
    CsPlane side = cs_convex_get_plane (volume, i);
    float height = cs_plane_distance (side, ray.origin), slope = cs_vec3_dot (side.normal, ray.direction);

    if (slope < 0 && -height / slope > enters) {
      enters = -height / slope;
      *plane = i < volume->n_planes ? i : CS_NO_INDEX;
    } else if (slope > 0) {
      leaves = fminf (leaves, -height / slope);
    } else if (slope == 0 && height > 0) {
      return FALSE;
    }
  }
  *distance = enters;
  return enters >= 0 && enters <= leaves;
}
