/* A greedy set cover of the samples of one sector of the part's outer surface. Each round proposes boxes for
 * the samples that are not covered yet and takes the best of them. Boxes with the whole inset come first, and
 * thinner ones get what those cannot reach. */
#include "collision/fit/fit.h"

#include "collision/fit/arrange.h"
#include "collision/fit/candidate.h"
#include "collision/fit/finish.h"
#include "collision/fit/repeats.h"
#include "collision/fit/seams.h"

#define N_ROUNDS 2

/* With no margin at all, rounding would put corners in the air. */
#define LEAST_INSET 0.05f

/* A candidate with this share of the least worth is kept, since improving it may make up the rest. */
#define HOPEFUL 0.6f

/* A candidate with this multiple of the least worth does not wait for the end of the round. Its repeats then
 * save proposing boxes in their places. */
#define EAGER 4

#define CRUMB_RADIUS 7.0f

static const struct {
  const char *name;
  float sample_area;
  float reach; /* From a point in the wall, in insets. One at the wall's edge is 1 from its box, and one at a
                  corner 1.41 */
  float share; /* The share of the part's outer surface that a box must add */
  float least; /* @least and @most clamp the area that a box must add, in square LDU */
  float most;
} details[CS_N_FIT_DETAILS] = {
  [CS_FIT_COARSE] = { "coarse", 14, 1.5f, 0.01f, 15, 120 },
  [CS_FIT_NORMAL] = { "normal", 9, 1.15f, 0.0015f, 4, 50 },
  [CS_FIT_FINE] = { "fine", 3, 1.05f, 0.0004f, 2, 12 },
};

typedef enum {
  SAMPLE_FREE,
  SAMPLE_CLAIMED, /* A candidate of this round reaches it */
  SAMPLE_TRIED,   /* It has had a candidate of its own */
} SampleState;

typedef struct {
  CsFitContext context;
  CsCoverage *coverage;
  const CsProgress *progress;
  float min_worth;
  SampleState *states;
  GArray *pool; /* CsCandidate, the best last */
  GArray *boxes;
} Fit;

const char *
cs_fit_detail_name (CsFitDetail detail)
{
  return details[detail].name;
}

static void
claim (Fit *fit, const CsBox *box)
{
  guint n_near = cs_coverage_gather (fit->coverage, box, fit->coverage->reach);

  for (guint i = 0; i < n_near; i++)
    fit->states[fit->coverage->near[i]] = MAX (fit->states[fit->coverage->near[i]], SAMPLE_CLAIMED);
}

static void
pool_insert (Fit *fit, const CsCandidate *candidate)
{
  guint low = 0, high = fit->pool->len;

  while (low < high) {
    guint middle = (low + high) / 2;

    if (g_array_index (fit->pool, CsCandidate, middle).worth <= candidate->worth)
      low = middle + 1;
    else
      high = middle;
  }
  g_array_insert_vals (fit->pool, low, candidate, 1);
}

/* Adds @candidate and its repeats, if it is still worth it once it has been improved and checked. */
static void
take (Fit *fit, CsCandidate candidate)
{
  cs_candidate_improve (&candidate, &fit->context);
  if (candidate.worth < fit->min_worth)
    return;
  cs_candidate_trim (&candidate, &fit->context);
  if (!cs_fit_retract_inside (&candidate.sprout.box, candidate.seed, fit->context.shell))
    return;
  cs_candidate_weigh (&candidate, &fit->context);
  if (candidate.worth < fit->min_worth)
    return;
  cs_coverage_change (fit->coverage, &candidate.sprout.box, 1);
  g_array_append_val (fit->boxes, candidate.sprout.box);
  cs_fit_add_repeats (&fit->context, fit->coverage, &candidate, fit->boxes);
}

/* Takes the best candidates from the pool. One that has lost half its worth to the boxes taken before it is
 * dropped, unless this is the last round: the next will propose one that suits what is left. */
static void
choose (Fit *fit, gboolean last)
{
  while (fit->pool->len > 0 && !cs_progress_is_cancelled (fit->progress)) {
    CsCandidate best = g_array_index (fit->pool, CsCandidate, fit->pool->len - 1);
    float before = best.worth;

    g_array_set_size (fit->pool, fit->pool->len - 1);
    cs_candidate_weigh (&best, &fit->context);
    if (best.worth < HOPEFUL * fit->min_worth || (!last && best.worth < before / 2))
      continue;
    if (best.worth < before)
      pool_insert (fit, &best);
    else
      take (fit, best);
  }
}

/* Whether so little is left uncovered round @spot that no box there could be worth having. */
static gboolean
is_crumb (const Fit *fit, const CsBox *spot)
{
  return (float) cs_coverage_gather (fit->coverage, spot, CRUMB_RADIUS) *
           fit->coverage->outside->sample_area <
         0.8f * fit->min_worth;
}

