/* Trying colliders against the neighbours of a part, with the sample's. */
#include "importers/catalog/trial.h"
#include "importers/col/col.h"
#include "tests/importers/support.h"
#include "tests/support.h"

static CsColliderTrial
try_collider (CsLibraryIndex *index, const CsUsage *usage, const char *boxes)
{
  g_autoptr (CsScene) scene = cs_import_part ((CsImport){ .index = index }, "3001", NULL);
  g_autoptr (CsNeighbourhood) near =
    cs_neighbourhood_new (index, usage, (const char *[]){ "3001.dat", NULL }, (CsWork){ 0 });
  g_autoptr (CsColliderDesc) other =
    cs_col_load (&(CsAsset){ .path = (char *) put_file ("other.col", boxes) });
  const CsActor *part = cs_scene_get_actor (scene, 0);

  return cs_neighbourhood_try (near, part, (const CsColliderDesc *[]){ other, part->collider }, NULL);
}

static void
test_standard_mates (void)
{
  g_autoptr (CsLibraryIndex) index = open_sample ();
  CsColliderTrial block = try_collider (index, NULL, UPRIGHT "0 12 0 38 10 18\n"),
                  speck = try_collider (index, NULL, UPRIGHT "0 2 0 1 1 1\n");
  g_autofree char *text = cs_collider_trial_describe (&speck);

  /* A solid block leaves no room for the stud of a plate in any of the eight sockets. */
  g_assert_cmpuint (block.n_legal, >=, 16);
  g_assert_cmpuint (block.n_false_alarms[0], >=, 8);
  g_assert_cmpuint (block.n_false_alarms[1], ==, 0);
  g_assert_cmpuint (speck.n_caught[1], >, speck.n_caught[0] + 5);
  g_assert_false (cs_collider_trial_is_worse (&speck));
  assert_contains (text, "more overlaps, and raises no false alarm.");
}

static void
test_models (void)
{
  g_autoptr (CsLibraryIndex) index = open_sample ();
  g_autoptr (CsUsage) usage = cs_usage_new (
    (CsImport){ .index = index },
    put_file ("a.ldr", "1 4" IN_PLACE "3001.dat\n1 4 50 0 10 1 0 0 0 1 0 0 0 1 3005.dat\n"), NULL);
  const char *too_long = UPRIGHT "40 12 0 5 5 15\n";

  g_assert_cmpuint (try_collider (index, NULL, too_long).n_false_alarms[0], ==, 0);
  g_assert_cmpuint (try_collider (index, usage, too_long).n_false_alarms[0], ==, 1);
  g_assert_cmpuint (try_collider (index, usage, too_long).n_models, ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/trial/standard-parts-show-false-alarms-and-misses", test_standard_mates);
  test_add ("/trial/the-neighbours-in-models-count-too", test_models);
  return g_test_run ();
}
