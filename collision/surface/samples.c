#include "collision/surface/samples.h"

#include "collision/surface/shell.h"

static double
face_area (const CsFace *face)
{
  float area = cs_vec3_length (cs_face_cross (face)) / 2;

  return isfinite (area) ? area : 0;
}

double
cs_mesh_area (const CsMesh *mesh)
{
  double area = 0;

  for (guint i = 0; i < mesh->n_faces; i++)
    area += face_area (&mesh->faces[i]);
  return area;
}

int
cs_face_apex (const CsFace *face)
{
  const CsVec3 *p = face->points;
  CsVec3 edges = { cs_vec3_distance (p[1], p[2]), cs_vec3_distance (p[2], p[0]),
                   cs_vec3_distance (p[0], p[1]) };

  return edges.x == cs_vec3_smallest (edges) ? 0 : edges.y <= edges.z ? 1 : 2;
}

/* The fractional part of @index times an irrational number, which never settles into a pattern. */
static double
scatter (guint index, double step)
{
  return index * step - floor (index * step);
}

CsSample *
cs_mesh_sample (const CsMesh *mesh, guint count)
{
  CsSample *samples = g_new0 (CsSample, count);
  double share = cs_mesh_area (mesh) / count, passed = 0;
  guint n = 0;

  for (guint i = 0; i < mesh->n_faces && n < count; i++) {
    const CsFace *face = &mesh->faces[i];
    double area = face_area (face);

    for (; n < count; n++) {
      double place = (n + 0.01 + 0.98 * scatter (n, G_SQRT2)) * share - passed;
      CsVec3 tip, base, across;
      int apex;

      if (place >= area)
        break;
      apex = cs_face_apex (face);
      tip = face->points[apex];
      base = face->points[(apex + 1) % 3];
      across = cs_vec3_sub (face->points[(apex + 2) % 3], base);
      base = cs_vec3_mul_add (base, across, (float) scatter (n, 0.6180339887498949));
      samples[n] =
        (CsSample){ cs_vec3_mul_add (tip, cs_vec3_sub (base, tip), sqrtf ((float) MAX (place / area, 0))),
                    cs_vec3_normalize (cs_face_cross (face)), i };
    }
    passed += area;
  }
  return samples;
}

CsVec3
cs_mesh_surface_centre (const CsMesh *mesh, double area)
{
  CsVec3 centre = { 0 };

  for (guint i = 0; i < mesh->n_faces; i++) {
    const CsVec3 *p = mesh->faces[i].points;
    double weight = cs_vec3_length (cs_face_cross (&mesh->faces[i])) / (6 * area);

    centre = cs_vec3_mul_add (centre, cs_vec3_add (cs_vec3_add (p[0], p[1]), p[2]), (float) weight);
  }
  return centre;
}
