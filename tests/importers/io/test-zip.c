#include "importers/io/file.h"
#include "importers/io/zip.h"
#include "tests/importers/io/support.h"

#include <string.h>
#include <unistd.h>

static CsZip *
open_zip (const char *path)
{
  g_autoptr (GError) error = NULL;
  CsZip *zip = cs_zip_open (path, &error);

  g_assert_no_error (error);
  return zip;
}

static void
assert_member (CsZip *zip, const char *member, gsize head, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = cs_zip_read (zip, member, head, &error);

  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected, strlen (expected));
}

static void
assert_unreadable (const char *path, const char *member, GIOErrorEnum code, const char *reason)
{
  g_autoptr (CsZip) zip = open_zip (path);
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_zip_read (zip, member, CS_READ_ALL, &error));
  g_assert_error (error, G_IO_ERROR, (int) code);
  assert_contains (error->message, reason);
}

static void
assert_refused (const char *path, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (cs_zip_open (path, &error));
  assert_contains (error->message, reason);
}

/* Overwrites each @old in the file with @replacement, which has the same length. */
static const char *
overwrite (const char *path, const char *old, const char *replacement)
{
  g_autofree char *bytes = NULL;
  gsize len, n = strlen (old);

  g_assert_true (g_file_get_contents (path, &bytes, &len, NULL));
  for (gsize i = 0; i + n <= len; i++) {
    if (memcmp (bytes + i, old, n) == 0)
      memcpy (bytes + i, replacement, n);
  }
  return put_bytes ("changed.zip", bytes, len);
}

static void
test_members (void)
{
  static const char *const options[] = { "compression=deflate", "compression=store", "zip64" };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++) {
    g_autoptr (CsZip) zip =
      open_zip (put_zip ("a.zip", options[i], "a", "first", "b/c", "second", "d", "", NULL));

    assert_member (zip, "d", CS_READ_ALL, "");
    assert_member (zip, "b/c", CS_READ_ALL, "second");
    assert_member (zip, "a", CS_READ_ALL, "first");
    assert_member (zip, "a", 3, "fir");
    assert_member (zip, "a", 100, "first");
  }
}

static void
test_folders (void)
{
  g_autoptr (CsZip) zip = open_zip (put_zip ("a.zip", "", "./a/b/1", "", "a\\b\\2", "", "/a/3", "", NULL));

  g_assert_cmpuint (cs_zip_list (zip, "")->len, ==, 1);
  g_assert_cmpstr (g_ptr_array_index (cs_zip_list (zip, ""), 0), ==, "a");
  g_assert_cmpuint (cs_zip_list (zip, "a")->len, ==, 2);
  g_assert_cmpuint (cs_zip_list (zip, "a/b")->len, ==, 2);
  g_assert_null (cs_zip_list (zip, "a/3"));
}

static void
test_names (void)
{
  const char *path = put_zip ("a.zip", "", "T_r", "Latin-1", "Bl__", "UTF-8", NULL);
  g_autoptr (CsZip) zip = open_zip (overwrite (overwrite (path, "T_r", "T\xfcr"), "Bl__", "Bl\xc3\xa9"));

  assert_member (zip, "Tür", CS_READ_ALL, "Latin-1");
  assert_member (zip, "Blé", CS_READ_ALL, "UTF-8");
}

static void
test_unreadable_members (void)
{
  const char *plain = put_zip ("a.zip", "compression=store", "a", "intact", NULL);

  assert_unreadable (plain, "b", G_IO_ERROR_NOT_FOUND, "has no “b”");
  assert_unreadable (overwrite (plain, "intact", "broken"), "a", G_IO_ERROR_INVALID_DATA, "is damaged");
}

static void
test_unreadable_files (void)
{
  const char *path = put_zip ("a.zip", "", "a", "text", NULL);

  assert_refused (overwrite (path, "PK\1\2", "PK??"), "table of contents is damaged");
  g_assert_no_errno (truncate (path, 40));
  assert_refused (path, "is truncated");
  assert_refused (put_file ("b.zip", "Some text, longer than a zip's end record"), "not a zip file");
  assert_refused (g_get_home_dir (), "not a regular file");
}

static gpointer
read_repeatedly (gpointer zip)
{
  for (int i = 0; i < 200; i++)
    assert_member (zip, i % 2 ? "a" : "b", CS_READ_ALL, i % 2 ? "first" : "second");
  return NULL;
}

static void
test_threads (void)
{
  g_autoptr (CsZip) zip = open_zip (put_zip ("a.zip", "", "a", "first", "b", "second", NULL));
  GThread *threads[4];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("reader", read_repeatedly, zip);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

static void
assert_locked (CsZip *zip, const char *password, CsPasswordError code)
{
  g_autoptr (GError) error = NULL;

  cs_zip_set_password (zip, password);
  g_assert_null (cs_zip_read (zip, "a", CS_READ_ALL, &error));
  g_assert_error (error, CS_PASSWORD_ERROR, (int) code);
}

static void
test_password (void)
{
  g_autoptr (CsZip) zip = open_zip (put_zip ("a.zip", "encryption=zipcrypt", "a", "text", NULL));

  assert_locked (zip, NULL, CS_PASSWORD_ERROR_NEEDED);
  assert_locked (zip, "", CS_PASSWORD_ERROR_NEEDED);
  assert_locked (zip, "Secret", CS_PASSWORD_ERROR_WRONG);
  cs_zip_set_password (zip, "secret");
  assert_member (zip, "a", CS_READ_ALL, "text");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add ("/zip/members-are-read-in-any-order-whole-or-in-part", test_members);
  test_add ("/zip/folders-follow-from-the-paths-of-members", test_folders);
  test_add ("/zip/names-are-utf-8-or-latin-1", test_names);
  test_add ("/zip/an-unreadable-member-says-why", test_unreadable_members);
  test_add ("/zip/an-unreadable-file-says-why", test_unreadable_files);
  test_add ("/zip/threads-read-at-the-same-time", test_threads);
  test_add ("/zip/an-encrypted-member-needs-its-password", test_password);
  return g_test_run ();
}
