/* What scoring a library costs beside a plain check, and how its scores agree with another scorer's. */
#include "tests/bench/support.h"

#include <json-glib/json-glib.h>
#include <math.h>
#include <stdio.h>

#define N_COLD_RUNS 2

static GPtrArray *
check_new (const char *program, const char *option)
{
  return command_new (g_getenv (program), "check", "--json", "--library", data_path ("custom-parts"),
                      "--library", data_path ("ldraw"), data_path ("custom-parts/collider"), option, NULL);
}

static void
use_empty_cache (int number)
{
  g_autofree char *name = g_strdup_printf ("cache-%d", number);

  g_setenv ("XDG_CACHE_HOME", output_path (name), TRUE);
}

/* From a part's file name to the JsonNode of its line in the file at @path. */
static GHashTable *
read_reference (const char *path)
{
  GHashTable *scores =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) json_node_unref);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (!g_file_get_contents (path, &text, NULL, NULL))
    g_error ("Cannot read %s", path);
  lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++) {
    g_autoptr (JsonNode) node = json_from_string (*line, NULL);
    const char *part =
      node != NULL && JSON_NODE_HOLDS_OBJECT (node)
        ? json_object_get_string_member_with_default (json_node_get_object (node), "part", NULL)
        : NULL;

    if (part != NULL)
      g_hash_table_insert (scores, g_strconcat (part, ".dat", NULL), json_node_ref (node));
  }
  return scores;
}

static void
compare_reach (const GPtrArray *command, const char *path)
{
  g_autoptr (GHashTable) reference = read_reference (path);
  g_autofree char *output = NULL;
  g_autoptr (JsonNode) result = NULL;
  JsonArray *fits;
  double worst = 0, sum = 0;
  guint count = 0;

  if (!g_spawn_sync (NULL, (char **) command->pdata, NULL, 0, NULL, NULL, &output, NULL, NULL, NULL))
    g_error ("Cannot run %s", (const char *) command->pdata[0]);
  result = json_from_string (output, NULL);
  fits = json_object_get_array_member (json_node_get_object (result), "fits");
  for (guint i = 0; i < json_array_get_length (fits); i++) {
    JsonObject *fit = json_array_get_object_element (fits, i);
    JsonNode *other = g_hash_table_lookup (reference, json_object_get_string_member (fit, "name"));
    double difference = other != NULL
                          ? fabs (json_object_get_double_member (fit, "reach") -
                                  json_object_get_double_member (json_node_get_object (other), "reach"))
                          : 0;

    count += other != NULL;
    sum += difference;
    worst = fmax (worst, difference);
  }
  printf ("\nreach of %u parts against the reference: a mean difference of %.4f\n", count, sum / count);
  print_at_most ("the largest difference, in per cent", 100 * worst, 5, "");
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) plain = check_new ("COLLIDERSCOPE_CLI", NULL),
                        scored = check_new ("COLLIDERSCOPE_CLI", "--fit");
  g_autoptr (GPtrArray) baseline = check_new ("COLLIDERSCOPE_BASELINE_CLI", "--fit");
  const char *reference = g_getenv ("COLLIDERSCOPE_REFERENCE_SCORES");
  Cost costs[2] = { { .seconds = INFINITY }, { .seconds = INFINITY } };

  for (int run = 0; run < 2 * N_COLD_RUNS; run++) {
    Cost cost;

    use_empty_cache (run);
    cost = run_once (run % 2 == 0 ? scored : baseline);
    costs[run % 2] = cost.seconds < costs[run % 2].seconds ? cost : costs[run % 2];
  }
  print_race ("check --fit, with no cache", "the baseline", costs);
  print_at_least ("times as fast", costs[1].seconds / costs[0].seconds, 2.5, "");
  race (scored, plain, 5, costs);
  print_race ("check --fit, with its cache", "check", costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, 2, "");

  if (reference != NULL)
    compare_reach (scored, reference);
  else
    printf ("\nCOLLIDERSCOPE_REFERENCE_SCORES is not set, so the reach is not compared.\n");
  return 0;
}
