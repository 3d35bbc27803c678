#include "importers/library/library-list.h"
#include "src/library/library-manager.h"
#include "tests/importers/support.h"
#include "tests/wait.h"

#include <glib/gstdio.h>

typedef struct {
  GListStore *jobs;
  CsLibraryManager *libraries;
  const char *failure;
} Fixture;

static void
on_failed (Fixture *f, const char *message)
{
  f->failure = g_intern_string (message);
}

static void
settle (Fixture *f)
{
  wait_until (g_list_model_get_n_items (G_LIST_MODEL (f->jobs)) == 0);
}

static void
start (Fixture *f, const char *const *paths)
{
  g_clear_object (&f->libraries);
  f->libraries = cs_library_manager_new (f->jobs);
  g_signal_connect_swapped (f->libraries, "failed", G_CALLBACK (on_failed), f);
  cs_library_manager_open_async (f->libraries, paths, NULL, NULL, NULL);
  settle (f);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->jobs = g_list_store_new (CS_TYPE_JOB);
  put_file ("one/parts/1.dat", TRIANGLE);
  put_file ("one/parts/2.dat", TRIANGLE);
  put_file ("one/collider/2.col", "");
  put_file ("two/3.dat", TRIANGLE);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  cs_job_drain (f->jobs);
  g_object_unref (f->libraries);
  g_object_unref (f->jobs);
}

static const char *
titles (Fixture *f)
{
  const CsLibraryIndex *index = cs_library_manager_get_catalog (f->libraries)->catalog->index;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < index->n_libraries; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "", index->libraries[i]->title);
  return g_intern_string (text->str);
}

static void
test_remembered (Fixture *f, gconstpointer data)
{
  start (f, NULL);
  g_assert_true (cs_library_manager_is_sample (f->libraries));
  cs_library_manager_add_async (f->libraries, scratch ("one"), NULL, NULL, NULL);
  cs_library_manager_add_async (f->libraries, scratch ("two"), NULL, NULL, NULL);
  cs_library_manager_add_async (f->libraries, scratch ("one/collider"), NULL, NULL, NULL);
  settle (f);
  g_assert_cmpstr (titles (f), ==, "two one");
  cs_library_manager_move (f->libraries, 1, -1);
  settle (f);

  start (f, (const char *[]){ scratch ("two"), NULL });
  g_assert_cmpstr (titles (f), ==, "two");
  start (f, NULL);
  g_assert_cmpstr (titles (f), ==, "one two");
}

static void
test_removed (Fixture *f, gconstpointer data)
{
  put_file ("ldraw/parts/4.dat", TRIANGLE);
  start (f, NULL);
  g_assert_cmpstr (titles (f), ==, "ldraw");
  cs_library_manager_remove (f->libraries, 0);
  settle (f);
  start (f, NULL);
  g_assert_true (cs_library_manager_is_sample (f->libraries));
}

static void
test_quick_edits (Fixture *f, gconstpointer data)
{
  put_file ("three/5.dat", TRIANGLE);
  put_file ("four/6.dat", TRIANGLE);
  start (f, (const char *[]){ scratch ("one"), scratch ("two"), scratch ("three"), NULL });
  cs_library_manager_remove (f->libraries, 0);
  cs_library_manager_remove (f->libraries, 1);
  cs_library_manager_add_async (f->libraries, scratch ("four"), NULL, NULL, NULL);
  settle (f);
  g_assert_cmpstr (titles (f), ==, "four three");

  cs_library_manager_add_async (f->libraries, scratch ("one"), NULL, NULL, NULL);
  cs_library_manager_move (f->libraries, 1, -1);
  settle (f);
  g_assert_cmpstr (titles (f), ==, "one three four");
}

