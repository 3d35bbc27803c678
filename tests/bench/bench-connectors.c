/* How well and how fast connectors are found in parts' geometry, and what .conn files add to a check. */
#include "collision/detect/detect.h"
#include "importers/catalog/catalog.h"
#include "importers/formats.h"
#include "importers/parts/part.h"
#include "importers/parts/shadow.h"
#include "tests/bench/support.h"

#include <stdio.h>

typedef struct {
  CsConnectorKind kind;
  double sum;
  guint n_parts;
} Agreement;

/* Spans match if they overlap on one line, and the others if they are within 0.5 LDU. */
static gboolean
matches (const CsConnector *a, const CsConnector *b)
{
  CsVec3 axis = cs_connector_direction (a),
         offset = cs_vec3_sub (cs_connector_point (b, b->length / 2), cs_connector_point (a, a->length / 2));
  float along = cs_vec3_dot (offset, axis);

  if (!cs_connector_is_span (a))
    return cs_vec3_distance (a->frame.origin, b->frame.origin) <= 0.5f;
  return fabsf (cs_vec3_dot (axis, cs_connector_direction (b))) > 0.99f &&
         cs_vec3_distance (offset, cs_vec3_scale (axis, along)) <= 1 &&
         fabsf (along) <= (a->length + b->length) / 2 - 1;
}

/* The share of @these that match one of @those, counting only @kind. NaN if there are none. */
static double
share_matched (CsConnectors these, CsConnectors those, CsConnectorKind kind)
{
  guint count = 0, n_matched = 0;

  for (guint i = 0; i < these.len; i++) {
    gboolean is_matched = FALSE;

    if (these.items[i].kind != kind)
      continue;
    for (guint k = 0; k < those.len && !is_matched; k++)
      is_matched = those.items[k].kind == kind && matches (&these.items[i], &those.items[k]);
    count++;
    n_matched += is_matched;
  }
  return count > 0 ? (double) n_matched / count : NAN;
}

