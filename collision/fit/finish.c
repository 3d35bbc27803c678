#include "collision/fit/finish.h"

#include "collision/fit/growth.h"
#include "collision/fit/score.h"
#include "collision/surface/search.h"

#define MAX_RETREATS 3

/* The other two reaches, as multiples of the usual one. */
#define FILLED_REACH 0.3f
#define WIDE_REACH 1.45f

/* A box is a strip if only one of its half extents is greater than this. */
#define STRIP 0.8f

/* One that has a half extent below this is a foil, and must be worth as much as FOIL_COST others. */
#define FOIL 0.25f
#define FOIL_COST 10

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

/* A box that is clear of the triangles is all in one space, so its probes can share the sky's rays out. */
static gboolean
sees_sky (const CsBox *box, const CsShell *shell)
{
  for (guint i = 0; i < CS_SKY_RAYS; i++) {
    if (cs_shell_search ()->escapes (
          shell, (CsRay){ cs_box_probe (box, i % CS_N_PROBES), cs_sky_direction (i % CS_SKY_RAYS) }))
      return TRUE;
  }
  return FALSE;
}

gboolean
cs_fit_retract_inside (CsBox *box, CsVec3 seed, const CsShell *shell)
{
  if (!sees_sky (box, shell))
    return TRUE;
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

static float
measure_face (const CsBox *box)
{
  return box->half_extents.x * box->half_extents.y * box->half_extents.z /
         cs_vec3_smallest (box->half_extents);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  float first = measure_face (&((const Ranked *) a)->box), second = measure_face (&((const Ranked *) b)->box);

  return (first > second) - (first < second);
}

/* What the boxes reach, by three measures. */
typedef struct {
  CsCoverage *usual;
  CsCoverage filled; /* Only what is nearly in a box, so it sees the gap that a wall would leave */
  CsCoverage wide;   /* Also the edges of a wall, which need no strips of their own */
} Reaches;

static void
change_reaches (Reaches *reaches, const CsBox *box, int change)
{
  cs_coverage_change (reaches->usual, box, change);
  cs_coverage_change (&reaches->filled, box, change);
  cs_coverage_change (&reaches->wide, box, change);
}

static gboolean
is_needless (const Reaches *reaches, const CsBox *box, float min_area)
{
  if (cs_vec3_smallest (box->half_extents) < FOIL)
    return cs_coverage_area (&reaches->wide, box, 1) <= FOIL_COST * min_area;
  if (measure_face (box) <= STRIP * cs_vec3_largest (box->half_extents))
    return cs_coverage_area (&reaches->wide, box, 1) <= min_area;
  return cs_coverage_area (reaches->usual, box, 1) <= min_area &&
         cs_coverage_area (&reaches->filled, box, 1) <= 2 * min_area;
}

/* Each box that is dropped makes its neighbours more useful. The small ones go first, so that a wall is not
 * given up for the splinters beside it. */
static void
drop_needless (GArray *ranking, Reaches *reaches, float min_area)
{
  guint n_kept = 0;

  g_array_sort (ranking, compare_sizes);
  for (guint i = 0; i < ranking->len; i++) {
    Ranked item = g_array_index (ranking, Ranked, i);

    if (is_needless (reaches, &item.box, min_area))
      change_reaches (reaches, &item.box, -1);
    else
      g_array_index (ranking, Ranked, n_kept++) = item;
  }
  g_array_set_size (ranking, n_kept);
}

void
cs_fit_prune (GArray *boxes, CsCoverage *coverage, float min_area)
{
  Reaches reaches = {
    coverage,
    cs_coverage_new (coverage->outside, coverage->symmetry, FILLED_REACH * coverage->reach, coverage->depth),
    cs_coverage_new (coverage->outside, coverage->symmetry, WIDE_REACH * coverage->reach, coverage->depth)
  };
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));

  for (guint i = 0; i < coverage->outside->n_samples; i++)
    coverage->counts[i] = 0;
  cs_coverage_focus (coverage);
  for (guint i = 0; i < boxes->len; i++) {
    Ranked item = { g_array_index (boxes, CsBox, i), 0 };

    change_reaches (&reaches, &item.box, 1);
    g_array_append_val (ranking, item);
  }
  drop_needless (ranking, &reaches, min_area);
  rank (ranking, coverage);
  cs_coverage_clear (&reaches.filled);
  cs_coverage_clear (&reaches.wide);

  g_array_set_size (boxes, ranking->len);
  for (guint i = 0; i < ranking->len; i++)
    g_array_index (boxes, CsBox, i) = g_array_index (ranking, Ranked, ranking->len - 1 - i).box;
}

void
cs_fit_put_best_first (GArray *boxes, CsCoverage *coverage, guint n_wanted)
{
  CsBox *items = &g_array_index (boxes, CsBox, 0);

  for (guint i = 0; i < boxes->len; i++)
    cs_coverage_change (coverage, &items[i], -1);
  for (guint i = 0; i < MIN (n_wanted, boxes->len); i++) {
    float most = 0;

    for (guint k = i; k < boxes->len; k++) {
      const CsBox box = items[k];
      float area = cs_coverage_area (coverage, &box, 0);

      if (area > most) {
        most = area;
        items[k] = items[i];
        items[i] = box;
      }
    }
    cs_coverage_change (coverage, &items[i], 1);
  }
}
