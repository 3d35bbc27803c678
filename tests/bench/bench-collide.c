/* Building the world and finding every pair: beside Bullet and FCL, and as the model grows. */
#include "collision/query/kernels.h"
#include "tests/bench/peer.h"
#include "tests/bench/support.h"
#include "tests/importers/support.h"

#include "collision/scene/scene-world.h"
#include <stdio.h>
#include <string.h>

#define N_RUNS 25

/* Pairs that are closer than this to touching may go either way. */
#define ROUNDING 0.01f

static const struct {
  const char *name;
  PeerFunc run;
} peers[] = {
#ifdef HAVE_BULLET
  { "Bullet", peer_bullet },
#else
  { "Bullet", NULL },
#endif
#ifdef HAVE_FCL
  { "FCL", peer_fcl },
#else
  { "FCL", NULL },
#endif
};

/* The table goes from two actors to their depth in thousandths. */
static void
note_pair (unsigned a, unsigned b, float depth, void *pairs)
{
  gpointer key = GSIZE_TO_POINTER ((gsize) MIN (a, b) << 24 | MAX (a, b));
  int thousandths = (int) (1000 * depth);

  if (pairs != NULL && depth >= 0 && thousandths >= GPOINTER_TO_INT (g_hash_table_lookup (pairs, key)))
    g_hash_table_insert (pairs, key, GINT_TO_POINTER (thousandths));
}

static guint
count_missing (GHashTable *these, GHashTable *those)
{
  GHashTableIter iter;
  gpointer key, depth;
  guint count = 0;

  for (g_hash_table_iter_init (&iter, these); g_hash_table_iter_next (&iter, &key, &depth);)
    count += GPOINTER_TO_INT (depth) > 1000 * ROUNDING && !g_hash_table_contains (those, key);
  return count;
}

static double
run_ours (const CsScene *scene, guint n_threads, GHashTable *pairs)
{
  double start = now (), seconds;
  g_autoptr (CsSceneWorld) runtime = cs_scene_world_new (scene, (CsWork){ .n_threads = n_threads });
  g_autoptr (CsClashes) clashes = NULL;

  clashes = cs_scene_world_find_clashes (runtime, 0, (CsWork){ .n_threads = n_threads });
  seconds = now () - start;
  for (guint i = 0; i < clashes->pairs->len; i++) {
    const CsClash *clash = &g_array_index (clashes->pairs, CsClash, i);

    note_pair (clash->items[0], clash->items[1], clash->deepest.depth, pairs);
  }
  return seconds;
}

/* The peers take only rotations. A box is its own mirror image, so turning one of its axes round is enough.
 */
static PeerPart
convert_part (const CsColliderDesc *desc)
{
  PeerBox *boxes = g_new (PeerBox, desc->n_shapes);

  for (guint i = 0; i < desc->n_shapes; i++) {
    const CsBox *box = &desc->shapes[i].box;
    CsTransform pose = { { box->axes[0], box->axes[1], cs_vec3_cross (box->axes[0], box->axes[1]) },
                         box->center };
    CsVec3 half = cs_vec3_abs (box->half_extents);

    memcpy (&boxes[i].pose, &pose, sizeof pose);
    memcpy (boxes[i].half, &half, sizeof half);
  }
  return (PeerPart){ boxes, desc->n_shapes };
}

static void
convert (const CsScene *scene, GArray *parts, GArray *bodies)
{
  g_autoptr (GPtrArray) seen = g_ptr_array_new ();

  for (guint i = 0; i < scene->actors.len; i++) {
    CsColliderDesc *desc = cs_scene_get_actor (scene, i)->collider;
    PeerBody body = { .actor = i };
    guint part = seen->len;

    if (desc == NULL || desc->n_shapes == 0)
      continue;
    if (!g_ptr_array_find (seen, desc, &part)) {
      PeerPart converted = convert_part (desc);

      g_ptr_array_add (seen, desc);
      g_array_append_val (parts, converted);
    }
    body.part = part;
    memcpy (&body.pose, &cs_scene_get_actor (scene, i)->transform, sizeof body.pose);
    g_array_append_val (bodies, body);
  }
}

