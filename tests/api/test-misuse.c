#include "tests/api/support.h"

#define ORIGIN AT (0, 0, 0)

static void
test_numbers (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = load_text (parts, "1 4" IN_PLACE "3001.dat\n");
  const double bad[] = { NAN, INFINITY, -INFINITY, 1e300, 6e5 };
  ColliderscopeError *error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (bad); i++) {
    const double rotation[9] = { 1, 0, 0, 0, 1, 0, 0, bad[i], 1 };

    g_assert_cmpint (colliderscope_build_add (build, "3001", AT (0, bad[i], 0), NULL, 4, &error), ==, -1);
    take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "A position must be finite");
    g_assert_null (colliderscope_build_test (build, "3001", ORIGIN, rotation, &error));
    take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "A rotation must be finite");
    g_assert_false (colliderscope_build_move (build, 0, AT (20, 0, 0), rotation, &error));
    take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "A rotation must be finite");
    g_assert_null (colliderscope_build_test_many (build, "3001", (double[]){ 0, 0, 0, 0, 0, bad[i] }, 2, NULL,
                                                  NULL, &error));
    take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "A position must be finite");
    g_assert_null (colliderscope_build_verify (build, &(ColliderscopeLoad){ 0, bad[i] }, 1, NULL, &error));
    take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "grams");
  }
  g_assert_null (colliderscope_build_test (build, "3001", ORIGIN, (double[9]){ 0 }, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "flattens");
  g_assert_cmpint (colliderscope_build_add (build, "3001", ORIGIN, NULL, G_MAXUINT32, &error), ==, -1);
  take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "colour");
  g_assert_cmpstr (get_text (build), ==, "1 4" IN_PLACE "3001.dat\n");
}

static void
test_ids (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  const ColliderscopeId stale[] = { colliderscope_build_add (build, "3001", ORIGIN, NULL, 4, NULL), -1, 2,
                                    (ColliderscopeId) 1 << 32 | 1 };
  ColliderscopeError *error = NULL;

  g_assert_true (colliderscope_build_remove (build, stale[0], NULL));
  g_assert_cmpint (colliderscope_build_add (build, "3001", ORIGIN, NULL, 4, NULL), ==, 1);
  for (guint i = 0; i < G_N_ELEMENTS (stale); i++) {
    g_assert_false (colliderscope_build_remove (build, stale[i], &error));
    take_error (&error, COLLIDERSCOPE_ERROR_UNKNOWN_ID, "no part with the id");
    g_assert_false (colliderscope_build_move (build, stale[i], ORIGIN, NULL, &error));
    take_error (&error, COLLIDERSCOPE_ERROR_UNKNOWN_ID, "no part with the id");
    g_assert_null (colliderscope_build_get_part (build, stale[i], &error));
    take_error (&error, COLLIDERSCOPE_ERROR_UNKNOWN_ID, "no part with the id");
    g_assert_null (
      colliderscope_build_list_placements (build, "3001", &stale[i], &(size_t){ 0 }, NULL, &error));
    take_error (&error, COLLIDERSCOPE_ERROR_UNKNOWN_ID, "no part with the id");
    g_assert_null (colliderscope_build_verify (build, &(ColliderscopeLoad){ stale[i], 1 }, 1, NULL, &error));
    take_error (&error, COLLIDERSCOPE_ERROR_UNKNOWN_ID, "no part with the id");
  }
  g_assert_cmpuint (colliderscope_build_count (build), ==, 1);
}

static void
test_names (void)
{
  static const struct {
    const char *name;
    ColliderscopeErrorCode code;
    const char *words;
  } cases[] = {
    { "3002", COLLIDERSCOPE_ERROR_UNKNOWN_PART, "There is no part “3002.dat” in the built-in sample" },
    { "gatehouse.mpd", COLLIDERSCOPE_ERROR_UNKNOWN_PART, "gatehouse.mpd" },
    { "flaw-lost", COLLIDERSCOPE_ERROR_UNKNOWN_PART, "flaw-lost.dat, line " },
    { "", COLLIDERSCOPE_ERROR_INVALID, "one line" },
    { "3001.dat\n1 4" IN_PLACE "3003.dat", COLLIDERSCOPE_ERROR_INVALID, "one line" },
    { "\xff", COLLIDERSCOPE_ERROR_INVALID, "UTF-8" },
    { NULL, COLLIDERSCOPE_ERROR_INVALID, "“name” is NULL" },
  };
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  ColliderscopeError *error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_assert_cmpint (colliderscope_build_add (build, cases[i].name, ORIGIN, NULL, 4, &error), ==, -1);
    take_error (&error, cases[i].code, cases[i].words);
    g_assert_null (
      colliderscope_parts_generate_collider (parts, cases[i].name, &(size_t){ 0 }, NULL, &error));
    take_error (&error, cases[i].code, cases[i].words);
  }
  colliderscope_build_add (build, " 3001.DAT", AT (0.5, -24, 0), QUARTER_TURN, 0x2ff8000, NULL);
  g_assert_cmpstr (get_text (build), ==,
                   "0 Untitled model\n1 0x2FF8000 0.5 -24 0 0 0 1 0 1 0 -1 0 0 3001.dat\n");
  g_assert_null (colliderscope_parts_read_collider (parts, "flaw-typo", &(size_t){ 0 }, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_FILE, "flaw-typo.col, line ");
}

