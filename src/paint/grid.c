#include "src/paint/grid.h"

#define MAX_CELLS 64

typedef struct {
  float first;
  int n_cells;
} Span;

/* A part that is an odd number of studs wide has its sides half a step off the origin, so the grid lines are
 * shifted to match. */
static Span
make_span (float low, float high, float step)
{
  float phase = fabsf (remainderf (low, step)) > step / 4 ? step / 2 : 0;
  float first = floorf ((low - phase) / step + 0.01f) - 1;
  float last = ceilf ((high - phase) / step - 0.01f) + 1;

  return (Span){ first * step + phase, (int) CLAMP (last - first, 1, 2 * MAX_CELLS) };
}

void
cs_grid_paint (CsPicture *picture, CsAabb bounds, CsUnits units, CsTheme theme)
{
  CsVec3 across[2] = { cs_vec3_unit (0), cs_vec3_abs (cs_vec3_cross (cs_vec3_unit (0), units.up)) };
  float size = 2 * cs_vec3_largest (cs_aabb_half (bounds));
  float bottom = fminf (cs_vec3_dot (bounds.min, units.up), cs_vec3_dot (bounds.max, units.up));
  CsVec3 corner = cs_vec3_scale (units.up, bottom - size / 1000);
  float step = units.grid;
  Span spans[2];

  if (!isfinite (size))
    return;
  while (size / step > MAX_CELLS)
    step *= 4;
  for (int i = 0; i < 2; i++) {
    spans[i] = make_span (cs_vec3_dot (bounds.min, across[i]), cs_vec3_dot (bounds.max, across[i]), step);
    corner = cs_vec3_mul_add (corner, across[i], spans[i].first);
  }
  for (int i = 0; i < 2; i++) {
    for (int k = 0; k <= spans[i].n_cells; k++) {
      CsVec3 from = cs_vec3_mul_add (corner, across[i], (float) k * step);

      cs_picture_add_line (picture, from,
                           cs_vec3_mul_add (from, across[1 - i], (float) spans[1 - i].n_cells * step),
                           theme.grid);
    }
  }

  for (int axis = 0; axis < 3; axis++) {
    float length = fmaxf (cs_vec3_get (bounds.max, axis), 0) + fminf (step, size) / 2;

    cs_picture_add_line (picture, cs_vec3_splat (0), cs_vec3_scale (cs_vec3_unit (axis), length),
                         cs_axis_color (axis));
  }
}