static void
race_peers (const char *title, const CsScene *scene)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (PeerPart));
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (PeerBody));
  g_autoptr (GHashTable) our_pairs = g_hash_table_new (NULL, NULL);
  PeerModel model;

  convert (scene, parts, bodies);
  model = (PeerModel){ &g_array_index (parts, PeerPart, 0), parts->len, &g_array_index (bodies, PeerBody, 0),
                       bodies->len };
  run_ours (scene, 1, our_pairs);
  printf ("\ncollide: %s; %u parts, %u with a collider, %u pairs; one thread, %s\n", title, scene->actors.len,
          bodies->len, g_hash_table_size (our_pairs), cs_kernels ()->name);

  for (guint i = 0; i < G_N_ELEMENTS (peers); i++) {
    g_autoptr (GHashTable) their_pairs = g_hash_table_new (NULL, NULL);
    double ours = INFINITY, theirs = INFINITY;

    if (peers[i].run == NULL) {
      printf ("  %s is not installed\n", peers[i].name);
      continue;
    }
    for (int run = 0; run < N_RUNS; run++) {
      ours = fmin (ours, run_ours (scene, 1, NULL));
      theirs = fmin (theirs, peers[i].run (&model, note_pair, run == 0 ? their_pairs : NULL));
    }
    printf ("  %-44s%9.2f ms\n  %-44s%9.2f ms\n", "Colliderscope", 1000 * ours, peers[i].name, 1000 * theirs);
    print_at_least ("times as fast", theirs / ours, 3, "");
    print_at_most ("pairs that only one of the two finds",
                   count_missing (our_pairs, their_pairs) + count_missing (their_pairs, our_pairs), 0, "");
  }
  for (guint i = 0; i < parts->len; i++)
    g_free ((gpointer) model.parts[i].boxes);
}

/* @n_actors from copies of @model, five abreast, each part shaken by up to @shake LDU and degrees. */
static CsScene *
multiply (const CsScene *model, guint n_actors, float shake)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  CsScene *scene = cs_scene_new (&model->caps, model->name, NULL);

  for (guint i = 0; i < n_actors; i++) {
    guint copy = i / model->actors.len, row = copy / 5;
    CsActor actor = *cs_scene_get_actor (model, i % model->actors.len);

    if (shake > 0) {
      CsVec3 axis = cs_vec3_normalize (random_point (rand, 1));
      CsTransform jolt = cs_transform_rotation (axis, random_float (rand, 0, shake));

      jolt.origin = random_point (rand, shake);
      actor.transform = cs_transform_compose (&actor.transform, &jolt);
    }
    actor.transform.origin =
      cs_vec3_add (actor.transform.origin, cs_vec3 (3000 * (float) (copy % 5), 0, 3000 * (float) row));
    cs_scene_add_actor (scene, &actor);
  }
  return scene;
}

static void
bench_growth (const CsScene *model, guint n_actors, float shake)
{
  g_autoptr (CsScene) small = multiply (model, n_actors / 10, shake);
  g_autoptr (CsScene) large = multiply (model, n_actors, shake);
  double seconds[3] = { INFINITY, INFINITY, INFINITY };

  for (int run = 0; run < N_RUNS; run++) {
    seconds[0] = fmin (seconds[0], run_ours (small, 1, NULL));
    seconds[1] = fmin (seconds[1], run_ours (large, 1, NULL));
    seconds[2] = fmin (seconds[2], run_ours (large, 0, NULL));
  }
  printf ("\ncollide: growth, from copies of Tower Bridge%s\n", shake > 0 ? ", shaken" : "");
  printf ("  %7u %-36s%9.2f ms\n  %7u %-36s%9.2f ms\n", small->actors.len, "parts, one thread",
          1000 * seconds[0], n_actors, "parts, one thread", 1000 * seconds[1]);
  printf ("  %7u %-36s%9.2f ms\n", n_actors, "parts, every core", 1000 * seconds[2]);
  print_at_most ("time for ten times the parts", seconds[1] / seconds[0], 12, "");
}

int
main (void)
{
  g_autoptr (CsLibraryIndex) index = open_index (data_path ("ldraw-colliders"), data_path ("ldraw"), NULL);
  g_autoptr (CsScene) bridge = load (index, data_path ("models/10214-1 - Tower Bridge.mpd"));
  g_autoptr (CsScene) shaken = multiply (bridge, bridge->actors.len, 3);

  race_peers ("Tower Bridge", bridge);
  race_peers ("Tower Bridge, shaken", shaken);
  bench_growth (bridge, 10 * bridge->actors.len, 0);
  bench_growth (bridge, 100000, 0);
  bench_growth (bridge, 100000, 3);
  return 0;
}
