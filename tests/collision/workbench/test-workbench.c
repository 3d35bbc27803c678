#include "collision/build/symmetry.h"
#include "collision/workbench/placements.h"
#include "tests/collision/verify/models.h"
#include "tests/support.h"

static CsBenchPart
prepare (CsBuildCache *cache, const CsActor *actor)
{
  const CsPartType *type =
    cs_build_cache_get_type (cache, actor->mesh, cs_connector_set_get_all (actor->connectors));

  return (CsBenchPart){ .actor = actor, .placed = { type, CS_TRANSFORM_IDENTITY } };
}

static gboolean
has_id (const GArray *ids, gint64 id)
{
  return ids->len == 1 && g_array_index (ids, gint64, 0) == id;
}

/* Many are a little off their seats, or a little turned, where the rules are at their finest. */
static void
test_agreement (void)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  CsActor brick = brick_part_new (2, 2);
  CsBenchPart base = prepare (cache, &brick), part = base;
  guint n_joined = 0, n_colliding = 0;

  for (int i = 0; i < 400; i++) {
    g_autoptr (CsScene) model = model_new ();
    g_autoptr (CsWorkbench) bench = cs_workbench_new (model);
    g_autoptr (CsVerdict) verdict = NULL;
    const CsActorPair *pair;
    CsFit fit;

    part.placed.transform =
      cs_transform_rotation (cs_vec3_unit (i % 3), i % 4 == 0 ? random_float (rand, -4, 4) : 0);
    part.placed.transform.origin = cs_vec3_add (cs_vec3 ((float) (i % 5 * 10), i % 7 == 0 ? 0 : -24, 0),
                                                random_point (rand, i % 2 == 0 ? 0.4f : 3));
    place (model, &brick, CS_TRANSFORM_IDENTITY);
    place (model, &brick, part.placed.transform);
    verdict = verify (model);
    pair = verdict->build->pairs->len > 0 ? cs_model_build_get_pair (verdict->build, 0) : NULL;
    cs_workbench_put (bench, &base);
    fit = cs_workbench_try (bench, cache, &part);
    g_assert_cmpint (has_id (fit.joins, 0), ==, verdict->joints->len);
    g_assert_cmpint (has_id (fit.collides, 0), ==,
                     pair != NULL &&
                       (pair->judged.conflict != CS_CONFLICT_NONE || pair->contact->is_duplicate));
    n_joined += fit.joins->len;
    n_colliding += fit.collides->len;
  }
  g_assert_cmpuint (MIN (n_joined, n_colliding), >, 50);
  cs_actor_clear (&brick);
}

static guint
count_turns (CsActor actor)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  guint count = cs_part_type_get_turns (cache, prepare (cache, &actor).placed.type, actor.mesh)->len;

  cs_actor_clear (&actor);
  return count;
}

static void
test_turns (void)
{
  CsActor marked = part_new ("marked", block_new (cs_vec3_splat (10)));

  add_connector (&marked, CS_CONNECTOR_STUD, cs_vec3 (0, -10, 0), cs_vec3 (0, -1, 0));
  g_assert_cmpuint (count_turns (part_new ("cube", block_new (cs_vec3_splat (10)))), ==, 24);
  g_assert_cmpuint (count_turns (marked), ==, 4);
  g_assert_cmpuint (count_turns (brick_part_new (2, 2)), ==, 4);
  g_assert_cmpuint (count_turns (brick_part_new (4, 2)), ==, 2);
}

/* A bar of 60 lies in a hole of 20 at five depths, half a stud apart. */
static void
test_sliding (void)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  g_autoptr (CsWorkbench) bench = cs_workbench_new (NULL);
  CsActor bar = part_new ("bar", block_new (cs_vec3 (2, 30, 2))),
          holder = part_new ("holder", block_new (cs_vec3_splat (10)));
  g_autoptr (GPtrArray) bases = NULL;
  g_autoptr (GArray) found = NULL;
  CsBenchPart base, part;
  guint depths = 0;

  add_connector (&bar, CS_CONNECTOR_BAR, cs_vec3 (0, 30, 0), cs_vec3 (0, -1, 0))->length = 60;
  add_connector (&holder, CS_CONNECTOR_BAR_HOLE, cs_vec3 (14, 10, 0), cs_vec3 (0, -1, 0))->length = 20;
  base = prepare (cache, &holder);
  part = prepare (cache, &bar);
  cs_workbench_put (bench, &base);
  bases = cs_workbench_list (bench);
  found = cs_workbench_list_placements (bench, cache, &part, bases, NULL);
  g_assert_cmpuint (found->len, ==, 5);
  for (guint i = 0; i < found->len; i++)
    depths |= 1u << lrintf (g_array_index (found, CsTransform, i).origin.y / 10 + 2);
  g_assert_cmphex (depths, ==, 0x1f);
  cs_actor_clear (&bar);
  cs_actor_clear (&holder);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/workbench/a-trial-agrees-with-the-verdict", test_agreement);
  test_add ("/workbench/a-parts-turns-keep-its-corners-and-connectors", test_turns);
  test_add ("/workbench/a-bar-slides-by-half-studs", test_sliding);
  return g_test_run ();
}
