#include "collision/fit/trim.h"

#include "collision/fit/finish.h"
#include "collision/fit/fit.h"
#include "collision/fit/growth.h"

/* A box is grown from so many points along each axis of the old one. */
#define N_SEEDS 9

/* Cuts @box, which has the axes of @limit, down to what is within that. */
static void
keep_within (CsBox *box, const CsBox *limit)
{
  for (int face = 0; face < 6; face++) {
    float offset = cs_vec3_dot (cs_vec3_sub (box->center, limit->center), limit->axes[face / 2]);

    cs_box_move_face (box, face,
                      fminf (0, cs_vec3_get (limit->half_extents, face / 2) -
                                  cs_vec3_get (box->half_extents, face / 2) - (face % 2 ? offset : -offset)));
  }
}

static float
measure_volume (const CsBox *box)
{
  return cs_vec3_smallest (box->half_extents) > 0
           ? box->half_extents.x * box->half_extents.y * box->half_extents.z
           : 0;
}

static CsBox
find_largest (const CsBox *limit, const CsShell *shell, float margin)
{
  const CsTransform frame = cs_box_frame (limit);
  CsBox best = { 0 };

  for (int i = 0; i < N_SEEDS * N_SEEDS * N_SEEDS; i++) {
    const int steps[] = { i % N_SEEDS, i / N_SEEDS % N_SEEDS, i / N_SEEDS / N_SEEDS };
    CsVec3 place =
      cs_vec3_scale (cs_vec3 ((float) steps[0], (float) steps[1], (float) steps[2]), 2.0f / (N_SEEDS - 1));
    CsGrowingBox sprout = { *limit, cs_vec3_splat (margin) };
    CsVec3 seed;

    sprout.box.center =
      cs_transform_point (&frame, cs_vec3_scale (cs_vec3_sub (place, cs_vec3_splat (1)), 0.98f));
    sprout.box.half_extents = cs_vec3_splat (0.05f);
    if (cs_shell_is_outside (shell, sprout.box.center, 1, CS_SKY_RAYS) ||
        !cs_growing_box_depenetrate (&sprout, shell))
      continue;
    seed = sprout.box.center;
    cs_growing_box_grow (&sprout, shell, CS_FACES_ALL);
    keep_within (&sprout.box, limit);
    if (measure_volume (&sprout.box) > measure_volume (&best) &&
        cs_fit_retract_inside (&sprout.box, seed, shell))
      best = sprout.box;
  }
  return best;
}

gboolean
cs_fit_trim_box (CsBox *box, const CsMesh *mesh)
{
  g_auto (CsShell) shell = cs_shell_new (mesh);
  CsBox limit = *box;

  limit.half_extents = cs_vec3_abs (box->half_extents);
  for (int share = 1; share <= 4; share *= 2) {
    CsBox best = find_largest (&limit, &shell, CS_FIT_STUDIO_INSET / (float) share);

    if (cs_vec3_smallest (best.half_extents) > 0.05f) {
      *box = best;
      box->center = cs_vec3_round (best.center, 100);
      box->half_extents = cs_vec3_round (best.half_extents, 100);
      return TRUE;
    }
  }
  return FALSE;
}
