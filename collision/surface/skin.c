#include "collision/surface/skin.h"

#include "collision/query/pair.h"

/* Rays start this far from their face, which is above the rounding in LDraw's files. */
#define OFFSET 0.015f

/* Directions for test rays. No two are parallel, and none is along an axis, where rays would run down the
 * edges of most parts. */
static const CsVec3 directions[] = {
  { 0.93f, 0.31f, 0.19f },   { -0.91f, 0.23f, -0.34f }, { 0.27f, 0.94f, -0.21f },
  { -0.17f, -0.92f, 0.35f }, { -0.29f, 0.22f, 0.93f },  { 0.33f, -0.26f, -0.91f },
};

CsCollider *
cs_skin_new (const CsMesh *mesh)
{
  g_autoptr (CsMesh) bare = cs_mesh_new ();
  CsCollider *skin;
  CsShape shape;

  bare->faces = g_memdup2 (mesh->faces, mesh->n_faces * sizeof (CsFace));
  bare->n_faces = mesh->n_faces;
  shape = cs_shape_mesh (&bare, 1);
  skin = cs_collider_new (&shape, 1, (CsShapeRules){ .allows_points = TRUE });
  cs_shape_clear (&shape);
  return skin;
}

gboolean
cs_mesh_has_two_sided (const CsMesh *mesh)
{
  for (guint i = 0; i < mesh->n_faces; i++) {
    if (mesh->faces[i].two_sided)
      return TRUE;
  }
  return FALSE;
}

/* For a face with no reliable winding, the outside is the side on which rays get further: even a cavity is
 * wider than a wall is thick. */
static gboolean
faces_inwards (const CsFace *face, const CsCollider *all)
{
  CsVec3 normal = cs_vec3_normalize (cs_face_cross (face));
  CsVec3 center =
    cs_vec3_scale (cs_vec3_add (cs_vec3_add (face->points[0], face->points[1]), face->points[2]), 1.0f / 3);
  float escaped = 10 * cs_vec3_length (cs_aabb_half (all->bounds)), balance = 0;

  for (guint i = 0; i < 2 * G_N_ELEMENTS (directions); i++) {
    CsVec3 side = cs_vec3_scale (normal, i % 2 ? 1 : -1);

    /* The middle may be covered, for instance by a stud, so the rays start towards each corner in turn. */
    CsVec3 start = cs_vec3_mul_add (center, cs_vec3_sub (face->points[i / 2 % 3], center), 0.7f);
    CsRay ray = { cs_vec3_mul_add (start, side, OFFSET), cs_vec3_mul_add (side, directions[i / 2], 0.95f) };
    CsHit hit = { .distance = escaped };

    cs_collider_cast_ray (all, &CS_TRANSFORM_IDENTITY, ray, INFINITY, &hit);
    balance += i % 2 ? hit.distance : -hit.distance;
  }
  return balance < 0;
}

GBytes *
cs_mesh_find_inward_faces (const CsMesh *mesh)
{
  g_autoptr (CsCollider) skin = cs_skin_new (mesh);
  gsize size = (mesh->n_faces + 7) / 8;
  guint8 *bits = g_malloc0 (size);

  for (guint i = 0; skin != NULL && i < mesh->n_faces; i++) {
    if (mesh->faces[i].two_sided && faces_inwards (&mesh->faces[i], skin))
      bits[i / 8] |= (guint8) (1u << i % 8);
  }
  return g_bytes_new_take (bits, size);
}