static void
agree (Agreement *agreement, CsConnectors found, CsConnectors authored)
{
  double precision = share_matched (found, authored, agreement->kind),
         recall = share_matched (authored, found, agreement->kind);

  agreement->n_parts += !isnan (precision) || !isnan (recall);
  if (precision + recall > 0)
    agreement->sum += 2 * precision * recall / (precision + recall);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static void
bench_detection (CsLibraryIndex *index)
{
  g_autoptr (CsCatalog) catalog = cs_catalog_new (index);
  g_autoptr (CsLdrawLoader) loader = cs_ldraw_loader_new (index, CS_DETAIL_FACES, NULL);
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  Agreement studs = { .kind = CS_CONNECTOR_STUD }, sockets = { .kind = CS_CONNECTOR_SOCKET };

  for (const CsPart *part = catalog->parts; part < catalog->parts + catalog->n_parts; part++) {
    g_autoptr (CsScene) scene =
      part->files[CS_ATTACHMENT_CONNECTORS] != NULL && part->files[CS_ATTACHMENT_GEOMETRY] != NULL
        ? cs_ldraw_part_load (loader, part, NULL)
        : NULL;
    double start = now ();
    g_autoptr (GArray) found =
      scene != NULL ? cs_detect_connectors (cs_scene_get_actor (scene, 0)->mesh) : NULL;

    if (found == NULL)
      continue;
    g_array_append_vals (times, &(double){ now () - start }, 1);
    for (int i = 0; i < 2; i++)
      agree (i == 0 ? &studs : &sockets, (CsConnectors){ (const CsConnector *) found->data, found->len },
             cs_connector_set_get_all (cs_scene_get_actor (scene, 0)->connectors));
  }
  g_array_sort (times, compare_times);
  printf ("\nconnectors from the geometry of %u parts, against their .conn files\n", times->len);
  print_at_least ("mean F1 of the studs", studs.sum / studs.n_parts, 0.88, "");
  print_at_least ("mean F1 of the sockets", sockets.sum / sockets.n_parts, 0.65, "");
  print_at_most ("a median part, on one core", 1000 * g_array_index (times, double, times->len / 2), 5,
                 " ms");
  printf ("  the slowest part: %.0f ms\n", 1000 * g_array_index (times, double, times->len - 1));
}

static void
bench_against_shadow (guint half)
{
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsLibrary) parts = cs_import_library (data_path ("ldraw"), NULL),
                        shadow = cs_import_library (data_path ("ldcad-shadow"), NULL);
  g_autoptr (CsCatalog) catalog = NULL;
  g_autoptr (CsLdrawLoader) loader = NULL;
  Agreement kinds[] = { { .kind = CS_CONNECTOR_BAR },
                        { .kind = CS_CONNECTOR_CLIP },
                        { .kind = CS_CONNECTOR_AXLE } };

  cs_library_index_add (index, parts);
  cs_library_index_add (index, shadow);
  catalog = cs_catalog_new (index);
  loader = cs_ldraw_loader_new (index, CS_DETAIL_FACES, NULL);
  for (guint i = half; i < catalog->n_parts; i += 2) {
    const CsPart *part = &catalog->parts[i];
    g_autofree char *own = g_build_filename (data_path ("ldcad-shadow"), "parts", part->name, NULL);
    g_auto (CsDiagnostics) problems = { 0 };
    g_autoptr (CsScene) scene = NULL;
    g_autoptr (CsLdrawNode) node = NULL;
    g_autoptr (GArray) found = NULL, expected = NULL;

    if (!g_file_test (own, G_FILE_TEST_EXISTS) || part->files[CS_ATTACHMENT_GEOMETRY] == NULL)
      continue;
    scene = cs_ldraw_part_load (loader, part, NULL);
    node = cs_ldraw_loader_link (loader, part->files[CS_ATTACHMENT_GEOMETRY], NULL);
    found = cs_detect_connectors (cs_scene_get_actor (scene, 0)->mesh);
    expected = cs_shadow_list_connectors (index, node, part->name, &problems);
    for (guint k = 0; k < G_N_ELEMENTS (kinds); k++)
      agree (&kinds[k], (CsConnectors){ (const CsConnector *) found->data, found->len },
             (CsConnectors){ (const CsConnector *) expected->data, expected->len });
  }
  printf ("\nagainst the shadow library, on the %s half of the parts that have a file there\n",
          half == 0 ? "tuned" : "other");
  for (guint k = 0; k < G_N_ELEMENTS (kinds); k++)
    print_at_least (cs_connector_kind_name (kinds[k].kind), kinds[k].sum / kinds[k].n_parts, 0.75, "");
}

static GPtrArray *
check_new (const char *library)
{
  return command_new (g_getenv ("COLLIDERSCOPE_CLI"), "check", "--json", "--library",
                      data_path ("custom-parts"), "--library", data_path ("ldraw"), "--library",
                      data_path (library), data_path ("custom-parts/collider"), NULL);
}

int
main (int argc, char **argv)
{
  static const char *const libraries[] = { "custom-connectors", "custom-parts", "ldraw" };
  g_autoptr (GPtrArray) with = check_new ("custom-connectors"), without = check_new ("custom-parts");
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  Cost costs[2];

  race (with, without, 5, costs);
  print_race ("check with the .conn files", "check without", costs);
  print_at_most ("time over the peer's", costs[0].seconds / costs[1].seconds, 1.25, "");
  for (guint i = 0; i < G_N_ELEMENTS (libraries); i++) {
    g_autoptr (CsLibrary) library = cs_import_library (data_path (libraries[i]), NULL);

    if (library == NULL)
      g_error ("The test data has no %s", libraries[i]);
    cs_library_index_add (index, library);
  }
  bench_detection (index);
  bench_against_shadow (0);
  bench_against_shadow (1);
  return 0;
}
