#include "collision/build/build.h"
#include "tests/collision/parts.h"
#include "tests/support.h"

#define UP cs_vec3 (0, -1, 0)
#define WORK ((CsWork){ .n_threads = 2 })

/* A brick with one row of studs. */
static const CsPartType *
get_brick (CsBuildCache *cache, int columns)
{
  g_autoptr (CsMesh) mesh = brick_new (columns, 1);
  CsConnector connectors[8];

  for (int i = 0; i < 2 * columns; i++)
    connectors[i] = cs_connector_new (
      i < columns ? CS_CONNECTOR_STUD : CS_CONNECTOR_SOCKET, CS_SOURCE_GEOMETRY,
      cs_vec3 ((float) (i % columns * 20 - 10 * columns + 10), i < columns ? 0 : 24, 0), UP);
  mesh->bounds = cs_faces_bounds (mesh->faces, mesh->n_faces, &CS_TRANSFORM_IDENTITY);
  return cs_build_cache_get_type (cache, mesh, (CsConnectors){ connectors, 2 * columns });
}

static void
put (CsBuild *build, guint id, const CsPartType *type, float x, float y, float z)
{
  cs_build_place (build, id, &(CsPlacedPart){ type, cs_transform_translation (cs_vec3 (x, y, z)) }, 0);
}

/* The smaller brick is the moving one, whichever comes first. */
static void
test_contact (void)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);

  for (guint lower = 0; lower < 2; lower++) {
    g_autoptr (CsBuild) build = cs_build_new (cache);
    g_autoptr (GArray) bearings = NULL;
    const CsPartContact *contact;
    CsPlacedPair pair;
    float sum = 0;

    put (build, lower, get_brick (cache, 4), 100, 0, 7);
    put (build, 1 - lower, get_brick (cache, 3), 130, -24, 7);
    g_assert_true (cs_build_update (build, WORK));
    contact = cs_build_get_neighbours (build, 0).items->contact;
    pair = cs_build_get_pair (build, 0, 1);
    g_assert_false (cs_contact_intersects (contact, &cs_default_rules));
    g_assert_cmpuint (contact->n_joints, ==, 2);
    for (guint i = 0; i < contact->n_joints; i++) {
      CsJointSite joint = cs_placed_pair_get_joint (&pair, contact, i);

      g_assert_cmpint (joint.kind, ==, CS_CONNECTOR_STUD);
      assert_vec3 (joint.position, joint.position.x < 120 ? 110 : 130, 0, 7, 1e-4);
      assert_vec3 (joint.axis, 0, -1, 0, 1e-6);
      g_assert_cmpfloat_with_epsilon (joint.depth, 4, 1e-4);
      sum += joint.position.x;
    }
    g_assert_cmpfloat (sum, ==, 240);
    bearings = cs_placed_pair_list_bearings (&pair);
    assert_vec3 (g_array_index (bearings, CsBearing, 0).normal, 0, lower == 0 ? -1 : 1, 0, 1e-5);
    g_assert_cmpfloat_with_epsilon (g_array_index (bearings, CsBearing, 0).corners[0].y, 0, 1e-3);
    g_assert_cmpfloat_with_epsilon (g_array_index (bearings, CsBearing, 0).corners[0].x, 120, 20.001);
  }
}

static char *
describe (const CsBuild *build)
{
  GString *text = g_string_new (NULL);

  for (guint id = 0; id < cs_build_count_ids (build); id++) {
    CsNeighbours neighbours = cs_build_get_neighbours (build, id);

    for (guint i = 0; i < neighbours.len; i++)
      g_string_append_printf (text, "%u-%u: %u %g\n", id, neighbours.items[i].id,
                              neighbours.items[i].contact->n_joints,
                              neighbours.items[i].contact->overlap.thickness);
  }
  return g_string_free (text, FALSE);
}

static void
change_at_random (CsBuild *build, const CsPartType *type, GRand *rand)
{
  guint id = g_rand_int_range (rand, 0, 150);
  float x = 10 * (float) g_rand_int_range (rand, 0, 30), y = 24 * (float) g_rand_int_range (rand, 0, 4);

  if (g_rand_int_range (rand, 0, 4) == 0)
    cs_build_remove (build, id);
  else
    put (build, id, type, x, y, 20 * (float) g_rand_int_range (rand, 0, 6));
}

static void
test_edits (void)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (CsBuild) build = cs_build_new (cache);
  const CsPartType *types[] = { get_brick (cache, 1), get_brick (cache, 2) };
  CsProgress cancelled = { .cancelled = TRUE };
  gsize longest = 0;

  for (int round = 0; round < 300; round++) {
    g_autoptr (CsBuild) before = cs_build_copy (build);
    g_autoptr (CsBuild) fresh = cs_build_new (cache);
    g_autofree char *was = describe (build), *still = NULL, *is = NULL, *expected = NULL;

    for (int i = g_rand_int_range (rand, 0, 4); i >= 0; i--) {
      change_at_random (build, types[g_rand_boolean (rand)], rand);
      if (round % 7 == 0)
        g_assert_false (cs_build_update (build, (CsWork){ .progress = &cancelled }));
    }
    g_assert_true (cs_build_update (build, WORK));
    for (guint id = 0; id < cs_build_count_ids (build); id++) {
      if (cs_build_get_part (build, id)->type != NULL)
        cs_build_place (fresh, id, cs_build_get_part (build, id), 0);
    }
    cs_build_update (fresh, WORK);
    g_assert_cmpstr (is = describe (build), ==, expected = describe (fresh));
    g_assert_cmpstr (still = describe (before), ==, was);
    longest = MAX (longest, strlen (is));
  }
  g_assert_cmpuint (longest, >, 5000);
}

