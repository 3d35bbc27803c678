#include "collision/scene/model-edit.h"
#include "importers/check/check.h"
#include "tests/importers/support.h"

#define AT(place, name) "1 4 " place " 1 0 0 0 1 0 0 0 1 " name "\n"

static CsImport
to_verify (CsLibraryIndex *index)
{
  return (CsImport){ .index = index, .detail = CS_DETAIL_FACES, .to_verify = TRUE };
}

static void
append_indices (GString *text, const GArray *indices)
{
  for (guint i = 0; i < indices->len; i++)
    g_string_append_printf (text, " %u", g_array_index (indices, guint, i));
  g_string_append_c (text, '\n');
}

/* All that is told of a review. */
static char *
describe (const CsReview *review)
{
  const CsVerdict *verdict = review->verdict;
  g_autofree char *summary = cs_review_summarize (review);
  GString *text = g_string_new (summary);

  for (guint i = 0; i < verdict->findings->len; i++) {
    const CsDiagnostic *told = review->diagnostics.items[i];

    g_string_append_printf (text, "%u: %s %s", told->line, told->message,
                            told->detail != NULL ? told->detail : "");
    append_indices (text, cs_verdict_get_finding (verdict, i)->actors);
    append_indices (text, cs_verdict_get_finding (verdict, i)->neighbours);
  }
  for (guint i = 0; i < verdict->joints->len; i++) {
    const CsJoint *joint = &g_array_index (verdict->joints, CsJoint, i);

    g_string_append_printf (text, "%u %u %s\n", joint->actors[0], joint->actors[1],
                            cs_joint_kind_name (joint));
  }
  for (guint i = 0; i < verdict->assemblies->len; i++)
    append_indices (text, g_ptr_array_index (verdict->assemblies, i));
  return g_string_free (text, FALSE);
}

/* Moves, turns or removes a part or a submodel. */
static CsScene *
edit_at_random (CsScene *model, GRand *rand)
{
  static const CsVec3 moves[] = { { 2, 0, 0 },   { 10, 0, 0 }, { 0, 8, 0 },
                                  { 0, -24, 0 }, { 0, 0, 20 }, { 0, -300, 0 } };
  const CsActor *actor = cs_scene_get_actor (model, g_rand_int_range (rand, 0, (int) model->actors.len));
  guint choice = g_rand_int_range (rand, 0, G_N_ELEMENTS (moves) + 3);
  gboolean is_of_group = actor->group > 0 && g_rand_int_range (rand, 0, 8) == 0;
  g_autoptr (GArray) lines = cs_line_edits_new_one ((CsLineEdit){
    is_of_group ? model->groups[actor->group - 1].line : actor->line, choice > G_N_ELEMENTS (moves),
    choice < G_N_ELEMENTS (moves) ? cs_transform_translation (moves[choice])
                                  : cs_transform_rotation (cs_vec3_unit (1), 15) });

  return cs_model_edit (model, lines);
}

/* Now and then it goes back to an earlier state, as Undo does. The fresh check has another cache. */
static void
assert_edits_match (CsLibraryIndex *index, const char *path, guint n_edits)
{
  g_autoptr (CsBuildCache) cache = cs_build_cache_new (&cs_default_rules, NULL);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func ((GDestroyNotify) cs_scene_unref);
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (strrchr (path, '/')));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  CsScene *model = cs_import_file (to_verify (index), path, NULL);
  g_autoptr (CsReview) review = cs_check_model (model, NULL, (CsWork){ 0 });

  g_ptr_array_add (states, model);
  for (guint i = 0; i < n_edits; i++) {
    g_autoptr (CsReview) earlier = g_steal_pointer (&review);
    g_autoptr (CsVerdict) verdict = NULL;
    g_autoptr (CsReview) fresh = NULL;
    g_autofree char *expected = NULL;
    char *found;

    if (model->actors.len < 5 || g_rand_int_range (rand, 0, 5) == 0)
      model = g_ptr_array_index (states, g_rand_int_range (rand, 0, (int) states->len));
    else
      g_ptr_array_add (states, model = edit_at_random (model, rand));
    review = cs_check_model (model, earlier, (CsWork){ 0 });
    verdict = cs_verify (model, cache, NULL, (CsWork){ 0 });
    fresh = cs_review_new (verdict, review->acceptances, NULL);
    g_assert_cmpstr (found = describe (review), ==, expected = describe (fresh));
    g_hash_table_add (seen, found);
  }
  g_assert_cmpuint (g_hash_table_size (seen), >, n_edits / 3);
}

static void
test_sample_edits (void)
{
  g_autoptr (CsLibraryIndex) index = open_sample ();

  assert_edits_match (index, CS_SAMPLE_PATH "/gatehouse.mpd", 150);
}

static void
test_real_edits (void)
{
  const char *ldraw = real_data ("ldraw");
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsLibrary) library = ldraw != NULL ? cs_import_library (ldraw, NULL) : NULL;

  if (library == NULL)
    return;
  cs_library_index_add (index, library);
  assert_edits_match (index, real_data ("models/10220 - Volkswagen T1 Camper Van.mpd"), 40);
}

static void
test_memory (void)
{
  static const char text[] =
    "0 FILE a\n" AT ("0 0 0", "3001.dat") AT ("0 0 30", "b") "0 FILE b\n" AT ("0 0 0", "3001.dat");
  g_autoptr (CsLibraryIndex) index = open_sample ();
  g_autoptr (GBytes) contents = g_bytes_new_static (text, strlen (text));
  CsImport import = to_verify (index);
  g_autoptr (CsScene) model = NULL;
  g_autoptr (CsReview) review = NULL;

  import.contents = contents;
  model = cs_import_file (import, scratch ("nowhere/unsaved.mpd"), NULL);
  review = cs_check_model (model, NULL, (CsWork){ 0 });
  g_assert_cmpstr (summarize (&review->diagnostics), ==, "parts-intersect:5");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/check/any-run-of-edits-gives-the-verdict-of-a-fresh-check", test_sample_edits);
  test_add ("/check/also-in-a-real-set", test_real_edits);
  test_add ("/check/a-model-loads-from-memory", test_memory);
  return g_test_run ();
}
