#include "importers/io/file.h"

#include "importers/io/interrupt.h"
#include "importers/io/limits.h"
#include "importers/io/system.h"
#include "importers/io/text.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* No system allows a longer path. */
#define MAX_NAME_BYTES 4096

gboolean
cs_file_check_size (guint64 size, GError **error)
{
  g_autofree char *amount = NULL;

  if (size <= CS_MAX_FILE_BYTES)
    return TRUE;
  /* GLib's g_format_size() follows the locale, and this message goes into JSON. */
  amount = g_strdup_printf ("%" G_GUINT64_FORMAT " MiB", (size - 1) / (1u << 20) + 1);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, _ ("The file holds %s; the limit is %u MiB"),
               amount, CS_MAX_FILE_BYTES >> 20);
  return FALSE;
}

gboolean
cs_file_test (const char *path, GFileTest test)
{
  g_autofree char *native = cs_system_dup_native_path (path);

  return g_file_test (native, test);
}

GPtrArray *
cs_file_list_folder (const char *path)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  cs_system_list_folder (path, names, NULL);
  return names;
}

static gboolean
measure (int fd, gsize *size, GError **error)
{
  struct stat status;

  if (fstat (fd, &status) != 0)
    return cs_system_fail (error, errno);
  if (!S_ISREG (status.st_mode)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("It is not a regular file"));
    return FALSE;
  }
  *size = (gsize) status.st_size;
  return cs_file_check_size ((guint64) status.st_size, error);
}

static GBytes *
read_bytes (int fd, gsize size, gboolean once, GError **error)
{
  g_autofree char *data = g_malloc (size);
  gsize len = 0;

  while (len < size) {
    gssize n = read (fd, data + len, (guint) (size - len));

    if (n < 0 && errno == EINTR)
      continue;
    if (n < 0) {
      cs_system_fail (error, errno);
      return NULL;
    }
    len += (gsize) n;
    if (n == 0 || once)
      break;
  }
  return g_bytes_new_take (g_steal_pointer (&data), len);
}

GBytes *
cs_file_read (const char *path, gsize head, GError **error)
{
  GBytes *bytes = NULL;
  gsize size = head;
  int fd;

  if (g_str_has_prefix (path, CS_RESOURCE_SCHEME))
    return g_resources_lookup_data (path + strlen (CS_RESOURCE_SCHEME), G_RESOURCE_LOOKUP_FLAGS_NONE, error);
  fd = cs_system_open_for_reading (path, error);
  if (fd < 0)
    return NULL;
  /* Indexing reads the head of every part, so that takes three system calls and no more. */
  if (head != CS_READ_ALL || measure (fd, &size, error))
    bytes = read_bytes (fd, size, head != CS_READ_ALL, error);
  close (fd);
  return bytes;
}

static gboolean
write_resolved (const char *path, GBytes *contents, gboolean is_durable, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *native = cs_system_dup_native_path (path);
  GStatBuf status;
  gboolean exists = g_stat (native, &status) == 0;
  gboolean written;

  if (exists && !S_ISREG (status.st_mode)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("It is not a regular file"));
    return FALSE;
  }
  if (!cs_system_may_write (folder, error) || (exists && !cs_system_may_write (path, error)))
    return FALSE;
  cs_interrupt_hold ();
  written = cs_system_replace (path, contents, is_durable, error);
  cs_interrupt_release ();
  return written;
}

static const char *
find_suffix (const char *path)
{
  const char *dot = strrchr (cs_path_get_name (path), '.');

  return dot != NULL ? dot : "";
}

gboolean
cs_file_check_link (const char *path, GError **error)
{
  g_autofree char *target = cs_file_resolve (path);
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *target_name = g_filename_display_name (target);

  if (*find_suffix (target) == '\0' || g_ascii_strcasecmp (find_suffix (target), find_suffix (path)) == 0)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("Cannot write “%s”: it is a link to “%s”, which is another kind of file"), name,
               target_name);
  return FALSE;
}

