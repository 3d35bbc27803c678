/* Plain bricks on the grid, against a model of whole cells: a stud wide, and a plate high. */
#include "tests/api/support.h"

#define SIDE 14
#define N_STEPS 6000

typedef struct {
  const char *name;
  int size[3]; /* In cells, along X, Y and Z */
} Kind;

static const Kind kinds[] = {
  { "3001", { 4, 3, 2 } }, { "3003", { 2, 3, 2 } }, { "3004", { 2, 3, 1 } }, { "3005", { 1, 3, 1 } },
  { "3020", { 4, 1, 2 } }, { "3023", { 2, 1, 1 } }, { "3024", { 1, 1, 1 } },
};

typedef struct {
  ColliderscopeId id;
  const Kind *kind;
  bool is_turned;
  int low[3];
  int high[3];
  double position[3];
} Brick;

static Brick
draw_brick (GRand *rand, const Kind *kind)
{
  Brick brick = { .kind = kind, .is_turned = g_rand_boolean (rand) };

  for (int axis = 0; axis < 3; axis++) {
    brick.low[axis] = g_rand_int_range (rand, 0, SIDE);
    brick.high[axis] = brick.low[axis] + kind->size[brick.is_turned ? 2 - axis : axis];

    /* A part's origin is the middle of its top. */
    brick.position[axis] = axis == 1 ? 8 * brick.low[axis] : 10 * (brick.low[axis] + brick.high[axis]);
  }
  return brick;
}

static const double *
get_rotation (const Brick *brick)
{
  static const double rotations[2][9] = { { 1, 0, 0, 0, 1, 0, 0, 0, 1 }, { 0, 0, 1, 0, 1, 0, -1, 0, 0 } };

  return rotations[brick->is_turned];
}

static bool
share_cells (const Brick *a, const Brick *b, int axis)
{
  return a->low[axis] < b->high[axis] && b->low[axis] < a->high[axis];
}

/* Returns whether it collides. */
static bool
assert_agrees (ColliderscopeBuild *build, const GArray *bricks, const Brick *brick)
{
  g_autoptr (GArray) collides = g_array_new (FALSE, FALSE, sizeof (ColliderscopeId));
  g_autoptr (GArray) joins = g_array_new (FALSE, FALSE, sizeof (ColliderscopeId));
  g_autoptr (ColliderscopeFit) fit =
    colliderscope_build_test (build, brick->kind->name, brick->position, get_rotation (brick), NULL);

  for (guint i = 0; i < bricks->len; i++) {
    const Brick *other = &g_array_index (bricks, Brick, i);

    if (!share_cells (brick, other, 0) || !share_cells (brick, other, 2))
      continue;
    if (share_cells (brick, other, 1))
      g_array_append_val (collides, other->id);
    else if (brick->low[1] == other->high[1] || other->low[1] == brick->high[1])
      g_array_append_val (joins, other->id);
  }
  g_assert_cmpstr (list_ids (fit->collides), ==,
                   list_ids ((ColliderscopeIds){ (ColliderscopeId *) collides->data, collides->len }));
  g_assert_cmpstr (list_ids (fit->joins), ==,
                   list_ids ((ColliderscopeIds){ (ColliderscopeId *) joins->data, joins->len }));
  return collides->len > 0;
}

static void
change_one (ColliderscopeBuild *build, GArray *bricks, GRand *rand)
{
  guint index = (guint) g_rand_int_range (rand, 0, (gint32) bricks->len);
  Brick *brick = &g_array_index (bricks, Brick, index), moved = draw_brick (rand, brick->kind);

  if (g_rand_int_range (rand, 0, 4) > 0) {
    g_assert_true (colliderscope_build_remove (build, brick->id, NULL));
    g_array_remove_index (bricks, index);
    return;
  }
  moved.id = brick->id;
  *brick = moved;
  g_assert_true (colliderscope_build_move (build, moved.id, moved.position, get_rotation (&moved), NULL));
}

static void
run_steps (ColliderscopeParts *parts, guint32 seed)
{
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  g_autoptr (GArray) bricks = g_array_new (FALSE, FALSE, sizeof (Brick));
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  ColliderscopeId n_added = 0;

  for (int step = 0; step < N_STEPS; step++) {
    Brick brick = draw_brick (rand, &kinds[g_rand_int_range (rand, 0, G_N_ELEMENTS (kinds))]);

    if (!assert_agrees (build, bricks, &brick)) {
      brick.id =
        colliderscope_build_add (build, brick.kind->name, brick.position, get_rotation (&brick), 4, NULL);
      g_assert_cmpint (brick.id, ==, n_added++);
      g_array_append_val (bricks, brick);
    }
    if (step % 4 == 3 && bricks->len > 0)
      change_one (build, bricks, rand);
    g_assert_cmpuint (colliderscope_build_count (build), ==, bricks->len);
  }
  g_assert_cmpint (n_added, >, N_STEPS / 6);
  g_assert_cmpint (n_added, <, N_STEPS / 2);
}

static void
test_sample (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);

  run_steps (parts, 1);
}

static void
test_ldraw (void)
{
  const char *library = real_data ("ldraw");
  g_autoptr (ColliderscopeParts) parts = library != NULL ? open_parts (library) : NULL;

  if (parts != NULL)
    run_steps (parts, 2);
}

static gpointer
run_thread (gpointer parts)
{
  run_steps (parts, 3);
  return NULL;
}

static void
test_shared_parts (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  GThread *other = g_thread_new ("other", run_thread, parts);

  run_steps (parts, 3);
  g_thread_join (other);
}

