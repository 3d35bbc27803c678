#include "src/paint/stress.h"

#include <glib/gi18n-lib.h>

#define WEAKEST_COLOR 0xc01c28ffu
#define BALANCE_COLOR 0x9141acffu
#define MARK_SIZE 6.0f

static const struct {
  float below;
  CsColor color;
  const char *label;
} bands[CS_N_STRESS_BANDS] = {
  { 0.25f, 0x99c1f1ffu, N_ ("Under a quarter of what its studs hold") },
  { CS_WEAK_UTILISATION, 0xf9f06bffu, N_ ("Loaded") },
  { CS_FAILING_UTILISATION, 0xff9330ffu, N_ ("May come off") },
  { INFINITY, 0xe01b24ffu, N_ ("Comes off") },
  { NAN, 0x9a9996ffu, N_ ("Not known") },
};

CsColor
cs_stress_band_color (guint band)
{
  return bands[band].color;
}

const char *
cs_stress_band_label (guint band)
{
  return _ (bands[band].label);
}

CsPaint
cs_stress_paint (const CsStatics *statics, guint actor)
{
  guint band = 0;

  while (band + 1 < CS_N_STRESS_BANDS && !(statics->utilisations[actor] < bands[band].below))
    band++;
  return (CsPaint){ bands[band].color, CS_PAINT_DEFAULT.edge };
}

static void
add_mark (CsPicture *picture, CsVec3 point, CsColor color)
{
  CsTransform frame =
    cs_aabb_frame (cs_aabb_around (point, cs_vec3_splat (MARK_SIZE)), &CS_TRANSFORM_IDENTITY);

  cs_picture_add_mark (picture, &frame, color);
}

/* A plumb line runs from the centre of mass to the footprint. */
void
cs_picture_add_statics (CsPicture *picture, const CsStatics *statics)
{
  const CsVec3 *corners = (const CsVec3 *) statics->footprint->data, centre = statics->total.centre;
  CsVec3 down = cs_loading_get_down (&statics->loading);

  if (cs_vec3_is_finite (statics->weakest))
    add_mark (picture, statics->weakest, WEAKEST_COLOR);
  if (statics->footprint->len == 0)
    return;
  add_mark (picture, centre, BALANCE_COLOR);
  cs_picture_add_line (picture, centre,
                       cs_vec3_mul_add (centre, down, cs_vec3_dot (cs_vec3_sub (corners[0], centre), down)),
                       BALANCE_COLOR);
  for (guint i = 1; i < statics->footprint->len; i++)
    cs_picture_add_line (picture, corners[i - 1], corners[i], BALANCE_COLOR);
}