static gboolean
write_with (const char *path, GBytes *contents, gboolean is_durable, GError **error)
{
  g_autofree char *resolved = cs_file_resolve (path);
  g_autofree char *name = g_filename_display_name (path);

  if (write_resolved (resolved, contents, is_durable, error))
    return TRUE;
  g_prefix_error (error, _ ("Cannot write “%s”: "), name);
  return FALSE;
}

gboolean
cs_file_write (const char *path, GBytes *contents, GError **error)
{
  return cs_file_check_link (path, error) && write_with (path, contents, FALSE, error);
}

gboolean
cs_file_write_durably (const char *path, GBytes *contents, GError **error)
{
  return write_with (path, contents, TRUE, error);
}

gboolean
cs_file_remove (const char *path, GError **error)
{
  g_autofree char *native = cs_system_dup_native_path (path);
  g_autofree char *name = g_filename_display_name (path);

  if (g_remove (native) == 0)
    return TRUE;
  cs_system_fail (error, errno);
  g_prefix_error (error, _ ("Cannot remove “%s”: "), name);
  return FALSE;
}

gboolean
cs_file_make_folder (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *native = cs_system_dup_native_path (path);

  if (g_mkdir_with_parents (native, 0777) == 0 ? cs_system_may_write (path, error)
                                               : cs_system_fail (error, errno))
    return TRUE;
  g_prefix_error (error, _ ("Cannot write in the folder “%s”: "), name);
  return FALSE;
}

char *
cs_file_resolve (const char *path)
{
  char *real = cs_system_resolve (path);

  return real != NULL ? real : cs_system_canonicalize (path, NULL);
}

char *
cs_file_resolve_folder_of (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *resolved = cs_file_resolve (folder);
  g_autofree char *name = g_path_get_basename (path);

  return g_str_has_prefix (path, CS_RESOURCE_SCHEME) ? g_strdup (path) : cs_path_build (resolved, name, NULL);
}

const char *
cs_path_get_name (const char *path)
{
  const char *name = path + strlen (path);

  while (name > path && !G_IS_DIR_SEPARATOR (name[-1]))
    name--;
  return name;
}

char *
cs_path_within (const char *folder, const char *name)
{
  g_autofree char *forward = g_strdelimit (g_strdup (name), "\\", '/');

  return cs_system_canonicalize (forward, g_path_is_absolute (folder) ? folder : G_DIR_SEPARATOR_S);
}

/* Returns NULL if nothing exists at @path in any letter case. */
static char *
respell (const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *key = cs_text_fold_string (name);
  g_autofree char *folder = NULL;
  g_autoptr (GPtrArray) entries = NULL;
  char *found = NULL;

  if (cs_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);
  folder = !g_str_equal (parent, path) ? respell (parent) : NULL;
  entries = folder != NULL ? cs_file_list_folder (folder) : NULL;
  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const char *entry = g_ptr_array_index (entries, i);
    g_autofree char *spelled = cs_text_to_utf8 (cs_text_from_string (entry));
    g_autofree char *folded = cs_text_fold_string (entry);

    if (found == NULL ? g_str_equal (folded, key) : g_str_equal (spelled, name)) {
      g_free (found);
      found = cs_path_build (folder, entry, NULL);
    }
  }
  return found;
}

char *
cs_path_find_any_case (const char *folder, const char *name)
{
  g_autofree char *spelled = strlen (name) <= MAX_NAME_BYTES ? cs_path_within (folder, name) : NULL;
  g_autofree char *path = spelled != NULL ? respell (spelled) : NULL;

  return path != NULL && cs_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

gboolean
cs_file_is_within (const char *path, const char *folder)
{
  gsize len = strlen (folder);

  if (g_str_equal (folder, "/"))
    return g_path_is_absolute (path);
  return len > 0 && cs_system_path_has_prefix (path, folder) &&
         (path[len] == '\0' || G_IS_DIR_SEPARATOR (path[len]) || G_IS_DIR_SEPARATOR (folder[len - 1]));
}
