#include "tests/importers/io/support.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

const char *
put_zip (const char *name, const char *options, ...)
{
  struct archive *zip = archive_write_new ();
  va_list args;

  archive_write_set_format_zip (zip);
  archive_write_set_passphrase (zip, "secret");
  g_assert_cmpint (archive_write_set_options (zip, options), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_open_filename (zip, scratch (name)), ==, ARCHIVE_OK);
  va_start (args, options);
  for (const char *member; (member = va_arg (args, const char *)) != NULL;) {
    const char *text = va_arg (args, const char *);
    struct archive_entry *entry = archive_entry_new ();

    archive_entry_set_pathname (entry, member);
    archive_entry_set_filetype (entry, AE_IFREG);
    archive_entry_set_size (entry, (la_int64_t) strlen (text));
    archive_write_header (zip, entry);
    archive_write_data (zip, text, strlen (text));
    archive_entry_free (entry);
  }
  va_end (args);
  archive_write_free (zip);
  return scratch (name);
}
