/* How right and how fast `verify` is, on official sets. */
#include "collision/scene/model-edit.h"
#include "importers/check/check.h"
#include "importers/formats.h"
#include "importers/io/file.h"
#include "tests/bench/seeds.h"
#include "tests/bench/support.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

#define FALCON "models/10179-1 - Millennium Falcon - UCS.mpd"

typedef struct {
  guint n_expected, n_found, n_judged, n_false;
  guint n_actors, n_in_errors, n_in_findings, n_near_errors, n_at_fault;
  guint n_verdicts[CS_HEALTH_ERROR + 1];
  SeedTally seeds;
} Tally;

static guint64 *
pair_key (gint64 a, gint64 b)
{
  return g_memdup2 (&(guint64){ (guint64) (a * 1000003 + b) }, sizeof (guint64));
}

static GHashTable *
read_pairs (JsonArray *pairs)
{
  GHashTable *set = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  for (guint i = 0; i < json_array_get_length (pairs); i++) {
    JsonArray *pair = json_array_get_array_element (pairs, i);

    g_hash_table_add (set,
                      pair_key (json_array_get_int_element (pair, 0), json_array_get_int_element (pair, 1)));
  }
  return set;
}

static void
score_joints (Tally *tally, const CsVerdict *verdict, JsonObject *expected)
{
  g_autoptr (GHashTable) joined = read_pairs (json_object_get_array_member (expected, "joined"));
  g_autoptr (GHashTable) disputed = read_pairs (json_object_get_array_member (expected, "disputed"));
  JsonArray *unknown = json_object_get_array_member (expected, "unknown");
  g_autofree gboolean *is_unknown = g_new0 (gboolean, verdict->build->scene->actors.len);

  for (guint i = 0; i < json_array_get_length (unknown); i++)
    is_unknown[json_array_get_int_element (unknown, i)] = TRUE;
  tally->n_expected += g_hash_table_size (joined);
  for (guint i = 0; i < verdict->joints->len; i++) {
    const guint *actors = g_array_index (verdict->joints, CsJoint, i).actors;
    g_autofree guint64 *key = pair_key (actors[0], actors[1]);

    tally->n_found += g_hash_table_contains (joined, key);
    if (is_unknown[actors[0]] || is_unknown[actors[1]])
      continue;
    tally->n_judged++;
    tally->n_false += !g_hash_table_contains (joined, key) && !g_hash_table_contains (disputed, key);
  }
}

/* How many actors a finding of at least @severity has, in its actors or in the array at @offset. */
static guint
count_actors (const CsVerdict *verdict, CsSeverity severity, gsize offset)
{
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < 2 * verdict->findings->len; i++) {
    const CsFinding *finding = cs_verdict_get_finding (verdict, i / 2);
    const GArray *actors = i % 2 ? finding->actors : G_STRUCT_MEMBER (const GArray *, finding, offset);

    for (guint k = 0; k < actors->len && cs_code_severity (finding->code) >= severity; k++)
      g_hash_table_add (named, GUINT_TO_POINTER (g_array_index (actors, guint, k)));
  }
  return g_hash_table_size (named);
}

static void
score_model (Tally *tally, CsLibraryIndex *index, const char *expected, gboolean seeds)
{
  g_autofree char *name = g_strndup (expected, strlen (expected) - strlen (".json"));
  g_autofree char *model = g_build_filename (data_path ("models"), name, NULL);
  g_autofree char *path = g_build_filename (data_path ("expected-joints"), expected, NULL);
  g_autoptr (JsonParser) parser = json_parser_new ();
  CsImport import = { .index = index, .detail = CS_DETAIL_FACES, .to_verify = TRUE };
  g_autoptr (CsScene) scene = cs_import_file (import, model, NULL);
  g_autoptr (CsReview) review = NULL;

  if (scene == NULL || !json_parser_load_from_file (parser, path, NULL))
    g_error ("The test data has no %s", name);
  review = cs_check_model (scene, NULL, (CsWork){ 0 });
  score_joints (tally, review->verdict, json_node_get_object (json_parser_get_root (parser)));
  tally->n_actors += scene->actors.len;
  tally->n_in_errors += count_actors (review->verdict, CS_SEVERITY_ERROR, offsetof (CsFinding, actors));
  tally->n_near_errors += count_actors (review->verdict, CS_SEVERITY_ERROR, offsetof (CsFinding, neighbours));
  tally->n_at_fault += count_actors (review->verdict, CS_SEVERITY_ERROR, offsetof (CsFinding, movers));
  tally->n_in_findings += count_actors (review->verdict, CS_SEVERITY_WARNING, offsetof (CsFinding, actors));
  tally->n_verdicts[review->health]++;
  if (seeds)
    seed_mistakes (&tally->seeds, review, import);
}

