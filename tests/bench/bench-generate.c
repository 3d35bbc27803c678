/* The generator: how well it fits, how it judges real neighbours, and how long it takes. */
#include "collision/fit/score.h"
#include "importers/formats.h"
#include "importers/parts/part.h"
#include "tests/bench/support.h"

#include "collision/fit/fit.h"
#include "collision/fit/symmetry.h"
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
  guint n_foils[N_SIDES];     /* Boxes with a side under 0.5 LDU */
  guint n_splinters[N_SIDES]; /* With two under 1.5 */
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
      for (guint k = 0; k < desc->n_shapes; k++) {
        CsVec3 half = cs_vec3_abs (desc->shapes[k].box.half_extents);

        entry->n_foils[side] += cs_vec3_smallest (half) < 0.25f;
        entry->n_splinters[side] += (half.x < 0.75f) + (half.y < 0.75f) + (half.z < 0.75f) >= 2;
      }
    }
  }
}

typedef struct {
  double reach;
  double breach;
  double boxes;
  double symmetry;
  double walls;
  double foils;
  double splinters;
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
    sum = (Summary){ sum.reach + entry->scores[side].reach,   sum.breach + entry->scores[side].breach,
                     sum.boxes + entry->scores[side].n_boxes, sum.symmetry + entry->keeps_symmetry[side],
                     sum.walls + entry->scores[side].walls,   sum.foils + entry->n_foils[side],
                     sum.splinters + entry->n_splinters[side] };
    n_symmetric += entry->is_symmetric;
  }
  g_print (
    "  %s, %u parts: reach %.4f, tenth percentile %.4f, breach %.5f, %.0f boxes, %.0f of %u symmetric\n",
    side_names[side], reaches->len, sum.reach / reaches->len, percentile (reaches, 10),
    sum.breach / reaches->len, sum.boxes, sum.symmetry, n_symmetric);
  g_print ("    walls %.4f, foils %.1f%%, splinters %.1f%%\n", sum.walls / reaches->len,
           100 * sum.foils / sum.boxes, 100 * sum.splinters / sum.boxes);
  return (Summary){ sum.reach / reaches->len,   sum.breach / reaches->len, sum.boxes,
                    sum.symmetry / n_symmetric, sum.walls / reaches->len,  sum.foils / sum.boxes,
                    sum.splinters / sum.boxes };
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

  for (guint i = stride / 3; i < catalog->n_parts; i += stride) {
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
  print_at_most ("time over the baseline's", costs[0].seconds / costs[1].seconds, 1.25, "");
  print_at_least ("mean reach", 100 * ours.reach, 95, "%");
  print_at_most ("foils", 100 * ours.foils, 2, "%");
  print_at_most ("splinters", 100 * ours.splinters, 20, "%");
  print_at_most ("mean breach", 100 * ours.breach, 0.1, "%");
  print_at_most ("boxes over the baseline's", ours.boxes / baseline.boxes, 1, "");
  print_at_least ("symmetric parts with a symmetric collider", 100 * ours.symmetry, 95, "%");
}

/* The share of the pairs in the file @name whose generated colliders meet, in per cent, and their @count. */
static double
measure_flagged (Side side, const char *name, guint *count)
{
  g_autoptr (GPtrArray) command = command_new (g_getenv (programs[side]), "collide", "--generate", "--json",
                                               "--library", data_path ("ldraw"), data_path (name), NULL);
  g_autoptr (JsonNode) root = NULL;
  g_autofree char *out = NULL;

  if (!g_spawn_sync (NULL, (char **) command->pdata, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &out, NULL,
                     NULL, NULL))
    g_error ("%s did not start", side_names[side]);
  root = json_from_string (out, NULL);
  *count = json_array_get_length (json_object_get_array_member (json_node_get_object (root), "pairs"));
  return 200.0 * *count / (double) json_object_get_int_member (json_node_get_object (root), "actors");
}

static void
bench_pairs (void)
{
  guint n_false[2], n_caught;
  double missed[2];

  g_print ("\npairs of neighbours from real sets, with only generated colliders\n");
  for (Side side = SIDE_OURS; side <= SIDE_BASELINE; side++) {
    measure_flagged (side, "pairs/legal.ldr", &n_false[side]);
    missed[side] = 100 - measure_flagged (side, "pairs/overlapping.ldr", &n_caught);
    g_print ("  %s: %u false alarms; %u overlaps caught, and %.1f%% missed\n", side_names[side],
             n_false[side], n_caught, missed[side]);
  }
  print_at_most ("false alarms", n_false[SIDE_OURS], n_false[SIDE_BASELINE], "");
  print_at_most ("overlaps missed", missed[SIDE_OURS], 2, "%");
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
  bench_pairs ();
  return 0;
}
