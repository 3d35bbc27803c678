#include "importers/io/cache.h"
#include "importers/io/file.h"
#include "tests/support.h"

#include <glib/gstdio.h>
#include <utime.h>

#define BLOCK G_GUINT64_CONSTANT (4096)

static void
store (CsCacheKind kind, guint64 key)
{
  g_autoptr (GBytes) contents = g_bytes_new (&key, sizeof key);

  cs_cache_store (kind, key, contents);
}

static gboolean
has (CsCacheKind kind, guint64 key)
{
  g_autoptr (GBytes) found = cs_cache_look_up (kind, key);

  if (found != NULL)
    g_assert_cmpmem (g_bytes_get_data (found, NULL), g_bytes_get_size (found), &key, sizeof key);
  return found != NULL;
}

static const char *
find_only_entry (const char *folder)
{
  g_autofree char *path = g_strconcat (".cache/colliderscope/", folder, NULL);
  g_autoptr (GPtrArray) names = cs_file_list_folder (scratch (path));
  g_autofree char *name = g_strconcat (path, "/", names->pdata[0], NULL);

  g_assert_cmpuint (names->len, ==, 1);
  return g_intern_string (name);
}

static void
test_limit (void)
{
  static const char *const folders[] = { "colliders", "connectors", "contacts", "part-types" };

  cs_cache_set_limit (4 * BLOCK);
  for (guint i = 0; i < G_N_ELEMENTS (folders); i++) {
    store (i, 1);
    g_assert_no_errno (g_utime (scratch (find_only_entry (folders[i])),
                                &(struct utimbuf){ 1000000 + 10 * i, 1000000 + 10 * i }));
  }
  g_assert_true (has (CS_CACHE_COLLIDERS, 1));
  store (CS_CACHE_THUMBNAILS, 2);
  g_assert_true (has (CS_CACHE_COLLIDERS, 1) && has (CS_CACHE_THUMBNAILS, 2));
  g_assert_false (has (CS_CACHE_CONNECTORS, 1) || has (CS_CACHE_COLLIDERS, 2));
  for (guint key = 0; key < 30; key++)
    store (CS_CACHE_CONTACTS, key);
  g_assert_cmpuint (cs_cache_trim (G_MAXUINT64), <=, 4 * BLOCK);
  cs_cache_set_limit (0);
  store (CS_CACHE_SCORES, 3);
  g_assert_false (has (CS_CACHE_SCORES, 3));
}

static void
test_uncounted (void)
{
  put_file (".cache/colliderscope/models/a", "1");
  put_file (".cache/colliderscope/models/b", "2");
  put_file (".cache/colliderscope/scores", "3");
  cs_cache_set_limit (2 * BLOCK);
  store (CS_CACHE_SCORES, 1);
  g_assert_true (has (CS_CACHE_SCORES, 1));
  g_assert_cmpuint (cs_cache_trim (G_MAXUINT64), ==, 2 * BLOCK);
}

static void
test_damage (void)
{
  store (CS_CACHE_CONNECTORS, 7);
  put_file (find_only_entry ("connectors"), "Sixteen bytes...");
  g_assert_false (has (CS_CACHE_CONNECTORS, 7));
  put_file (find_only_entry ("connectors"), "");
  g_assert_false (has (CS_CACHE_CONNECTORS, 7));
}

#ifdef G_OS_UNIX
static void
test_links (void)
{
  const char *kept = put_file ("mine/kept", "1");

  store (CS_CACHE_CONNECTORS, 7);
  g_assert_no_errno (symlink (scratch ("mine"), scratch (".cache/colliderscope/linked")));
  g_assert_cmpuint (cs_cache_trim (0), ==, 0);
  g_assert_true (g_file_test (kept, G_FILE_TEST_EXISTS));
}
#endif

static void
test_memory (void)
{
  g_autoptr (GBytes) contents = g_bytes_new_static ("kept", 4);
  g_autoptr (GBytes) found = NULL;

  cs_cache_set_folder (NULL);
  cs_cache_store (CS_CACHE_CONNECTORS, 7, contents);
  found = cs_cache_look_up (CS_CACHE_CONNECTORS, 7);
  g_assert_true (g_bytes_equal (found, contents));
  g_assert_null (cs_cache_look_up (CS_CACHE_COLLIDERS, 7));
  g_assert_false (g_file_test (g_get_user_cache_dir (), G_FILE_TEST_EXISTS));
  cs_cache_use_user_folder ();
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  cs_cache_use_user_folder ();
  test_add ("/cache/all-kinds-share-one-limit-and-the-longest-unused-goes", test_limit);
  test_add ("/cache/what-was-there-before-counts-too", test_uncounted);
  test_add ("/cache/a-damaged-entry-is-a-miss", test_damage);
  test_add ("/cache/without-a-folder-it-is-in-memory", test_memory);
#ifdef G_OS_UNIX
  test_add ("/cache/trimming-follows-no-link", test_links);
#endif
  return g_test_run ();
}