static void
test_null (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  ColliderscopeError *error = NULL;
  size_t count = 1;

  g_assert_null (colliderscope_build_new (NULL, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_INVALID, "“parts” is NULL");
  g_assert_null (colliderscope_parts_read_collider (NULL, "3001", &count, NULL));
  g_assert_null (colliderscope_parts_read_connectors (parts, "3001", NULL, NULL));
  g_assert_null (colliderscope_parts_generate_connectors (NULL, "3001", &count, NULL));
  g_assert_null (colliderscope_build_load (parts, NULL, NULL, NULL, NULL, NULL));
  g_assert_null (colliderscope_build_load_text (parts, NULL, 1, NULL, NULL));
  g_assert_cmpint (colliderscope_build_add (NULL, "3001", ORIGIN, NULL, 4, NULL), ==, -1);
  g_assert_cmpint (colliderscope_build_add (build, "3001", NULL, NULL, 4, NULL), ==, -1);
  g_assert_false (colliderscope_build_move (NULL, 0, ORIGIN, NULL, NULL));
  g_assert_false (colliderscope_build_remove (NULL, 0, NULL));
  g_assert_cmpuint (colliderscope_build_count (NULL), ==, 0);
  g_assert_null (colliderscope_build_list (NULL, NULL));
  g_assert_null (colliderscope_build_get_part (NULL, 0, NULL));
  g_assert_null (colliderscope_build_test (NULL, "3001", ORIGIN, NULL, NULL));
  g_assert_null (colliderscope_build_test_many (build, "3001", NULL, 1, NULL, NULL, NULL));
  g_assert_null (colliderscope_build_list_placements (build, "3001", NULL, NULL, NULL, NULL));
  g_assert_null (colliderscope_build_write_text (NULL, NULL));
  g_assert_false (colliderscope_build_save (build, NULL, NULL));
  g_assert_null (colliderscope_build_verify (build, NULL, 1, NULL, NULL));
  g_assert_null (colliderscope_build_fix (NULL, &count, NULL, NULL));
  g_assert_null (colliderscope_verdict_get_findings (NULL, &count));
  g_assert_cmpuint (count, ==, 0);
  g_assert_cmpint (colliderscope_verdict_get_outcome (NULL), ==, COLLIDERSCOPE_INCOMPLETE);
  g_assert_null (colliderscope_verdict_write_json (NULL));
  colliderscope_task_cancel (NULL);
  colliderscope_free (NULL);
}

static void
test_cancelled (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build =
    load_text (parts, "1 4" IN_PLACE "3001.dat\n1 4" IN_PLACE "3001.dat\n");
  g_autoptr (ColliderscopeTask) task = colliderscope_task_new (0);
  ColliderscopeError *error = NULL;
  size_t count;

  colliderscope_task_cancel (task);
  g_assert_null (
    colliderscope_build_load_text (parts, get_text (build), strlen (get_text (build)), task, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_CANCELLED, "ancelled");
  g_assert_null (colliderscope_build_verify (build, NULL, 0, task, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_CANCELLED, "ancelled");
  g_assert_null (colliderscope_build_fix (build, &count, task, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_CANCELLED, "ancelled");
  g_assert_null (colliderscope_build_list_placements (build, "3001", NULL, &count, task, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_CANCELLED, "ancelled");
  g_assert_null (colliderscope_build_test_many (build, "3001", ORIGIN, 1, NULL, task, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_CANCELLED, "ancelled");
  g_assert_null (colliderscope_parts_generate_collider (parts, "3001", &count, task, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_CANCELLED, "ancelled");
  g_assert_cmpuint (colliderscope_build_count (build), ==, 2);
}

static void
test_order_of_freeing (void)
{
  ColliderscopeParts *parts = open_parts (NULL);
  ColliderscopeBuild *build = colliderscope_build_new (parts, NULL);
  g_autoptr (ColliderscopeVerdict) verdict = NULL;
  g_autoptr (ColliderscopePart) part = NULL;

  colliderscope_free (parts);
  part = colliderscope_build_get_part (build, colliderscope_build_add (build, "3001", ORIGIN, NULL, 4, NULL),
                                       NULL);
  verdict = colliderscope_build_verify (build, NULL, 0, NULL, NULL);
  colliderscope_free (build);
  g_assert_cmpstr (part->name, ==, "3001.dat");
  g_assert_cmpstr (colliderscope_verdict_get_headline (verdict), ==, "Can be built");
  colliderscope_free (colliderscope_verdict_write_json (verdict));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/misuse/numbers-that-no-part-can-have-are-refused", test_numbers);
  test_add ("/misuse/a-stale-id-never-names-another-part", test_ids);
  test_add ("/misuse/a-name-must-be-that-of-one-whole-part", test_names);
  test_add ("/misuse/null-is-an-error", test_null);
  test_add ("/misuse/a-cancelled-call-changes-nothing", test_cancelled);
  test_add ("/misuse/results-may-be-freed-in-any-order", test_order_of_freeing);
  return g_test_run ();
}
