#include "collision/bsp/soup.h"

#include "collision/base/grow.h"

guint
cs_soup_add_material (CsSoup *soup, const char *texture, CsColor color)
{
  soup->materials = CS_GROW (soup->materials, soup->n_materials);
  soup->materials[soup->n_materials] = (CsMaterial){ g_strdup (texture), color };
  return soup->n_materials++;
}

guint
cs_soup_add_polygon (CsSoup *soup, const CsCorner *corners, guint count, guint material)
{
  soup->polygons = CS_GROW (soup->polygons, soup->n_polygons);
  soup->polygons[soup->n_polygons] = (CsPolygon){ soup->n_corners, count, material, 0 };
  for (guint i = 0; i < count; i++) {
    soup->corners = CS_GROW (soup->corners, soup->n_corners);
    soup->corners[soup->n_corners++] = corners[i];
  }
  return soup->n_polygons++;
}

gboolean
cs_material_is_clipper (const CsMaterial *material)
{
  return material->texture != NULL && g_ascii_strcasecmp (material->texture, "clipper") == 0;
}

void
cs_soup_add_mesh (CsSoup *soup, const CsMesh *mesh, const CsTransform *placement, CsPaint paint)
{
  gboolean mirrors = cs_transform_determinant (placement) < 0;

  for (guint n = 0; n < mesh->n_faces; n++) {
    const CsFace *face = &mesh->faces[n];
    CsColor color = cs_color_resolve (face->color, paint);
    CsCorner corners[3];

    if (soup->n_materials == 0 || soup->materials[soup->n_materials - 1].color != color)
      cs_soup_add_material (soup, NULL, color);
    for (int i = 0; i < 3; i++)
      corners[i] =
        (CsCorner){ .position = cs_transform_point (placement, face->points[mirrors ? 2 - i : i]) };
    cs_soup_add_polygon (soup, corners, 3, soup->n_materials - 1);
  }
}

void
cs_soup_triangulate (const CsSoup *soup, guint polygon, CsColor color, CsMesh *mesh)
{
  const CsCorner *corners = soup->corners + soup->polygons[polygon].first;

  for (guint i = 2; i < soup->polygons[polygon].count; i++) {
    cs_mesh_add_triangle (mesh, corners[0].position, corners[i - 1].position, corners[i].position);
    mesh->faces[mesh->n_faces - 1].color = color;
  }
}

/* In doubles, since floats would lose the normals of slivers. */
CsVec3
cs_corners_area (const CsCorner *corners, guint count)
{
  double sum[3] = { 0, 0, 0 };

  for (guint i = 2; i < count; i++) {
    double a[3], b[3];

    for (int k = 0; k < 3; k++) {
      a[k] = (double) cs_vec3_get (corners[i - 1].position, k) - cs_vec3_get (corners[0].position, k);
      b[k] = (double) cs_vec3_get (corners[i].position, k) - cs_vec3_get (corners[0].position, k);
    }
    for (int k = 0; k < 3; k++)
      sum[k] += (a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]) / 2;
  }
  return cs_vec3 ((float) sum[0], (float) sum[1], (float) sum[2]);
}

void
cs_soup_clear (CsSoup *soup)
{
  for (guint i = 0; i < soup->n_materials; i++)
    g_free (soup->materials[i].texture);
  g_free (soup->materials);
  g_free (soup->polygons);
  g_free (soup->corners);
  *soup = (CsSoup){ 0 };
}
