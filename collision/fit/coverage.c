#include "collision/fit/coverage.h"

CsCoverage
cs_coverage_new (const CsSurfaceSamples *outside, const CsSymmetry *symmetry, float reach, float depth)
{
  CsCoverage coverage = { outside,
                          symmetry,
                          reach,
                          depth,
                          g_new (CsVec3, outside->n_samples),
                          g_new0 (guint16, outside->n_samples),
                          { 0 },
                          g_new (guint, (gsize) outside->n_samples * symmetry->len),
                          g_new0 (guint8, outside->n_samples) };

  for (guint i = 0; i < outside->n_samples; i++)
    coverage.points[i] = cs_vec3_mul_add (outside->samples[i].point, outside->samples[i].normal,
                                          depth > 0 ? -MIN (depth, outside->thickness[i] / 2) : 0);
  cs_coverage_focus (&coverage);
  return coverage;
}

void
cs_coverage_clear (CsCoverage *coverage)
{
  g_free (coverage->points);
  g_free (coverage->counts);
  g_free (coverage->near);
  g_free (coverage->is_near);
  cs_tree_clear (&coverage->tree);
}

void
cs_coverage_focus (CsCoverage *coverage)
{
  const CsSurfaceSamples *outside = coverage->outside;
  g_autofree CsAabb *bounds = g_new (CsAabb, (gsize) outside->n_samples * coverage->symmetry->len);

  for (guint image = 0; image < coverage->symmetry->len; image++) {
    for (guint i = 0; i < outside->n_samples; i++) {
      CsVec3 point = cs_symmetry_map_point (coverage->symmetry, image, coverage->points[i]);

      bounds[image * outside->n_samples + i] =
        coverage->counts[i] == 0 ? (CsAabb){ point, point } : CS_AABB_EMPTY;
    }
  }
  cs_tree_clear (&coverage->tree);
  coverage->tree = cs_tree_build (bounds, outside->n_samples * coverage->symmetry->len);
}

guint
cs_coverage_gather (const CsCoverage *coverage, const CsBox *box, float reach)
{
  guint n_found = cs_shell_search ()->gather (&coverage->tree, box, reach, coverage->near), n_distinct = 0;

  if (coverage->symmetry->len == 1)
    return n_found;
  for (guint i = 0; i < n_found; i++) {
    guint sample = coverage->near[i] % coverage->outside->n_samples;

    coverage->near[n_distinct] = sample;
    n_distinct += !coverage->is_near[sample];
    coverage->is_near[sample] = TRUE;
  }
  for (guint i = 0; i < n_distinct; i++)
    coverage->is_near[coverage->near[i]] = FALSE;
  return n_distinct;
}

float
cs_coverage_area (const CsCoverage *coverage, const CsBox *box, guint count)
{
  guint n_near = cs_coverage_gather (coverage, box, coverage->reach), n = 0;

  for (guint i = 0; i < n_near; i++)
    n += coverage->counts[coverage->near[i]] == count;
  return (float) (n * coverage->symmetry->len) * coverage->outside->sample_area /
         (float) cs_symmetry_list_images (coverage->symmetry, box, NULL);
}

void
cs_coverage_change (CsCoverage *coverage, const CsBox *box, int change)
{
  guint n_near = cs_coverage_gather (coverage, box, coverage->reach);

  for (guint i = 0; i < n_near; i++)
    coverage->counts[coverage->near[i]] = (guint16) (coverage->counts[coverage->near[i]] + change);
}

CsAabb
cs_coverage_bound_gain (const CsCoverage *coverage, const CsBox *box)
{
  guint n_found = cs_shell_search ()->gather (&coverage->tree, box, coverage->reach, coverage->near);
  const CsTransform frame = cs_box_motion (box);
  CsAabb bounds = CS_AABB_EMPTY;

  for (guint i = 0; i < n_found; i++) {
    guint sample = coverage->near[i] % coverage->outside->n_samples;
    CsVec3 point = cs_symmetry_map_point (
      coverage->symmetry, coverage->near[i] / coverage->outside->n_samples, coverage->points[sample]);

    if (coverage->counts[sample] == 0)
      bounds = cs_aabb_add_point (bounds, cs_transform_transposed (&frame, cs_vec3_sub (point, box->center)));
  }
  return bounds;
}
