#include "importers/catalog/catalog.h"
#include "importers/catalog/check.h"
#include "importers/catalog/search.h"
#include "importers/library/discover.h"
#include "tests/importers/support.h"

#include <sys/stat.h>
#include <unistd.h>

#include <string.h>

#define BOX UPRIGHT "0.5 0.5 0 0.1 0.1 0.05\n"

/* "3001.dat=Brick+ 9.dat=+": a plus stands for a collider. */
static const char *
list_parts (CsLibraryIndex *index)
{
  g_autoptr (CsCatalog) catalog = cs_catalog_new (index);
  g_autoptr (GString) text = g_string_new (NULL);

  cs_catalog_describe (catalog, catalog->n_parts, (CsWork){ 0 });
  for (guint i = 0; i < catalog->n_parts; i++) {
    const CsPart *part = &catalog->parts[i];

    g_assert_cmpuint (cs_catalog_find (catalog, part->name), ==, i);
    g_string_append_printf (text, "%s%s=%s%s", i > 0 ? " " : "", part->name, part->description,
                            part->files[CS_ATTACHMENT_COLLIDER] != NULL ? "+" : "");
  }
  cs_library_index_unref (index);
  return g_intern_string (text->str);
}

static void
test_entry_points (void)
{
  static const char *const picks[] = {
    "Studio 2.0",
    "Studio 2.0/LDraw",
    "Studio 2.0/LDraw/Collider/",
    "Studio 2.0/LDraw/UnOfficial/parts",
  };

  put_file ("Studio 2.0/settings.dat", "");
  put_file ("Studio 2.0/LDraw/PARTS/30.DAT", "0 Thirty");
  put_file ("Studio 2.0/LDraw/PARTS/s/30s01.dat", "0 Subpart");
  put_file ("Studio 2.0/LDraw/p/stud.dat", "0 Stud");
  put_file ("Studio 2.0/LDraw/UnOfficial/parts/4.dat", "0 FILE 4.dat\n0 Four");
  put_file ("Studio 2.0/LDraw/LEGO/5.dat", "0 Five");
  put_file ("Studio 2.0/LDraw/Collider/30.col", BOX);
  put_file ("Studio 2.0/LDraw/Collider/100.COL", BOX);
#ifdef G_OS_UNIX
  g_assert_no_errno (symlink (".", scratch ("Studio 2.0/LDraw/p/again")));
#endif
  for (guint i = 0; i < G_N_ELEMENTS (picks); i++)
    g_assert_cmpstr (list_parts (open_index (picks[i], NULL)), ==,
                     "4.dat=Four 5.dat=Five 30.DAT=Thirty+ 100.dat=+");
}

static void
test_priority (void)
{
  put_file ("flat/1.dat", "0 Mine");
  put_file ("flat/2.col", BOX);
  put_file ("other/parts/1.dat", "0 Theirs");
  put_file ("other/parts/2.dat", "0 Two");
  g_assert_cmpstr (list_parts (open_index ("flat", "other", NULL)), ==, "1.dat=Mine 2.dat=Two+");
  g_assert_cmpstr (list_parts (open_index ("other", "flat", NULL)), ==, "1.dat=Theirs 2.dat=Two+");
}

static void
test_zip (void)
{
  static const char *const options[] = { "", "compression=store", "zip64" };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    const char *zip = put_zip ("complete.zip", options[i], "ldraw/p/t.dat", TRIANGLE, "ldraw/parts/1.dat",
                               "0 One\n1 16" IN_PLACE "t.dat", "ldraw/collider/1.col", BOX,
                               "__MACOSX/ldraw/._1.dat", "", "README.txt", "", NULL);
    g_autoptr (CsLibraryIndex) index = open_index (zip, NULL);
    g_autoptr (CsScene) scene = load (index, "1");

    g_assert_cmpstr (list_parts (cs_library_index_ref (index)), ==, "1.dat=One+");
    g_assert_cmpuint (cs_scene_get_actor (scene, 0)->mesh->n_triangles, ==, 1);
    g_assert_cmpstr (diagnose (scene), ==, "");
  }
}

