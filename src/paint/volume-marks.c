#include "src/paint/volume-marks.h"

#include "collision/base/grow.h"
#include "collision/shapes/hull.h"

#define HATCH_LINES 12
#define OUTLINE 0x20242a48u

CsColor
cs_depth_color (float share)
{
  static const CsColor stops[] = { 0x2b5fd9, 0x35c4d0, 0xf2e24b, 0xf08a24, 0xd11f2d };
  float place = CLAMP (share, 0, 0.9999f) * (G_N_ELEMENTS (stops) - 1), t = place - floorf (place);
  CsColor color = 0;

  for (int shift = 16; shift >= 0; shift -= 8)
    color = (color | (CsColor) lrintf ((1 - t) * (float) (stops[(int) place] >> shift & 0xff) +
                                       t * (float) (stops[(int) place + 1] >> shift & 0xff)))
            << 8;
  return color | 0xff;
}

CsSurface *
cs_depth_surface_new (const CsBsp *bsp)
{
  g_autoptr (CsMesh) mesh = cs_mesh_new ();

  for (guint i = 0; i < bsp->soup.n_polygons; i++) {
    const CsPolygon *polygon = &bsp->soup.polygons[i];
    const CsCorner *corners = bsp->soup.corners + polygon->first;

    cs_soup_triangulate (
      &bsp->soup, i, cs_depth_color (((float) polygon->depth - 1) / (float) (MAX (bsp->depth, 2) - 1)), mesh);
    for (guint k = 0; k < polygon->count; k++)
      cs_mesh_add_edge (mesh, corners[k].position, corners[(k + 1) % polygon->count].position, OUTLINE);
  }
  return cs_surface_new (mesh);
}

void
cs_picture_add_clippers (CsPicture *picture, const CsSoup *soup, CsColor color)
{
  for (const CsPolygon *polygon = soup->polygons; polygon < soup->polygons + soup->n_polygons; polygon++) {
    const CsCorner *corners = soup->corners + polygon->first;

    for (guint k = 0; k < polygon->count && cs_material_is_clipper (&soup->materials[polygon->material]); k++)
      cs_picture_add_line (picture, corners[k].position, corners[(k + 1) % polygon->count].position, color);
  }
}

static void
hatch (CsPicture *picture, const CsVec3 *points, guint count, const CsTransform *placement, CsColor color)
{
  const CsVec3 across = { 1, 1, 1 };
  float low = INFINITY, high = -INFINITY;

  for (guint i = 0; i < count; i++) {
    low = fminf (low, cs_vec3_dot (points[i], across));
    high = fmaxf (high, cs_vec3_dot (points[i], across));
  }
  for (int line = 0; line < HATCH_LINES; line++) {
    CsPlane cut = { across, -low - (high - low) * ((float) line + 0.5f) / HATCH_LINES };
    CsVec3 ends[2];
    guint n_ends = 0;

    for (guint i = 0; i < count && n_ends < 2; i++) {
      CsVec3 a = points[i], b = points[(i + 1) % count];
      float from = cs_plane_distance (cut, a), to = cs_plane_distance (cut, b);

      if ((from < 0) != (to < 0))
        ends[n_ends++] =
          cs_transform_point (placement, cs_vec3_mul_add (a, cs_vec3_sub (b, a), from / (from - to)));
    }
    if (n_ends == 2)
      cs_picture_add_line (picture, ends[0], ends[1], color);
  }
}

void
cs_picture_add_open_sides (CsPicture *picture, const CsConvex *volume, const CsTransform *placement,
                           CsColor color)
{
  g_autoptr (CsHull) hull =
    volume->reach > 0 && !cs_aabb_is_empty (volume->limit) ? cs_hull_new (volume) : NULL;

  for (guint i = 0; hull != NULL && i < hull->n_faces; i++) {
    if (hull->faces[i].index >= volume->n_planes)
      hatch (picture, hull->points + hull->faces[i].first, hull->faces[i].count, placement, color);
  }
}

void
cs_picture_add_face (CsPicture *picture, const CsConvex *volume, guint plane, CsColor color)
{
  g_autoptr (CsHull) hull = cs_aabb_is_empty (volume->limit) ? NULL : cs_hull_new (volume);

  for (guint i = 0; hull != NULL && i < hull->n_faces; i++) {
    const CsHullFace *face = &hull->faces[i];
    const CsVec3 *p = hull->points + face->first;
    CsTransform lift = cs_transform_translation (
      cs_vec3_scale (face->plane.normal, cs_vec3_largest (cs_aabb_half (volume->limit)) / 150));
    g_autoptr (CsMesh) mesh = face->index == plane ? cs_mesh_new () : NULL;
    g_autoptr (CsSurface) surface = NULL;

    if (mesh == NULL)
      continue;
    for (guint k = 2; k < face->count; k++)
      cs_mesh_add_triangle (mesh, p[0], p[k - 1], p[k]);
    surface = cs_surface_new (mesh);
    cs_picture_add_surface (picture, surface, &lift, (CsPaint){ (color & ~0xffu) | 0x90, color }, FALSE);
    for (guint k = 0; k < face->count; k++)
      cs_picture_add_line (picture, p[k], p[(k + 1) % face->count], color);
  }
}
