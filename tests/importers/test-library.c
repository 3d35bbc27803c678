#include "importers/catalog.h"
#include "importers/discover.h"
#include "importers/search.h"
#include "tests/importers/support.h"

#include <string.h>
#include <unistd.h>

#define BOX UPRIGHT "0.5 0.5 0 0.1 0.1 0.05\n"

/* "3001.dat=Brick+ 9.dat=+": a plus stands for a collider. */
static const char *
list_parts (CsIndex *index)
{
  g_autoptr (CsCatalog) catalog = cs_catalog_new (index);
  g_autoptr (GString) text = g_string_new (NULL);

  cs_catalog_describe (catalog, catalog->n_parts, (CsWork){ 0 });
  for (guint i = 0; i < catalog->n_parts; i++) {
    const CsPart *part = &catalog->parts[i];

    g_assert_cmpuint (cs_catalog_find (catalog, part->name), ==, i);
    g_string_append_printf (text, "%s%s=%s%s", i > 0 ? " " : "", part->name, part->description,
                            part->collider != NULL ? "+" : "");
  }
  cs_index_unref (index);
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
  put_file ("Studio 2.0/LDraw/Collider/30.col", BOX);
  put_file ("Studio 2.0/LDraw/Collider/100.COL", BOX);
  g_assert_no_errno (symlink (".", scratch ("Studio 2.0/LDraw/p/again")));
  for (guint i = 0; i < G_N_ELEMENTS (picks); i++)
    g_assert_cmpstr (list_parts (open_index (picks[i], NULL)), ==, "4.dat=Four 30.DAT=Thirty+ 100.dat=+");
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
    g_autoptr (CsIndex) index = open_index (zip, NULL);
    g_autoptr (CsScene) scene = load (index, "1");

    g_assert_cmpstr (list_parts (cs_index_ref (index)), ==, "1.dat=One+");
    g_assert_cmpuint (scene->actors[0].mesh->n_triangles, ==, 1);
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
  g_autoptr (CsIndex) index = NULL;
  g_autoptr (CsScene) scene = NULL;

  put_file ("a/collider/1.col", "");
  put_file ("b/collider/1.col", BOX);
  index = open_index ("a", "b", NULL);
  scene = load (index, put_file ("b/parts/1.dat", TRIANGLE));
  g_assert_cmpstr (scene->actors[0].collider->file, ==, scratch ("b/collider/1.col"));
}

static void
test_damaged_member (void)
{
  g_autofree char *bytes = NULL;
  g_autoptr (CsIndex) index = NULL;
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

  g_assert_null (cs_library_open (path, &error));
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

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/library/any-of-its-folders-opens-it", test_entry_points);
  g_test_add_func ("/library/the-first-has-priority", test_priority);
  g_test_add_func ("/library/zips-read-like-folders", test_zip);
  g_test_add_func ("/library/a-damaged-zip-member-is-reported", test_damaged_member);
  g_test_add_func ("/library/a-download-may-be-wrapped-in-a-folder", test_wrapped);
  g_test_add_func ("/library/a-file-finds-its-own-neighbours-first", test_own_folder);
  g_test_add_func ("/library/what-is-none-says-why", test_no_library);
  g_test_add_func ("/library/the-usual-places-are-found", test_discovery);
  g_test_add_func ("/search/every-word-must-match", test_search);
  return g_test_run ();
}
