/* Builds that are loaded, changed, verified, repaired and written. */
#include "tests/api/support.h"
#include "tests/importers/io/support.h"

#include <glib/gstdio.h>

#define UNTURNED " 1 0 0 0 1 0 0 0 1 "
#define POST "1 16 0 0 0" UNTURNED "3005.dat\n0 // The cap\n1 14 0 -8 0" UNTURNED "3024.dat\n"
#define TWO_POSTS(first) \
  "0 FILE yard.ldr\n1 4 0 0 0" UNTURNED first "\n0 STEP\n1 1 40 0 0" UNTURNED "post.ldr\n"

static void
test_submodels (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = load_text (parts, TWO_POSTS ("post.ldr") "0 FILE post.ldr\n" POST);
  g_autoptr (ColliderscopePart) second = colliderscope_build_get_part (build, 2, NULL);

  g_assert_cmpuint (second->color, ==, 1);
  g_assert_cmpfloat (second->pose.position[0], ==, 40);
  g_assert_cmpstr (try_part (build, "3005", AT (40, -24, 0), NULL), ==, "collides 3; joins 2");

  g_assert_true (colliderscope_build_remove (build, 1, NULL));
  g_assert_cmpint (colliderscope_build_add (build, "3005", AT (0, -24, 0), NULL, 2, NULL), ==, 4);
  g_assert_cmpstr (get_text (build), ==,
                   TWO_POSTS ("post-2.ldr") "1 2 0 -24 0" UNTURNED "3005.dat\n0 FILE post.ldr\n" POST
                                            "0 FILE post-2.ldr\n1 16 0 0 0" UNTURNED
                                            "3005.dat\n0 // The cap\n0 NOFILE\n");

  /* The one placement that is left of the original is changed where it stands. */
  g_assert_true (colliderscope_build_move (build, 3, AT (40, -32, 0), QUARTER_TURN, NULL));
  assert_contains (get_text (build),
                   "0 // The cap\n1 14 0 -32 0 0 0 1 0 1 0 -1 0 0 3024.dat\n0 FILE post-2.ldr");
}

