/* The generator: how well it fits, how often it cries wolf on real sets, and how long it takes. */
#include "collision/fit/score.h"
#include "importers/check/check.h"
#include "importers/formats.h"
#include "importers/parts/part.h"
#include "tests/bench/support.h"

#include "collision/fit/fit.h"
#include "collision/fit/symmetry.h"
#include "collision/scene/scene-world.h"
#include "importers/catalog/catalog.h"
#include "importers/col/col.h"
#include "importers/ldraw/names.h"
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

typedef enum {
  SIDE_OURS,
  SIDE_BASELINE,
  SIDE_COMMUNITY,
  N_SIDES,
} Side;

static const char *const programs[] = { "COLLIDERSCOPE_CLI", "COLLIDERSCOPE_BASELINE_CLI" };
static const char *const side_names[] = { "Colliderscope", "the baseline", "the community" };

typedef struct {
  gboolean is_scored;
  gboolean is_symmetric; /* The part, in X */
  CsFitScore scores[N_SIDES];
  gboolean keeps_symmetry[N_SIDES];
} Entry;

typedef struct {
  CsLdrawLoader *loader;
  const GArray *parts;
  const char *folders[2]; /* That the two programs have written to */
  Entry *entries;
} Contest;

static gint64
point_key (CsVec3 point, float x_sign)
{
  return (lrintf (x_sign * point.x * 50) * 1000003 + lrintf (point.y * 50)) * 1000003 + lrintf (point.z * 50);
}

static gboolean
is_symmetric (const CsMesh *mesh)
{
  g_autoptr (GHashTable) corners = g_hash_table_new (NULL, NULL);
  gboolean has_all = TRUE;

  for (guint i = 0; i < 3 * mesh->n_faces; i++)
    g_hash_table_add (corners, GSIZE_TO_POINTER (point_key (mesh->faces[i / 3].points[i % 3], 1)));
  for (guint i = 0; i < 3 * mesh->n_faces && has_all; i++)
    has_all =
      g_hash_table_contains (corners, GSIZE_TO_POINTER (point_key (mesh->faces[i / 3].points[i % 3], -1)));
  return has_all;
}

static gboolean
keeps_symmetry (const CsColliderDesc *desc)
{
  const CsSymmetry mirror = { .maps = { cs_transform_scaling (cs_vec3 (-1, 1, 1)) }, .len = 1 };
  gboolean has_image = TRUE;

  for (guint i = 0; i < desc->n_shapes && has_image; i++) {
    CsBox image = cs_symmetry_map_box (&mirror, 0, &desc->shapes[i].box);

    has_image = FALSE;
    for (guint k = 0; k < desc->n_shapes && !has_image; k++)
      has_image = cs_boxes_coincide (&image, &desc->shapes[k].box, 0.05f);
  }
  return has_image;
}

static CsColliderDesc *
load_side (const Contest *contest, const CsActor *part, Side side)
{
  g_autofree char *name = cs_name_with_suffix (part->name, ".col");
  g_autofree char *path =
    side != SIDE_COMMUNITY ? g_build_filename (contest->folders[side], name, NULL) : NULL;

  if (path != NULL)
    return cs_col_load (&(CsAsset){ .path = path });
  return part->collider != NULL ? cs_collider_desc_ref (part->collider) : cs_collider_desc_new (NULL);
}

static void
score_range (guint begin, guint end, guint thread, gpointer user_data)
{
  const Contest *contest = user_data;

  for (guint i = begin; i < end; i++) {
    g_autoptr (CsScene) scene =
      cs_ldraw_part_load (contest->loader, &g_array_index (contest->parts, CsPart, i), NULL);
    const CsActor *part = cs_scene_get_actor (scene, 0);
    Entry *entry = &contest->entries[i];

    entry->is_scored = part->mesh->source->whole && part->mesh->n_faces > 0;
    entry->is_symmetric = entry->is_scored && is_symmetric (part->mesh);
    for (Side side = 0; side < N_SIDES && entry->is_scored; side++) {
      g_autoptr (CsColliderDesc) desc = load_side (contest, part, side);

      entry->scores[side] = cs_fit_score (part->mesh, desc, NULL);
      entry->keeps_symmetry[side] = entry->is_symmetric && keeps_symmetry (desc);
    }
  }
}

typedef struct {
  double reach;
  double breach;
  double boxes;
  double symmetry;
} Summary;

static Summary
summarize (const Contest *contest, Side side)
{
  g_autoptr (GArray) reaches = g_array_new (FALSE, FALSE, sizeof (double));
  Summary sum = { 0 };
  guint n_symmetric = 0;

  for (guint i = 0; i < contest->parts->len; i++) {
    const Entry *entry = &contest->entries[i];

    if (entry->is_scored)
      g_array_append_vals (reaches, &(double){ entry->scores[side].reach }, 1);
    sum = (Summary){ sum.reach + entry->scores[side].reach, sum.breach + entry->scores[side].breach,
                     sum.boxes + entry->scores[side].n_boxes, sum.symmetry + entry->keeps_symmetry[side] };
    n_symmetric += entry->is_symmetric;
  }
  g_print (
    "  %s, %u parts: reach %.4f, tenth percentile %.4f, breach %.5f, %.0f boxes, %.0f of %u symmetric\n",
    side_names[side], reaches->len, sum.reach / reaches->len, percentile (reaches, 10),
    sum.breach / reaches->len, sum.boxes, sum.symmetry, n_symmetric);
  return (Summary){ sum.reach / reaches->len, sum.breach / reaches->len, sum.boxes,
                    sum.symmetry / n_symmetric };
}

