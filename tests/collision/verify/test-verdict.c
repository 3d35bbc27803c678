/* Seeded models of bricks, of which some are misplaced. */
#include "tests/collision/verify/models.h"
#include "tests/support.h"

#define N_PARTS 40

/* A turn by a multiple of 90 degrees, at a place on the grid or, now and then, off it. */
static CsTransform
random_place (GRand *rand)
{
  static const CsVec3 slips[] = { { 2, 0, 0 }, { 10, 0, 0 }, { 0, 8, 0 }, { 0, -2, 0 } };
  CsTransform place = cs_transform_rotation (cs_vec3_unit (1), 90 * (float) g_rand_int_range (rand, 0, 4));
  guint slip = g_rand_int_range (rand, 0, 30);

  place.origin =
    cs_vec3 (20 * (float) g_rand_int_range (rand, -6, 6), -24 * (float) g_rand_int_range (rand, 0, 4),
             20 * (float) g_rand_int_range (rand, -6, 6));
  if (slip < G_N_ELEMENTS (slips))
    place.origin = cs_vec3_add (place.origin, slips[slip]);
  return place;
}

static CsScene *
random_model_new (GRand *rand)
{
  CsActor bricks[] = { brick_part_new (2, 2), brick_part_new (4, 2) };
  CsScene *model = model_new ();

  for (guint i = 0; i < N_PARTS; i++)
    place (model, &bricks[g_rand_boolean (rand)], random_place (rand));
  cs_actor_clear (&bricks[0]);
  cs_actor_clear (&bricks[1]);
  return model;
}

/* For each pair of the model as it first was, a letter that says what the verdict has between the two. Which
 * of two parts is blamed for their overlap is a guess that may go by their order, so that is left out. */
static char *
chart (const CsVerdict *verdict, const guint *originals)
{
  char *letters = g_strnfill ((gsize) N_PARTS * N_PARTS, '.');

  for (guint i = 0; i < verdict->build->pairs->len; i++) {
    const CsActorPair *pair = cs_model_build_get_pair (verdict->build, i);
    guint a = originals[pair->actors[0]], b = originals[pair->actors[1]];

    if (pair->judged.conflict)
      letters[MIN (a, b) * N_PARTS + MAX (a, b)] = 'x';
  }
  for (guint i = 0; i < verdict->joints->len; i++) {
    const guint *actors = g_array_index (verdict->joints, CsJoint, i).actors;
    guint a = originals[actors[0]], b = originals[actors[1]];

    letters[MAX (a, b) * N_PARTS + MIN (a, b)] = 'j';
  }
  for (guint i = 0; i < verdict->findings->len; i++) {
    const CsFinding *finding = cs_verdict_get_finding (verdict, i);

    for (guint k = 0; finding->code == CS_CODE_FLOATING && k < finding->movers->len; k++)
      letters[(gsize) originals[g_array_index (finding->movers, guint, k)] * (N_PARTS + 1)] = 'f';
  }
  return letters;
}

static void
test_invariance (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (23);
  g_autoptr (GString) all = g_string_new (NULL);

  for (int round = 0; round < 12; round++) {
    g_autoptr (CsScene) model = random_model_new (rand);
    g_autoptr (CsScene) moved = model_new ();
    g_autoptr (CsScene) shuffled = model_new ();
    CsTransform motion = cs_transform_rotation (cs_vec3_unit (1), random_float (rand, 0, 360));
    guint same[N_PARTS], order[N_PARTS] = { 0 };
    CsVerdict *verdicts[3];
    char *charts[3];

    motion.origin = random_point (rand, 3000);
    for (guint i = 0; i < N_PARTS; i++) {
      guint other = g_rand_int_range (rand, 0, (int) i + 1);

      order[i] = order[other];
      order[other] = same[i] = i;
    }
    for (guint i = 0; i < N_PARTS; i++) {
      const CsActor *actor = cs_scene_get_actor (model, i), *other = cs_scene_get_actor (model, order[i]);

      place (moved, actor, cs_transform_compose (&motion, &actor->transform));
      place (shuffled, other, other->transform);
    }
    for (int i = 0; i < 3; i++) {
      verdicts[i] = verify (i == 0 ? model : i == 1 ? moved : shuffled);
      charts[i] = chart (verdicts[i], i < 2 ? same : order);
      g_assert_cmpstr (charts[i], ==, charts[0]);
      g_assert_cmpuint (verdicts[i]->assemblies->len, ==, verdicts[0]->assemblies->len);
    }
    g_assert_cmpstr (summarize_verdict (verdicts[1]), ==, summarize_verdict (verdicts[0]));
    g_string_append (all, charts[0]);
    for (int i = 0; i < 3; i++) {
      cs_verdict_unref (verdicts[i]);
      g_free (charts[i]);
    }
  }
  g_assert_true (strchr (all->str, 'x') && strchr (all->str, 'j') && strchr (all->str, 'f'));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/verdict/survives-turning-moving-and-reordering", test_invariance);
  return g_test_run ();
}