static void
test_found_later (Fixture *f, gconstpointer data)
{
  start (f, NULL);
  put_file (".local/share/Stud.io/CustomParts/parts/4.dat", TRIANGLE);
  cs_library_manager_add_async (f->libraries, scratch ("one"), NULL, NULL, NULL);
  settle (f);
  start (f, NULL);
  g_assert_cmpstr (titles (f), ==, "CustomParts one");
}

/* The first version of the settings, which every later release must read. */
static void
test_settings_version_1 (Fixture *f, gconstpointer data)
{
  g_autofree char *folder = g_build_filename (g_get_user_config_dir (), "colliderscope", NULL);
  g_autofree char *path = g_build_filename (folder, "libraries.ini", NULL);
  g_autofree char *text = g_strdup_printf ("[Libraries]\nversion=1\npaths=%s;file://%s;\nremoved=\n",
                                           scratch ("gone"), scratch ("two"));

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents (path, text, -1, NULL);
  start (f, NULL);
  g_assert_cmpstr (titles (f), ==, "two");
  assert_contains (f->failure, scratch ("gone"));
  g_assert_cmpuint (cs_library_manager_get_entries (f->libraries)->len, ==, 2);
}

static void
on_added (GObject *libraries, GAsyncResult *result, gpointer error)
{
  cs_library_manager_load_finish (CS_LIBRARY_MANAGER (libraries), result, error);
}

static void
test_no_library (Fixture *f, gconstpointer data)
{
  g_autoptr (GError) error = NULL;

  put_file ("photos/cat.jpg", "");
  start (f, (const char *[]){ scratch ("one"), NULL });
  cs_library_manager_add_async (f->libraries, scratch ("photos"), NULL, on_added, &error);
  wait_until (error != NULL);
  assert_contains (error->message, "Looked for");
  g_assert_cmpuint (cs_library_manager_get_entries (f->libraries)->len, ==, 1);
}

static const char *
report_of (Fixture *f, guint part)
{
  const CsPartReport *report =
    cs_library_check_get_report (cs_library_manager_get_check (f->libraries), part);

  return report != NULL ? summarize (&report->diagnostics) : "unchecked";
}

static void
test_changes (Fixture *f, gconstpointer data)
{
  start (f, (const char *[]){ scratch ("one"), NULL });
  g_assert_cmpstr (report_of (f, 0), ==, "collider-missing:0");
  g_assert_cmpstr (report_of (f, 1), ==, "collider-empty:0");

  put_file ("one/collider/1.col", UPRIGHT "0 0 0 9 9 9");
  wait_until (g_str_equal (report_of (f, 0), "protrudes:1"));
  put_file ("one/parts/1.dat", "3 16 -9 -9 -9 9 9 9 0 1 0");
  wait_until (g_str_equal (report_of (f, 0), "box-in-air:1"));
  g_remove (scratch ("one/parts/2.dat"));
  wait_until (g_str_equal (report_of (f, 1), "collider-empty:0 part-missing:0"));
}

static void
test_return (Fixture *f, gconstpointer data)
{
  start (f, (const char *[]){ put_zip ("a.zip", "", "1.dat", TRIANGLE, NULL), NULL });
  put_file ("a.zip", "");
  wait_until (cs_library_manager_is_sample (f->libraries));
  assert_contains (f->failure, "a.zip");
  put_zip ("a.zip", "", "1.dat", TRIANGLE, NULL);
  wait_until (g_str_equal (titles (f), "a.zip"));
}

static void
test_cancel (Fixture *f, gconstpointer data)
{
  f->libraries = cs_library_manager_new (f->jobs);
  cs_library_manager_open_async (f->libraries, (const char *[]){ scratch ("one"), NULL }, NULL, NULL, NULL);
  cs_job_drain (f->jobs);
  g_assert_null (cs_library_manager_get_catalog (f->libraries));
  cs_library_manager_refresh_async (f->libraries, NULL, NULL, NULL);
  settle (f);
  g_assert_cmpstr (titles (f), ==, "one");
}

