#include "collision/fit/coverage.h"

CsCoverage
cs_coverage_new (const CsSurfaceSamples *outside, float reach)
{
  CsCoverage coverage = {
    outside, reach, g_new0 (guint16, outside->n_samples), { 0 }, g_new (guint, outside->n_samples)
  };

  cs_coverage_focus (&coverage);
  return coverage;
}

void
cs_coverage_clear (CsCoverage *coverage)
{
  g_free (coverage->counts);
  g_free (coverage->near);
  cs_tree_clear (&coverage->tree);
}

void
cs_coverage_focus (CsCoverage *coverage)
{
  const CsSurfaceSamples *outside = coverage->outside;
  g_autofree CsAabb *bounds = g_new (CsAabb, outside->n_samples);

  for (guint i = 0; i < outside->n_samples; i++) {
    CsVec3 point = outside->samples[i].point;

    bounds[i] = coverage->counts[i] == 0 ? (CsAabb){ point, point } : CS_AABB_EMPTY;
  }
  cs_tree_clear (&coverage->tree);
  coverage->tree = cs_tree_build (bounds, outside->n_samples);
}

guint
cs_coverage_gather (const CsCoverage *coverage, const CsBox *box, float reach)
{
  return cs_fit_search ()->gather (&coverage->tree, box, reach, coverage->near);
}

float
cs_coverage_area (const CsCoverage *coverage, const CsBox *box, guint count)
{
  guint n_near = cs_coverage_gather (coverage, box, coverage->reach), n = 0;

  for (guint i = 0; i < n_near; i++)
    n += coverage->counts[coverage->near[i]] == count;
  return (float) n * coverage->outside->sample_area;
}

void
cs_coverage_change (CsCoverage *coverage, const CsBox *box, int change)
{
  guint n_near = cs_coverage_gather (coverage, box, coverage->reach);

  for (guint i = 0; i < n_near; i++)
    coverage->counts[coverage->near[i]] = (guint16) (coverage->counts[coverage->near[i]] + change);
}
