/* Whether a model stands: its mass, its balance, and the load on its studs. */
#pragma once

#include "collision/statics/structure.h"
#include "collision/verify/verdict.h"

/* The utilisations from which studs are a warning, and an error. */
#define CS_WEAK_UTILISATION 0.7f
#define CS_FAILING_UTILISATION 1.5f

#define CS_MAX_LOADS 32
#define CS_MAX_LOAD_GRAMS 1e5f

/* What a model has to bear, apart from itself. All zeros is nothing. */
typedef struct {
  CsVec3 down; /* Along an axis; zero for the usual way, along Y */
  guint n_loads;
  struct {
    guint actor; /* It rests at the centre of this part */
    float grams;
  } loads[CS_MAX_LOADS];
} CsLoading;

static inline CsVec3
cs_loading_get_down (const CsLoading *loading)
{
  return cs_vec3_length (loading->down) > 0 ? loading->down : cs_vec3_unit (1);
}

gboolean cs_loading_equal (const CsLoading *a, const CsLoading *b);

struct CsStatics {
  CsLoading loading;
  CsMass total;   /* Of the model's known parts, without the loads */
  CsMass *pieces; /* For each assembly */

  /* The load on the most loaded studs, as a share of what they hold. It is NaN if any part could not be
   * worked out. */
  float utilisation;
  gboolean is_bound;   /* The model is past the budget, so the true one may be higher */
  float *utilisations; /* For each actor; NaN where it is not known */
  CsVec3 weakest;      /* The joint that has it; NaN if there is none */
  GArray *footprint;   /* CsVec3: the corners of what the heaviest piece stands on, in their order */
};

/* cs_verify(), with the statics and their findings. */
CsVerdict *cs_verify_loaded (CsScene *scene, CsBuildCache *cache, const CsVerdict *earlier,
                             const CsLoading *loading, CsWork work);

/* Likewise, with nothing to bear but itself. It is a CsVerifyFunc. */
CsVerdict *cs_verify_standing (CsScene *scene, CsBuildCache *cache, const CsVerdict *earlier, CsWork work);

/* Translated sentences on the weight, and on the load on the studs. */
char *cs_statics_describe (const CsStatics *statics);
