/* libarchive only reads an archive from its start, and a library has 30,000 members. So we read the central
 * directory here (PKWARE's APPNOTE, section 4.3), and start libarchive at the member that is wanted.
 *
 * libzip reads the directory itself, but makes a zipped library slower: docs/formats.md has the measurements.
 */
#include "importers/io/zip.h"

#include "importers/io/file.h"
#include "importers/io/limits.h"
#include "importers/io/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#define END_SIZE 22
#define END64_SIZE 56
#define LOCATOR_SIZE 20
#define ENTRY_SIZE 46
#define MAX_FOLDER_DEPTH 16

typedef struct {
  guint64 offset;
  guint64 size;
  gboolean encrypted;
} Member;

struct CsZip {
  GMutex lock; /* Held from a seek to the end of its read, so that threads unpack in parallel */
  GFileInputStream *stream;
  GHashTable *members; /* Path to Member */
  GHashTable *folders; /* Path to an array of names */
  char *password;
};

G_DEFINE_QUARK (cs - password - error - quark, cs_password_error)

static guint64
little_endian (const guint8 *bytes, int size)
{
  guint64 value = 0;

  while (size-- > 0)
    value = value << 8 | bytes[size];
  return value;
}

/* Returns how many bytes were read, which is fewer than @size at the end of the file or after an error. */
static gsize
read_at (CsZip *zip, guint64 offset, guint8 *buffer, gsize size)
{
  gsize n = 0;

  if (size == 0)
    return 0;
  g_mutex_lock (&zip->lock);
  if (offset <= G_MAXINT64 &&
      g_seekable_seek (G_SEEKABLE (zip->stream), (goffset) offset, G_SEEK_SET, NULL, NULL))
    g_input_stream_read_all (G_INPUT_STREAM (zip->stream), buffer, size, &n, NULL, NULL);
  g_mutex_unlock (&zip->lock);
  return n;
}

static gboolean
find_directory (CsZip *zip, guint64 file_size, guint64 *offset, guint64 *size)
{
  gsize tail_size = MIN (file_size, LOCATOR_SIZE + END_SIZE + G_MAXUINT16);
  g_autofree guint8 *tail = g_malloc (tail_size);
  guint8 end64[END64_SIZE];

  if (tail_size < END_SIZE || read_at (zip, file_size - tail_size, tail, tail_size) != tail_size)
    return FALSE;

  /* A comment of up to 65,535 bytes may follow the end record, so search backwards for its signature. */
  for (gsize i = tail_size - END_SIZE + 1; i-- > 0;) {
    if (memcmp (tail + i, "PK\5\6", 4) != 0)
      continue;
    *size = little_endian (tail + i + 12, 4);
    *offset = little_endian (tail + i + 16, 4);
    if (i >= LOCATOR_SIZE && memcmp (tail + i - LOCATOR_SIZE, "PK\6\7", 4) == 0 &&
        read_at (zip, little_endian (tail + i - LOCATOR_SIZE + 8, 8), end64, sizeof end64) == sizeof end64) {
      *size = little_endian (end64 + 40, 8);
      *offset = little_endian (end64 + 48, 8);
    }
    if (*offset <= file_size && *size <= file_size - *offset)
      return TRUE;
  }
  return FALSE;
}

/* A size or an offset that does not fit in 32 bits is stored as 0xffffffff, with the real value in the Zip64
 * extra block. @fields are in that block's order: size, packed size, offset. */
static void
read_large_fields (const guint8 *extra, gsize len, guint64 *const fields[3])
{
  while (len >= 4) {
    gsize size = MIN (little_endian (extra + 2, 2), len - 4), used = 0;

    for (int i = 0; i < 3 && little_endian (extra, 2) == 1; i++) {
      if (*fields[i] == G_MAXUINT32 && used + 8 <= size) {
        *fields[i] = little_endian (extra + 4 + used, 8);
        used += 8;
      }
    }
    extra += 4 + size;
    len -= 4 + size;
  }
}

