/* The generator: how well it fits, how often it cries wolf on real sets, and how long it takes. */
#include "collision/fit/score.h"
#include "collision/query/solid.h"
#include "importers/catalog/generate.h"
#include "importers/formats.h"
#include "importers/ldraw/part.h"
#include "tests/bench/support.h"

#include "collision/scene/scene-world.h"
#include <json-glib/json-glib.h>

static CsLibraryIndex *
open_libraries (const char *first, const char *second)
{
  const char *const names[] = { first, second };
  CsLibraryIndex *index = cs_library_index_new ();

  for (guint i = 0; i < G_N_ELEMENTS (names) && names[i] != NULL; i++) {
    g_autoptr (CsLibrary) library = cs_import_library (data_path (names[i]), NULL);

    cs_library_index_add (index, library);
  }
  return index;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
percentile (GArray *values, guint percent)
{
  g_array_sort (values, compare_doubles);
  return g_array_index (values, double, (values->len - 1) * percent / 100);
}

typedef struct {
  const CsCatalog *catalog;
  CsFitScore (*scores)[2]; /* The community's and ours */
  gboolean *scored;
} Contest;

static gboolean
has_both_files (guint part, gpointer user_data)
{
  const Contest *contest = user_data;

  return contest->catalog->parts[part].files[CS_ATTACHMENT_GEOMETRY] != NULL &&
         contest->catalog->parts[part].files[CS_ATTACHMENT_COLLIDER] != NULL;
}

static void
score_both (guint part, const CsActor *actor, CsAttachment *generated, gpointer user_data)
{
  const Contest *contest = user_data;

  contest->scored[part] = actor->mesh->source->whole && actor->mesh->n_faces > 0;
  contest->scores[part][0] = cs_fit_score (actor->mesh, actor->collider, NULL);
  contest->scores[part][1] = cs_fit_score (actor->mesh, (const CsColliderDesc *) generated, NULL);
}

static void
bench_fit (void)
{
  g_autoptr (CsLibraryIndex) index = open_libraries ("custom-parts", "ldraw");
  g_autoptr (CsCatalog) catalog = cs_catalog_new (index);
  g_autofree gboolean *scored = g_new0 (gboolean, catalog->n_parts);
  Contest contest = { catalog, g_malloc0_n (catalog->n_parts, sizeof *contest.scores), scored };
  double boxes[2] = { 0 };

  cs_generate_parts (index, catalog->parts, catalog->n_parts,
                     (CsRecipe){ CS_ATTACHMENT_COLLIDER, CS_FIT_DEFAULTS }, (CsWork){ 0 },
                     &(CsGenerateFuncs){ has_both_files, score_both, NULL }, &contest);
  for (int ours = 0; ours < 2; ours++) {
    g_autoptr (GArray) reaches = g_array_new (FALSE, FALSE, sizeof (double));
    double reach = 0, breach = 0;

    for (guint i = 0; i < catalog->n_parts; i++) {
      if (!scored[i])
        continue;
      g_array_append_vals (reaches, &(double){ contest.scores[i][ours].reach }, 1);
      reach += contest.scores[i][ours].reach;
      breach += contest.scores[i][ours].breach;
      boxes[ours] += contest.scores[i][ours].n_boxes;
    }
    g_print ("\nfit: %s colliders for %u parts of custom-parts\n", ours ? "generated" : "the community's",
             reaches->len);
    g_print ("  mean reach %.4f, tenth percentile %.4f, mean breach %.5f, %.0f boxes\n", reach / reaches->len,
             percentile (reaches, 10), breach / reaches->len, boxes[ours]);
    if (ours) {
      print_at_least ("mean reach", 100 * reach / reaches->len, 85, "%");
      print_at_least ("tenth percentile", 100 * percentile (reaches, 10), 60, "%");
      print_at_most ("mean breach", 100 * breach / reaches->len, 0.5, "%");
      print_at_most ("boxes over the community's", boxes[1] / boxes[0], 1, "");
    }
  }
  g_free (contest.scores);
}

typedef struct {
  guint n_placed;
  guint n_flagged;
  guint n_pairs;
  guint n_true_pairs;
  guint n_known;
  guint n_known_found;
} Tally;

static gboolean
parts_intersect (const CsScene *scene, const CsClash *clash)
{
  const CsActor *a = cs_scene_get_actor (scene, clash->items[0]),
                *b = cs_scene_get_actor (scene, clash->items[1]);
  g_autoptr (CsSolid) first = cs_solid_new (a->mesh);
  g_autoptr (CsSolid) second = cs_solid_new (b->mesh);
  float gap;

  return cs_solids_relate (first, &a->transform, second, &b->transform, &gap) == CS_SOLIDS_INTERSECT;
}

static void
count_known (Tally *tally, const char *name, const GArray *pairs)
{
  g_autofree char *file = g_strdup_printf ("expected/clashes/%s.json", name);
  g_autoptr (JsonParser) parser = json_parser_new ();
  JsonArray *known;

  if (!json_parser_load_from_file (parser, data_path (file), NULL))
    return;
  known = json_object_get_array_member (json_node_get_object (json_parser_get_root (parser)), "pairs");
  for (guint i = 0; i < json_array_get_length (known); i++) {
    JsonObject *pair = json_array_get_object_element (known, i);

    /* Pairs that only touch are listed too. */
    if (json_object_get_double_member (pair, "depth") < 0.01)
      continue;
    tally->n_known++;
    for (guint k = 0; k < pairs->len; k++) {
      const guint *actors = g_array_index (pairs, CsClash, k).items;

      tally->n_known_found += actors[0] == json_object_get_int_member (pair, "a") &&
                              actors[1] == json_object_get_int_member (pair, "b");
    }
  }
}

static void
check_set (Tally *tally, CsLibraryIndex *index, const char *name)
{
  g_autofree char *path = g_build_filename (data_path ("models"), name, NULL);
  g_autoptr (CsScene) scene =
    cs_import_file ((CsImport){ .index = index, .detail = CS_DETAIL_FACES, .fill = TRUE }, path, NULL);
  g_autoptr (CsSceneWorld) runtime = cs_scene_world_new (scene, (CsWork){ 0 });
  g_autoptr (CsClashes) clashes = NULL;
  g_autofree gboolean *flagged = g_new0 (gboolean, scene->actors.len);

  clashes = cs_scene_world_find_clashes (runtime, 0, (CsWork){ 0 });
  for (guint i = 0; i < clashes->pairs->len; i++) {
    const CsClash *clash = &g_array_index (clashes->pairs, CsClash, i);

    flagged[clash->items[0]] = flagged[clash->items[1]] = TRUE;
    tally->n_pairs++;
    tally->n_true_pairs += parts_intersect (scene, clash);
  }
  for (guint i = 0; i < scene->actors.len; i++) {
    const CsActor *actor = cs_scene_get_actor (scene, i);

    if (actor->is_part && actor->mesh->source->base.file != NULL && !actor->mesh->source->embedded) {
      tally->n_placed++;
      tally->n_flagged += flagged[i];
    }
  }
  count_known (tally, name, clashes->pairs);
}

static void
bench_sets (void)
{
  g_autoptr (CsLibraryIndex) index = open_libraries ("ldraw", NULL);
  g_autoptr (GDir) dir = g_dir_open (data_path ("models"), 0, NULL);
  Tally tally = { 0 };
  guint n_sets = 0;

  for (const char *name; (name = g_dir_read_name (dir)) != NULL; n_sets++)
    check_set (&tally, index, name);
  g_print ("\nsets: %u, with only generated colliders\n", n_sets);
  g_print ("  %u of %u library parts flagged\n", tally.n_flagged, tally.n_placed);
  g_print ("  in %u of the %u pairs, the parts' own triangles pass through each other\n", tally.n_true_pairs,
           tally.n_pairs);
  g_print ("  %u of the %u known overlaps found\n", tally.n_known_found, tally.n_known);
  print_at_most ("flagged", 100.0 * tally.n_flagged / tally.n_placed, 3, "%");
}

static void
bench_median (void)
{
  g_autoptr (CsLibraryIndex) index = open_libraries ("ldraw", NULL);
  g_autoptr (CsCatalog) catalog = cs_catalog_new (index);
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < catalog->n_parts; i += 50) {
    double start = now ();
    g_autoptr (CsScene) scene =
      cs_import_part ((CsImport){ .index = index, .detail = CS_DETAIL_FACES }, catalog->parts[i].name, NULL);

    cs_collider_desc_unref (cs_fit_boxes (cs_scene_get_actor (scene, 0)->mesh, CS_FIT_DEFAULTS, NULL));
    g_array_append_vals (times, &(double){ 1000 * (now () - start) }, 1);
  }
  g_print ("\ngenerate: every 50th official part, read and fitted on one core\n");
  print_at_most ("median", percentile (times, 50), 50, "ms");
}

static void
bench_library (void)
{
  g_autoptr (GPtrArray) command =
    command_new (g_getenv ("COLLIDERSCOPE_CLI"), "generate", "--missing", "--threads", "2", "--library",
                 data_path ("ldraw"), "-o", output_path ("collider"), NULL);
  Cost cost = run_once (command);
  g_autoptr (GDir) dir = g_dir_open (output_path ("collider"), 0, NULL);
  guint n_files = 0;

  while (g_dir_read_name (dir) != NULL)
    n_files++;
  g_print ("\ngenerate --missing: %u files for the official library, on two threads\n", n_files);
  print_at_most ("time", cost.seconds / 60, 20, "min");
  print_at_most ("memory", cost.megabytes, 1000, "MB");
}

int
main (int argc, char **argv)
{
  /* A child starts out with its parent's peak of memory, so that part comes first. */
  g_setenv ("XDG_CACHE_HOME", output_path ("cache"), TRUE);
  bench_library ();
  bench_median ();
  bench_sets ();
  bench_fit ();
  return 0;
}
