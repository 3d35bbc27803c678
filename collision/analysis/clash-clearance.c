#include "collision/analysis/clash-clearance.h"

#include "collision/verify/relation.h"

/* The contact's normal, and the axes of both actors; each both ways. */
#define N_DIRECTIONS 14

/* A collider is moved on by at least this share of the way that it has come, this many times at most. */
#define MIN_STEP_SHARE 0.002f
#define MAX_STEPS 400

typedef struct {
  const GArray *clashes;
  const CsScene *scene;
  const CsWorld *world;
  GHashTable *shapes; /* From CsMesh to CsPartShape */
  CsMemo *memo;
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

  for (guint i = begin; i < end; i++) {
    const CsClash *clash = &g_array_index (batch->clashes, CsClash, i);
    CsPlacedPart parts[2];

    for (int side = 0; side < 2; side++) {
      const CsActor *actor = cs_scene_get_actor (batch->scene, clash->items[side]);

      parts[side] = (CsPlacedPart){ g_hash_table_lookup (batch->shapes, actor->mesh), actor->transform };
    }
    batch->clearances[i] =
      parts[0].shape != NULL && parts[1].shape != NULL
        ? cs_vec3_length (cs_relation_get_parting (batch->memo, parts[0], parts[1], cs_vec3_splat (0)))
        : part_colliders (clash, batch->world);
  }
}

static void
free_shape (gpointer shape)
{
  cs_part_shape_clear (shape);
  g_free (shape);
}

float *
cs_clashes_measure_clearances (const GArray *clashes, const CsScene *scene, const CsWorld *world, CsWork work)
{
  guint count = MIN (clashes->len, CS_MAX_CLEARANCES);
  g_autoptr (GHashTable) shapes = g_hash_table_new_full (NULL, NULL, NULL, free_shape);
  Batch batch = { clashes, scene, world, shapes, cs_memo_new (NULL), g_new (float, clashes->len) };

  for (guint i = 0; i < clashes->len; i++)
    batch.clearances[i] = NAN;
  for (guint i = 0; i < 2 * count; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, g_array_index (clashes, CsClash, i / 2).items[i % 2]);

    if (actor->is_part && actor->mesh != NULL && actor->mesh->n_faces > 0 &&
        !g_hash_table_contains (shapes, actor->mesh))
      g_hash_table_insert (shapes, actor->mesh,
                           g_memdup2 ((CsPartShape[]){ cs_part_shape_new (actor) }, sizeof (CsPartShape)));
  }
  cs_parallel_for (work, count, 1, measure_range, &batch);
  cs_memo_free (batch.memo);
  return batch.clearances;
}