static GPtrArray *ensure_folder (CsZip *zip, const char *path);

static void
add_to_parent (CsZip *zip, const char *path)
{
  const char *slash = strrchr (path, '/');
  g_autofree char *parent = g_strndup (path, slash != NULL ? (gsize) (slash - path) : 0);

  g_ptr_array_add (ensure_folder (zip, parent), g_strdup (slash != NULL ? slash + 1 : path));
}

static GPtrArray *
ensure_folder (CsZip *zip, const char *path)
{
  GPtrArray *names = g_hash_table_lookup (zip->folders, path);

  if (names == NULL) {
    names = g_ptr_array_new_with_free_func (g_free);
    g_hash_table_insert (zip->folders, g_strdup (path), names);
    if (*path != '\0')
      add_to_parent (zip, path);
  }
  return names;
}

static void
add_member (CsZip *zip, CsText name, Member member)
{
  g_autofree char *spelled = g_strdelimit (cs_text_to_utf8 (name), "\\", '/');
  const char *path = spelled;
  guint depth = 0;

  while (*path == '/' || g_str_has_prefix (path, "./"))
    path++;
  for (const char *p = path; *p != '\0'; p++)
    depth += *p == '/';
  if (*path == '\0' || g_str_has_suffix (path, "/") || depth > MAX_FOLDER_DEPTH ||
      g_hash_table_contains (zip->members, path))
    return;
  g_hash_table_insert (zip->members, g_strdup (path), g_memdup2 (&member, sizeof member));
  add_to_parent (zip, path);
}

static gboolean
read_directory (CsZip *zip, const guint8 *entry, gsize len)
{
  while (len >= ENTRY_SIZE && memcmp (entry, "PK\1\2", 4) == 0) {
    gsize name_len = little_endian (entry + 28, 2), extra_len = little_endian (entry + 30, 2);
    gsize total = ENTRY_SIZE + name_len + extra_len + little_endian (entry + 32, 2);
    Member member = { little_endian (entry + 42, 4), little_endian (entry + 24, 4), entry[8] & 1 };
    guint64 packed = little_endian (entry + 20, 4);

    if (total > len || g_hash_table_size (zip->members) >= CS_MAX_ZIP_MEMBERS)
      return FALSE;
    read_large_fields (entry + ENTRY_SIZE + name_len, extra_len,
                       (guint64 *[]){ &member.size, &packed, &member.offset });
    add_member (zip, (CsText){ (const char *) entry + ENTRY_SIZE, name_len }, member);
    entry += total;
    len -= total;
  }
  return len == 0;
}

CsZip *
cs_zip_open (const char *path, GError **error)
{
  g_autoptr (CsZip) zip = g_new0 (CsZip, 1);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree guint8 *directory = NULL;
  guint64 offset, size;
  guint8 magic[2];

  g_mutex_init (&zip->lock);
  zip->members = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  zip->folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  ensure_folder (zip, "");

  if (cs_file_test (path, G_FILE_TEST_EXISTS) && !cs_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("It is not a regular file"));
    return NULL;
  }
  zip->stream = g_file_read (file, NULL, error);
  if (zip->stream == NULL || !g_seekable_seek (G_SEEKABLE (zip->stream), 0, G_SEEK_END, NULL, error))
    return NULL;

  if (!find_directory (zip, (guint64) g_seekable_tell (G_SEEKABLE (zip->stream)), &offset, &size)) {
    gboolean starts_right =
      read_at (zip, 0, magic, sizeof magic) == sizeof magic && memcmp (magic, "PK", 2) == 0;

    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         starts_right ? _ ("The zip file is truncated: its table of contents is missing")
                                      : _ ("It is not a zip file"));
    return NULL;
  }
  if (!cs_file_check_size (size, error))
    return NULL;
  directory = g_malloc (size);
  if (read_at (zip, offset, directory, size) != size || !read_directory (zip, directory, size)) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("The zip file's table of contents is damaged, or lists more than %u files"),
                 CS_MAX_ZIP_MEMBERS);
    return NULL;
  }
  return g_steal_pointer (&zip);
}

