/* Testing and adding parts through the library: against FCL, in large builds, from Python, and in memory. */
#include "src/api/parts.h"
#include "tests/bench/peer.h"
#include "tests/bench/support.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>

#define N_RUNS 5
#define N_TESTS 200000

/* The median of one replay, and its sum. */
typedef struct {
  double median;
  double total;
} Replay;

/* A part takes microseconds, which GLib's clock cannot tell apart. */
static double
read_clock (void)
{
  struct timespec time;

  clock_gettime (CLOCK_MONOTONIC, &time);
  return (double) time.tv_sec + 1e-9 * (double) time.tv_nsec;
}

static ColliderscopeParts *
open_parts (void)
{
  return colliderscope_parts_open ((const char *[]){ data_path ("ldraw"), NULL }, NULL);
}

static void
keep_best (Replay *best, GArray *seconds)
{
  double total = 0;

  for (guint i = 0; i < seconds->len; i++)
    total += g_array_index (seconds, double, i);
  *best = (Replay){ fmin (best->median, percentile (seconds, 50)), fmin (best->total, total) };
}

/* Those of its parts that the library has. */
static GPtrArray *
list_parts (const char *model)
{
  g_autoptr (ColliderscopeParts) parts = open_parts ();
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_load (parts, model, NULL, NULL, NULL, NULL);
  GPtrArray *list = g_ptr_array_new_with_free_func (colliderscope_free);

  for (size_t id = 0; id < colliderscope_build_count (build); id++) {
    ColliderscopePart *part = colliderscope_build_get_part (build, (ColliderscopeId) id, NULL);

    if (cs_parts_find (parts, part->name, NULL) != NULL)
      g_ptr_array_add (list, part);
    else
      colliderscope_free (part);
  }
  return list;
}

static void
replay (ColliderscopeParts *parts, const GPtrArray *list, Replay *best)
{
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  g_autoptr (GArray) seconds = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (double)), list->len);

  for (guint i = 0; i < list->len; i++) {
    const ColliderscopePart *part = g_ptr_array_index (list, i);
    double start = read_clock ();

    colliderscope_free (
      colliderscope_build_test (build, part->name, part->pose.position, part->pose.rotation, NULL));
    colliderscope_build_add (build, part->name, part->pose.position, part->pose.rotation, part->color, NULL);
    g_array_index (seconds, double, i) = read_clock () - start;
  }
  keep_best (best, seconds);
}

#ifdef HAVE_FCL
static PeerMesh
to_peer_mesh (const CsMesh *mesh, GPtrArray *memory)
{
  float *corners = g_new (float, 9 * mesh->n_faces);

  for (guint i = 0; i < mesh->n_faces; i++)
    memcpy (&corners[9 * i], mesh->faces[i].points, sizeof mesh->faces[i].points);
  g_ptr_array_add (memory, corners);
  return (PeerMesh){ corners, mesh->n_faces };
}

static void
replay_in_fcl (ColliderscopeParts *parts, const GPtrArray *list, Replay *best)
{
  g_autoptr (GPtrArray) memory = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) kinds = g_ptr_array_new ();
  g_autoptr (GArray) meshes = g_array_new (FALSE, FALSE, sizeof (PeerMesh));
  g_autoptr (GArray) seconds = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (double)), list->len);
  g_autofree PeerBody *bodies = g_new0 (PeerBody, list->len);

  for (guint i = 0; i < list->len; i++) {
    const ColliderscopePart *part = g_ptr_array_index (list, i);
    CsMesh *mesh = cs_parts_find (parts, part->name, NULL)->actor.mesh;
    CsTransform transform;
    guint kind = kinds->len;

    if (!g_ptr_array_find (kinds, mesh, &kind)) {
      g_ptr_array_add (kinds, mesh);
      g_array_append_vals (meshes, (PeerMesh[]){ to_peer_mesh (mesh, memory) }, 1);
    }
    cs_read_pose (part->pose.position, part->pose.rotation, &transform, NULL);
    memcpy (&bodies[i].pose, &transform, sizeof transform);
    bodies[i].part = kind;
  }
  peer_fcl_replay ((const PeerMesh *) meshes->data, meshes->len, bodies, list->len, (double *) seconds->data);
  keep_best (best, seconds);
}
#endif

static void
print_replay (const char *what, Replay replay)
{
  printf ("  %-32s median %6.1f us a part, %6.1f ms in all\n", what, 1e6 * replay.median, 1e3 * replay.total);
}

static void
bench_replay (const char *title, const char *model)
{
  g_autoptr (GPtrArray) list = list_parts (data_path (model));
  Replay cold = { INFINITY, INFINITY }, warm = cold, fcl = cold;

  for (int run = 0; run < N_RUNS; run++) {
    g_autoptr (ColliderscopeParts) parts = open_parts ();

    for (guint i = 0; i < list->len; i++)
      cs_parts_find (parts, ((const ColliderscopePart *) g_ptr_array_index (list, i))->name, NULL);
    replay (parts, list, &cold);
    replay (parts, list, &warm);
#ifdef HAVE_FCL
    replay_in_fcl (parts, list, &fcl);
#endif
  }
  printf ("\nreplaying %s, %u parts: a test and then an addition\n", title, list->len);
  print_replay ("with no contacts remembered", cold);
  print_replay ("with them", warm);
  if (isinf (fcl.total))
    return;
  print_replay ("FCL's mesh test", fcl);
  print_at_least ("with none, against FCL, by the median", fcl.median / cold.median, 1, "x");
  print_at_least ("with none, against FCL, in all", fcl.total / cold.total, 1, "x");
  print_at_least ("with them, against FCL, by the median", fcl.median / warm.median, 10, "x");
  print_at_least ("with them, against FCL, in all", fcl.total / warm.total, 10, "x");
}