static void
test_wrapped (void)
{
  const char *zip = put_zip ("pack.zip", "", "Pack/parts/1.dat", "0 One", "README.txt", "", NULL);

  g_assert_cmpstr (list_parts (open_index (zip, NULL)), ==, "1.dat=One");
}

static void
test_own_folder (void)
{
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsScene) scene = NULL;

  put_file ("a/collider/1.col", "");
  put_file ("b/collider/1.col", BOX);
  index = open_index ("a", "b", NULL);
  scene = load (index, put_file ("b/parts/1.dat", TRIANGLE));
  g_assert_cmpstr (cs_scene_get_actor (scene, 0)->collider->base.file, ==, scratch ("b/collider/1.col"));
}

static void
test_damaged_member (void)
{
  g_autofree char *bytes = NULL;
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsScene) scene = NULL;
  gsize len;

  g_file_get_contents (put_zip ("a.zip", "compression=store", "1.dat", TRIANGLE, "1.col", BOX, NULL), &bytes,
                       &len, NULL);
  for (gsize i = 0; i + 4 < len; i++) {
    if (memcmp (bytes + i, "0.05", 4) == 0)
      bytes[i + 3] = '4';
  }
  index = open_index (put_bytes ("a.zip", bytes, len), NULL);
  scene = load (index, "1");
  g_assert_cmpstr (diagnose (scene), ==, "parse-error:0");
}

static void
assert_refused (const char *path, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_import_library (path, &error));
  assert_contains (error->message, path);
  assert_contains (error->message, reason);
}

static void
test_no_library (void)
{
  put_file ("photos/cat.jpg", "");
  assert_refused (scratch ("photos"), "Looked for .dat and .col files");
  assert_refused (scratch ("nowhere"), "no such folder");
  assert_refused (put_file ("a.txt", "some text that is long enough"), "not a zip");
  g_assert_no_errno (truncate (put_zip ("cut.zip", "", "parts/1.dat", TRIANGLE, NULL), 60));
  assert_refused (scratch ("cut.zip"), "truncated");
  assert_refused (put_zip ("empty.zip", "", NULL), "Looked for");
  assert_refused (put_file ("nothing.zip", ""), "not a zip");
}

static void
test_discovery (void)
{
  static const char *const places[] = {
    ".local/share/Stud.io/CustomParts",
    ".wine/drive_c/users/me/AppData/Local/Stud.io/CustomParts",
    ".wine/drive_c/Program Files/Studio 2.0",
    ".wine/drive_c/Program Files/Studio 2.0 EarlyAccess",
    ".wine/drive_c/Program Files (x86)/Studio 2.0",
    "Games/bricklink-studio/drive_c/Program Files/Studio 2.0",
    "elsewhere",
    "ldraw",
    "Downloads/complete.zip",
  };
  g_autoptr (GPtrArray) found = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    put_file (places[i], "");
  g_setenv ("LDRAWDIR", scratch ("elsewhere"), TRUE);
  found = cs_discover_libraries ();
  g_unsetenv ("LDRAWDIR");
  g_assert_cmpuint (found->len, ==, G_N_ELEMENTS (places));
  for (guint i = 0; i < found->len; i++)
    g_assert_cmpstr (g_ptr_array_index (found, i), ==, scratch (places[i]));
}

static gboolean
finds (const char *query)
{
  g_autofree char *text =
    cs_search_text (&(CsPart){ .name = "3001.dat", .description = (char *) "Brick  2 x  4 Café" });
  g_auto (GStrv) words = cs_search_words (query);

  return cs_search_matches (text, (const char *const *) words);
}

static void
test_search (void)
{
  g_assert_true (finds ("") && finds (" CAFÉ  300 brick") && finds ("2x4") && finds ("brick 2 x 4") &&
                 finds ("2 x"));
  g_assert_false (finds ("brick plate") || finds ("4 x 2"));
}