void
cs_zip_free (CsZip *zip)
{
  g_clear_object (&zip->stream);
  g_hash_table_unref (zip->members);
  g_hash_table_unref (zip->folders);
  g_mutex_clear (&zip->lock);
  g_free (zip->password);
  g_free (zip);
}

void
cs_zip_set_password (CsZip *zip, const char *password)
{
  g_free (zip->password);
  zip->password = password != NULL && *password != '\0' ? g_strdup (password) : NULL;
}

const GPtrArray *
cs_zip_list (const CsZip *zip, const char *folder)
{
  return g_hash_table_lookup (zip->folders, folder);
}

/* Gives libarchive the file from @offset on, @chunk bytes at a time. */
typedef struct {
  CsZip *zip;
  guint64 offset;
  gsize chunk;
  guint8 buffer[16384];
} Feed;

static la_ssize_t
feed_archive (struct archive *archive, void *user_data, const void **buffer)
{
  Feed *feed = user_data;
  gsize n = read_at (feed->zip, feed->offset, feed->buffer, feed->chunk);

  feed->offset += n;
  *buffer = feed->buffer;
  return (la_ssize_t) n;
}

/* Reading one byte beyond a whole member makes libarchive verify its checksum. */
static gboolean
unpack (struct archive *archive, Feed *feed, char *data, gsize size, gboolean whole)
{
  struct archive_entry *entry;
  gsize len = 0;
  char extra;

  archive_read_support_format_zip_streamable (archive);
  if (archive_read_open (archive, feed, NULL, feed_archive, NULL) != ARCHIVE_OK ||
      archive_read_next_header (archive, &entry) < ARCHIVE_WARN)
    return FALSE;
  while (len < size) {
    la_ssize_t n = archive_read_data (archive, data + len, size - len);

    if (n <= 0)
      return FALSE;
    len += (gsize) n;
  }
  return !whole || archive_read_data (archive, &extra, 1) == 0;
}

GBytes *
cs_zip_read (CsZip *zip, const char *member, gsize head, GError **error)
{
  const Member *found = g_hash_table_lookup (zip->members, member);
  g_autofree char *data = NULL;
  struct archive *archive;
  GBytes *bytes = NULL;
  Feed feed;
  gsize size;

  if (found == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The zip file has no “%s”"), member);
    return NULL;
  }
  if (found->encrypted && zip->password == NULL) {
    g_set_error_literal (error, CS_PASSWORD_ERROR, CS_PASSWORD_ERROR_NEEDED, _ ("The zip file is encrypted"));
    return NULL;
  }
  if (head == CS_READ_ALL && !cs_file_check_size (found->size, error))
    return NULL;

  size = head == CS_READ_ALL ? found->size : MIN (head, found->size);
  data = g_malloc (size);
  feed.zip = zip;
  feed.offset = found->offset;
  feed.chunk = head == CS_READ_ALL ? sizeof feed.buffer : MIN (MAX (head, 512), sizeof feed.buffer);

  archive = archive_read_new ();
  if (found->encrypted)
    archive_read_add_passphrase (archive, zip->password);

  /* One wrong password in 256 passes the format's own test, and shows only as damage. */
  if (unpack (archive, &feed, data, size, head == CS_READ_ALL))
    bytes = g_bytes_new_take (g_steal_pointer (&data), size);
  else if (found->encrypted)
    g_set_error_literal (error, CS_PASSWORD_ERROR, CS_PASSWORD_ERROR_WRONG,
                         _ ("The password is wrong, or else the file is damaged"));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The zip file is damaged: %s"),
                 archive_error_string (archive) != NULL ? archive_error_string (archive)
                                                        : _ ("a file's size is not as listed"));
  archive_read_free (archive);
  return bytes;
}
