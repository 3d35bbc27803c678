#include "collision/query/clash-clearance.h"

/* The contact's normal, and the axes of both colliders; each both ways. */
#define N_DIRECTIONS 14

/* A collider is moved on by at least this share of the way that it has come, this many times at most. */
#define MIN_STEP_SHARE 0.002f
#define MAX_STEPS 400

typedef struct {
  const GArray *clashes;

  const CsWorld *world;

  float *clearances;
} Batch;

/* No move that is shorter than the deepest overlap ends it. So the direction that has come least far goes on
 * by that much, and the first to come free is the shortest. */
static float
part_colliders (const CsClash *clash, const CsWorld *world)
{
  const CsPlacedCollider placed[] = { cs_world_get_placed (world, clash->items[0]),
                                      cs_world_get_placed (world, clash->items[1]) };
  CsVec3 normal = cs_clash_contact (clash, world).normal;
  float distances[N_DIRECTIONS] = { 0 };
  int next = 0;

  for (int step = 0; step < MAX_STEPS; step++) {
    CsPlacedCollider moved = placed[1];
    CsVec3 axis = next < 2 ? normal : cs_vec3_normalize (placed[(next - 2) / 6].transform.axes[next / 2 % 3]);
    CsOverlap overlap;

    moved.transform.origin =
      cs_vec3_mul_add (moved.transform.origin, axis, next % 2 ? -distances[next] : distances[next]);
    if (!cs_pair_overlap (&placed[0], &moved, &overlap) || overlap.depth <= 1e-4f * distances[next])
      break;
    distances[next] += fmaxf (overlap.depth, MIN_STEP_SHARE * distances[next]);
    for (int i = 0; i < N_DIRECTIONS; i++)
      next = distances[i] < distances[next] ? i : next;
  }
  return distances[next];
}

static void
measure_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Batch *batch = user_data;

  for (guint i = begin; i < end; i++)
    batch->clearances[i] = i < CS_MAX_CLEARANCES
                             ? part_colliders (&g_array_index (batch->clashes, CsClash, i), batch->world)
                             : NAN;
}

float *
cs_clashes_measure_clearances (const GArray *clashes, const CsWorld *world, CsWork work)
{
  Batch batch = { clashes, world, g_new0 (float, clashes->len) };

  cs_parallel_for (work, clashes->len, 4, measure_range, &batch);
  return batch.clearances;
}
