#include "collision/fit/arrange.h"

/* Adding zero turns -0 into 0. */
static CsVec3
round_vector (CsVec3 v, double steps)
{
  return cs_vec3 ((float) (round (v.x * steps) / steps) + 0.0f, (float) (round (v.y * steps) / steps) + 0.0f,
                  (float) (round (v.z * steps) / steps) + 0.0f);
}

/* Of the 24 ways to write a box, the one whose axes are nearest to X, Y and Z. */
static CsBox
reorder (const CsBox *box)
{
  static const int orders[6][3] = { { 0, 1, 2 }, { 0, 2, 1 }, { 1, 0, 2 },
                                    { 1, 2, 0 }, { 2, 0, 1 }, { 2, 1, 0 } };
  CsBox best = *box;
  float best_trace = 0;

  for (guint i = 0; i < G_N_ELEMENTS (orders); i++) {
    CsBox trial = *box;
    float trace = 0;

    for (int axis = 0; axis < 3; axis++) {
      CsVec3 from = box->axes[orders[i][axis]];

      trial.axes[axis] = cs_vec3_get (from, axis) < 0 ? cs_vec3_neg (from) : from;
      trial.half_extents =
        cs_vec3_with (trial.half_extents, axis, cs_vec3_get (box->half_extents, orders[i][axis]));
      trace += fabsf (cs_vec3_get (from, axis));
    }
    if (trace > best_trace) {
      best = trial;
      best_trace = trace;
    }
  }
  best.axes[2] = cs_vec3_cross (best.axes[0], best.axes[1]);
  return best;
}

/* Moves @low and @high inwards to the roundest numbers that cost little of their distance. The allowance
 * keeps a face that is on one already from going on to the next. */
static void
round_span (float *low, float *high)
{
  static const float steps[] = { 2, 4, 10, 20 };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++) {
    float from = ceilf ((*low - 0.012f) * steps[i]) / steps[i],
          to = floorf ((*high + 0.012f) * steps[i]) / steps[i];

    if (to - from > MIN (0.499f, (*high - *low) / 2) &&
        (steps[i] == 20 || fmaxf (from - *low, *high - to) < fminf (0.06f * (*high - *low), 0.15f))) {
      *low = from;
      *high = to;
      return;
    }
  }
}

/* A box keeps its centre along an axis that it is turned on, so that it stays on any mirror there. */
static CsBox
round_size (const CsBox *box, const CsSymmetry *symmetry)
{
  CsBox result = reorder (box);

  for (int axis = 0; axis < 3; axis++) {
    float centre = cs_vec3_get (result.center, axis), half = cs_vec3_get (result.half_extents, axis);
    gboolean moves = cs_vec3_get (result.axes[axis], axis) > 0.9999999f &&
                     fabsf (centre - cs_vec3_get (symmetry->centre, axis)) > 0.005f;
    float low = (moves ? centre : 0) - half, high = (moves ? centre : 0) + half;

    round_span (&low, &high);
    result.center = cs_vec3_with (result.center, axis, moves ? (low + high) / 2 : centre);
    result.half_extents = cs_vec3_with (result.half_extents, axis, (high - low) / 2);
  }
  return result;
}

/* A box that is very nearly square would have an image that very nearly is itself. Making it square saves
 * that. */
static void
square_up (CsBox *box, const CsSymmetry *symmetry)
{
  for (guint i = 1; i < symmetry->len; i++) {
    const CsBox image = cs_symmetry_map_box (symmetry, i, box);
    const gboolean is_near = cs_boxes_coincide (box, &image, 0.3f);

    for (int k = 0; k < 9 && is_near; k++) {
      if (fabsf (cs_vec3_dot (box->axes[k / 3], image.axes[k % 3])) > 0.9999f)
        box->half_extents = cs_vec3_with (
          box->half_extents, k / 3,
          fminf (cs_vec3_get (box->half_extents, k / 3), cs_vec3_get (image.half_extents, k % 3)));
    }
  }
}

/* As a .col has them. */
static CsBox
round_numbers (const CsBox *box)
{
  CsBox result = reorder (box);

  for (int axis = 0; axis < 3; axis++)
    result.axes[axis] = round_vector (result.axes[axis], 1e6);
  result.center = round_vector (result.center, 1e3);
  result.half_extents = cs_vec3_max (round_vector (result.half_extents, 1e3), cs_vec3_splat (0.001f));
  return result;
}

static int
compare_for_reading (gconstpointer first, gconstpointer second)
{
  float keys[2][6];

  for (int i = 0; i < 2; i++) {
    const CsBox *box = i == 0 ? first : second;
    CsVec3 half = box->half_extents;
    float large = cs_vec3_largest (half), small = cs_vec3_smallest (half);
    float middle = fmaxf (fminf (half.x, half.y), fminf (fmaxf (half.x, half.y), half.z));

    memcpy (keys[i],
            (float[]){ -large * middle, -large, -small, box->center.y, box->center.z, box->center.x },
            sizeof keys[i]);
  }
  for (guint i = 0; i < G_N_ELEMENTS (keys[0]); i++) {
    if (keys[0][i] != keys[1][i])
      return keys[0][i] < keys[1][i] ? -1 : 1;
  }
  return 0;
}

void
cs_fit_arrange (GArray *boxes, const CsSymmetry *symmetry, guint max_boxes)
{
  g_autoptr (GArray) sector = g_array_copy (boxes);

  g_array_set_size (boxes, 0);
  for (guint i = 0; i < sector->len; i++) {
    CsBox images[CS_MAX_SYMMETRIES], box = round_size (&g_array_index (sector, CsBox, i), symmetry);
    guint n_images;

    square_up (&box, symmetry);
    n_images = cs_symmetry_list_images (symmetry, &box, images);
    for (guint k = 0; k < n_images && (max_boxes == 0 || boxes->len < max_boxes); k++)
      g_array_append_vals (boxes, (CsBox[]){ round_numbers (&images[k]) }, 1);
  }
  g_array_sort (boxes, compare_for_reading);
}
