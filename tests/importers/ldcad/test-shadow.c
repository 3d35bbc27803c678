#include "importers/catalog/catalog.h"
#include "importers/ldcad/snap.h"
#include "importers/ldraw/loader.h"
#include "importers/library/discover.h"
#include "importers/parts/shadow.h"
#include "tests/importers/support.h"

#define SNAP "0 !LDCAD SNAP_"
#define PEG SNAP "CYL [ID=peg] [gender=M] [caps=one] [secs=R 6 4]\n"

static CsConnectorSet *
read_shadow (CsLdrawLoader *loader, const CsAsset *part)
{
  g_autoptr (CsLdrawNode) node = cs_ldraw_loader_link (loader, part, NULL);
  g_auto (CsDiagnostics) problems = { 0 };
  g_autoptr (GArray) connectors =
    cs_shadow_list_connectors (cs_ldraw_loader_get_index (loader), node, part->name, &problems);
  CsConnectorSet *set = cs_connector_set_new_filled (connectors);

  cs_diagnostics_extend (&set->base.problems, &problems);
  return set;
}

/* The part has @geometry, and @shadow as its own lines. Its primitives peg.dat and rod.dat have shapes. */
static CsConnectorSet *
read_part (const char *geometry, const char *shadow, const char *expected)
{
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsLdrawLoader) loader = NULL;
  g_autofree char *summary = NULL;
  CsConnectorSet *set;

  put_file ("lib/p/peg.dat", TRIANGLE);
  put_file ("lib/p/rod.dat", TRIANGLE);
  put_file ("lib/parts/a.dat", geometry);
  put_file ("shadow/p/peg.dat", PEG);
  put_file ("shadow/p/rod.dat", SNAP "CYL [gender=M] [caps=none] [secs=A 6 1] [scale=YOnly]\n" SNAP "CLP\n");
  put_file ("shadow/parts/a.dat", shadow);
  index = open_index ("shadow", "lib", NULL);
  loader = cs_ldraw_loader_new (index, CS_DETAIL_MEASURE, NULL);
  set = read_shadow (loader, cs_library_index_find (index, "a.dat"));
  summary = cs_connector_set_summarize (set);
  g_assert_cmpstr (summary, ==, expected);
  return set;
}

static void
expect (const char *geometry, const char *shadow, const char *expected)
{
  g_autoptr (CsConnectorSet) set = read_part (geometry, shadow, expected);

  g_assert_cmpuint (set->base.problems.len, ==, 0);
}

static void
test_shapes (void)
{
  g_autoptr (CsConnectorSet) grid = read_part (
    TRIANGLE, SNAP "CYL[GENDER=f][secs=S  6  4] [pos=0 24 0] [grid=C 3 2 20 40] [new=1]", "Socket × 6");
  g_autoptr (CsConnectorSet) hole = read_part (
    TRIANGLE,
    SNAP "CYL [gender=F] [caps=none] [secs=R 8 2 R 6 16 R 8 2] [center=true] [ori=1 0 0 0 0 1 0 -1 0]",
    "Socket × 2, Pin hole × 1");

  assert_vec3 (grid->items[0].frame.origin, -20, 24, 0, 1e-5);
  assert_vec3 (grid->items[5].frame.origin, 20, 24, 40, 1e-5);
  assert_vec3 (hole->items[2].frame.origin, 0, 0, -10, 1e-5);
  assert_vec3 (cs_connector_direction (&hole->items[2]), 0, 0, 1, 1e-5);
  expect (TRIANGLE, SNAP "CYL [gender=M] [caps=none] [secs=L_ 6.25 2 R 6 16 R 8 4 R 6 16 _L 6.25 2]",
          "Pin × 2");
  expect (TRIANGLE, SNAP "FGR [seq=4 4 4]\n" SNAP "GEN [gender=F] [bounding=sph 8]\n0 //!LDCAD SNAP_CLP\n",
          "Hinge × 1, Ball × 1");
}

static void
test_inheritance (void)
{
  g_autoptr (CsConnectorSet) stretched =
    read_part ("1 16 0 0 0 1 0 0 0 40 0 0 0 1 rod.dat\n", "", "Axle × 1");

  g_assert_cmpfloat (stretched->items[0].length, ==, 40);
  expect ("1 16 0 0 0 2 0 0 0 2 0 0 0 2 peg.dat\n", "", "No connectors");
  expect ("1 16 0 0 0 -1 0 0 0 1 0 0 0 1 rod.dat\n", "", "Axle × 1");
  expect ("1 16" IN_PLACE "peg.dat\n", PEG, "Stud × 1");
  expect ("1 16" IN_PLACE "peg.dat\n1 16" IN_PLACE "rod.dat\n", SNAP "CLEAR [id=PEG]", "Axle × 1, Clip × 1");
  expect ("1 16" IN_PLACE "rod.dat\n", SNAP "CLEAR\n" SNAP "INCL [ref=PEG.dat] [grid=4 1 20 0]", "Stud × 4");
  expect (TRIANGLE, PEG SNAP "INCL [ref=a.dat]", "Stud × 1");
}