static void
test_first_rows (Fixture *f, gconstpointer data)
{
  g_autoptr (CsSearchableCatalog) first = NULL;

  f->libraries = cs_library_manager_new (f->jobs);
  cs_library_manager_open_async (f->libraries, (const char *[]){ put_library ("large", 700), NULL }, NULL,
                                 NULL, NULL);
  wait_until (cs_library_manager_get_catalog (f->libraries) != NULL);
  first = cs_searchable_catalog_ref (cs_library_manager_get_catalog (f->libraries));
  g_assert_cmpuint (first->catalog->n_parts, ==, 700);
  g_assert_cmpstr (first->catalog->parts[0].description, ==, "Wedge no1.");
  g_assert_true (first->is_partial);

  settle (f);
  g_assert_false (cs_library_manager_get_catalog (f->libraries)->is_partial);
  g_assert_cmpstr (cs_library_manager_get_catalog (f->libraries)->items[699].search_text, ==,
                   "700.dat wedge no700.");
}

static void
switch_libraries (Fixture *f, guint n_rounds)
{
  for (guint round = 0; round < n_rounds; round++) {
    cs_library_manager_add_async (f->libraries, scratch (round % 2 == 0 ? "second" : "first"), NULL, NULL,
                                  NULL);
    wait_until (cs_library_manager_get_entries (f->libraries)->len == 2);
    g_assert_true (cs_library_check_is_running (cs_library_manager_get_check (f->libraries)));
    cs_library_manager_remove (f->libraries, 1);
    wait_until (cs_library_manager_get_entries (f->libraries)->len == 1);
  }
  settle (f);
}

static void
test_switching (Fixture *f, gconstpointer data)
{
  CsLibraryCheck *check;
  gsize before;

  put_library ("second", 900);
  start (f, (const char *[]){ put_library ("first", 600), NULL });
  switch_libraries (f, 4);
  before = count_heap_bytes ();
  switch_libraries (f, 30);
  g_assert_cmpuint (count_heap_bytes (), <, before + 1000 * 1000);

  check = cs_library_manager_get_check (f->libraries);
  g_assert_cmpuint (cs_library_check_count_parts (check), ==, 600);
  for (guint i = 0; i < 600; i++)
    g_assert_cmpint (cs_library_check_get_report (check, i)->health, ==, CS_HEALTH_SOLID);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_fixture ("/collection/libraries-and-their-order-are-remembered", Fixture, NULL, set_up,
                    test_remembered, tear_down);
  test_add_fixture ("/collection/a-removed-library-is-not-found-again", Fixture, NULL, set_up, test_removed,
                    tear_down);
  test_add_fixture ("/collection/settings-version-1-open", Fixture, NULL, set_up, test_settings_version_1,
                    tear_down);
  test_add_fixture ("/collection/changes-during-a-load-all-count", Fixture, NULL, set_up, test_quick_edits,
                    tear_down);
  test_add_fixture ("/collection/a-folder-that-is-no-library-changes-nothing", Fixture, NULL, set_up,
                    test_no_library, tear_down);
  test_add_fixture ("/collection/health-follows-the-disk", Fixture, NULL, set_up, test_changes, tear_down);
  test_add_fixture ("/collection/a-library-that-went-away-comes-back", Fixture, NULL, set_up, test_return,
                    tear_down);
  test_add_fixture ("/collection/a-cancelled-load-can-be-repeated", Fixture, NULL, set_up, test_cancel,
                    tear_down);
  test_add_fixture ("/collection/rows-come-before-all-descriptions", Fixture, NULL, set_up, test_first_rows,
                    tear_down);
  test_add_fixture ("/collection/switching-in-mid-scan-keeps-memory-level", Fixture, NULL, set_up,
                    test_switching, tear_down);
  test_add_fixture ("/collection/custom-parts-that-appears-is-first-and-not-removed", Fixture, NULL, set_up,
                    test_found_later, tear_down);
  return g_test_run ();
}
