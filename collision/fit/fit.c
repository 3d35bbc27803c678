/* A greedy set cover of the samples of the part's outer surface. Each round proposes boxes for the samples
 * that are not covered yet and takes the best of them. Boxes with the whole inset come first, and thinner
 * ones get what those cannot reach. */
#include "collision/fit/fit.h"

#include "collision/fit/candidate.h"
#include "collision/fit/finish.h"
#define N_ROUNDS 3

/* With no margin at all, rounding would put corners in the air. */
#define LEAST_INSET 0.05f

/* A candidate with this share of the least worth is kept, since improving it may make up the rest. */
#define HOPEFUL 0.6f

static const struct {
  const char *name;
  float sample_area;
  float reach; /* In multiples of the inset. A part's corner is 1.73 insets from its box, and an edge 1.41 */
  float share; /* The share of the part's outer surface that a box must add */
  float least; /* @least and @most clamp the area that a box must add, in square LDU */
  float most;
} details[CS_N_FIT_DETAILS] = {
  [CS_FIT_COARSE] = { "coarse", 8, 2.0f, 0.01f, 15, 120 },
  [CS_FIT_NORMAL] = { "normal", 5, 1.8f, 0.002f, 4, 40 },
  [CS_FIT_FINE] = { "fine", 2, 1.5f, 0.0004f, 2, 12 },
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
claim (Fit *fit, const CsBox *box, float reach)
{
  guint n_near = cs_coverage_gather (fit->coverage, box, reach);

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

    if (fit->coverage->counts[i] > 0 || fit->states[i] != SAMPLE_FREE ||
        !(may_be_thin || cs_fit_is_thick (&fit->context, outside->thickness[i])))
      continue;
    candidate = cs_candidate_propose (&fit->context, i, may_be_thin);
    if (candidate.worth > 0)
      claim (fit, &candidate.sprout.box, fit->coverage->reach);
    else
      claim (fit, (CsBox[]){ cs_shape_box (outside->samples[i].point, cs_vec3_splat (0)).box },
             fit->coverage->reach / 1.5f);
    fit->states[i] = SAMPLE_TRIED;
    if (candidate.worth >= HOPEFUL * fit->min_worth)
      pool_insert (fit, &candidate);
  }
}

/* Takes the best candidates from the pool, and returns how many. One that has lost half its worth to the
 * boxes taken before it is dropped, unless this is the last round: the next will propose one that suits what
 * is left. */
static guint
choose (Fit *fit, gboolean last)
{
  guint n_before = fit->boxes->len;

  while (fit->pool->len > 0 && !cs_progress_is_cancelled (fit->progress)) {
    CsCandidate best = g_array_index (fit->pool, CsCandidate, fit->pool->len - 1);
    float before = best.worth;

    g_array_set_size (fit->pool, fit->pool->len - 1);
    cs_candidate_weigh (&best, &fit->context);
    if (best.worth < HOPEFUL * fit->min_worth || (!last && best.worth < before / 2))
      continue;
    if (best.worth < before) {
      pool_insert (fit, &best);
      continue;
    }
    cs_candidate_improve (&best, &fit->context);
    if (best.worth < fit->min_worth)
      continue;
    cs_candidate_trim (&best, &fit->context);
    if (!cs_fit_retract_inside (&best.sprout.box, best.seed, fit->context.shell))
      continue;
    cs_candidate_weigh (&best, &fit->context);
    if (best.worth >= fit->min_worth) {
      cs_coverage_change (fit->coverage, &best.sprout.box, 1);
      g_array_append_val (fit->boxes, best.sprout.box);
    }
  }
  return fit->boxes->len - n_before;
}

static void
cover (Fit *fit, gboolean may_be_thin)
{
  for (guint i = 0; i < fit->coverage->outside->n_samples; i++)
    fit->states[i] = SAMPLE_FREE;
  for (int round = 1; round <= N_ROUNDS; round++) {
    propose (fit, may_be_thin);
    if (choose (fit, round == N_ROUNDS) == 0)
      break;
  }
}

CsColliderDesc *
cs_fit_boxes (const CsMesh *mesh, CsFitSettings settings, const CsProgress *progress)
{
  g_auto (CsShell) shell = cs_shell_new (mesh);
  g_auto (CsSurfaceSamples) outside =
    cs_surface_samples_find (mesh, &shell, details[settings.detail].sample_area, progress);
  g_auto (CsCoverage) coverage =
    cs_coverage_new (&outside, details[settings.detail].reach * MAX (settings.inset, CS_FIT_STUDIO_INSET));
  g_autofree SampleState *states = g_new (SampleState, outside.n_samples);
  g_autoptr (GArray) pool = g_array_new (FALSE, FALSE, sizeof (CsCandidate));
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (CsBox));
  float area = outside.sample_area * (float) outside.n_samples;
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

  cover (&fit, FALSE);
  cover (&fit, TRUE);
  if (cs_progress_is_cancelled (progress))
    return NULL;
  cs_fit_prune (boxes, &coverage, 0.8f * fit.min_worth, settings.max_boxes);

  desc = cs_collider_desc_new (NULL);
  desc->rules.signed_sizes = TRUE;
  desc->base.origin = CS_ORIGIN_GENERATED;
  for (guint i = 0; i < boxes->len; i++)
    cs_collider_desc_add (
      desc, (CsShape){ .type = CS_SHAPE_BOX, .box = cs_fit_round (&g_array_index (boxes, CsBox, i)) });
  return desc;
}
