/* Real models have almost no clashes, so they say little about the search. Here each part is shaken, and the
 * clashes are compared with those of a plain separating-axis test in double precision. */
#include "collision/scene/scene-world.h"
#include "tests/importers/support.h"

/* In LDU. Single precision resolves about 0.0002 at the far end of a large model. Depths must agree this
 * well, and a pair that is this near to touching may go either way. */
#define BAND 0.005

typedef struct {
  double v[3];
} Vector;

typedef struct {
  Vector center;
  Vector edges[3]; /* From the centre to the middle of a face */
} Box;

typedef struct {
  GArray *boxes;
  Vector low;
  Vector high;
} Part;

static double
dot (Vector a, Vector b)
{
  return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2];
}

static Vector
cross (Vector a, Vector b)
{
  return (Vector){ { a.v[1] * b.v[2] - a.v[2] * b.v[1], a.v[2] * b.v[0] - a.v[0] * b.v[2],
                     a.v[0] * b.v[1] - a.v[1] * b.v[0] } };
}

static double
radius_along (const Box *box, Vector axis)
{
  return fabs (dot (box->edges[0], axis)) + fabs (dot (box->edges[1], axis)) +
         fabs (dot (box->edges[2], axis));
}

/* The least overlap along the fifteen normals of two of their six edges. Negative if they are apart. */
static double
box_depth (const Box *a, const Box *b)
{
  const Vector edges[] = { a->edges[0], a->edges[1], a->edges[2], b->edges[0], b->edges[1], b->edges[2] };
  double depth = INFINITY;

  for (int i = 0; i < 6; i++) {
    for (int k = 0; k < i && depth >= -BAND; k++) {
      Vector axis = cross (edges[i], edges[k]);
      double distance = fabs (dot (a->center, axis) - dot (b->center, axis)),
             length = sqrt (dot (axis, axis));

      if (length > 1e-9)
        depth = fmin (depth, (radius_along (a, axis) + radius_along (b, axis) - distance) / length);
    }
  }
  return depth;
}

/* @factor times @v, turned by @transform. */
static Vector
turn (const CsTransform *transform, CsVec3 v, double factor)
{
  Vector result = { { 0 } };

  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++)
      result.v[row] += factor * cs_vec3_get (transform->axes[column], row) * cs_vec3_get (v, column);
  }
  return result;
}

static Part
place_part (const CsActor *actor)
{
  Part part = { g_array_new (FALSE, FALSE, sizeof (Box)),
                { { INFINITY, INFINITY, INFINITY } },
                { { -INFINITY, -INFINITY, -INFINITY } } };

  for (guint i = 0; i < cs_actor_count_elements (actor, CS_ATTACHMENT_COLLIDER); i++) {
    const CsBox *authored = &actor->collider->shapes[i].box;
    Box box = { .center = turn (&actor->transform, authored->center, 1) };

    if (!cs_collider_desc_is_usable (actor->collider, i))
      continue;
    for (int k = 0; k < 3; k++)
      box.edges[k] = turn (&actor->transform, authored->axes[k], cs_vec3_get (authored->half_extents, k));
    for (int k = 0; k < 3; k++) {
      double radius = radius_along (&box, (Vector){ { k == 0, k == 1, k == 2 } }) + BAND;

      box.center.v[k] += cs_vec3_get (actor->transform.origin, k);
      part.low.v[k] = fmin (part.low.v[k], box.center.v[k] - radius);
      part.high.v[k] = fmax (part.high.v[k], box.center.v[k] + radius);
    }
    g_array_append_val (part.boxes, box);
  }
  return part;
}

static double
part_depth (const Part *a, const Part *b)
{
  double depth = -INFINITY;

  for (int k = 0; k < 3; k++) {
    if (a->low.v[k] > b->high.v[k] || b->low.v[k] > a->high.v[k])
      return depth;
  }
  for (guint i = 0; i < a->boxes->len; i++) {
    for (guint k = 0; k < b->boxes->len; k++)
      depth = fmax (depth, box_depth (&g_array_index (a->boxes, Box, i), &g_array_index (b->boxes, Box, k)));
  }
  return depth;
}