static void
score_sets (CsLibraryIndex *index, gboolean has_shadow)
{
  g_autoptr (GDir) folder = g_dir_open (data_path ("expected-joints"), 0, NULL);
  Tally tally = { 0 };

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    score_model (&tally, index, name, !has_shadow);
  printf ("\nverify of %u parts, with %s\n", tally.n_actors,
          has_shadow ? "the shadow library" : "plain LDraw");
  print_at_least ("recall of the joints", 100.0 * tally.n_found / tally.n_expected, has_shadow ? 98.5 : 95,
                  "%");
  print_at_least ("precision", 100 - 100.0 * tally.n_false / tally.n_judged, 97, "%");
  print_at_most ("parts in errors", 100.0 * tally.n_in_errors / tally.n_actors, 1, "%");
  printf ("  with all that they run into: %.2f%%\n", 100.0 * tally.n_near_errors / tally.n_actors);
  printf ("  with all of each submodel or assembly that is at fault: %.2f%%\n",
          100.0 * tally.n_at_fault / tally.n_actors);
  print_at_most ("parts in errors or warnings", 100.0 * tally.n_in_findings / tally.n_actors, 5, "%");
  printf ("  sets that are buildable: %u, doubtful: %u, incomplete: %u, impossible: %u\n",
          tally.n_verdicts[CS_HEALTH_SOLID], tally.n_verdicts[CS_HEALTH_WARNING],
          tally.n_verdicts[CS_HEALTH_NONE], tally.n_verdicts[CS_HEALTH_ERROR]);
  if (!has_shadow)
    print_seeds (&tally.seeds);
}

/* With @is_cold, each run has a cache of its own. */
static GPtrArray *
check_new (const char *program, const char *command, const char *model, gboolean is_cold)
{
  g_autofree char *script =
    g_strdup_printf ("XDG_CACHE_HOME=%s exec \"$0\" %s --json --library \"$2\" \"$3\"",
                     is_cold ? "$(mktemp -d -p \"$1\")" : "\"$1\"", command);

  return command_new ("sh", "-c", script, g_getenv (program), output_path (""), data_path ("ldraw"), model,
                      NULL);
}

static void
race_baseline (gboolean is_cold)
{
  g_autoptr (GPtrArray) ours = check_new ("COLLIDERSCOPE_CLI", "verify", data_path (FALCON), is_cold);
  g_autoptr (GPtrArray) peer =
    check_new ("COLLIDERSCOPE_BASELINE_CLI", "verify", data_path (FALCON), is_cold);
  Cost costs[2];

  race (ours, peer, 3, costs);
  print_race (is_cold ? "verify of the Falcon, with empty caches" : "verify of the Falcon, with warm caches",
              "the baseline", costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, 2, "");
}

static void
race_tenfold (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *falcon = NULL;
  g_autoptr (GPtrArray) ten = check_new ("COLLIDERSCOPE_CLI", "verify", output_path ("ten.mpd"), TRUE);
  g_autoptr (GPtrArray) one = check_new ("COLLIDERSCOPE_CLI", "verify", data_path (FALCON), TRUE);
  Cost costs[2];

  g_string_append (text, "0 FILE ten.ldr\n");
  for (int i = 0; i < 10; i++)
    g_string_append_printf (text, "1 16 %d 0 0 1 0 0 0 1 0 0 0 1 10179 - main.ldr\n", 3000 * i);
  if (!g_file_get_contents (data_path (FALCON), &falcon, NULL, NULL) ||
      !g_file_set_contents (output_path ("ten.mpd"), g_string_append (text, falcon)->str, -1, NULL))
    g_error ("The model of ten Falcons could not be written");
  race (ten, one, 2, costs);
  print_race ("verify of ten Falcons, with empty caches", "one Falcon", costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, 12, "");
}

