/* A part has no hand if some mirror, with any quarter turns, maps its surface onto itself. LDraw draws its
 * parts along the axes, so no other turns are tried. */
#include "collision/build/handedness.h"

#include "collision/base/hash.h"
#include "collision/surface/samples.h"
#include "collision/surface/search.h"

#define N_SAMPLES 400

/* This many may miss, for the faces that LDraw leaves inside a part and for a mould's small marks. */
#define MAX_MISSES 8

static gboolean
maps_onto_itself (const CsShell *shell, const CsSample *samples, const CsTransform *mirror, float play)
{
  CsVec3 centre = cs_aabb_center (shell->bounds);
  guint n_misses = 0;

  for (guint i = 0; i < N_SAMPLES && n_misses <= MAX_MISSES; i++) {
    CsVec3 image = cs_vec3_add (centre, cs_transform_vector (mirror, cs_vec3_sub (samples[i].point, centre)));
    CsVec3 normal = cs_transform_vector (mirror, samples[i].normal);

    n_misses += !(cs_shell_search ()->cast (
                    shell, (CsRay){ cs_vec3_mul_add (image, normal, -play), normal }) <= 2 * play);
  }
  return n_misses <= MAX_MISSES;
}

static gboolean
find_hand (const CsShell *shell, const CsMesh *mesh, float play)
{
  g_autofree CsSample *samples = cs_mesh_area (mesh) > 0 ? cs_mesh_sample (mesh, N_SAMPLES) : NULL;

  /* The six orders of the axes, each with the eight choices of signs. */
  for (int i = 0; i < 48 && samples != NULL; i++) {
    CsTransform mirror = CS_TRANSFORM_IDENTITY;

    for (int axis = 0; axis < 3; axis++)
      mirror.axes[axis] =
        cs_vec3_scale (cs_vec3_unit ((i / 16 + (i & 8 ? 2 : 1) * axis) % 3), i >> axis & 1 ? -1 : 1);
    if (cs_transform_determinant (&mirror) < 0 && maps_onto_itself (shell, samples, &mirror, play))
      return FALSE;
  }
  return samples != NULL;
}

gboolean
cs_part_type_has_hand (CsBuildCache *cache, const CsPartType *type, const CsMesh *mesh)
{
  guint64 key = cs_hash_bytes (type->hash, "hand", 4);
  const gboolean *known = cs_build_cache_look_up (cache, key).data;
  gboolean has_hand;

  if (known != NULL)
    return *known;
  has_hand = find_hand (&type->plastic.shell, mesh, cs_build_cache_get_rules (cache)->same_place);
  cs_build_cache_add (cache, key, (CsAnswerBytes){ &has_hand, sizeof has_hand });
  return has_hand;
}
