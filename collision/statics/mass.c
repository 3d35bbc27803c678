/* Rays are sent through the part along each axis. They are in plastic between any two faces but a back and
 * the next front, which holds also where a stud stands on a face or a tube hangs from one. */
#include "collision/statics/mass.h"

#include "collision/base/hash.h"
#include "collision/surface/search.h"

/* ABS weighs 1.05 g a cubic centimetre. LDraw's walls are thicker than real ones, so this share of that gives
 * the published masses of plain bricks. */
#define GRAMS_PER_CUBIC_LDU (0.86f * 1.05f * 0.04f * 0.04f * 0.04f)

/* Two Fibonacci numbers, which make an even lattice of rays. */
#define N_RAYS 610
#define STRIDE 377

#define MAX_HITS 200
#define STEP 0.01f

/* Its mass is the length of the plastic. */
static CsMass
weigh_ray (const CsShell *shell, CsRay ray)
{
  CsMass mass = { 0 };
  gboolean is_in = FALSE;

  for (int i = 0; i < MAX_HITS; i++) {
    float signed_distance = cs_shell_search ()->cast_signed (shell, ray), distance = fabsf (signed_distance);

    if (!isfinite (distance))
      break;
    if (is_in || (i > 0 && signed_distance > 0))
      mass = cs_mass_add (mass, (CsMass){ distance + STEP, cs_ray_at (ray, distance / 2) });
    is_in = signed_distance < 0;
    ray.origin = cs_ray_at (ray, distance + STEP);
  }
  return mass;
}

static CsMass
weigh_along (const CsShell *shell, int axis)
{
  const int first = (axis + 1) % 3, second = (axis + 2) % 3;
  CsVec3 size = cs_vec3_scale (cs_aabb_half (shell->bounds), 2);
  CsMass mass = { 0 };

  for (int i = 0; i < N_RAYS; i++) {
    CsVec3 shares = cs_vec3_with (cs_vec3_with (cs_vec3_splat (0), first, ((float) i + 0.5f) / N_RAYS),
                                  second, ((float) (i * STRIDE % N_RAYS) + 0.5f) / N_RAYS);

    mass = cs_mass_add (
      mass,
      weigh_ray (shell, (CsRay){ cs_vec3_sub (cs_vec3_add (shell->bounds.min, cs_vec3_mul (size, shares)),
                                              cs_vec3_unit (axis)),
                                 cs_vec3_unit (axis) }));
  }
  mass.grams *= GRAMS_PER_CUBIC_LDU * cs_vec3_get (size, first) * cs_vec3_get (size, second) / N_RAYS;
  return mass;
}

/* A gap in the mesh misleads the rays of one axis, so the middle result counts. */
CsMass
cs_part_type_weigh (const CsPartType *type, CsBuildCache *cache)
{
  guint64 key = cs_hash_bytes (type->hash, "mass", 4);
  const CsMass *known = cs_build_cache_look_up (cache, key).data;
  CsMass mass = { 0 };
  float grams[3] = { 0 };

  if (known != NULL)
    return *known;
  for (int axis = 0; axis < 3 && !cs_plastic_is_empty (&type->plastic); axis++) {
    CsMass along = weigh_along (&type->plastic.shell, axis);

    mass = cs_mass_add (mass, along);
    grams[axis] = along.grams;
  }
  if (mass.grams > 0)
    mass.grams = fmaxf (fminf (grams[0], grams[1]), fminf (fmaxf (grams[0], grams[1]), grams[2]));
  else
    mass.centre = type->plastic.centre;
  cs_build_cache_add (cache, key, (CsAnswerBytes){ &mass, sizeof mass });
  return mass;
}
