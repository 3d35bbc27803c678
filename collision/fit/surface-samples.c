#include "collision/fit/surface-samples.h"

#include "collision/base/index.h"
#include "collision/surface/search.h"

#define MIN_SAMPLES 1000
#define MAX_SAMPLES 400000

/* Rays start this far off their surface. That clears a print which is laid just above another face. */
#define LIFT 0.03f

typedef struct {
  const CsShell *shell;
  const CsShellSearch *search;
  /* The sky direction that escaped last. Successive samples are neighbours, so it often does again. */
  guint lucky;

  /* The last face on which a sample found no way out, and how many in a row did not. */
  guint hidden_face;
  guint n_hidden;
} Lookout;

static CsRay
ray_from (const CsSample *sample, CsVec3 direction)
{
  return (CsRay){ cs_vec3_mul_add (sample->point, sample->normal,
                                   copysignf (LIFT, cs_vec3_dot (direction, sample->normal))),
                  direction };
}

/* 1 if the air is in front of @sample, -1 if it is behind, and 0 if there is no way out. */
static float
find_air (Lookout *lookout, const CsSample *sample)
{
  guint n_hidden;

  if (lookout->search->escapes (lookout->shell, ray_from (sample, sample->normal)))
    return 1;
  n_hidden = sample->face == lookout->hidden_face ? lookout->n_hidden : 0;
  lookout->n_hidden = 0;
  for (guint i = 0; i < (n_hidden == 0 ? 24 : 4); i++) {
    guint index = (lookout->lucky + i + 4 * n_hidden) % CS_SKY_RAYS;
    CsVec3 direction = cs_sky_direction (index);

    if (lookout->search->escapes (lookout->shell, ray_from (sample, direction))) {
      lookout->lucky = index;
      return copysignf (1, cs_vec3_dot (direction, sample->normal));
    }
  }
  lookout->hidden_face = sample->face;
  lookout->n_hidden = n_hidden + 1;
  return 0;
}

CsSurfaceSamples
cs_surface_samples_find (const CsMesh *mesh, const CsShell *shell, const CsSymmetry *symmetry,
                         float sample_area, const CsProgress *progress)
{
  double area = cs_mesh_area (mesh);
  guint count = area > 0 ? (guint) CLAMP (area / sample_area, MIN_SAMPLES, MAX_SAMPLES) : 0;
  Lookout lookout = { shell, cs_shell_search (), 0, CS_NO_INDEX, 0 };
  CsSurfaceSamples outside = { 0 };

  if (count == 0)
    return outside;
  outside =
    (CsSurfaceSamples){ cs_mesh_sample (mesh, count), g_new (float, count), 0, (float) (area / count) };
  for (guint i = 0; i < count && !cs_progress_is_cancelled (progress); i++) {
    CsSample sample = outside.samples[i];
    float side = cs_symmetry_is_in_sector (symmetry, sample.point) ? find_air (&lookout, &sample) : 0,
          thickness;

    if (side == 0)
      continue;
    sample.normal = cs_vec3_scale (sample.normal, side);
    thickness = LIFT + lookout.search->cast (shell, ray_from (&sample, cs_vec3_neg (sample.normal)));
    if (isfinite (thickness)) {
      outside.thickness[outside.n_samples] = thickness;
      outside.samples[outside.n_samples++] = sample;
    }
  }
  return outside;
}

void
cs_surface_samples_clear (CsSurfaceSamples *outside)
{
  g_free (outside->samples);
  g_free (outside->thickness);
  *outside = (CsSurfaceSamples){ 0 };
}