#ifdef G_OS_UNIX
static void
test_loops (void)
{
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsLibraryIndex) project = NULL;
  g_autoptr (CsCatalog) catalog = NULL;

  put_library ("lib", 2);
  put_file ("game/a.ntsn", "{}");
  g_assert_cmpint (symlink (".", scratch ("lib/parts/s")), ==, 0);
  g_assert_cmpint (symlink ("..", scratch ("lib/p/up")), ==, 0);
  g_assert_cmpint (symlink ("ldraw", scratch ("lib/ldraw")), ==, 0);
  g_assert_cmpint (symlink ("3.dat", scratch ("lib/parts/3.dat")), ==, 0);
  g_assert_cmpint (symlink (".", scratch ("game/again")), ==, 0);
  index = open_index ("lib", NULL);
  catalog = cs_catalog_new (index);
  g_assert_cmpuint (catalog->n_parts, ==, 3);
  project = open_index ("game", NULL);
  g_assert_cmpuint (project->libraries[0]->n_assets, ==, 1);
}
#endif

static void
test_vanishing (void)
{
  g_autoptr (CsLibraryIndex) index = NULL;
  g_autoptr (CsCatalog) catalog = NULL;
  CsPartReport *reports;

  put_library ("lib", 3);
  index = open_index ("lib", NULL);
  catalog = cs_catalog_new (index);
  g_assert_cmpint (unlink (scratch ("lib/parts/1.dat")), ==, 0);
  g_assert_cmpint (unlink (scratch ("lib/collider/2.col")), ==, 0);
  g_assert_true (cs_catalog_describe (catalog, 3, (CsWork){ 0 }));
  reports = cs_check_catalog (catalog, NULL, CS_CHECK_HEALTH, (CsWork){ 0 });
  assert_contains (reports[0].diagnostics.items[0]->file, "1.dat");
  assert_contains (reports[1].diagnostics.items[0]->message, "No such file");
  g_assert_cmpint (reports[0].health, ==, CS_HEALTH_ERROR);
  g_assert_cmpint (reports[2].health, ==, CS_HEALTH_SOLID);
  cs_part_reports_free (reports, 3);
}

#ifdef G_OS_UNIX
/* Root may read anything, so it takes another user's rights for the moment. */
static void
test_unreadable (void)
{
  g_autofree char *top = g_dir_make_tmp ("colliderscope-XXXXXX", NULL);
  g_autofree char *part = g_build_filename (top, "1.dat", NULL);
  g_autofree char *locked = g_build_filename (top, "collider", NULL);
  g_autoptr (CsLibrary) library = NULL;
  gboolean is_root = geteuid () == 0;

  g_assert_true (g_file_set_contents (part, TRIANGLE, -1, NULL));
  g_assert_true (chmod (top, 0755) == 0 && mkdir (locked, 0) == 0);
  g_assert_true (!is_root || seteuid (65534) == 0);
  library = cs_import_library (top, NULL);
  g_assert_true (!is_root || seteuid (0) == 0);
  g_assert_true (rmdir (locked) == 0 && unlink (part) == 0 && rmdir (top) == 0);

  g_assert_cmpuint (library->n_assets, ==, 1);
  g_assert_cmpuint (library->warnings->len, ==, 1);
  assert_contains (library->warnings->pdata[0], "collider");
}
#endif

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/library/any-of-its-folders-opens-it", test_entry_points);
  test_add ("/library/the-first-has-priority", test_priority);
  test_add ("/library/zips-read-like-folders", test_zip);
  test_add ("/library/a-damaged-zip-member-is-reported", test_damaged_member);
  test_add ("/library/a-download-may-be-wrapped-in-a-folder", test_wrapped);
  test_add ("/library/a-file-finds-its-own-neighbours-first", test_own_folder);
  test_add ("/library/what-is-none-says-why", test_no_library);
  test_add ("/library/the-usual-places-are-found", test_discovery);
#ifdef G_OS_UNIX
  test_add ("/library/loops-of-links-end", test_loops);
#endif
  test_add ("/library/files-that-vanish-are-reported", test_vanishing);
#ifdef G_OS_UNIX
  test_add ("/library/an-unreadable-folder-is-named-and-passed-over", test_unreadable);
#endif
  test_add ("/search/every-word-must-match", test_search);
  return g_test_run ();
}