static gpointer
stack_plates (gpointer build)
{
  for (int i = 0; i < 200; i++) {
    ColliderscopeId id = colliderscope_build_add (build, "3024", AT (0, -8 * i, 0), NULL, 4, NULL);

    colliderscope_free (colliderscope_build_test (build, "3005", AT (0, -8 * i, 0), NULL, NULL));
    g_assert_true (i % 2 == 0 || colliderscope_build_remove (build, id, NULL));
  }
  return NULL;
}

static void
test_shared_build (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  GThread *other = g_thread_new ("other", stack_plates, build);

  stack_plates (build);
  g_thread_join (other);
  g_assert_cmpuint (colliderscope_build_count (build), ==, 200);
}

static size_t
count_on_top (ColliderscopeBuild *build, const char *name, const ColliderscopeId *on, double height)
{
  size_t count, n_on_top = 0;
  g_autoptr (ColliderscopePose) poses =
    colliderscope_build_list_placements (build, name, on, &count, NULL, NULL);

  for (size_t i = 0; i < count; i++) {
    g_autoptr (ColliderscopeFit) fit =
      colliderscope_build_test (build, name, poses[i].position, poses[i].rotation, NULL);

    g_assert_cmpuint (fit->collides.count, ==, 0);
    g_assert_cmpuint (fit->joins.count, >, 0);
    n_on_top += poses[i].position[1] == -height;
  }
  return n_on_top;
}

/* Two 2 x 4 bricks go together in 46 ways, with a given one on top. */
static void
test_placements (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  ColliderscopeId base = colliderscope_build_add (build, "3001", AT (0, 0, 0), NULL, 4, NULL);

  g_assert_cmpuint (count_on_top (build, "3001", &base, 24), ==, 46);
  g_assert_cmpuint (count_on_top (build, "3003", &base, 24), ==, 5 * 3);
  g_assert_cmpuint (count_on_top (build, "3024", &base, 8), ==, 8);

  /* A slope looks different at each of its four turns. */
  g_assert_cmpuint (count_on_top (build, "3039", &base, 24), ==, 4 * 5 * 3);

  /* A brick on one corner is in the way of the four that would cover that stud. */
  colliderscope_build_add (build, "3005", AT (30, -24, 10), NULL, 4, NULL);
  g_assert_cmpuint (count_on_top (build, "3003", &base, 24), ==, 5 * 3 - 4);
  g_assert_cmpuint (count_on_top (build, "3003", &base, 48), ==, 0);

  /* Its stud goes into any of four sockets, or into the tube between them. */
  g_assert_cmpuint (count_on_top (build, "3003", NULL, 48), ==, 5);
}

static void
test_turned_placements (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);

  for (int degrees = 1; degrees < 90; degrees += 4) {
    g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
    double c = round (1000 * cos (degrees * G_PI / 180)) / 1000,
           s = round (1000 * sin (degrees * G_PI / 180)) / 1000;

    colliderscope_build_add (build, "3001", AT (1000 * degrees, 0, 0),
                             (double[]){ c, 0, s, 0, 1, 0, -s, 0, c }, 4, NULL);
    g_assert_cmpuint (count_on_top (build, "3001", NULL, 24), ==, 46);
  }
}

/* Their pegs are longer than a torso's sockets. */
static void
test_hips (void)
{
  const char *library = real_data ("ldraw");
  g_autoptr (ColliderscopeParts) parts = NULL;
  g_autoptr (ColliderscopeBuild) build = NULL;

  if (library == NULL)
    return;
  parts = colliderscope_parts_open ((const char *[]){ library, real_data ("ldcad-shadow"), NULL }, NULL);
  build = load_text (parts, "1 4" IN_PLACE "973.dat\n");
  g_assert_cmpuint (count_on_top (build, "3815", NULL, -32), >, 0);
}

static void
test_many (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = load_text (parts, "1 4" IN_PLACE "3001.dat\n");
  const double positions[] = { 20, -24, 0, 20, -16, 0, 200, 0, 0 };
  g_autoptr (ColliderscopeFit) fits =
    colliderscope_build_test_many (build, "3003", positions, 3, NULL, NULL, NULL);
  g_autoptr (ColliderscopeFit) none =
    colliderscope_build_test_many (build, "3003", NULL, 0, NULL, NULL, NULL);

  for (int i = 0; i < 3; i++) {
    g_assert_cmpstr (list_ids (fits[i].joins), ==, i == 0 ? "0" : "");
    g_assert_cmpstr (list_ids (fits[i].collides), ==, i == 1 ? "0" : "");
  }
  g_assert_nonnull (none);
}

static void
test_memory (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = load_text (parts, "1 4" IN_PLACE "3001.dat\n");
  gsize before = 0;

  for (int i = 0; i < 100000; i++) {
    const double position[] = { 20 * (i % 7 - 3), -8 * (i % 5), 20 * (i % 3 - 1) };

    colliderscope_free (colliderscope_build_test (build, "3003", position, NULL, NULL));
    g_assert_true (colliderscope_build_remove (
      build, colliderscope_build_add (build, "3003", position, NULL, 4, NULL), NULL));
    before = i == 1000 ? count_heap_bytes () : before;
  }
  g_assert_cmpuint (count_heap_bytes (), <, before + 50000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/grid/the-samples-bricks-agree-with-cells", test_sample);
  test_add ("/grid/ldraws-bricks-agree-with-cells", test_ldraw);
  test_add ("/grid/two-threads-share-their-parts", test_shared_parts);
  test_add ("/grid/two-threads-share-a-build", test_shared_build);
  test_add ("/grid/each-distinct-placement-is-listed-once", test_placements);
  test_add ("/grid/a-rounded-matrix-doubles-no-placement", test_turned_placements);
  test_add ("/grid/hips-go-into-a-torso", test_hips);
  test_add ("/grid/many-tests-give-a-fit-each", test_many);
  test_add ("/grid/memory-is-flat", test_memory);
  return g_test_run ();
}
