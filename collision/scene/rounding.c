#include "collision/scene/rounding.h"

static const float steps[CS_MAX_DECIMALS + 1] = { 1, 10, 100, 1000, 10000 };

/* As many as @v is written with, but at least @decimals. */
static int
count_decimals (CsVec3 v, int decimals)
{
  while (decimals < CS_MAX_DECIMALS &&
         cs_vec3_distance (v, cs_vec3_round (v, steps[decimals])) > 2e-7f * cs_vec3_length (v))
    decimals++;
  return decimals;
}

CsRounding
cs_rounding_refine (CsRounding rounding, const CsTransform *transform)
{
  rounding.place = count_decimals (transform->origin, rounding.place);
  for (int axis = 0; axis < 3; axis++)
    rounding.turn = count_decimals (transform->axes[axis], rounding.turn);
  return rounding;
}

float
cs_rounding_measure (int decimals)
{
  return sqrtf (3) / 2 / steps[decimals];
}