static void
race_studio_file (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autoptr (CsLibrary) zip = cs_library_new (cs_file_tree_open (path, NULL), "");
  g_autoptr (GBytes) text =
    cs_asset_read_raw (g_hash_table_lookup (zip->by_key, "model.ldr"), CS_READ_ALL, NULL);
  g_autofree char *title = g_strdup_printf ("verify of %s, with warm caches", name);
  g_autoptr (GPtrArray) whole = check_new ("COLLIDERSCOPE_CLI", "verify", path, FALSE);
  g_autoptr (GPtrArray) plain = check_new ("COLLIDERSCOPE_CLI", "verify", output_path ("model.ldr"), FALSE);
  Cost costs[2];

  cs_file_write (output_path ("model.ldr"), text, NULL);
  race (whole, plain, 5, costs);
  print_race (title, "its model.ldr", costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, 5, "");
}

static void
race_studio_files (void)
{
  g_autoptr (GPtrArray) names = cs_file_list_folder (data_path ("scenes/studio"));

  for (guint i = 0; i < names->len; i++) {
    if (g_str_has_suffix (names->pdata[i], ".io"))
      race_studio_file (data_path ("scenes/studio"), names->pdata[i]);
  }
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

/* Each move is of a random part, by half a stud, from the model as it was read. */
static void
race_moves (CsLibraryIndex *index)
{
  g_autoptr (GPtrArray) whole = check_new ("COLLIDERSCOPE_CLI", "verify", data_path (FALCON), FALSE);
  g_autoptr (CsScene) model = cs_import_file (
    (CsImport){ .index = index, .detail = CS_DETAIL_FACES, .to_verify = TRUE }, data_path (FALCON), NULL);
  g_autoptr (CsReview) first = cs_check_model (model, NULL, (CsWork){ 0 });
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (gint64));
  double median;
  Cost costs[2];

  while (times->len < 201) {
    const CsActor *part = cs_scene_get_actor (model, g_rand_int_range (random, 0, (int) model->actors.len));
    g_autoptr (GArray) lines = cs_line_edits_new_one (
      (CsLineEdit){ part->line, FALSE, cs_transform_translation (cs_vec3 (10, 0, 0)) });
    g_autoptr (CsScene) moved = cs_model_edit (model, lines);
    gint64 time = g_get_monotonic_time ();
    g_autoptr (CsReview) review = cs_check_model (moved, first, (CsWork){ 0 });

    time = g_get_monotonic_time () - time;
    if (review != NULL && cs_scene_get_flexible (model, part) == NULL)
      g_array_append_val (times, time);
  }
  g_array_sort (times, compare_times);
  median = (double) g_array_index (times, gint64, 100) / G_TIME_SPAN_SECOND;
  race (whole, whole, 3, costs);
  printf ("\nThe Falcon's verdict after one move: a median of %.1f ms, and nine in ten within %.1f ms. A "
          "warm verify: %.0f ms\n",
          1000 * median, (double) g_array_index (times, gint64, 180) / 1000, 1000 * costs[0].seconds);
  print_at_least ("a warm verify over the median", costs[0].seconds / median, 20, "");
}

int
main (int argc, char **argv)
{
  static const char *const libraries[] = { "ldraw", "ldcad-shadow" };
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();

  race_baseline (TRUE);
  race_baseline (FALSE);
  race_tenfold ();
  race_studio_files ();
  for (guint i = 0; i < G_N_ELEMENTS (libraries); i++) {
    g_autoptr (CsLibrary) library = cs_import_library (data_path (libraries[i]), NULL);

    if (library == NULL)
      g_error ("The test data has no %s", libraries[i]);
    cs_library_index_add (index, library);
    if (i == 0)
      race_moves (index);
    score_sets (index, i > 0);
  }
  return 0;
}
