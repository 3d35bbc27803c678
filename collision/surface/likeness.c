#include "collision/surface/likeness.h"

#define MAX_SAMPLES 1024

static float
measure_to_side (CsVec3 point, CsVec3 from, CsVec3 to)
{
  CsVec3 along = cs_vec3_sub (to, from), offset = cs_vec3_sub (point, from);
  float share = cs_vec3_dot (offset, along) / fmaxf (cs_vec3_dot (along, along), G_MINFLOAT);

  return cs_vec3_distance (offset, cs_vec3_scale (along, CLAMP (share, 0, 1)));
}

static gboolean
is_near_face (CsVec3 point, const CsFace *face, float play)
{
  CsVec3 normal = cs_face_cross (face);
  gboolean is_over = cs_vec3_length (normal) > 0;

  if (fabsf (cs_vec3_dot (cs_vec3_sub (point, face->points[0]), normal)) > play * cs_vec3_length (normal))
    return FALSE;
  for (int i = 0; i < 3; i++) {
    CsVec3 from = face->points[i], to = face->points[(i + 1) % 3];

    if (measure_to_side (point, from, to) <= play)
      return TRUE;
    is_over &= cs_vec3_dot (cs_vec3_cross (cs_vec3_sub (to, from), cs_vec3_sub (point, from)), normal) >= 0;
  }
  return is_over;
}

static double
measure_share_near (const CsMesh *mesh, const CsMesh *other, float play)
{
  double area = 0, far = 0;
  guint last = 0; /* Faces that follow each other are mostly neighbours, so the search goes on from here */

  for (guint i = 0; i < mesh->n_faces; i += 1 + mesh->n_faces / MAX_SAMPLES) {
    const CsFace *face = &mesh->faces[i];
    CsVec3 middle =
      cs_vec3_scale (cs_vec3_add (cs_vec3_add (face->points[0], face->points[1]), face->points[2]), 1 / 3.0f);
    guint n_tried = 0;

    for (; n_tried < other->n_faces && !is_near_face (middle, &other->faces[last], play); n_tried++)
      last = (last + 1) % other->n_faces;
    area += cs_vec3_length (cs_face_cross (face));
    far += n_tried == other->n_faces ? cs_vec3_length (cs_face_cross (face)) : 0;
  }
  return area > 0 ? 1 - far / area : 1;
}

double
cs_mesh_measure_likeness (const CsMesh *a, const CsMesh *b, float play)
{
  return fmin (measure_share_near (a, b, play), measure_share_near (b, a, play));
}
