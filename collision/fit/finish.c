#include "collision/fit/finish.h"

#include "collision/fit/growth.h"
#include "collision/fit/score.h"

#define MAX_RETREATS 3

/* Whether @point is in open air, by a stricter test than cs_fit_score() uses. Nearly every point is enclosed,
 * which a few rays show well enough. */
static gboolean
is_outdoors (const CsShell *shell, CsVec3 point)
{
  return cs_shell_is_outside (shell, point, 1, CS_SKY_RAYS / 4) &&
         cs_shell_is_outside (shell, point, CS_OPEN_AIR_RAYS - 1, CS_SKY_RAYS);
}

/* A bit for each face that has its centre in the air, or else for each that has a corner there. */
static guint
find_leaks (const CsBox *box, const CsShell *shell)
{
  guint centres = 0, corners = 0;

  for (guint probe = 0; probe < CS_N_PROBES && (probe < 6 || centres == 0); probe++) {
    guint corner = probe - 6;

    if (!is_outdoors (shell, cs_box_probe (box, probe)))
      continue;
    if (probe < 6)
      centres |= 1u << probe;
    else
      corners |= 1u << (corner & 1) | 4u << (corner >> 1 & 1) | 16u << (corner >> 2);
  }
  return centres != 0 ? centres : corners;
}

gboolean
cs_fit_retract_inside (CsBox *box, CsVec3 seed, const CsShell *shell)
{
  for (int i = 0;; i++) {
    guint leaks = find_leaks (box, shell);

    if (leaks == 0 || leaks == CS_FACES_ALL || i == MAX_RETREATS)
      return leaks == 0;
    for (int face = 0; face < 6; face++) {
      float half = cs_vec3_get (box->half_extents, face / 2);
      float from_seed =
        half + cs_vec3_dot (cs_vec3_sub (box->center, seed), box->axes[face / 2]) * (face % 2 ? 1.0f : -1.0f);

      if (leaks >> face & 1 && half > 0.2f)
        cs_box_move_face (box, face, -from_seed / 2);
    }
  }
}

typedef struct {
  CsBox box;
  float area;
} Ranked;

static int
compare_ranked (gconstpointer a, gconstpointer b)
{
  float first = ((const Ranked *) a)->area, second = ((const Ranked *) b)->area;

  return (first > second) - (first < second);
}

static void
rank (GArray *ranking, const CsCoverage *coverage)
{
  for (guint i = 0; i < ranking->len; i++) {
    Ranked *item = &g_array_index (ranking, Ranked, i);

    item->area = cs_coverage_area (coverage, &item->box, 1);
  }
  g_array_sort (ranking, compare_ranked);
}

/* Goes through the ranking from its least useful box. Each box that is dropped makes its neighbours more
 * useful. */
static void
drop_below (GArray *ranking, CsCoverage *coverage, float min_area, guint n_wanted)
{
  guint n_kept = 0;

  for (guint i = 0; i < ranking->len; i++) {
    Ranked item = g_array_index (ranking, Ranked, i);

    if (n_kept + ranking->len - i > n_wanted && item.area <= min_area &&
        cs_coverage_area (coverage, &item.box, 1) <= min_area)
      cs_coverage_change (coverage, &item.box, -1);
    else
      g_array_index (ranking, Ranked, n_kept++) = item;
  }
  g_array_set_size (ranking, n_kept);
  rank (ranking, coverage);
}

void
cs_fit_prune (GArray *boxes, CsCoverage *coverage, float min_area, guint max_boxes)
{
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));

  for (guint i = 0; i < coverage->outside->n_samples; i++)
    coverage->counts[i] = 0;
  cs_coverage_focus (coverage);
  for (guint i = 0; i < boxes->len; i++) {
    Ranked item = { g_array_index (boxes, CsBox, i), 0 };

    cs_coverage_change (coverage, &item.box, 1);
    g_array_append_val (ranking, item);
  }
  rank (ranking, coverage);
  drop_below (ranking, coverage, min_area, 0);
  while (max_boxes > 0 && ranking->len > max_boxes)
    drop_below (ranking, coverage, g_array_index (ranking, Ranked, (ranking->len - max_boxes) / 3).area,
                max_boxes);

  g_array_set_size (boxes, ranking->len);
  for (guint i = 0; i < ranking->len; i++)
    g_array_index (boxes, CsBox, i) = g_array_index (ranking, Ranked, ranking->len - 1 - i).box;
}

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

CsBox
cs_fit_round (const CsBox *box)
{
  CsBox result = reorder (box);

  /* Along one of the part's axes, faces move inwards to a twentieth of a unit. The allowance keeps a face
   * that is there already from going on to the next. */
  for (int axis = 0; axis < 3; axis++) {
    float center = cs_vec3_get (result.center, axis), half = cs_vec3_get (result.half_extents, axis);
    float low = ceilf ((center - half) * 20 - 0.1f) / 20, high = floorf ((center + half) * 20 + 0.1f) / 20;

    result.axes[axis] = round_vector (result.axes[axis], 1e6);
    if (cs_vec3_get (result.axes[axis], axis) == 1 && high - low > 0.12f) {
      result.center = cs_vec3_with (result.center, axis, (low + high) / 2);
      result.half_extents = cs_vec3_with (result.half_extents, axis, (high - low) / 2);
    }
  }
  result.center = round_vector (result.center, 1e3);
  result.half_extents = cs_vec3_max (round_vector (result.half_extents, 1e3), cs_vec3_splat (0.001f));
  return result;
}