/* Moves each part by up to 3 LDU and 3°. None is let off: stickers and the segments of hoses clash too. */
static void
shake (CsScene *model)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < model->actors.len; i++) {
    CsActor *actor = cs_scene_edit_actor (model, i);
    CsVec3 axis = cs_vec3_normalize (random_point (rand, 1));
    CsTransform jolt = cs_transform_rotation (axis, random_float (rand, 0, 3));

    jolt.origin = random_point (rand, 3);
    actor->transform = cs_transform_compose (&actor->transform, &jolt);
    actor->filter = (CsClashFilter){ 0 };
  }
}

static void
assert_shaken_clashes (CsLibraryIndex *index, const char *path, guint min_clashes)
{
  g_autoptr (CsScene) model = load (index, path);
  g_autoptr (CsSceneWorld) runtime = NULL;
  g_autoptr (CsClashes) clashes = NULL;
  g_autofree Part *parts = g_new (Part, model->actors.len);
  guint n_matched = 0, n_certain = 0;

  shake (model);
  runtime = cs_scene_world_new (model, (CsWork){ 0 });
  clashes = cs_scene_world_find_clashes (runtime, 0, (CsWork){ 0 });
  for (guint i = 0; i < model->actors.len; i++)
    parts[i] = place_part (cs_scene_get_actor (model, i));

  /* The clashes are listed in the order of these loops. */
  for (guint a = 0; a < model->actors.len; a++) {
    for (guint b = a + 1; b < model->actors.len; b++) {
      const CsClash *next =
        n_matched < clashes->pairs->len ? &g_array_index (clashes->pairs, CsClash, n_matched) : NULL;
      double depth = part_depth (&parts[a], &parts[b]);

      if (next != NULL && next->items[0] == a && next->items[1] == b) {
        g_assert_cmpfloat_with_epsilon (next->deepest.depth, depth, BAND);
        n_matched++;
      } else {
        g_assert_cmpfloat (depth, <, BAND);
      }
      n_certain += depth >= BAND;
    }
    g_array_unref (parts[a].boxes);
  }
  g_test_message ("%u clashes, %u of them beyond the band", n_matched, n_certain);
  g_assert_cmpuint (n_matched, ==, clashes->pairs->len);
  g_assert_cmpuint (n_certain, >=, min_clashes);
}

/* Hollow bricks in a block of 12 by 12 by 12, far from the origin. Some are turned, and some mirrored. */
static void
test_block (void)
{
  static const char *const turns[] = { "1 0 0 0 1 0 0 0 1", "0 0 1 0 1 0 -1 0 0", "-1 0 0 0 1 0 0 0 1" };
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (CsLibraryIndex) index = NULL;

  put_file ("library/parts/brick.dat", "0 Brick\n" TRIANGLE);
  put_file ("library/collider/brick.col",
            UPRIGHT "0 2 0 8.5 0.5 8.5\n" UPRIGHT "8 12.5 0 0.5 10 8.5\n" UPRIGHT "0 12.5 8 7.5 10 0.5\n"
                    "9 0 0.6 0 0.8 0 1 0 -0.8 0 0.6 0 -2 0 3.5 0.5 2.5\n");
  for (int i = 0; i < 12 * 12 * 12; i++)
    g_string_append_printf (text, "1 4 %d %d %d %s brick.dat\n", 1000 + i % 12 * 20, i / 12 % 12 * 24,
                            i / 144 * 20, turns[i % 7 % 3]);
  index = open_index ("library", NULL);
  assert_shaken_clashes (index, put_file ("block.ldr", text->str), 400);
}

static void
test_tower_bridge (void)
{
  const char *path = real_data ("models/10214-1 - Tower Bridge.mpd");
  g_autoptr (CsLibraryIndex) index = NULL;

  if (path == NULL)
    return;
  index = open_index (real_data ("ldraw-colliders"), real_data ("ldraw"), NULL);
  assert_shaken_clashes (index, path, 400);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/shaken/a-block-clashes-as-separating-axes-say", test_block);
  test_add ("/real/shaken-tower-bridge-clashes-as-separating-axes-say", test_tower_bridge);
  return g_test_run ();
}