static void
test_own_blocks (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build =
    load_text (parts, "0 FILE a.ldr\n1 4" IN_PLACE "3001.dat\n0 FILE post.ldr\n" POST
                      "0 FILE 3003.dat\n0 !LDRAW_ORG Unofficial_Part\n1 16" IN_PLACE "3001.dat\n");
  ColliderscopeError *error = NULL;

  g_assert_cmpstr (try_part (build, "3003", AT (60, 0, 0), NULL), ==, "collides 0; joins ");
  g_assert_null (colliderscope_build_test (build, "post.ldr", AT (0, 0, 0), NULL, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_UNKNOWN_PART, "“post.ldr” is not a single part");
  g_assert_null (colliderscope_build_test (build, "3002", AT (0, 0, 0), NULL, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_UNKNOWN_PART, "There is no part “3002.dat”");
}

static void
test_findings (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  g_autoptr (ColliderscopeVerdict) verdict = NULL;
  g_autoptr (ColliderscopeRepair) repairs = NULL;
  g_autoptr (ColliderscopeIds) left = NULL;
  const ColliderscopeFinding *findings;
  size_t count;

  for (int i = 0; i < 3; i++)
    colliderscope_build_add (build, "3001", AT (0, 0, 0), NULL, 4, NULL);
  colliderscope_build_add (build, "3003", AT (0, -16, 0), NULL, 4, NULL);
  colliderscope_build_remove (build, 0, NULL);
  verdict = colliderscope_build_verify (build, NULL, 0, NULL, NULL);
  findings = colliderscope_verdict_get_findings (verdict, &count);
  g_assert_cmpint (colliderscope_verdict_get_outcome (verdict), ==, COLLIDERSCOPE_IMPOSSIBLE);
  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpstr (findings[0].code, ==, "duplicate-part");
  g_assert_cmpstr (list_ids (findings[0].parts), ==, "1 2");
  g_assert_cmpstr (list_ids (findings[1].parts), ==, "1 3");
  g_assert_cmpuint (findings[1].line, ==, 4);

  repairs = colliderscope_build_fix (build, &count, NULL, NULL);
  left = colliderscope_build_list (build, NULL);
  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpstr (list_ids (*left), ==, "1 3");
  g_assert_cmpstr (try_part (build, "3003", AT (0, -48, 0), NULL), ==, "collides ; joins 3");
  g_assert_cmpint (colliderscope_build_add (build, "3003", AT (0, -48, 0), NULL, 4, NULL), ==, 4);
  assert_contains (get_json (build), "\"verdict\": \"buildable\"");
}

static void
test_gaps (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autofree char *before = g_get_current_dir ();
  g_autofree char *folder = g_path_get_dirname (put_file ("here/post.ldr", POST));
  g_autoptr (ColliderscopeBuild) build = NULL;
  const char *const *warnings;

  g_assert_no_errno (g_chdir (folder));
  build = load_text (parts, "1 4" IN_PLACE "3001.dat\n1 4 0 0 oops\n1 4" IN_PLACE "post.ldr\n");
  warnings = colliderscope_build_get_warnings (build);
  g_assert_cmpuint (g_strv_length ((char **) warnings), ==, 2);
  assert_contains (warnings[0], "unnamed.ldr, line 2: ");
  assert_contains (warnings[1], "line 3: The shape of “post.ldr” is not known");
  assert_contains (get_json (build), "\"verdict\": \"incomplete\"");
  g_assert_no_errno (g_chdir (before));
}

static void
test_other_files (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  const char *post = put_file ("yard/post.ldr", POST),
             *yard = put_file ("yard/yard.ldr", "0 Caf\xe9\r\n1 4" IN_PLACE "post.ldr");
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_load (parts, yard, NULL, NULL, NULL, NULL);
  ColliderscopeError *error = NULL;
  g_autofree char *saved = NULL;

  g_assert_false (colliderscope_build_remove (build, 1, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_UNSUPPORTED, "It is placed by “post.ldr”");
  g_assert_false (colliderscope_build_save (build, post, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_FILE, "would replace a file");
  g_assert_null (colliderscope_build_load (parts, scratch ("none.ldr"), NULL, NULL, NULL, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_NOT_FOUND, "none.ldr");

  colliderscope_build_add (build, "3024", AT (0, -16, 0), NULL, 2, NULL);
  assert_contains (get_text (build), "0 Café\r\n");
  g_assert_true (colliderscope_build_save (build, yard, NULL));
  saved = get_file (yard);
  g_assert_cmpstr (saved, ==, "0 Caf\xe9\r\n1 4" IN_PLACE "post.ldr\r\n1 2 0 -16 0" UNTURNED "3024.dat\r\n");

  g_assert_false (colliderscope_build_save (build, put_file ("away/yard.ldr", "0 Kept"), &error));
  take_error (&error, COLLIDERSCOPE_ERROR_UNSUPPORTED, "“3005.dat” would be missing");

  put_file ("yard/post.ldr", "");
  colliderscope_build_remove (build, 2, NULL);
  g_assert_null (colliderscope_build_verify (build, NULL, 0, NULL, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_UNSUPPORTED, "would not be read back");
  g_assert_no_errno (g_remove (post));
  g_assert_cmpstr (get_text (build), ==, "0 Café\r\n1 4" IN_PLACE "post.ldr");
}

/* Its own part has BrickLink's number in model2.ldr, and is in no library. */
static void
test_studio (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  const char *path = put_zip ("a.io", "", "model.ldr",
                              "1 4" IN_PLACE "3005.dat\n1 4 0 -24 0" UNTURNED "mine.dat\n", "model2.ldr",
                              "0 FILE a\n1 5" IN_PLACE "3005.dat\n1 5 0 -24 0" UNTURNED "bl1.dat\n"
                              "0 FILE bl1.dat\n0 !LDRAW_ORG Part\n1 16" IN_PLACE "3005.dat\n",
                              NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_load (parts, path, NULL, NULL, NULL, NULL);
  ColliderscopeError *error = NULL;

  g_assert_true (colliderscope_build_remove (build, 0, NULL));
  g_assert_cmpint (colliderscope_build_add (build, "mine", AT (0, 0, 0), NULL, 1, NULL), ==, 2);
  g_assert_cmpstr (get_text (build), ==, "1 4 0 -24 0" UNTURNED "mine.dat\n1 1" IN_PLACE "mine.dat\n");
  assert_contains (get_json (build), "\"verdict\": \"buildable\"");
  g_assert_null (colliderscope_build_fix (build, &(size_t){ 0 }, NULL, &error));
  take_error (&error, COLLIDERSCOPE_ERROR_UNSUPPORTED, "cannot be repaired here");
  g_assert_false (colliderscope_build_save (build, scratch ("a.ldr"), &error));
  take_error (&error, COLLIDERSCOPE_ERROR_UNSUPPORTED, "“mine.dat” would be missing");

  g_assert_true (colliderscope_build_remove (build, 1, NULL));
  g_assert_no_errno (g_remove (path));
  g_assert_cmpstr (get_text (build), ==, "1 1" IN_PLACE "mine.dat\n");
}

static void
test_cache (void)
{
  g_autoptr (ColliderscopeParts) parts = open_parts (NULL);
  g_autoptr (ColliderscopeBuild) build = load_text (parts, "1 4" IN_PLACE "flaw-bare.dat\n");

  get_json (build);
  g_assert_false (g_file_test (g_get_user_cache_dir (), G_FILE_TEST_EXISTS));
  colliderscope_set_cache_folder (scratch ("given"));
  colliderscope_free (colliderscope_parts_generate_connectors (parts, "3001", &(size_t){ 0 }, NULL));
  colliderscope_set_cache_folder (NULL);
  g_assert_true (g_file_test (scratch ("given/colliderscope-cache/connectors"), G_FILE_TEST_IS_DIR));
}

/* The joints that connectors make, as a set of "0 1". */
static GHashTable *
list_joints (const char *json)
{
  g_autoptr (GRegex) joint =
    g_regex_new ("\"a\": (\\d+), \"b\": (\\d+), \"kind\": \"(?!interlock)", G_REGEX_RAW, 0, NULL);
  GHashTable *joints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (joint, json, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    g_hash_table_add (joints, g_match_info_expand_references (match, "\\1 \\2", NULL));
  return joints;
}

/* Adds part @id of @set to @build, and takes its joints out of @joints. Returns whether it collided. */
static bool
replay_part (ColliderscopeBuild *set, ColliderscopeBuild *build, ColliderscopeId id, GHashTable *joints)
{
  g_autoptr (ColliderscopePart) part = colliderscope_build_get_part (set, id, NULL);
  g_autoptr (ColliderscopeFit) fit =
    colliderscope_build_test (build, part->name, part->pose.position, part->pose.rotation, NULL);
  size_t n_known = 0;

  for (size_t i = 0; i < fit->joins.count; i++)
    n_known += g_hash_table_remove (
      joints, list_ids ((ColliderscopeIds){ (ColliderscopeId[]){ fit->joins.items[i], id }, 2 }));

  /* Either connectors make all of its joints, or it is only grasped. */
  g_assert_true (n_known == fit->joins.count || (n_known == 0 && fit->collides.count == 0));
  g_assert_cmpint (
    colliderscope_build_add (build, part->name, part->pose.position, part->pose.rotation, part->color, NULL),
    ==, id);
  return fit->collides.count > 0;
}

static const char *
list_errors (ColliderscopeBuild *build, const bool *has_collided)
{
  g_autoptr (ColliderscopeVerdict) verdict = colliderscope_build_verify (build, NULL, 0, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  size_t count;
  const ColliderscopeFinding *findings = colliderscope_verdict_get_findings (verdict, &count);

  for (const ColliderscopeFinding *finding = findings; finding < findings + count; finding++) {
    if (!g_str_equal (finding->code, "parts-intersect") && !g_str_equal (finding->code, "duplicate-part"))
      continue;
    g_assert_true (has_collided[finding->parts.items[finding->parts.count - 1]]);
    g_string_append_printf (text, "%s %s\n", finding->code, list_ids (finding->parts));
  }
  return g_intern_string (text->str);
}

static void
test_replay (void)
{
  const char *library = real_data ("ldraw"), *path = real_data ("models/928-1 - Galaxy Explorer.mpd");
  g_autoptr (ColliderscopeParts) parts = library != NULL ? open_parts (library) : NULL;
  g_autoptr (ColliderscopeBuild) set = colliderscope_build_load (parts, path, NULL, NULL, NULL, NULL);
  g_autoptr (ColliderscopeBuild) build = colliderscope_build_new (parts, NULL);
  g_autofree bool *has_collided = g_new0 (bool, colliderscope_build_count (set));
  g_autoptr (GHashTable) joints = NULL;

  if (parts == NULL)
    return;
  joints = list_joints (get_json (set));
  g_assert_cmpuint (g_hash_table_size (joints), >, 400);
  for (size_t id = 0; id < colliderscope_build_count (set); id++)
    has_collided[id] = replay_part (set, build, (ColliderscopeId) id, joints);
  g_assert_cmpuint (g_hash_table_size (joints), ==, 0);
  g_assert_cmpstr (list_errors (set, has_collided), !=, "");
  g_assert_cmpstr (list_errors (build, has_collided), ==, list_errors (set, has_collided));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/models/a-change-to-one-placement-copies-its-submodel", test_submodels);
  test_add ("/models/a-name-means-the-files-own-block-first", test_own_blocks);
  test_add ("/models/findings-and-repairs-go-by-ids", test_findings);
  test_add ("/models/text-reads-no-file-and-tells-what-it-lacks", test_gaps);
  test_add ("/models/a-file-keeps-its-bytes-and-its-subfiles", test_other_files);
  test_add ("/models/a-studio-file-keeps-its-own-parts", test_studio);
  test_add ("/models/nothing-is-written-without-a-cache-folder", test_cache);
  test_add ("/models/a-replayed-set-has-the-joints-and-findings-of-its-verdict", test_replay);
  return g_test_run ();
}
