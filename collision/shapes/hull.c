#include "collision/shapes/hull.h"

#include "collision/base/grow.h"

#include <string.h>

/* A face starts as a square far larger than the volume, so it is cut in double precision. */
typedef struct {
  double v[3];
} Point;

static double
distance_to (CsPlane plane, Point p)
{
  return plane.normal.x * p.v[0] + plane.normal.y * p.v[1] + plane.normal.z * p.v[2] + plane.d;
}

/* Sutherland and Hodgman's clipping. Returns the number of corners in @out, at most @n + 1. */
static guint
clip (const Point *in, guint n, CsPlane plane, double slack, Point *out)
{
  guint n_out = 0;

  for (guint i = 0; i < n; i++) {
    Point a = in[i], b = in[(i + 1) % n];
    double from = distance_to (plane, a), to = distance_to (plane, b);

    if (from <= slack && n_out <= n)
      out[n_out++] = a;
    if (((from > slack && to < -slack) || (from < -slack && to > slack)) && n_out <= n) {
      for (int k = 0; k < 3; k++)
        out[n_out].v[k] = a.v[k] + (b.v[k] - a.v[k]) * from / (from - to);
      n_out++;
    }
  }
  return n_out;
}

static void
make_square (CsPlane plane, CsVec3 center, double reach, Point square[4])
{
  CsVec3 u = cs_vec3_perpendicular (plane.normal);
  CsVec3 v = cs_vec3_cross (plane.normal, u);

  for (int i = 0; i < 4; i++) {
    double along_u = i == 0 || i == 3 ? -reach : reach, along_v = i < 2 ? -reach : reach;
    double height;

    for (int k = 0; k < 3; k++)
      square[i].v[k] = cs_vec3_get (center, k) + along_u * cs_vec3_get (u, k) + along_v * cs_vec3_get (v, k);
    height = distance_to (plane, square[i]);
    for (int k = 0; k < 3; k++)
      square[i].v[k] -= height * cs_vec3_get (plane.normal, k);
  }
}

static void
add_face (CsHull *hull, CsPlane plane, guint index, const Point *corners, guint n)
{
  hull->faces = CS_GROW (hull->faces, hull->n_faces);
  hull->faces[hull->n_faces++] = (CsHullFace){ plane, index, hull->n_points, n };
  for (guint i = 0; i < n; i++) {
    hull->points = CS_GROW (hull->points, hull->n_points);
    hull->points[hull->n_points++] =
      cs_vec3 ((float) corners[i].v[0], (float) corners[i].v[1], (float) corners[i].v[2]);
  }
}

CsPlane
cs_convex_get_plane (const CsConvex *convex, guint index)
{
  int side = (int) index - (int) convex->n_planes;

  if (side < 0)
    return (CsPlane){ cs_vec3_normalize (convex->planes[index].normal),
                      convex->planes[index].d / cs_vec3_length (convex->planes[index].normal) };
  return side % 2
           ? (CsPlane){ cs_vec3_neg (cs_vec3_unit (side / 2)), cs_vec3_get (convex->limit.min, side / 2) }
           : (CsPlane){ cs_vec3_unit (side / 2), -cs_vec3_get (convex->limit.max, side / 2) };
}

CsVec3
cs_hull_face_center (const CsHull *hull, const CsHullFace *face)
{
  CsVec3 sum = { 0, 0, 0 };

  for (guint i = 0; i < face->count; i++)
    sum = cs_vec3_mul_add (sum, hull->points[face->first + i], 1 / (float) face->count);
  return sum;
}

CsHull *
cs_hull_new (const CsConvex *convex)
{
  guint n_planes = convex->n_planes + 6;
  g_autofree CsPlane *planes = g_new (CsPlane, n_planes);
  g_autofree Point *polygon = g_new (Point, n_planes + 4);
  g_autofree Point *clipped = g_new (Point, n_planes + 4);
  g_autoptr (CsHull) hull = g_new0 (CsHull, 1);
  double reach = 2.0 * cs_vec3_length (cs_aabb_half (convex->limit));

  for (guint i = 0; i < n_planes; i++)
    planes[i] = cs_convex_get_plane (convex, i);

  for (guint i = 0; i < n_planes; i++) {
    guint n = 4;

    make_square (planes[i], cs_aabb_center (convex->limit), reach, polygon);
    for (guint j = 0; j < n_planes && n >= 3; j++) {
      if (j == i)
        continue;
      n = clip (polygon, n, planes[j], 1e-9 * reach, clipped);
      memcpy (polygon, clipped, n * sizeof *polygon);
    }
    if (n >= 3)
      add_face (hull, planes[i], i, polygon, n);
  }
  return hull->n_faces > 0 ? g_steal_pointer (&hull) : NULL;
}

void
cs_hull_free (CsHull *hull)
{
  g_free (hull->faces);
  g_free (hull->points);
  g_free (hull);
}
