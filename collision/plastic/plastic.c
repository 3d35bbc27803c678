#include "collision/plastic/plastic.h"

#include "collision/surface/samples.h"

CsPlastic
cs_plastic_new (const CsMesh *mesh, const guint8 *inward)
{
  g_autofree CsFace *faces = g_memdup2 (mesh->faces, mesh->n_faces * sizeof (CsFace));
  double area = cs_mesh_area (mesh);

  for (guint i = 0; inward != NULL && i < mesh->n_faces; i++) {
    if (inward[i / 8] >> i % 8 & 1) {
      faces[i].points[1] = mesh->faces[i].points[2];
      faces[i].points[2] = mesh->faces[i].points[1];
    }
  }
  return (CsPlastic){
    .shell = cs_shell_new (&(CsMesh){ .faces = faces, .n_faces = mesh->n_faces }),
    .centre = area > 0 ? cs_mesh_surface_centre (mesh, area) : cs_vec3_splat (0),
  };
}

void
cs_plastic_clear (CsPlastic *plastic)
{
  cs_shell_clear (&plastic->shell);
}

gboolean
cs_plastic_pair_init (CsPlasticPair *pair, const CsPlastic *fixed, const CsTransform *fixed_place,
                      const CsPlastic *moving, const CsTransform *moving_place)
{
  CsTransform turn = *fixed_place, relative = *moving_place, to_fixed;

  /* The origins are subtracted first, so that two parts far from the model's origin lose no precision. */
  relative.origin = cs_vec3_sub (relative.origin, turn.origin);
  turn.origin = cs_vec3_splat (0);
  if (!cs_transform_invert (&turn, &to_fixed))
    return FALSE;
  *pair = (CsPlasticPair){ fixed, moving, .placement = cs_transform_compose (&to_fixed, &relative) };
  return cs_transform_invert (&pair->placement, &pair->inverse);
}

CsPlasticPair
cs_plastic_pair_moved (CsPlasticPair pair, CsVec3 offset)
{
  pair.placement.origin = cs_vec3_add (pair.placement.origin, offset);
  pair.inverse.origin = cs_vec3_sub (pair.inverse.origin, cs_transform_vector (&pair.inverse, offset));
  return pair;
}