static void
propose (Fit *fit, gboolean may_be_thin)
{
  const CsSurfaceSamples *outside = fit->coverage->outside;
  guint n = outside->n_samples;

  cs_coverage_focus (fit->coverage);
  for (guint i = 0; i < n; i++)
    fit->states[i] = fit->states[i] == SAMPLE_TRIED ? SAMPLE_TRIED : SAMPLE_FREE;

  /* A prime stride visits every sample, and spreads the first ones over the whole part. */
  for (guint64 step = 0; step < n && !cs_progress_is_cancelled (fit->progress); step++) {
    guint i = (guint) (step * 2654435761u % n);
    CsCandidate candidate;
    CsBox spot;

    if (fit->coverage->counts[i] > 0 || fit->states[i] != SAMPLE_FREE ||
        !(may_be_thin || cs_fit_is_thick (&fit->context, i)))
      continue;
    spot = cs_shape_box (fit->coverage->points[i], cs_vec3_splat (0)).box;
    if (fit->boxes->len > 0 && is_crumb (fit, &spot))
      continue;
    candidate = cs_candidate_propose (&fit->context, i, may_be_thin);
    claim (fit, candidate.worth > 0 ? &candidate.sprout.box : &spot);
    fit->states[i] = SAMPLE_TRIED;
    if (candidate.worth > EAGER * fit->min_worth && fit->boxes->len > 0)
      take (fit, candidate);
    else if (candidate.worth >= HOPEFUL * fit->min_worth)
      pool_insert (fit, &candidate);
  }
}

static void
cover (Fit *fit, gboolean may_be_thin)
{
  for (guint i = 0; i < fit->coverage->outside->n_samples; i++)
    fit->states[i] = SAMPLE_FREE;
  for (int round = 1; round <= N_ROUNDS; round++) {
    guint n_before = fit->boxes->len;

    propose (fit, may_be_thin);
    choose (fit, round == N_ROUNDS);
    if (fit->boxes->len == n_before)
      break;
  }
}

static void
find_boxes (Fit *fit)
{
  cs_fit_add_studs (&fit->context, fit->coverage, fit->boxes);
  cover (fit, FALSE);
  cover (fit, TRUE);
  if (cs_progress_is_cancelled (fit->progress))
    return;
  cs_fit_close_seams (fit->boxes, fit->context.shell, fit->coverage->symmetry, fit->context.inset);
  cs_fit_prune (fit->boxes, fit->coverage, 0.8f * fit->min_worth);
}

CsColliderDesc *
cs_fit_boxes (const CsMesh *mesh, CsFitSettings settings, const CsProgress *progress)
{
  const float depth = MAX (settings.inset, CS_FIT_STUDIO_INSET);
  g_auto (CsShell) shell = cs_shell_new (mesh);
  const CsSymmetry symmetry = cs_symmetry_find (mesh, &shell);
  g_auto (CsSurfaceSamples) outside =
    cs_surface_samples_find (mesh, &shell, &symmetry, details[settings.detail].sample_area, progress);
  g_auto (CsCoverage) coverage =
    cs_coverage_new (&outside, &symmetry, details[settings.detail].reach * depth, depth);
  g_autofree SampleState *states = g_new (SampleState, outside.n_samples);
  g_autoptr (GArray) pool = g_array_new (FALSE, FALSE, sizeof (CsCandidate));
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (CsBox));
  float area = outside.sample_area * (float) (outside.n_samples * symmetry.len);
  float min_worth = CLAMP (details[settings.detail].share * area, details[settings.detail].least,
                           details[settings.detail].most);
  Fit fit = { { mesh, &shell, &coverage, MAX (settings.inset, LEAST_INSET) },
              &coverage,
              progress,
              MIN (min_worth, area / 20),
              states,
              pool,
              boxes };
  CsColliderDesc *desc;

  find_boxes (&fit);

  /* A wire or a thin skin has room for nothing but splinters and foils. */
  if (boxes->len == 0) {
    fit.min_worth /= 10;
    find_boxes (&fit);
  }
  if (cs_progress_is_cancelled (progress))
    return NULL;
  if (settings.max_boxes > 0)
    cs_fit_put_best_first (boxes, &coverage, settings.max_boxes);
  cs_fit_arrange (boxes, &symmetry, settings.max_boxes);

  desc = cs_collider_desc_new (NULL);
  desc->rules.signed_sizes = TRUE;
  desc->base.origin = CS_ORIGIN_GENERATED;
  for (guint i = 0; i < boxes->len; i++)
    cs_collider_desc_add (desc, (CsShape){ .type = CS_SHAPE_BOX, .box = g_array_index (boxes, CsBox, i) });
  return desc;
}