static Cost
generate_with (Side side, const char *library, const Contest *contest)
{
  g_autofree char *cache = g_strconcat ("XDG_CACHE_HOME=", contest->folders[side], "-cache", NULL);
  g_autoptr (GPtrArray) command =
    command_new ("env", cache, g_getenv (programs[side]), "generate", "--library", data_path (library),
                 "--library", data_path ("ldraw"), "-o", contest->folders[side], NULL);

  for (guint i = 0; i < contest->parts->len; i++)
    g_ptr_array_insert (command, 4, g_strdup (g_array_index (contest->parts, CsPart, i).name));
  return run_once (command);
}

/* Over one in @stride of the parts of @library. */
static void
bench_fit (const char *library, guint stride)
{
  g_autoptr (CsLibraryIndex) own = open_libraries (library, NULL), index = open_libraries (library, "ldraw");
  g_autoptr (CsCatalog) catalog = cs_catalog_new (own);
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, CS_DETAIL_FACES, NULL);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (CsPart));
  g_autofree Entry *entries = g_new0 (Entry, catalog->n_parts);
  g_autofree char *old = g_strconcat (library, "-before", NULL),
                  *title = g_strconcat ("generate: ", library, NULL);
  Contest contest = { loader, parts, { output_path (library), output_path (old) }, entries };
  Summary ours, baseline;
  Cost costs[2];

  for (guint i = 0; i < catalog->n_parts; i += stride) {
    if (catalog->parts[i].files[CS_ATTACHMENT_GEOMETRY] != NULL)
      g_array_append_val (parts, catalog->parts[i]);
  }
  for (Side side = SIDE_OURS; side <= SIDE_BASELINE; side++)
    costs[side] = generate_with (side, library, &contest);
  print_race (title, side_names[SIDE_BASELINE], costs);
  cs_parallel_for ((CsWork){ 0 }, parts->len, 1, score_range, &contest);
  ours = summarize (&contest, SIDE_OURS);
  baseline = summarize (&contest, SIDE_BASELINE);
  if (stride == 1)
    summarize (&contest, SIDE_COMMUNITY);
  print_at_most ("time over the baseline's", costs[0].seconds / costs[1].seconds, 1 / 3.0, "");
  print_at_least ("mean reach", 100 * ours.reach, 97, "%");
  print_at_most ("mean breach", 100 * ours.breach, 0.1, "%");
  print_at_most ("boxes over the baseline's", ours.boxes / baseline.boxes, 1, "");
  print_at_least ("symmetric parts with a symmetric collider", 100 * ours.symmetry, 95, "%");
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
  g_autoptr (CsBuildCache) cache = cs_check_ref_cache ();
  CsPlacedPair pair = { cache,
                        { cs_build_cache_get_type (cache, a->mesh, (CsConnectors){ 0 }), a->transform },
                        { cs_build_cache_get_type (cache, b->mesh, (CsConnectors){ 0 }), b->transform } };

  return cs_contact_intersects (cs_placed_pair_get_contact (&pair), &cs_default_rules);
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

/* The number of actors that are in any pair. */
static guint
count_flagged (Side side, const char *name)
{
  g_autofree char *path = g_build_filename (data_path ("models"), name, NULL);
  g_autoptr (GPtrArray) command = command_new (g_getenv (programs[side]), "collide", "--generate", "--json",
                                               "--library", data_path ("ldraw"), path, NULL);
  g_autoptr (GHashTable) flagged = g_hash_table_new (NULL, NULL);
  g_autoptr (JsonNode) root = NULL;
  g_autofree char *out = NULL;
  JsonArray *pairs;

  if (!g_spawn_sync (NULL, (char **) command->pdata, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &out, NULL,
                     NULL, NULL))
    g_error ("%s did not start", side_names[side]);
  root = json_from_string (out, NULL);
  pairs = json_object_get_array_member (json_node_get_object (root), "pairs");
  for (guint i = 0; i < 2 * json_array_get_length (pairs); i++)
    g_hash_table_add (flagged, GSIZE_TO_POINTER (json_object_get_int_member (
                                 json_array_get_object_element (pairs, i / 2), i % 2 ? "b" : "a")));
  return g_hash_table_size (flagged);
}

static void
bench_sets (void)
{
  g_autoptr (CsLibraryIndex) index = open_libraries ("ldraw", NULL);
  g_autoptr (GDir) dir = g_dir_open (data_path ("models"), 0, NULL);
  Tally tally = { 0 };
  guint n_sets = 0, n_flagged[2] = { 0 };

  for (const char *name; (name = g_dir_read_name (dir)) != NULL; n_sets++) {
    check_set (&tally, index, name);
    for (Side side = SIDE_OURS; side <= SIDE_BASELINE; side++)
      n_flagged[side] += count_flagged (side, name);
  }
  g_print ("\nsets: %u, with only generated colliders\n", n_sets);
  g_print ("  %u of %u library parts flagged\n", tally.n_flagged, tally.n_placed);
  g_print ("  in %u of the %u pairs, the parts' plastic overlaps\n", tally.n_true_pairs, tally.n_pairs);
  g_print ("  %u of the %u known overlaps found\n", tally.n_known_found, tally.n_known);
  g_print ("  collide --generate flags %u actors, and the baseline's %u\n", n_flagged[SIDE_OURS],
           n_flagged[SIDE_BASELINE]);
  print_at_most ("flagged over the baseline's", (double) n_flagged[SIDE_OURS] / n_flagged[SIDE_BASELINE], 1,
                 "");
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
  bench_fit ("custom-parts", 1);
  bench_fit ("ldraw", 20);
  bench_median ();
  bench_sets ();
  return 0;
}