static void
test_segments (void)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  g_autoptr (CsBuild) build = cs_build_new (cache);

  for (guint id = 0; id < 3; id++)
    cs_build_place (build, id, &(CsPlacedPart){ get_brick (cache, 1), CS_TRANSFORM_IDENTITY },
                    id < 2 ? 9 : 0);
  cs_build_update (build, WORK);
  g_assert_cmpuint (cs_build_get_neighbours (build, 0).len, ==, 1);
  g_assert_cmpuint (cs_build_get_neighbours (build, 2).len, ==, 2);
}

/* 148 parts make 10,878 pairs, and may have 10,920. One more makes 11,026, of 10,960. */
static void
test_pile (void)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  g_autoptr (CsBuild) build = cs_build_new (cache);
  const CsPartType *type = get_brick (cache, 1);

  for (guint id = 0; id < 149; id++) {
    put (build, id, type, 0, 0, 0);
    cs_build_update (build, WORK);
    g_assert_cmpint (cs_build_is_pile (build), ==, id == 148);
  }
  g_assert_cmpuint (cs_build_get_neighbours (build, 0).len, ==, 0);
  cs_build_remove (build, 3);
  cs_build_update (build, WORK);
  g_assert_false (cs_build_is_pile (build));
  g_assert_cmpuint (cs_build_get_neighbours (build, 148).len, ==, 147);
}

/* Long rods side by side, which lie aslant in the world. */
static void
test_tilted (void)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  g_autoptr (CsBuild) build = cs_build_new (cache);
  g_autoptr (CsMesh) rod = block_new (cs_vec3 (400, 2, 2));
  CsTransform tilt = cs_transform_from_angles (cs_vec3 (0, 45, 35));

  rod->bounds = cs_faces_bounds (rod->faces, rod->n_faces, &CS_TRANSFORM_IDENTITY);
  for (guint id = 0; id < 225; id++) {
    CsTransform place =
      cs_transform_translation (cs_vec3 (0, (float) (id % 15 * 4), (float) (id - id % 15) * 4 / 15));

    cs_build_place (build, id,
                    &(CsPlacedPart){ cs_build_cache_get_type (cache, rod, (CsConnectors){ 0 }),
                                     cs_transform_compose (&tilt, &place) },
                    0);
  }
  cs_build_update (build, WORK);
  g_assert_cmpuint (cs_build_count_pairs (build), ==, 225 * 224 / 2);
}

static GBytes *kept;
static guint n_kept;

static GBytes *
look_up (guint64 key)
{
  return kept != NULL ? g_bytes_ref (kept) : NULL;
}

static void
keep (guint64 key, GBytes *contents)
{
  kept = g_bytes_ref (contents);
  n_kept++;
}

/* The thickness between two bricks that overlap by 1. @saved is replaced if there is more to save. */
static float
check_with (const CsRules *rules, GBytes **saved)
{
  static const CsTypeStore store = { look_up, keep };
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (rules, &store);
  g_autoptr (CsBuild) build = cs_build_new (cache);
  CsCacheMark mark = cs_build_cache_load (cache, *saved);

  g_assert_true (get_brick (cache, 2) == get_brick (cache, 2));
  put (build, 0, get_brick (cache, 2), 0, 0, 0);
  put (build, 1, get_brick (cache, 2), 0, 0, 19);
  cs_build_update (build, WORK);
  g_clear_pointer (saved, g_bytes_unref);
  *saved = cs_build_cache_save (cache, mark);
  return cs_build_get_neighbours (build, 0).items->contact->overlap.thickness;
}

static void
test_cache (void)
{
  CsRules lax = cs_default_rules;
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GBytes) again = NULL;

  lax.rounding = 1.1f;
  g_assert_cmpfloat_with_epsilon (check_with (&cs_default_rules, &saved), 1, 0.05);
  again = g_bytes_ref (saved);
  g_assert_cmpfloat_with_epsilon (check_with (&cs_default_rules, &again), 1, 0.05);
  g_assert_null (again);
  g_assert_cmpfloat (check_with (&lax, &saved), ==, 0);
  g_assert_nonnull (saved);
  g_assert_cmpuint (n_kept, ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/build/a-contact-has-each-joint-and-what-bears", test_contact);
  test_add ("/build/any-edits-give-a-fresh-builds-contacts-and-spare-a-copy", test_edits);
  test_add ("/build/segments-of-one-part-have-no-contacts", test_segments);
  test_add ("/build/a-pile-has-none-until-it-is-thinned", test_pile);
  test_add ("/build/a-tilt-makes-no-pile", test_tilted);
  test_add ("/build/the-cache-is-keyed-by-content-and-rules", test_cache);
  return g_test_run ();
}
