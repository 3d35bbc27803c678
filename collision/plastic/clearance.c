/* Each direction has a distance that is known not to be enough. The one with the least is tried next, and
 * goes on by as much as the overlap that it meets demands, so the first to come free is the shortest. */
#include "collision/plastic/clearance.h"

#define MAX_DIRECTIONS 24

/* A part is moved on by at least this much, in LDU, and by this share of the way that it has come. */
#define MIN_STEP 0.02f
#define MIN_STEP_SHARE 0.01f

/* A step is as long as the longest that one of this many penetrations demands. */
#define PENETRATIONS_PER_STEP 6

typedef struct {
  CsVec3 direction;
  float distance;
} Way;

typedef struct {
  Way ways[MAX_DIRECTIONS];
  guint n_ways;
  guint n_penetrations;
  float thickest;
} Ways;

static void
add_both_ways (Ways *ways, CsVec3 direction)
{
  direction = cs_vec3_normalize (direction);
  for (guint i = 0; i < ways->n_ways; i++) {
    if (cs_vec3_dot (ways->ways[i].direction, direction) > 0.998f)
      return;
  }
  if (ways->n_ways + 2 <= MAX_DIRECTIONS && cs_vec3_length (direction) > 0) {
    ways->ways[ways->n_ways++] = (Way){ direction, 0 };
    ways->ways[ways->n_ways++] = (Way){ cs_vec3_neg (direction), 0 };
  }
}

static float
add_normal (const CsPenetration *penetration, const CsCrossing *crossing, gpointer user_data)
{
  Ways *ways = user_data;

  add_both_ways (ways, penetration->normal);
  ways->thickest = penetration->thickness;
  return ++ways->n_penetrations < 4 ? 1.05f * penetration->thickness : INFINITY;
}

typedef struct {
  CsPlasticPair pair;
  CsVec3 direction;
  float play;
  float length;
  guint n_penetrations;
} Step;

static float
lengthen_step (const CsPenetration *penetration, const CsCrossing *crossing, gpointer user_data)
{
  Step *step = user_data;

  step->length = fmaxf (step->length, cs_measure_way_out (&step->pair, penetration->point, step->direction));
  return ++step->n_penetrations < PENETRATIONS_PER_STEP ? step->play : INFINITY;
}

/* Returns FALSE, and leaves @way as it is, if the parts are clear of each other there. */
static gboolean
advance (const CsPlasticPair *pair, float play, Way *way)
{
  Step step = { cs_plastic_pair_moved (*pair, cs_vec3_scale (way->direction, way->distance)), way->direction,
                play, MIN_STEP + MIN_STEP_SHARE * way->distance, 0 };

  cs_foreach_penetration (&step.pair, play, lengthen_step, &step);
  if (step.n_penetrations > 0)
    way->distance += step.length;
  return step.n_penetrations > 0;
}

CsVec3
cs_find_parting_move (const CsPlasticPair *pair, float play, CsVec3 hint, float limit)
{
  Ways ways = { .n_ways = 0 };
  Way *next;

  /* Of moves that are as long the first wins, and up is the first of an axis's two. */
  add_both_ways (&ways, hint);
  for (int i = 0; i < 6; i++)
    add_both_ways (&ways, cs_vec3_neg (i < 3 ? pair->placement.axes[(i + 1) % 3] : cs_vec3_unit (i - 3)));
  cs_foreach_penetration (pair, play, add_normal, &ways);
  do {
    next = &ways.ways[0];
    for (guint i = 1; i < ways.n_ways; i++) {
      if (ways.ways[i].distance < next->distance - MIN_STEP)
        next = &ways.ways[i];
    }
  } while (next->distance <= limit && advance (pair, play, next));
  return cs_vec3_scale (next->direction, next->distance);
}

gboolean
cs_plastics_block (const CsPlasticPair *pair, CsVec3 wiggle, float play)
{
  for (int i = 1; i <= 2; i++) {
    CsPlasticPair moved = cs_plastic_pair_moved (*pair, cs_vec3_scale (wiggle, (float) i / 2));
    CsPenetration penetration;

    if (cs_find_penetration (&moved, play, &penetration))
      return TRUE;
  }
  return FALSE;
}

/* A brick in a corner is stopped in three directions, and a slider in a groove in four or five. */
gboolean
cs_plastics_interlock (const CsPlasticPair *pair, float wiggle, float play)
{
  int n_free_axes = 0;

  for (int axis = 0; axis < 3 && n_free_axes < 2; axis++)
    n_free_axes += !cs_plastics_block (pair, cs_vec3_scale (cs_vec3_unit (axis), wiggle), play) ||
                   !cs_plastics_block (pair, cs_vec3_scale (cs_vec3_unit (axis), -wiggle), play);
  return n_free_axes < 2;
}