static void
test_bad_lines (void)
{
  g_autoptr (CsConnectorSet) set = read_part (
    TRIANGLE, PEG SNAP "CYL [secs=R 6]\n" SNAP "CLP [grid=40000 40000 1 1]\n" SNAP "CLP [pos=1 2 3\n",
    "Stud × 1");
  g_autoptr (CsConnectorSet) endless =
    read_part (TRIANGLE, SNAP "INCL [ref=a.dat] [grid=100 100 1 1]", "No connectors");

  g_assert_cmpuint (set->base.problems.len, ==, 3);
  g_assert_cmpuint (set->base.problems.items[1]->line, ==, 3);
  assert_contains (set->base.problems.items[1]->message, "[grid=40000 40000 1 1]");
  g_assert_cmpint (endless->base.problems.items[0]->code, ==, CS_CODE_LIMIT_EXCEEDED);
}

static void
test_library (void)
{
  g_autofree char *archive =
    g_build_filename (g_get_home_dir (), ".LDCad/shadow/offLib/offLibShadow.csl", NULL);
  g_autofree char *folder = g_path_get_dirname (archive);
  g_autoptr (GBytes) zip = cs_file_read (
    put_zip ("s.csl", "", "offLibShadow/parts/1.dat", PEG, "offLibShadow/parts/9.dat", PEG, NULL),
    CS_READ_ALL, NULL);
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsCatalog) catalog = NULL;
  g_autoptr (CsScene) scene = NULL;
  g_autoptr (GPtrArray) found = NULL;

  put_library ("lib", 2);
  index = open_index ("s.csl", "lib", NULL);
  catalog = cs_catalog_new (index);
  g_assert_cmpuint (catalog->n_parts, ==, 2);
  scene = cs_import_part ((CsImport){ .index = index, .fill_connectors = TRUE }, "1", NULL);
  g_assert_cmpuint (cs_scene_get_actor (scene, 0)->mesh->n_faces, >, 0);
  g_assert_cmpint (cs_scene_get_actor (scene, 0)->connectors->items[0].source, ==, CS_SOURCE_LDCAD);

  g_assert_true (cs_file_make_folder (folder, NULL) && cs_file_write (archive, zip, NULL));
  found = cs_discover_libraries ();
  assert_contains (g_ptr_array_index (found, found->len - 1), "offLibShadow.csl");
}

static void
test_real_library (void)
{
  const char *folder = real_data ("ldcad-shadow");
  g_autoptr (CsLibraryIndex) index = cs_library_index_new ();
  g_autoptr (CsLibrary) shadow = folder != NULL ? cs_import_library (folder, NULL) : NULL;
  g_autoptr (CsLibrary) ldraw = folder != NULL ? cs_import_library (real_data ("ldraw"), NULL) : NULL;
  g_autoptr (CsLdrawLoader) loader = NULL;
  g_auto (CsDiagnostics) problems = { 0 };
  guint n_lines = 0, n_parts = 0, n_known = 0;

  if (folder == NULL)
    return;
  for (guint i = 0; i < shadow->n_assets; i++) {
    g_autoptr (GBytes) text = cs_asset_read (&shadow->assets[i], CS_READ_ALL, NULL);
    g_autoptr (GArray) snaps = cs_snaps_read (cs_text_from_bytes (text), shadow->assets[i].path, &problems);

    n_lines += snaps->len;
  }
  g_assert_cmpstr (problems.len > 0 ? problems.items[0]->message : NULL, ==, NULL);
  g_assert_cmpuint (n_lines, ==, 8304);

  cs_library_index_add (index, shadow);
  cs_library_index_add (index, ldraw);
  loader = cs_ldraw_loader_new (index, CS_DETAIL_MEASURE, NULL);
  for (guint i = 0; i < ldraw->n_assets; i += 10) {
    g_autoptr (CsConnectorSet) set =
      ldraw->assets[i].role == CS_ROLE_PART ? read_shadow (loader, &ldraw->assets[i]) : NULL;

    n_parts += set != NULL;
    n_known += set != NULL && set->len > 0;
  }
  g_assert_cmpfloat_with_epsilon ((double) n_known / n_parts, 0.75, 0.04);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/shadow/shapes-become-connectors", test_shapes);
  test_add ("/shadow/shapes-are-inherited-cleared-and-included", test_inheritance);
  test_add ("/shadow/a-bad-line-costs-that-line", test_bad_lines);
  test_add ("/shadow/a-csl-is-found-and-hides-no-geometry", test_library);
  test_add ("/shadow/every-real-line-is-read", test_real_library);
  return g_test_run ();
}
