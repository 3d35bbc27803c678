#include "importers/format/level-file.h"
#include "importers/io/file.h"
#include "importers/io/system.h"
#include "importers/library/custom-parts.h"
#include "importers/library/discover.h"
#include "tests/support.h"

#include <glib/gstdio.h>
#include <windows.h>

static gboolean
write_text (const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) contents = g_bytes_new (text, strlen (text));

  return cs_file_write (path, contents, error);
}

static void
assert_holds (const char *path, const char *text)
{
  g_autoptr (GBytes) contents = cs_file_read (path, CS_READ_ALL, NULL);

  g_assert_cmpmem (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), text, strlen (text));
}

static void
test_held_open (void)
{
  const DWORD sharings[] = { 0, FILE_SHARE_READ, FILE_SHARE_READ | FILE_SHARE_WRITE };
  const char *path = put_file ("held/a.col", "old");
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (sharings); i++) {
    HANDLE studio = CreateFileW (wide, GENERIC_READ, sharings[i], NULL, OPEN_EXISTING, 0, NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (GDir) dir = NULL;

    g_assert_false (write_text (path, "new", &error));
    CloseHandle (studio);
    assert_contains (error->message, "a.col");
    assert_contains (error->message, "has it open");
    assert_holds (path, "old");
    dir = g_dir_open (scratch ("held"), 0, NULL);
    g_assert_cmpstr (g_dir_read_name (dir), ==, "a.col");
    g_assert_null (g_dir_read_name (dir));
  }
  g_assert_true (write_text (path, "new\r\n\x1a\n", NULL));
  assert_holds (path, "new\r\n\x1a\n");
}

static void
test_spellings (void)
{
  g_autofree char *real = cs_file_resolve (put_file ("Мои Детали/零件.col", "box"));
  g_autofree char *typed = g_strdelimit (g_utf8_strup (real, -1), "/", '\\');
  g_autofree char *folder = g_path_get_dirname (typed);

  assert_contains (real, "/Мои Детали/零件.col");
  assert_holds (typed, "box");
  g_assert_true (cs_file_is_within (real, folder));
  g_assert_false (cs_file_is_within (scratch ("Мои Детали 2/a.col"), folder));
}

static void
test_long_path (void)
{
  g_autofree char *name = g_strnfill (120, 'x');
  g_autofree char *folder = g_build_filename (scratch (""), name, name, name, NULL);
  g_autofree char *path = g_build_filename (folder, "a.col", NULL);
  g_autoptr (GPtrArray) names = NULL;

  g_assert_true (cs_file_make_folder (folder, NULL));
  g_assert_true (write_text (path, "deep", NULL));
  assert_holds (path, "deep");
  g_assert_true (cs_file_test (path, G_FILE_TEST_IS_REGULAR));
  names = cs_file_list_folder (folder);
  g_assert_cmpuint (names->len, ==, 1);
  g_assert_cmpstr (g_ptr_array_index (names, 0), ==, "a.col");
}

static void
test_drives (void)
{
  g_autofree char *beside = cs_path_relative ("C:/game/meshes/a.obj", "C:/game/scenes");
  g_autofree char *away = cs_path_relative ("D:/meshes/a.obj", "C:/game/scenes");
  g_autofree char *found = cs_path_within ("C:\\game\\scenes", away);

  g_assert_cmpstr (beside, ==, "../meshes/a.obj");
  g_assert_cmpstr (found, ==, "D:/meshes/a.obj");
  g_assert_true (cs_file_is_within (found, "/"));
  g_assert_false (cs_file_is_within (found, "C:/"));
}

static void
test_lock (void)
{
  int first = cs_system_lock (scratch ("a.lock"));

  g_assert_cmpint (first, !=, CS_NO_LOCK);
  g_assert_cmpint (cs_system_lock (scratch ("a.lock")), ==, CS_NO_LOCK);
  g_close (first, NULL);
  g_assert_false (g_file_test (scratch ("a.lock"), G_FILE_TEST_EXISTS));
}

static gpointer
let_go_soon (gpointer handle)
{
  g_usleep (100 * G_TIME_SPAN_MILLISECOND);
  CloseHandle (handle);
  return NULL;
}

static void
test_scanner (void)
{
  const char *path = put_file ("a.col", "old");
  g_autofree wchar_t *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  GThread *scanner = g_thread_new (
    NULL, let_go_soon, CreateFileW (wide, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL));

  g_assert_true (write_text (path, "new", NULL));
  g_thread_join (scanner);
  assert_holds (path, "new");
}

static void
test_places (void)
{
  const char *const places[] = { "Local/Stud.io/CustomParts", "Programs/Studio 2.0", "Public/Documents/LDraw",
                                 "Roaming/LDCad/shadow/offLib" };
  g_autoptr (GPtrArray) found = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    g_mkdir_with_parents (scratch (places[i]), 0700);
  put_file ("Roaming/LDCad/shadow/offLib/offLibShadow.csl", "");
  g_setenv ("LOCALAPPDATA", scratch ("Local"), TRUE);
  g_setenv ("ProgramFiles", scratch ("Programs"), TRUE);
  g_setenv ("PUBLIC", scratch ("Public"), TRUE);
  g_setenv ("APPDATA", scratch ("Roaming"), TRUE);
  found = cs_discover_libraries ();
  g_assert_cmpuint (found->len, ==, G_N_ELEMENTS (places));
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    assert_contains (g_ptr_array_index (found, i), places[i]);

  g_assert_true (cs_path_is_protected (put_file ("PROGRAMS/Other/a.col", "")));
  g_assert_false (cs_path_is_protected (scratch ("Local/Stud.io/CustomParts/a.col")));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/file/one-that-is-held-open-is-named-and-kept", test_held_open);
  test_add ("/file/either-slash-any-case-and-any-script", test_spellings);
  test_add ("/file/a-path-of-over-260-characters", test_long_path);
  test_add ("/file/another-drive-is-named-in-full", test_drives);
  test_add ("/file/a-lock-keeps-a-second-holder-out", test_lock);
  test_add ("/file/libraries-are-found-and-program-files-is-protected", test_places);
  test_add ("/file/a-scanner-is-waited-for", test_scanner);
  return g_test_run ();
}
