/* A polygon soup: unconnected convex polygons with their materials, which a BSP tree sorts. */
#pragma once

#include "collision/shapes/mesh.h"

typedef struct {
  CsVec3 position;
  float u, v;
} CsCorner;

typedef struct {
  guint first; /* Index of its first corner in the soup. Corners run anticlockwise from the front */
  guint count;
  guint material;
  guint depth; /* In a BSP tree: the depth of its node */
} CsPolygon;

typedef struct {
  char *texture; /* Without folder or extension; may be NULL */
  CsColor color;
} CsMaterial;

/* Owns its arrays. Starts out as all zeros. */
typedef struct {
  CsCorner *corners;
  CsPolygon *polygons;
  CsMaterial *materials;
  guint n_corners;
  guint n_polygons;
  guint n_materials;
} CsSoup;

/* Each copies what it is given, and returns the new index. */
guint cs_soup_add_material (CsSoup *soup, const char *texture, CsColor color);
guint cs_soup_add_polygon (CsSoup *soup, const CsCorner *corners, guint count, guint material);

/* Whether the texture is named "clipper". Such a polygon is not drawn, and only gives a plane to split by. */
gboolean cs_material_is_clipper (const CsMaterial *material);

/* Adds the faces of @mesh, transformed by @placement. Those that inherit their colour take it from @paint. */
void cs_soup_add_mesh (CsSoup *soup, const CsMesh *mesh, const CsTransform *placement, CsPaint paint);

/* Adds one polygon to @mesh, as triangles of @color. */
void cs_soup_triangulate (const CsSoup *soup, guint polygon, CsColor color, CsMesh *mesh);

/* The normal of a polygon, as long as its area. */
CsVec3 cs_corners_area (const CsCorner *corners, guint count);

void cs_soup_clear (CsSoup *soup);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CsSoup, cs_soup_clear)
