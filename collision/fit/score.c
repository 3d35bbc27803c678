#include "collision/fit/score.h"

#include "collision/fit/coverage.h"

/* A sample count that fitting does not use, so that a generated collider is not judged by the points it was
 * made for. */
#define N_SAMPLES 2999

#define MAX_SAMPLED_BOXES 400

/* How far off the surface the air is looked for. */
#define LIFT 0.05f

CsVec3
cs_box_probe (const CsBox *box, guint probe)
{
  CsTransform frame = cs_box_frame (box);
  guint corner = probe - 6;

  return cs_transform_point (
    &frame, probe < 6 ? cs_vec3_scale (cs_vec3_unit ((int) probe / 2), probe % 2 ? 1 : -1)
                      : cs_vec3 (corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
}

static gboolean
is_scored (const CsColliderDesc *desc, guint shape)
{
  return desc->shapes[shape].type == CS_SHAPE_BOX && cs_collider_desc_is_usable (desc, shape);
}

static gboolean
is_exposed (const CsShell *shell, const CsSample *sample)
{
  return cs_shell_is_outside (shell, cs_vec3_mul_add (sample->point, sample->normal, LIFT), CS_OPEN_AIR_RAYS,
                              CS_SKY_RAYS) ||
         cs_shell_is_outside (shell, cs_vec3_mul_add (sample->point, sample->normal, -LIFT), CS_OPEN_AIR_RAYS,
                              CS_SKY_RAYS);
}

static float
measure_reach (const CsMesh *mesh, const CsShell *shell, const CsColliderDesc *desc)
{
  g_autofree CsSample *samples = cs_mesh_sample (mesh, N_SAMPLES);
  CsSurfaceSamples exposed = { .samples = samples };
  g_auto (CsCoverage) coverage = { 0 };
  guint n_reached = 0;

  for (guint i = 0; i < N_SAMPLES; i++) {
    if (is_exposed (shell, &samples[i]))
      samples[exposed.n_samples++] = samples[i];
  }
  coverage = cs_coverage_new (&exposed, CS_FIT_REACH);
  for (guint i = 0; i < desc->n_shapes; i++) {
    CsBox box = desc->shapes[i].box;

    box.half_extents = cs_vec3_abs (box.half_extents);
    if (is_scored (desc, i))
      cs_coverage_change (&coverage, &box, 1);
  }
  for (guint i = 0; i < exposed.n_samples; i++)
    n_reached += coverage.counts[i] > 0;
  return (float) n_reached / (float) MAX (exposed.n_samples, 1);
}

CsFitScore
cs_fit_score (const CsMesh *mesh, const CsColliderDesc *desc, gboolean *in_air, const CsProgress *progress)
{
  g_auto (CsShell) shell = cs_shell_new (mesh);
  guint stride = in_air != NULL ? 1 : desc->n_shapes / MAX_SAMPLED_BOXES | 1;
  guint n_probes = 0, n_breaches = 0;
  CsFitScore score = { 0 };

  for (guint i = 0; i < desc->n_shapes && !cs_progress_is_cancelled (progress); i++) {
    guint before = n_breaches;

    score.n_boxes += is_scored (desc, i) != FALSE;
    for (guint probe = 0; probe < CS_N_PROBES && i % stride == 0 && is_scored (desc, i); probe++) {
      n_breaches += cs_shell_is_outside (&shell, cs_box_probe (&desc->shapes[i].box, probe), CS_OPEN_AIR_RAYS,
                                         CS_SKY_RAYS) != FALSE;
      n_probes++;
    }
    if (in_air != NULL)
      in_air[i] = n_breaches > before;
  }
  if (n_probes > 0 && shell.tree.n_nodes > 0)
    score.reach = measure_reach (mesh, &shell, desc);
  score.breach = (float) n_breaches / (float) MAX (n_probes, 1);
  return score;
}