/* Ten layers of 2 x 4 bricks in bond, @side by @side. */
static ColliderscopeBuild *
build_block (ColliderscopeParts *parts, int side)
{
  ColliderscopeBuild *build = colliderscope_build_new (parts, NULL);

  for (int i = 0; i < 10 * side * side; i++) {
    int layer = i / side / side, row = i / side % side;

    colliderscope_build_add (
      build, "3001",
      (double[]){ 80 * (i % side) + 40 * (layer % 2), -24 * layer, 40 * row + 20 * (layer % 2) }, NULL, 4,
      NULL);
  }
  return build;
}

/* On the grid, anywhere within that block and on top of it. */
static double *
list_positions (int side, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  double *positions = g_new (double, 3 * N_TESTS);

  for (int i = 0; i < N_TESTS; i++) {
    positions[3 * i] = 20 * g_rand_int_range (rand, 2, 4 * side - 4);
    positions[3 * i + 1] = -24 * g_rand_int_range (rand, 0, 11);
    positions[3 * i + 2] = 20 * g_rand_int_range (rand, 1, 2 * side - 2);
  }
  return positions;
}

static double
time_tests (ColliderscopeBuild *build, const double *positions)
{
  double start = read_clock ();

  colliderscope_free (colliderscope_build_test_many (build, "3003", positions, N_TESTS, NULL, NULL, NULL));
  return (read_clock () - start) / N_TESTS;
}

static void
bench_scale (ColliderscopeParts *parts)
{
  g_autoptr (ColliderscopeBuild) small = build_block (parts, 10);
  g_autoptr (ColliderscopeBuild) large = build_block (parts, 100);
  g_autofree double *near = list_positions (10, 1), *far = list_positions (100, 1);
  double best[] = { INFINITY, INFINITY };

  for (int run = 0; run <= N_RUNS; run++) {
    best[0] = fmin (best[0], time_tests (small, near));
    best[1] = fmin (best[1], time_tests (large, far));
  }
  printf ("\na test at a random place: %.2f us among 1,000 parts, %.2f us among 100,000\n", 1e6 * best[0],
          1e6 * best[1]);
  print_at_most ("the larger against the smaller", best[1] / best[0], 2, "x");
}

static void
bench_python (ColliderscopeParts *parts)
{
  g_autoptr (ColliderscopeBuild) build = build_block (parts, 10);
  g_autofree double *positions = list_positions (10, 1);
  const char *const argv[] = { PYTHON_SCRIPT, data_path ("ldraw"), output_path ("block.ldr"),
                               output_path ("positions"), NULL };
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "LD_LIBRARY_PATH", LIBRARY_FOLDER, TRUE);
  double best[] = { INFINITY, INFINITY, INFINITY };

  colliderscope_build_save (build, argv[2], NULL);
  g_file_set_contents (argv[3], (const char *) positions, 3 * N_TESTS * sizeof (double), NULL);
  environment = g_environ_setenv (environment, "PYTHONPATH", PYTHON_FOLDER, TRUE);
  environment = g_environ_setenv (environment, "PYTHONDONTWRITEBYTECODE", "1", TRUE);
  for (int run = 0; run < N_RUNS; run++) {
    g_autofree char *out = NULL;
    char *rest;

    best[0] = fmin (best[0], time_tests (build, positions));
    if (!g_spawn_sync (NULL, (char **) argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &out, NULL, NULL,
                       NULL) ||
        *out == '\0')
      g_error ("%s did not run", argv[0]);
    best[1] = fmin (best[1], g_ascii_strtod (out, &rest));
    best[2] = fmin (best[2], g_ascii_strtod (rest, NULL));
  }
  printf ("\ntest_many: %.2f us a test from C, %.2f us from Python, %.2f us with each `collides` read\n",
          1e6 * best[0], 1e6 * best[1], 1e6 * best[2]);
  print_at_most ("Python against C", best[1] / best[0], 1.5, "x");
}

static double
count_megabytes (void)
{
  struct mallinfo2 heap = mallinfo2 ();

  return (double) (heap.uordblks + heap.hblkhd) / 1e6;
}

/* One test in ten is off the grid, and so has contacts that never come again. */
static void
bench_memory (ColliderscopeParts *parts)
{
  g_autoptr (ColliderscopeBuild) build = build_block (parts, 10);
  g_autofree double *positions = list_positions (10, 2);
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  double start = count_megabytes (), peaks[2] = { 0 };

  for (int i = 0; i < 1000000; i++) {
    const double *on_grid = &positions[3 * (i % N_TESTS)];
    double off = i % 10 == 0 ? 10 : 0;

    colliderscope_free (
      colliderscope_build_test (build, "3003",
                                (double[]){ on_grid[0] + off * g_rand_double (rand), on_grid[1],
                                            on_grid[2] + off * g_rand_double (rand) },
                                NULL, NULL));
    if (i % 1000 == 0)
      peaks[i / 500000] = fmax (peaks[i / 500000], count_megabytes () - start);
  }
  printf ("\na million tests: at most %.1f MB more in the first half, and %.1f in the second\n", peaks[0],
          peaks[1]);
  print_at_most ("the second half against the first", peaks[1] / peaks[0], 1.05, "x");
}

int
main (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts ();

  bench_replay ("Cafe Corner", "models/10182-1 - Cafe Corner.mpd");
  bench_scale (parts);
  bench_python (parts);
  bench_memory (parts);
  return 0;
}
